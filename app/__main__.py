"""`python -m app` is the `spotter` command."""

from app.cli import cli

cli(prog_name="spotter")
