"""Replies recorded from real Garmin accounts."""

import json
from datetime import UTC, date, datetime, time

import pytest

from app.providers.garmin.api.profile import basics
from app.providers.garmin.api.recordings import _BY_PARENT, day_of, read_activity, sport_of
from app.training.activity_types import TYPE_KEYS
from app.training.profile import Basics
from app.training.sports import family
from tests.needs import reference
from tests.standins.garmin.activities import TYPES


def sample(name):
    return json.loads(reference(f"samples/garmin/{name}.json").read_text())


def test_five_runs():
    runs = [read_activity(item) for item in sample("activities/list_runs")]
    assert [(run.sport, run.day.day, round(run.distance_m), round(run.duration_s), run.avg_hr) for run in runs] == [
        ("running", 27, 6615, 2772, 139),
        ("running", 25, 5692, 2357, 143),
        ("running", 24, 5715, 2402, 138),
        ("running", 21, 5819, 2409, 144),
        ("running", 19, 6092, 2671, 145),
    ]
    run = runs[0]
    assert (run.key, run.name) == ("9000000001", "Sample activity")
    assert (run.instant, run.clock) == (datetime(2026, 1, 27, 13, 28, 7, tzinfo=UTC), time(17, 28, 7))
    assert (run.max_hr, run.avg_power, run.normalized_power) == (171, 238, 277)
    assert (run.calories, run.elevation_gain_m, round(run.device_load, 1)) == (465, 41, 100.9)
    assert (run.hr_zone_seconds[0], run.hr_zone_seconds[4]) == (78.377, 23.373)


def test_mixed_sports_keep_their_gaps():
    found = [read_activity(item) for item in sample("activities/list_mixed")]
    assert [
        (each.sport, each.day, round(each.distance_m), each.elevation_gain_m, each.avg_power) for each in found
    ] == [
        ("trail_running", date(2026, 1, 8), 4261, 151, 194),
        ("hiking", date(2026, 1, 6), 3363, 143, None),
        ("other", date(2026, 1, 2), 3197, None, None),
        ("swimming", date(2026, 1, 1), 263, None, None),
    ]


@pytest.mark.parametrize("name", ["list_runs", "list_mixed"])
def test_a_null_field_reads_like_an_absent_one(name):
    for item in sample(f"activities/{name}"):
        for field in item.keys() - {"activityId"}:
            absent = read_activity({key: each for key, each in item.items() if key != field})
            assert absent.key == str(item["activityId"])
            assert read_activity(item | {field: None}) == absent


def test_our_tables_name_only_real_types():
    tree = {each["typeKey"]: each for each in sample("activities/types")}
    by_id = {str(each["typeId"]): key for key, each in tree.items()}
    assert {key for keys in TYPE_KEYS.values() for key in keys.split()} <= tree.keys()
    assert {parent: sport_of({"typeKey": by_id[parent]}) for parent in _BY_PARENT} == _BY_PARENT
    assert {key: (tree[key]["typeId"], tree[key]["parentTypeId"]) for key in TYPES} == TYPES


@pytest.mark.parametrize(("root", "sport"), [(1, "running"), (2, "cycling"), (26, "swimming"), (206, "team_sport")])
def test_a_sport_is_exactly_its_branch_of_the_tree(root, sport):
    tree = sample("activities/types")
    branch = [each for each in tree if root in (each["typeId"], each["parentTypeId"])]
    assert [each for each in tree if family(sport_of(each)) == sport] == branch


@pytest.mark.parametrize("name", ["detail_intervals", "detail_uploaded"])
def test_an_activitys_own_page_gives_its_day(name):
    summary = sample(f"activities/{name}")["summaryDTO"]
    assert day_of(summary).isoformat() == summary["startTimeLocal"][:10]


def test_the_profile_gives_name_zone_units_and_week():
    assert basics(sample("profile/social_profile"), sample("profile/settings")) == Basics(
        name="Sample Athlete", timezone="Asia/Dubai", units="metric", first_weekday=0
    )
