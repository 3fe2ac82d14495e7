"""A fault at each outside call in turn, while a lifting day is replaced."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

import httpx
import pytest

from app.coach.publishing import withdrawals
from app.coach.publishing.publish import Publication, publish_plan
from app.errors import NoReply, Unavailable
from app.providers.http import Http, Reply
from app.records import plan as stored_plan
from app.vault.store import Store
from tests.coach.planning.builders import on, plan
from tests.coach.publishing.builders import bench, our_routines, publish, run, writes


class Killed(BaseException):
    """Unlike a kill it runs `finally` blocks, so the wire checks that none of them calls out or saves."""


class Wire:
    def __init__(self, monkeypatch):
        self.fault, self.calls_left = None, 0
        real, real_change = Http.send, Store.change

        async def change(store, *more, **named):
            self.check_alive()
            return await real_change(store, *more, **named)

        async def send(http, service, *more, **named):
            self.check_alive()
            self.calls_left -= 1
            fault = self.fault if self.calls_left == 0 or (self.fault == "outage" and self.calls_left < 0) else None
            if fault in ("failure", "outage"):
                return Reply(service, 500, httpx.Headers(), b"")
            reply = await real(http, service, *more, **named)
            if fault:
                raise NoReply("No reply.") if fault == "lost reply" else Killed
            return reply

        monkeypatch.setattr(Http, "send", send)
        monkeypatch.setattr(Store, "change", change)

    def check_alive(self):
        if self.fault == "killed" and self.calls_left <= 0:
            pytest.fail("A killed process could not have done this.")


@pytest.mark.parametrize("fault", ["failure", "lost reply", "killed", "outage"])
@pytest.mark.parametrize(("app", "least_calls"), [("garmin", 12), ("opengym", 7), ("intervals", 6)])
async def test_publishing_again_ends_with_one_copy_and_no_orphan(
    world, lifter, library, gym, monkeypatch, fault, app, least_calls
):
    account, world.intervals.upserts = world.intervals.add_account(), False
    if app == "intervals":
        await lifter.connect_intervals(account.key)
    await plan(lifter, bench(1))
    await publish(lifter, to=[app])
    person, wire, request = await lifter.person(), Wire(monkeypatch), Publication(to=[app], dry_run=False)
    [planned] = await stored_plan.between(person.store)

    def the_one_copy():
        if app == "garmin":
            [kept] = library.workouts.values()
            assert library.calendar() == [(on(1), kept["workoutName"])]
            return kept["workoutName"]
        if app == "intervals":
            [(day, name)] = account.calendar()
            assert day == on(1)
            return name
        [routine] = our_routines(gym)
        assert gym.state()["dayPlan"] == {on(1): routine["id"]}
        return routine["name"].partition(" (")[0]

    for nth in count(1):
        old, new = the_one_copy(), replace(planned, name=f"Bench {nth}")
        await person.store.change(partial(stored_plan.replace_days, days={new.day}, workouts=[new]))
        wire.fault, wire.calls_left, status = fault, nth, None
        with suppress(Killed, Unavailable):
            status = (await publish_plan(person, request))["status"]
        reached, wire.fault = wire.calls_left <= 0, None
        assert status != "saved" or the_one_copy() == new.name
        if fault == "outage":  # another call comes first, and rolls back
            await withdrawals.withdraw_due(person)
            assert the_one_copy() in (old, new.name)
        assert ((await publish_plan(person, request))["status"], the_one_copy()) == ("saved", new.name)
        if not reached:
            break
    assert nth > least_calls


async def test_a_crash_is_rolled_back_at_the_next_call_after_a_restart(world, chat, library, monkeypatch):
    world.garmin.page_cap = 2
    await plan(chat, run(1))
    await chat.call("publish_plan")
    wire = Wire(monkeypatch)
    wire.fault, wire.calls_left = "killed", 3  # two months of the calendar, then the workout
    with pytest.raises(Killed):
        await publish_plan(await chat.person(), Publication(dry_run=False))
    wire.fault = None
    theirs = [library.add({"workoutName": "Mine"}) for _ in range(3)]
    assert len(library.workouts) == 4
    await (await world.restart(chat)).call("get_athlete")
    assert list(library.workouts) == theirs


async def test_a_workout_that_arrives_after_it_was_given_up_on_is_cleared_away(world, chat, library):
    await plan(chat, run(1))
    world.garmin.fail("/workout-service/workout", 504, times=1)
    await chat.error("publish_plan", dry_run=False)
    await publish(chat)
    [ours] = library.workouts.values()
    library.add(ours)
    library.schedule(ours["workoutId"], on(1))
    await publish(chat)
    assert (list(library.workouts), library.calendar()) == ([ours["workoutId"]], [(on(1), "Easy")])


async def test_the_persons_duplicate_of_a_copy_is_not_taken_for_a_stray(world, chat, library):
    await plan(chat, run(1))
    world.garmin.fail("/workout-service/workout", 504, times=1)
    await chat.error("publish_plan", dry_run=False)
    await publish(chat)
    [ours] = library.workouts.values()
    renamed, scheduled = library.add(ours | {"workoutName": "Easy (2)"}), library.add(ours)
    library.schedule(scheduled, on(4))
    await publish(chat, withdraw=True)
    assert (list(library.workouts), library.calendar()) == ([renamed, scheduled], [(on(4), "Easy")])


async def test_a_calendar_that_cannot_be_read_is_not_taken_for_an_empty_one(world, chat):
    await plan(chat, run(1))
    await publish(chat)
    before = writes(world)
    world.garmin.fail("/calendar-service", 200, {"calendarItems": None})
    assert "does not understand" in await chat.error("publish_plan", dry_run=False)
    assert writes(world) == before
