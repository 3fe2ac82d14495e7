import asyncio
import math
from datetime import datetime, timedelta

import pytest

from app.engine import connections, sync
from app.errors import BadInput
from tests.standins.fitbod import WORKOUTS, did, lift, workout
from tests.standins.garmin import run, strength

SQUATS = workout("2026-03-02T18:00+00:00", lift("Back Squat", did(100, 5), did(100, 5)), name="Legs")


@pytest.fixture
def lifter(world):
    account = world.fitbod.add_account()
    account.add(SQUATS)
    return account


@pytest.fixture
def runner(world):
    member = world.garmin.add_account()
    member.add(run("2026-03-10 07:00"))
    return member


@pytest.fixture
async def chat(world, lifter, runner):
    return await world.join(fitbod=lifter, garmin=runner)


def notice(result, source):
    [found] = [each for each in result["notices"] if each["source"] == source]
    return found


async def test_a_gym_session_known_to_both_counts_once(chat, runner):
    runner.add(strength("2026-03-02 18:02", minutes=56, averageHR=118), strength("2026-03-04 18:00"))
    listed = await chat.call("list_workouts", sport="strength")
    watch_only, both = listed["workouts"]
    assert (both["sources"], both["working_sets"], both["avg_hr"]) == (["fitbod", "garmin"], 2, 118)
    assert (both["name"], both["start_time"], both["duration_min"]) == ("Legs", "18:02", 56)
    assert (watch_only["sources"], listed["totals"]["workouts"]) == (["garmin"], 2)


async def test_a_workout_belongs_to_the_persons_own_day(world, clock):
    clock.now = datetime.fromisoformat("2026-03-08T21:00+00:00")
    member, account = world.garmin.add_account(), world.fitbod.add_account()
    member.add(run("2026-03-09 05:30", zone="Australia/Brisbane"))
    account.add(workout("2026-03-08T20:15+00:00", lift("Deadlift", did(100, 5)), seconds=1200))
    chat = await world.join(garmin=member, fitbod=account, timezone="Australia/Brisbane")
    athlete = await chat.call("get_athlete")
    week = await chat.call("list_workouts", start_date=athlete["week_start_date"])
    assert (athlete["today"], athlete["weekday"], athlete["week_start_date"]) == ("2026-03-09", "monday", "2026-03-09")
    assert [(each["date"], each["start_time"]) for each in week["workouts"]] == [
        ("2026-03-09", "06:15"),
        ("2026-03-09", "05:30"),
    ]
    assert (await chat.call("list_workouts", end_date="2026-03-08"))["workouts"] == []


async def test_every_page_of_history_is_reached(world):
    member = world.garmin.add_account()
    member.add(*(run(f"{datetime(2025, 6, 1, 7) + timedelta(days=n):%Y-%m-%d %H:%M}") for n in range(230)))
    chat = await world.join(garmin=member)
    page = await chat.call("list_workouts", start_date="2025-06-01", end_date="2026-03-01", limit=100)
    assert (page["totals"]["workouts"], page["totals"]["distance"]) == (230, 1150)
    assert "next_cursor" in page["note"]
    ids = [each["id"] for each in page["workouts"]]
    while "next_cursor" in page:
        page = await chat.call("list_workouts", cursor=page["next_cursor"], limit=100)
        ids += [each["id"] for each in page["workouts"]]
    assert len(set(ids)) == len(ids) == 230


async def test_fresh_data_costs_no_provider_call_and_stale_data_one_shared_refresh(world, chat, clock):
    clock.advance(hours=1)  # Fitbod sends what changed in the last minutes again
    await chat.call("list_workouts")
    await world.settle()
    world.fitbod.requests.clear()
    await chat.call("list_workouts")
    assert world.fitbod.requests == []
    clock.advance(minutes=6)
    await asyncio.gather(*(chat.call("list_workouts") for _ in range(5)))
    assert len(world.fitbod.calls(WORKOUTS)) == 1


async def test_edits_and_deletions_upstream_flow_through(chat, lifter, runner, clock):
    runner.add(run("2025-01-10 07:00"))
    [key] = lifter.workouts
    before = await chat.call("list_workouts", source="fitbod")
    clock.advance(minutes=10)
    lifter.edit(key, date_performed="2026-02-20T18:00:00+00:00")
    runner.activities.pop()
    assert (await chat.call("sync_sources"))["status"] == "saved"
    after = (await chat.call("list_workouts"))["workouts"]
    assert [each["date"] for each in after] == ["2026-03-10", "2026-02-20"]
    assert after[1]["id"] == before["workouts"][0]["id"]


async def test_an_old_deletion_is_noticed_within_a_week_unasked(world, chat, runner, clock):
    runner.add(run("2025-01-10 07:00"))
    await chat.call("list_workouts")
    runner.activities.pop()
    clock.advance(days=8)
    await chat.call("list_workouts")
    await world.settle()
    assert (await chat.call("list_workouts", source="garmin"))["totals"]["workouts"] == 1


async def test_a_failing_source_is_named_with_the_age_of_its_data(world, chat, clock):
    await chat.call("list_workouts")
    clock.advance(minutes=90)
    world.fitbod.blocks = math.inf
    listed = await chat.call("list_workouts")
    assert listed["totals"]["workouts"] == 2
    assert (notice(listed, "fitbod")["state"], notice(listed, "fitbod")["data_age_min"]) == ("failing", 90)
    assert "CSV" in notice(listed, "fitbod")["message"]
    assert (await chat.call("sync_sources"))["status"] == "partial"
    world.fitbod.blocks = 0
    clock.advance(minutes=1)
    assert "notices" not in await chat.call("list_workouts")


async def test_a_hanging_source_holds_up_neither_reads_nor_writes(world, chat, monkeypatch):
    monkeypatch.setattr(sync, "READ_WAIT_S", 0)
    hold = world.fitbod.hold()
    listed = await chat.call("list_workouts", source="fitbod")
    assert (notice(listed, "fitbod")["state"], "may be some" in listed["note"]) == ("late", True)
    assert (await chat.call("log_workout", sport="yoga"))["status"] == "saved"
    hold.release()
    await world.settle()
    assert (await chat.call("list_workouts"))["totals"]["workouts"] == 3


async def test_a_dead_token_leaves_the_handshake_working_and_says_where_to_reconnect(world, chat, lifter, clock):
    await chat.call("list_workouts")
    lifter.revoke()
    clock.advance(minutes=6)
    page = "http://127.0.0.1:8000/connect/fitbod"
    assert page in await chat.error("sync_sources", source="fitbod")
    assert page in await chat.error("list_workouts", source="fitbod", start_date="2026-03-15")
    assert page in notice(await chat.call("list_workouts"), "fitbod")["message"]
    assert (await chat.call("get_connections"))["connections"][0]["state"] == "needs_reconnect"
    await chat.connect_fitbod(lifter.email, lifter.password)
    assert "notices" not in await chat.call("list_workouts")


async def test_a_rotated_token_survives_a_restart(world, chat, clock):
    world.garmin.refreshes = 0
    for _ in range(2):
        clock.advance(days=2)
        assert "notices" not in await chat.call("list_workouts")
        chat = await world.restart(chat)
    assert world.garmin.refreshes == 2
    assert len(world.garmin.calls("/mobile/api/login")) == 1


async def test_each_request_carries_the_token_of_the_link_it_came_through(world):
    chats = {}
    for name in ("a", "b"):
        account, member = (each.add_account(f"{name}@example.org") for each in (world.fitbod, world.garmin))
        account.add(SQUATS | {"workout_name": name})
        member.add(run("2026-03-10 07:00", activityName=name))
        chats[name] = await world.join(fitbod=account, garmin=member)
    for name, chat in chats.items():
        world.fitbod.requests.clear()
        world.garmin.requests.clear()
        await chat.call("sync_sources")
        assert {each.account.email for each in world.fitbod.requests} == {f"{name}@example.org"}
        assert {each.account for each in world.garmin.requests} == {f"{name}@example.org"}
        assert not any("cookie" in each.headers for each in world.fitbod.requests)

    async def at_once(name, chat):
        await asyncio.gather(chat.call("log_workout", sport="yoga", name=name), chat.call("sync_sources"))
        return [each["name"] for each in (await chat.call("list_workouts"))["workouts"]]

    assert await asyncio.gather(*(at_once(*each) for each in chats.items())) == [["a"] * 3, ["b"] * 3]


async def test_signing_in_to_an_account_moves_it(world, chat, lifter):
    await world.join(fitbod=lifter)
    assert "another Spotter account" in await chat.error("sync_sources", source="fitbod")


async def test_another_account_replaces_the_history_only_when_agreed(world, chat):
    await chat.call("list_workouts")
    other = world.fitbod.add_account("other@example.org")
    with pytest.raises(connections.OtherAccount):
        await chat.connect_fitbod(other.email, other.password)
    assert (await chat.call("list_workouts", source="fitbod"))["totals"]["workouts"] == 1
    account = await world.spotter.services.connectors["fitbod"].api.sign_in(other.email, other.password)
    await connections.connect(await chat.person(), "fitbod", account, replacing=True)
    assert (await chat.call("list_workouts", source="fitbod"))["totals"]["workouts"] == 0


async def test_a_sync_commits_nothing_once_its_connection_is_gone(world, chat):
    hold = world.fitbod.hold()
    person = await chat.person()
    await sync.start(person, "fitbod")
    await hold.reached.wait()
    await connections.disconnect(person, "fitbod", keep_history=False)
    hold.release()
    await world.settle()
    assert (await chat.call("list_workouts", source="fitbod"))["workouts"] == []


async def test_a_provider_fills_only_what_the_person_has_not_set(world):
    member = world.garmin.add_account(zone="Asia/Tokyo", units="statute_us")
    chat = await world.join(garmin=member, timezone="Europe/Lisbon")
    athlete = await chat.call("get_athlete")
    assert (athlete["timezone"], athlete["units"]["weight"]) == ("Europe/Lisbon", "lb")


async def test_a_provider_that_the_host_switched_off_is_never_called(spotter):
    chat = await spotter.join()
    assert "host" in await chat.error("sync_sources", source="garmin")
    with pytest.raises(BadInput, match="switched off"):
        await connections.using(await chat.person(), "garmin", asyncio.sleep)


async def test_a_source_that_the_host_switched_off_says_where_its_history_ends(world, chat):
    await chat.call("list_workouts")
    world.settings["providers"] = ["fitbod"]
    listed = await (await world.restart(chat)).call("get_connections")
    [garmin] = [each for each in listed["connections"] if each["source"] == "garmin"]
    assert (garmin["state"], garmin["last_date"]) == ("switched_off", "2026-03-10")


async def test_the_snapshot_refreshes_body_weight_without_waiting_for_it(world, chat, clock):
    await chat.call("sync_sources")
    clock.advance(minutes=6)
    hold = world.garmin.hold("/weight-service")
    assert "notices" not in await chat.call("get_coaching_snapshot")
    await hold.reached()
