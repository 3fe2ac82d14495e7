"""What Spotter copies from Fitbod. The feeds are apart so that one that fails costs only its own figure."""

import logging
from abc import abstractmethod
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import fields, replace
from datetime import date, datetime, timedelta
from functools import partial

from app.engine.access import Access, Batch
from app.engine.feeds import Feed, Shortfall, SyncStep, Topic, WorkoutFeed
from app.engine.person import Person
from app.errors import Blocked, Unavailable
from app.providers.fitbod import gyms
from app.providers.fitbod.api import Fitbod
from app.providers.fitbod.permission import ALLOWED_FOR
from app.records import injuries, recordings, weigh_ins
from app.records.exercises import LISTED, built_in_catalogue, store_listed
from app.records.profile_changes import take_basics
from app.training.body import WeighIn
from app.training.exercises import ListedExercise
from app.training.injuries.words import regions_in
from app.training.sources import Source
from app.training.values import Json, value
from app.training.workouts import Recording
from app.vault.reading import Draft, Reader
from app.vault.records import Record

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(hours=1)
# Workouts that Spotter logged without a time, by key: the start that Fitbod was given, and the day that is known.
UNTIMED = Record("fitbod_untimed", dict[str, tuple[datetime, date]])


class _WholeFeed(Feed):
    """What Fitbod sends whole each time."""

    source: Source = "fitbod"
    sees_old_edits = True
    topic: Topic
    what: str

    def __init__(self, fitbod: Fitbod) -> None:
        self._fitbod = fitbod
        self.name = f"fitbod_{self.topic}"
        self.topics: tuple[Topic, ...] = (self.topic,)

    @abstractmethod
    async def _read(self, person: Person, access: Access) -> SyncStep: ...

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        try:
            step = await self._read(person, access)
        except Unavailable as error:
            kind = Blocked if isinstance(error, Blocked) else Unavailable
            raise kind(f"{_not_read(self.what)} {error}") from None
        yield step


class BodyFeed(_WholeFeed):
    """Fitbod gives only the latest of each metric, so a series builds up from the first sync on."""

    topic, what = "body", "body metrics"

    async def _read(self, person: Person, access: Access) -> SyncStep:
        found, unread = await self._fitbod.body(access, (await person.profile()).calendar)

        async def store(draft: Draft) -> None:
            stored = {each.key: each for each in await weigh_ins.stored(draft, "fitbod")}
            await weigh_ins.store(draft, "fitbod", [_over(each, stored.get(each.key, each)) for each in found])

        message = f"{unread} of Fitbod's body metrics could not be understood. read_fitbod shows them as body_metrics."
        return SyncStep(
            cursor={}, store=store, shortfall=Shortfall(state="limited", message=message) if unread else None
        )

    async def forget(self, draft: Draft) -> None:
        await weigh_ins.forget(draft, "fitbod")

    async def drop_damaged(self, draft: Draft) -> bool:
        return await weigh_ins.drop_damaged(draft, "fitbod")


class GymFeed(_WholeFeed):
    topic, what = "gyms", "gyms"

    async def _read(self, person: Person, access: Access) -> SyncStep:
        return SyncStep(cursor={}, store=partial(gyms.store, listed=await self._fitbod.gyms(access).listed()))

    async def forget(self, draft: Draft) -> None:
        await gyms.store(draft, [])


class InjuryFeed(_WholeFeed):
    topic, what = "injuries", "injuries (ask the person about them)"

    async def _read(self, person: Person, access: Access) -> SyncStep:
        # An entry that is edited to name another region is another injury.
        entries = [
            (f"{id or words} {sorted(regions_in(words))}", words or "an entry without words")
            for id, words in await self._fitbod.injuries(access)
        ]
        if len(entries) > injuries.MAX_TAKEN:
            entries[injuries.MAX_TAKEN - 1 :] = [(f"of {len(entries)}", "more entries than Spotter takes")]
        return SyncStep(
            cursor={}, store=partial(injuries.store_listed, source="fitbod", listed=dict(entries), now=person.now())
        )

    async def forget(self, draft: Draft) -> None:
        """They stay: only the athlete loosens a restriction."""


class ProfileFeed(_WholeFeed):
    topic, what = "profile", "profile"

    async def _read(self, person: Person, access: Access) -> SyncStep:
        found = await self._fitbod.profile(access)

        async def store(draft: Draft) -> None:
            await take_basics(draft, found.basics, "fitbod")

        short = Shortfall(state="partial", message=_not_read(", ".join(found.missing))) if found.missing else None
        return SyncStep(cursor={}, store=store, shortfall=short)

    async def forget(self, draft: Draft) -> None:
        """What it filled in is the person's profile now."""


@value
class LookUps:
    """Exercises, by their `Lift.ref`."""

    waiting: frozenset[str] = frozenset()
    done: frozenset[str] = frozenset()
    failed_at: datetime | None = None


LOOK_UPS = Record("fitbod_look_ups", LookUps, expendable=True)


class FitbodWorkoutFeed(WorkoutFeed):
    """Workouts, and then what Fitbod's own catalogue says of the logged exercises that ours lacks."""

    def __init__(self, fitbod: Fitbod) -> None:
        super().__init__("fitbod", fitbod, sees_old_edits=True)
        self._fitbod = fitbod

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        async with aclosing(super().pull(person, access, cursor, full)) as steps:
            async for step in steps:
                cursor = step.cursor
                yield step
        state = await person.store.read(LOOK_UPS)
        resting = state.failed_at and person.now() - state.failed_at < RETRY_AFTER
        if not state.waiting or (resting and not full):
            return
        try:
            listed = await self._fitbod.look_up_exercises(access, state.waiting)
        except Unavailable as error:
            # The workouts are whole without it, and results name the sets that could not be placed.
            log.warning("Fitbod's catalogue could not be read: %s", type(error).__name__)
            yield SyncStep(cursor=cursor, store=partial(_note_failure, person.now()))
        else:
            yield SyncStep(cursor=cursor, store=partial(_note_answer, state.waiting, listed))

    async def without_emptied(self, reader: Reader, batch: Batch) -> Batch:
        emptied = await recordings.lost_their_sets(reader, "fitbod", batch.recordings)
        sound = tuple(each for each in batch.recordings if each.key not in emptied)
        return replace(batch, recordings=sound, unreadable=batch.unreadable + len(emptied))

    async def store(self, batch: Batch, draft: Draft) -> None:
        await draft.drop_if_damaged(UNTIMED)
        untimed = await draft.read(UNTIMED)
        arriving = tuple(_as_known(each, untimed) for each in batch.recordings)
        await super().store(replace(batch, recordings=arriving), draft)
        lifts = (lift for each in batch.recordings for lift in each.lifts)
        outside = {lift.ref for lift in lifts if lift.ref and built_in_catalogue().place(lift).how != "exact"}
        state = await draft.read(LOOK_UPS)
        draft.put(LOOK_UPS, replace(state, waiting=(state.waiting | outside) - state.done))

    async def forget(self, draft: Draft) -> None:
        await super().forget(draft)
        for record in (LOOK_UPS, UNTIMED, ALLOWED_FOR):
            draft.drop(record)
        await store_listed(draft, "fitbod", ())

    async def drop_damaged(self, draft: Draft) -> bool:
        if lost_listing := await draft.drop_if_damaged(LISTED):
            draft.drop(LOOK_UPS)
        return await super().drop_damaged(draft) or lost_listing


async def store_written(draft: Draft, recording: Recording, untimed_on: date | None) -> None:
    """Store what a write read back under Fitbod's own key, so that the next sync finds it there."""
    untimed = {key: each for key, each in (await draft.read(UNTIMED)).items() if key != recording.key}
    if untimed_on and recording.instant:
        untimed[recording.key] = (recording.instant, untimed_on)
    draft.put(UNTIMED, untimed)
    await recordings.store(draft, "fitbod", [_as_known(recording, untimed)])


def _over(new: WeighIn, old: WeighIn) -> WeighIn:
    """A figure that has since been measured again is no longer listed beside the others of its moment."""
    known: Json = {each.name: fact for each in fields(new) if (fact := getattr(new, each.name))}
    return replace(replace(old, **known), measurements_cm=old.measurements_cm | new.measurements_cm)


def _not_read(what: str) -> str:
    return f"Not read from Fitbod, so old or missing: {what}."


def _as_known(recording: Recording, untimed: dict[str, tuple[datetime, date]]) -> Recording:
    """A start that we made up would keep a workout from merging with the watch's recording of it."""
    chosen, day = untimed.get(recording.key, (None, None))
    return replace(recording, instant=None, day=day) if day and recording.instant == chosen else recording


async def _note_failure(now: datetime, draft: Draft) -> None:
    draft.put(LOOK_UPS, replace(await draft.read(LOOK_UPS), failed_at=now))


async def _note_answer(asked: frozenset[str], found: list[ListedExercise], draft: Draft) -> None:
    state, listed = await draft.read(LOOK_UPS), await draft.read(LISTED)
    draft.put(LOOK_UPS, LookUps(waiting=state.waiting - asked, done=state.done | asked))
    kept = (each for each in listed.get("fitbod", ()) if each.ref not in asked)
    await store_listed(draft, "fitbod", (*kept, *found))
