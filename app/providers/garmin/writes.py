"""Sending a weigh-in or a manual activity to Garmin: look, send, read back."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from app.engine.access import Access
from app.engine.connections import using
from app.engine.destinations import SAME_START, already_there, moment, time_chosen
from app.engine.differences import differences
from app.engine.feeds import PROFILE_WEIGHT
from app.engine.person import Person
from app.engine.writes import Attempt, Delivery
from app.errors import BadInput, Unavailable
from app.providers.garmin.api import Garmin
from app.providers.garmin.api.entries import activity_body, weigh_in_body
from app.providers.garmin.api.keys import NeedsSignIn
from app.records import recordings, weigh_ins
from app.training.body import SAME_WEIGHT_KG, WeighIn
from app.training.sports import family
from app.training.values import Json
from app.training.workouts import Recording
from app.vault.reading import Draft

_NOT_SHOWN = "Garmin took it, but does not show it yet. Repeat the same call shortly: Spotter looks before it sends."


class _Destination:
    def __init__(self, garmin: Garmin) -> None:
        self._garmin = garmin

    async def _read_only(self, person: Person) -> str | None:
        return (
            str(NeedsSignIn("writing to Garmin")) if await using(person, "garmin", self._garmin.uses_api_key) else None
        )


class WeighIns(_Destination):
    async def refusal_reason(self, person: Person, thing: WeighIn) -> str | None:
        return await self._read_only(person) if thing.weight_kg else "Garmin takes no measurements without a weight."

    async def add(self, person: Person, thing: WeighIn, attempt: Attempt) -> Delivery:
        return await using(person, "garmin", partial(self._add, person, thing, attempt))

    async def _add(self, person: Person, thing: WeighIn, attempt: Attempt, access: Access) -> Delivery:
        entries, at = self._garmin.entries(access), await moment(person, thing.day, thing.clock)
        body = weigh_in_body(at, thing.weight_kg or 0)

        async def look() -> WeighIn | None:
            return next((each for each in await entries.weigh_ins_on(thing.day) if _same_weigh_in(thing, each)), None)

        there = copy = await look()
        if copy is None and attempt.dry_run:
            copy = WeighIn(source="garmin", key=attempt.key, day=thing.day, clock=at.time(), weight_kg=thing.weight_kg)
        elif copy is None:
            await entries.add_weigh_in(body)
            if (copy := await look()) is None:
                raise Unavailable(_NOT_SHOWN)
        # Garmin takes the weight alone. The rest stays here, and the same weight on the same day makes them one.
        more = thing.body_fat_pct or thing.lean_mass_kg or thing.muscle_mass_kg or thing.measurements_cm
        corrects = any(each.key == thing.key for each in await weigh_ins.stored(person.store, "spotter"))
        ours = [thing] if more or corrects else []

        async def store(draft: Draft) -> None:
            await weigh_ins.store(draft, "garmin", [copy], deleted=[PROFILE_WEIGHT])
            await weigh_ins.store(draft, "spotter", ours)

        return _delivery((*ours, copy)[0].id, store, None if there else body)


class Activities(_Destination):
    """Garmin gets the summary. The whole workout stays in Spotter, with Garmin's marked as its copy."""

    async def refusal_reason(self, person: Person, thing: Recording) -> str | None:
        return await self._read_only(person) if thing.duration_s else "Garmin needs a duration: give duration_min."

    async def add(self, person: Person, thing: Recording, attempt: Attempt) -> Delivery:
        ours = replace(thing, key=f"log_{attempt.key}")
        return await using(person, "garmin", partial(self._add, person, ours, attempt))

    async def _add(self, person: Person, ours: Recording, attempt: Attempt, access: Access) -> Delivery:
        entries, day, seconds = self._garmin.entries(access), ours.rough_day, ours.duration_s or 0
        at = await moment(person, day, ours.clock, seconds)
        name = ours.name or ours.sport.replace("_", " ").capitalize()
        body = activity_body(at, ours.sport, name, seconds, ours.distance_m)
        before = await entries.activities_around(day)
        copied = {each.key for each in await recordings.between(person.store, day, day) if each.copy_of}

        def ours_among(found: list[Recording], others: set[str]) -> Recording | None:
            named = (each for each in found if each.key not in others and (each.day, each.name) == (day, name))
            return next((each for each in named if ours.clock in (None, each.clock)), None)

        there = copy = ours_among(before, copied) if attempt.look_first else None
        if copy is None:
            _refuse_duplicate(ours, before)
        if copy is None and attempt.dry_run:
            copy = Recording(source="garmin", key=attempt.key, sport=ours.sport, day=day, clock=at.time())
        elif copy is None:
            await entries.add_activity(body)
            if (copy := ours_among(await entries.activities_around(day), {each.key for each in before})) is None:
                raise Unavailable(_NOT_SHOWN)
        if not attempt.dry_run:
            _verify_copy(ours, copy)

        async def store(draft: Draft) -> None:
            await recordings.store(draft, "spotter", [ours])
            await recordings.store(draft, "garmin", [replace(copy, copy_of=ours.id)])

        delivery = _delivery(ours.id, store, None if there else body)
        return delivery if ours.clock or there else replace(delivery, findings=(time_chosen("garmin", at),))


def _delivery(id: str, store: Callable[[Draft], Awaitable[None]], sent: Json | None) -> Delivery:
    if sent is None:
        return Delivery(id=id, store=store, findings=(already_there("garmin"),))
    return Delivery(id=id, store=store, differences=tuple(differences({}, sent)))


def _same_weigh_in(ours: WeighIn, theirs: WeighIn) -> bool:
    same_time = ours.clock in (None, theirs.clock and theirs.clock.replace(second=0))
    same_weight = abs((ours.weight_kg or 0) - (theirs.weight_kg or 0)) < SAME_WEIGHT_KG / 2
    return theirs.day == ours.day and same_time and same_weight


def _refuse_duplicate(ours: Recording, theirs: list[Recording]) -> None:
    for each in theirs:
        if not (ours.day and ours.clock and each.day and each.clock) or family(each.sport) != family(ours.sport):
            continue
        if abs(datetime.combine(each.day, each.clock) - datetime.combine(ours.day, ours.clock)) < SAME_START:
            raise BadInput(
                f"Garmin already has a {each.sport} workout at {each.clock:%H:%M} that day, so nothing was sent. "
                "To add to it, call log_workout with its id from list_workouts."
            )


def _verify_copy(ours: Recording, copy: Recording) -> None:
    same = {
        "sport": copy.sport in (ours.sport, "other"),
        "duration": abs((copy.duration_s or 0) - (ours.duration_s or 0)) <= 1,
        "distance": abs((copy.distance_m or 0) - (ours.distance_m or 0)) <= 1,
    }
    if wrong := [name for name, matches in same.items() if not matches]:
        raise Unavailable(
            f"Garmin saved the workout with another {' and '.join(wrong)}. Do not send it again: the person can "
            "correct it in Garmin Connect."
        )
