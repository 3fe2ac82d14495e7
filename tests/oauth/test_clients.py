"""Registering, and proving to be a client."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode

from tests.oauth.client import CALLBACK, VERIFIER, OAuthClient, fault

BAD_URIS = [
    *("http://chat.example/cb", "http://localhost.chat.example/cb", "http://127.0.0.1@chat.example/cb"),
    *("https://chat.example/cb#", "https://ana@chat.example/cb", "https://chat.example\\@claude.ai/", "/cb", ""),
    *("javascript:alert(1)", "chat://cb", "https:///cb", "https://chat.example:99999/", "https://chät.example/"),
    *("https://chat.example/a b", "https://chat.example/\n", "https://[1]/", "https://chat%2eexample/", 7, None),
]


async def test_registering_echoes_what_was_accepted(spotter):
    uris = ["https://Chat.example", "http://localhost/cb?a=", "http://[::1]:8/cb"]
    client = await OAuthClient(spotter.http).register(redirect_uris=uris, scope="admin", logo_uri=7, client_uri="")

    assert client.registered == {
        "client_id": client.id,
        "client_name": "Test chat",
        "redirect_uris": uris,
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
    }


async def test_bad_metadata_is_refused_without_quoting_it(spotter):
    async def refusal(body):
        response = await spotter.http.post("/oauth/register", content=body)
        assert "quoted" not in response.text
        return fault(response)

    for uris in [*([CALLBACK, each] for each in BAD_URIS), [], [CALLBACK] * 6, CALLBACK, None]:
        assert await refusal(json.dumps({"redirect_uris": uris})) == (400, "invalid_redirect_uri"), uris
    wrong = [{"client_name": "quoted" * 200}, {"client_name": ["quoted"]}, {"token_endpoint_auth_method": "quoted"}]
    bodies = [json.dumps({"redirect_uris": [CALLBACK]} | each) for each in [*wrong, {"client_name": "\ud800"}]]
    for body in [*bodies, "", "quoted", "[]", "[" * 9000, b"\xff"]:
        assert await refusal(body) == (400, "invalid_client_metadata"), body


async def test_a_secret_is_needed_and_taken_either_way(spotter, ana):
    client = await OAuthClient(spotter.http).register(token_endpoint_auth_method="client_secret_post")
    code = await client.code(ana)
    form = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER, "redirect_uri": CALLBACK}

    assert client.registered["client_secret_expires_at"] == 0
    assert client.secret.encode() not in urlsafe_b64decode(client.id + "==")
    for wrong in ({"client_secret": None}, {"client_secret": "wröng"}, {"client_id": "unreadable"}):
        assert fault(await client.exchange(code, **wrong)) == (401, "invalid_client")
    for basic in ({"auth": (client.id, "wrong")}, {"headers": {"Authorization": "Basic ?a"}}):
        refused = await spotter.http.post("/oauth/token", data=form, **basic)
        assert (fault(refused), refused.headers["www-authenticate"][:5]) == ((401, "invalid_client"), "Basic")
    tokens = (await spotter.http.post("/oauth/token", data=form, auth=(client.id, client.secret))).json()
    assert (await client.refresh(tokens)).status_code == 200


async def test_an_edited_id_is_another_client_and_is_checked_like_a_new_one(spotter, ana):
    client = await OAuthClient(spotter.http).register(token_endpoint_auth_method="client_secret_basic")
    tokens = await client.connect(ana)

    def edited(old, new):
        return urlsafe_b64encode(urlsafe_b64decode(client.id + "==").replace(old, new)).decode().rstrip("=")

    secret_digest = json.loads(urlsafe_b64decode(client.id + "=="))[2].encode()
    assert fault(await client.refresh(tokens, client_id=edited(secret_digest, b""))) == (400, "invalid_grant")
    for uri in ("http://chat.example/cb", "javascript:alert(1)"):
        address = client.address(client_id=edited(CALLBACK.encode(), uri.encode()), redirect_uri=uri)
        assert (await ana.http.get(address)).status_code == 400


async def test_the_known_clients_need_not_register(spotter, ana):
    claude, chatgpt = "https://claude.ai/oauth/", "https://chatgpt.com/oauth/client.json"
    for id, callback in [
        (claude + "mcp-oauth-client-metadata", "https://claude.ai/api/mcp/auth_callback"),
        (claude + "claude-code-client-metadata", "http://localhost:5123/callback"),
        (claude + "claude-code-client-metadata", "http://127.0.0.1:6123/callback"),
        (chatgpt, "https://chatgpt.com/connector_platform_oauth_redirect"),
        (chatgpt, "https://chatgpt.com/connector/oauth/a1-B2"),
    ]:
        client = OAuthClient(spotter.http, id, callback)
        assert await client.works(await client.connect(ana))
        assert (await ana.http.get(client.address(redirect_uri=callback + "/../other"))).status_code == 400
    unknown = OAuthClient(spotter.http, "http://127.0.0.1:9/client.json")
    assert (await ana.http.get(unknown.address())).status_code == 400
