"""The SDK's OAuth client through real Traefik, in front of two replicas on PostgreSQL."""

import asyncio

from tests.harness import ERAS
from tests.hosting.test_replicas import host
from tests.oauth.client import OAuthClient
from tests.oauth.sdk import whole_life
from tests.web.client import Visitor

__all__ = ["host"]


async def test_oauth_works_through_traefik_and_across_replicas(host, tmp_path):
    async with host.client() as browser, host.client() as http:
        ana = await Visitor(browser).pair()
        secrets = [each for era in ERAS for each in await whole_life(host.address, host.client, ana, era)]

        client = await OAuthClient(http).register()
        first = await client.connect(ana)
        form = {"grant_type": "refresh_token", "refresh_token": first["refresh_token"], "client_id": client.id}
        posts = (http.post(f"{each.address}/oauth/token", data=form) for each in host.replicas * 3)
        second, *others = [each.json() for each in await asyncio.gather(*posts)]
        assert others == [second] * 5
        assert (await client.call(second, "get_athlete"))["name"] == "Ana"

    await host.replicas[0].command("backup", "backup.db")
    left = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    secrets += [pair[kind] for pair in (first, second) for kind in ("access_token", "refresh_token")]
    assert [each for each in secrets if each.encode() in left] == []
