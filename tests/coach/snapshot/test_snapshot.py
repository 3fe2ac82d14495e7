import json

import pytest

from tests.coach.followup.athlete import day, did, plan, planned, snapshot

SECTIONS = [
    "plan",
    "workouts",
    "load",
    "sleep",
    "recovery",
    "strength",
    "memory",
    "goal_balance",
    "patterns",
    "sport_priority",
]
SQUATS = [{"exercise": "back squat", "sets": [{"weight": 100, "reps": 5}] * 6}]


async def test_a_new_person_gets_steps_instead_of_empty_figures(chat):
    seen = await snapshot(chat)
    assert seen.keys() == {"units", "now", "brief", "onboarding"}
    assert "/account" in seen["onboarding"][0]
    await did(chat, -1)
    assert "onboarding" not in await snapshot(chat)


async def test_the_clock_is_the_persons_own(spotter, clock):
    chat = await spotter.join(timezone="Pacific/Honolulu")
    clock.advance(hours=-4, minutes=50)
    assert (await snapshot(chat))["now"] == {
        "date": day(-1),
        "weekday": "tuesday",
        "time": "22:50",
        "timezone": "Pacific/Honolulu",
        "part_of_day": "night",
    }


async def test_seven_days_show_last_weekend_and_do_not_call_silence_rest(chat):
    await did(chat, -4, minutes=50, distance=9)
    week = (await snapshot(chat))["last_7_days"]
    assert [each["date"] for each in week] == [day(each) for each in range(-6, 1)]
    assert week[2] == {"date": day(-4), "weekday": "saturday", "state": "trained", "done": ["running 50 min 9 km"]}
    assert {each["state"] for each in week} == {"trained", "unknown"}


async def test_a_three_hour_night_is_in_the_core_and_the_brief(chat):
    for offset, hours in ((-2, 8), (-1, 8), (0, 3)):
        await chat.call("check_in", date=day(offset), sleep_hours=hours)
    seen = await snapshot(chat)
    assert seen["readiness"]["verdict"] == "ease"
    assert seen["brief"][0].startswith("Readiness: ease; do about 70% of the usual volume, and nothing hard. Slept 3.0")


@pytest.mark.parametrize(
    ("hours", "brief"),
    [
        (-5, ["Yesterday: cycling 40 min.", "Today: easy running 30 min."]),
        (2, ["Still to do: easy running 30 min.", "Tomorrow: rest."]),
        (8, ["Not recorded yet today: easy running 30 min.", "Tomorrow: rest."]),
    ],
)
async def test_the_brief_suits_the_hour(chat, clock, hours, brief):
    await did(chat, -1, "cycling", 40)
    await plan(chat, planned(0), planned(1, "rest"))
    clock.advance(hours=hours)
    assert (await snapshot(chat))["brief"] == brief


async def test_an_injury_takes_todays_run_out_of_the_brief_and_improving_shows(chat):
    await plan(chat, planned(0), planned(2))
    injury = await chat.call("save_injury", region="achilles", side="left", severity="moderate")
    await chat.call("save_injury", id=injury["id"], status="improving")
    seen = await snapshot(chat)
    assert seen["injuries"][0]["status"] == "improving"
    assert [each["date"] for each in seen["conflicts"]] == [day(0), day(2)]
    assert seen["plan"]["today"][0]["state"] == "blocked"
    assert seen["brief"][0].startswith("Injured: left Achilles (moderate, improving). Limits: no running")
    assert "Still to do: not the planned running (blocked by an injury)." in seen["brief"]


async def test_logged_leg_work_before_a_key_run_is_a_finding_with_its_swap(chat):
    await did(chat, -3, minutes=45)
    await plan(chat, planned(1, minutes=40, intensity="threshold"))
    await did(chat, 0, "strength", 50, exercises=SQUATS)
    seen = await snapshot(chat)
    [finding] = seen["findings"]
    assert (finding["code"], finding["fix"]) == ("legs_before_key_run", f"Move this run to {day(2)}.")
    assert "6 hard leg sets" in finding["message"]
    assert seen["brief"][-1].endswith(finding["fix"])


async def test_a_plan_that_has_run_out_says_so(chat, clock):
    await plan(chat, planned(0))
    assert (await snapshot(chat))["plan"]["run_out"] is False
    clock.advance(days=1)
    assert (await snapshot(chat))["plan"] == {"run_out": True}


async def test_a_lifter_hears_nothing_of_other_sports(chat):
    for offset in (-9, -6, -2):
        await did(chat, offset, "strength", 50, exercises=SQUATS)
    seen = await snapshot(chat)
    assert list(seen["sports"]) == ["strength"]
    assert seen["load"]["fitness"] > 0
    assert seen["profile_gaps"] == ["goals", "experience"]
    assert not {"anomalies", "plan", "findings", "season"} & seen.keys()
    assert not any(word in json.dumps(seen) for word in ("run", "swim", "cycl", "ftp"))


async def test_every_section_answers_when_empty_and_when_not(chat):
    assert all(each["note"] for each in (await snapshot(chat, sections=SECTIONS))["sections"].values())
    run = await did(chat, -1)
    await did(chat, -2, "strength", 60, exercises=SQUATS)
    await plan(chat, planned(1))
    await chat.call("check_in", sleep_hours=8)
    await chat.call("save_race", name="Spring 10K", date=day(60), sport="running", distance=10)
    await chat.call("update_athlete", planning={"goal_balance": {"race": 50, "physique": 50}})
    await chat.call("remember", kind="response", text="Hills", outcome="Fine", pattern="Impact tolerance")
    found = (await snapshot(chat, sections=SECTIONS))["sections"]
    assert found["plan"]["workouts"][0]["date"] == day(1)
    assert found["workouts"]["workouts"][0]["id"] == run
    assert found["load"]["weeks"][0]["points"] > 0
    assert found["sleep"]["nights"] == [{"date": day(0), "sleep_hours": 8}]
    assert found["recovery"]["days"][0]["check_in"]["sleep_hours"] == 8
    assert found["strength"]["lifts"][0]["one_rep_max"] == 116.67
    assert found["memory"]["responses"][0]["text"] == "Hills"
    assert found["goal_balance"]["last_28_days_pct"] == {"race": 33, "fun": 0, "physique": 67}
    assert found["patterns"]["seen"][0]["pattern"] == "impact_tolerance"
    assert found["sport_priority"] == {"running": 100}


async def test_an_unknown_section_is_refused_with_the_choices(chat):
    assert "sport_priority" in await chat.error("get_coaching_snapshot", sections=["weather"])
