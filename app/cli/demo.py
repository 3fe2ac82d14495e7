"""A throwaway gateway with one invented athlete."""

import asyncio
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from app.cli.running import reporting_errors
from app.cli.serving import Host, Port, listen, run_server
from app.coach.account.links import FIRST_LINK_NAME, address_of
from app.coach.sample import athlete
from app.engine.person import Person, Services
from app.main import create_app
from app.settings import Settings

commands = typer.Typer()


@commands.command()
def demo(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Serve a sample athlete with a year of invented data, and print their link. Nothing is kept."""
    _exit_on_signals()
    with reporting_errors(), listen(host, port) as listener, TemporaryDirectory(prefix="spotter-demo-") as folder:
        # Not read from the environment, which may name the host's own database.
        settings = Settings.model_construct(data_dir=Path(folder), providers=(), signup="invite")
        settings = settings.served_at(host, listener.getsockname()[1])
        run_server(settings, listener, asyncio.run(_prepare(settings)))


async def _prepare(settings: Settings) -> str:
    app = create_app(settings)
    services: Services = app.state.services
    async with app.router.lifespan_context(app):
        store, keys = await services.vault.create_person(None, ("link", "account"), {"link": FIRST_LINK_NAME})
        await athlete.fill(Person(store, services))
    return (
        f"{athlete.NAME}. Everything is deleted when you stop this with Ctrl-C.\n"
        f"Link: {address_of(services, keys['link'])}\n"
        f"Account key: {keys['account']}\n"
        f"Sign in with the key at {settings.address}/signin"
    )


def _exit_on_signals() -> None:
    """By default these end the process on the spot, which would leave the folder behind."""
    for each in signal.Signals:
        if each.name in ("SIGTERM", "SIGHUP"):
            signal.signal(each, lambda *_: sys.exit())
