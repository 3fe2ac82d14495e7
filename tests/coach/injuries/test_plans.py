import pytest

from app.errors import BadInput
from app.records import plan as stored_plan
from tests.coach.injuries.athlete import approve_on_page, hurt
from tests.coach.injuries.test_every_way_in import lifted, sets

RUN = {"date": "2026-03-20", "sport": "running", "intensity": "easy", "purpose": "base", "duration_min": 25}


async def plan(chat, *workouts):
    return await chat.call("update_weekly_plan", workouts=list(workouts))


async def refusals(chat, *workouts):
    findings = await chat.findings("update_weekly_plan", workouts=list(workouts))
    return {each["code"] for each in findings if each["level"] == "refuse"}


async def ask_exception(chat, workout):
    arguments = {"workouts": [workout]}
    return await chat.call(
        "propose_change", tool="update_weekly_plan", arguments=arguments, reason="Test", exception=True
    )


@pytest.mark.parametrize("word", ["jog", "runing", "fartlek", "hill_run", "treadmill_run", "parkrun", "forest_running"])
async def test_no_word_for_running_passes(chat, word):
    await hurt(chat)
    error = await chat.error("update_weekly_plan", workouts=[RUN | {"sport": word}])
    assert "injury_restriction" in error or "not a known sport" in error


async def test_a_new_injury_reports_what_it_blocks_and_resolving_it_frees_that(chat):
    await plan(chat, RUN, RUN | {"date": "2026-03-21", "sport": "swimming"})
    saved = await chat.call("assess_injury", region="achilles", pain="afterwards")
    assert [(each["date"], each["sport"]) for each in saved["conflicts"]] == [("2026-03-20", "running")]
    approved = await approve_on_page(chat, await chat.call("save_injury", id=saved["id"], status="resolved"))
    assert "conflicts" not in approved["result"]


async def test_pain_reports_the_run_that_it_blocks(chat):
    await hurt(chat, "mild")
    await plan(chat, RUN)
    assert [each["date"] for each in (await chat.call("check_in", pain=7, region="achilles"))["conflicts"]] == [
        RUN["date"]
    ]


async def test_moving_the_time_zone_does_not_slip_a_run_into_today(chat):
    await hurt(chat)
    await chat.call("update_athlete", timezone="Pacific/Kiritimati")
    await plan(chat, RUN | {"date": "2026-03-18"}, RUN | {"sport": "swimming"})
    await chat.call("update_athlete", timezone="UTC")
    assert "conflicts" not in await chat.call("save_injury", region="achilles", side="left", severity="moderate")


async def test_an_exception_is_the_athletes_and_covers_that_workout_alone(chat):
    id = await hurt(chat)
    proposal = await ask_exception(chat, RUN)
    assert "cannot be approved in chat" in await chat.error("answer_proposal", id=proposal["id"], answer="approve")
    assert await refusals(chat, RUN) == {"injury_restriction"}
    await approve_on_page(chat, proposal)
    assert "injury_exception" in {each["code"] for each in (await plan(chat, RUN))["findings"]}
    for other in ([RUN | {"duration_min": 26}], [RUN | {"date": "2026-03-22"}], [RUN, RUN]):
        assert await refusals(chat, *other) == {"injury_restriction"}
    assert (await chat.call("save_injury", id=id, severity="severe"))["conflicts"]


async def test_there_is_no_exception_for_a_severe_injury_or_one_that_came_later(chat):
    await hurt(chat)
    proposal = await ask_exception(chat, RUN)
    await hurt(chat, region="knee")
    with pytest.raises(BadInput, match="outdated"):
        await approve_on_page(chat, proposal)
    await hurt(chat, "severe")
    arguments = {"tool": "update_weekly_plan", "arguments": {"workouts": [RUN]}, "reason": "x", "exception": True}
    assert "injury_restriction" in await chat.error("propose_change", **arguments)


async def test_an_exception_lifts_a_size_refusal(chat):
    long_run = RUN | {"duration_min": 120}
    assert await refusals(chat, long_run)
    await approve_on_page(chat, await ask_exception(chat, long_run))
    assert (await plan(chat, long_run))["status"] == "saved"


async def test_an_approved_progression_reaches_the_plan_and_routines_and_leaves_history_alone(chat):
    for date in ("2026-03-12", "2026-03-16"):
        await lifted(chat, "bench press", 80, date)
    bench = sets("bench press", reps=5, weight=80)
    routine = await chat.call("build_routine", name="Push", exercises=bench)
    await plan(chat, RUN | {"sport": "strength", "exercises": bench})
    history = await chat.call("list_workouts")
    proposal = await chat.call(
        "propose_change", tool="progression", arguments={"exercise": "bench press"}, reason="Due"
    )
    assert proposal["preview"]["to"] == {"weight": 82.5, "reps": 5}
    await chat.call("answer_proposal", id=proposal["id"], answer="approve")
    assert (await chat.call("get_routine", id=routine["id"]))["exercises"][0]["weight"] == 82.5
    [planned] = await stored_plan.between((await chat.person()).store)
    assert planned.exercises[0].weight_kg == 82.5
    assert (await chat.call("estimate_1rm", exercise="bench press"))["progression_due"]["approved"]
    assert await chat.call("list_workouts") == history


async def test_an_injury_stops_a_proposed_progression(chat):
    for date in ("2026-03-12", "2026-03-16"):
        await lifted(chat, "bench press", 80, date)
    proposal = await chat.call(
        "propose_change", tool="progression", arguments={"exercise": "bench press"}, reason="Due"
    )
    await hurt(chat, "mild", region="wrist")
    assert "injury_restriction" in await chat.error("answer_proposal", id=proposal["id"], answer="approve")
