import pytest

from app.coach.account import changes
from app.records import recordings
from tests.coach.lifting import did, import_lifts, log
from tests.coach.planning.builders import codes, on, plan, sets, workout
from tests.coach.undo.builders import delete, latest, refused_undo, undo

pytestmark = pytest.mark.anyio

SQUATS = did("Back Squat", 100, 5, 3)


async def listed(chat):
    return (await chat.call("undo_change"))["changes"]


async def workouts(chat):
    return (await chat.call("list_workouts"))["workouts"]


async def test_the_list_has_ten_changes_of_any_kind_and_then_older_deleted_workouts(chat):
    id = (await log(chat, "03-17", SQUATS, name="Legs"))["id"]
    await delete(chat, id)
    for weight in range(80, 89):
        await chat.call("log_bodyweight", weight=weight)
    await chat.call("check_in", feeling="good")
    rows = await listed(chat)
    assert [(each["tool"], each["undoable"]) for each in rows] == [
        ("check_in", False),
        *[("log_bodyweight", True)] * 9,
        ("delete_item", True),
    ]
    assert (rows[-1]["item_id"], rows[-1]["summary"]) == (id, "Deleted the workout Legs of 17 Mar 2026")
    assert await listed(chat) == rows


async def test_a_deleted_workout_returns_once_with_its_id_sets_corrections_and_hidden_copies(chat):
    await import_lifts(chat, {1: [SQUATS]})
    id = (await log(chat, "03-17", SQUATS, start_time="08:00", duration_min=60))["id"]
    await chat.call("log_workout", id=id, rpe=8)
    before = await chat.call("get_workout", id=id)
    assert len(before["parts"]) == 2
    await delete(chat, id)
    ids = [each["id"] for each in await listed(chat)]
    assert (await undo(chat, dry_run=True))["status"] == "dry_run"
    assert await workouts(chat) == []
    assert [(await undo(chat))["status"] for _ in range(2)] == ["saved", "repeated"]
    assert await chat.call("get_workout", id=id) == before
    assert [each["id"] for each in await listed(chat)] == ids


async def test_what_was_undone_can_be_logged_again_and_a_late_retry_leaves_it(chat):
    await log(chat, "03-17", SQUATS)
    await undo(chat)
    change = await latest(chat)
    assert (await log(chat, "03-17", SQUATS))["status"] == "saved"
    assert (await chat.call("undo_change", id=change["id"]))["status"] == "repeated"
    assert len(await workouts(chat)) == 1


async def test_a_correction_that_was_sent_twice_is_listed_once_with_what_it_asked(chat):
    id = (await log(chat, "03-17", SQUATS))["id"]
    for _ in range(2):
        await chat.call("log_workout", id=id, rpe=8)
    summary = "Changed the strength workout of 17 Mar 2026: RPE 8"
    assert [each["summary"] for each in await listed(chat)][:-2] == [summary]
    answer = await undo(chat)
    assert answer["summary"] == f"Undid: {summary}"
    assert ("rpe" in answer["workout"], answer["workout"]["exercises"]) == (False, [SQUATS])


async def test_the_answer_shows_the_weigh_in_as_it_now_stands(chat):
    for weight in (80, 81):
        await chat.call("log_bodyweight", weight=weight)
    assert (await undo(chat))["weigh_in"]["weight"] == 80


async def test_a_thing_that_has_changed_again_names_the_change_to_undo_first(chat):
    id = (await log(chat, "03-17", SQUATS))["id"]
    first = await latest(chat)
    await chat.call("log_workout", id=id, rpe=8)
    second = await latest(chat)
    await log(chat, "03-16", SQUATS)
    [found] = await refused_undo(chat, first)
    assert found["code"] == "changed_since"
    assert second["id"] in found["fix"]
    for each in (second, first):
        await chat.call("undo_change", id=each["id"])
    assert [each["date"] for each in await workouts(chat)] == ["2026-03-16"]


async def test_a_deleted_weigh_in_does_not_return_beside_a_newer_one(chat):
    await delete(chat, (await chat.call("log_bodyweight", weight=80))["id"])
    deletion = await latest(chat)
    await chat.call("log_bodyweight", weight=81)
    assert codes(await refused_undo(chat, deletion)) == ["changed_since"]


async def test_a_workout_does_not_return_once_its_file_is_removed(chat):
    await import_lifts(chat, {1: [SQUATS]})
    await delete(chat, (await workouts(chat))[0]["id"])
    await (await chat.person()).store.change(lambda draft: recordings.forget(draft, "import"))
    assert codes(await refused_undo(chat, await latest(chat))) == ["changed_since"]


async def test_a_change_is_kept_for_thirty_days_or_until_the_log_is_cleared(chat, clock):
    await log(chat, "03-17", SQUATS)
    change = await latest(chat)
    clock.advance(days=30)
    assert (await undo(chat, dry_run=True))["status"] == "dry_run"
    clock.advance(minutes=1)
    assert "over 30 days" in (await refused_undo(chat, change))[0]["message"]
    await chat.call("build_routine", name="Secret", exercises=[sets("back squat", 3, 60)])
    await delete(chat, (await latest(chat))["item_id"])
    change, person = await latest(chat), await chat.person()
    await changes.clear(person)
    assert codes(await refused_undo(chat, change)) == ["cannot_undo"]
    assert not any(b"Secret" in content for _, _, content in await (await chat.person()).store.everything())


async def test_the_id_of_a_thing_leads_to_the_id_of_its_change(chat):
    id = (await log(chat, "03-17", SQUATS))["id"]
    assert (await latest(chat))["id"] in (await refused_undo(chat, {"id": id}))[0]["fix"]


async def test_nobody_undoes_the_change_of_another(spotter, chat):
    await log(chat, "03-17", SQUATS)
    assert codes(await refused_undo(await spotter.join(), await latest(chat))) == ["cannot_undo"]


async def test_days_that_are_over_stay_as_they_were_planned(chat, clock):
    await plan(chat, workout(0, "walking", duration_min=30))
    first = await latest(chat)
    await plan(chat, *(workout(day, "walking", duration_min=30) for day in (1, 3)))
    clock.advance(days=2)
    assert codes(await refused_undo(chat, first)) == ["cannot_undo"]
    assert codes(await undo(chat)) == ["in_the_past"]
    assert [each["date"] for each in (await chat.call("get_week_plan"))["workouts"]] == [on(0), on(1)]
