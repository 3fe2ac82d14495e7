"""Finding out what the providers really answer."""

from collections.abc import Iterator

import typer

from app.cli.link import ask
from app.cli.running import explained
from app.errors import BadInput
from app.training.values import Json

commands = typer.Typer()


@commands.command()
def doctor() -> None:
    """Try every read of the apps connected to the link in SPOTTER_LINK, and print keys and types, never values."""
    with explained() as settings:
        reads = ask(settings, "/doctor").get("reads")
        if not reads:
            raise BadInput("This link's person has connected no app, so there is nothing to try. Connect one first.")
    for read in reads:
        typer.echo("\n".join(_lines(read)))
    failed = [f"{each['source']} {each['read']}" for each in reads if each["problem"]]
    typer.echo(f"\n{len(reads) - len(failed)} of {len(reads)} reads worked.")
    if failed:
        typer.echo(f"Failed: {', '.join(failed)}.")
        raise typer.Exit(1)


def _lines(read: Json) -> Iterator[str]:
    yield f"{'FAILED' if read['problem'] else 'ok':6} {read['source']} {read['read']}"
    if read["problem"]:
        yield f"  {read['problem']}"
    for reply in read["replies"]:
        yield f"  GET {reply['path']} -> {reply['status'] or 'no answer'}"
        yield from (f"    {line}" for line in reply["shape"])
