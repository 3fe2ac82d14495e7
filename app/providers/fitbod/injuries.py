"""The words in each of the person's injuries. The list was empty when it was captured, so no field is known."""

import re
from collections.abc import Iterator

from app.providers.fields import identifier, instant
from app.providers.fitbod.client import Client
from app.providers.fitbod.privacy import passed_on
from app.providers.fitbod.resources import records

_BOOKKEEPING = re.compile(r"id|.*(_id|Id)|links")


async def read_injuries(client: Client) -> list[tuple[str | None, str]]:
    """Each entry's id and its words, of which there may be none."""
    rows = await records(client, "injuries")
    return [(identifier(row.get("id")), ", ".join(_words("", passed_on(row, most=50)))) for row in rows]


def _words(name: str, node: object) -> Iterator[str]:
    if isinstance(node, dict):
        for key, each in node.items():
            if not _BOOKKEEPING.fullmatch(key) and key != "relationships":
                yield from _words(key, each)
    elif isinstance(node, list):
        for each in node:
            yield from _words(name, each)
    elif words := name if node is True else node if isinstance(node, str) and not instant(node) else "":
        yield re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words)
