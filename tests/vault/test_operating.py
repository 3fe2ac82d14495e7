import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select, text

from app.errors import BadInput, Damaged, Unavailable
from app.vault import backups, roster
from app.vault.tables import metadata
from tests.servers import free_port
from tests.vault.test_store import NOTES, OTHER, adding, execute


async def notes_behind(vault, link, record=NOTES):
    return await (await vault.unlock(link, ["link"])).store.read(record)


async def joined(vault, label="friend"):
    store, issued = await vault.create_person(await vault.invite(label), ["link"])
    await store.change(adding("first"))
    return store, issued["link"]


async def test_a_backup_taken_under_load_restores_one_consistent_moment(vault, open_vault, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_ROWS_AT_A_TIME", 1)
    store, link = await joined(vault)

    async def both(draft):
        await adding("more")(draft)
        await adding("more", to=OTHER)(draft)

    backup = asyncio.create_task(backups.back_up(vault.database, tmp_path / "backup.db"))
    while not backup.done():
        await store.change(both)
    restored = await open_vault("restored.db")
    assert await backups.restore(restored.database, tmp_path / "backup.db", replace=False) == await backup == 1
    assert await notes_behind(restored, link) == ("first", *await notes_behind(restored, link, OTHER))
    assert (tmp_path / "backup.db").stat().st_mode & 0o777 == 0o600


async def test_a_backup_moves_a_host_from_sqlite(vault, open_vault, tmp_path):
    old = await open_vault("old.db")
    _, link = await joined(old)
    await backups.back_up(old.database, tmp_path / "backup.db")
    await backups.restore(vault.database, tmp_path / "backup.db", replace=False)
    assert await notes_behind(vault, link) == ("first",)


async def test_replacing_needs_saying_and_a_running_server_notices(vault, tmp_path):
    store, link = await joined(vault)
    await backups.back_up(vault.database, tmp_path / "backup.db")
    await store.change(adding("later"))
    with pytest.raises(BadInput, match="--replace"):
        await backups.restore(vault.database, tmp_path / "backup.db", replace=False)
    assert await notes_behind(vault, link) == ("first", "later")
    await backups.restore(vault.database, tmp_path / "backup.db", replace=True)
    assert await notes_behind(vault, link) == ("first",)


@pytest.mark.parametrize("kept", [0, 100, 20_000])
async def test_a_cut_off_backup_restores_nothing(open_vault, tmp_path, kept):
    vault, file = await open_vault("spotter.db"), tmp_path / "backup.db"
    _, link = await joined(vault)
    await backups.back_up(vault.database, file)
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(BadInput, match="Nothing was restored"):
        await backups.restore(vault.database, file, replace=True)
    with pytest.raises(BadInput, match="never overwrites"):
        await backups.back_up(vault.database, file)
    assert await notes_behind(vault, link) == ("first",)


async def test_a_newer_database_or_backup_is_refused_untouched(vault, open_vault, place, tmp_path):
    await backups.back_up(vault.database, tmp_path / "backup.db")
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup, backup:
        backup.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Damaged, match="newer release"):
        await backups.restore(vault.database, tmp_path / "backup.db", replace=True)
    await execute(vault, text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Damaged, match="newer release"):
        await open_vault(place)
    assert await vault.database.rows(text("SELECT * FROM alembic_version")) == [("9999",)]


async def test_the_host_sees_label_last_visit_and_size_and_can_remove_one(vault, clock):
    _, link = await joined(vault, "runner")
    clock.advance(days=1)
    await vault.unlock(link, ["link"])
    member = await roster.find(vault.database, "runner")
    assert (member.last_seen, member.stored_bytes > 0) == (clock.now, True)
    await roster.remove(vault.database, member.id)
    assert not any([await vault.database.rows(select(table)) for table in metadata.sorted_tables])


async def test_a_shared_label_is_never_guessed_at(vault):
    await joined(vault), await joined(vault)
    with pytest.raises(BadInput, match="give the id"):
        await roster.find(vault.database, "friend")


async def test_a_database_that_is_down_is_told_plainly(open_vault):
    with pytest.raises(Unavailable, match="tell the host"):
        await open_vault(f"postgresql://spotter@127.0.0.1:{free_port()}/spotter")


async def test_restoring_someone_who_was_removed_shows_the_backup_and_takes_writes(vault, tmp_path):
    store, link = await joined(vault)
    await backups.back_up(vault.database, tmp_path / "backup.db")
    for _ in range(3):
        await store.change(adding("later"))
    await roster.remove(vault.database, store.person_id)
    await backups.restore(vault.database, tmp_path / "backup.db", replace=False)
    assert await notes_behind(vault, link) == ("first",)
    await store.change(adding("again"))
    assert await notes_behind(vault, link) == ("first", "again")


async def test_a_backup_that_may_not_be_read_is_not_called_damaged(vault, tmp_path, monkeypatch):
    await backups.back_up(vault.database, tmp_path / "backup.db")
    monkeypatch.setattr(backups.os, "access", lambda *_: False)  # root reads whatever the mode says
    with pytest.raises(BadInput, match="may not read"):
        await backups.restore(vault.database, tmp_path / "backup.db", replace=False)


@pytest.mark.parametrize(("label", "still_works"), [("host", False), ("friend", True)])
async def test_the_hosts_pairing_ends_the_addresses_that_earlier_starts_printed(vault, label, still_works):
    earlier = await vault.invite(label)
    await joined(vault, label)
    assert await vault.is_invited(earlier) == still_works
