"""Where planning is kept. The plan is a record a month, with old days left in place."""

from collections.abc import Collection, Sequence
from datetime import date

from app.errors import BadInput
from app.training.calendar import month_of
from app.training.plans.planned import PlannedWorkout
from app.training.plans.settings import Settings
from app.training.season.programs import Program
from app.training.season.season import Season
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class _Index:
    revision: int = 0
    months: tuple[str, ...] = ()


SETTINGS = Record("planning_settings", Settings)
SEASON = Record("season", Season)
EARLIER_PROGRAMS = Record("earlier_programs", tuple[Program, ...])  # oldest first
_INDEX = Record("plan_index", _Index)
_MONTH = Record("plan", tuple[PlannedWorkout, ...])


async def revision(reader: Reader) -> int:
    """It rises with every save that changes a day."""
    return (await reader.read(_INDEX)).revision


async def between(reader: Reader, start: date = date.min, end: date = date.max) -> list[PlannedWorkout]:
    """The planned workouts of these days, in order."""
    months = [each for each in (await reader.read(_INDEX)).months if month_of(start) <= each <= month_of(end)]
    return [each for month in months for each in await reader.read(_MONTH.at(month)) if start <= each.day <= end]


async def find(reader: Reader, id: str) -> PlannedWorkout:
    for month in reversed((await reader.read(_INDEX)).months):
        for each in await reader.read(_MONTH.at(month)):
            if each.id == id:
                return each
    raise BadInput("No planned workout has this id; it may have been replaced. Take ids from get_week_plan.")


async def replace_days(draft: Draft, days: Collection[date], workouts: Sequence[PlannedWorkout]) -> None:
    """Make these workouts all that these days hold. It checks nothing."""
    index = await draft.read(_INDEX)
    months, changed = set(index.months), False
    for month in {month_of(day) for day in days}:
        before = await draft.read(_MONTH.at(month))
        kept = [each for each in before if each.day not in days]
        after = tuple(sorted(kept + [each for each in workouts if month_of(each.day) == month], key=lambda w: w.day))
        draft.put(_MONTH.at(month), after)
        months = months | {month} if after else months - {month}
        changed |= after != before
    if changed:
        draft.put(_INDEX, _Index(revision=index.revision + 1, months=tuple(sorted(months))))
