import html
import re

import pytest

from tests.harness import PUBLIC_URL as B
from tests.harness import running
from tests.oauth.client import CALLBACK, OAuthClient, decide, returned
from tests.web.client import Page, visiting

BAD_REQUESTS = [
    *({name: None} for name in ("response_type", "client_id", "redirect_uri", "code_challenge")),
    *({"code_challenge_method": each} for each in (None, "plain")),
    *({"redirect_uri": each} for each in (CALLBACK + "/", CALLBACK + "?a", "http://localhost:9/callback")),
    *({"redirect_uri": each} for each in ("https://chat.example/callback", "http://127.0.0.1:9@chat.example/callback")),
    *({"resource": each} for each in (B, f"{B}/MCP", f"{B}/mcp/key", f"{B}/mcp//", "https://chat.example/mcp")),
    *({"client_id": each} for each in ("unreadable", "é", "A" * 1001)),
    {"response_type": "token"},
    {"code_challenge": "short"},
    {"state": "s" * 3000},
    {"state": "two\nlines"},
]


def onward_link(page):
    return html.unescape(re.search(r'href="(/oauth/authorize[^"]*)"', page.html)[1])


async def test_a_bad_request_gets_a_page_and_no_redirect(ana, stranger, client):
    await ana.open(client.address())
    for changes in [*BAD_REQUESTS, {"state": ["one", "two"]}]:
        for visitor in (ana, stranger):
            page = Page(await visitor.http.get(client.address(**changes)))
            assert (page.status, next(iter(changes)) in page.alert or "3 kB" in page.alert) == (400, True), changes
    for changes in [*BAD_REQUESTS, {"decision": None}, {"decision": "maybe"}, {"read_only": "perhaps"}]:
        for decision in ("allow", "deny"):
            assert (await decide(ana, **{"decision": decision} | changes)).status_code == 400, changes
    assert "spotter_consent" not in stranger.http.cookies
    assert (await ana.open("/account")).hidden("/account/grants/revoke") == []


async def test_only_a_loopback_callback_may_change_its_port(spotter, ana):
    uris = ["http://localhost/cb", "http://[::1]:1/cb", "https://chat.example/cb"]
    client = await OAuthClient(spotter.http).register(redirect_uris=uris)
    asked = ["http://localhost:81/cb", "http://[::1]/cb", "https://chat.example:81/cb", "https://CHAT.example/cb"]

    assert [(await ana.open(client.address(redirect_uri=each))).status for each in asked] == [200, 200, 400, 400]


async def test_both_answers_carry_the_state_and_the_issuer_and_keep_the_callbacks_query(spotter, ana):
    client = await OAuthClient(spotter.http, callback=CALLBACK + "?a=&b=%2F").register()
    state = ' "><é&=+% '
    await ana.open(client.address(state=state, resource=f"{B.upper()}/mcp/", prompt="none"))

    allowed, denied = await decide(ana), await decide(ana, decision="deny")

    assert allowed.headers["location"].startswith(client.callback + "&code=")
    assert returned(allowed) | {"code": ""} == {"b": "/", "code": "", "state": state, "iss": f"{B}/mcp"}
    assert returned(denied) == {"b": "/", "error": "access_denied", "state": state, "iss": f"{B}/mcp"}
    assert len((await ana.open("/account")).hidden("/account/grants/revoke")) == 1
    assert (await ana.open(client.address(state=None))).status == 200  # it asks again
    assert "state" not in returned(await decide(ana))


async def test_the_scope_is_the_narrower_of_the_clients_and_the_persons(ana, client):
    for scope, read_only, granted in [
        (None, "no", "read write"),
        ("read write offline_access", "no", "read write"),
        ("admin", "no", "read write"),
        ("read write", "yes", "read"),
        ("read offline_access", "no", "read"),
    ]:
        assert (await client.connect(ana, scope=scope, read_only=read_only))["scope"] == granted


@pytest.mark.parametrize(
    ("callback", "who", "listed_as", "warned"),
    [
        ("https://claude.ai/api/mcp/auth_callback", "Claude", "Claude Full", False),
        ("https://chatgpt.com/connector/oauth/x1", "ChatGPT", "ChatGPT Full", False),
        (CALLBACK, "a program on this computer", "A program on your computer (“<b>Claude”) Full", False),
        ("https://claude.ai/elsewhere", "claude.ai", "claude.ai (“<b>Claude”) Full", True),
    ],
)
async def test_the_callback_says_who_asks_and_the_name_is_only_a_claim(spotter, ana, callback, who, listed_as, warned):
    client = await OAuthClient(spotter.http, callback=callback).register(client_name="<b>Cla\u202eude\n")

    page = await ana.open(client.address())

    assert (page["h1"], "does not know" in page.text) == (f"Let {who} see your training?", warned)
    assert ("signed in as Ana" in page.text, "calls itself “<b>Claude”" in page.text) == (True, True)
    assert f"//{page['host']}" in callback
    await decide(ana)
    assert listed_as in (await ana.open("/account"))["grants"]


async def test_the_form_needs_this_browsers_token_and_this_site(ana, client):
    arrival = await ana.http.get(client.address(), headers={"Sec-Fetch-Site": "cross-site"})
    ana.page = Page(arrival)

    assert (arrival.status_code, (await decide(ana, csrf="")).status_code) == (200, 403)
    ana.http.headers["Sec-Fetch-Site"] = "cross-site"
    assert (await decide(ana)).status_code == 403


async def test_a_page_left_open_never_allows_for_another_account(ana, client):
    shown = await ana.open(client.address())
    await ana.pair(name="Bo", another="yes")
    ana.page = shown

    page = Page(await decide(ana, read_only="yes"))

    assert (page.status, "signed in as Bo" in page.text, 'value="yes" checked' in page.html) == (409, True, True)


async def test_signing_in_leads_back_to_consent_and_no_step_cuts_off_a_popup(ana, stranger, client):
    form = await stranger.open(client.address())
    cookie = form.response.history[0].headers["set-cookie"]
    assert {"HttpOnly", "Max-Age=1800", "SameSite=lax"} <= set(cookie.split("; "))
    steps = [form, await stranger.open("/"), await stranger.open("/signin")]
    steps += [await stranger.send("/signin", account_key=key) for key in ("wrong", ana.account_key)]
    answer = await decide(stranger)

    assert (returned(answer)["state"], "spotter_consent" in stranger.http.cookies) == ("a state", False)
    responses = [answer, *(each for page in steps for each in (*page.response.history, page.response))]
    assert not any("cross-origin-opener-policy" in each.headers for each in responses)
    policy, usual = (page.response.headers["content-security-policy"].split("; ") for page in (steps[-1], form))
    assert set(usual) - set(policy) == {"form-action 'self'"}
    assert (await stranger.open("/account")).response.headers["cross-origin-opener-policy"] == "same-origin"


async def test_a_sign_in_that_ends_at_the_consent_page_loses_no_request(ana, client, clock):
    await ana.open(client.address())
    clock.advance(days=30)

    ana.page = Page(await decide(ana))

    assert (ana.page.status, (await ana.send("/signin", account_key=ana.account_key)).status) == (403, 200)
    assert returned(await decide(ana))["state"] == "a state"


async def test_a_newcomer_needs_an_invitation_and_is_then_led_on(tmp_path, clock):
    settings = {"oauth": "on", "signup": "invite", "public_url": "https://coach.example.org"}
    async with running(clock, data_dir=tmp_path, **settings) as spotter, visiting(spotter) as bo:
        client = await OAuthClient(spotter.http).register()
        await bo.open(client.address())
        assert (await bo.fill("/connect", name="Bo")).status == 403

        await bo.pair(f"/connect?invite={await spotter.services.vault.invite('friend')}", name="Bo")
        link = onward_link(bo.page)
        account = await bo.open("/account")  # for someone who adds their apps first
        assert (onward_link(account), "cross-origin-opener-policy" in account.response.headers) == (link, False)
        await bo.open(link)
        tokens = (await client.exchange(returned(await decide(bo))["code"])).json()
        assert (await client.call(tokens, "get_athlete"))["name"] == "Bo"


async def test_the_pairing_and_account_pages_offer_the_address(stranger):
    pages = [await stranger.open("/connect"), await stranger.send("/connect"), await stranger.open("/account")]

    assert [page["address"] for page in pages] == [f"{B}/mcp"] * 3


async def test_signing_in_leads_back_to_any_page_with_its_query_and_never_elsewhere(ana, stranger):
    for asked in ("/approvals", "/account/charts?period=1y&a=%26+b", "/connect/apps?next=//chat.example"):
        stranger.http.cookies.clear()
        await stranger.open(asked)
        assert (await stranger.send("/signin", account_key=ana.account_key)).response.url == B + asked
    for asked in ("//chat.example/account?a", "/account/../mcp/x?a", "/oauth/token", "/account\n?", "?/account"):
        form = (await stranger.open("/signin")).hidden("/signin")[0] | {"account_key": ana.account_key, "next": asked}
        assert (await stranger.http.post("/signin", data=form)).headers["location"] == "/account"


async def test_a_newcomer_who_adds_apps_first_is_still_led_to_consent(stranger, client):
    await stranger.open(client.address())
    await stranger.pair()

    apps = await stranger.send("/connect/apps")

    assert (await stranger.open(onward_link(apps))).hidden("/oauth/authorize")
