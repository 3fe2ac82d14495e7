from dataclasses import replace

import pytest
from pytest import approx

from app.training.endurance.fitness import DeviceFitness
from app.training.load.capacity import capacities
from app.training.load.intensity import split
from app.training.load.points import Load, ScoredWorkout
from app.training.load.series import Ratio, daily, load_status
from app.training.planned import Size
from tests.training.load.workouts import TODAY, done, known


def after(*points):
    loads = [
        ScoredWorkout(workout=done(days_ago=back), load=Load(points=each, method="effort"), hard=None)
        for back, each in enumerate(reversed(points))
        if each
    ]
    return load_status(daily(loads, TODAY))


@pytest.mark.parametrize(("days", "fitness", "fatigue"), [(7, 15.52, 66.01), (42, 63.65, 99.85)])
def test_100_a_day_from_zero(days, fitness, fatigue):
    now = after(*[100] * days)
    assert (now.latest.fitness, now.latest.fatigue) == approx((fitness, fatigue), abs=0.01)
    assert now.provisional == (days < 42)


def test_form_is_the_day_befores():
    assert after(*[100] * 7, 900).latest.form == approx(15.52 - 66.01, abs=0.01)


@pytest.mark.parametrize(
    ("form", "band"),
    [(16, "very_fresh"), (15, "fresh"), (0, "fresh"), (-15, "normal"), (-30, "tired"), (-31, "very_tired")],
)
def test_form_bands(form, band):
    assert replace(after(1).latest, form=form).form_band == band


def test_a_doubled_week_is_a_spike():
    now = after(*[50] * 300, *[100] * 7)
    assert (now.ratio.rolling, now.ratio.exponential) == approx((1.6, 1.339), abs=0.001)
    assert (now.ratio.band, now.trend) == ("spike", "rising")


@pytest.mark.parametrize(("ratio", "band"), [(0.79, "low"), (0.8, "steady"), (1.3, "steady"), (1.5, "rising")])
def test_ratio_bands(ratio, band):
    assert Ratio(rolling=ratio, exponential=1).band == band


def test_the_ratio_needs_28_days_and_some_load_in_them():
    assert after(*[50] * 27).ratio is None
    assert after(*[50] * 28).ratio.rolling == 1
    assert after(*[50] * 60, *[0] * 28).ratio is None


def test_monotony_and_strain_count_rest_days():
    now = after(300, 0, 420, 240, 0, 600, 180)
    assert (now.monotony, now.strain) == (approx(1.143, abs=0.001), approx(1988.4, abs=0.1))


def test_monotony_is_undefined_for_equal_days_or_less_than_a_week():
    assert after(*[0.1] * 7).strain is None
    assert after(50, 60).monotony is None


def test_the_split_prefers_time_in_zone_and_leaves_lifting_out():
    workouts = [
        done(minutes=60, avg_hr=180, hr_zone_seconds=(600, 2400, 300, 200, 100)),
        done("strength", 60, hr_zone_seconds=(0, 0, 0, 0, 3600)),
        done(minutes=60),
    ]
    found = split(workouts, known(), DeviceFitness())
    assert (found.easy, found.moderate, found.hard) == approx((3000 / 3600, 300 / 3600, 300 / 3600))
    assert (found.basis, found.left_out) == ("time_in_zone", 1)


def test_a_mean_heart_rate_is_placed_in_the_sports_own_zones():
    device = DeviceFitness(hr_zone_floors={"default": (110, 134, 150, 165, 180), "running": (95, 113, 130, 150, 170)})
    found = split([done("trail_running", 30, avg_hr=140), done("cycling", 90, avg_hr=140)], known(), device)
    assert (found.easy, found.moderate, found.basis) == (0.75, 0.25, "mean_heart_rate")
    assert split([done(minutes=30, avg_hr=140)], known(), DeviceFitness()) is None
    assert split([done(minutes=30, avg_hr=165)], known(threshold_hr=170), DeviceFitness()).hard == 1


def test_capacity_counts_a_days_runs_together_and_forgets_old_ones():
    history = [
        done("running", 240, 42, days_ago=90),
        done("running", 120, 20, days_ago=30),
        done("running", 48, 8, days_ago=8),
        done("trail_running", 42, 6, days_ago=8),
        done("cycling", 60, days_ago=8),
        done("cycling", 30, days_ago=8),
        done("running", km=5, days_ago=0),
    ]
    found = capacities(history, TODAY)
    running = found["running"]
    assert running.longest_30 == Size(duration_s=90 * 60, distance_m=14_000)
    assert running.longest_90 == Size(duration_s=120 * 60, distance_m=20_000)
    assert [(each.workouts, each.duration_s) for each in running.weeks] == [(0, None), (0, None), (2, 5400), (1, None)]
    assert (running.per_week, running.median_duration_s, running.latest) == (0.75, 45 * 60, history[-1])
    assert found["cycling"].longest_30 == Size(duration_s=3600)
