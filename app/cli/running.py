"""What every command shares: settings, the vault, and failures told in plain words."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager

import typer

from app import logs
from app.errors import SpotterError
from app.main import open_vault, system_clock
from app.settings import Settings, load, misspelt
from app.vault.migrating import migrate
from app.vault.vault import Vault


@contextmanager
def reporting_errors() -> Iterator[Settings]:
    """The host's settings. An expected failure inside the block is printed, and exits with 1."""
    try:
        settings = load()
        logs.configure(settings.log_format)
        for warning in misspelt():
            typer.echo(warning, err=True)
        yield settings
    except SpotterError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


def with_vault[R](settings: Settings, work: Callable[[Vault], Awaitable[R]]) -> R:
    async def run() -> R:
        async with aclosing(open_vault(settings, system_clock)) as vault:
            await migrate(vault.database)
            return await work(vault)

    return asyncio.run(run())
