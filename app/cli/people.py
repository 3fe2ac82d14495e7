"""The host's commands for who uses the server."""

from datetime import datetime
from functools import partial
from typing import Annotated

import typer

from app.cli.running import reporting_errors, with_vault
from app.errors import BadInput
from app.settings import Settings
from app.vault import recovery, roster
from app.vault.vault import INVITATION_LIFE, Vault

commands = typer.Typer()


@commands.command()
def invite(
    label: Annotated[str, typer.Argument(help="Your word for this person. They see it, and it is stored unsealed.")],
) -> None:
    """Print a pairing address that works once."""
    with reporting_errors() as settings:
        if not (label.strip() and label.isprintable() and len(label) <= 80):
            raise BadInput("Give a label of 1 to 80 characters, such as: spotter invite 'climbing partner'")
        typer.echo(with_vault(settings, partial(invitation, settings, label.strip())))
    typer.echo(f"It works once, for {INVITATION_LIFE.days} days.", err=True)
    if settings.public_url is None:
        typer.echo("It opens on this computer only. For anyone else, set SPOTTER_PUBLIC_URL in .env.", err=True)


@commands.command()
def people(
    remove: Annotated[str | None, typer.Option(metavar="LABEL_OR_ID", help="Delete this person for good.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before removing.")] = False,
) -> None:
    """List who has paired, or remove one person."""
    with reporting_errors() as settings:
        if remove is None:
            typer.echo(_table(with_vault(settings, lambda vault: roster.everyone(vault.database))))
            return
        member = with_vault(settings, lambda vault: roster.find(vault.database, remove))
        if not yes:
            typer.confirm(f"Delete {member.label} and all their data for good?", abort=True)
        with_vault(settings, lambda vault: roster.remove(vault.database, member.id))
        typer.echo(f"Removed {member.label}.")


@commands.command()
def recover(who: Annotated[str, typer.Argument(metavar="LABEL_OR_ID", help="As `spotter people` lists them.")]) -> None:
    """Print a code with which someone who still has a full link can replace a lost account key."""
    with reporting_errors() as settings:
        member = with_vault(settings, lambda vault: roster.find(vault.database, who))
        typer.echo(with_vault(settings, lambda vault: recovery.issue_code(vault, member.id)))
    hours = int(recovery.RECOVERY_LIFE.total_seconds()) // 3600
    typer.echo(f"They enter it with their link at {settings.address}/recover, once, within {hours} hours.", err=True)
    typer.echo("Make sure that it is really them: with this code, whoever has their link owns the account.", err=True)


async def invitation(settings: Settings, label: str, vault: Vault) -> str:
    return f"{settings.address}/connect?invite={await vault.invite(label)}"


def _table(members: list[roster.Member]) -> str:
    if not members:
        return "Nobody has paired yet. Invite someone with: spotter invite LABEL"
    rows = [("ID", "LABEL", "JOINED (UTC)", "LAST SEEN (UTC)", "SIZE")]
    rows += [
        (each.id, each.label, _when(each.joined), _when(each.last_seen), f"{each.stored_bytes / 1000:,.0f} kB")
        for each in members
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _when(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else "never"
