from dataclasses import replace

import pytest

from app.engine.feeds import progress_of
from app.providers.garmin.api.recordings import read_activity
from app.records import recordings
from tests.coach.planning.builders import codes, plan, refusals
from tests.coach.planning.builders import workout as planned
from tests.standins.garmin import activity, ride, run

ONE_ACTIVITY = "/activity-service/activity/"
LEGS = [("swimming", 30, 1.5), ("cycling", 70, 40), ("running", 50, 10)]


async def workouts(chat):
    return (await chat.call("list_workouts", start_date="2025-01-01"))["workouts"]


async def sports(chat):
    return [each["sport"] for each in await workouts(chat)]


async def legs(chat):
    [row] = await workouts(chat)
    return [(each["sport"], each["duration_min"], each["distance"]) for each in row.get("legs", ())]


def triathlon(ana, day="2026-03-15"):
    parent = ana.add_multisport(
        activity("lap_swimming", f"{day} 08:00", minutes=30, km=1.5),
        activity("transition_v2", f"{day} 08:30", minutes=3),
        ride(f"{day} 08:33", minutes=70, km=40),
        activity("bikeToRunTransition_v2", f"{day} 09:43", minutes=2),
        run(f"{day} 09:45", minutes=50, km=10),
    )
    return parent, ana.children[parent["activityId"]]


async def test_a_multisport_activity_has_legs_that_are_fetched_once_and_kept(world, chat, ana, later):
    parent, _ = triathlon(ana)
    assert await legs(chat) == LEGS
    assert (await chat.call("list_workouts", sport="running"))["totals"]["distance"] == 10
    await later()
    parent["activityName"] = "Lake triathlon"
    assert await legs(chat) == LEGS
    await later(days=8)
    assert await legs(chat) == LEGS
    await world.settle()
    assert (await legs(chat), world.garmin.calls(ONE_ACTIVITY)) == (LEGS, [])


async def test_legs_follow_a_correction_in_garmin(chat, ana, later):
    parent, children = triathlon(ana)
    await workouts(chat)
    for each in (parent, children[-1]):
        each["distance"] -= 2000
    await later()
    assert (await legs(chat))[-1] == ("running", 50, 8)


@pytest.mark.parametrize("page_cap", [2, 100])
async def test_children_that_are_listed_are_no_workouts_of_their_own(world, chat, ana, later, page_cap):
    world.garmin.page_cap = page_cap
    ana.add(*triathlon(ana)[1], run("2026-03-15 18:00"))
    for _ in range(2):
        await workouts(chat)
        await later()
        assert sorted(await sports(chat)) == ["multisport", "running"]


@pytest.mark.parametrize(("status", "body", "soon"), [(500, None, True), (404, {}, False), (200, {"new": 1}, False)])
async def test_an_unreadable_child_leaves_the_workout_without_legs_for_now(world, chat, ana, later, status, body, soon):
    world.garmin.fail(f"{ONE_ACTIVITY}{triathlon(ana)[1][2]['activityId']}", status, body)
    assert (await sports(chat), await legs(chat)) == (["multisport"], [])
    world.garmin.recover()
    await later()
    assert await legs(chat) == (LEGS if soon else [])
    await chat.call("sync_sources", full=True)
    assert await legs(chat) == LEGS


async def test_someone_elses_activity_is_left_out(chat, ana):
    ana.add(run("2026-03-15 08:00", ownerId=99), ride("2026-03-16 08:00"), run("2026-03-17 08:00", ownerId=None))
    assert sorted(each["date"] for each in await workouts(chat)) == ["2026-03-16", "2026-03-17"]
    assert not (await chat.call("get_connections"))["connections"][0].get("unreadable_items")


async def test_what_an_engine_does_is_left_out_and_older_keys_are_read(chat, ana):
    kept = {"e_bike_fitness": "cycling", "hang_gliding": "other", "cross_country_skiing": "skiing"}
    kept |= {"rowing": "rowing", "tennis": "tennis"}
    motorised = ("flying", "motorcycling_v2", "motorcycling", "snowmobiling_ws", "boating_v2")
    ana.add(*(activity(key, f"2026-03-{day:02} 08:00") for day, key in enumerate((*kept, *motorised), 1)))
    assert sorted(await sports(chat)) == sorted(kept.values())


async def test_a_history_stored_by_older_rules_is_corrected_unasked_and_ids_stay(world, chat, ana, later):
    ana.add(*(run(f"2026-0{month}-0{day} 08:00") for month in (1, 2, 3) for day in (1, 2)))
    ana.add(activity("flying", "2025-05-01 08:00"), run("2025-05-02 08:00", ownerId=99))
    ana.add(skiing := activity("cross_country_skiing", "2025-05-03 08:00"))
    triathlon(ana, "2025-05-04")
    world.garmin.page_cap, person = 4, await chat.person()
    await workouts(chat)
    await world.settle()
    right, record = await workouts(chat), progress_of(world.spotter.services.connectors["garmin"].feeds[0])

    async def as_it_was_left(draft):
        stored = [
            replace(read_activity(each), **{"sport": "other"} if each is skiing else {}) for each in ana.activities
        ]
        await recordings.store(draft, "garmin", stored)
        draft.put(record, replace(await draft.read(record), cursor={"newest": "2026-03-02"}))

    await person.store.change(as_it_was_left)
    assert len(await workouts(chat)) == len(right) + 2
    await later()
    assert await workouts(chat) == right
    await later()
    await workouts(chat)
    assert len(world.garmin.calls("/activitylist-service")) <= 2


async def test_a_leg_counts_towards_the_limit_of_its_own_sport(chat, ana):
    triathlon(ana)
    assert "run_too_long" in codes(await refusals(chat, planned(1, distance=20)))
    assert (await plan(chat, planned(1, distance=10)))["status"] == "saved"
