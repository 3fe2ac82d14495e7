"""A workout's laps, zones and counted sets, from its source or from an imported file."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.engine.access import Access, DetailSource
from app.engine.connections import CONNECTIONS, connected, require_current, using
from app.engine.person import Notice, Person
from app.errors import Damaged, SpotterError
from app.records import activity_imports, details, recordings
from app.training.endurance.detail import Detail
from app.training.file_versions import combine, filled
from app.training.sources import title
from app.training.values import overlaid
from app.training.workouts import Recording, Workout
from app.vault.reading import Draft

DETAIL_WAIT_S = 15


async def detail_of(person: Person, workout: Workout) -> Detail | None:
    """A connected source's, which has the person's corrections, with its gaps filled from an imported file."""
    imported = await _imported(person, workout)
    synced = await _synced(person, workout, only_if_connected=imported is not None)
    return filled(synced, imported) if synced and imported else synced or imported


async def _imported(person: Person, workout: Workout) -> Detail | None:
    with suppress(Damaged):  # it costs only the detail, and the answer says so
        found = [await activity_imports.find(person.store, each) for each in workout.parts if each.is_device_file]
        if versions := [each for each in found if each]:
            return combine(versions).detail
    return None


async def _synced(person: Person, workout: Workout, *, only_if_connected: bool) -> Detail | None:
    """Read when first asked for, and kept. A source that fails costs only the detail, and leaves a notice."""
    sources = {source: each.details for source, each in person.services.connectors.items() if each.details}
    part = next((each for each in workout.parts if each.source in sources), None)
    if part is None or part.copy_of:  # a copy holds nothing that we did not put there
        return None
    kept = await details.find(person.store, part)
    old = kept.detail if kept else None
    if kept and kept.holds(part, person.now()):
        return old
    if (kept or only_if_connected) and not await connected(person, part.source):
        return old
    try:
        async with asyncio.timeout(DETAIL_WAIT_S):
            detail = await using(person, part.source, partial(_fetch, person, sources[part.source], part, old))
    except (SpotterError, TimeoutError) as error:
        _add_notice(person, part, "laps and other detail", str(error) or "It did not answer in time.")
        return old
    if detail.unread:
        _add_notice(person, part, " and ".join(detail.unread), "Ask again shortly.")
    if detail.needs_sign_in:
        missing = " and ".join(detail.needs_sign_in)
        _add_notice(person, part, missing, "They need the full sign-in, not a key.", "limited")
    return detail


async def _fetch(person: Person, source: DetailSource, part: Recording, old: Detail | None, access: Access) -> Detail:
    connection = (await person.store.read(CONNECTIONS))[part.source]
    detail = await source.detail(access, part)
    if old and (detail.unread or detail.needs_sign_in):
        detail = replace(overlaid(old, detail), laps=detail.laps or old.laps, lifts=detail.lifts or old.lifts)

    async def keep(draft: Draft) -> None:
        await require_current(draft, part.source, connection.id)
        await details.store(draft, part, detail, person.now())
        if detail.rpe:
            await recordings.set_rpe(draft, part, rpe=detail.rpe)

    await person.store.change(keep)
    return detail


def _add_notice(person: Person, part: Recording, missing: str, why: str, state: str = "failing") -> None:
    message = f"This workout's {missing} could not be read from {title(part.source)}. {why}"
    person.notices[f"detail_{state}"] = Notice(source=part.source, state=state, message=message)
