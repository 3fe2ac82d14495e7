import pytest

from tests.coach.planning.builders import on, plan
from tests.coach.publishing.builders import bench, publish, run, writes
from tests.standins.garmin import activities as recorded

ACHILLES = {"region": "achilles", "severity": "moderate"}


async def move(chat, library, workout, to, *, keeping=False):
    await plan(chat, workout)
    await publish(chat)
    *_, id = library.workouts
    if not keeping:
        library.unschedule(id)
    library.schedule(id, on(to))
    return id


def looks(world):
    return len(world.garmin.calls("/calendar-service"))


@pytest.mark.parametrize("to", [5, 8])
async def test_a_copy_moved_past_its_planned_day_is_withdrawn_by_a_new_injury(chat, library, clock, to):
    await move(chat, library, run(1), to)
    await move(chat, library, bench(2), 7)
    clock.advance(days=5)
    [gone] = (await chat.call("save_injury", **ACHILLES))["withdrawn"]
    assert (gone["date"], gone["note"]) == (on(1), f"An injury rules it out. The person had put it on {on(to)}.")
    assert (library.calendar(), len(library.workouts)) == ([(on(7), "Bench")], 1)


@pytest.mark.parametrize("later", [2, 12])
async def test_its_past_entry_is_never_touched(chat, library, clock, later):
    await move(chat, library, run(1), 13, keeping=True)
    clock.advance(days=later)
    assert len((await chat.call("save_injury", **ACHILLES))["withdrawn"]) == 1
    assert library.calendar() == [(on(1), "Easy")]


async def test_it_is_judged_as_it_was_sent_and_withdrawn_once_the_injury_tightens(world, chat, library, clock):
    await move(chat, library, run(1, 15), 9)
    clock.advance(days=6)
    await move(chat, library, bench(7), 8)  # a write of the list of copies, which shortens old copies
    before = looks(world)
    injury = await chat.call("save_injury", region="achilles", severity="mild")
    assert looks(world) == before
    await chat.call("save_injury", id=injury["id"], severity="moderate")
    assert library.calendar() == [(on(8), "Bench")]


async def test_a_missed_copy_is_looked_for_once_for_each_restriction(world, chat, library, clock):
    await plan(chat, run(1))
    await publish(chat)
    clock.advance(days=3)
    before, written = looks(world), writes(world)
    injury = await chat.call("save_injury", **ACHILLES)
    one_look = looks(world) - before
    assert (injury["status"], "withdrawn" in injury, one_look > 0) == ("saved", False, True)
    assert "not_withdrawn" not in await chat.call("get_athlete")
    assert looks(world) == before + one_look
    await chat.call("save_injury", id=injury["id"], severity="severe")
    assert (looks(world), writes(world)) == (before + 2 * one_look, written)


async def test_a_copy_that_was_done_is_not_looked_for(world, chat, member, library, clock):
    id = await move(chat, library, run(1), 2)
    member.add(recorded.run(f"{on(2)} 07:00", minutes=30, workoutId=id))
    clock.advance(days=4)
    await chat.call("get_week_plan")
    before = looks(world)
    await chat.call("save_injury", **ACHILLES)
    assert looks(world) == before


@pytest.mark.parametrize("path", ["/calendar-service", "/workout-service/schedule"])
async def test_a_failed_look_or_withdrawal_is_shown_and_tried_again(world, chat, library, clock, path):
    await move(chat, library, run(1), 8)
    clock.advance(days=5)
    world.garmin.fail(path)
    answer = await chat.call("save_injury", **ACHILLES)
    [stuck] = answer["not_withdrawn"]["workouts"]
    assert (answer["status"], "HTTP 500" in stuck["problem"]) == ("partial", True)
    world.garmin.recover()
    clock.advance(days=1)
    assert "not_withdrawn" not in await chat.call("get_athlete")
    assert (library.workouts, library.entries) == ({}, {})
