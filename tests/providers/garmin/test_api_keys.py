import pytest

from app.engine.connections import connect
from app.errors import BadInput, SignInRefused
from tests.providers.garmin.conftest import TODAY, told
from tests.standins.garmin import fit, run, weigh_in
from tests.web.client import visiting

KEY = "GCDC_an-invented-key"


@pytest.fixture
async def garmin(world, ana):
    ana.api_key, ana.fitness = KEY, fit(TODAY)
    ana.add(run("2026-03-17 07:00", averageHR=140))
    world.settings["garmin_api_keys"] = True
    await world.restart()
    return world.spotter.services.connectors["garmin"].api


@pytest.fixture
async def chat(world, garmin):
    chat = await world.join()
    await connect(await chat.person(), "garmin", await garmin.sign_in_with_key(f" {KEY}\n"))
    return chat


async def test_keys_are_off_unless_the_host_turns_them_on(world):
    with pytest.raises(BadInput, match="SPOTTER_GARMIN_API_KEYS=true"):
        await world.spotter.services.connectors["garmin"].api.sign_in_with_key(KEY)
    assert world.garmin.requests == []


async def test_turning_them_off_stops_a_stored_key_being_used(world, chat):
    world.settings["garmin_api_keys"] = False
    chat = await world.restart(chat)
    world.garmin.requests.clear()
    assert "keys are off" in told(await chat.call("get_recovery"))
    assert world.garmin.requests == []


@pytest.mark.parametrize("key", ["", "clé", "GCDC_another"])
async def test_a_bad_key_is_refused_with_the_page_that_makes_one(garmin, key):
    with pytest.raises(SignInRefused, match="personalApiToken"):
        await garmin.sign_in_with_key(key)


async def test_a_key_reads_what_it_can_from_its_own_host_and_says_what_it_cannot(world, chat, ana):
    ana.wear(TODAY, nap_min=30)
    ana.weigh_ins.append(weigh_in("2026-03-17 07:00", 72))
    result = await chat.call("sync_sources")
    assert (result["status"], result["baseline"]["weight"], result["sources"][0]["workouts"]) == ("saved", 72, 1)
    recovery = await chat.call("get_recovery")
    [day] = recovery["days"]
    assert [day.get(key) for key in ("sleep_hours", "hrv_ms", "resting_hr", "device_readiness")] == [8, 55, 50, None]
    assert "does not cover readiness" in told(recovery)
    assert "does not cover training status" in told(await chat.call("get_training_load"))
    assert "laps and heart rate zones" in told(await chat.call("get_workout", date="2026-03-17"))
    assert {call.service for call in world.garmin.requests} == {"personal.connectapi"}
    assert 404 not in {call.status for call in world.garmin.requests}


async def test_a_key_cannot_write(chat):
    assert "full Garmin sign-in" in await chat.error("log_bodyweight", weight=70, to="garmin")
    assert "full Garmin sign-in" in await chat.error("log_workout", sport="yoga", duration_min=30, to="garmin")


async def test_the_key_is_traded_again_each_day_until_it_expires(world, chat, ana, later):
    await later(days=2)
    assert len((await chat.call("list_workouts"))["workouts"]) == 1
    assert len(world.garmin.calls(method="POST")) == 1
    ana.api_key = None
    await later(days=2)
    assert "reconnect" in told(await chat.call("list_workouts"))


async def test_the_full_sign_in_is_the_same_account_and_adds_the_rest(chat, ana, later):
    ana.wear(TODAY, days=40)
    await chat.call("get_recovery")
    await chat.connect_garmin(ana.email, ana.password)
    await later()
    result = await chat.call("get_recovery", start_date="2026-02-07")
    assert ([each["device_readiness"] for each in result["days"]], told(result)) == ([70] * 40, "")


async def test_the_page_states_the_terms_and_takes_a_key(world, garmin):
    async with visiting(world.spotter) as visitor:
        athlete = await visitor.pair()
        refused = await athlete.fill("/connect/garmin", api_key="GCDC_another")
        assert ("only by its owner" in refused.html, "GCDC_another" in refused.html) == (True, False)
        assert "did not accept that key" in refused.alert
        assert "Connected to Garmin" in (await athlete.fill("/connect/garmin", api_key=KEY)).html
        await world.settle()
        assert "does not cover readiness" in (await athlete.open("/account")).html


async def test_the_page_offers_no_key_by_default(world):
    async with visiting(world.spotter) as visitor:
        assert "api_key" not in (await (await visitor.pair()).open("/connect/garmin")).html
