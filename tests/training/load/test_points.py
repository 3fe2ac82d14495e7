import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from app.training.load.points import score_workouts, trimp
from app.training.sports import SPORTS
from app.training.workouts import Lift, Set
from tests.training.load.workouts import done, known

HEART = {"resting_hr": 60, "threshold_hr": 170, "max_hr": 190}
TWELVE_SETS = (Lift(name="Squat", sets=(Set(weight_kg=100, reps=5),) * 12),)


def load_of(workout, sex="male", **thresholds):
    return next(score_workouts([workout], known(**thresholds), sex)).load


@pytest.mark.parametrize(
    ("hr", "sex", "expected"), [(145, "male", 66.08), (150, "male", 75.33), (150, "female", 85.14)]
)
def test_trimp_of_45_minutes(hr, sex, expected):
    assert trimp(45, (hr - 60) / 130, sex) == approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("workout", "method", "points"),
    [
        (done("cycling", 60, avg_power=250, avg_hr=120, rpe=2), "power", 100),
        (done("mountain_biking", 120, avg_power=90, normalized_power=125), "power", 50),
        (done("running", 45, 10, avg_hr=150, avg_power=300), "heart_rate", 45.67),
        (done("running", 30, 7.2, rpe=3), "pace", 50),
        (done("swimming", 60, 1.8), "pace", 25),
        (done("strength", 75, rpe=7, avg_hr=150), "effort", 125),
        (done("trail_running", 60, 6, rpe=7), "effort", 100),
        (done("cycling", 60, avg_power=2000, rpe=7), "effort", 100),
        (done("strength", 42, avg_hr=150), "estimate", 50),
        (done("strength", lifts=TWELVE_SETS), "estimate", 30 * 5 / 4.2),
        (done("strength", lifts=TWELVE_SETS, rpe=7), "estimate", 50),
        (done("tennis", 42, device_load=500), "estimate", 40),
        (done("running", km=10.08), "estimate", 60 * 4 / 4.2),
    ],
)
def test_the_first_method_that_the_data_allows_is_used(workout, method, points):
    load = load_of(workout, ftp=250, run_speed=4, swim_speed=1, **HEART)
    assert (load.method, load.points, load.estimated) == (method, approx(points, abs=0.01), method == "estimate")


def test_a_workout_of_unknown_length_has_no_points_rather_than_zero():
    assert load_of(done("tennis", rpe=8)) is None


def test_intervals_count_for_more_than_steady_work_at_the_same_mean():
    steady = load_of(done("running", 45, avg_hr=150, hr_zone_seconds=(0, 0, 2700, 0, 0)), **HEART)
    intervals = load_of(done("running", 45, avg_hr=150, hr_zone_seconds=(1350, 0, 0, 0, 1350)), **HEART)
    assert steady.points == approx(45.67, abs=0.01)
    assert 50 < intervals.points < 60


def test_a_threshold_assumed_from_the_maximum_is_flagged_and_yields_to_rpe():
    load = load_of(done("running", 60, avg_hr=171), max_hr=190)
    assert (load.method, load.points, load.estimated) == ("heart_rate", approx(100), True)
    assert load_of(done("running", 60, avg_hr=171, rpe=5), max_hr=190).method == "effort"


@pytest.mark.parametrize(("rides", "points"), [(9, 100), (10, 140)])
def test_ten_workouts_with_both_measures_set_what_an_rpe_is_worth(rides, points):
    history = [done("cycling", 60, avg_power=250, rpe=5) for _ in range(rides)] + [done("strength", 60, rpe=7)]
    assert list(score_workouts(history, known(ftp=250), None))[-1].load.points == approx(points)


@pytest.mark.parametrize(
    ("workout", "hard"),
    [
        (done(rpe=7), True),
        (done(rpe=6), False),
        (done(rpe=3, avg_hr=154), True),
        (done(avg_hr=153), False),
        (done("strength", avg_hr=160), None),
        (done(minutes=100), None),
    ],
)
def test_hard_is_judged_against_the_athletes_own_threshold(workout, hard):
    assert next(score_workouts([workout], known(**HEART), None)).hard is hard


_pulse = st.none() | st.floats(25, 250)


@given(st.sampled_from(SPORTS), _pulse, st.dictionaries(st.sampled_from(list(HEART)), st.floats(25, 250)))
def test_a_timed_workout_has_bounded_points_whatever_the_heart_rates(sport, avg_hr, thresholds):
    assert 0 < load_of(done(sport, 60, avg_hr=avg_hr), **thresholds).points < 400


def test_a_threshold_next_to_the_resting_pulse_scores_nothing_by_heart_rate():
    load = load_of(done("running", 60, avg_hr=150), resting_hr=88, threshold_hr=90, max_hr=190)
    assert (load.method, round(load.points)) == ("estimate", 57)
