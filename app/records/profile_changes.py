"""Changing the profile without taking past workouts apart."""

from dataclasses import fields, replace
from itertools import combinations

from app.records import recordings
from app.records.history import CORRECTIONS, EARLIEST, LATEST
from app.records.profile import PROFILE
from app.training.calendar import Calendar
from app.training.merging import merge
from app.training.profile import Basics, Profile
from app.training.sources import Source
from app.vault.reading import Draft


async def save_profile(draft: Draft, profile: Profile) -> None:
    """An instant meets a file's wall clock only in the zone of its time, so what the old zone merged is kept joined."""
    before = (await draft.read(PROFILE)).calendar
    draft.put(PROFILE, profile)
    if (before.zone, before.trips) == (profile.calendar.zone, profile.trips):
        return
    found, corrections = await recordings.between(draft, EARLIEST, LATEST), await draft.read(CORRECTIONS)

    def pairs(calendar: Calendar) -> set[tuple[str, str]]:
        parts = (sorted(part.id for part in each.parts) for each in merge(found, calendar, corrections))
        return {pair for ids in parts for pair in combinations(ids, 2)}

    if parted := sorted(pairs(before) - pairs(profile.calendar)):
        draft.put(CORRECTIONS, replace(corrections, joined=(*corrections.joined, *parted)))


async def take_basics(draft: Draft, basics: Basics, source: Source) -> None:
    """Take what a provider knows, except where the person or another provider has already spoken."""
    profile = await draft.read(PROFILE)
    taken = {
        each.name: fact
        for each in fields(Basics)
        if (fact := getattr(basics, each.name)) is not None
        and (getattr(profile, each.name) is None or profile.supplied_by.get(each.name) == source)
    }
    await save_profile(draft, replace(profile, **taken, supplied_by=profile.supplied_by | dict.fromkeys(taken, source)))
