from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.training.body import Body, WeighIn, latest
from app.training.nutrition import NutritionGoal, day_target, progress, resting_energy, training_kcal
from app.training.profile import Profile
from app.training.units import KG_PER
from app.training.workouts import Workout

TODAY = date(2026, 3, 18)


def weighed(days_ago, **facts):
    return WeighIn(source="spotter", key=str(days_ago), day=TODAY - timedelta(days=days_ago), **facts)


@pytest.mark.parametrize(
    ("sex", "kg", "cm", "age", "kcal"), [("male", 80, 180, 35, 1755), ("female", 68, 178, 25, 1506.5)]
)
def test_mifflin_st_jeor_gives_its_worked_values(sex, kg, cm, age, kcal):
    profile = Profile(sex=sex, height_cm=cm, birth_date=date(2026 - age, 1, 1))
    assert resting_energy(Body(day=TODAY, weight_kg=kg), profile, TODAY).kcal == kcal


def test_katch_mcardle_gives_its_published_value():
    body = latest([weighed(0, weight_kg=77, lean_mass_kg=136 * KG_PER["lb"])])
    assert resting_energy(body, Profile(), TODAY).kcal == pytest.approx(1702.5, abs=0.05)


@pytest.mark.parametrize(("days_ago", "lean_kg"), [(30, 60), (200, None)])
def test_body_fat_carries_over_to_later_weights_for_half_a_year(days_ago, lean_kg):
    assert latest([weighed(days_ago, weight_kg=90, body_fat_pct=25), weighed(0, weight_kg=80)]).lean_mass_kg == lean_kg


def test_a_devices_calories_outrank_the_guess_and_lose_their_resting_part():
    ride = Workout(id="workout_1", sport="cycling", day=TODAY, duration_s=7200, calories=1000)
    assert training_kcal([ride], 70) == {TODAY: 860}


@pytest.mark.parametrize(("weekly", "pace"), [(-0.5, "on_track"), (-0.1, "slower"), (-1, "faster"), (0.3, "wrong_way")])
def test_pace_compares_the_trend_since_the_start_with_the_target(weekly, pace):
    weigh_ins = [
        weighed(25, weight_kg=70),
        *(weighed(14 - 7 * week, weight_kg=80 + weekly * week) for week in range(3)),
    ]
    goal = NutritionGoal(aim="cut", since=TODAY - timedelta(days=14), weekly_kg=0.5)
    assert progress(goal, weigh_ins, TODAY, None).pace == pace


@given(
    goal=st.builds(
        NutritionGoal,
        aim=st.sampled_from(["cut", "maintain", "bulk"]),
        weekly_kg=st.none() | st.floats(0.05, 3),
        protein_g_per_kg=st.none() | st.floats(0.5, 4),
    ),
    body=st.builds(Body, day=st.just(TODAY), weight_kg=st.floats(20, 400), body_fat_pct=st.floats(2, 75)),
    training=st.floats(0, 5000),
)
def test_macros_add_up_and_energy_never_falls_below_rest(goal, body, training):
    resting = resting_energy(body, Profile(), TODAY)
    target = day_target(goal, body, resting, training)
    assert target.kcal >= resting.kcal
    assert min(target.protein_g, target.fat_g, target.carbs_g) > 0
    assert 4 * target.protein_g + 9 * target.fat_g + 4 * target.carbs_g == pytest.approx(target.kcal)
