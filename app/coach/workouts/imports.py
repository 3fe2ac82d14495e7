"""Taking an app's CSV export into the history, and out again."""

import asyncio
from datetime import date, datetime

from app.coach.person import Person
from app.coach.workouts import recordings
from app.coach.writes import new_id
from app.errors import BadInput
from app.providers.files import read_export
from app.training.units import WeightUnit
from app.training.values import value
from app.vault.reading import Draft
from app.vault.records import Record

MAX_UPLOAD_BYTES = 20 << 20
MAX_IMPORTS = 200


@value
class Import:
    id: str
    app: str
    imported_at: datetime
    workouts: int
    first_day: date
    last_day: date
    added: int  # the workouts that no earlier file had


IMPORTS = Record("imports", tuple[Import, ...])
_KEYS = Record("import_workouts", tuple[str, ...])  # of every workout in one file


async def import_file(person: Person, data: bytes, unit: WeightUnit | None) -> Import:
    """All of a file or none of it. A workout that was imported before is replaced by this file's version."""
    export = await asyncio.to_thread(read_export, data, unit)
    days = [each.rough_day for each in export.recordings]
    keys = tuple(each.key for each in export.recordings)

    async def apply(draft: Draft) -> Import:
        known, earlier = await recordings.known(draft, "import"), await draft.read(IMPORTS)
        made = Import(
            id=new_id("import"),
            app=export.app,
            imported_at=person.now(),
            workouts=len(days),
            first_day=min(days),
            last_day=max(days),
            added=sum(key not in known for key in keys),
        )
        if made.added:
            if len(earlier) >= MAX_IMPORTS:
                raise BadInput(f"An account can keep {MAX_IMPORTS} imports. Remove an old one on the account page.")
            draft.put(IMPORTS, (*earlier, made))
            draft.put(_KEYS.at(made.id), keys)
        await recordings.file(draft, "import", export.recordings)
        return made

    return await person.store.change(apply)


async def remove_import(person: Person, id: str) -> None:
    """Take a file's workouts out of the history, except those that another imported file also has."""

    async def apply(draft: Draft) -> None:
        listed = await draft.read(IMPORTS)
        others = tuple(each for each in listed if each.id != id)
        if others == listed:
            raise BadInput("That import has already been removed.")
        leaving = set(await draft.read(_KEYS.at(id)))
        for other in others:
            leaving.difference_update(await draft.read(_KEYS.at(other.id)))
        await recordings.file(draft, "import", deleted=leaving)
        draft.put(IMPORTS, others)
        draft.drop(_KEYS.at(id))

    await person.store.change(apply)
