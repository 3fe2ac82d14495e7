"""The `spotter` command."""

import typer

from app.cli import backups, demo, garmin, link, people, serving

cli = typer.Typer(
    help="Spotter: one training history for your chat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks can show local variables, passwords among them
)
for module in (serving, demo, people, backups, garmin, link):
    cli.add_typer(module.commands)
