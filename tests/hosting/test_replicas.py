"""Real Traefik, configured from compose.yaml's own labels, in front of two replicas on PostgreSQL and Valkey."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import httpx2
import pytest

from tests.end_to_end.server import Server, call, real_server
from tests.harness import answer_of, mcp_client
from tests.hosting.compose import configured, routing_from
from tests.needs import program
from tests.servers import free_port, started, valkey
from tests.standins.garmin import run
from tests.web.client import Page, Visitor

PAIRING_POSTS = 6


@dataclass
class Host:
    address: str
    replicas: list

    def client(self, local_address="127.0.0.1"):
        transport = httpx2.AsyncHTTPTransport(verify=False, local_address=local_address)  # Traefik's own certificate
        return httpx2.AsyncClient(base_url=self.address, transport=transport, trust_env=False, timeout=60)

    async def until_it_answers(self, times):
        """Until so many requests in a row get through, which takes a health check after a replica has died."""
        async with asyncio.timeout(60), self.client() as http:
            while True:
                with suppress(httpx2.TransportError):  # Traefik listens before it has read its routes
                    if {(await http.get("/healthz")).status_code for _ in range(times)} == {200}:
                        return
                await asyncio.sleep(0.1)


@asynccontextmanager
async def traefik(folder, port, replicas):
    """As a host's own Traefik may be: with an access log."""
    labels = configured(folder, "DOMAIN=localhost")["services"]["spotter"]["labels"]
    routing = routing_from(labels, [each.address for each in replicas])
    routing["http"]["routers"]["spotter"]["tls"] = {}  # no Let's Encrypt on loopback
    (folder / "routing.yml").write_text(json.dumps(routing))
    flags = [
        f"--entrypoints.websecure.address=127.0.0.1:{port}",
        f"--providers.file.filename={folder / 'routing.yml'}",
        "--accesslog",
        "--global.checknewversion=false",
        "--global.sendanonymoususage=false",
    ]
    with (folder / "traefik.log").open("wb") as log, started([program("traefik"), *flags], port, stdout=log):
        yield


@pytest.fixture
async def host(tmp_path, new_postgres):
    port, folders = free_port(), [tmp_path / name for name in ("one", "other")]
    for folder in folders:
        folder.mkdir()
    with valkey() as (_, redis_url):
        settings = {
            "public_url": f"https://localhost:{port}",
            "database_url": new_postgres(),
            "redis_url": redis_url,
            "trusted_proxies": "127.0.0.1",
            "mcp_rate": "1000/minute",
            "oauth": "on",
            "pairing_rate": f"{PAIRING_POSTS}/minute",
        }
        async with real_server(folders[0], **settings) as one:
            other = Server(folders[1], one.settings)
            try:
                await other.start()
                async with traefik(tmp_path, port, [one, other]):
                    host = Host(settings["public_url"], [one, other])
                    await host.until_it_answers(2)
                    yield host
            finally:
                await other.stop()


async def post_at(replica, visitor, path, **fields):
    """Post the open form to one replica, past the proxy."""
    cookies = "; ".join(f"{name}={content}" for name, content in visitor.http.cookies.items())
    async with httpx2.AsyncClient(trust_env=False, timeout=60, headers={"Cookie": cookies}) as http:
        response = await http.post(replica.address + path, data=visitor.page.hidden(path)[0] | fields)
    assert response.status_code < 400, Page(response).alert
    return await visitor.open(path)


async def test_two_replicas_behind_traefik_act_as_one_server(host, tmp_path):
    one, other = host.replicas
    garmin = one.garmin
    member = garmin.add_account(code="314159")
    member.add(run("2026-03-09 06:30"))

    async with host.client() as http:
        friend = await Visitor(http).pair()
        key = friend.link.rpartition("/")[2]
        at_one, at_other = (f"{each.address}/mcp/{key}" for each in host.replicas)

        # One replica takes the password, and the other the code.
        await friend.open("/connect/garmin")
        await post_at(one, friend, "/connect/garmin", email=member.email, password=member.password)
        await post_at(other, friend, "/connect/garmin", code=member.code)
        assert (await call(at_one, "sync_sources"))["status"] == "saved"

        # Every write is sent to both replicas, and through the proxy.
        writes = [{"sport": "yoga", "date": "2026-03-01", "name": f"Class {n}"} for n in range(12)]
        async with mcp_client(friend.link, http) as client:
            direct = [call(link, "log_workout", **each) for each in writes for link in (at_one, at_other)]
            answers, proxied = await asyncio.gather(
                asyncio.gather(*direct), asyncio.gather(*(client.call_tool("log_workout", each) for each in writes))
            )
        assert sum(each["status"] == "saved" for each in [*answers, *map(answer_of, proxied)]) == 12

        garmin.expire_access_tokens()
        garmin.refreshes = 0
        synced = await asyncio.gather(call(at_one, "sync_sources"), call(at_other, "sync_sources"))
        assert ([each["status"] for each in synced], garmin.refreshes) == (["saved", "saved"], 1)

        # A replica dies while it holds the person's queue.
        hold = garmin.hold("/weight-service/user-weight")
        doomed = asyncio.create_task(call(at_one, "log_bodyweight", weight=70, to="garmin", dry_run=False))
        await hold.reached()
        waiting = asyncio.create_task(call(at_other, "log_workout", sport="pilates", date="2026-03-01"))
        await one.kill()
        assert (await waiting)["status"] == "saved"
        assert isinstance((await asyncio.gather(doomed, return_exceptions=True))[0], Exception)
        await host.until_it_answers(4)
        async with mcp_client(friend.link, http, "legacy") as client:
            listed = answer_of(await client.call_tool("list_workouts", {}))
        assert listed["totals"]["workouts"] == 1 + 12 + 1

        assert (await http.get(f"/.well-known/oauth-protected-resource/mcp/{key}")).status_code == 404
        await http.get("/seen-in-the-log", headers={"Host": "another.example.org"})

    logs = "".join(path.read_text() for path in tmp_path.rglob("*.log"))
    assert "/seen-in-the-log" in logs
    assert [each for each in (key, friend.account_key, *garmin.issued_tokens) if each in logs] == []


async def test_the_pairing_limit_counts_the_real_address_across_replicas(host):
    async def sign_in(http, n):
        http.headers["X-Forwarded-For"] = f"127.0.9.{n}"
        return (await Visitor(http).fill("/signin", account_key="wrong")).status

    async with host.client("127.0.0.2") as guesser, host.client("127.0.0.3") as friend:
        limited = []
        for n in range(PAIRING_POSTS + 1):
            await guesser.get("/healthz")  # an odd number of requests, so that the posts alternate between replicas
            limited.append(await sign_in(guesser, n) == 429)
        assert limited == [False] * PAIRING_POSTS + [True]
        assert await sign_in(friend, 0) != 429
