"""Real files from watches and apps give the values that other decoders found in them."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.activity_files import zipped
from tests.needs import reference
from tests.providers.files.activities.reading import read, recording

SAMPLES = [
    "coros_ride.fit",
    "garmin_pool_swim.fit",
    "garmin_run.gpx",
    "garmin_run.tcx",
    "garmin_strength.fit",
    "garmin_triathlon.fit",
    "polar_run.tcx.gz",
    "sigma_cut_off.fit",
    "strava_export/activities/12866632127.fit.gz",
    "suunto_strength.fit",
    "wahoo_ride.fit",
    "zwift_ride.fit",
]
NO_WORKOUTS = ["garmin_monitoring.fit", "route_no_times.gpx"]


def sample(name):
    return reference(f"samples/activity-files/{name}").read_bytes()


def expected():
    return json.loads(sample("expected.json"))


def near(want, name):
    if want[name] is None:
        return None
    return pytest.approx(want[name], **({"rel": 0.02} if name in want.get("from_points", ()) else {"abs": 1}))


def test_every_sample_is_listed():
    assert sorted(SAMPLES + NO_WORKOUTS) == sorted(expected())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_real_file_gives_its_values(name):
    want = expected()[name]
    [file] = read(sample(name))
    [activity] = file.activities
    found = activity.recording
    local = datetime.combine(found.day, found.clock, UTC) if found.day else None

    assert file.outcome == ("cut_off" if "cut_off" in name else "read")
    assert (found.sport, found.instant) == (want["sport"], datetime.fromisoformat(want["start"]))
    assert (local and (local - found.instant) / timedelta(minutes=1)) == want["utc_offset_min"]
    assert len(activity.detail.laps) == want["laps"]
    for figure in want.keys() & {"duration_s", "distance_m", "avg_hr", "hr_zone_seconds"}:
        assert getattr(found, figure) == near(want, figure), figure
    assert [(leg.sport, leg.duration_s, leg.distance_m) for leg in found.legs] == [
        (leg["sport"], near(leg, "duration_s"), near(leg, "distance_m"))
        for leg in want.get("legs", ())
        if leg["sport"] != "transition"
    ]


def test_a_watchs_counted_sets():
    found = recording(sample("garmin_strength.fit"))

    assert expected()["garmin_strength.fit"]["sets"] == {
        "active": sum(len(lift.sets) for lift in found.lifts),
        "working": len(list(found.working_sets())),
        "reps": sum(each.reps for each in found.working_sets()),
        "tonnage_kg": found.tonnage_kg,
    }


@pytest.mark.parametrize("name", NO_WORKOUTS)
def test_a_real_file_that_is_no_workout(name):
    assert [each.outcome for each in read(sample(name))] == ["no_workout"]


def test_stravas_real_list_names_its_file_and_agrees_with_it():
    files = {name: sample(f"strava_export/{name}") for name in ("activities.csv", "activities/12866632127.fit.gz")}

    with_file, row_alone = recording(zipped(files)), recording(zipped({"activities.csv": files["activities.csv"]}))

    assert (with_file.app, with_file.name) == ("FIT", "Laufen Landal Park")
    assert (row_alone.sport, row_alone.instant) == ("running", with_file.instant)
    assert row_alone.distance_m == pytest.approx(with_file.distance_m, abs=1)
