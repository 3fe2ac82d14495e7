import asyncio
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, select, update

from app.errors import BadInput, Conflict, Damaged
from app.vault import cache
from app.vault import store as store_module
from app.vault.records import Record
from app.vault.store import PersonGone
from app.vault.tables import credentials, metadata, people, records
from app.vault.vault import InvitationSpent, Vault

NOTES = Record("notes", tuple[str, ...])
OTHER = Record("other", tuple[str, ...])


def adding(*words, to=NOTES):
    async def apply(draft):
        draft.put(to, (*await draft.read(to), *words))

    return apply


async def execute(vault, statement):
    async with vault.database.transaction() as connection:
        await connection.execute(statement)


async def elsewhere(vault, clock, link):
    """The same person's store in another process, with a cache of its own."""
    return (await Vault(vault.database, clock).unlock(link, ["link"])).store


@pytest.fixture
async def person(vault):
    store, issued = await vault.create_person(None, ["link"])
    return store, issued["link"]


async def test_the_migrations_make_the_tables_that_the_code_expects(vault):
    async with vault.database.transaction() as connection:
        assert await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), metadata)) == []


async def test_a_change_is_whole_or_nothing(person):
    store, _ = person

    async def failing(draft):
        draft.put(NOTES, ("half",))
        raise BadInput

    with pytest.raises(BadInput):
        await store.change(failing)
    assert await store.read(NOTES) == ()


@pytest.mark.parametrize("move", ["to another person", "to another record", "to another version"])
async def test_a_moved_ciphertext_does_not_open(vault, clock, person, move):
    store, link = person
    stranger, issued = await vault.create_person(None, ["link"])
    await store.change(adding("secret"))
    changes, link, record = {
        "to another person": (
            {"person_id": stranger.person_id, "slot": stranger.key.slot("notes")},
            issued["link"],
            NOTES,
        ),
        "to another record": ({"slot": store.key.slot("other")}, link, OTHER),
        "to another version": ({"version": 2}, link, replace(NOTES, upgrades=(list,))),
    }[move]
    await execute(vault, update(records).values(changes))
    with pytest.raises(Damaged):
        await (await elsewhere(vault, clock, link)).read(record)


async def test_a_link_cannot_be_promoted_in_the_database(vault, person):
    await execute(vault, update(credentials).values(kind="account"))
    assert await vault.unlock(person[1], ["account"]) is None


async def test_every_write_has_a_fresh_nonce(vault, person):
    seen = set()
    for words in (("a",), ("b",), ("a",)):

        async def put(draft, words=words):
            draft.put(NOTES, words)

        await person[0].change(put)
        seen.add((await vault.database.rows(select(records.c.sealed)))[0].sealed[:12])
    assert len(seen) == 3


async def test_an_old_format_is_upgraded_and_a_newer_one_refused(vault, clock, person):
    store, link = person
    shouting = replace(NOTES, upgrades=(lambda old: [each.upper() for each in old],))
    await store.change(adding("old"))
    await (await elsewhere(vault, clock, link)).change(adding("new", to=shouting))
    assert await (await elsewhere(vault, clock, link)).read(shouting) == ("OLD", "new")
    with pytest.raises(Damaged, match="newer release"):
        await (await elsewhere(vault, clock, link)).read(NOTES)


async def test_a_stale_change_is_applied_again_to_the_newer_record(vault, clock, person):
    store, link = person
    await store.read(NOTES)
    await (await elsewhere(vault, clock, link)).change(adding("theirs"))
    await store.change(adding("ours"))
    assert await store.read(NOTES) == ("theirs", "ours")


async def test_a_change_that_keeps_losing_fails_after_four_tries_with_nothing_written(vault, clock, person):
    store, link = person
    rival = await elsewhere(vault, clock, link)

    async def outrun(draft):
        await adding("ours")(draft)
        await rival.change(adding("theirs"))

    with pytest.raises(Conflict):
        await store.change(outrun)
    assert await store.read(NOTES) == ("theirs",) * 4


async def test_the_cache_notices_another_process_at_the_next_request(vault, clock, person):
    store, link = person
    await store.change(adding("first"))
    await (await elsewhere(vault, clock, link)).change(adding("second"))
    assert await (await vault.unlock(link, ["link"])).store.read(NOTES) == ("first", "second")


async def test_concurrent_changes_all_land(person):
    await asyncio.gather(*(person[0].change(adding(str(n))) for n in range(20)))
    assert await person[0].read(NOTES) == tuple(map(str, range(20)))


async def test_nothing_is_committed_for_a_deleted_person(vault, person):
    await execute(vault, delete(people))
    with pytest.raises(PersonGone):
        await person[0].change(adding("late"))
    assert not await vault.database.rows(select(records))


async def test_a_full_account_refuses_more(vault, clock, person, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_STORED_BYTES", 200)
    await person[0].change(adding("fits"))
    with pytest.raises(BadInput, match="nothing was saved"):
        await person[0].change(adding("x" * 200))
    assert await (await elsewhere(vault, clock, person[1])).read(NOTES) == ("fits",)


async def test_an_invitation_works_once_even_in_a_race(vault):
    code = await vault.invite("friend")
    outcomes = await asyncio.gather(*(vault.create_person(code, ["link"]) for _ in range(3)), return_exceptions=True)
    assert sum(isinstance(each, InvitationSpent) for each in outcomes) == 2


async def test_invitations_and_browser_sign_ins_expire(vault, clock, person):
    code, cookie = await vault.invite("friend"), await vault.issue(person[0], "browser")
    clock.advance(days=31)
    assert not await vault.is_invited(code)
    assert await vault.unlock(cookie, ["browser"]) is None
    assert await vault.unlock(person[1], ["link"])


async def test_what_is_derived_is_kept_until_a_record_that_it_read_changes(vault, clock, person):
    store, link = person
    runs = []

    async def joined(reader, glue):
        runs.append(glue)
        return glue.join(await reader.read(NOTES))

    async def drafted(draft):
        await adding("draft")(draft)
        return await draft.derived(joined, "+")

    await store.change(adding("a", "b"))
    assert await store.derived(joined, "+") == "a+b"
    await store.change(adding("unrelated", to=OTHER))
    assert (await store.derived(joined, "+"), runs) == ("a+b", ["+"])
    assert await store.change(drafted, dry_run=True) == "a+b+draft"
    assert (await store.derived(joined, "+"), await store.derived(joined, "-")) == ("a+b", "a-b")
    await store.change(adding("c"))
    assert await store.derived(joined, "+") == "a+b+c"
    await (await elsewhere(vault, clock, link)).change(adding("d"))
    await store.catch_up()
    assert await store.derived(joined, "+") == "a+b+c+d"


async def test_a_request_sees_later_commits_however_small_the_cache(vault, clock, person, monkeypatch):
    monkeypatch.setattr(cache, "MAX_RECENT_BYTES", 1000)
    monkeypatch.setattr(cache, "MAX_EARLIER_BYTES", 1000)
    monkeypatch.setattr(cache, "MAX_BYTES_A_PERSON", 500)
    small = Vault(vault.database, clock)
    earlier = (await small.unlock(person[1], ["link"])).store
    await earlier.read(NOTES)
    for _ in range(5):
        await (await small.create_person(None, ["link"]))[0].change(adding("x" * 200))
    for word in ("short", "long" * 200):
        await (await small.unlock(person[1], ["link"])).store.change(adding(word))
        assert (await earlier.read(NOTES))[-1] == word
