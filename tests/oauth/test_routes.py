"""Discovery, the bearer check, and links beside them."""

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from app import logs
from app.cli import cli
from app.errors import Unavailable
from app.vault.tables import metadata
from tests.coach.injuries.athlete import hurt, injuries
from tests.harness import PUBLIC_URL as B
from tests.harness import running
from tests.oauth.client import OAuthClient, fault
from tests.web.client import visiting

RESOURCE, SERVER = "/.well-known/oauth-protected-resource", "/.well-known/oauth-authorization-server"
CHALLENGE = f'Bearer resource_metadata="{B}{RESOURCE}/mcp", scope="read write"'


async def test_the_two_documents(spotter):
    assert (await spotter.http.get(f"{RESOURCE}/mcp")).json() == {
        "resource": f"{B}/mcp",
        "authorization_servers": [f"{B}/mcp"],
        "resource_name": "Spotter",
        "scopes_supported": ["read", "write"],
        "bearer_methods_supported": ["header"],
    }
    assert (await spotter.http.get(f"{SERVER}/mcp")).json() == {
        "issuer": f"{B}/mcp",
        "authorization_endpoint": f"{B}/oauth/authorize",
        "token_endpoint": f"{B}/oauth/token",
        "registration_endpoint": f"{B}/oauth/register",
        "revocation_endpoint": f"{B}/oauth/revoke",
        "response_types_supported": ["code"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "scopes_supported": ["read", "write", "offline_access"],
        "token_endpoint_auth_methods_supported": ["none", "client_secret_post", "client_secret_basic"],
        "authorization_response_iss_parameter_supported": True,
    }


async def test_without_a_working_token_the_address_answers_401(spotter, client, tokens):
    sent = {"": "", "Basic eDp5": "", "Bearer": "", "Bearer wrong": ', error="invalid_token"'}
    for path in ("/mcp", "/mcp/"):
        for method in ("GET", "POST", "DELETE"):
            for header, error in sent.items():
                query = {"access_token": tokens["access_token"]}
                response = await spotter.http.request(method, path, params=query, headers={"Authorization": header})
                assert (response.status_code, response.headers["www-authenticate"]) == (401, CHALLENGE + error)
        assert (await client.ask(tokens, path=path)).status_code == 200
    response = await spotter.http.get("/mcp", headers={"Authorization": f"bearer  {tokens['access_token']}"})
    assert response.status_code == 405


async def test_a_links_client_finds_no_trace_of_oauth(spotter, ana, client):
    key = ana.chat.key
    documents = [RESOURCE, SERVER, "/.well-known/openid-configuration"]
    probes = [*documents, *(f"{each}/mcp/{key}" for each in documents), f"{documents[2]}/mcp", f"{RESOURCE}/mcp/"]
    for path in [*probes, f"/mcp{documents[2]}", f"/mcp/{key}{SERVER}", "/register", "/authorize", "/token"]:
        for method in ("GET", "POST"):
            response = await spotter.http.request(method, path)
            assert (response.status_code, response.text) == (404, "Not Found"), path
    for path, status in ((f"/mcp/{key}", 200), ("/mcp/unknown", 404)):
        response = await client.ask({"access_token": "ignored"}, path=path)
        assert (response.status_code, "www-authenticate" in response.headers) == (status, False)


async def test_switched_off_every_route_is_a_plain_404_and_grants_can_still_be_revoked(ana, tokens, tmp_path, clock):
    paths = [f"/oauth/{each}" for each in ("register", "authorize", "token", "revoke")]
    async with running(clock, data_dir=tmp_path) as off, visiting(off, cookies=ana.http.cookies) as browser:
        for path in ["/mcp", "/mcp/", f"{RESOURCE}/mcp", f"{SERVER}/mcp", *paths]:
            for response in (await off.http.get(path), await OAuthClient(off.http).ask(tokens, path=path)):
                assert (response.status_code, response.text) == (404, "Not Found"), path
        pairing = await browser.open("/connect")
        assert (f"{B}/mcp" in pairing.text, "cross-origin-opener-policy" in pairing.response.headers) == (False, True)

        assert "switched" in (await browser.open("/account"))["grants"]
        assert "signed out" in (await browser.send("/account/grants/revoke"))["grants"]
        assert "Signed-in chats" not in (await browser.open("/account")).text


def test_a_plain_http_address_stops_the_start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logs, "configure", lambda form: None)
    env = {"SPOTTER_OAUTH": "on", "SPOTTER_PUBLIC_URL": "http://coach.example.org", "SPOTTER_DATA_DIR": str(tmp_path)}

    result = CliRunner().invoke(cli, ["serve", "--port", "0"], env=env, catch_exceptions=False)

    assert (result.exit_code, result.output.startswith("SPOTTER_OAUTH=on needs an https address")) == (1, True)


async def test_a_start_removes_what_has_run_out(tokens, tmp_path, clock):
    clock.advance(days=30)

    async with running(clock, data_dir=tmp_path) as again:
        assert await again.services.vault.database.rows(select(metadata.tables["tokens"].c.kind)) == [("refresh",)]


async def test_a_token_opens_one_thing_and_nothing_else_is_a_token(spotter, ana, stranger, client, tokens):
    code = await client.code(ana)
    access, refresh = tokens["access_token"], tokens["refresh_token"]
    for secret in (access, refresh, code):
        assert (await client.ask(tokens, path=f"/mcp/{secret}")).status_code == 404
        assert (await stranger.fill("/signin", account_key=secret)).status == 403
        assert "not a working full link" in (await stranger.fill("/recover", link=secret, code="any")).alert
        page = await spotter.http.get("/account", headers={"Cookie": f"spotter={secret}"})
        assert page.headers["location"].startswith("/signin")
    others = (ana.chat.key, ana.account_key, ana.http.cookies["spotter"])
    for secret in (refresh, code, *others):
        assert not await client.works({"access_token": secret})
    for secret in (access, code, *others):
        assert fault(await client.refresh({"refresh_token": secret})) == (400, "invalid_grant")
    for secret in (access, refresh, *others):
        assert fault(await client.exchange(secret)) == (400, "invalid_grant")
    assert ((await client.exchange(code)).status_code, await client.works(tokens)) == (200, True)


async def test_a_read_only_grant_acts_like_a_read_only_link(ana, client):
    tokens = await client.connect(ana, read_only="yes")
    tokens = (await client.refresh(tokens, scope="read write")).json()

    listed = (await client.ask(tokens, "tools/list")).json()["result"]["tools"]
    assert (tokens["scope"], {each["annotations"]["readOnlyHint"] for each in listed}) == ("read", {True})
    refusal = await client.call(tokens, "update_athlete", name="Bo")
    assert refusal.startswith("This sign-in is read-only. The person can connect this chat again and choose")
    assert refusal.split('"')[1] in (await ana.open(client.address())).text
    assert (await client.call(tokens, "get_athlete"))["name"] == "Ana"
    [request, _] = (await client.ask(tokens, "prompts/get", name="morning_brief")).json()["result"]["messages"]
    assert ("read-only" in request["content"]["text"], "link" in request["content"]["text"]) == (True, False)


async def test_a_full_grant_writes_but_cannot_approve(spotter, ana, client, tokens):
    proposal = await client.call(tokens, "save_injury", id=await hurt(ana.chat), status="resolved")

    assert "/approvals" in await client.call(tokens, "answer_proposal", id=proposal["id"], answer="approve")
    token = {"csrf": (await spotter.http.get("/signin")).text.partition('"csrf" value="')[2].partition('"')[0]}
    bearer = {"Authorization": f"Bearer {tokens['access_token']}"}
    posted = await spotter.http.post(
        "/approvals", data=token | {"id": proposal["id"], "answer": "approve"}, headers=bearer
    )
    assert (posted.status_code, "not signed in" in posted.text, len(await injuries(ana.chat))) == (403, True, 1)


async def test_the_limit_counts_by_grant_and_spares_the_clients_own_routes(tmp_path, clock):
    rates = {"mcp_rate": "2/hour", "pairing_rate": "1/hour"}
    async with running(clock, data_dir=tmp_path, oauth="on", **rates) as spotter, visiting(spotter) as ana:
        await ana.pair()
        client = await OAuthClient(spotter.http).register()
        one, other = await client.connect(ana), await client.connect(ana)
        call = {"method": "tools/call", "name": "get_athlete"}
        assert [(await client.ask(one, **call)).status_code for _ in range(3)] == [200, 200, 429]
        assert [(await client.ask(one)).status_code for _ in range(21)] == [200] * 20 + [429]
        refreshed = (await client.refresh(one)).json()
        assert [(await client.ask(refreshed, **each)).status_code for each in (call, {})] == [429, 429]
        assert [(await client.ask(other, **each)).status_code for each in (call, {})] == [200, 200]


async def test_a_database_fault_is_503_so_that_clients_keep_their_tokens(spotter, ana, client, tokens, monkeypatch):
    async def down(*_, **__):
        raise Unavailable("The database is down.")

    code = await client.code(ana)
    with monkeypatch.context() as patch:
        patch.setattr(spotter.services.vault.database, "rows", down)
        revoked = await spotter.http.post("/oauth/revoke", data={"token": tokens["access_token"]})
        answers = [await client.ask(tokens), await client.refresh(tokens), await client.exchange(code), revoked]
    assert [each.status_code for each in answers] == [503] * 4
    assert [each.status_code for each in (await client.refresh(tokens), await client.exchange(code))] == [200, 200]


@pytest.mark.parametrize("path", ["/oauth/register", "/oauth/token", "/oauth/revoke"])
async def test_an_endless_body_is_refused_at_the_limit(spotter, path):
    async def endless():
        while True:
            yield b"x" * 4096

    response = await spotter.http.post(path, content=endless())
    assert (fault(response), "16 KiB" in response.text) == ((413, "invalid_request"), True)


async def test_anonymous_requests_store_nothing(spotter, stranger):
    client = await OAuthClient(spotter.http).register(token_endpoint_auth_method="client_secret_post")
    guess = {"access_token": "guess", "refresh_token": "guess"}
    await stranger.open(client.address())
    answers = [await client.exchange("guess"), await client.refresh(guess), await client.ask(guess)]
    answers.append(await spotter.http.post("/oauth/revoke", data={"token": "guess"}))

    assert ([each.status_code for each in answers], dict(spotter.http.cookies)) == ([400, 400, 401, 200], {})
    assert not any([await spotter.services.vault.database.rows(select(table)) for table in metadata.sorted_tables])
