import pytest

from app.training.strength.one_rep_max import one_rep_max
from app.training.strength.trends import best_of, since_last_break, stall, trend
from tests.training.strength.lifting import TODAY, histories, history, sets, workout


def stall_of(lift):
    return stall(lift, since_last_break([each.day for each in lift.logged], TODAY), TODAY)


@pytest.mark.parametrize(
    ("reps", "formula", "expected"),
    [
        (5, "epley", 116.67),
        (5, "brzycki", 112.5),
        (5, "lombardi", 117.46),
        (10, "epley", 133.33),
        (10, "brzycki", 133.33),
        (1, "epley", 100),
    ],
)
def test_formulas_give_their_published_values(reps, formula, expected):
    assert one_rep_max(100, reps, formula) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("weight", "reps"), [(100, 13), (100, 0), (0, 5)])
def test_a_poor_guide_gives_no_estimate(weight, reps):
    assert one_rep_max(weight, reps) is None


def test_over_ten_reps_is_low_confidence():
    estimates = trend(history("Back Squat", sets(1, 60, 10), sets(1, 60, 11)))
    assert [each.low_confidence for each in estimates] == [False, True]


def test_warm_ups_lend_no_reps_to_a_single():
    squat = history("Back Squat", sets(2, 20, 20, warmup=True) + sets(1, 100, 1))
    [estimate] = trend(squat)
    assert (estimate.one_rep_max_kg, estimate.weight_kg, estimate.reps) == (100, 100, 1)
    assert squat.performances[0].tonnage_kg == 100


def test_an_assisted_lift_has_no_estimate():
    assert trend(history("Assisted Pull Up", sets(3, 30, 8))) == []


def test_variants_never_share_a_history():
    names = ("Barbell Bench Press", "Dumbbell Bench Press", "Incline Bench Press (Barbell)")
    assert len(histories(workout(0, *((name, sets(1, 30, 5)) for name in names)))) == 3


def test_a_lift_done_twice_in_a_workout_is_one_point():
    [squat] = histories(workout(0, ("Back Squat", sets(1, 100, 5)), ("Squat (Barbell)", sets(1, 80, 5)))).values()
    assert [each.weight_kg for each in trend(squat)] == [100]


def test_a_weight_rounded_by_another_app_is_not_a_new_best():
    assert best_of(trend(history("Back Squat", sets(1, 61.2, 5), sets(1, 61.235, 5)))).weight_kg == 61.2


@pytest.mark.parametrize(
    ("weights", "every", "ended", "workouts"),
    [
        ([100, 100, 100, 97.5, 100], 7, 0, 4),
        ([100, 100, 100, 100], 7, 0, None),  # too few workouts
        ([100] * 5, 3, 0, None),  # too few days
        ([100, 100, 100, 100, 102.5], 7, 0, None),
        ([100] * 5, 7, 60, None),  # no longer trained
    ],
)
def test_stalled_means_no_better_in_four_workouts_over_three_weeks(weights, every, ended, workouts):
    found = stall_of(history("Back Squat", *(sets(3, kg, 5) for kg in weights), every=every, ended=ended))
    assert (found and found.workouts) == workouts


def test_rebuilding_after_a_break_is_not_a_stall():
    weights = {200: 140, 28: 80, 21: 85, 14: 90, 7: 95, 0: 100}
    [squat] = histories(*(workout(ago, ("Back Squat", sets(3, kg, 5))) for ago, kg in weights.items())).values()
    assert stall_of(squat) is None
