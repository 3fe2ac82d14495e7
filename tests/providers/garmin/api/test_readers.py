"""Replies of which no whole recording exists, invented from their reported fields."""

from datetime import date

import pytest

from app.providers.garmin.api import days, detail, fitness
from app.providers.garmin.api.body import read_weigh_ins
from app.training.recovery.days import BodyBattery
from app.training.workouts import Lift, Set
from tests.holes import with_holes

TODAY = date(2026, 3, 18)


def active(reps, grams, *guesses):
    exercises = [dict(zip(("category", "name", "probability"), each, strict=True)) for each in guesses]
    return {"setType": "ACTIVE", "repetitionCount": reps, "weight": grams, "duration": 40.0, "exercises": exercises}


SQUAT = ("SQUAT", "BARBELL_BACK_SQUAT", 80)
SETS = {
    "exerciseSets": [
        {"setType": "REST", "duration": 5.0},
        active(5, 100_000.0, ("LUNGE", None, 15), SQUAT),
        {"setType": "REST", "duration": 120.0},
        active(4, 102_500.0, SQUAT),
        active(10, -1, ("PULL_UP", None, 99)),
        active(0, 0, ("UNKNOWN", None, 99)),
    ]
}
BATTERY = [{"date": "2026-03-18", "charged": 55, "drained": 0, "bodyBatteryValuesArray": [[1, None], [2, 30], [3, 85]]}]


def test_sets_take_the_likeliest_guess_and_come_in_grams():
    squats = (Set(weight_kg=100, reps=5, rest_seconds=120), Set(weight_kg=102.5, reps=4))
    assert detail.read_sets(SETS) == (
        Lift(name="Barbell Back Squat", sets=squats),
        Lift(name="Pull Up", sets=(Set(reps=10),)),
        Lift(name="Unknown exercise", sets=(Set(seconds=40),)),
    )


def test_sets_with_holes_have_no_zeros():
    for body in with_holes(SETS):
        assert all(0 not in (each.weight_kg, each.reps) for lift in detail.read_sets(body) for each in lift.sets)


def test_body_battery():
    assert days.read_body_battery(BATTERY)[0].body_battery == BodyBattery(highest=85, lowest=30, charged=55, drained=0)
    for body in with_holes(BATTERY):
        assert all(each.body_battery.lowest in (None, 30, 85) for each in days.read_body_battery(body))


def test_body_battery_without_levels_has_no_zeros():
    [found] = days.read_body_battery(
        [{"date": "2026-03-18", "charged": 0, "drained": 0, "bodyBatteryValuesArray": None}]
    )
    assert found.body_battery == BodyBattery()


@pytest.mark.parametrize("level", [-1, -2, "12", 101])
def test_stress_that_was_not_measured_is_unknown(level):
    assert days.read_stress([{"calendarDate": "2026-03-18", "values": {"overallStressLevel": level}}])[0].stress is None


def test_the_primary_device_gives_the_status():
    devices = {
        "1": {"calendarDate": "2026-03-18", "trainingStatus": 1},
        "2": {"calendarDate": "2026-03-17", "trainingStatus": 8, "primaryTrainingDevice": True},
    }
    body = {"mostRecentTrainingStatus": {"latestTrainingStatusData": devices}}
    status = fitness.read_status(body, TODAY).fitness.status
    assert (status.status, status.day) == ("strained", date(2026, 3, 17))


def test_an_ftp_is_dated_as_garmin_dates_it():
    [ftp] = fitness.read_ftp(
        {"functionalThresholdPower": 240, "calendarDate": "2026-02-01T09:00:00.0"}, TODAY
    ).thresholds
    assert (ftp.kind, ftp.figure, ftp.since) == ("ftp", 240, date(2026, 2, 1))


def test_a_birth_before_1970_is_read():
    assert fitness.read_profile({"userData": {"birthDate": "1958-04-02"}}, TODAY).basics.birth_date == date(1958, 4, 2)


def test_a_reply_without_a_list_says_nothing_of_weigh_ins_or_records():
    assert read_weigh_ins({"dailyWeightSummaries": None}) is None
    assert fitness.read_records(None, TODAY).fitness.records is None
