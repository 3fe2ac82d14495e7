"""Restoring the plan, the season, the settings for planning and the copies that were published."""

from dataclasses import astuple, fields, replace
from operator import attrgetter

from app.coach.planning.races import MAX_RACES
from app.coach.restoring.merging import Merge
from app.records import plan
from app.records.plan import PLAN, PLAN_INDEX
from app.records.published import Copy
from app.training.planned import PlannedWorkout, by_day
from app.training.plans.rules import PlanLimits
from app.training.plans.settings import PlanSettings
from app.training.season.programs import Program
from app.training.season.season import Season
from app.vault.records import Record

_DAY = attrgetter("day")


async def add_plan(merge: Merge, record: Record[tuple[PlannedWorkout, ...]]) -> None:
    """A day that the account has planned stays as it is, and a workout that it has moved does not come back."""
    what, ids = "Planned workouts", set[str]()
    for place in await PLAN.places(merge.draft):
        ids.update(each.id for chunk in await PLAN.read(merge.draft, [place]) for each in chunk)
    async for place, theirs in merge.chunks(what, record):
        [ours] = await PLAN.read(merge.draft, [place])
        taken = by_day(ours)
        added = [each for each in theirs if each.day not in taken and each.id not in ids]
        merge.leave_out(what, sum(each not in ours for each in theirs) - len(added), "differs")
        merge.count(what, len(added))
        await plan.replace_days(merge.draft, set(map(_DAY, added)), added)
    if merge.is_new:  # a chat may still hold the revision
        revision = merge.file.read(PLAN_INDEX.record).revision
        merge.draft.put(PLAN_INDEX.record, replace(await PLAN.read_index(merge.draft), revision=revision))


async def add_season(merge: Merge, record: Record[Season]) -> None:
    ours, theirs = await merge.both(record)
    entered = {(each.day, each.name.casefold()): each.id for each in ours.races}
    others = [each for each in theirs.races if entered.get((each.day, each.name.casefold()), each.id) == each.id]
    merge.leave_out("Races", len(theirs.races) - len(others), "differs")
    races = tuple(sorted(merge.add_items("Races", ours.races, others, MAX_RACES), key=_DAY))
    both = merge.fill("Training programs", ours, Season(program=theirs.program), Season())
    both = merge.fill("Lists of phases", both, Season(declared=theirs.declared), Season())
    merge.draft.put(record, replace(both, races=races))


async def add_earlier_programs(merge: Merge, record: Record[tuple[Program, ...]]) -> None:
    ours, theirs = await merge.both(record)
    both = merge.add_items("Earlier programs", ours, theirs, key=attrgetter("id", "version"))
    merge.draft.put(record, (*both[len(ours) :], *ours))


async def add_settings(merge: Merge, record: Record[PlanSettings]) -> None:
    ours, theirs = await merge.both(record)
    if not merge.is_new:
        merge.leave_out("Higher limits on plans", len(theirs.limits.looser_than(ours.limits)), "loosens")
        lower = map(min, astuple(ours.limits), astuple(theirs.limits))
        limits = PlanLimits(**{each.name: figure for each, figure in zip(fields(PlanLimits), lower, strict=True)})
        theirs = replace(theirs, limits=limits)
    merge.draft.put(record, merge.fill("Settings for planning", ours, theirs, PlanSettings()))


async def add_copies(merge: Merge, record: Record[tuple[Copy, ...]]) -> None:
    """So that publishing finds them at the app, and an injury can withdraw them."""
    ours, theirs = await merge.both(record)
    taken = [each for each in theirs if merge.takes(each.outlet)]
    merge.draft.put(record, merge.add_items(None, ours, taken, key=attrgetter("key")))
