"""Injuries that a provider lists. Their fields are not known, so only the text in them is read."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from app.coach.injuries import records
from app.coach.injuries.entry import noted
from app.coach.injuries.gate import INJURIES
from app.training.ids import derived_id
from app.training.injuries.injury import UnclearInjury
from app.training.injuries.words import regions_in
from app.training.workouts import Source
from app.vault.reading import Draft

_LONGEST_WORDS = 200
MOST_TAKEN = 50  # from one list


async def file_injuries(draft: Draft, source: Source, listed: Mapping[str, str], now: datetime) -> None:
    """Take each entry, given as its key and all its text values joined, once.

    Text that names one region becomes a moderate injury, since the severity is unknown. Anything else becomes a
    question for the person. One that leaves the provider's list stays, because only the athlete loosens a restriction.
    """
    for key, text in list(listed.items())[:MOST_TAKEN]:
        id = derived_id("injury", f"{source}:{key}")
        stored, words = await draft.read(INJURIES), " ".join(text.split())[:_LONGEST_WORDS]
        if id in stored.filed:
            continue
        draft.put(INJURIES, stored := replace(stored, filed=(*stored.filed, id)))
        regions = regions_in(text)
        if len(regions) == 1 and sum(each.is_open for each in stored.known) < records.MOST_OPEN:
            injury = await records.fresh(draft, now, regions.pop(), "moderate", id, source)
            note = f'{source.title()} lists "{words}". How bad it is, and whether it is current, is not known: ask.'
            await records.put(draft, noted(injury, injury.recorded_at.date(), note))
        else:
            unclear = UnclearInjury(id=id, source=source, words=words)
            draft.put(INJURIES, replace(stored, unclear=(*stored.unclear, unclear)))
