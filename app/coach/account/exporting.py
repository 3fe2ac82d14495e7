"""All that Spotter holds of a person, to take away. docs/using.md describes the format."""

import json
from collections.abc import Iterator
from contextlib import suppress

from app.coach.account.grants import grants_of
from app.engine.connections import SECRETS
from app.engine.person import Person
from app.engine.results import compact
from app.errors import Damaged
from app.records.memory import ID_SEED, id_seed
from app.vault.credentials import LINK_KINDS

FORMAT = 1
# The kinds of record that are neither exported nor restored. The seed of ids goes in the head, since most have none.
NOT_EXPORTED = (SECRETS, ID_SEED)


async def everything(person: Person) -> Iterator[bytes]:
    """One JSON document, in pieces. Records are taken as stored, so that no new kind can be forgotten."""
    held = await person.services.vault.credentials_of(person.store, (*LINK_KINDS, "browser"))
    access = [{"kind": it.kind, "name": it.name, "created_at": it.created_at, "used_at": it.used_at} for it in held]
    grants = [
        {"name": it.name, "scope": it.scope, "created_at": it.created_at, "used_at": it.used_at}
        for it in await grants_of(person)
    ]
    head = {"format": FORMAT, "exported_at": person.now(), "links_and_browsers": access, "grants": grants or None}
    with suppress(Damaged):
        head["id_seed"] = await id_seed(person.store)
    return _document(compact(head), await person.store.everything())


def is_exported(name: str) -> bool:
    return all(name.partition("/")[0] != each.name for each in NOT_EXPORTED)


def _document(head: str, records: Iterator[tuple[str, int, bytes] | None]) -> Iterator[bytes]:
    yield head.removesuffix("}").encode() + b',"records":['
    damaged, separator = 0, b"\n"
    for record in records:
        if record is None:
            damaged += 1
        elif is_exported(record[0]):
            name, version, content = record
            yield separator + b'{"name":%b,"version":%d,"content":%b}' % (json.dumps(name).encode(), version, content)
            separator = b",\n"
    yield b'\n],"damaged_records":%d}\n' % damaged
