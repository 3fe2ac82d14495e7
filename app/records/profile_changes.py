"""Changing the profile without taking past workouts apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import combinations

from app.pacing import give_way
from app.records import recordings
from app.records.history import EARLIEST, LATEST
from app.records.months import CORRECTIONS, MARGIN, MonthNumber, month_number
from app.records.profile import PROFILE
from app.training.calendar import Calendar
from app.training.merging import Corrections, ZoneChange, merge
from app.training.profile import Basics, Profile
from app.training.sources import Source
from app.training.workouts import Recording
from app.vault.reading import Draft

REMOVED = "removed"  # in `Profile.supplied_by`: the person emptied the field, so no provider fills it in again
_ZONE_CHANGES_KEPT = 20

type _Pairs = set[tuple[str, str]]


async def save_profile(draft: Draft, profile: Profile) -> None:
    """An instant meets a file's wall clock only in the zone of its time, so what the old zone merged is kept joined.

    Going back to an earlier zone also parts what only the zones in between had merged.
    """
    before = await draft.read(PROFILE)
    draft.put(PROFILE, profile)
    if (before.timezone, before.trips) == (profile.timezone, profile.trips):
        return
    if found := await recordings.between(draft, EARLIEST, LATEST):
        draft.put(CORRECTIONS, await _carried_over(await draft.read(CORRECTIONS), found, before, profile))


async def _carried_over(
    corrections: Corrections, found: list[Recording], before: Profile, after: Profile
) -> Corrections:
    ids, changes = {each.id for each in found}, corrections.zone_changes
    was = await _merged(found, before.calendar, corrections)
    wanted = was if before.timezone == after.timezone else _as_it_was_in(after.timezone, was, changes)
    # A pair with a recording that is missing, perhaps only for now, stays as it is.
    weighed_again = {pair for pair in corrections.kept_joined if ids.issuperset(pair)}
    own = replace(corrections, joined=tuple(pair for pair in corrections.joined if pair not in weighed_again))
    still = await _merged(found, after.calendar, own)
    kept = wanted - still - {*own.joined, *(tuple(sorted(pair)) for pair in own.apart)}
    carried = replace(
        own,
        joined=(*own.joined, *sorted(kept)),
        kept_joined=tuple(sorted(set(corrections.kept_joined) - weighed_again | kept)),
    )
    if before.timezone == after.timezone:
        return carried
    now = await _merged(found, after.calendar, carried)
    change = ZoneChange(left=before.timezone, merged=tuple(sorted(now - was)), parted=tuple(sorted(was - now)))
    return replace(carried, zone_changes=(*changes, change)[-_ZONE_CHANGES_KEPT:])


def _as_it_was_in(zone: str | None, pairs: _Pairs, changes: Sequence[ZoneChange]) -> _Pairs:
    """The pairs without what has happened to them since this zone was left. As they are, for a new zone."""
    earlier = pairs
    for change in reversed(changes):
        earlier = earlier - set(change.merged) | set(change.parted)
        if change.left == zone:
            return earlier
    return pairs


async def _merged(found: list[Recording], calendar: Calendar, corrections: Corrections) -> _Pairs:
    """A month at a time, as the history is merged."""
    around: defaultdict[MonthNumber, list[Recording]] = defaultdict(list)
    for each in found:
        for month in {month_number(each.rough_day - MARGIN), month_number(each.rough_day + MARGIN)}:
            around[month].append(each)
    pairs: _Pairs = set()
    for month, near in around.items():
        await give_way()
        for workout in merge(near, calendar, corrections):
            if month_number(workout.day) == month:
                pairs.update(combinations(sorted(part.id for part in workout.parts), 2))
    return pairs


async def take_basics(draft: Draft, basics: Basics, source: Source) -> None:
    """Take what a provider knows, except where the person or another provider has already spoken."""
    profile = await draft.read(PROFILE)
    taken = {
        each.name: fact
        for each in fields(Basics)
        if (fact := getattr(basics, each.name)) is not None
        and profile.supplied_by.get(each.name) != REMOVED
        and (getattr(profile, each.name) is None or profile.supplied_by.get(each.name) == source)
    }
    await save_profile(draft, replace(profile, **taken, supplied_by=profile.supplied_by | dict.fromkeys(taken, source)))
