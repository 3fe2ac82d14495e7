import pytest

from app.training.strength.progression import progression_due, step_among
from app.training.weights import Weights
from tests.training.strength.lifting import TODAY, history, sets


def due(name, *performances, step=2.5, rep_range=None, **timing):
    found = progression_due(history(name, *performances, **timing), TODAY, lambda kg: kg + step, rep_range)
    return found and (found.kind, found.weight_kg, found.reps)


def test_five_by_five_progresses():
    assert due("Back Squat", sets(5, 100, 5), sets(5, 100, 5)) == ("weight", 102.5, 5)


def test_five_kilos_do_not_jump_to_seven_and_a_half():
    assert due("Dumbbell Lateral Raise", sets(3, 5, 12), sets(3, 5, 12)) == ("reps", 5, 13)


@pytest.mark.parametrize(("kg", "kind"), [(25, "weight"), (24.6, "reps")])
def test_a_step_is_at_most_a_tenth(kg, kind):
    assert due("Cable Curl", sets(3, kg, 12), sets(3, kg, 12))[0] == kind


def test_a_heavy_lift_gains_at_least_two_percent():
    assert due("Deadlift", sets(1, 200, 5), sets(1, 200, 5)) == ("weight", 205, 5)


def test_more_weight_starts_again_at_the_bottom_of_the_range():
    assert due("Leg Press", sets(3, 100, 12), sets(3, 100, 12)) == ("weight", 102.5, 8)


@pytest.mark.parametrize(
    "performances",
    [
        [sets(5, 100, 5)],
        [sets(5, 100, 5), sets(4, 100, 5) + sets(1, 100, 4)],
        [sets(5, 100, 5), sets(5, 102.5, 5)],
        [sets(3, 95, 12), sets(3, 100, 8), sets(3, 100, 8)],  # their own range goes to 12
    ],
)
def test_nothing_is_due_until_two_full_workouts_at_one_weight(performances):
    assert due("Back Squat", *performances) is None


def test_a_stated_range_outranks_the_usual_one():
    assert due("Back Squat", sets(3, 100, 8), sets(3, 100, 8), rep_range=(8, 12)) is None


def test_warm_ups_and_drop_sets_do_not_hold_a_lift_back():
    done = sets(1, 60, 3, warmup=True) + sets(3, 100, 5) + sets(1, 70, 3, kind="drop")
    assert due("Back Squat", done, done) == ("weight", 102.5, 5)


def test_nothing_is_due_after_a_break():
    assert due("Back Squat", sets(5, 100, 5), sets(5, 100, 5), ended=90) is None


def test_an_assisted_lift_progresses_to_less_help():
    assert due("Assisted Pull Up", sets(3, 20, 8), sets(3, 20, 8), step=-5) == ("less_assistance", 15, 6)


def test_after_the_least_help_comes_none():
    dips = history("Assisted Dip", sets(3, 5, 8), sets(3, 5, 8))
    found = progression_due(dips, TODAY, step_among(Weights(kg=(5, 10)), assisted=True))
    assert (found.kind, found.weight_kg) == ("less_assistance", None)


def test_a_bodyweight_lift_gains_a_rep():
    assert due("Push Up", sets(3, None, 20), sets(3, None, 20)) == ("reps", None, 21)


def test_the_heaviest_weight_in_the_gym_gains_a_rep():
    press = history("Dumbbell Bench Press", sets(3, 30, 10), sets(3, 30, 10))
    assert progression_due(press, TODAY, lambda _: None).reps == 11
