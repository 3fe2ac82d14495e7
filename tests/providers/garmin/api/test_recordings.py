from datetime import UTC, date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.providers.garmin.api.recordings import read_activity, sport_of
from app.training.calendar import Calendar
from app.training.workouts import Recording
from tests.standins.garmin import run

ZONES = {f"hrTimeInZone_{zone}": seconds for zone, seconds in enumerate([60, 900, 840, 0, 0], 1)}
MEASURES = ["duration", "distance", "averageHR", "maxHR", "avgPower", "normPower", "calories", "activityTrainingLoad"]


def test_a_run_belongs_to_the_day_where_it_began():
    recording = read_activity(run("2026-03-08T19:30:00Z", zone="Australia/Brisbane"))
    assert recording.instant == datetime(2026, 3, 8, 19, 30, tzinfo=UTC)
    assert (recording.day, recording.clock) == (date(2026, 3, 9), time(5, 30))
    assert Calendar(zone="Australia/Brisbane").week_start(recording.day) == date(2026, 3, 9)


@pytest.mark.parametrize("missing", [None, 0, -1, "12", float("nan"), True])
def test_what_was_not_measured_is_unknown(missing):
    item = {"activityId": 7, "startTimeGMT": "2026-03-08 19:30:00"} | dict.fromkeys([*MEASURES, *ZONES], missing)
    start = datetime(2026, 3, 8, 19, 30, tzinfo=UTC)
    assert read_activity(item) == Recording(source="garmin", key="7", sport="other", instant=start)


def test_a_flat_run_and_an_unused_zone_are_true_zeros():
    recording = read_activity(run("2026-03-08 07:00", elevationGain=0.0, **ZONES))
    assert (recording.elevation_gain_m, recording.hr_zone_seconds) == (0, (60, 900, 840, 0, 0))


def test_zones_are_unknown_unless_all_five_are_given():
    assert read_activity(run("2026-03-08 07:00", **ZONES | {"hrTimeInZone_2": None})).hr_zone_seconds is None


@pytest.mark.parametrize("item", [None, [], {"activityId": 7}, run("2026-03-08 07:00", activityId="../7")])
def test_an_item_needs_an_id_and_a_start(item):
    assert read_activity(item) is None


@pytest.mark.parametrize(
    ("key", "parent", "sport"),
    [
        ("trail_running", 1, "trail_running"),
        ("treadmill_running", None, "running"),
        ("moon_running", 1, "running"),
        ("moon_running", 4, "other"),
        ("motorcycling_v2", 4, "other"),
        ("elliptical", 29, "other"),
    ],
)
def test_the_sport_comes_from_the_type_or_its_parent(key, parent, sport):
    assert sport_of({"typeKey": key, "parentTypeId": parent}) == sport


_scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
_junk = _scalars | st.lists(_scalars, max_size=2) | st.dictionaries(st.just("typeKey"), st.lists(_scalars, max_size=1))
_optional = [*MEASURES, *ZONES, "activityName", "activityType", "elevationGain", "startTimeLocal"]


@given(st.dictionaries(st.sampled_from(_optional), _junk))
def test_no_odd_field_loses_the_activity(fields):
    assert read_activity(run("2026-03-08 07:00", activityId=7) | fields).key == "7"
