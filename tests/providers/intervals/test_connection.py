import logging

import pytest

from app.coach.connections.doctor import checkup
from app.engine import connections
from app.providers.intervals.api import client
from app.settings import Settings
from tests.standins.intervals import activity, stub
from tests.web.client import visiting


async def state(chat):
    return {each["source"]: each for each in (await chat.call("get_connections"))["connections"]}["intervals"]


async def test_a_key_is_proved_on_the_page_and_never_shown_logged_or_exported(world, ana, caplog):
    caplog.set_level(logging.INFO, "app")
    async with visiting(world.spotter) as visitor:
        await visitor.pair()
        refusals = {"mistyped": "did not accept", "i100001": "an athlete ID", "two wörds": "not an API key"}
        for key, words in refusals.items():
            refused = await visitor.fill("/connect/intervals", api_key=key)
            assert (refused.status, words in refused.text) == (400, True)
        assert len(world.intervals.requests) == 1
        assert "Signed in as Ana Example" in (await visitor.fill("/connect/intervals", api_key=f" {ana.key}\n")).text
        await visitor.chat.call("sync_sources")
        exported = (await visitor.http.get("/account/export.json")).text
    assert not [each for each in (ana.key, ana.athlete["email"]) if each in exported + caplog.text]


async def test_a_revoked_key_asks_for_a_new_one(ana, chat):
    ana.key = "another0key"
    assert "/connect/intervals" in await chat.error("sync_sources")
    assert (await state(chat))["state"] == "needs_reconnect"


@pytest.mark.parametrize(
    ("body", "words"), [({"error": "Access denied"}, "denied access"), ("<h1>No</h1>", "firewall")]
)
async def test_a_403_keeps_the_key(world, chat, body, words):
    world.intervals.fail("/", 403, body)
    assert words in await chat.error("sync_sources")
    world.intervals.recover()
    assert (await chat.call("sync_sources"))["status"] == "saved"


@pytest.mark.parametrize(("header", "minutes"), [("600", 10), ("soon", 1), ("9" * 30, 1440)])
async def test_after_a_429_that_key_alone_waits_as_long_as_it_was_told(world, chat, header, minutes):
    other = await world.join(intervals=world.intervals.add_account("Bo"))
    world.intervals.fail("/", 429, {}, headers={"Retry-After": header})
    assert f"in {minutes} minute" in await chat.error("sync_sources")
    world.intervals.recover()
    world.intervals.requests.clear()
    world.clock.advance(minutes=minutes, seconds=-1)
    assert "limiting requests" in await chat.error("sync_sources")
    assert world.intervals.requests == []
    assert (await other.call("sync_sources"))["status"] == "saved"
    world.clock.advance(seconds=2)
    assert (await chat.call("sync_sources"))["status"] == "saved"


def test_no_second_can_hold_more_than_the_ten_requests_allowed():
    assert client.BURST + client.PER_SECOND <= 10


async def test_the_doctor_tries_every_read_and_shows_no_value(world, ana, chat):
    ana.add(activity("2026-03-10 09:00"), stub("2026-03-11 09:00"))
    reads = (await checkup(await chat.person()))["reads"]
    assert {each["read"]: each["problem"] for each in reads} == dict.fromkeys(
        ("account", "activities", "wellness", "planned workouts")
    )
    assert "/api/v1/activity/<id>" in str(reads)
    assert (ana.key in str(reads), "Ana" in str(reads), world.intervals.writes()) == (False, False, [])


async def test_removing_its_history_leaves_nothing_of_it(ana, chat):
    ana.add(activity("2026-03-10 09:00"), stub("2026-03-11 09:00"))
    ana.wellness["2026-03-17"] = {"hrv": 48, "weight": 65}
    await chat.call("sync_sources")
    person = await chat.person()
    await connections.disconnect(person, "intervals", keep_history=False)
    left = {name for name, _, content in await person.store.everything() if "intervals" in f"{name} {content}"}
    assert left == {"profile"}  # which says who supplied the name


def test_it_is_on_unless_the_host_leaves_it_out():
    assert Settings(_env_file=None).is_on("intervals")
    assert not Settings(_env_file=None, providers="garmin").is_on("intervals")
