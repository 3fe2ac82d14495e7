"""The plan, by month with old days left in place; the season; and the settings for planning."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from app.errors import BadInput
from app.records.chunked import Chunked, ChunkIndex, Place
from app.training.calendar import month_of
from app.training.planned import PlannedWorkout
from app.training.plans.settings import PlanSettings
from app.training.season.programs import Program
from app.training.season.season import Season
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class PlanIndex:
    revision: int = 0
    months: tuple[str, ...] = ()


SETTINGS = Record("planning_settings", PlanSettings)
SEASON = Record("season", Season)
EARLIER_PROGRAMS = Record("earlier_programs", tuple[Program, ...])  # oldest first


def _updated(index: PlanIndex, place: Place, chunk: object) -> PlanIndex:
    months = set(index.months) - set(place) | set(place if chunk else ())
    return replace(index, months=tuple(sorted(months)))


PLAN_INDEX = ChunkIndex(Record("plan_index", PlanIndex), lambda index: [(month,) for month in index.months], _updated)
PLAN = Chunked(Record("plan", tuple[PlannedWorkout, ...]), PLAN_INDEX)


async def revision(reader: Reader) -> int:
    """It rises with every save that changes a day."""
    index: PlanIndex = await PLAN.read_index(reader)
    return index.revision


async def between(reader: Reader, start: date = date.min, end: date = date.max) -> list[PlannedWorkout]:
    """The planned workouts of these days, in order. Program days are not filled in: see `plan_ahead`."""
    places = [each for each in await PLAN.places(reader) if month_of(start) <= each[0] <= month_of(end)]
    return [each for chunk in await PLAN.read(reader, places) for each in chunk if start <= each.day <= end]


async def find(reader: Reader, id: str) -> PlannedWorkout:
    for place in reversed(await PLAN.places(reader)):
        [chunk] = await PLAN.read(reader, [place])
        if found := next((each for each in chunk if each.id == id), None):
            return found
    raise BadInput("No planned workout has this id; it may have been replaced. Take ids from get_week_plan.")


async def replace_days(draft: Draft, days: Collection[date], workouts: Sequence[PlannedWorkout]) -> None:
    """Make these workouts all that these days hold. It checks nothing."""
    changed = False
    for month in {month_of(day) for day in days}:
        [before] = await PLAN.read(draft, [(month,)])
        kept = [each for each in before if each.day not in days]
        new = [each.as_stored() for each in workouts if month_of(each.day) == month]
        after = tuple(sorted(kept + new, key=lambda each: each.day))
        await PLAN.put(draft, {(month,): after})
        changed |= after != before
    if changed:
        draft.put(PLAN_INDEX.record, replace(await PLAN.read_index(draft), revision=await revision(draft) + 1))
