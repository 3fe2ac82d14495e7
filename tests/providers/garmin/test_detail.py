import pytest

from app.engine import connections
from app.records import details, history
from tests.providers.garmin.conftest import told
from tests.standins.garmin import ride, strength

LAPS = {"lapDTOs": [{"duration": 600.0, "distance": 5000.0, "averagePower": 210.0, "intensityType": "ACTIVE"}]}
ZONES = [{"zoneNumber": zone, "secsInZone": 60.0 * zone} for zone in range(1, 6)]
DAY = "2026-03-10"


@pytest.fixture
def detail(ana):
    ana.add(done := ride(f"{DAY} 07:00", averageHR=140, avgPower=200))
    ana.details[done["activityId"]] = {"rpe": 70, "splits": LAPS, "hrTimeInZones": ZONES, "powerTimeInZones": ZONES}
    return ana.details[done["activityId"]]


async def workout(chat):
    result = await chat.call("get_workout", date=DAY)
    return result.get("workout", result) | {"notices": result.get("notices", [])}


async def test_detail_is_fetched_on_demand_and_kept(world, chat, detail, later):
    await chat.call("list_workouts")
    assert not world.garmin.calls("/activity-service/")
    first = await workout(chat)
    assert [(lap["time"], lap["avg_power"], lap["kind"]) for lap in first["laps"]] == [("10:00", 210, "work")]
    assert first["hr_zone_min"] == first["power_zone_min"] == [1, 2, 3, 4, 5]
    await later(days=1)
    chat = await world.restart(chat)
    assert (await workout(chat))["laps"] == first["laps"]
    assert not world.garmin.calls("/activity-service/")


async def test_the_rpe_joins_the_workout_and_outlives_a_sync(chat, detail):
    await workout(chat)
    await chat.call("sync_sources", full=True)
    assert (await workout(chat))["rpe"] == 7


async def test_the_persons_own_rpe_stands(chat, detail):
    [listed] = (await chat.call("list_workouts"))["workouts"]
    await chat.call("log_workout", id=listed["id"], rpe=4)
    await workout(chat)
    assert (await workout(chat))["rpe"] == 4


async def test_a_part_that_fails_is_named_erases_nothing_and_is_asked_for_again(world, chat, detail, later):
    world.garmin.fail("/splits")
    shown = await workout(chat)
    assert ("laps" in shown, shown["hr_zone_min"], "laps could not" in told(shown)) == (False, [1, 2, 3, 4, 5], True)
    world.garmin.recover()
    laps = (await workout(chat))["laps"]
    await later(days=8)
    world.garmin.fail("/splits")
    assert (await workout(chat))["laps"] == laps


async def test_the_sets_of_a_strength_activity(chat, ana):
    guess = {"category": "BENCH_PRESS", "name": "BARBELL_BENCH_PRESS", "probability": 90}
    ana.add(done := strength(f"{DAY} 18:00"))
    sets = [{"setType": "ACTIVE", "repetitionCount": 5, "weight": 80_000.0, "exercises": [guess]}]
    ana.details[done["activityId"]] = {"exerciseSets": {"exerciseSets": sets}}
    [lift] = (await workout(chat))["watch_exercises"]
    assert (lift["exercise"], lift["sets"]) == ("Barbell Bench Press", [{"weight": 80, "reps": 5}])


async def test_detail_goes_with_the_history(chat, detail):
    await workout(chat)
    person = await chat.person()
    [part] = (await history.between(person.store, history.EARLIEST, history.LATEST))[0].parts
    assert await details.find(person.store, part)
    await connections.disconnect(person, "garmin", keep_history=False)
    assert await details.find(person.store, part) is None
