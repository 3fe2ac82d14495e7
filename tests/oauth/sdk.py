"""The SDK's own OAuth client, with a person who allows whatever it asks."""

import httpx2
from mcp.client.oauth import BrowserAuth

from tests.harness import answer_of, mcp_client
from tests.oauth.client import OAuthClient, decide, returned


def browser_auth(new_http, visitor, codes, **options):
    async def open_url(start):
        async with httpx2.AsyncClient(trust_env=False) as local:  # the SDK's own listener, on loopback
            await visitor.open((await local.get(start)).headers["location"])
            answer = await decide(visitor)
            codes.append(returned(answer)["code"])
            await local.get(answer.headers["location"])

    return BrowserAuth("SDK", open_url=open_url, http_client_factory=new_http, **options)


async def whole_life(address, new_http, visitor, era, **options):
    """From a 401 to a call, a refresh, and revocation by each side. Returns every code and token that it saw."""
    url, codes = f"{address}/mcp", []
    auth = browser_auth(new_http, visitor, codes, **options)
    held = auth.for_server(url)
    async with new_http() as http, new_http() as plain:
        http.auth = auth
        async with mcp_client(url, http, era) as chat:

            async def tokens_after_a_call():
                assert answer_of(await chat.call_tool("get_athlete", {}))["name"] == "Ana"
                return await held.get_tokens()

            first = await tokens_after_a_call()
            await held.refresh()
            second = await tokens_after_a_call()
            assert (len(codes), second.access_token != first.access_token) == (1, True)

            await visitor.open("/account")
            await visitor.send("/account/grants/revoke")
            third = await tokens_after_a_call()
            assert len(codes) == 2  # it had to ask again

        assert await held.delete_tokens(revoke=True)
        for each in (first, second, third):
            assert not await OAuthClient(plain).works({"access_token": each.access_token})
    assert (await visitor.open("/account")).hidden("/account/grants/revoke") == []
    return [*codes, *(token for each in (first, second, third) for token in (each.access_token, each.refresh_token))]
