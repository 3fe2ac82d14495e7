"""Fitbod's workouts, and what its own catalogue says of the logged exercises that ours lacks."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial

from app.coach.exercises.catalogue import built_in_catalogue
from app.coach.exercises.personal import LISTED, file_listed
from app.coach.fitbod.permission import ALLOWED_FOR
from app.coach.person import Person
from app.coach.sources.feeds import Step
from app.coach.workouts import recordings
from app.coach.workouts.recordings import WorkoutFeed
from app.errors import Unavailable
from app.providers.contract import Access, Batch
from app.providers.fitbod import Fitbod
from app.training.exercises import ListedExercise
from app.training.values import Json, value
from app.training.workouts import Recording
from app.vault.reading import Draft, Reader
from app.vault.records import Record

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(hours=1)


@value
class LookUps:
    """Exercises, by their `Lift.ref`."""

    waiting: frozenset[str] = frozenset()
    done: frozenset[str] = frozenset()
    failed_at: datetime | None = None


_LOOK_UPS = Record("fitbod_look_ups", LookUps, expendable=True)
# Workouts that Spotter logged without a time, by key: the start that Fitbod was given, and the day that is known.
_UNTIMED = Record("fitbod_untimed", dict[str, tuple[datetime, date]])


class FitbodFeed(WorkoutFeed):
    """One feed, because the look-up has to follow the workouts that call for it."""

    def __init__(self, fitbod: Fitbod) -> None:
        super().__init__("fitbod", fitbod, sees_old_edits=True)
        self._fitbod = fitbod

    async def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]:
        async with aclosing(super().pull(person, access, cursor, thorough)) as steps:
            async for step in steps:
                cursor = step.cursor
                yield step
        state = await person.store.read(_LOOK_UPS)
        resting = state.failed_at and person.now() - state.failed_at < RETRY_AFTER
        if not state.waiting or (resting and not thorough):
            return
        try:
            listed = await self._fitbod.describe(access, state.waiting)
        except Unavailable as error:
            # The workouts are whole without it, and results name the sets that could not be placed.
            log.warning("Fitbod's catalogue could not be read: %s", type(error).__name__)
            yield Step(cursor=cursor, store=partial(_note_failure, person.now()))
        else:
            yield Step(cursor=cursor, store=partial(_note_answer, state.waiting, listed))

    async def screened(self, reader: Reader, batch: Batch) -> Batch:
        hollow = await recordings.hollowed(reader, "fitbod", batch.recordings)
        sound = tuple(each for each in batch.recordings if each.key not in hollow)
        return replace(batch, recordings=sound, unreadable=batch.unreadable + len(hollow))

    async def store(self, batch: Batch, draft: Draft) -> None:
        await draft.write_off(_UNTIMED)
        untimed = await draft.read(_UNTIMED)
        arriving = tuple(_as_known(each, untimed) for each in batch.recordings)
        await super().store(replace(batch, recordings=arriving), draft)
        lifts = (lift for each in batch.recordings for lift in each.lifts)
        outside = {lift.ref for lift in lifts if lift.ref and built_in_catalogue().place(lift).how != "exact"}
        state = await draft.read(_LOOK_UPS)
        draft.put(_LOOK_UPS, replace(state, waiting=(state.waiting | outside) - state.done))

    async def forget(self, draft: Draft) -> None:
        await super().forget(draft)
        for record in (_LOOK_UPS, _UNTIMED, ALLOWED_FOR):
            draft.drop(record)
        await file_listed(draft, "fitbod", ())


async def file_written(draft: Draft, recording: Recording, untimed_on: date | None) -> None:
    """Store what a write read back under Fitbod's own key, so that the next sync finds it there."""
    untimed = {key: each for key, each in (await draft.read(_UNTIMED)).items() if key != recording.key}
    if untimed_on and recording.instant:
        untimed[recording.key] = (recording.instant, untimed_on)
    draft.put(_UNTIMED, untimed)
    await recordings.file(draft, "fitbod", [_as_known(recording, untimed)])


def _as_known(recording: Recording, untimed: dict[str, tuple[datetime, date]]) -> Recording:
    """A start that we made up would keep a workout from merging with the watch's recording of it."""
    chosen, day = untimed.get(recording.key, (None, None))
    return replace(recording, instant=None, day=day) if day and recording.instant == chosen else recording


async def _note_failure(now: datetime, draft: Draft) -> None:
    draft.put(_LOOK_UPS, replace(await draft.read(_LOOK_UPS), failed_at=now))


async def _note_answer(asked: frozenset[str], found: list[ListedExercise], draft: Draft) -> None:
    state, listed = await draft.read(_LOOK_UPS), await draft.read(LISTED)
    draft.put(_LOOK_UPS, LookUps(waiting=state.waiting - asked, done=state.done | asked))
    kept = (each for each in listed.get("fitbod", ()) if each.ref not in asked)
    await file_listed(draft, "fitbod", (*kept, *found))
