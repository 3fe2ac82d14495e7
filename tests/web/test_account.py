import asyncio

import pytest
from sqlalchemy import update

from app.coach.account import changes
from app.records.profile import PROFILE
from app.vault import recovery
from app.vault.credentials import MAX_BROWSERS, MAX_LINKS
from app.vault.sealing import digest
from app.vault.tables import records
from tests.coach.undo.builders import undo
from tests.harness import Chat
from tests.providers.files.exports import FITBOD, FITBOD_HEADER, HEVY, fitbod_row
from tests.standins.garmin import run
from tests.web.client import visiting

SQUATS = [{"exercise": "Back Squat", "sets": [{"weight": 100, "reps": 5}]}]
MARKUP = '<img src=x onerror="alert(1)">'


async def act(visitor, action, /, **fields):
    await visitor.open("/account")
    return await visitor.send(f"/account/{action}", **fields)


def chat_at(visitor, link):
    return Chat(visitor.spotter, link.rpartition("/")[2])


async def is_dead(chat):
    return (await chat.spotter.http.post(chat.url, json={})).status_code == 404


async def count(chat):
    return len((await chat.call("list_workouts"))["workouts"])


async def damage(world, visitor, record):
    slot = (await visitor.chat.person()).store.key.slot(record)
    async with world.spotter.services.vault.database.transaction() as connection:
        await connection.execute(update(records).where(records.c.slot == slot).values(sealed=b"broken"))
    await world.restart()


async def test_a_replaced_link_is_dead_at_once_and_the_new_one_sees_the_same_data(ana):
    await ana.upload(HEVY)
    before = await ana.chat.call("list_workouts")

    new = chat_at(ana, (await act(ana, "links/replace"))["link"])

    assert await is_dead(ana.chat)
    assert await new.call("list_workouts") == before
    assert "My first link Full" in (await ana.open("/account"))["links"]
    for action in ("links/replace", "links/revoke"):
        assert "already been replaced" in (await act(ana, action, id=digest(ana.chat.key))).alert


async def test_a_read_only_link_cannot_write_even_after_it_is_replaced(ana):
    first = chat_at(ana, (await act(ana, "links/add", name="Physio", read_only="yes"))["link"])
    second = chat_at(ana, (await act(ana, "links/replace", id=digest(first.key)))["link"])

    async with second.client() as client:
        assert "log_workout" not in {each.name for each in (await client.list_tools()).tools}
    assert "read-only" in await second.error("log_workout", exercises=SQUATS)
    assert await count(second) == 0
    assert "Physio Read-only" in (await ana.open("/account"))["links"]


async def test_a_link_shows_when_it_was_last_used_in_the_persons_zone(ana):
    await act(ana, "settings/save", timezone="Asia/Tokyo")
    assert "Not used yet" in ana.page["links"]

    await ana.chat.call("get_athlete")

    assert "Last used 18 Mar 2026, 21:00" in (await ana.open("/account"))["links"]


async def test_revoking_the_last_link_locks_nobody_out(ana):
    assert "You have no link" in (await act(ana, "links/revoke"))["links"]
    assert await is_dead(ana.chat)
    assert await count(chat_at(ana, (await act(ana, "links/add"))["link"])) == 0


@pytest.mark.parametrize("action", ["links/revoke", "links/replace"])
async def test_a_link_that_keeps_the_queue_busy_cannot_delay_its_own_end(ana, action):
    person = await ana.chat.person()
    async with person.services.vault.queues.turn(person.store.person_id), asyncio.timeout(30):
        await act(ana, action)

    assert await is_dead(ana.chat)


async def test_nobody_can_touch_anothers_link_or_lose_their_own_key_by_its_id(ana, stranger):
    await stranger.pair()
    for action in ("links/replace", "links/revoke"):
        assert (await act(stranger, action, id=digest(ana.chat.key))).status == 400
        assert (await act(ana, action, id=digest(ana.account_key))).status == 400

    assert not await is_dead(ana.chat)
    assert (await stranger.fill("/signin", account_key=ana.account_key)).path == "/account"


async def test_links_are_bounded_and_browsers_push_out_the_oldest(ana, clock):
    vault, store = ana.spotter.services.vault, (await ana.chat.person()).store
    for _ in range(MAX_LINKS - 1):
        await vault.issue(store, "read_link")
    refused = await act(ana, "links/add", name="One more")
    assert (refused.status, 'value="One more"' in refused.html) == (400, True)

    clock.advance(minutes=1)
    for _ in range(MAX_BROWSERS):
        await vault.issue(store, "browser")
    assert len(await vault.credentials_of(store, ["browser"])) == MAX_BROWSERS
    assert (await ana.open("/account")).path == "/signin"


async def test_another_browser_is_listed_by_name_and_can_be_signed_out(ana):
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 19_0 like Mac OS X) Version/19.0 Safari/604.1"
    async with visiting(ana.spotter, headers={"user-agent": agent}) as phone:
        await phone.fill("/signin", account_key=ana.account_key)
        assert "Safari on iPhone" in (await ana.open("/account"))["keys"]

        assert "is signed out" in (await act(ana, "keys/signout"))["keys"]
        assert (await phone.open("/account")).path == "/signin"


async def test_a_new_account_key_needs_the_old_one_and_signs_other_browsers_out(ana, stranger):
    theirs = (await stranger.pair()).account_key
    await stranger.fill("/signin", account_key=ana.account_key)
    for wrong in ("", theirs, ana.chat.key):
        assert (await act(ana, "keys/renew", account_key=wrong)).status == 403

    new = (await act(ana, "keys/renew", account_key=ana.account_key))["account-key"]

    assert (await ana.open("/account")).path == "/account"
    assert (await stranger.open("/account")).path == "/signin"
    assert (await stranger.send("/signin", account_key=ana.account_key)).status == 403
    assert (await stranger.send("/signin", account_key=new)).path == "/account"
    assert not await is_dead(ana.chat)


async def code_for(visitor):
    return await recovery.issue_code(visitor.spotter.services.vault, (await visitor.chat.person()).store.person_id)


async def test_a_full_link_and_the_hosts_code_replace_a_lost_key_once(ana, stranger):
    code = await code_for(ana)

    new = (await stranger.fill("/recover", link=ana.link + "/", code=code))["account-key"]

    assert "Ana" in (await stranger.open("/account"))["h1"]
    assert (await ana.open("/account")).path == "/signin"
    assert (await ana.send("/signin", account_key=ana.account_key)).status == 403
    assert (await ana.send("/signin", account_key=new)).path == "/account"
    assert (await stranger.fill("/recover", link=ana.link, code=code)).status == 403


async def test_recovery_takes_no_read_only_link_and_no_other_or_stale_code(ana, stranger, clock):
    read_only = (await act(ana, "links/add", read_only="yes"))["link"]
    earlier, code, theirs = await code_for(ana), await code_for(ana), await code_for(await stranger.pair())

    for link, given in [(read_only, code), (ana.link, earlier), (ana.link, theirs), (ana.link, "")]:
        page = await stranger.fill("/recover", link=link, code=given)
        assert (page.status, link in page.html) == (403, False)
    clock.now += recovery.RECOVERY_LIFE
    assert (await stranger.fill("/recover", link=ana.link, code=code)).status == 403


async def test_settings_reach_the_chat_and_a_mistake_changes_nothing(ana):
    refused = await act(ana, "settings/save", timezone="Lisbon", units="imperial")
    assert (refused.status, refused.inputs["timezone"]) == (400, "Lisbon")
    assert (await ana.chat.call("get_athlete"))["unit_system"] == "metric"

    assert "Saved." in (await act(ana, "settings/save", timezone="Europe/Lisbon", units="imperial"))["settings"]
    athlete = await ana.chat.call("get_athlete")
    assert (athlete["name"], athlete["timezone"], athlete["unit_system"]) == ("Ana", "Europe/Lisbon", "imperial")


async def test_removing_an_import_spares_the_workouts_that_another_file_has(ana):
    await ana.upload(FITBOD)
    await ana.upload(FITBOD_HEADER + fitbod_row() + fitbod_row(start="2025-04-20 06:30:00 +0000"))
    newer, older = (await ana.open("/account")).hidden("/account/files/remove")
    assert await count(ana.chat) == 3

    await act(ana, "files/remove", **older)
    assert await count(ana.chat) == 2
    assert (await act(ana, "files/remove", id=older["id"])).status == 400
    await act(ana, "files/remove", **newer)
    assert await count(ana.chat) == 0


@pytest.mark.parametrize(("history", "left", "shown"), [("keep", 1, "Disconnected"), ("drop", 0, "Not set up")])
async def test_disconnecting_keeps_or_drops_the_history_and_stops_all_calls(world, athlete, history, left, shown):
    runner = world.garmin.add_account()
    runner.add(run("2026-03-09 05:30"))
    await athlete.fill("/connect/garmin", email=runner.email, password=runner.password)
    await world.settle()
    assert "1 workout since 9 Mar 2026 Last sync 18 Mar 2026, 12:00" in (await athlete.open("/account"))["apps"]
    assert (await act(athlete, "apps/disconnect")).status == 400

    page = await act(athlete, "apps/disconnect", history=history)
    world.garmin.requests.clear()
    world.clock.advance(hours=1)

    assert f"Garmin {shown}" in page["apps"]
    assert (await count(athlete.chat), world.garmin.requests) == (left, [])


async def test_the_log_has_each_change_once_and_no_read_preview_repeat_or_refusal(ana):
    await ana.chat.call("log_workout", exercises=SQUATS, dry_run=True)
    logged, _ = await asyncio.gather(*(ana.chat.call("log_workout", name="Legs", exercises=SQUATS) for _ in range(2)))
    await ana.chat.error("update_athlete")
    await ana.chat.call("list_workouts")
    await ana.chat.call("delete_item", id=logged["id"])
    await ana.chat.call("delete_item", id=logged["id"], dry_run=False)

    deleted, made = await changes.latest(await ana.chat.person())

    assert (deleted.tool, made.tool) == ("delete_item", "log_workout")
    assert made.asked == "Legs · exercises: Back Squat, sets: weight 100, reps 5"
    assert "Legs" in deleted.result
    assert "Logged Legs: Back Squat 1 × 5 at 100 kg 18 Mar 2026, 12:00" in (await ana.open("/account"))["changes"]
    assert "Legs" not in (await act(ana, "changes/clear")).html


async def test_the_log_marks_a_change_that_was_undone(ana):
    await ana.chat.call("log_workout", exercises=SQUATS)
    await undo(ana.chat)
    assert "Logged strength: Back Squat 1 × 5 at 100 kg Undone" in (await ana.open("/account"))["changes"]


async def test_the_log_keeps_the_newest_and_is_bounded(ana, monkeypatch):
    monkeypatch.setattr(changes, "PAGE_ENTRIES", 3)
    monkeypatch.setattr(changes, "PAGES_KEPT", 3)
    person = await ana.chat.person()
    for number in range(11):
        answer = {"text": "long " * 999}
        await changes.note(person, changes.of_call(f"change_{number}", person.now(), "remember", {"n": number}, answer))

    kept = await changes.latest(person)

    assert [each.asked for each in kept] == [f"n {number}" for number in range(10, 2, -1)]
    assert len(kept[0].result) == 400
    assert "See earlier changes" in (await ana.open("/account")).text
    assert "The last 8 changes" in (await ana.open("/account/changes")).text


async def test_markup_shows_as_text_wherever_people_can_type(world, athlete):
    runner = world.garmin.add_account(name=MARKUP)
    connected = await athlete.fill("/connect/garmin", email=runner.email, password=runner.password)
    await act(athlete, "links/add", name=MARKUP)
    await athlete.chat.call("update_athlete", name=MARKUP)
    await athlete.chat.call("log_workout", name=MARKUP, exercises=SQUATS)

    account = await athlete.open("/account")
    refused = await athlete.fill("/connect/fitbod", email=MARKUP, password="x")

    assert all(MARKUP in account[part] for part in ("h1", "apps", "links", "changes"))
    assert refused.inputs["email"] == MARKUP
    assert not any("<img src=x" in page.html for page in (connected, account, refused))


async def test_a_damaged_profile_still_lets_its_owner_revoke_and_export(world, athlete):
    await damage(world, athlete, PROFILE.name)

    async with visiting(world.spotter, cookies=athlete.http.cookies) as later:
        assert "no longer works" in (await act(later, "links/revoke"))["links"]
        assert (await later.http.get("/account/export.json")).json()["damaged_records"] == 1
