"""A made-up provider, added as CONTRIBUTING.md says: a connector, a template, a row of sources and a line of wiring."""

import asyncio
from datetime import date

import pytest
from jinja2 import ChoiceLoader, DictLoader
from sqlalchemy import select

from app import main
from app.engine import sync
from app.engine.access import Account, Batch
from app.engine.connector import Connector
from app.engine.feeds import WorkoutFeed
from app.errors import SignInRefused
from app.templating import ENVIRONMENT
from app.training.sources import SOURCES, Precedence, SourceInfo
from app.training.workouts import Recording
from app.vault.tables import provider_accounts
from tests.harness import running
from tests.web.client import visiting

ROW = SourceInfo(title="Acme", precedence=Precedence(measures=15, sets=60, words=45, body=25), offers="Rows and rides")
TEMPLATE = """
{% extends "providers/provider.html" %}
{% block forms %}{% call ui.form("/connect/acme", csrf) %}{{ ui.pasted("api_key", "Key") }}{% endcall %}{% endblock %}
"""


class Acme(Connector):
    source = "acme"

    def __init__(self):
        self.feeds = [WorkoutFeed("acme", self, sees_old_edits=True)]
        self.pulls, self.answering = [], asyncio.Event()
        self.answering.set()

    async def sign_in(self, fields):
        if not fields["api_key"].startswith("good"):
            raise SignInRefused("Acme did not accept that key.")
        return Account(id=fields["api_key"], name="Ana", secrets={"key": fields["api_key"]})

    async def workouts(self, access, since):
        self.pulls.append("full" if since.full else "new")
        await self.answering.wait()
        row = Recording(source="acme", key="1", sport="rowing", day=date(2026, 3, 17), duration_s=1800)
        yield Batch(cursor={}, recordings=(row,))


@pytest.fixture
def acme():
    return Acme()


@pytest.fixture
async def spotter(tmp_path, clock, monkeypatch, acme):
    wired, templates = main.connectors, ENVIRONMENT
    monkeypatch.setitem(SOURCES, "acme", ROW)
    monkeypatch.setattr(
        templates, "loader", ChoiceLoader([templates.loader, DictLoader({"providers/acme.html": TEMPLATE})])
    )
    monkeypatch.setattr(main, "connectors", lambda *given: [*wired(*given), acme])
    async with running(clock, data_dir=tmp_path, providers=["acme"]) as spotter:
        yield spotter


@pytest.fixture
async def friend(spotter):
    async with visiting(spotter) as browser:
        await browser.pair()
        assert "Rows and rides" in (await browser.open("/connect/apps")).text
        assert "Connected to Acme" in (await browser.fill("/connect/acme", api_key="good")).text
        yield browser


async def test_its_workouts_reach_the_history_until_it_is_removed(friend):
    [row] = (await friend.chat.call("list_workouts"))["workouts"]
    assert (row["sport"], row["duration_min"], row["sources"]) == ("rowing", 30, ["acme"])
    connection = (await friend.chat.call("get_connections"))["connections"][0]
    assert (connection["source"], connection["state"], connection["workouts"]) == ("acme", "connected", 1)

    await friend.open("/account")
    await friend.send("/account/apps/disconnect", history="drop")
    assert (await friend.chat.call("list_workouts"))["workouts"] == []


async def test_its_refusal_is_shown_on_its_form(friend):
    assert "did not accept" in (await friend.fill("/connect/acme", api_key="bad")).alert


async def test_a_full_sync_joins_no_lesser_pull(friend, acme, clock):
    await friend.chat.call("sync_sources")
    person = await friend.chat.person()
    acme.pulls.clear()
    acme.answering.clear()
    await sync.start(person, "acme")
    asked = [asyncio.create_task(sync.sync_now(person, ["acme"], full=full)) for full in (False, True, True)]
    await asyncio.wait(asked, timeout=0.05)  # so that all three are waiting behind it
    acme.answering.set()
    assert await asyncio.gather(*asked) == [True] * 3
    assert acme.pulls == ["new", "new", "full"]


async def test_a_full_sync_still_runs_after_a_pull_that_outlasts_the_call(friend, acme, monkeypatch):
    await friend.chat.call("sync_sources")
    acme.pulls.clear()
    acme.answering.clear()
    await sync.start(await friend.chat.person(), "acme")
    with monkeypatch.context() as patch:
        patch.setattr(sync, "SYNC_WAIT_S", 0)
        assert (await friend.chat.call("sync_sources", full=True))["status"] == "pending"
    acme.answering.set()
    async with asyncio.timeout(30):
        while len(acme.pulls) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert acme.pulls == ["new", "full"]


async def claims(spotter):
    return [row.person_id for row in await spotter.services.vault.database.rows(select(provider_accounts))]


@pytest.mark.parametrize("history", ["keep", "drop"])
async def test_an_accounts_hash_goes_with_its_connection(spotter, friend, history):
    assert (await friend.fill("/connect/acme", api_key="good too")).status == 409
    await friend.send("/connect/acme", answer="replace")
    assert len(await claims(spotter)) == 1
    await friend.open("/account")
    await friend.send("/account/apps/disconnect", history=history)
    assert await claims(spotter) == []


async def test_disconnecting_leaves_an_account_that_has_moved_to_someone_else(spotter, friend):
    async with visiting(spotter) as other:
        await (await other.pair()).fill("/connect/acme", api_key="good")
        await other.send("/connect/acme", answer="replace")
        await friend.open("/account")
        await friend.send("/account/apps/disconnect", history="drop")
        assert await claims(spotter) == [(await other.chat.person()).store.person_id]
