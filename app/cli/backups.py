"""Backing up and restoring. Both are safe while the server runs."""

import asyncio
from contextlib import aclosing
from pathlib import Path
from typing import Annotated

import typer

from app.cli.running import reporting_errors, with_vault
from app.errors import BadInput
from app.settings import Settings
from app.vault import backups
from app.vault.database import Database

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Copy the database into one file. People's records stay sealed."""
    with reporting_errors() as settings:
        try:
            count = asyncio.run(_back_up(settings, file))
        except OSError as error:
            raise BadInput(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
    typer.echo(f"Wrote {file}. People in it: {count}.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file made by `spotter backup`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Erase the people who are in the database now.")] = False,
) -> None:
    """Load a backup into the database, SQLite or PostgreSQL."""
    with reporting_errors() as settings:
        count = with_vault(settings, lambda vault: backups.restore(vault.database, file, replace=replace))
    typer.echo(f"Restored {file}. People in it: {count}.")
    typer.echo("Links revoked since the backup work again, and Garmin may ask people to reconnect.", err=True)
    typer.echo("Chats that signed in by OAuth are as they were then: some come back, and some must sign in.", err=True)


async def _back_up(settings: Settings, file: Path) -> int:
    """Not through `with_vault`, which migrates: a backup is the way back from an upgrade."""
    url = settings.database_url
    async with aclosing(Database.postgres(url) if url else Database.sqlite_read_only(settings.sqlite_path)) as database:
        return await backups.back_up(database, file)
