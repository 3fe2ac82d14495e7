import pytest

from app.training.planned import Size
from app.training.plans.brief import allowances, volume
from app.training.plans.targets import WeeklyTarget, is_standing_miss, progress
from app.training.recovery.readiness import Readiness
from app.training.season.season import Season
from tests.training.plans.builders import TODAY, day, done, injury, race, runner, situation

MONDAY, NEXT_MONDAY = day(-2), day(5)
RESTED = Readiness(day=TODAY, verdict="go", volume=1, reasons=())


@pytest.mark.parametrize(("minutes", "state"), [(79, "short"), (80, "met"), (150, "met"), (151, "over")])
def test_volume_is_met_at_80_percent_and_noted_over_150(minutes, state):
    target = WeeklyTarget(sports=("running",), duration_s=6000)
    outings = [("trail_running", Size(duration_s=minutes * 60)), ("cycling", Size(duration_s=6000))]
    assert progress(target, outings).state == state


def test_a_workout_of_unknown_length_leaves_a_short_target_unknown():
    assert progress(WeeklyTarget(distance_m=20_000), [("running", Size(duration_s=7200))]).state == "unknown"


def test_a_long_effort_target_counts_only_long_workouts():
    assert progress(WeeklyTarget(count=1, each_s=3600), [("running", Size(duration_s=1800))] * 3).state == "short"


def test_a_standing_miss_is_two_of_four_full_weeks_and_needs_that_much_history():
    target = WeeklyTarget(sports=("strength",), count=1)
    lifts = [done(n, "strength") for n in (-28, -21, -14)]
    assert not is_standing_miss(target, lifts, MONDAY)
    assert is_standing_miss(target, lifts[:2], MONDAY)
    assert not is_standing_miss(target, lifts[2:], MONDAY)


@pytest.mark.parametrize(
    ("ratio", "state", "shares"),
    [
        (1.0, {"readiness": RESTED}, (1, 1.1)),
        (1.4, {"readiness": RESTED}, (0.85, 0.85)),
        (1.0, {}, (1, 1)),
        (0.3, {"readiness": RESTED, "injuries": [injury("calf", "mild")]}, (1, 1)),
        (1.0, {"readiness": RESTED, "season": Season(races=(race(17),))}, (0.5, 0.5)),
    ],
)
def test_volume_builds_only_when_uninjured_rested_and_not_tapering(ratio, state, shares):
    found = volume(NEXT_MONDAY, ratio, situation(runner(), **state))
    assert (found.low, found.high) == shares


def test_weeks_before_the_first_recorded_workout_are_not_taken_for_rest():
    [running] = allowances(NEXT_MONDAY, [], situation([done(-5, minutes=50), done(-2, minutes=50)]))
    assert running.usual.duration_s == 6000
