import pytest

from app.training.followup import score
from app.training.followup.notes import Tally, tolerated_increase


@pytest.mark.parametrize(("fitness", "points"), [(50, 100), (40, 90), (39, 70), (28, 70), (27, 50)])
def test_progress_is_judged_against_the_pace(fitness, points):
    assert score.progress(fitness, score.on_pace(start=30, target=50, elapsed=0.5), 50) == points


@pytest.mark.parametrize(
    ("inputs", "points"), [((0, 0, "low"), 90), ((1, 1, "rising"), 45), ((0, 0, "spike"), 60), ((5, 0, None), 0)]
)
def test_health_falls_with_injuries_and_a_rising_load(inputs, points):
    assert score.health(*inputs) == points


def test_adherence_and_learning_rise_in_steps():
    assert [score.adherence(each) for each in (None, 0.59, 0.6, 0.75, 0.9)] == [None, 50, 65, 80, 95]
    assert [score.learning(each) for each in (0, 1, 4, 5, 10)] == [30, 50, 50, 65, 80]


def test_unknown_parts_drop_out():
    assert score.overall({"progress": 100, "health": 90, "adherence": 95, "learning": 80}) == 94
    assert score.overall({"progress": None, "health": 90, "adherence": None, "learning": 30}) == 75


@pytest.mark.parametrize(("big", "step"), [((5, 4), "over_20_pct"), ((4, 3), "under_10_pct"), ((2, 2), "under_10_pct")])
def test_the_tolerated_step_needs_three_cases_and_four_in_five(big, step):
    tallies = {"under_10_pct": Tally(cases=6, tolerated=6), "over_20_pct": Tally(cases=big[0], tolerated=big[1])}
    assert tolerated_increase(tallies) == step
