"""A source that repeats itself gives the same workouts as ever, for work in proportion to its recordings."""

import cProfile
from datetime import UTC, datetime, timedelta

import pytest

from app.training.calendar import Calendar
from app.training.duplicates import counted
from app.training.merging import Corrections, merge
from app.training.workouts import Lift, Recording, Set

START = datetime(2026, 3, 2, 18, tzinfo=UTC)
SQUAT = Lift(name="Squat", sets=(Set(reps=5, weight_kg=100),))
JOG = Lift(name="Running", sets=(Set(seconds=600, distance_m=2000),))
UNTIMED = {"instant": None, "day": START.date()}


def copies(count, **facts):
    run = {"source": "garmin", "sport": "running", "instant": START, "duration_s": 3600} | facts
    return [Recording(key=f"{run['sport']}{number:04}", **run) for number in range(count)]


def merged(recordings, **corrections):
    return merge(recordings, Calendar(), Corrections(**corrections))


def calls_to_count(recordings):
    merged(recordings[:1])  # the first reading of an exercise loads the languages
    with cProfile.Profile() as profile:
        counted(merged(recordings))
    return sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize(
    "kinds",
    [
        [{}],
        [{"source": "spotter"}],
        [{}, {"source": "spotter", **UNTIMED}],
        [{"source": "import", "sport": "strength", "duration_s": None, "lifts": (SQUAT,)}],
        [{"source": "import", "app": "TCX", "sport": "other"}, {"source": "fitbod"}],
        [{"sport": "multisport"}, {"source": "intervals", "duration_s": 1000}],
        [{"source": "spotter", "sport": "strength", "lifts": (SQUAT, JOG)}, {"instant": START - timedelta(hours=5)}],
    ],
    ids=["synced", "logged", "untimed", "without a length", "without a sport", "multisport", "legs of a log"],
)
def test_twice_the_copies_take_about_twice_the_work(kinds):
    few, many = ([each for kind in kinds for each in copies(count, **kind)] for count in (100, 200))
    assert calls_to_count(many) < 2.4 * calls_to_count(few)


def test_all_copies_are_one_workout():
    [workout] = merged([*copies(85), *copies(85, source="intervals")])
    assert len(workout.parts) == 170


def test_two_logged_in_chat_stay_two_among_many_copies():
    watched, logs = copies(85), copies(2, source="spotter")
    workouts = merged([*watched, *logs])
    assert sorted(len(each.parts) for each in workouts) == [1, 86]


def test_a_split_holds_whichever_copy_it_names():
    watched, [log] = copies(85), copies(1, source="spotter", duration_s=3000)
    for named in (watched[0], watched[40], watched[-1]):
        workouts = merged([*watched, log], apart=((log.id, named.id),))
        assert sorted(len(each.parts) for each in workouts) == [1, 85]
