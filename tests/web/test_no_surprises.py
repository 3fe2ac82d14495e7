"""A page says what is true, takes what people really paste, and asks before it takes something away."""

import re

import pytest
from sqlalchemy import select

from app.engine.zones import zone_named
from app.errors import BadInput
from app.vault import roster
from app.vault.tables import records
from tests.harness import running
from tests.providers.files.exports import HEVY
from tests.standins.opengym.profile import document
from tests.web.client import Page, visiting
from tests.web.test_account import act, code_for
from tests.web.test_approvals import resolving
from tests.web.test_connecting import sign_in, state

BROWSER = {"accept": "text/html"}


async def test_signing_in_leads_on_to_the_approval_even_after_a_wrong_key(ana, stranger):
    await stranger.open((await resolving(ana.chat))["approval_url"])
    await stranger.send("/signin", account_key="mistyped")

    assert "as resolved" in (await stranger.send("/signin", account_key=ana.account_key)).text


async def test_an_emptied_name_is_removed_and_no_app_brings_it_back(world, athlete):
    assert (await act(athlete, "settings/save", name=" ", timezone="UTC"))["h1"] == "Your account"

    await sign_in(athlete, "garmin", world.garmin.add_account(name="Ana Reis"))
    await act(athlete, "settings/save", name="", units="imperial")
    await athlete.chat.call("sync_sources", full=True)
    assert "name" not in await athlete.chat.call("get_athlete")
    assert (await act(athlete, "settings/save", name="Bo"))["h1"] == "Hello, Bo."


async def test_an_emptied_zone_is_removed_and_a_field_that_is_not_sent_stays(ana):
    await act(ana, "settings/save", timezone="")

    athlete = await ana.chat.call("get_athlete")
    assert (athlete["name"], "timezone" in athlete) == ("Ana", False)


async def test_a_dead_link_in_a_browser_is_a_page_and_the_same_as_one_that_never_was(ana, stranger):
    await act(ana, "links/replace")

    replaced, unknown = [Page(await stranger.http.get(each, headers=BROWSER)) for each in (ana.link, "/mcp/never")]

    assert (replaced.status, unknown.status, replaced.html) == (404, 404, unknown.html)
    assert ("does not work" in replaced.text, "/account#links" in replaced.html) == (True, True)
    assert "error" in (await stranger.http.post(ana.link, json={}, headers=BROWSER)).json()


async def test_a_deleted_accounts_sealed_bytes_are_in_none_of_the_databases_files(ana, tmp_path):
    await ana.upload(HEVY)
    sealed = [row.sealed[:24] for row in await ana.spotter.services.vault.database.rows(select(records))]

    def found():
        stored = b"".join(each.read_bytes() for each in tmp_path.iterdir())
        return [each for each in sealed if each in stored]

    assert found()
    await act(ana, "data/delete", account_key=ana.account_key)
    assert found() == []


@pytest.mark.parametrize(
    ("answer", "states"), [("cancel", ["connected", "not_connected"]), ("replace", ["needs_reconnect", "connected"])]
)
async def test_an_app_account_that_another_has_moves_only_when_asked(world, athlete, answer, states):
    runner = world.garmin.add_account()
    await sign_in(athlete, "garmin", runner)
    await world.settle()
    async with visiting(world.spotter) as bo:
        question = await sign_in(await bo.pair(name="Bo"), "garmin", runner)
        assert (question.status, question["h1"]) == (409, "Move Garmin here?")
        assert await state(athlete, "garmin") == "connected"

        await bo.send("/connect/garmin", answer=answer)
        await world.settle()

        assert ("another Spotter account" in (await athlete.open("/connect/garmin")).text) == (answer == "replace")
        assert [await state(each, "garmin") for each in (athlete, bo)] == states


async def test_joining_by_an_opengym_that_another_has_asks_too(world, athlete):
    world.opengym.seed(document())
    await athlete.fill("/connect/opengym", code=world.opengym.code())
    await world.settle()
    async with visiting(world.spotter) as again:
        await again.pair("/connect/opengym", code=f"({world.opengym.code()}).")
        assert "Another Spotter account already has your openGym" in again.page.text
        assert await state(athlete, "opengym") == "connected"

        assert "Connected to openGym" in (await again.fill("/connect/opengym", answer="replace")).text
        assert await state(athlete, "opengym") == "needs_reconnect"


async def test_someone_who_joined_by_opengym_sees_a_label_that_the_host_finds(world, athlete):
    world.opengym.seed(document())
    async with visiting(world.spotter) as bo:
        label = (await bo.pair("/connect/opengym", code=world.opengym.code())).page["own-label"]
        read_only = (await act(bo, "links/add", read_only="yes"))["link"]

        assert [(await bo.open(path))["own-label"] for path in ("/account", "/recover")] == [label] * 2
        assert Page(await athlete.http.get(bo.link, headers=BROWSER))["own-label"] == label
        assert label not in (await athlete.http.get(read_only, headers=BROWSER)).text
        found = await roster.find(world.spotter.services.vault.database, label)
        assert found.id == (await bo.chat.person()).store.person_id


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("GMT+2", "Africa/Johannesburg all year"),
        ("utc +02:00", "Europe/Berlin in summer"),
        ("+0200", "Europe/Athens, Africa/Cairo in winter"),
        ("(UTC\u22125)", "America/New_York in winter"),
        ("GMT+5:30", "Asia/Kolkata all year"),
        ("UTC+5.5", "Asia/Kolkata all year"),
        ("UTC+5:45", "Asia/Kathmandu"),
        ("GMT+19", "No place"),
        ("GMT +2 Paris", "time zone"),
    ],
)
def test_an_offset_is_answered_with_places_at_it(typed, place):
    with pytest.raises(BadInput, match=re.escape(place)) as refusal:
        zone_named(typed)

    assert "GMT+" not in str(refusal.value)


async def test_an_invitation_may_come_with_what_stood_around_it(tmp_path, clock):
    address = "http://127.0.0.1:8000/connect?invite={}"
    pastes = ["{}.", "“{}”", f"({address}).", f"Join me: <{address}>, see you", f"{address}&utm_source=chat"]
    async with running(clock, data_dir=tmp_path, signup="invite") as spotter:
        for paste in pastes:
            async with visiting(spotter) as visitor:
                await visitor.pair(invite=paste.format(await spotter.services.vault.invite("friend")))
        async with visiting(spotter) as visitor:
            await visitor.pair(address.format(await spotter.services.vault.invite("friend")) + ").")

        assert await spotter.services.vault.count_people() == len(pastes) + 1


async def test_so_may_a_key_a_link_and_a_recovery_code(ana, stranger):
    broken = f"{ana.account_key[:20]}\n{ana.account_key[20:]}"
    for pasted in (f'"{ana.account_key}".', broken):
        assert (await stranger.fill("/signin", account_key=pasted)).path == "/account"
    assert (await stranger.fill("/signin", account_key=ana.account_key + "x")).status == 403

    assert (await stranger.fill("/recover", link=f"<{ana.link}>", code=f"Code: {await code_for(ana)}.")).status == 200
