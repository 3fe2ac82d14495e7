"""Signing in to Garmin from the person's own computer, where Garmin rarely limits it."""

import asyncio
from contextlib import aclosing, closing
from typing import Annotated

import typer

from app.cli.running import reporting_errors
from app.engine.access import CodeNeeded
from app.main import system_clock
from app.providers.garmin.api import Garmin
from app.providers.garmin.api.hosts import Domain
from app.providers.http import Http
from app.settings import Settings

commands = typer.Typer()


@commands.command()
def garmin_login(china: Annotated[bool, typer.Option("--china", help="The account is at garmin.cn.")] = False) -> None:
    """Sign in to Garmin on this computer, and print tokens to paste into the Garmin page."""
    with reporting_errors() as settings:
        email = typer.prompt("Garmin email", err=True)
        password = typer.prompt("Garmin password", hide_input=True, err=True)
        typer.echo(asyncio.run(_tokens(settings, email, password, "garmin.cn" if china else "garmin.com")))
    typer.echo("Paste that line into Spotter's Garmin page. It opens your Garmin account: keep no copy.", err=True)


async def _tokens(settings: Settings, email: str, password: str, domain: Domain) -> str:
    async with aclosing(Http()) as http:
        with closing(
            Garmin(http, system_clock, url=settings.garmin_url, strategies=settings.garmin_strategies)
        ) as garmin:
            step = await garmin.sign_in(email, password, domain)
            if isinstance(step, CodeNeeded):
                step = await garmin.finish_sign_in(step, typer.prompt(f"Code from Garmin ({step.method})", err=True))
            return garmin.export_tokens(step)
