import asyncio

import pytest

from app.vault.credentials import BROWSER_LIFE
from tests.harness import running
from tests.web.client import visiting


@pytest.fixture
async def closed(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, signup="invite") as spotter, visiting(spotter) as visitor:
        yield visitor


async def people(visitor):
    return await visitor.spotter.services.vault.count_people()


async def test_pairing_gives_a_working_link_and_signs_the_browser_in(stranger):
    assert (await stranger.open("/")).path == "/connect"
    await stranger.pair(name="Zoë  Reis", timezone="australia/brisbane", units="imperial")

    athlete = await stranger.chat.call("get_athlete")
    account = await stranger.open("/")

    assert (athlete["name"], athlete["timezone"], athlete["unit_system"]) == (
        "Zoë Reis",
        "Australia/Brisbane",
        "imperial",
    )
    assert account.path == "/account"
    assert stranger.chat.key not in account.html
    assert stranger.account_key not in account.html


async def test_a_link_that_hosted_chats_cannot_reach_says_so(ana):
    assert "public https address" in ana.page.text


async def test_every_field_may_be_left_out(stranger):
    await stranger.pair(name="", timezone="")

    assert "timezone" not in await stranger.chat.call("get_athlete")


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [("timezone", "Europe/Lisboa", "Europe/Lisbon"), ("units", "stone", "'metric'"), ("name", "x" * 121, "120")],
)
async def test_a_mistake_keeps_the_invitation_and_what_was_typed(closed, field, typed, said):
    invite = await closed.spotter.services.vault.invite("friend")

    page = await closed.fill(f"/connect?invite={invite}", **{"name": "Ana", field: typed})

    assert (page.status, await people(closed)) == (400, 0)
    assert said in page.alert
    assert page.inputs["name"] in ("Ana", typed)
    assert (await closed.send("/connect", name="Ana")).status == 200


async def test_without_an_invitation_nobody_is_made(closed):
    assert "invite" in (await closed.open("/connect")).inputs
    assert (await closed.send("/connect", name="Ana")).status == 403
    assert (await closed.send("/connect", name="Ana", invite="guess")).status == 403
    assert await people(closed) == 0


async def test_an_invitation_works_once_even_when_sent_twice_at_the_same_moment(closed):
    address = f"/connect?invite={await closed.spotter.services.vault.invite('friend')}"
    async with visiting(closed.spotter) as other:
        await asyncio.gather(closed.open(address), other.open(address))
        pages = await asyncio.gather(closed.send("/connect"), other.send("/connect"))

    assert sorted(page.status for page in pages) == [200, 403]
    assert await people(closed) == 1
    assert "Ask the host" in (await closed.open(address)).alert


async def test_a_whole_invitation_address_may_be_pasted(closed):
    await closed.pair(invite=f"http://127.0.0.1:8000/connect?invite={await closed.spotter.services.vault.invite('a')}")

    assert await people(closed) == 1


async def test_pairing_again_in_a_signed_in_browser_asks_first(ana):
    page = await ana.fill("/connect", name="Bo")

    assert (page.status, await people(ana)) == (409, 1)
    assert "Ana" in (await ana.open("/account")).text
    await ana.pair(name="Bo", another="yes")
    assert "Bo" in (await ana.open("/account"))["h1"]


async def test_the_account_key_signs_in_and_leads_back_to_the_page_that_was_asked_for(ana, stranger):
    assert (await stranger.open("/import")).path == "/signin"
    assert (await stranger.send("/signin", account_key="wrong")).status == 403
    assert (await stranger.send("/signin", account_key=f" {ana.account_key}\n")).path == "/import"


@pytest.mark.parametrize("onward", ["https://example.org", "//example.org", "/\\example.org", "/account/../mcp/x"])
async def test_signing_in_never_leads_to_another_site(ana, stranger, onward):
    page = await stranger.fill("/signin", account_key=ana.account_key, next=onward)

    assert str(page.response.url) == "http://127.0.0.1:8000/account"


async def test_a_link_opens_no_page_of_the_account(ana, stranger):
    for pasted in (ana.link, ana.chat.key):
        assert (await stranger.fill("/signin", account_key=pasted)).status == 403
    stranger.http.cookies.set("spotter", ana.chat.key)

    assert (await stranger.open("/account")).path == "/signin"


async def test_neither_the_account_key_nor_the_cookie_is_a_link(ana):
    for credential in (ana.account_key, ana.http.cookies["spotter"]):
        assert (await ana.http.post(f"/mcp/{credential}", json={})).status_code == 404


async def test_signing_out_ends_the_cookie_on_the_server_too(ana, stranger):
    stranger.http.cookies.set("spotter", ana.http.cookies["spotter"])
    assert (await stranger.open("/account")).path == "/account"

    await ana.open("/account")
    await ana.send("/signout")

    assert "spotter" not in ana.http.cookies
    assert (await stranger.open("/account")).path == "/signin"


async def test_a_form_sent_after_the_sign_in_expired_asks_for_the_key(ana, clock):
    await ana.open("/import")
    clock.now += BROWSER_LIFE

    page = await ana.send("/import", files={"file": ("export.csv", "x")})

    assert (page.status, page.hidden("/signin")[0]["next"]) == (403, "/import")


async def test_a_link_in_a_browser_explains_itself_and_signs_nobody_in(ana, stranger):
    response = await stranger.http.get(ana.link, headers={"accept": "text/html"})

    assert "for your chat" in response.text
    assert ana.chat.key not in response.text
    assert (response.headers["referrer-policy"], response.headers.get("set-cookie")) == ("no-referrer", None)
