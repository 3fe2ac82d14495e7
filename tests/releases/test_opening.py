"""What each release stored still opens whole. Every key and token in these fixtures is a throwaway."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from app.coach.account import changes
from app.vault import backups, tokens
from tests.faults.athlete import kind_of, kinds_of_record
from tests.harness import Chat, running
from tests.oauth.client import OAuthClient
from tests.releases.write import CLIENT, HERE, contents
from tests.web.client import visiting

RELEASES = sorted(each.parent for each in HERE.glob("*/database.sql"))


@pytest.fixture(params=RELEASES, ids=lambda each: each.name)
def release(request):
    return request.param


@pytest.fixture
def person(release):
    return json.loads((release / "person.json").read_text())


@pytest.fixture
def stored(release, person, tmp_path, clock):
    """The release's database, which is also what its `spotter backup` wrote."""
    with closing(sqlite3.connect(tmp_path / "spotter.db")) as database:
        database.executescript((release / "database.sql").read_text())
    clock.now = datetime.fromisoformat(person["now"])
    return tmp_path / "spotter.db"


@pytest.fixture(params=["off", "on"])
async def chat(request, stored, person, clock):
    async with running(clock, data_dir=stored.parent, oauth=request.param) as spotter:
        yield Chat(spotter, person["link"])


def holds(now, then):
    """Fields may have been added. Lists of words may be sets, whose order is not kept."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], each) for key, each in then.items())
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        words = all(isinstance(each, str) for each in now + then)
        return sorted(now) == sorted(then) if words else all(map(holds, now, then))
    return now == then


async def test_every_record_opens_through_its_own_kind_with_nothing_lost(release, chat):
    kinds, now = kinds_of_record(), await contents((await chat.person()).store)
    then = json.loads((release / "records.json").read_text("utf-8"))
    assert now.keys() == then.keys()
    if release.name == "0.1.0":  # its list has these blank by mistake, so they are held against the stored JSON
        for name, _, body in await (await chat.person()).store.everything():
            if name.startswith("sync_progress/"):
                then[name]["content"] = json.loads(body)
    for name, written in then.items():
        content = written["content"]
        for upgrade in kinds[kind_of(name, kinds)].upgrades[written["version"] - 1 :]:
            content = upgrade(content)
        assert holds(now[name]["content"], content), name


async def test_the_link_reads_what_was_stored(chat, person):
    [merged] = (await chat.call("list_workouts", start_date="2026-03-10", end_date="2026-03-10"))["workouts"]
    assert (merged["sources"], merged["tonnage"], merged["avg_hr"]) == (["fitbod", "garmin"], 1160, 121)
    assert (await chat.call("list_workouts", start_date="2026-03-15", end_date="2026-03-15"))["workouts"][0]["rpe"] == 4
    weights = [each["weight"] for each in (await chat.call("get_bodyweight"))["entries"]]
    assert sorted(weights) == [79.8, 80, 80.5, 81.4]
    [press] = (await chat.call("get_routine", id=person["ids"]["routine"]))["exercises"]
    assert (press["exercise"], press["reps"], press["weight"]) == ("Barbell Overhead Press", 8, 30)
    assert "Läuft: a first half" in str(await chat.call("get_athlete"))
    assert "River half" in str(await chat.call("get_season"))


async def test_the_injury_still_closes_the_gate(chat):
    squats = [{"exercise": "back squat", "set_count": 3, "reps": 5, "weight": 100}]
    findings = await chat.findings("build_routine", name="Legs day", exercises=squats)
    assert "injury_restriction" in {each["code"] for each in findings}


async def test_the_account_key_signs_in_and_the_link_still_writes(chat, person):
    assert (await chat.call("log_workout", sport="yoga", duration_min=20))["status"] == "saved"
    async with visiting(chat.spotter) as browser:
        page = await browser.fill("/signin", account_key=person["account_key"])
        assert (page.path, "yoga" in page.text) == ("/account", True)
        assert (await browser.http.get("/account/export.json")).json()["damaged_records"] == 0


@pytest.mark.parametrize("into", ["in place", "sqlite", "postgresql"])
async def test_the_database_or_its_backup_takes_grants_beside_the_link(request, stored, person, clock, into):
    settings = {"data_dir": stored.parent if into == "in place" else stored.parent / "new"}
    if into == "postgresql":
        settings["database_url"] = request.getfixturevalue("new_postgres")()
    async with running(clock, oauth="on", **settings) as spotter, visiting(spotter) as browser:
        if into != "in place":
            await backups.restore(spotter.services.vault.database, stored, replace=False)
        await browser.fill("/signin", account_key=person["account_key"])
        client = await OAuthClient(spotter.http).register()
        pair = await client.connect(browser)

        assert await client.call(pair, "get_athlete") == await Chat(spotter, person["link"]).call("get_athlete")


async def test_the_account_page_shows_today_and_every_logged_change(chat, person):
    stored = await changes.latest(await chat.person())
    async with visiting(chat.spotter) as browser:
        await browser.fill("/signin", account_key=person["account_key"])
        today, log = (await browser.open("/account"))["today"], await browser.open("/account/changes")
    assert "Moderate left knee injury" in today
    for each in stored:  # the first release stored no sentences
        assert " ".join((each.sentences.get("metric") or each.asked or each.result).split()) in log[each.id]
    assert log[stored[0].id].startswith("Asked for approval: ")


@pytest.mark.parametrize("release", [each for each in RELEASES if each.name != "0.1.0"], ids=lambda each: each.name)
async def test_a_grant_still_signs_in_and_refreshes(stored, person, clock):
    async with running(clock, data_dir=stored.parent, oauth="on") as spotter:
        assert await OAuthClient(spotter.http).works(person["grant"])
        assert await tokens.refresh(spotter.services.vault, person["grant"]["refresh_token"], CLIENT.client_id)
