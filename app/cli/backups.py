"""Backing up and restoring. Both are safe while the server runs."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.running import explained, with_vault
from app.errors import BadInput
from app.vault import backups

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Copy the database into one file. People's records stay sealed."""
    with explained() as settings:
        try:
            count = with_vault(settings, lambda vault: backups.back_up(vault.database, file))
        except OSError as error:
            raise BadInput(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
    typer.echo(f"Wrote {file}. People in it: {count}.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file made by `spotter backup`.")],
    replace: Annotated[bool, typer.Option("--replace", help="Erase the people who are in the database now.")] = False,
) -> None:
    """Load a backup into the database, SQLite or PostgreSQL."""
    with explained() as settings:
        count = with_vault(settings, lambda vault: backups.restore(vault.database, file, replace=replace))
    typer.echo(f"Restored {file}. People in it: {count}.")
    typer.echo("Links revoked since the backup work again, and Garmin may ask people to reconnect.", err=True)
