import pytest

from app.coach.sample import athlete


async def sample(spotter, years=1):
    chat = await spotter.join()
    await athlete.fill(await chat.person(), years)
    return chat


async def test_the_sample_is_labelled_and_has_a_year_of_everything_up_to_today(spotter):
    chat, year = await sample(spotter), {"start_date": "2025-03-18", "end_date": "2026-03-18"}
    assert (await chat.call("get_athlete"))["name"] == "Sample athlete (invented data)"
    for sport in ("running", "strength"):
        assert 135 < (await chat.call("list_workouts", sport=sport, **year))["totals"]["workouts"] < 157
    assert (await chat.call("list_workouts"))["workouts"][0]["date"] == "2026-03-17"
    nights = {each["date"]: each for each in (await chat.call("get_recovery"))["days"]}
    assert 6 < nights["2026-03-18"]["sleep_hours"] < 9
    assert 75 < (await chat.call("get_bodyweight"))["latest"]["weight"] < 79
    assert [each["date"] for each in (await chat.call("get_season"))["races"]] == ["2026-05-10"]


@pytest.mark.parametrize("days_on", range(7))
async def test_on_any_weekday_the_week_so_far_is_done_and_the_plan_has_no_findings(spotter, clock, days_on):
    clock.advance(days=days_on)
    chat, today = await sample(spotter), str(clock.now.date())
    plan, snapshot = await chat.call("get_week_plan"), await chat.call("get_coaching_snapshot")
    assert len(plan["workouts"]) == 14
    assert {each["state"] for each in plan["workouts"] if each["date"] < today} <= {"done", "rest"}
    assert "findings" not in plan
    assert snapshot.keys().isdisjoint({"anomalies", "onboarding", "profile_gaps"})
    assert "unknown" not in [each["state"] for each in snapshot["last_7_days"][:-1]]


async def test_the_same_day_gives_the_same_history_and_more_years_only_add_to_it(spotter):
    short, long = await sample(spotter), await sample(spotter, years=3)
    recent = {"start_date": "2025-06-01", "end_date": "2026-03-18"}
    assert await short.call("list_workouts", **recent) == await long.call("list_workouts", **recent)
    first_month = {"start_date": "2023-03-19", "end_date": "2023-04-18"}
    assert (await long.call("list_workouts", **first_month))["totals"]["workouts"] > 20
