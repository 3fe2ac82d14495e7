"""The `spotter` command."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Annotated

import typer
import uvicorn

from app import logs
from app.coach.background import SHUTDOWN_SECONDS
from app.errors import BadInput, SpotterError
from app.main import create_app, system_clock
from app.providers.contract import Account
from app.providers.garmin import CodeNeeded, Domain, Garmin
from app.providers.http import Http
from app.settings import Settings, load
from app.vault.database import Database
from app.vault.vault import INVITATION_LIFE, Vault

# Typer's own tracebacks can show local variables, passwords among them.
cli = typer.Typer(
    help="Spotter: one training history for your chat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Run the gateway and print the pairing address."""
    with _explained():
        settings = load()
        listener = _listen(host, port)
        settings = settings.served_at(host, listener.getsockname()[1])
        typer.echo(asyncio.run(_greeting(settings)))
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,  # a link's key is in its path
        forwarded_allow_ips=list(settings.trusted_proxies),
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        ws="none",
    )
    uvicorn.Server(config).run([listener])


@cli.command()
def invite(label: Annotated[str, typer.Argument(help="Your own word for this person. It is stored unsealed.")]) -> None:
    """Print a pairing address that works once."""

    async def run(settings: Settings) -> str:
        async with _vault(settings) as vault:
            return await _invitation(settings, vault, label.strip())

    with _explained():
        if not (label.strip() and label.isprintable() and len(label) <= 80):
            raise BadInput("Give a label of 1 to 80 characters, such as: spotter invite 'climbing partner'")
        typer.echo(asyncio.run(run(load())))
    typer.echo(f"It works once, for {INVITATION_LIFE.days} days.", err=True)


@cli.command()
def garmin_login(china: Annotated[bool, typer.Option("--china", help="The account is at garmin.cn.")] = False) -> None:
    """Sign in to Garmin on this computer, and print tokens to paste into the Garmin page."""
    with _explained():
        settings = load()
        email = typer.prompt("Garmin email", err=True)
        password = typer.prompt("Garmin password", hide_input=True, err=True)
        typer.echo(asyncio.run(_garmin_tokens(settings, email, password, "garmin.cn" if china else "garmin.com")))
    typer.echo("Paste that line into Spotter's Garmin page. It opens your Garmin account: keep no copy.", err=True)


@contextmanager
def _explained() -> Iterator[None]:
    logs.configure()
    try:
        yield
    except SpotterError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise BadInput(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host.") from None


@asynccontextmanager
async def _vault(settings: Settings) -> AsyncIterator[Vault]:
    try:
        database = Database(settings.data_dir)
    except OSError as error:
        raise BadInput(
            f"Cannot use {settings.data_dir}: {error.strerror}. Set SPOTTER_DATA_DIR to a folder of yours."
        ) from None
    try:
        await database.migrate()
        yield Vault(database, system_clock)
    finally:
        await database.close()


async def _greeting(settings: Settings) -> str:
    async with _vault(settings) as vault:
        if settings.signup == "open":
            return f"Pair at {settings.address}/connect"
        if await vault.count_people():
            return f"Pair at {settings.address}/connect with an address from: spotter invite LABEL"
        return f"Pair at {await _invitation(settings, vault, 'host')}"


async def _invitation(settings: Settings, vault: Vault, label: str) -> str:
    return f"{settings.address}/connect?invite={await vault.invite(label)}"


async def _garmin_tokens(settings: Settings, email: str, password: str, domain: Domain) -> str:
    http = Http()
    garmin = Garmin(http, system_clock, url=settings.garmin_url, strategies=settings.garmin_strategies)
    try:
        step: Account | CodeNeeded = await garmin.sign_in(email, password, domain)
        if isinstance(step, CodeNeeded):
            step = await garmin.finish_sign_in(step, typer.prompt(f"Code from Garmin ({step.method})", err=True))
        return garmin.export_tokens(step)
    finally:
        garmin.close()
        await http.aclose()
