"""Injuries, those that a provider lists, and the exceptions that the athlete has approved."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime

from app.errors import BadInput
from app.records.profile import PROFILE
from app.training.exercises import Region, Tag
from app.training.ids import derived_id, new_id
from app.training.injuries.injury import Injury, InjuryNote, Severity, UnclearInjury
from app.training.injuries.waivers import Waiver
from app.training.injuries.words import regions_in
from app.training.sources import Source, title
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record

MAX_OPEN, MAX_KEPT = 30, 300
MAX_TAKEN = 50  # from one provider's list
_NOTES_KEPT = 50
_LONGEST_WORDS = 200


@value
class Injuries:
    known: tuple[Injury, ...] = ()
    unclear: tuple[UnclearInjury, ...] = ()
    filed: tuple[str, ...] = ()  # every id ever taken from a provider, so that a deleted one does not return


INJURIES = Record("injuries", Injuries)
WAIVERS = Record("exceptions", tuple[Waiver, ...])
# By custom exercise: tags that its name or muscles imply, and that the athlete has confirmed it does not have.
REMOVED_TAGS = Record("disowned_tags", dict[str, frozenset[Tag]])


async def new_injury(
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
    if sum(each.is_open and not each.is_stop for each in known) > MAX_OPEN:
        raise BadInput(f"{MAX_OPEN} injuries are open already. Update one by its id, or resolve those that are over.")
    if len(known) > MAX_KEPT:
        past = (each for each in known if not each.is_open and each is not injury)
        known.remove(min(past, key=lambda each: each.resolution.day if each.resolution else date.min))
    unclear = tuple(each for each in stored.unclear if each.id != injury.id)
    draft.put(INJURIES, replace(stored, known=tuple(known), unclear=unclear))


async def open_stop(reader: Reader) -> Injury | None:
    """An injury that stops all training."""
    return next((each for each in (await reader.read(INJURIES)).known if each.restrictions.no_training), None)


def with_note(injury: Injury, day: date, text: str) -> Injury:
    note = InjuryNote(day=day, text=text)
    return injury if note in injury.notes else replace(injury, notes=(*injury.notes, note)[-_NOTES_KEPT:])


async def store_listed(draft: Draft, source: Source, listed: Mapping[str, str], now: datetime) -> None:
    """Take each entry, given as its key and all its text values joined, once.

    Text that names one region becomes a moderate injury, since the severity is unknown. Anything else becomes a
    question for the person. One that leaves the provider's list stays, because only the athlete loosens a restriction.
    """
    for key, text in list(listed.items())[:MAX_TAKEN]:
        id = derived_id("injury", f"{source}:{key}")
        stored, words = await draft.read(INJURIES), " ".join(text.split())[:_LONGEST_WORDS]
        if id in stored.filed:
            continue
        draft.put(INJURIES, stored := replace(stored, filed=(*stored.filed, id)))
        regions = regions_in(text)
        if len(regions) == 1 and sum(each.is_open for each in stored.known) < MAX_OPEN:
            injury = await new_injury(draft, now, regions.pop(), "moderate", id, source)
            note = f'{title(source)} lists "{words}". How bad it is, and whether it is current, is not known: ask.'
            await put(draft, with_note(injury, injury.recorded_at.date(), note))
        else:
            unclear = UnclearInjury(id=id, source=source, words=words)
            draft.put(INJURIES, replace(stored, unclear=(*stored.unclear, unclear)))
