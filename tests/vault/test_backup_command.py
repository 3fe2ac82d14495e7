"""`spotter backup` leaves its source as it found it."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from app import logs
from app.cli import cli
from app.vault import backups, migrating
from tests.vault.test_operating import joined, notes_behind

NEXT_MIGRATION = """
import sqlalchemy
from alembic import op

revision, down_revision = "next", "{head}"


def upgrade():
    op.add_column("people", sqlalchemy.Column("added", sqlalchemy.String))
"""


@pytest.fixture
def back_up(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logs, "configure", lambda form: None)

    async def invoke(place, folder=tmp_path):
        env = {"SPOTTER_DATABASE_URL": place} if "://" in place else {"SPOTTER_DATA_DIR": str(folder)}
        return await asyncio.to_thread(CliRunner().invoke, cli, ["backup", "copy.db"], env=env, catch_exceptions=False)

    return invoke


async def test_a_newer_release_copies_the_schema_that_it_finds(
    vault, open_vault, place, back_up, tmp_path, monkeypatch
):
    _, link = await joined(vault)
    scripts = shutil.copytree(Path(migrating.__file__).parent / "migrations", tmp_path / "migrations")
    [(head,)] = await vault.database.rows(text("SELECT * FROM alembic_version"))
    (scripts / "versions/next.py").write_text(NEXT_MIGRATION.format(head=head))
    monkeypatch.setattr(migrating, "SCRIPTS", str(scripts))

    assert "People in it: 1" in (await back_up(place)).output

    assert await vault.database.rows(text("SELECT * FROM alembic_version")) == [(head,)]
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [(head,)]
    monkeypatch.setattr(migrating, "SCRIPTS", "app.vault:migrations")
    rolled_back = await open_vault("rolled_back.db")
    await backups.restore(rolled_back.database, tmp_path / "copy.db", replace=False)
    assert await notes_behind(rolled_back, link) == ("first",)


async def test_a_stopped_servers_file_stays_the_same_to_the_byte(open_vault, back_up, tmp_path):
    vault = await open_vault("odd #1?/spotter.db")
    await joined(vault)
    await vault.aclose()
    before = (tmp_path / "odd #1?/spotter.db").read_bytes()
    assert "People in it: 1" in (await back_up("", tmp_path / "odd #1?")).output
    assert (tmp_path / "odd #1?/spotter.db").read_bytes() == before


async def test_a_mistyped_folder_is_named_and_not_made(back_up, tmp_path):
    result = await back_up("", tmp_path / "typo")
    assert (result.exit_code, "SPOTTER_DATA_DIR" in result.output, list(tmp_path.iterdir())) == (1, True, [])


async def test_an_empty_postgres_database_gives_no_backup(back_up, new_postgres, tmp_path):
    result = await back_up(new_postgres())
    assert (result.exit_code, "no tables" in result.output, list(tmp_path.iterdir())) == (1, True, [])
