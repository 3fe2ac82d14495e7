import asyncio
import json
from datetime import timedelta

import pytest

from app.engine import connections, sync
from app.providers.garmin import pulls
from app.records import wellness
from app.vault.records import Record
from tests.providers.garmin.conftest import TODAY, told
from tests.standins.garmin import run

FIGURES = {
    "sleep": ("/sleep-service/", "sleep_score"),
    "HRV": ("/hrv-service/", "hrv_ms"),
    "resting heart rate": ("/userstats-service/", "resting_hr"),
    "readiness": ("/trainingreadiness/", "device_readiness"),
    "Body Battery": ("/bodyBattery/", "body_battery"),
    "stress": ("/stats/stress/", "stress"),
    "steps": ("/stats/steps/", "steps"),
}
KEYS = {key for _, key in FIGURES.values()}


def ago(days):
    return TODAY - timedelta(days=days)


async def stored(chat):
    return await wellness.between((await chat.person()).store, ago(999), TODAY + timedelta(days=99))


async def test_a_day_shows_every_figure_and_recovery_time_in_hours(chat, ana):
    ana.wear(TODAY, recovery_min=1530)
    result = await chat.call("get_recovery")
    [day] = result["days"]
    assert day["recovery_hours"] == 25.5
    assert [day[key] for key in ("sleep_hours", "sleep_score", "hrv_ms", "resting_hr")] == [7.5, 80, 55, 50]
    assert [day[key] for key in ("stress", "steps", "device_readiness", "wake_time")] == [30, 9000, 70, "06:30"]
    assert day["body_battery"] == {"highest": 85, "lowest": 25, "charged": 60, "drained": 60}
    assert "notices" not in result


async def test_fourteen_nights_are_fourteen_short_rows(world, chat, ana):
    ana.wear(TODAY, days=14, sleep_h=6)
    result = await chat.call("get_recovery", start_date=str(ago(13)))
    assert len(world.garmin.calls("dailySleepData")) == 3  # each of them over 50 kB
    assert [each["sleep_hours"] for each in result["days"]] == [6] * 14
    assert len(json.dumps(result)) < 4000


async def test_a_nap_after_a_short_night_counts(chat, ana):
    ana.wear(TODAY, sleep_h=4.5, nap_min=90)
    [day] = (await chat.call("get_recovery"))["days"]
    assert (day["sleep_hours"], day["nap_min"], day["stages_min"]["deep"]) == (6, 90, 54)


async def test_days_without_the_watch_are_left_out_and_are_no_fault(chat):
    result = await chat.call("get_recovery")
    assert (result["days"], result["readiness"]["verdict"], told(result)) == ([], "unknown", "")


async def test_the_first_import_is_bounded_and_newest_first(world, chat, ana):
    ana.wear(TODAY, days=400)
    await chat.call("get_recovery")
    ends = [call.path[-10:] for call in world.garmin.calls("/stats/sleep/")]
    assert ends == [str(ago(28 * each)) for each in range(7)]
    assert (len(await stored(chat)), len(world.garmin.requests)) == (182, 43)


async def test_an_interrupted_import_resumes(world, chat, ana, later, monkeypatch):
    ana.wear(TODAY, days=200)
    monkeypatch.setattr(sync, "READ_WAIT_S", 0)
    third = world.garmin.hold(f"/{ago(56)}")
    await chat.call("get_recovery")
    await third.reached()
    async with asyncio.timeout(30):
        while len([each for each in await stored(chat) if each.steps]) < 56:
            await chat.call("get_recovery")
    assert "still being imported" in told(await chat.call("get_recovery"))
    chat = await world.restart(chat)
    world.garmin.recover()
    await later()
    await chat.call("get_recovery")
    await world.settle()
    assert [call.path[-10:] for call in world.garmin.calls("/stats/steps/")] == [
        str(ago(n)) for n in (0, 56, 84, 112, 140, 168)
    ]
    assert len([each for each in await stored(chat) if each.steps and each.sleep.asleep_s]) == 182


async def test_a_refresh_rereads_three_days_in_eight_requests_with_the_activities(world, chat, ana, later):
    ana.add(run("2025-12-01 07:00"), run("2026-03-17 07:00"))
    ana.wear(TODAY, days=5)
    await sync.refresh(await chat.person(), "workouts", "recovery")
    await later()
    ana.wear(TODAY, days=5, steps=12_000)
    hold = world.garmin.hold("-service/")
    refresh = asyncio.create_task(sync.refresh(await chat.person(), "workouts", "recovery"))
    await hold.reached(4)
    assert len(world.garmin.requests) == 4
    hold.release()
    await refresh
    assert len(world.garmin.requests) == 8
    assert [each.steps for each in await stored(chat)] == [9000, 9000, 12_000, 12_000, 12_000]


@pytest.mark.parametrize("away", [10, 45])
async def test_time_away_leaves_no_gap(chat, ana, later, away):
    ana.wear(TODAY)
    await chat.call("get_recovery")
    await later(days=away)
    ana.wear(TODAY + timedelta(days=away), days=away)
    await chat.call("get_recovery")
    assert len([each for each in await stored(chat) if each.steps]) == away + 1


@pytest.mark.parametrize("figure", FIGURES)
async def test_one_endpoint_failing_costs_only_its_own_figure(world, chat, ana, figure):
    path, key = FIGURES[figure]
    ana.wear(TODAY)
    world.garmin.fail(path)
    result = await chat.call("get_recovery")
    assert KEYS - result["days"][0].keys() == {key}
    assert f"missing: {figure}." in told(result)


async def test_a_failure_erases_nothing_and_is_made_up_for(world, chat, ana, later):
    ana.wear(TODAY)
    await chat.call("get_recovery")
    await later(days=5)
    ana.wear(TODAY + timedelta(days=5), days=5, hrv=40)
    world.garmin.fail("/hrv-service/", 403, "<html>")
    assert [each.get("hrv_ms") for each in (await chat.call("get_recovery"))["days"]] == [None] * 5 + [55]
    assert (await chat.call("get_connections"))["connections"][1]["partial"] is True
    world.garmin.recover()
    await later()
    result = await chat.call("get_recovery")
    assert ([each["hrv_ms"] for each in result["days"]], told(result)) == ([40] * 5 + [55], "")


async def test_one_endpoint_hanging_holds_up_no_other(world, chat, ana, monkeypatch):
    monkeypatch.setattr(pulls, "COMMIT_EVERY_S", 0.01)
    monkeypatch.setattr(sync, "READ_WAIT_S", 0)
    ana.wear(TODAY, days=200)
    world.garmin.hold("/hrv-service/")
    await chat.call("get_recovery")
    async with asyncio.timeout(30):
        while len(days := await stored(chat)) < 182:
            await chat.call("get_recovery")
    assert not any(each.hrv_ms for each in days)


async def test_when_everything_fails_the_stored_days_are_shown_with_their_age(world, chat, ana, later):
    ana.wear(TODAY)
    await chat.call("get_recovery")
    await later(minutes=20)
    world.garmin.fail("-service/", 503)
    result = await chat.call("get_recovery")
    [notice] = result["notices"]
    assert (result["days"][0]["hrv_ms"], notice["state"], notice["data_age_min"]) == (55, "failing", 20)


async def test_a_changed_display_name_is_looked_up_again_and_stays_text(chat, ana, later):
    ana.wear(TODAY)
    ana.display_name = "ana runs?#&"
    assert "resting heart rate" in told(await chat.call("get_recovery"))
    await later()
    assert (await chat.call("get_recovery"))["days"][0]["resting_hr"] == 50


async def test_disconnecting_without_the_history_forgets_the_days(chat, ana):
    ana.wear(TODAY)
    await chat.call("get_recovery")
    await connections.disconnect(await chat.person(), "garmin", keep_history=False)
    assert await stored(chat) == []


async def test_a_damaged_month_is_named_until_it_is_read_again(world, chat, ana):
    async def spoil(draft):
        draft.put(Record("wellness/garmin/2026-02", str), "not days")

    ana.wear(TODAY, days=30)
    await chat.call("get_recovery")
    await world.settle()
    await (await chat.person()).store.change(spoil)
    chat = await world.restart(chat)
    for tool in ("get_recovery", "get_coaching_snapshot", "get_week_brief", "generate_workout"):
        assert "damaged and left out: garmin 2026-02" in told(await chat.call(tool)), tool
    await chat.call("sync_sources", full=True)
    await world.settle()
    healed = await chat.call("get_recovery", start_date=str(ago(29)))
    assert (len(healed["days"]), told(healed)) == (30, "")
