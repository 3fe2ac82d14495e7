"""The token endpoint, and what ends a grant."""

from app.vault import recovery
from tests.harness import PUBLIC_URL as B
from tests.oauth.client import OAuthClient, fault

INVALID = (400, "invalid_grant")
REVOKE = "/account/grants/revoke"


async def test_a_code_works_once(ana, client):
    code = await client.code(ana)
    response = await client.exchange(code, resource=f"{B}/mcp/")
    tokens = response.json()

    assert response.headers["cache-control"] == "no-store"
    assert (tokens["token_type"], tokens["expires_in"], tokens["scope"]) == ("Bearer", 30 * 86400, "read write")
    assert (fault(await client.exchange(code)), await client.works(tokens)) == (INVALID, True)


async def test_a_wrong_try_spends_the_code(spotter, ana, client):
    other = await OAuthClient(spotter.http).register(client_name="Other")
    for wrong in (
        {"code_verifier": "é" * 43},
        {"redirect_uri": "http://127.0.0.1:10/callback"},
        {"client_id": other.id},
    ):
        code = await client.code(ana)
        assert (fault(await client.exchange(code, **wrong)), fault(await client.exchange(code))) == (INVALID, INVALID)
    assert (await ana.open("/account")).hidden(REVOKE) == []


async def test_a_malformed_request_spends_nothing_and_is_never_quoted(spotter, ana, client, tokens):
    code = await client.code(ana)
    for changes, error in [
        *(({name: None}, "invalid_request") for name in ("grant_type", "code", "code_verifier", "redirect_uri")),
        ({"client_id": ""}, "invalid_request"),
        ({"code": [code, code]}, "invalid_request"),
        ({"grant_type": "quoted"}, "unsupported_grant_type"),
        ({"resource": "https://quoted.example/mcp"}, "invalid_target"),
    ]:
        response = await client.exchange(code, **changes)
        assert (fault(response), "quoted" in response.text, code in response.text) == ((400, error), False, False)
    assert fault(await client.refresh(tokens, resource=B)) == (400, "invalid_target")
    assert fault(await client.refresh(tokens, refresh_token=None)) == (400, "invalid_request")
    assert fault(await spotter.http.post("/oauth/token", json={"code": code})) == (400, "invalid_request")
    assert fault(await spotter.http.post("/oauth/revoke", data={"other": "x"})) == (400, "invalid_request")
    assert [each.status_code for each in (await client.exchange(code), await client.refresh(tokens))] == [200, 200]


async def test_each_kind_lasts_its_own_time(ana, client, clock):
    early, late, idle = await client.code(ana), await client.code(ana), await client.connect(ana)
    clock.advance(seconds=299)
    tokens = (await client.exchange(early)).json()
    clock.advance(seconds=1)
    assert (fault(await client.exchange(late)), len((await ana.open("/account")).hidden(REVOKE))) == (INVALID, 2)
    clock.advance(days=30, seconds=-2)
    assert await client.works(tokens)
    clock.advance(seconds=1)
    assert not await client.works(tokens)
    clock.advance(days=150, seconds=-1)
    assert fault(await client.refresh(idle)) == INVALID
    renewed = (await client.refresh(tokens)).json()
    clock.advance(seconds=60)
    assert (await client.refresh(tokens)).json() == renewed
    clock.advance(days=179)
    assert await client.works((await client.refresh(renewed)).json())


async def test_a_spent_refresh_token_gets_the_same_answer_for_two_minutes_and_then_ends_the_grant(
    client, tokens, clock
):
    second = (await client.refresh(tokens)).json()
    clock.advance(seconds=119)
    assert (await client.works(tokens), await client.works(second)) == (True, True)
    assert (await client.refresh(tokens)).json() == second

    clock.advance(seconds=1)
    assert (await client.works(tokens), await client.works(second)) == (False, True)
    assert fault(await client.refresh(tokens)) == INVALID
    assert (await client.works(second), fault(await client.refresh(second))) == (False, INVALID)


async def test_using_the_successor_ends_the_grace(client, tokens):
    second = (await client.refresh(tokens)).json()
    third = (await client.refresh(second)).json()

    assert [await client.works(each) for each in (tokens, second, third)] == [False, True, True]
    assert (fault(await client.refresh(tokens)), await client.works(third)) == (INVALID, False)


async def test_another_client_cannot_refresh_nor_get_the_answer_again(spotter, client, tokens):
    other = await OAuthClient(spotter.http).register(client_name="Other")

    assert fault(await other.refresh(tokens)) == INVALID
    second = (await client.refresh(tokens)).json()
    assert (fault(await other.refresh(tokens)), await client.works(second)) == (INVALID, True)


async def test_revoking_either_token_ends_its_grant_and_no_other(spotter, ana, client, tokens):
    for kind in ("access_token", "refresh_token"):
        ended = await client.connect(ana)
        for token in (ended[kind], ended[kind], ana.chat.key):
            assert (await spotter.http.post("/oauth/revoke", data={"token": token})).status_code == 200
        assert (await client.works(ended), fault(await client.refresh(ended))) == (False, INVALID)
    assert (await client.works(tokens), (await ana.chat.call("get_athlete"))["name"]) == (True, "Ana")


async def test_the_account_page_lists_grants_and_revokes_only_its_own(ana, stranger, client, tokens, clock):
    await client.connect(ana, read_only="yes")
    clock.advance(days=1)
    await client.works(tokens)
    page = await ana.open("/account")
    full, read_only = page["grants"].split(" Full ")[1].split(" Read-only ")
    assert ("Last used 19 Mar" in full, "Made 18 Mar" in full, "Not used yet" in read_only) == (True, True, True)
    exported = (await ana.http.get("/account/export.json")).json()["grants"]
    assert [each["scope"] for each in exported] == ["read write", "read"]

    theirs = await client.connect(await stranger.pair(name="Bo"))
    await stranger.open("/account")
    assert (await stranger.send(REVOKE, id=page.hidden(REVOKE)[0]["id"])).status == 400
    assert [(await client.call(each, "get_athlete"))["name"] for each in (tokens, theirs)] == ["Ana", "Bo"]
    assert len((await ana.send(REVOKE)).hidden(REVOKE)) == 1
    assert (await client.works(tokens), fault(await client.refresh(tokens))) == (False, INVALID)


async def test_like_links_grants_outlast_a_new_key_and_recovery_but_not_the_account(spotter, ana, client, tokens):
    await ana.open("/account")
    assert "revoke them" in (await ana.send("/account/keys/renew", account_key=ana.account_key)).text
    code = await recovery.issue_code(spotter.services.vault, (await ana.chat.person()).store.person_id)
    key = (await ana.fill("/recover", link=ana.link, code=code))["account-key"]
    assert await client.works(tokens)

    waiting = await client.code(ana)
    await ana.open("/account")
    await ana.send("/account/data/delete", account_key=key)
    assert not await client.works(tokens)
    assert (fault(await client.refresh(tokens)), fault(await client.exchange(waiting))) == (INVALID, INVALID)
