import pytest

from app.engine import connections
from app.records.exercises import LISTED
from tests.coach.lifting import by
from tests.standins.fitbod import did, lift, workout

MUSCLE_GROUPS = "/api/v3/muscle_groups"


@pytest.fixture
def lifter(world):
    anatomy = {"primary": ["Hamstrings"], "secondary": ["Lower Back"], "equipment": ["Dumbbells"]}
    flamingo = world.fitbod.list_exercise("Flamingo", 40, 41, **anatomy)
    world.fitbod.list_exercise("Never Done", 41, 40, primary=["Chest"])
    account = world.fitbod.add_account()
    own = account.add_exercise("My Thing", 900, 40)
    account.add(workout("2026-03-16T17:00:00Z", lift(flamingo, did(10, 8), did(10, 8)), lift(own, did(5, 5))))
    return account


async def test_fitbods_catalogue_places_what_ours_lacks(world, lifter):
    chat = await world.join(fitbod=lifter)
    answer = await chat.call("muscle_balance")
    assert [(each["muscle"], each["hard_sets"]) for each in answer["muscles"]] == [("hamstrings", 2), ("lower back", 1)]
    assert answer["unplaced"] == [{"exercise": "My Thing", "sets": 1}]
    [kept] = (await (await chat.person()).store.read(LISTED))["fitbod"]
    assert (kept.name, kept.equipment) == ("Flamingo", ("Dumbbells",))


async def test_an_exercise_is_looked_up_once(world, lifter):
    chat = await world.join(fitbod=lifter)
    await chat.call("muscle_balance")
    chat = await world.restart(chat)
    world.fitbod.requests.clear()
    await chat.call("sync_sources", full=True)
    assert "hamstrings" in by("muscle", (await chat.call("muscle_balance"))["muscles"])
    assert world.fitbod.calls(MUSCLE_GROUPS) == []


async def test_known_exercises_need_no_look_up(world):
    account = world.fitbod.add_account()
    account.add(workout("2026-03-16T17:00:00Z", lift("Back Squat", did(100, 5))))
    assert (await (await world.join(fitbod=account)).call("muscle_balance"))["placed_sets"] == 1
    assert world.fitbod.calls(MUSCLE_GROUPS) == []


@pytest.mark.parametrize("failure", [{"status": 404}, {"status": 200, "body": {"data": []}}])
async def test_a_failed_look_up_costs_no_workout_and_is_tried_again_after_an_hour(world, lifter, clock, failure):
    world.fitbod.fail(MUSCLE_GROUPS, **failure, times=1)
    chat = await world.join(fitbod=lifter)
    for _ in range(2):
        answer = await chat.call("muscle_balance")
        assert "Flamingo" in by("exercise", answer["unplaced"])
        assert "notices" not in answer
        clock.advance(minutes=31)
    assert (await chat.call("muscle_balance"))["placed_sets"] == 2


async def test_forgetting_fitbod_forgets_its_catalogue(world, lifter):
    chat = await world.join(fitbod=lifter)
    await chat.call("muscle_balance")
    await connections.disconnect(await chat.person(), "fitbod", keep_history=False)
    assert await (await chat.person()).store.read(LISTED) == {}
