"""Finding the injury that a request means, and putting one away."""

from dataclasses import replace
from datetime import datetime

from app.coach.injuries.entry import Located
from app.coach.injuries.gate import INJURIES
from app.coach.person import PROFILE
from app.coach.writes import new_id
from app.errors import BadInput
from app.training.exercises import Region
from app.training.injuries.injury import Injury, Severity
from app.training.workouts import Source
from app.vault.reading import Draft, Reader

MOST_OPEN, MOST_KEPT = 30, 300


async def meant(reader: Reader, entry: Located) -> Injury | None:
    """By its id. Without one, more news of a place that is injured already is news of that injury."""
    stored = await reader.read(INJURIES)
    if not entry.id:
        there = [each for each in stored.known if each.is_open and each.region == entry.region]
        if len(there) == 1 and None in (entry.side, there[0].side):
            return there[0]
        return next((each for each in there if each.side == entry.side), None)
    found = next((each for each in stored.known if each.id == entry.id), None)
    if found is None and all(each.id != entry.id for each in stored.unclear):
        choices = ", ".join(f"{each.id} ({each.place})" for each in stored.known if each.is_open)
        raise BadInput(f"No injury has this id. Open now: {choices or 'none'}. To record a new one, leave out id.")
    return found


async def fresh(
    reader: Reader, now: datetime, region: Region, severity: Severity, id: str | None, source: Source = "spotter"
) -> Injury:
    """A new injury under the default restrictions. With the id of an unclear one, it is the answer to that."""
    calendar = (await reader.read(PROFILE)).calendar
    source = next((each.source for each in (await reader.read(INJURIES)).unclear if each.id == id), source)
    local = calendar.local(now)
    zone = calendar.zone_on(local.date()).key
    return Injury(
        id=id or new_id("injury"), region=region, severity=severity, recorded_at=local, zone=zone, source=source
    )


async def put(draft: Draft, injury: Injury) -> None:
    stored = await draft.read(INJURIES)
    known = list(({each.id: each for each in stored.known} | {injury.id: injury}).values())
    if sum(each.is_open for each in known) > MOST_OPEN:
        raise BadInput(f"{MOST_OPEN} injuries are open already. Update one by its id, or resolve those that are over.")
    if len(known) > MOST_KEPT:
        known.remove(next(each for each in known if not each.is_open))
    unclear = tuple(each for each in stored.unclear if each.id != injury.id)
    draft.put(INJURIES, replace(stored, known=tuple(known), unclear=unclear))
