"""openGym's page also lets newcomers join, which must never happen to someone who has an account."""

import re

import pytest

from tests.web.client import visiting


@pytest.fixture
async def member(spotter):
    async with visiting(spotter) as browser:
        yield await browser.pair()


async def addresses_given(chat):
    [app] = [each for each in (await chat.call("get_connections"))["connections"] if each["source"] == "opengym"]
    said = await chat.error("log_bodyweight", weight=80, to="opengym") + await chat.error(
        "sync_sources", source="opengym"
    )
    return {app["page"], *re.findall(r"http\S+/connect/\S+", said)}


@pytest.mark.parametrize("was_connected", [True, False])
async def test_the_address_in_a_notice_leads_through_the_sign_in(spotter, server, clock, member, was_connected):
    if was_connected:
        await member.chat.connect_opengym(server.code())
        server.sign_out_everywhere()
        clock.advance(minutes=6)
    [address] = await addresses_given(member.chat)

    async with visiting(spotter) as phone:
        assert (await phone.open(address)).path == "/signin"
        assert (await phone.send("/signin", account_key=member.account_key)).path == "/connect/opengym"
        assert "Connected to openGym" in (await phone.send("/connect/opengym", code=server.code())).text

    assert await spotter.services.vault.count_people() == 1
    assert (await member.chat.call("sync_sources"))["sources"][0]["state"] == "connected"


async def test_a_members_form_sent_after_its_sign_in_ended_makes_nobody(spotter, server, member):
    await member.open("/connect/opengym")
    store = (await member.chat.person()).store
    for browser in await spotter.services.vault.credentials_of(store, ["browser"]):
        await spotter.services.vault.revoke(store, browser.digest)
    assert (await member.send("/connect/opengym", code=server.code())).status == 403
    assert await spotter.services.vault.count_people() == 1
