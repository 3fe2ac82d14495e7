"""Undoing what has reached a provider."""

import pytest

from app.providers.fitbod import permission
from tests.coach.lifting import did, log
from tests.coach.planning.builders import be_a_runner, codes, plan, sets
from tests.coach.publishing.builders import edit_gym, publish, run
from tests.coach.undo.builders import delete, latest, losing_answers, refused_undo, undo
from tests.standins import garmin

pytestmark = pytest.mark.anyio


@pytest.fixture
async def lifter(world, gym):
    chat = await world.join()
    await chat.connect_opengym(gym.code())
    return chat


async def last_workout(chat):
    return await chat.call("get_workout", date="2026-03-12")


async def reads(chat):
    await chat.call("sync_sources", full=True)
    routines = [
        await chat.call("get_routine", id=each["id"]) for each in (await chat.call("list_routines"))["routines"]
    ]
    return routines, await last_workout(chat), await chat.call("list_workouts"), await chat.call("get_bodyweight")


async def test_additions_and_corrections_are_taken_back_in_opengym_too(lifter, gym):
    before = await reads(lifter)
    workout, routine = before[1]["id"], (await lifter.call("list_routines"))["routines"][0]["id"]
    for tool, arguments in (
        ("log_workout", {"date": "2026-03-17", "exercises": [did("bench press", 65, 5)]}),
        ("log_workout", {"id": workout, "name": "Chest", "notes": "Tired", "rpe": 9, "duration_min": 40}),
        ("log_workout", {"id": workout, "date": "2026-03-13"}),
        ("log_workout", {"id": workout, "edit_sets": [{"exercise": "bench press", "set": 1, "delete": True}]}),
        ("log_bodyweight", {"weight": 81}),
        ("log_bodyweight", {"weight": 81, "date": "2026-03-10"}),
        ("log_bodyweight", {"weight": 81, "date": "2026-03-10", "body_fat_pct": 15}),
        ("build_routine", {"name": "Arms", "exercises": [sets("barbell curl", 3, 20)]}),
        ("build_routine", {"id": routine, "name": "Chest", "notes": "Slowly"}),
        ("build_routine", {"id": routine, "only": "1", "exercises": [sets("bench press", 4, 55)]}),
    ):
        puts = gym.count("PUT", "/api/data")
        await lifter.call(tool, **arguments)
        assert (await undo(lifter))["status"] == "saved"
        assert gym.count("PUT", "/api/data") == puts + 2, arguments
        assert await reads(lifter) == before, arguments


async def test_an_exercise_returns_to_opengym_with_a_warning_about_the_apps_own_settings(lifter, gym):
    routine = (await lifter.call("list_routines"))["routines"][0]["id"]
    await lifter.call("build_routine", id=routine, only="3", exercises=[])
    [found] = [each for each in (await undo(lifter))["findings"] if each["code"] == "not_kept"]
    assert found["item"] == "Dumbbell Lateral Raise"
    slot = gym.state()["routines"][0]["ex"][2]
    assert (slot["id"], slot["sets"], slot["reps"], slot["weight"]) == ("0334", 3, 12, 10)


async def test_what_was_deleted_in_opengym_returns_as_spotters_own(lifter, gym):
    routines, workout, _, weights = await reads(lifter)
    routine = (await lifter.call("list_routines"))["routines"][1]["id"]
    for id in (workout["id"], routine, weights["latest"]["id"]):
        await delete(lifter, id)
        state = gym.state()
        assert "Spotter's own" in (await undo(lifter))["note"]
        assert gym.state() == state
    after = await reads(lifter)
    assert after[1] == workout | {"sources": ["spotter"]}
    assert (after[3]["latest"]["weight"], after[3]["latest"]["sources"]) == (81.4, ["spotter"])
    assert len(after[0]) == len(routines)
    await lifter.call("log_workout", id=workout["id"], date="2026-02-27", rpe=7)
    await delete(lifter, workout["id"])
    assert len((await lifter.call("list_workouts"))["workouts"]) == 1


async def test_an_edit_made_in_opengym_since_is_not_overwritten(lifter, gym):
    await lifter.call("log_workout", id=(await last_workout(lifter))["id"], name="Chest")
    edit_gym(gym, lambda state: state["workouts"][1].update(note="From the phone"))
    assert codes(await refused_undo(lifter, await latest(lifter))) == ["changed_since"]
    assert gym.state()["workouts"][1]["name"] == "Chest"


async def test_an_undo_whose_answer_was_lost_is_finished_by_its_retry(lifter, gym):
    before = await last_workout(lifter)
    await lifter.call("log_workout", id=before["id"], name="Chest", rpe=9)
    with losing_answers(gym):
        await lifter.error("undo_change", id=(await latest(lifter))["id"])
    puts = gym.count("PUT", "/api/data")
    assert [(await undo(lifter))["status"] for _ in range(2)] == ["saved", "repeated"]
    assert (await last_workout(lifter), gym.count("PUT", "/api/data")) == (before, puts)


async def test_a_write_to_fitbod_is_not_undone(world):
    chat = await world.join(fitbod=world.fitbod.add_account())
    await permission.allow(await chat.person(), True)
    await log(chat, "03-17", did("deadlift", 120, 5), duration_min=30, to="fitbod", dry_run=False)
    [found] = await refused_undo(chat, await latest(chat))
    assert found["code"] == "cannot_undo"
    assert "change it there" in found["fix"]


async def test_a_hidden_workout_of_the_watch_shows_again(world, member):
    member.add(garmin.run("2026-03-12 06:30", km=8, minutes=48))
    chat = await world.join(garmin=member)
    before = await chat.call("list_workouts")
    await delete(chat, before["workouts"][0]["id"])
    await undo(chat)
    assert await chat.call("list_workouts") == before


async def test_a_published_copy_stays_and_the_answer_says_so(world, member):
    chat = await world.join(garmin=member)
    await be_a_runner(chat)
    await plan(chat, run(1, 30))
    await plan(chat, run(1, 40))
    change = await latest(chat)
    await publish(chat)
    [found] = await refused_undo(chat, await latest(chat))
    assert (found["code"], "publish_plan" in found["fix"]) == ("cannot_undo", True)
    assert "still_published" in codes(await chat.call("undo_change", id=change["id"]))
    [row] = (await chat.call("get_week_plan"))["workouts"]
    assert row["published"] == {"garmin": "out_of_date"}
    await publish(chat)
    assert (await chat.call("get_week_plan"))["workouts"][0]["published"] == {"garmin": "published"}
    await plan(chat, run(1, 35))
    assert "still_published" not in codes(await undo(chat))
