"""Logging a workout in Fitbod, and correcting one there: look, send, read back."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from app.engine.access import Access
from app.engine.connections import using
from app.engine.destinations import SAME_START, already_there, moment, time_chosen
from app.engine.differences import differences
from app.engine.person import Person
from app.engine.writes import Attempt, Delivery
from app.errors import BadInput, NoReply, Unavailable
from app.providers.fitbod import permission
from app.providers.fitbod.api import Fitbod
from app.providers.fitbod.api.entries import Entries, differing_parts
from app.providers.fitbod.api.payloads import Lifts, workout_attributes
from app.providers.fitbod.feeds import store_written
from app.providers.fitbod.naming import with_fitbod_ids
from app.records.exercises import catalogue_of
from app.training.findings import Finding, warning
from app.training.workouts import Lift, Recording

_REPEAT = "Repeat the same call shortly: Spotter looks before it sends."
_NEEDS_SETS = "Fitbod takes only exercises with their sets: give both."


class Workouts:
    def __init__(self, fitbod: Fitbod) -> None:
        self._fitbod = fitbod

    async def refusal_reason(self, person: Person, thing: Recording) -> str | None:
        return await permission.refusal_reason(person) or (None if _has_sets(thing) else _NEEDS_SETS)

    async def editable(self, person: Person) -> bool:
        return True  # `change` then says whose permission is lacking

    async def add(self, person: Person, thing: Recording, attempt: Attempt) -> Delivery:
        return await using(person, "fitbod", partial(self._add, person, thing, attempt))

    async def change(self, person: Person, before: Recording, after: Recording, attempt: Attempt) -> Delivery:
        await permission.require(person)
        if after.lifts != before.lifts and not _has_sets(after):
            raise BadInput(_NEEDS_SETS)
        return await using(person, "fitbod", partial(self._change, person, before, after, attempt))

    async def _add(self, person: Person, ours: Recording, attempt: Attempt, access: Access) -> Delivery:
        entries, day = self._fitbod.entries(access), ours.rough_day
        start, lifts = await moment(person, day, ours.clock, ours.duration_s or 0), await _lifts(person, entries, ours)
        payload = workout_attributes(
            None, person.now(), start=start, name=ours.name, duration_s=ours.duration_s, lifts=lifts
        )
        sent = await entries.parse(attempt.key, payload)
        before = [each for each, _ in await entries.around(day)]
        if there := _find_existing(sent, start, before, timed=bool(ours.clock), retried=attempt.look_first):
            chosen = attempt.look_first and not ours.clock
            return _delivery(there, day if chosen else None, already_there("fitbod"))
        copy = sent
        if not attempt.dry_run:
            now, known = await _send_and_read(entries.add(payload), entries, day), {each.key for each in before}
            copy = _verified_copy(sent, [each for each in now if each.key not in known])
        notes = [*_not_kept(ours.lifts, copy), *([] if ours.clock else [time_chosen("fitbod", start)])]
        delivery = _delivery(copy, None if ours.clock else day, *notes)
        return replace(delivery, differences=tuple(differences({}, payload)))

    async def _change(
        self, person: Person, before: Recording, after: Recording, attempt: Attempt, access: Access
    ) -> Delivery:
        entries, days = self._fitbod.entries(access), (before.rough_day, after.rough_day)
        found = [(each, attributes) for each, attributes in await entries.around(*days) if each.key == before.key]
        if not found:
            raise BadInput("Fitbod no longer has this workout on that day. Call sync_sources, then look at it again.")
        old, old_attributes = found[0]
        moved = (after.instant, after.day, after.clock) != (before.instant, before.day, before.clock)
        payload = workout_attributes(
            old_attributes,
            person.now(),
            start=await moment(person, after.rough_day, after.clock) if moved else None,
            name=after.name if after.name != before.name else None,
            duration_s=after.duration_s if after.duration_s != before.duration_s else None,
            lifts=await _lifts(person, entries, after) if after.lifts != before.lifts else None,
        )
        copy = sent = await entries.parse(before.key, payload)
        untimed = None if after.clock else after.day
        if not differing_parts(sent, old):
            return _delivery(old, untimed, already_there("fitbod"))
        if after.lifts != before.lifts and old.lifts != before.lifts:
            raise BadInput("Its sets have changed in Fitbod since, so nothing was sent. Call sync_sources and look.")
        if not attempt.dry_run:
            now = await _send_and_read(entries.put(before.key, payload), entries, *days)
            copy = _verified_copy(sent, [each for each in now if each.key == before.key])
        delivery = _delivery(copy, untimed, *_not_kept(after.lifts, copy))
        return replace(delivery, differences=tuple(differences(old_attributes, payload)))


def _has_sets(workout: Recording) -> bool:
    return bool(workout.lifts) and all(lift.sets for lift in workout.lifts)


async def _lifts(person: Person, entries: Entries, workout: Recording) -> Lifts:
    choices, catalogue = await entries.exercises.loggable(), await catalogue_of(person.store)
    return await asyncio.to_thread(with_fitbod_ids, workout.lifts, choices, catalogue)


def _find_existing(
    sent: Recording, start: datetime, theirs: list[Recording], *, timed: bool, retried: bool
) -> Recording | None:
    """This workout, if Fitbod has it already. Raises if Fitbod has a different one that could be the same workout."""
    starts = [(each.instant.astimezone(start.tzinfo), each) for each in theirs if each.instant]
    near = [each for at, each in starts if (abs(at - start) < SAME_START if timed else at.date() == start.date())]
    if same := next((each for each in near if set(differing_parts(sent, each)) <= {"start"}), None):
        return same
    if (timed and near) or (retried and any(each.name == sent.name for each in near)):
        raise BadInput(
            "Fitbod already has a workout at that time, with other content, so nothing was sent. Call sync_sources, "
            "then correct that one with log_workout and its id from list_workouts."
        )
    return None


async def _send_and_read(write: Awaitable[None], entries: Entries, *days: date) -> list[Recording]:
    """What Fitbod has around these days after the write."""
    try:
        await write
    except NoReply as error:
        raise Unavailable(f"{error} It may have been saved all the same. {_REPEAT}") from None
    try:
        return [each for each, _ in await entries.around(*days)]
    except Unavailable as error:
        raise Unavailable(f"Fitbod took it, but it could not be read back. {error} {_REPEAT}") from None


def _verified_copy(sent: Recording, found: list[Recording]) -> Recording:
    if not found:
        raise Unavailable(f"Fitbod took it, but does not show it yet. {_REPEAT}")
    copy = min(found, key=lambda each: len(differing_parts(sent, each)))
    if wrong := differing_parts(sent, copy):
        raise Unavailable(
            f"Fitbod took the workout, but it reads back different in: {', '.join(wrong)}. Do not send it again: the "
            "person can correct it in the Fitbod app, and should tell the host."
        )
    return copy


def _delivery(copy: Recording, untimed_on: date | None, *findings: Finding) -> Delivery:
    return Delivery(id=copy.id, store=partial(store_written, recording=copy, untimed_on=untimed_on), findings=findings)


def _not_kept(lifts: Sequence[Lift], copy: Recording) -> list[Finding]:
    sets = [each for lift in lifts for each in lift.sets]
    lost = {
        "supersets": [bool(each.superset) for each in lifts] != [bool(each.superset) for each in copy.lifts],
        "a set's rpe": any(each.rpe is not None for each in sets),
        "a set's kind other than amrap": any(each.kind not in (None, "amrap") for each in sets),
    }
    message, fix = "No way to write this to Fitbod is known, so it is left out.", 'to="spotter" keeps everything.'
    return [warning("not_kept", name, message, fix) for name in lost if lost[name]]
