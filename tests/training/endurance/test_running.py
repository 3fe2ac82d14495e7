import pytest
from pytest import approx

from app.errors import BadInput
from app.training.endurance.fitness import RACE_METRES, Best, DeviceFitness
from app.training.endurance.running import (
    RunPerformance,
    best_recent,
    race_seconds,
    records,
    runs_in,
    threshold_speed,
    vdot,
)
from app.training.units import Units, seconds_of, show_pace, show_time
from tests.training.load.workouts import TODAY, done, known


@pytest.mark.parametrize(
    ("metres", "time", "expected", "within"),
    [(5000, "24:34", 39.110, 0.001), (5000, "20:00", 49.8, 0.05), (10_000, "40:00", 51.9, 0.05)],
)
def test_published_vdots(metres, time, expected, within):
    assert vdot(metres, seconds_of(time)) == approx(expected, abs=within)


@pytest.mark.parametrize(
    ("race", "time"), [("5k", "25:12"), ("10k", "52:17"), ("half_marathon", "1:55:55"), ("marathon", "3:59:35")]
)
def test_the_published_table_for_vdot_38(race, time):
    assert race_seconds(38, RACE_METRES[race]) == approx(seconds_of(time), abs=5)


def test_predictions_from_10_km_in_40_minutes():
    race, half = RunPerformance(distance_m=10_000, seconds=2400, day=TODAY), RACE_METRES["half_marathon"]
    assert show_time(race.by_vdot(half)) == "1:28:33"
    assert [show_time(race.by_riegel(each)) for each in (half, 42_195)] == ["1:28:15", "3:04:00"]


def test_threshold_pace_is_that_of_an_hours_race():
    assert threshold_speed(vdot(14_400, 3600)) == approx(4)


def test_records_come_from_whole_runs_and_the_device_but_not_from_a_mislabelled_ride():
    runs = [done(minutes=25.5, km=5.1), done(minutes=8, km=5), done(minutes=50, km=10), done(minutes=110, km=21.1)]
    found = records(runs_in(runs), DeviceFitness(records={"10k": Best(distance_m=10_000, seconds=2900)}))
    assert {name: each.seconds for name, each in found.items()} == {
        "5k": approx(1500),
        "10k": 2900,
        "half_marathon": 6600,
    }


def test_predictions_rest_on_the_best_recent_evidence():
    old, easy, fast = done(minutes=18, km=5, days_ago=90), done(minutes=60, km=10), done(minutes=22, km=5, days_ago=9)
    assert best_recent(runs_in([old, fast, easy]), known(), DeviceFitness(), TODAY).workout_id == fast.id
    assert best_recent(runs_in([easy]), known(run_speed=4), DeviceFitness(), TODAY).is_threshold
    assert best_recent(runs_in([old]), known(), DeviceFitness(), TODAY) is None


@pytest.mark.parametrize("text", ["", "4", "4:5", "4:60", "0:00", "-4:00", "4:50/mi", "1:75:00", "4.5"])
def test_an_unreadable_time_is_refused(text):
    with pytest.raises(BadInput, match="M:SS"):
        seconds_of(text)


@pytest.mark.parametrize(
    ("speed", "sport", "system", "shown"),
    [
        (1000 / 299.7, "running", "metric", "5:00/km"),
        (1000 / 300, "trail_running", "imperial", "8:03/mi"),
        (1, "swimming", "metric", "1:40/100m"),
        (1, "swimming", "imperial", "1:31/100yd"),
        (4, "rowing", "imperial", "2:05/500m"),
        (8, "cycling", "metric", "28.8 km/h"),
    ],
)
def test_pace_is_shown_as_each_sport_counts_it(speed, sport, system, shown):
    assert show_pace(speed, sport, Units.of(system)) == shown
