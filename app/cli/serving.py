"""Running the gateway."""

import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

import typer
import uvicorn
from filelock import FileLock, Timeout

from app.cli.people import invitation
from app.cli.running import reporting_errors, with_vault
from app.engine.background import SHUTDOWN_SECONDS
from app.errors import BadInput
from app.main import create_app
from app.records.exercises import built_in_catalogue
from app.settings import Settings
from app.templating import compile_templates
from app.vault.vault import HOST_LABEL, Vault

# Traefik reuses an idle connection for 90 s. If we closed one first, a request sent at that moment would get a 502.
KEEP_ALIVE_SECONDS = 120

commands = typer.Typer()

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


@commands.command()
def serve(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run the gateway and print the pairing address."""
    with reporting_errors() as settings, listen(host, port) as listener:
        settings = settings.served_at(host, listener.getsockname()[1])
        greeting = with_vault(settings, partial(_greeting, settings))
        with _only_server(settings):
            run_server(settings, listener, greeting)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise BadInput(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host.") from None


def run_server(settings: Settings, listener: socket.socket, greeting: str = "") -> None:
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,  # a link's key is in its path
        forwarded_allow_ips=list(settings.trusted_proxies),
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        ws="none",
    )
    typer.echo(greeting)  # only now: building the app can refuse the settings
    _avoid_pauses()
    uvicorn.Server(config).run([listener])


def _avoid_pauses() -> None:
    """Whatever holds up the event loop holds up everyone."""
    compile_templates()
    built_in_catalogue()
    gc.freeze()  # what has been loaded stays for good, and need not be walked again and again
    gc.set_threshold(4000, 5, 200)  # young collections stay small, and a walk of the whole cache is rare
    sys.setswitchinterval(0.001)  # a call waits this long for a thread that reads a file, a dozen times over


@contextmanager
def _only_server(settings: Settings) -> Iterator[None]:
    """On SQLite the write queue lives in one process's memory, so a second server would bypass it."""
    if settings.database_url:
        yield
        return
    try:
        lock = FileLock(settings.data_dir / "serving.lock", timeout=0, mode=0o600).acquire()
    except Timeout:
        raise BadInput(
            f"Another Spotter is serving {settings.data_dir}. Stop it, or set SPOTTER_DATABASE_URL to run several."
        ) from None
    with lock:
        yield


async def _greeting(settings: Settings, vault: Vault) -> str:
    if settings.signup == "open":
        return f"Pair at {settings.address}/connect"
    if await vault.count_people():
        return f"Pair at {settings.address}/connect with an address from: spotter invite LABEL"
    return f"Pair at {await invitation(settings, HOST_LABEL, vault)}"
