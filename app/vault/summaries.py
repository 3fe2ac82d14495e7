"""Derived values that are worth storing. They are sealed like records, but are never the only copy of anything."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.errors import Unavailable
from app.vault.cache import Derived
from app.vault.database import Database
from app.vault.records import Record
from app.vault.revisions import are_unchanged
from app.vault.sealing import BrokenSeal, DataKey
from app.vault.tables import people, summaries

_MINE = (summaries.c.person_id == bindparam("person")) & (summaries.c.slot == bindparam("slot"))
_LOAD, _DELETE = select(summaries.c.sealed).where(_MINE), delete(summaries).where(_MINE)
_LOCK_OWNER = select(people.c.id).where(people.c.id == bindparam("person")).with_for_update()


@cache
def rules() -> bytes:
    """A digest of Spotter's code and data, so that no change to a rule can leave an outdated summary in use."""
    digest = hashlib.sha256()
    for path in sorted(Path(str(files("app"))).rglob("*")):
        if path.suffix in (".py", ".toml"):
            digest.update(path.read_bytes())
    return digest.hexdigest().encode()


@dataclass(frozen=True)
class Summaries:
    """One person's."""

    key: DataKey
    database: Database

    async def load(self, record: Record[tuple[Any, Any]]) -> Derived | None:
        """None if it is missing, damaged or from other rules. Its inputs may have changed since."""
        slot = self._slot(record)
        for row in await self.database.rows(_LOAD, person=self.key.person_id, slot=slot):
            with suppress(BrokenSeal):
                made_by, inputs, body = self.key.open(row.sealed, slot, record.version).split(b"\n", 2)
                if made_by == rules():
                    given, content = record.validate(body, record.version)
                    return Derived(content, given, json.loads(inputs), stored_size=len(row.sealed))
        return None

    async def save(self, record: Record[tuple[Any, Any]], made: Derived) -> Derived:
        """Returns it as it would be loaded, and so free of the records that it was made from.

        It is not stored if they have changed meanwhile, since it would keep a trace of what has been removed.
        """
        person, slot, body = self.key.person_id, self._slot(record), record.encode((made.given, made.content))
        sealed = self.key.seal(b"\n".join((rules(), json.dumps(made.inputs).encode(), body)), slot, record.version)
        with suppress(Unavailable):  # a full disk should not stop people from reading
            async with self.database.transaction() as connection:
                exists = await connection.scalar(_LOCK_OWNER, {"person": person})
                if exists and await are_unchanged(connection, self.key, made.inputs):
                    await connection.execute(_DELETE, {"person": person, "slot": slot})
                    await connection.execute(insert(summaries).values(person_id=person, slot=slot, sealed=sealed))
        return replace(made, content=record.validate(body, record.version)[1], stored_size=len(sealed))

    async def drop_all(self, connection: AsyncConnection) -> None:
        await connection.execute(delete(summaries).where(summaries.c.person_id == self.key.person_id))

    def _slot(self, record: Record[Any]) -> str:
        return self.key.slot(f"summary/{record.name}")
