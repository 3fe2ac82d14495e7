"""An undo against each safety rule."""

import pytest

from tests.coach.injuries.athlete import approve_on_page, hurt, injuries
from tests.coach.planning.builders import be_a_runner, codes, have_lifted, lifting, plan, sets, workout
from tests.coach.returning.athlete import recovered
from tests.coach.undo.builders import delete, latest, refused_undo, squat_program, undo

pytestmark = pytest.mark.anyio


async def planned_sports(chat):
    return [each["sport"] for each in (await chat.call("get_week_plan"))["workouts"]]


async def have_fever(chat):
    await chat.call("check_in", fever=True)


async def have_chest_pain(chat):
    await chat.call("check_in", red_flags=["chest_pain"])


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize("setback", [hurt, recovered, have_fever, have_chest_pain])
async def test_a_workout_does_not_return_where_saving_it_would_be_refused(chat, setback, deleted):
    await be_a_runner(chat)
    hard = workout(1, intensity="threshold", duration_min=60)
    id = (await plan(chat, hard))["workouts"][0]["id"]
    await (delete(chat, id) if deleted else plan(chat, workout(1, "rest")))
    change = await latest(chat)
    await setback(chat)
    saving = await chat.findings("update_weekly_plan", workouts=[hard])
    assert await refused_undo(chat, change) == [each for each in saving if each["level"] == "refuse"]
    assert "running" not in await planned_sports(chat)


async def test_moving_the_time_zone_hides_no_day_from_the_gate(chat):
    await be_a_runner(chat)
    await delete(chat, (await plan(chat, workout(0, duration_min=30)))["workouts"][0]["id"])
    change = await latest(chat)
    await hurt(chat)
    await chat.call("update_athlete", timezone="Pacific/Kiritimati")
    assert codes(await refused_undo(chat, change)) == ["cannot_undo"]


async def test_a_forbidden_workout_can_still_be_taken_out(chat):
    await be_a_runner(chat)
    await plan(chat, workout(1, duration_min=30))
    change = await latest(chat)
    await hurt(chat)
    await chat.call("undo_change", id=change["id"])
    assert await planned_sports(chat) == []


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_exercise_that_an_injury_forbids_does_not_return_to_a_routine(chat, deleted):
    id = (await chat.call("build_routine", name="Day 1", exercises=[sets("back squat", 3, 60)]))["id"]
    await (delete(chat, id) if deleted else chat.call("build_routine", id=id, exercises=[sets("bench press", 3, 40)]))
    change = await latest(chat)
    await hurt(chat, region="knee")
    assert codes(await refused_undo(chat, change)) == ["injury_restriction"]


async def test_a_weight_does_not_return_once_the_history_no_longer_bears_it(chat):
    await have_lifted(chat, -2, back_squat=(3, 160))
    typo = await latest(chat)
    await have_lifted(chat, -5, back_squat=(3, 60))
    await plan(chat, lifting(1, sets("back squat", 3, 150)))
    await plan(chat, workout(1, "rest"))
    change = await latest(chat)
    await chat.call("undo_change", id=typo["id"])
    assert codes(await refused_undo(chat, change)) == ["lift_too_heavy"]


@pytest.mark.parametrize("deleted", [False, True])
async def test_nor_does_the_weight_of_a_lifting_program(chat, deleted):
    await have_lifted(chat, -2, back_squat=(3, 160))
    typo = await latest(chat)
    await have_lifted(chat, -5, back_squat=(3, 60))
    id = (await chat.call("save_program", **squat_program(150)))["id"]
    await (delete(chat, id) if deleted else chat.call("save_program", **squat_program(60)))
    change = await latest(chat)
    await chat.call("undo_change", id=typo["id"])
    assert codes(await refused_undo(chat, change)) == ["lift_too_heavy"]


async def test_a_lifting_program_returns_without_prescribing_what_an_injury_forbids(chat):
    await delete(chat, (await chat.call("save_program", **squat_program(60)))["id"])
    change = await latest(chat)
    await hurt(chat, region="knee")
    answer = await chat.call("undo_change", id=change["id"])
    assert answer["summary"] == "Undid: Deleted the lifting program Squats"
    assert "injury_restriction" in codes(answer)
    assert not (await chat.call("preview_session", program_day="next")).get("exercises")


async def test_a_phase_that_came_with_a_lifting_program_stays_and_the_answer_says_so(chat):
    await chat.call("save_program", **squat_program(60), phase="recovery")
    assert codes(await undo(chat)) == ["phase_kept"]
    season = await chat.call("get_season")
    assert (season["phase"]["phase"], "lifting_program" in season) == ("recovery", False)


async def test_a_call_that_changes_only_the_phase_is_listed_though_it_repeats_the_lifting_program(chat):
    await chat.call("save_program", **squat_program(60))
    await chat.call("save_program", **squat_program(60), phase="recovery")
    assert [each["undoable"] for each in (await chat.call("undo_change"))["changes"][:2]] == [False, True]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("save_injury", {"region": "knee", "side": "left", "severity": "severe"}),
        ("check_in", {"red_flags": ["chest_pain"]}),
        ("check_in", {"fever": True}),
        ("update_athlete", {"pregnant": True}),
        ("save_program", {"phase": "recovery", "phase_reason": "Tired"}),
    ],
)
async def test_what_restricts_training_is_never_undone(chat, tool, arguments):
    await chat.call(tool, **arguments)
    change, snapshot = await latest(chat), await chat.call("get_coaching_snapshot")
    [found] = await refused_undo(chat, change)
    assert (change["undoable"], found["code"]) == (False, "cannot_undo")
    assert tool in found["fix"]
    assert await chat.call("get_coaching_snapshot") == snapshot


async def test_neither_a_request_for_approval_nor_its_answer_is_undone(chat):
    held = await chat.call("save_injury", id=await hurt(chat), status="resolved")
    assert "answer_proposal" in (await refused_undo(chat, await latest(chat)))[0]["fix"]
    await chat.call("answer_proposal", id=held["id"], answer="reject")
    assert codes(await refused_undo(chat, await latest(chat))) == ["cannot_undo"]
    walk = {"workouts": [workout(1, "swimming", duration_min=20)]}
    held = await chat.call("propose_change", tool="update_weekly_plan", arguments=walk, reason="Easy")
    await chat.call("answer_proposal", id=held["id"], answer="approve")
    assert codes(await refused_undo(chat, await latest(chat))) == ["cannot_undo"]
    assert len(await injuries(chat)) == 1


async def test_an_exception_covers_a_returning_workout_only_until_the_injury_worsens(chat):
    await be_a_runner(chat)
    injury, jog = await hurt(chat), {"workouts": [workout(1, duration_min=15)]}
    held = await chat.call("propose_change", tool="update_weekly_plan", arguments=jog, reason="Physio", exception=True)
    await approve_on_page(chat, held)
    await plan(chat, workout(1, "rest"))
    change = await latest(chat)
    assert (await undo(chat, dry_run=True))["status"] == "dry_run"
    await chat.call("save_injury", id=injury, severity="severe")
    assert "injury_restriction" in codes(await refused_undo(chat, change))
