import pytest

from app.coach.proposals.answering import approve
from tests.coach.planning.builders import be_a_runner, codes, on, plan, refusals, workout

HALF = {"name": "City half", "date": on(81), "sport": "run", "distance": 21.1}
WEEKS = [{"week": n, "distance": 25 + n, "longest_distance": 11 + n} for n in (1, 2, 3)]
PROGRAM = {"goal": "A first half", "start_date": on(5), "sport": "running", "weeks": WEEKS}


async def test_adding_a_half_marathon_yields_phases_key_workouts_and_readiness(chat):
    await be_a_runner(chat)
    saved = await chat.call("save_race", **HALF, climb_m=1200)
    season = await chat.call("get_season")
    assert [each["phase"] for each in season["phases"]] == ["base", "build", "peak", "taper", "recovery"]
    assert saved["phases"] == season["phases"]
    assert "1200 m of climbing" in saved["course"][0]
    assert season["race_readiness"]["sports"][0]["longest_30_days"] == {"duration_min": 72, "distance": 12}
    assert season["race_readiness"]["predicted_time"].startswith("2:1")
    assert (await chat.call("get_week_brief"))["key_workouts"] == season["phases"][0]["key_workouts"]


async def test_a_race_is_entered_once_changed_by_id_debriefed_and_deleted(chat, clock):
    id = (await chat.call("save_race", **HALF, notes="Bring gels"))["id"]
    assert (await chat.call("save_race", **HALF, notes="Bring gels"))["status"] == "repeated"
    assert id in await chat.error("save_race", **HALF)
    assert "only possible result is dns" in await chat.error("save_race", id=id, result="1:58:00")
    clock.advance(days=82)
    assert (await chat.call("get_season"))["to_debrief"][0]["id"] == id
    await chat.call("save_race", id=id, result="1:58:00", debrief="Went out too fast")
    season = await chat.call("get_season")
    assert "to_debrief" not in season
    assert season["past_races"][0].items() >= {"result": "1:58:00", "notes": "Bring gels"}.items()
    await chat.call("delete_item", id=id, dry_run=False)
    assert "No race" in (await chat.call("get_season"))["note"]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"goal_time": "1:55"}, "H:MM:SS"),
        ({"distance": 21100}, "distance_unit"),
        ({"url": "javascript:alert(1)"}, "https://"),
        ({"debrief": "Good"}, "goes with a result"),
        ({"sport": None}, "needs a name, a date and a sport"),
        ({"id": "race_0"}, "No race has this id"),
    ],
)
async def test_a_race_that_makes_no_sense_says_why(chat, given, said):
    assert said in await chat.error("save_race", **HALF | given)


async def test_a_program_keeps_its_earlier_versions_and_reaches_the_brief(chat):
    await be_a_runner(chat)
    first = await chat.call("save_program", **PROGRAM)
    assert (await chat.call("save_program", **PROGRAM))["id"] == first["id"]
    second = await chat.call("save_program", weeks=WEEKS[:2])
    season = await chat.call("get_season")
    assert (season["program"]["goal"], season["program"]["version"]) == ("A first half", 2)
    assert [each["id"] for each in season["earlier_programs"]] == [first["id"]]
    assert len((await chat.call("get_season", id=first["id"]))["program"]["weeks"]) == 3
    assert (await chat.call("get_week_brief", start_date=on(12)))["program"][0]["longest_distance"] == 13
    await chat.call("delete_item", id=second["id"], dry_run=False)
    assert "program" not in await chat.call("get_season")


async def test_a_refused_program_does_not_change_the_phase_either(chat):
    assert "no_recent_history" in codes(await chat.findings("save_program", **PROGRAM, phase="build"))
    assert "phase" not in await chat.call("get_season")
    saved = await chat.call("save_program", phase="build", phase_reason="Base is done")
    assert saved["phase"] == {"phase": "build", "start_date": on(0), "end_date": on(27), "reason": "Base is done"}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"weeks": WEEKS[1:]}, "Week 1 is missing"),
        ({"weeks": WEEKS[:1] * 2}, "two rows"),
        ({"weeks": [{"week": 1, "distance": 20}]}, "no longest run"),
        ({"weeks": [{"week": 1, "distance": 5, "longest_distance": 9}]}, "more than the whole week"),
        ({"sport": ""}, "Give sport"),
        ({"review_dates": [on(60)]}, "within the program"),
        ({"phase": "base", "phase_end": on(-1)}, "before today"),
    ],
)
async def test_a_program_that_makes_no_sense_says_why(chat, given, said):
    assert said in await chat.error("save_program", **PROGRAM | given)


async def test_conditional_weeks_cannot_enter_the_plan(chat):
    await be_a_runner(chat)
    await chat.call("save_injury", region="shin", severity="moderate")
    assert codes(await chat.call("save_program", **PROGRAM)) == ["conditional_weeks"]
    brief = await chat.call("get_week_brief", start_date=on(5))
    assert brief["program"][0]["conditional"] is True
    assert brief["sports"] == [{"sport": "running", "ruled_out": "by an injury"}]
    assert "run" in brief["restrictions"][0]["forbidden"]
    assert codes(await refusals(chat, workout(11, distance=12))) == ["injury_restriction"]


async def test_the_briefs_limits_are_those_that_the_save_applies(chat):
    await be_a_runner(chat)
    [running] = (await chat.call("get_week_brief", start_date=on(5)))["sports"]
    quiet, most = running["longest_warns_over"]["distance"], running["longest_refused_over"]["distance"]
    assert running["target"] == {"duration_min": 156, "distance": 26}
    assert codes(await plan(chat, workout(11, distance=quiet))) == []
    assert codes(await plan(chat, workout(11, distance=most))) == ["run_too_long"]
    assert codes(await refusals(chat, workout(11, distance=most + 0.1))) == ["run_too_long"]


async def test_a_runner_is_not_nagged_about_other_sports(chat):
    await be_a_runner(chat)
    brief = await chat.call("get_week_brief")
    assert [each["sport"] for each in brief["sports"]] == ["running"]
    assert "weekly_targets" not in brief


async def test_settings_are_read_back_as_given_and_shape_the_brief(chat, clock):
    await be_a_runner(chat)
    planning = {
        "weekly_targets": [{"sports": ["running"], "count": 3}, {"sports": ["strength"], "duration_min": 90}],
        "commitments": [{"name": "Club", "day": "thursday", "sport": "padel", "duration_min": 90}],
        "blocked_days": ["friday", on(3)],
        "long_day": "sunday",
        "preferences": "Mornings",
        "swim_ability": "beginner",
        "pool": "33.33m",
        "pilates_ability": "advanced",
        "goal_balance": {"race": 60, "fun": 30, "physique": 10},
        "race_templates": [{"kind": "marathon", "taper_weeks": 3, "key_workouts": ["Hills"]}],
    }
    clock.advance(weeks=-4)
    await chat.call("update_athlete", planning=planning)
    clock.advance(weeks=4)
    assert (await chat.call("get_athlete"))["planning"].items() >= planning.items()
    await plan(chat, workout(0, distance=8), workout(4, distance=12))
    brief = await chat.call("get_week_brief")
    assert [each["free"] for each in brief["days"]] == [True, False, False, False, True]
    assert [(t["state"], t.get("standing_miss")) for t in brief["weekly_targets"]] == [("met", None), ("short", True)]


async def test_a_limit_tightens_at_once_and_loosens_only_with_approval(chat):
    async def limit():
        return (await chat.call("get_athlete"))["planning"]["limits"]["run_refuse_pct"]

    assert (await chat.call("update_athlete", planning={"limits": {"run_refuse_pct": 120}}))["status"] == "saved"
    held = await chat.call("update_athlete", planning={"limits": {"run_refuse_pct": 130}})
    assert (held["status"], await limit()) == ("needs_approval", 120)
    await approve(await chat.person(), held["id"])
    assert await limit() == 130


async def test_a_proposed_phase_can_be_approved_days_later(chat, clock):
    held = await chat.call("propose_change", tool="save_program", arguments={"phase": "build"}, reason="Base is done")
    clock.advance(days=2)
    await chat.call("answer_proposal", id=held["id"], answer="approve")
    assert (await chat.call("get_season"))["phase"]["start_date"] == on(2)
