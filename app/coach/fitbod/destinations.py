"""Logging a workout in Fitbod, and correcting one there: look, send, read back."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from app.coach.exercises.personal import catalogue_of
from app.coach.fitbod import permission
from app.coach.fitbod.naming import identified
from app.coach.fitbod.workouts import file_written
from app.coach.person import Person
from app.coach.sources.connections import using
from app.coach.sources.destinations import SAME_START, already_there, moment, time_chosen
from app.coach.writes import Attempt, Delivery
from app.errors import BadInput, Unavailable
from app.providers.contract import Access
from app.providers.differences import differences
from app.providers.fitbod import Fitbod
from app.providers.fitbod.entries import Entries, unlike
from app.providers.fitbod.payloads import Lifts, written
from app.providers.http import NoReply
from app.training.findings import Finding
from app.training.workouts import Lift, Recording

_REPEAT = "Repeat the same call shortly: Spotter looks before it sends."
_NEEDS_SETS = "Fitbod takes only exercises with their sets: give both."


class FitbodWorkouts:
    def __init__(self, fitbod: Fitbod) -> None:
        self._fitbod = fitbod

    async def objection(self, person: Person, thing: Recording) -> str | None:
        return await permission.objection(person) or (None if _has_sets(thing) else _NEEDS_SETS)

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
        payload = written(None, person.now(), start=start, name=ours.name, duration_s=ours.duration_s, lifts=lifts)
        sent = (await entries.entry(attempt.key, payload)).recording
        before = [each.recording for each in await entries.around(day)]
        if there := _earlier_try(sent, start, before, timed=bool(ours.clock), suspected=attempt.look_first):
            chosen = attempt.look_first and not ours.clock
            return _delivery(there, day if chosen else None, already_there("fitbod"))
        copy = sent
        if not attempt.dry_run:
            now, known = await _sent(entries.add(payload), entries, day), {each.key for each in before}
            copy = _compared(sent, [each for each in now if each.key not in known])
        notes = [*_not_kept(ours.lifts, copy), *([] if ours.clock else [time_chosen("fitbod", start)])]
        delivery = _delivery(copy, None if ours.clock else day, *notes)
        return replace(delivery, differences=tuple(differences({}, payload)))

    async def _change(
        self, person: Person, before: Recording, after: Recording, attempt: Attempt, access: Access
    ) -> Delivery:
        entries, days = self._fitbod.entries(access), (before.rough_day, after.rough_day)
        old = next((each for each in await entries.around(*days) if each.recording.key == before.key), None)
        if old is None:
            raise BadInput("Fitbod no longer has this workout on that day. Call sync_sources, then look at it again.")
        moved = (after.instant, after.day, after.clock) != (before.instant, before.day, before.clock)
        payload = written(
            old.attributes,
            person.now(),
            start=await moment(person, after.rough_day, after.clock) if moved else None,
            name=after.name if after.name != before.name else None,
            duration_s=after.duration_s if after.duration_s != before.duration_s else None,
            lifts=await _lifts(person, entries, after) if after.lifts != before.lifts else None,
        )
        copy = sent = (await entries.entry(before.key, payload)).recording
        untimed = None if after.clock else after.day
        if not unlike(sent, old.recording):
            return _delivery(old.recording, untimed, already_there("fitbod"))
        if after.lifts != before.lifts and old.recording.lifts != before.lifts:
            raise BadInput("Its sets have changed in Fitbod since, so nothing was sent. Call sync_sources and look.")
        if not attempt.dry_run:
            now = await _sent(entries.put(before.key, payload), entries, *days)
            copy = _compared(sent, [each for each in now if each.key == before.key])
        delivery = _delivery(copy, untimed, *_not_kept(after.lifts, copy))
        return replace(delivery, differences=tuple(differences(old.attributes, payload)))


def _has_sets(workout: Recording) -> bool:
    return bool(workout.lifts) and all(lift.sets for lift in workout.lifts)


async def _lifts(person: Person, entries: Entries, workout: Recording) -> Lifts:
    return await asyncio.to_thread(identified, workout.lifts, await entries.choices(), await catalogue_of(person.store))


def _earlier_try(
    sent: Recording, start: datetime, theirs: list[Recording], *, timed: bool, suspected: bool
) -> Recording | None:
    """This workout, if Fitbod has it already. One that may be it in another form stops the write."""
    starts = [(each.instant.astimezone(start.tzinfo), each) for each in theirs if each.instant]
    near = [each for at, each in starts if (abs(at - start) < SAME_START if timed else at.date() == start.date())]
    if same := next((each for each in near if set(unlike(sent, each)) <= {"start"}), None):
        return same
    if (timed and near) or (suspected and any(each.name == sent.name for each in near)):
        raise BadInput(
            "Fitbod already has a workout at that time, with other content, so nothing was sent. Call sync_sources, "
            "then correct that one with log_workout and its id from list_workouts."
        )
    return None


async def _sent(write: Awaitable[None], entries: Entries, *days: date) -> list[Recording]:
    """What Fitbod has around these days after the write."""
    try:
        await write
    except NoReply as error:
        raise Unavailable(f"{error} It may have been saved all the same. {_REPEAT}") from None
    try:
        return [each.recording for each in await entries.around(*days)]
    except Unavailable as error:
        raise Unavailable(f"Fitbod took it, but it could not be read back. {error} {_REPEAT}") from None


def _compared(sent: Recording, found: list[Recording]) -> Recording:
    if not found:
        raise Unavailable(f"Fitbod took it, but does not show it yet. {_REPEAT}")
    copy = min(found, key=lambda each: len(unlike(sent, each)))
    if wrong := unlike(sent, copy):
        raise Unavailable(
            f"Fitbod took the workout, but it reads back different in: {', '.join(wrong)}. Do not send it again: the "
            "person can correct it in the Fitbod app, and should tell the host."
        )
    return copy


def _delivery(copy: Recording, untimed_on: date | None, *findings: Finding) -> Delivery:
    return Delivery(id=copy.id, store=partial(file_written, recording=copy, untimed_on=untimed_on), findings=findings)


def _not_kept(lifts: Sequence[Lift], copy: Recording) -> list[Finding]:
    sets = [each for lift in lifts for each in lift.sets]
    lost = {
        "supersets": [bool(each.superset) for each in lifts] != [bool(each.superset) for each in copy.lifts],
        "a set's rpe": any(each.rpe is not None for each in sets),
        "a set's kind other than amrap": any(each.kind not in (None, "amrap") for each in sets),
    }
    message, fix = "No way to write this to Fitbod is known, so it is left out.", 'to="spotter" keeps everything.'
    return [Finding(level="warn", code="not_kept", item=name, message=message, fix=fix) for name in lost if lost[name]]
