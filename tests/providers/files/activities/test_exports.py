"""Synthetic account exports."""

from datetime import time, timedelta

import pytest

from tests.activity_files import (
    START,
    fit,
    garmin_export,
    garmin_summary,
    gpx,
    strava_export,
    strava_list,
    strava_row,
    tcx,
    zipped,
)
from tests.providers.files.activities.reading import outcomes, read, recording, recordings

DAY = timedelta(days=1)


def test_garmins_list_gives_the_name_and_sport_and_the_file_the_rest():
    near = garmin_summary(START + timedelta(seconds=100), "Forest loop", "trail_running", distance_m=1)
    export = garmin_export([fit(), fit(START + DAY)], [near], monitoring=3)

    assert outcomes(export) == ["read"] * 2 + ["no_workout"] * 3
    assert [(each.name, each.sport, each.distance_m) for each in recordings(export)] == [
        ("Forest loop", "trail_running", 5000),
        (None, "running", 5000),
    ]


def test_an_entry_without_a_file_is_a_workout_in_our_units():
    zones = {f"hrTimeInZone_{zone}": 60_000 * zone for zone in range(7)}
    entry = garmin_summary(elevationGain=4200, calories=1676, avgHr=150, activityTrainingLoad=80, **zones)

    run = recording(garmin_export(summaries=[entry]))

    assert (run.key, run.instant, run.clock) == ("garmin:2026-03-10T07:00:00", START, time(8))
    assert (run.duration_s, run.distance_m, run.elevation_gain_m, round(run.calories)) == (1800, 5000, 42, 400)
    assert (run.avg_hr, run.device_load, run.hr_zone_seconds) == (150, 80, (60, 120, 180, 240, 660))


def test_legs_listed_beside_their_multisport_activity_are_dropped():
    entries = [
        garmin_summary(type_key="cycling"),
        garmin_summary(START + timedelta(minutes=30)),
        garmin_summary(type_key="multi_sport", duration_s=3600),
        garmin_summary(START + timedelta(minutes=65), type_key="walking"),
    ]

    assert [each.sport for each in recordings(garmin_export(summaries=entries))] == ["multisport", "walking"]


def test_a_drive_is_no_workout_as_in_a_sync():
    drives = [garmin_summary(start, type_key="driving_general") for start in (START, START + DAY)]

    assert outcomes(garmin_export([fit(sport="generic")], drives)) == ["no_workout"] * 2


def test_a_damaged_list_or_entry_costs_only_itself():
    broken = zipped({"a.fit": fit(), "list.json": '[{"summarizedActivitiesExport": [{"na'})

    assert outcomes(broken) == ["read", "unreadable"]
    assert outcomes(garmin_export(summaries=[{"name": 3}, garmin_summary(), "x"])) == ["read", "unreadable"]


@pytest.mark.parametrize("folder", ["", "export_123/"])
def test_stravas_list_is_joined_by_file_name_and_saved_routes_are_left_alone(folder):
    listed = strava_list(
        strava_row(name="Lake", sport="Schwimmen", file="activities/2.tcx.gz"),
        strava_row(name="Hills", sport="Course à pied", file="activities/1.fit.gz"),
        strava_row(name="Something", sport="Uma palavra", file="activities/3.gpx"),
    )
    files = {"1.fit": fit(sub_sport="trail"), "2.tcx": tcx(sport="Other"), "3.gpx": gpx(sport="1")}

    assert [(each.name, each.sport, each.duration_s) for each in recordings(strava_export(listed, files, folder))] == [
        ("Hills", "trail_running", 1800),
        ("Lake", "swimming", 1800),
        ("Something", "cycling", 1800),
    ]


@pytest.mark.parametrize(
    "written", ["Mar 10, 2026, 7:00:00 AM", "10.03.2026, 07:00:00", "10 mars 2026, 07:00:00", "2026-03-10 07:00"]
)
def test_a_row_without_a_file_is_a_workout(written):
    lift = recording(strava_export(strava_list(strava_row(written, sport="Weight Training", c17="0.0")), {}))

    assert (lift.key, lift.sport, lift.instant) == ("strava:2026-03-10T07:00:00", "strength", START)
    assert (lift.duration_s, lift.distance_m, lift.avg_hr) == (1800, None, 150)


def test_heart_rate_is_taken_only_where_its_column_is_known():
    assert recording(strava_export(strava_list(strava_row(), heart_rate="Cadence"), {})).avg_hr is None


def test_a_number_that_a_spreadsheet_has_grouped_is_not_taken_for_unknown():
    assert "a number cannot be read" in read(strava_export(strava_list(strava_row(c17="5,000.5")), {}))[-1].reason


@pytest.mark.parametrize("written", ["1989-12-31 23:00:00", "1990-01-01 00:30:00 +0200"])
def test_a_row_from_an_unset_clock_costs_only_itself(written):
    assert outcomes(strava_export(strava_list(strava_row(written), strava_row()), {}))[-2:] == ["unreadable", "read"]


def test_a_row_with_an_unreadable_date_or_file_costs_no_more_than_it_must():
    listed = strava_list(strava_row("yesterday"), strava_row(file="activities/1.fit.gz"))

    found = read(strava_export(listed, {"1.fit": fit()[:20]}))

    assert [each.outcome for each in found] == ["unreadable", "no_workout", "unreadable", "read"]


@pytest.mark.parametrize(
    "saved",
    [
        strava_list(strava_row(c17="5000,5"), delimiter=";"),
        "My export\n\n" + strava_list(strava_row(), [""] * 34, []),
        strava_list(strava_row(c4="two\nlines, QUOTE, more")).replace("QUOTE", '\\"said\\"'),
        strava_list(strava_row(c4="ends in \\", c5="a, b \\")),
        strava_list(strava_row(), delimiter="\t").encode("utf-16"),
    ],
    ids=["semicolons", "title", "escaped quotes", "backslash", "utf-16"],
)
def test_stravas_list_reads_the_same_however_it_was_saved(saved):
    assert recordings(strava_export(saved, {})) == recordings(strava_export(strava_list(strava_row()), {}))


@pytest.mark.parametrize("listed", ["id,date,name\n1,today,Run\n", strava_list(strava_row(file="5.00")), ""])
def test_with_an_unknown_layout_the_files_are_read_alone(listed):
    found = read(strava_export(listed, {"1.fit": fit()}))

    assert [each.outcome for each in found] == ["read", "no_workout", "unreadable"]
    assert "activities.csv" in found[-1].reason


def test_another_apps_list_of_that_name_hides_no_file():
    table, run = read(zipped({"Activities.csv": "a,b\n1,2\n", "run.fit": fit()}))

    assert (table.outcome, "Strava" in table.reason, len(run.activities)) == ("no_workout", False, 1)
