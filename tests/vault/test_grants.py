import asyncio

import pytest
from sqlalchemy import select, update

from app.vault import backups, grants, roster, tables, tokens
from app.vault.tokens import CodeRequest, InvalidGrant
from tests.vault.test_operating import joined
from tests.vault.test_store import NOTES, execute

ASKED = CodeRequest(client_id="a-client", redirect_uri="http://127.0.0.1/callback", code_challenge="a-challenge")


@pytest.fixture
async def store(vault):
    return (await joined(vault))[0]


async def granted(vault, store, name="A chat", scope="read write"):
    return await tokens.exchange(vault, await grants.create(vault, store, name, scope, ASKED), ASKED)


async def refreshed(vault, pair):
    return await tokens.refresh(vault, pair.refresh, ASKED.client_id)


async def rows(vault):
    """Of each token: its kind, and whether it has a wrapped key and a salt."""
    found = await vault.database.rows(select(tables.tokens))
    return sorted((row.kind, bool(row.wrapped_key), bool(row.salt)) for row in found)


async def test_replicas_at_once_spend_a_code_once_and_give_one_refreshed_pair(vault, store, open_vault, place):
    replicas = [vault, await open_vault(place)] * 3
    code = await grants.create(vault, store, "A chat", "read", ASKED)

    tries = await asyncio.gather(*(tokens.exchange(each, code, ASKED) for each in replicas), return_exceptions=True)
    [pair] = [each for each in tries if not isinstance(each, InvalidGrant)]
    for _ in range(3):
        [pair] = set(await asyncio.gather(*(refreshed(each, pair) for each in replicas)))

    assert await (await tokens.unlock(replicas[1], pair.access)).store.read(NOTES) == ("first",)


async def test_a_refresh_that_races_a_revocation_leaves_nothing(vault, store, open_vault, place):
    other = await open_vault(place)
    for turns in range(0, 40, 8):
        pair = await granted(vault, store)
        racing = asyncio.create_task(refreshed(other, pair))
        for _ in range(turns):
            await asyncio.sleep(0)
        await tokens.revoke(vault, pair.refresh)
        [outcome] = await asyncio.gather(racing, return_exceptions=True)
        assert (isinstance(outcome, tokens.TokenPair | InvalidGrant), await rows(vault)) == (True, [])


async def test_what_has_run_out_keeps_nothing_that_unwraps(vault, store, clock):
    await grants.create(vault, store, "Never collected", "read", ASKED)
    pair = await refreshed(vault, await granted(vault, store))
    live = [("access", True, False), ("refresh", True, False)]
    assert await rows(vault) == sorted([*live, live[0], ("code", True, False), ("refresh", False, True)])

    clock.advance(minutes=11)
    await tokens.unlock(vault, pair.access)
    assert await rows(vault) == sorted([*live, ("refresh", False, False)])

    clock.advance(days=180)
    await grants.create(vault, store, "Another", "read", ASKED)
    assert (await rows(vault), len(await vault.database.rows(select(tables.grants)))) == ([("code", True, False)], 1)


async def test_a_client_that_keeps_refreshing_fills_no_disk(vault, store, clock, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_SPENT", 2)
    pair = await granted(vault, store)
    for _ in range(5):
        clock.advance(seconds=1)
        pair = await refreshed(vault, pair)
    assert [kind for kind, *_ in await rows(vault)] == ["access"] * 2 + ["refresh"] * 3


async def test_editing_the_database_widens_no_token(vault, store):
    pair = await granted(vault, store, scope="read")
    await execute(vault, update(tables.tokens).values(kind="access"))
    assert await tokens.unlock(vault, pair.refresh) is None
    assert (await tokens.unlock(vault, pair.access)).scope == "read"
    await execute(vault, update(tables.grants).values(scope="read write"))
    assert await tokens.unlock(vault, pair.access) is None


async def test_the_longest_unused_makes_room(vault, store, monkeypatch):
    monkeypatch.setattr(grants, "MAX_GRANTS", 3)
    pairs = [await granted(vault, store, name) for name in "abc"]
    await tokens.unlock(vault, pairs[0].access)
    await granted(vault, store, "d")
    assert [each.name for each in await grants.grants_of(vault, store)] == ["a", "c", "d"]
    assert await tokens.unlock(vault, pairs[1].access) is None


async def test_a_backup_moves_grants_and_holds_no_token_name_or_client(vault, open_vault, tmp_path):
    old = await open_vault("old.db")
    first = await granted(old, (await joined(old))[0])
    second = await refreshed(old, first)
    await backups.back_up(old.database, tmp_path / "backup.db")
    await backups.restore(vault.database, tmp_path / "backup.db", replace=False)

    assert await refreshed(vault, first) == second
    assert await (await tokens.unlock(vault, second.access)).store.read(NOTES) == ("first",)
    private = [first.access, first.refresh, second.access, second.refresh, "A chat", ASKED.client_id]
    assert [each for each in private if each.encode() in (tmp_path / "backup.db").read_bytes()] == []


async def test_after_a_restore_tokens_are_as_they_were_at_the_backup(vault, store, tmp_path):
    first = await granted(vault, store)
    await backups.back_up(vault.database, tmp_path / "backup.db")
    second = await refreshed(vault, first)
    await backups.restore(vault.database, tmp_path / "backup.db", replace=True)

    with pytest.raises(InvalidGrant):
        await refreshed(vault, second)
    assert [bool(await tokens.unlock(vault, each.access)) for each in (first, second)] == [True, False]


async def test_the_host_sees_a_grants_use_as_a_visit_and_removes_it_with_its_owner(vault, store, clock):
    pair = await granted(vault, store)
    clock.advance(days=1)
    await tokens.unlock(vault, pair.access)
    assert (await roster.find(vault.database, "friend")).last_seen == clock.now
    await roster.remove(vault.database, store.person_id)
    assert not any([await vault.database.rows(select(table)) for table in tables.metadata.sorted_tables])
