"""All that the host can know of people without their keys."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, func, select, union_all

from app.errors import BadInput, Unavailable
from app.vault.database import Database
from app.vault.store import PersonGone
from app.vault.tables import credentials, grants, moment, people, records


@dataclass(frozen=True)
class Member:
    id: str
    label: str
    joined: datetime
    last_seen: datetime | None
    stored_bytes: int


async def everyone(database: Database) -> list[Member]:
    uses = union_all(*(select(each.c.person_id, each.c.used_at) for each in (credentials, grants))).subquery()
    seen = select(func.max(uses.c.used_at)).where(uses.c.person_id == people.c.id)
    size = select(func.sum(func.length(records.c.sealed))).where(records.c.person_id == people.c.id)
    query = select(people, seen.label("seen"), size.label("size")).order_by(people.c.created_at, people.c.id)
    return [
        Member(row.id, row.label, moment(row.created_at), row.seen and moment(row.seen), row.size or 0)
        for row in await database.rows(query)
    ]


async def find(database: Database, label_or_id: str) -> Member:
    found = [each for each in await everyone(database) if label_or_id in (each.id, each.label)]
    if len(found) != 1:
        problem = "Several people have that label: give the id." if found else "Nobody has that label or id."
        raise BadInput(f"{problem} `spotter people` lists them.")
    return found[0]


async def exists(database: Database, person_id: str) -> bool:
    return bool(await database.rows(select(people.c.id).where(people.c.id == person_id)))


async def label_of(database: Database, person_id: str) -> str:
    rows = await database.rows(select(people.c.label).where(people.c.id == person_id))
    if not rows:
        raise PersonGone
    return str(rows[0].label)


async def remove(database: Database, person_id: str) -> None:
    """Every other row of theirs goes with this one."""
    async with database.transaction() as connection:
        await connection.execute(delete(people).where(people.c.id == person_id))
    with suppress(Unavailable):  # they are deleted all the same
        await database.empty_log()
