from datetime import date, timedelta

import pytest

from app.records.exercises import built_in_catalogue
from app.training.gyms import Gym
from app.training.programs.program import (
    DayExercise,
    LiftingProgram,
    LiftSetting,
    ProgramDay,
    ProgramSave,
    Scheme,
    SetRow,
)
from app.training.programs.replay import Replay
from app.training.programs.results import lifted_in
from app.training.strength.history import logged_lifts
from app.training.workouts import Lift, Set, Workout

START, SQUAT, ASSISTED = date(2026, 1, 5), "back squat", "assisted pull-up"
FIVES = Scheme(name="fives", sets=(SetRow(count=3, reps=5),), misses=2)
WAVE = Scheme(
    name="wave",
    progress="cycle",
    misses=2,
    sets=(SetRow(stage=1, reps=5, percent=80), SetRow(stage=2, reps=3, percent=90)),
)
VOLUME = Scheme(name="volume", progress="none", sets=(SetRow(count=2, reps=10, percent=50),))


def id_of(name):
    return built_in_catalogue().require(name).id


def day(name, *slots):
    exercises = (DayExercise(exercise_id=id_of(each), name=each, scheme=scheme.name) for each, scheme in slots)
    return ProgramDay(name=name, exercises=tuple(exercises))


def sets(kg, *reps, **more):
    return [Set(weight_kg=kg, reps=each, **more) for each in reps or (5, 5, 5)]


def replayed(days, schemes, lifts, workouts, idle=0):
    """One workout a day, each as its sets by exercise."""
    save = ProgramSave(since=START, days=tuple(days), schemes=tuple(schemes), lifts=tuple(lifts))
    done = [
        Workout(
            id=str(number),
            sport="strength",
            day=START + timedelta(number),
            lifts=tuple(Lift(name=name, sets=tuple(its)) for name, its in each.items()),
        )
        for number, each in enumerate(workouts)
    ]
    today = START + timedelta(max(len(done) - 1, 0) + idle)
    begun = Replay.start(LiftingProgram(saves=(save,)), built_in_catalogue(), Gym.assumed("kg"))
    return begun.after(lifted_in(done, logged_lifts(done, built_in_catalogue()).values())).on(today)


def one_track(*workouts, scheme=FIVES, exercise=SQUAT, kg=100, increment=None, idle=0):
    lifts = [LiftSetting(exercise_id=id_of(exercise), weight_kg=kg, increment_kg=increment)]
    found = replayed([day("A", (exercise, scheme))], [scheme], lifts, [{exercise: each} for each in workouts], idle)
    [track] = found.standing.tracks.values()
    results = [each.result.exercises[0].result for each in found.workouts]
    return results[-1], track.weight_kg and round(track.weight_kg, 2), track.stage, track.misses


@pytest.mark.parametrize(
    ("workouts", "after"),
    [
        ([sets(99.95)], ("hit", 102.5, 1, 0)),
        ([sets(99.9)], ("lighter", 100, 1, 0)),
        ([sets(None)], ("lighter", 100, 1, 0)),
        ([sets(60) + sets(100) + sets(110, 1)], ("hit", 102.5, 1, 0)),
        ([sets(105, 5) + sets(110, 5, 5)], ("hit", 107.5, 1, 0)),
        ([sets(100, 5, 5) + sets(100, 5, warmup=True) + sets(100, 5, kind="drop")], ("missed", 100, 1, 1)),
        ([sets(100, 5, 5) + sets(900, 5)], ("missed", 100, 1, 1)),
        ([sets(100, 4), sets(80), sets(100, 4)], ("missed", 90, 1, 0)),
        ([sets(100, 4), sets(100), sets(102.5, 4)], ("missed", 102.5, 1, 1)),
        ([sets(100), sets(102.5), sets(150)], ("hit", 107.5, 1, 0)),
    ],
)
def test_straight_sets(workouts, after):
    assert one_track(*workouts) == after


@pytest.mark.parametrize(
    ("row", "done", "result"),
    [
        (SetRow(reps=5, rpe=8), Set(weight_kg=100, reps=5, rpe=9), "held"),
        (SetRow(reps=5, rpe=8), Set(weight_kg=100, reps=5), "hit"),
        (SetRow(seconds=30), Set(weight_kg=100, seconds=25), "missed"),
        (SetRow(seconds=30), Set(weight_kg=100, seconds=30), "hit"),
        (SetRow(reps=5, percent=84), Set(weight_kg=81.5, reps=5), "hit"),
        (SetRow(reps=5, percent=84), Set(weight_kg=81.25, reps=5), "lighter"),
    ],
)
def test_what_meets_a_set(row, done, result):
    assert one_track([done], scheme=Scheme(name="one", sets=(row,)))[0] == result


def test_a_cycle_counts_once_by_its_worst_result():
    missed = [sets(80, 4), sets(90, 3)]
    assert one_track(missed[0], scheme=WAVE) == ("missed", 100, 2, 0)
    assert one_track(*missed, scheme=WAVE) == ("hit", 100, 1, 1)
    assert one_track(*missed, *missed, scheme=WAVE) == ("hit", 90, 1, 0)
    assert one_track(*missed, sets(100, 5), sets(100, 3), scheme=WAVE) == ("hit", 102.5, 1, 0)


@pytest.mark.parametrize(("idle", "after"), [(42, (100, 2)), (43, (85, 1)), (300, (85, 1))])
def test_a_break_costs_weight_once(idle, after):
    assert one_track(sets(80, 5), scheme=WAVE, idle=idle)[1:3] == after


def test_less_help_is_heavier():
    assert one_track(sets(30), exercise=ASSISTED, kg=30) == ("hit", 27.5, 1, 0)
    assert one_track(sets(20), exercise=ASSISTED, kg=30, increment=5) == ("hit", 15, 1, 0)
    assert one_track(sets(35), sets(None), exercise=ASSISTED, kg=30) == ("lighter", 30, 1, 0)
    assert one_track(sets(30, 4), sets(30, 4), exercise=ASSISTED, kg=30) == ("missed", 33, 1, 0)
    assert one_track(sets(2.5), sets(None), exercise=ASSISTED, kg=2.5) == ("hit", 0, 1, 0)


@pytest.mark.parametrize(("kg", "increment", "after"), [(None, None, None), (0, None, 1.25), (None, 2.5, 2.5)])
def test_the_body_alone_gains_weight_only_when_asked(kg, increment, after):
    assert one_track(sets(None), exercise="pull-up", kg=kg, increment=increment)[:2] == ("hit", after)


def test_a_deload_never_asks_for_less_than_the_bar_and_the_next_step_is_a_real_one():
    assert one_track(sets(20, 4), sets(20, 4), sets(20), kg=20) == ("hit", 22.5, 1, 0)


@pytest.mark.parametrize(("own", "volume_kg"), [([], 102.5), ([("Volume", 80)], 80)])
def test_a_track_without_progress_follows_the_other_unless_it_is_given_a_weight(own, volume_kg):
    lifts = [LiftSetting(exercise_id=id_of(SQUAT), scheme=name, weight_kg=kg) for name, kg in [*own, (None, 100)]]
    days = [day("A", (SQUAT, VOLUME), (SQUAT, FIVES))]
    found = replayed(days, [FIVES, VOLUME], lifts, [{SQUAT: sets(100) + sets(50, 10, 7)}])
    assert [each.result for each in found.workouts[0].result.exercises] == ["missed", "hit"]
    assert [found.standing.weight_kg(key) for key in found.standing.in_use] == [volume_kg, 102.5]


@pytest.mark.parametrize(
    ("names", "was", "following"),
    [
        (["deadlift"], ["B"], "C"),
        (["leg press", "lying leg curl"], ["B"], "C"),
        (["leg press"], [], "A"),
        ([SQUAT], ["A"], "B"),
        ([SQUAT, "dumbbell curl"], ["C"], "A"),
    ],
)
def test_which_day_a_workout_was(names, was, following):
    held = {"A": [SQUAT], "B": ["deadlift", "leg press", "lying leg curl"], "C": [SQUAT, "dumbbell curl"]}
    days = [day(name, *((each, FIVES) for each in its)) for name, its in held.items()]
    found = replayed(days, [FIVES], [], [dict.fromkeys(names, sets(40))])
    assert ([each.program_day for each in found.workouts], found.standing.due[0].name) == (was, following)


def test_of_days_with_the_same_exercises_it_is_the_one_with_the_most_sets_met():
    days = [day("Heavy", (SQUAT, FIVES)), day("Light", (SQUAT, VOLUME))]
    lifts = [LiftSetting(exercise_id=id_of(SQUAT), weight_kg=100)]
    assert replayed(days, [FIVES, VOLUME], lifts, [{SQUAT: sets(50, 10, 10)}]).workouts[0].program_day == "Light"
