"""Taking an app's CSV export into the history."""

import asyncio
from datetime import date, datetime

from app.coach import recordings
from app.coach.person import Person
from app.coach.writes import new_id
from app.providers.files import read_export
from app.training.units import WeightUnit
from app.training.values import value
from app.vault.records import Record
from app.vault.store import Draft

MAX_UPLOAD_BYTES = 20 << 20


@value
class Import:
    id: str
    app: str
    imported_at: datetime
    workouts: int
    first_day: date
    last_day: date
    added: tuple[str, ...]  # the keys of the workouts that no earlier file had


IMPORTS = Record("imports", tuple[Import, ...])


async def import_file(person: Person, data: bytes, unit: WeightUnit | None) -> Import:
    """All of a file or none of it. A workout that was imported before is replaced by this file's version."""
    export = await asyncio.to_thread(read_export, data, unit)
    days = [each.rough_day for each in export.recordings]

    async def apply(draft: Draft) -> Import:
        known = await recordings.known(draft, "import")
        made = Import(
            id=new_id("import"),
            app=export.app,
            imported_at=person.now(),
            workouts=len(days),
            first_day=min(days),
            last_day=max(days),
            added=tuple(each.key for each in export.recordings if each.key not in known),
        )
        await recordings.file(draft, "import", export.recordings)
        if made.added:
            draft.put(IMPORTS, (*await draft.read(IMPORTS), made))
        return made

    return await person.store.change(apply)
