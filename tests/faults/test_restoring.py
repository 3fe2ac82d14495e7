"""A person with every kind of record moves to another server."""

import json

import pytest

from app.coach.account.exporting import is_exported
from app.coach.restoring.kinds import kinds_of
from app.records.proposals import pending
from app.records.published import COPIES
from tests.faults.athlete import kind_of
from tests.faults.exports import (
    another_server,
    answers,
    content,
    export_of,
    newcomer,
    places,
    read_calls,
    restore,
    scrambled,
    stored,
)
from tests.faults.saved import KINDS

# What only an app can answer.
ASKS_AN_APP = ("get_connections", "read_fitbod", "read_garmin")


@pytest.fixture(scope="module")
async def server(saved, tmp_path_factory):
    async with another_server(saved.athlete, tmp_path_factory.mktemp("other")) as spotter:
        yield spotter


@pytest.fixture
async def browser(server):
    async with newcomer(server, name="New", timezone="Asia/Tokyo", units="imperial") as browser:
        yield browser


async def reconnect(athlete, chat):
    fitbod, garmin, intervals = (athlete.accounts[each] for each in ("fitbod", "garmin", "intervals"))
    await chat.connect_fitbod(fitbod.email, fitbod.password)
    await chat.connect_garmin(garmin.email, garmin.password)
    await chat.connect_intervals(intervals.key)
    await chat.connect_opengym(athlete.opengym.code())
    await chat.call("sync_sources")


async def said(browser, calls):
    """Each figure and word of every answer, by where it stands."""
    found = zip(calls, await answers(browser, calls), strict=True)
    whole = {(tool, str(given)): text if failed else json.loads(text) for (tool, given), (failed, text) in found}
    return {path: each for path, each in places(whole) if not isinstance(each, dict | list)}


def connections_aside(answered):
    about = {("get_coaching_snapshot", "sources"), ("get_trend", "note")}  # that note points to the notices
    keys = {path: (path[0][0], path[1] if path[1:] else None) for path in answered}
    return {path: answered[path] for path, key in keys.items() if key[1] != "notices" and key not in about}


async def test_every_kind_of_record_says_how_it_is_restored(saved, server):
    assert set(filter(is_exported, KINDS)) == kinds_of(server.services).keys()
    assert {kind_of(name, KINDS) for name in saved.rows} == KINDS.keys()


async def test_every_read_answers_the_same_on_another_server_and_after_reconnecting(athlete, browser):
    for each in await pending((await athlete.chat.person()).store, athlete.world.clock()):
        await athlete.call("answer_proposal", id=each.id, answer="reject")
    calls = [each for each in read_calls(athlete.ids) if each[0] not in ASKS_AN_APP]
    before = await said(athlete.browser, calls)

    page = await restore(browser, await export_of(athlete.browser))

    assert page.status == 200, page.alert
    assert all(f"Reconnect {app}" in page["reconnect"] for app in ("Fitbod", "Garmin", "openGym", "intervals.icu"))
    assert connections_aside(await said(browser, calls)) == connections_aside(before)
    await reconnect(athlete, browser.chat)
    assert await said(browser, calls) == before


async def test_what_is_restored_is_stored_as_it_was(athlete, browser, server):
    await restore(browser, await export_of(athlete.browser))

    kinds, then, now = kinds_of(server.services), await stored(athlete.browser), await stored(browser)
    for name, body in then.items():
        kind = kinds.get(name.partition("/")[0])
        if (
            kind
            and (kind.step or name in now)
            and kind.record.name not in ("connections", "proposals", "sync_progress")
        ):
            assert kind.record.validate(now[name], 1) == kind.record.validate(body, 1), name
    left_behind = {kind_of(name, KINDS) for name in then.keys() - now.keys()}
    assert left_behind == {
        *("secrets", "secrets/sign_ins", "fitbod_writes", "receipts", "uploads", "changes", "change_count"),
        *("undo", "undo_index", "fitbod_look_ups", "garmin_gaps_checked"),
    }


async def test_no_sign_in_or_pending_approval_comes_back_even_if_the_file_has_one(athlete, browser):
    export = await export_of(athlete.browser)
    export["records"].append({"name": "secrets/garmin", "version": 1, "content": {"token": "stolen"}})

    page = await restore(browser, export)

    assert "Proposals" in page["pending"]
    assert not [name for name in await stored(browser) if name.startswith("secrets")]
    assert "No proposal" in await browser.chat.error("answer_proposal", id=athlete.ids["proposal"], answer="approve")
    assert "reconnect" in await browser.chat.error("sync_sources")


async def test_importing_twice_or_into_the_same_account_changes_nothing(athlete, browser):
    export = await export_of(athlete.browser)
    await restore(browser, export)
    for account in (browser, athlete.browser):
        before = await stored(account)
        page = await restore(account, export)
        assert (await stored(account), "nothing in it to add" in page["summary"]) == (before, True)
        assert 'id="differs"' not in page.html


async def test_publishing_after_reconnecting_finds_the_copies_at_the_apps(athlete, browser):
    await athlete.call("publish_plan", dry_run=False)
    before = await athlete.call("publish_plan")
    await restore(browser, await export_of(athlete.browser))
    await reconnect(athlete, browser.chat)

    assert "unchanged" in str(before)
    assert await browser.chat.call("publish_plan") == before


async def test_an_injury_from_the_file_withdraws_what_was_published(athlete, browser):
    await athlete.call("publish_plan", dry_run=False)
    await browser.chat.call("save_injury", region="ankle", side="right", severity="severe")

    async def states():
        return {each.state for each in await (await athlete.chat.person()).store.read(COPIES)}

    assert "live" in await states()
    await restore(athlete.browser, await export_of(browser))
    assert await states() == {"gone"}


async def test_another_account_at_an_app_is_asked_about_first(athlete, browser):
    await restore(browser, await export_of(athlete.browser))
    other, before = athlete.world.fitbod.add_account("else@example.org"), await stored(browser)

    page = await browser.fill("/connect/fitbod", email=other.email, password=other.password)

    assert "That is a different account" in page.text
    assert (await stored(browser))["history/fitbod/2026-03"] == before["history/fitbod/2026-03"]


async def test_nothing_of_an_app_is_added_where_another_account_of_it_is_connected(athlete, browser):
    other = athlete.world.fitbod.add_account("third@example.org")
    await browser.chat.connect_fitbod(other.email, other.password)

    page = await restore(browser, await export_of(athlete.browser))

    assert ("another Fitbod account" in page["left-out"], "Fitbod" in page["reconnect"]) == (True, False)
    now = await stored(browser)
    assert ([name for name in now if "fitbod" in name], b"fitbod" in now["gyms"]) == (["secrets/fitbod"], False)
    assert "history/garmin/2026-03" in now


async def test_an_account_in_use_gets_no_approval_and_keeps_its_notes_on_decisions(athlete, browser):
    [phase, *_] = [each for each in (await athlete.call("get_coach_memory"))["decisions"] if each.get("from")]
    await athlete.call("remember", id=phase["id"], outcome="Went well")
    theirs = (await athlete.call("get_coach_memory"))["decisions"]
    await browser.chat.call("check_in", feeling="good")

    page = await restore(browser, export := await export_of(athlete.browser))

    assert (await stored(browser)).keys().isdisjoint(("exceptions", "disowned_tags", "approved_targets", "id_seed"))
    assert content(export, "exceptions")
    assert "Approved exceptions" in page["loosens"]
    ours = (await browser.chat.call("get_coach_memory"))["decisions"]
    assert [(each["text"], each.get("outcome")) for each in ours] == [(e["text"], e.get("outcome")) for e in theirs]


async def test_an_export_without_some_records_restores_the_rest_and_says_so(saved, athlete, browser):
    await saved.restore("history_months", "history/garmin", "imports", "plan_index", "id_seed", "injuries")

    page = await restore(browser, export := await export_of(athlete.browser))

    assert f"lacks {export['damaged_records']} records" in page["damaged"]
    listed = await browser.chat.call("list_workouts", start_date="2026-03-10", end_date="2026-03-10")
    assert [each["sources"] for each in listed["workouts"]] == [["fitbod"]]


async def survives_scrambling(athlete, server, seeds, names=None):
    """The fixture `athlete` fails the test if anything crashes."""
    export, outcomes = await export_of(athlete.browser), set()
    for seed in seeds:
        async with newcomer(server) as browser:
            before = await stored(browser)
            page = await restore(browser, scrambled(export, seed, names))
            outcomes.add(page.status)
            if page.status == 200:
                await answers(browser, read_calls(athlete.ids))
            else:
                assert ("Nothing was changed" in page.alert, await stored(browser)) == (True, before), seed
    assert outcomes == {200, 400}


async def test_a_scrambled_export_is_refused_whole_or_reads_without_a_crash(athlete, server):
    await survives_scrambling(athlete, server, range(4))
