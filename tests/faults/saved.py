"""The athlete's records at one moment, to go back to, since making them takes seconds."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from app.vault.tables import people, records
from tests.faults.athlete import Athlete, kind_of, kinds_of_record

KINDS = kinds_of_record()


@dataclass
class Saved:
    athlete: Athlete
    now: datetime
    rows: dict[str, dict]  # by the record's name

    @classmethod
    async def of(cls, athlete):
        await athlete.call("sync_sources")
        await athlete.world.settle()
        store = (await athlete.chat.person()).store
        rows = {row.slot: row._asdict() for row in await _database(athlete).rows(select(records))}
        named = {name: rows[store.key.slot(name)] for name, _, _ in await store.everything()}
        return cls(athlete, athlete.world.clock(), named)

    async def restore(self, *damaged):
        """With the last byte cut from every record of the `damaged` kinds, or of part of a kind: "history/garmin"."""
        for line in self.athlete.lines.values():
            line.fault, line.struck = None, 0
        await self.athlete.world.settle()
        self.athlete.world.clock.now = self.now
        rows = [
            row | {"sealed": row["sealed"][:-1]} if kind_of(name, [*KINDS, *damaged]) in damaged else row
            for name, row in self.rows.items()
        ]
        async with _database(self.athlete).transaction() as connection:
            await connection.execute(delete(records))
            await connection.execute(insert(records), rows)
            await connection.execute(update(people).values(revision=people.c.revision + 1))


async def opens_whole(athlete):
    """What was stored is read from the cache at first, which would hide a value that its record cannot take back."""
    for name, version, content in await (await athlete.chat.person()).store.everything():
        KINDS[kind_of(name, KINDS)].decode(content, version)


def _database(athlete):
    return athlete.world.spotter.services.vault.database
