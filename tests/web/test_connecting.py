import asyncio

import pytest

from app.engine import signing_in
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run
from tests.web.client import visiting


async def sign_in(visitor, source, account, **fields):
    return await visitor.fill(f"/connect/{source}", **{"email": account.email, "password": account.password} | fields)


async def state(visitor, source):
    connections = (await visitor.chat.call("get_connections"))["connections"]
    return next(each["state"] for each in connections if each["source"] == source)


def says_connected(page):
    return "connected" in page.html.lower()


@pytest.fixture
def lifter(world):
    account = world.fitbod.add_account(password=" spaced out ", timezone="Europe/Lisbon", metric=False)
    account.add(workout("2026-03-02T17:05:00Z", lift("Back Squat", did(100, 5))))
    return account


@pytest.fixture
def guarded(world):
    return world.garmin.add_account(code="123456")


async def test_fitbod_connects_and_its_history_comes_in_unasked(world, athlete, lifter):
    assert not says_connected(await athlete.open("/connect/fitbod"))
    assert "Connected to Fitbod" in (await sign_in(athlete, "fitbod", lifter)).text
    await world.settle()

    assert "1 workout since 2 Mar 2026" in (await athlete.open("/connect/fitbod/status")).text


async def test_a_provider_supplies_only_what_the_person_left_out(world, lifter):
    async with visiting(world.spotter) as visitor:
        await visitor.pair(name="Annie", timezone="")
        await sign_in(visitor, "fitbod", lifter)
        athlete = await visitor.chat.call("get_athlete")

    assert (athlete["name"], athlete["timezone"], athlete["unit_system"]) == ("Annie", "Europe/Lisbon", "imperial")


async def test_pasted_tokens_connect(world, athlete, lifter):
    runner = world.garmin.add_account()

    assert says_connected(await athlete.fill("/connect/fitbod", refresh_token=lifter.refresh_token))
    assert says_connected(await athlete.fill("/connect/garmin", tokens=world.garmin.tokens_for(runner)))


@pytest.mark.parametrize("source", ["fitbod", "garmin"])
async def test_a_refusal_keeps_the_email_and_no_secret(world, athlete, source):
    page = await sign_in(athlete, source, getattr(world, source).add_account(), password="not-the-password")

    assert (page.status, says_connected(page)) == (400, False)
    assert "did not accept" in page.alert
    assert page.inputs["email"].startswith("ana@example")
    assert "not-the-password" not in page.html
    assert await state(athlete, source) == "not_connected"


@pytest.mark.parametrize(("source", "field"), [("fitbod", "refresh_token"), ("garmin", "tokens")])
async def test_a_wrong_token_is_not_shown_again(athlete, source, field):
    page = await athlete.fill(f"/connect/{source}", **{field: "some-other-secret"})

    assert page.status == 400
    assert "some-other-secret" not in page.html


@pytest.mark.parametrize("source", ["fitbod", "garmin"])
async def test_each_form_says_what_connecting_means(athlete, source):
    text = (await athlete.open(f"/connect/{source}")).text

    assert all(words in text for words in ("only your own account", "will act for you", "unofficial", "against"))


async def test_a_provider_that_is_switched_off_has_no_form(ana):
    assert (await ana.open("/connect/garmin")).status == 404
    assert "Garmin" not in (await ana.open("/connect/apps")).text


async def test_garmin_in_china(world, athlete):
    runner = world.garmin.add_account(domain="garmin.cn")

    assert (await sign_in(athlete, "garmin", runner, domain="garmin.example")).status == 400
    assert says_connected(await sign_in(athlete, "garmin", runner, domain="garmin.cn"))
    assert {call.domain for call in world.garmin.requests} == {"garmin.cn"}


async def test_a_throttled_garmin_sign_in_blames_no_password_and_is_not_retried(world, athlete):
    runner = world.garmin.add_account()
    world.garmin.limit_sign_ins = True

    page = await sign_in(athlete, "garmin", runner)
    tried = len(world.garmin.requests)
    again = await sign_in(athlete, "garmin", runner)

    assert (page.status, again.status, says_connected(page)) == (424, 424, False)
    assert "Garmin is limiting sign-ins" in page.alert
    assert "later" in page.alert
    assert "password" not in page.alert
    assert len(world.garmin.requests) == tried


async def test_a_sign_in_without_a_real_read_is_not_called_connected(world, athlete):
    world.garmin.fail("socialProfile")

    page = await sign_in(athlete, "garmin", world.garmin.add_account())

    assert (page.status, says_connected(page)) == (424, False)
    assert (await athlete.open("/connect/garmin/status")).alert == page.alert


async def test_the_code_step_survives_a_reload_and_a_restart(world, athlete, guarded):
    page = await sign_in(athlete, "garmin", guarded)
    assert (page.status, says_connected(page), "code" in page.inputs) == (200, False, True)

    await world.restart()
    async with visiting(world.spotter, cookies=athlete.http.cookies) as later:
        assert says_connected(await later.fill("/connect/garmin", code="123 456"))


async def test_a_code_has_three_tries_and_an_empty_one_costs_none(athlete, guarded):
    await sign_in(athlete, "garmin", guarded)

    pages = [await athlete.send("/connect/garmin", code=code) for code in ("", "1", "2", "3", "123456")]

    assert [page.status for page in pages] == [400] * 5
    assert ["code" in page.inputs for page in pages] == [True, True, True, False, False]
    assert pages[3].inputs["email"] == guarded.email
    assert await state(athlete, "garmin") == "not_connected"


async def test_a_wrong_code_can_be_corrected(athlete, guarded):
    await sign_in(athlete, "garmin", guarded)

    assert "2 tries" in (await athlete.send("/connect/garmin", code="000000")).text
    assert says_connected(await athlete.send("/connect/garmin", code="123456"))


async def test_a_code_expires_five_minutes_after_it_was_asked_for(athlete, guarded, clock):
    await sign_in(athlete, "garmin", guarded)
    clock.advance(minutes=4)
    await athlete.send("/connect/garmin", code="000000")
    clock.advance(minutes=1)

    assert "expired" in (await athlete.send("/connect/garmin", code="123456")).alert


async def test_a_code_finishes_only_its_own_persons_sign_in(world, athlete, guarded):
    await sign_in(athlete, "garmin", guarded)
    async with visiting(world.spotter) as other:
        await other.pair()

        assert (await other.fill("/connect/garmin", code="123456")).status == 400


async def test_a_slow_sign_in_shows_progress_and_then_its_outcome(world, athlete, guarded, monkeypatch):
    monkeypatch.setattr(signing_in, "PATIENCE_S", 0)
    hold = world.garmin.hold("login")

    page = await sign_in(athlete, "garmin", guarded)
    assert (page.path, 'http-equiv="refresh"' in page.html) == ("/connect/garmin/status", True)
    assert (await sign_in(athlete, "garmin", guarded)).status == 409

    hold.release()
    async with asyncio.timeout(30):
        while "code" not in (await athlete.open(page.path)).inputs:
            pass


async def test_a_cancelled_sign_in_connects_nothing_when_it_ends(world, athlete, lifter, monkeypatch):
    monkeypatch.setattr(signing_in, "PATIENCE_S", 0)
    hold = world.fitbod.hold()
    await sign_in(athlete, "fitbod", lifter)
    await hold.reached.wait()

    assert "password" in (await athlete.send("/connect/fitbod", answer="cancel")).inputs
    hold.release()
    await world.spotter.services.background.close()

    assert await state(athlete, "fitbod") == "not_connected"


@pytest.mark.parametrize(("answer", "km"), [("cancel", 5), ("replace", 9)])
async def test_another_account_replaces_the_history_only_when_the_person_agrees(world, athlete, answer, km):
    first, second = world.garmin.add_account(), world.garmin.add_account("bo@example.org", name="Bo")
    first.add(run("2026-03-09 05:30", km=5))
    second.add(run("2026-03-10 05:30", km=9))
    await sign_in(athlete, "garmin", first)
    await world.settle()

    page = await sign_in(athlete, "garmin", second)
    assert (page.status, says_connected(page)) == (409, False)
    assert (await athlete.chat.call("list_workouts"))["totals"]["distance"] == 5

    await athlete.send("/connect/garmin", answer=answer)
    assert (await athlete.chat.call("list_workouts"))["totals"]["distance"] == km


async def test_a_tools_reconnect_address_leads_through_signing_in_and_the_link_stays(world, athlete, lifter):
    await sign_in(athlete, "fitbod", lifter)
    await world.settle()
    lifter.revoke()
    address = next(word for word in (await athlete.chat.error("sync_sources")).split() if word.startswith("http"))

    async with visiting(world.spotter) as phone:
        await phone.open(address)
        assert "Reconnect Fitbod" in (await phone.send("/signin", account_key=athlete.account_key)).text
        await phone.send("/connect/fitbod", email=lifter.email, password=lifter.password)

    assert (await athlete.chat.call("sync_sources"))["status"] == "saved"
