"""What is derived from records: when it is kept, when it is stored, and when it is made again."""

from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select, update

from app.errors import Unavailable
from app.vault import summaries
from app.vault.records import Record
from app.vault.store import Store
from app.vault.tables import records
from app.vault.tables import summaries as table
from app.vault.vault import Vault
from tests.vault.test_store import NOTES, OTHER, adding, elsewhere, execute

JOINED = Record("joined", tuple[str, str])


class Joining:
    def __init__(self):
        self.runs = 0

    async def __call__(self, reader, glue):
        self.runs += 1
        [notes] = await reader.read_each([NOTES])
        return glue.join(notes) if isinstance(notes, tuple) else "damaged"


@pytest.fixture
def join():
    return Joining()


@pytest.fixture
async def person(vault):
    store, issued = await vault.create_person(None, ["link"])
    await store.change(adding("squat", "bench"))
    return store, issued["link"]


@pytest.fixture
def restarted(vault, clock, person):
    return lambda: elsewhere(vault, clock, person[1])


async def stored(vault):
    return await vault.database.rows(select(table))


async def test_a_summary_outlives_the_process_sealed_and_spares_its_inputs(vault, person, restarted, join, monkeypatch):
    assert await person[0].summary(JOINED, join, "+") == "squat+bench"
    await person[0].change(adding("unrelated", to=OTHER))
    monkeypatch.delattr(Store, "_load")

    assert (await (await restarted()).summary(JOINED, join, "+"), join.runs) == ("squat+bench", 1)
    [row] = await stored(vault)
    assert b"squat" not in row.sealed and "joined" not in row.slot


async def test_it_is_made_again_after_any_change_to_what_it_rests_on(vault, person, restarted, join, monkeypatch):
    await person[0].summary(JOINED, join, "+")

    await (await restarted()).change(adding("row"))
    assert await (await restarted()).summary(JOINED, join, "+") == "squat+bench+row"
    assert await (await restarted()).summary(JOINED, join, "-") == "squat-bench-row"
    await execute(vault, update(table).values(sealed=b"damaged"))
    await (await restarted()).summary(JOINED, join, "-")
    monkeypatch.setattr(summaries, "rules", lambda: b"newer")
    await (await restarted()).summary(JOINED, join, "-")

    assert (join.runs, len(await stored(vault))) == (5, 1)


async def test_nothing_is_stored_from_a_draft_or_from_damage(vault, person, restarted, join):
    async def drafted(draft):
        await adding("maybe")(draft)
        return await draft.summary(JOINED, join, "+")

    assert await person[0].change(drafted, dry_run=True) == "squat+bench+maybe"
    await execute(vault, update(records).values(sealed=b"damaged"))
    store = await restarted()
    for _ in range(2):
        store.damage_met.clear()
        assert (await store.summary(JOINED, join, "+"), store.damage_met) == ("damaged", {"notes"})

    assert (join.runs, await stored(vault)) == (2, [])


async def test_a_database_that_takes_no_writes_costs_no_answer(vault, person, join, monkeypatch):
    @asynccontextmanager
    async def full():
        raise Unavailable("full")
        yield

    monkeypatch.setattr(vault.database, "transaction", full)

    assert await person[0].summary(JOINED, join, "+") == "squat+bench"


async def test_summaries_go_with_what_must_leave_no_trace_and_with_their_owner(vault, person, join):
    async def forget(draft):
        draft.drop(NOTES)
        draft.drops_summaries = True

    await person[0].summary(JOINED, join, "+")
    await person[0].change(forget)
    assert await stored(vault) == []

    await person[0].summary(JOINED, join, "+")
    await vault.delete_person(person[0])
    assert await stored(vault) == []


async def test_nothing_is_stored_for_an_account_that_was_deleted_meanwhile(vault, person, join):
    await vault.delete_person(person[0])

    assert (await person[0].summary(JOINED, join, "+"), await stored(vault)) == ("", [])


async def test_a_write_that_rests_on_a_summary_is_reapplied_if_its_inputs_change(person, restarted, join):
    await person[0].summary(JOINED, join, "+")
    rivals = [await restarted()]

    async def copy(draft):
        draft.put(OTHER, (await draft.summary(JOINED, join, "+"),))
        if rivals:
            await rivals.pop().change(adding("row"))

    await person[0].change(copy)

    assert await person[0].read(OTHER) == ("squat+bench+row",)


async def test_what_a_draft_derived_stays_only_if_that_very_content_is_saved(person, join):
    def drafting(*later):
        async def apply(draft):
            await adding("row")(draft)
            await draft.derived(join, "+")
            for word in later:
                await adding(word)(draft)

        return apply

    await person[0].change(drafting())
    assert (await person[0].derived(join, "+"), join.runs) == ("squat+bench+row", 1)

    await person[0].change(drafting("curl"))
    assert await person[0].derived(join, "+") == "squat+bench+row+row+curl"


async def test_a_summary_that_was_under_way_leaves_no_trace_of_what_has_been_removed(vault, person, restarted, join):
    async def forget(draft):
        draft.drop(NOTES)
        draft.drops_summaries = True

    async def overtaken(reader, glue):
        joined = await join(reader, glue)
        await (await restarted()).change(forget)
        return joined

    await person[0].summary(JOINED, overtaken, "+")

    assert await stored(vault) == []


async def test_what_was_made_of_two_versions_of_a_record_is_not_used_when_the_first_returns(person):
    store = person[0]
    changes = [adding("new", to=OTHER)]

    async def count(reader):
        return len(await reader.read(OTHER))

    async def twice(reader, _):
        first = await reader.derived(count)
        if changes:
            await store.change(changes.pop())
        return first, await reader.derived(count)

    async def empty(draft):
        draft.drop(OTHER)

    async def slow(reader, given):
        found = await twice(reader, given)
        await store.change(empty)
        return found

    record = Record("counts", tuple[None, tuple[int, int]])
    await store.derived(count)
    assert await store.summary(record, slow, None) == (0, 1)
    assert await store.summary(record, twice, None) == (0, 0)


async def test_a_record_that_is_written_back_unchanged_may_have_been_derived_from(person, join):
    async def rewrite(draft):
        draft.changes[NOTES] = await draft.read(NOTES)

    await person[0].derived(join, "+")
    await person[0].change(rewrite)

    assert await person[0].derived(join, "+") == "squat+bench"


async def test_the_rules_are_those_of_the_code_that_started(vault, clock, tmp_path, monkeypatch):
    running = summaries.rules()
    summaries.rules.cache_clear()
    Vault(vault.database, clock)
    monkeypatch.setattr(summaries, "files", lambda _: tmp_path)  # an upgrade in place, before the restart

    assert summaries.rules() == running
