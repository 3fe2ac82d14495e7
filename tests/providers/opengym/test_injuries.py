from functools import partial

import pytest

from app.engine import destinations
from app.records.injuries import store_listed
from tests.coach.injuries.athlete import hurt
from tests.coach.injuries.test_every_way_in import sets
from tests.standins.opengym.profile import document, workout


async def refusals(chat, *days):
    return {each["code"] for each in await chat.findings("set_gym_schedule", days=list(days))}


async def test_a_forbidden_routine_is_neither_written_nor_scheduled(chat, server):
    await chat.call("build_routine", name="Calves", exercises=sets("calf raise"), to="opengym")
    await hurt(chat)
    before = server.state()
    findings = await chat.findings("build_routine", name="Jumps", exercises=sets("box jump"), to="opengym")
    assert "injury_restriction" in {each["code"] for each in findings}
    assert await refusals(chat, {"day": "mon", "routines": ["Calves"]}) == {"injury_restriction"}
    assert server.state() == before


async def test_clearing_a_rest_day_does_not_bring_back_a_forbidden_routine(chat):
    await chat.call("build_routine", name="Calves", exercises=sets("calf raise"), to="opengym")
    await chat.call("set_gym_schedule", days=[{"day": "fri", "routines": ["Calves"]}])
    await hurt(chat)
    await chat.call("set_gym_schedule", days=[{"day": "2026-03-20", "routines": []}])
    assert await refusals(chat, {"day": "2026-03-20", "clear": True}) == {"injury_restriction"}


async def test_a_capped_run_cannot_be_scheduled_on_consecutive_days(chat):
    run = [{"exercise": "treadmill running", "set_count": 1, "seconds": 1200}]
    await chat.call("build_routine", name="Jog", exercises=run, to="opengym")
    await hurt(chat, "mild")
    await chat.call("set_gym_schedule", days=[{"day": "sat", "routines": ["Jog"]}])
    assert await refusals(chat, {"day": "sun", "routines": ["Jog"]}) == {"injury_cap"}


def light_squats(**slot):
    """Written at 60 kg, and last done at 100 kg, so that a mild knee injury caps them at 70."""
    state, done = document(), workout("w3", 13, 100, routineIds=["legs"], routineId="legs")
    [entry] = done["entries"]
    entry |= {"id": "0043", "rid": "legs", "target": entry["target"] | {"id": "0043"}}
    state["routines"][1]["ex"] = [{"id": "0043", "mode": "reps", "sets": 2, "reps": 5, "weight": 60} | slot]
    return state | {"workouts": [done]}


def caps(answer):
    return [(each["level"], each["message"]) for each in answer["findings"] if each["code"] == "injury_cap"]


@pytest.mark.parametrize(("slot", "asked"), [({}, 105), ({"pyramid": [10, 5], "pyramidWeight": [50, 90]}, 90)])
async def test_the_heaviest_weight_that_the_app_will_ask_for_is_judged(chat, server, slot, asked):
    server.seed(light_squats(**slot))
    await chat.call("sync_sources")
    await hurt(chat, "mild", region="knee")
    await chat.call("save_gym", name="Hotel", equipment=["dumbbells"])  # a lack must not hide the cap
    for answer in (
        await chat.call("preview_session", id="Legs"),
        await chat.call("build_routine", id="Legs", name="L"),
    ):
        [(level, message)] = caps(answer)
        assert (level, "capped at 70 kg" in message, f"this is {asked} kg" in message) == ("warn", True, True)
    assert await refusals(chat, {"day": "mon", "routines": ["L"]}) == {"injury_cap"}


@pytest.fixture
def injury_arrives_after_the_check(monkeypatch):
    route = destinations.route

    async def late(person, *arguments):
        await person.store.change(partial(store_listed, source="fitbod", listed={"1": "knee"}, now=person.now()))
        return await route(person, *arguments)

    monkeypatch.setattr(destinations, "route", late)


async def test_an_injury_that_arrives_during_a_save_refuses_it(chat, injury_arrives_after_the_check):
    findings = await chat.findings("build_routine", name="Jumps", exercises=sets("box jump"), to="spotter")
    assert ("refuse", "injury_restriction") in {(each["level"], each["code"]) for each in findings}
    assert "Jumps" not in str(await chat.call("list_routines"))


async def test_an_injury_that_arrives_while_a_routine_is_sent_warns(chat, injury_arrives_after_the_check):
    findings = (await chat.call("build_routine", name="Jumps", exercises=sets("box jump")))["findings"]
    assert ("warn", "injury_restriction") in {(each["level"], each["code"]) for each in findings}


async def test_a_long_run_cannot_be_scheduled_just_after_a_fever(chat):
    run = [{"exercise": "treadmill running", "set_count": 2, "seconds": 2100}]
    await chat.call("build_routine", name="Jog", exercises=run, to="opengym")
    await chat.call("check_in", fever=True)
    assert await refusals(chat, {"day": "fri", "routines": ["Jog"]}) == {"return_too_soon"}
