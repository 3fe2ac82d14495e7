"""The real server killed, and out of disk, while people write."""

import asyncio
import itertools
import json
import resource
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from datetime import date, timedelta
from random import Random

import httpx2
import pytest

from tests.drills.forked import forked_server
from tests.drills.process import limit, newcomer
from tests.faults.asking import ask

ROUNDS, KILLS_EACH = 5, 10
PEOPLE, WRITERS_EACH = 2, 2
FIRST_DAY = date(2015, 1, 1)


class Ledger:
    """One person's workouts, each on a day of its own, and what the server has said of them."""

    def __init__(self, person):
        self.person, self.numbers, self.acknowledged, self.in_doubt = person, itertools.count(), set(), set()

    async def write(self, http, number):
        self.in_doubt.add(number)
        day = str(FIRST_DAY + timedelta(days=number))
        failed, text = await ask(http, self.person.link, "log_workout", date=day, sport="walking", duration_min=30)
        if not failed:
            self.in_doubt.remove(number)
            self.acknowledged.add(number)
        return text

    async def write_until_cut_off(self, http):
        with suppress(httpx2.TransportError):
            while True:
                assert json.loads(await self.write(http, next(self.numbers)))["status"] == "saved"

    async def send_again(self, http):
        """As a chat client does with a call that got no answer."""
        return [json.loads(await self.write(http, number))["status"] for number in sorted(self.in_doubt)]

    async def check(self, server):
        async with server.visitor() as browser:
            await browser.fill("/signin", account_key=self.person.account_key)
            export = (await browser.http.get("/account/export.json")).json()
        records = {each["name"]: each["content"] for each in export["records"]}
        stored = [each for name, month in records.items() if name.startswith("history/") for each in month]
        assert export["damaged_records"] == 0
        assert sorted((date.fromisoformat(each["day"]) - FIRST_DAY).days for each in stored) == sorted(
            self.acknowledged
        )
        assert len(records["history_index/spotter"]) == len(stored)


def integrity(server):
    with closing(sqlite3.connect(server.data / "spotter.db")) as database:
        return database.execute("PRAGMA integrity_check").fetchall()


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_kill_9_under_write_load_loses_and_doubles_nothing(tmp_path, seed, record_property):
    random, resent = Random(seed), Counter()
    async with forked_server(tmp_path, mcp_rate="100000/minute") as server:
        ledgers = [Ledger(await newcomer(server)) for _ in range(PEOPLE)]
        for _ in range(KILLS_EACH):
            async with httpx2.AsyncClient(trust_env=False, timeout=60) as http, asyncio.TaskGroup() as writers:
                for ledger in ledgers:
                    resent.update(await ledger.send_again(http))
                wanted = sum(len(each.acknowledged) for each in ledgers) + random.randint(1, 12)
                for ledger in ledgers * WRITERS_EACH:
                    writers.create_task(ledger.write_until_cut_off(http))
                while sum(len(each.acknowledged) for each in ledgers) < wanted:  # noqa: ASYNC110
                    await asyncio.sleep(0.001)
                await asyncio.sleep(random.uniform(0, 0.03))
                await server.kill()
            await server.start()
        async with httpx2.AsyncClient(trust_env=False, timeout=60) as http:
            for ledger in ledgers:
                resent.update(await ledger.send_again(http))
                await ledger.check(server)
    record_property("writes", {"acknowledged": sum(len(each.acknowledged) for each in ledgers), **resent})
    assert resent.total() >= KILLS_EACH, "the kills must cut writes off"
    assert integrity(server) == [("ok",)]


async def test_a_full_disk_is_explained_and_loses_nothing(tmp_path):
    async with (
        forked_server(tmp_path, mcp_rate="100000/minute") as server,
        httpx2.AsyncClient(trust_env=False, timeout=60) as http,
    ):
        ledger = Ledger(await newcomer(server))
        await ledger.write(http, next(ledger.numbers))
        limit(server, resource.RLIMIT_FSIZE, max(each.stat().st_size for each in server.data.iterdir()) + 100_000)
        answers = [await ledger.write(http, next(ledger.numbers)) for _ in range(30)]

        assert "nothing was changed. It may be down, or its disk full" in answers[-1]
        assert all("disk full" in each or json.loads(each)["status"] == "saved" for each in answers)
        _, listed = await ask(http, ledger.person.link, "list_workouts", start_date="2015-01-01", end_date="2015-12-31")
        assert len(json.loads(listed)["workouts"]) == len(ledger.acknowledged)
        async with server.visitor() as stranger:
            assert "disk full" in (await stranger.fill("/connect", name="Bo", timezone="UTC")).text

        limit(server, resource.RLIMIT_FSIZE, resource.RLIM_INFINITY)
        assert set(await ledger.send_again(http)) == {"saved"}
        await server.restart()
        await ledger.check(server)
    assert integrity(server) == [("ok",)]
