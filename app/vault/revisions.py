"""The revisions that the database has for some of one person's records, without opening them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.vault.cache import Revisions
from app.vault.database import Database
from app.vault.sealing import DataKey
from app.vault.tables import records

IN_SLOTS = (records.c.person_id == bindparam("person")) & records.c.slot.in_(bindparam("slots"))
_REVISIONS = select(records.c.slot, records.c.revision).where(IN_SLOTS)


async def stored_revisions(database: Database, key: DataKey, names: Iterable[str]) -> Revisions:
    slots = {key.slot(name): name for name in names}
    return _by_name(slots, await database.rows(_REVISIONS, person=key.person_id, slots=list(slots)))


async def are_unchanged(connection: AsyncConnection, key: DataKey, revisions: Revisions) -> bool:
    """In a transaction that has locked the person's row, they also stay so."""
    slots = {key.slot(name): name for name in revisions}
    rows = await connection.execute(_REVISIONS, {"person": key.person_id, "slots": list(slots)})
    return _by_name(slots, rows) == revisions


def _by_name(slots: dict[str, str], rows: Iterable[Any]) -> Revisions:
    return dict.fromkeys(slots.values(), 0) | {slots[row.slot]: row.revision for row in rows}
