"""What Spotter copies from Garmin: activities, days of recovery, weigh-ins, and what it says of fitness."""

from abc import abstractmethod
from collections.abc import AsyncGenerator, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from app.engine.access import Access, Batch
from app.engine.feeds import PROFILE_WEIGHT, Feed, SyncStep, Topic, WorkoutFeed
from app.engine.person import Person
from app.providers.garmin.api import Garmin
from app.providers.garmin.api.fitness import NEEDS_SIGN_IN, STATUS, FitnessRead, Report
from app.providers.garmin.api.series import DailySeries
from app.providers.garmin.pulls import Requests, failure, shortfall
from app.records import fitness, weigh_ins, wellness
from app.records.profile_changes import take_basics
from app.records.recordings import as_stored
from app.training.body import WeighIn
from app.training.calendar import DAY
from app.training.recovery.days import Wellness
from app.training.sources import Source
from app.training.values import Json
from app.training.workouts import Recording
from app.vault.reading import Draft
from app.vault.records import Record

CHECKED = Record("garmin_gaps_checked", dict[str, date], expendable=True)  # a gap's name, to its day


class Window(NamedTuple):
    figure: str
    start: date
    end: date
    span: tuple[date, date]  # the figure's, once this has been read


class RangeFeed[T](Feed):
    """What Garmin serves by range of dates.

    The cursor holds, for each figure, the first and last day of the unbroken span that has been read. A figure whose
    request failed keeps its span, and so catches up by itself.
    """

    source: Source = "garmin"
    name: str
    imported_days: int
    reread_days: int
    needs_sign_in: str | None = None

    def __init__(self, garmin: Garmin) -> None:
        self._garmin = garmin

    @abstractmethod
    async def _series(self, access: Access, today: date) -> Sequence[DailySeries[T]]: ...

    @abstractmethod
    async def _store(self, draft: Draft, answers: dict[Window, T]) -> None: ...

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        today = await person.today()
        series = {each.name: each for each in await self._series(access, today)}
        needs_sign_in = self.needs_sign_in if await self._garmin.uses_api_key(access) else None
        plans = {name: self._plan(each, {} if full else cursor, today) for name, each in series.items()}
        read_any = False
        async with Requests[Window, T]() as requests:

            def ask(figure: str) -> None:
                window = plans[figure].pop(0)
                requests.start(window, partial(series[figure].read, window.start, window.end))

            for figure in plans:
                ask(figure)
            while requests.running:
                answers = await requests.answers()
                read_any = read_any or bool(answers)
                failed = [(window.figure, error) for window, error in requests.failed.items()]
                if not read_any and not requests.running:
                    raise failure(failed)
                older = [window.figure for window in answers if plans[window.figure]]
                for figure in older:
                    ask(figure)
                cursor = cursor | {window.figure: [str(day) for day in window.span] for window in answers}
                yield SyncStep(
                    cursor=cursor,
                    store=partial(self._store, answers=answers),
                    importing=bool(older) and not full,
                    shortfall=shortfall(failed, needs_sign_in),
                )

    async def cost(self, person: Person, access: Access, cursor: Json, full: bool) -> int:
        today = await person.today()
        return sum(len(self._plan(each, {} if full else cursor, today)) for each in await self._series(access, today))

    def _plan(self, series: DailySeries[Any], cursor: Json, today: date) -> list[Window]:
        """The newest days, then backwards through whatever the first import has left."""
        longest, floor = series.longest * DAY, today - (self.imported_days - 1) * DAY
        start = first = max(today - longest + DAY, floor)
        if series.name in cursor:
            read_from, read_to = map(date.fromisoformat, cursor[series.name])
            wanted = min(read_to, today) - (self.reread_days - 1) * DAY
            if wanted >= start:  # otherwise the person was away for so long that the import begins again
                start, first = wanted, min(read_from, wanted)
        plan = [Window(series.name, start, today, (first, today))]
        while first > floor:
            end, first = first - DAY, max(first - longest, floor)
            plan.append(Window(series.name, first, end, (first, today)))
        return plan


class RecoveryFeed(RangeFeed[list[Wellness]]):
    name = "garmin_recovery"
    topics: tuple[Topic, ...] = ("recovery",)
    sees_old_edits = True  # what arrives late shows as a gap, and sync_sources fills those
    imported_days = 182
    reread_days = 3
    needs_sign_in = "readiness or recovery time"

    async def _series(self, access: Access, today: date) -> Sequence[DailySeries[list[Wellness]]]:
        return await self._garmin.ranges(access, today).recovery()

    async def _store(self, draft: Draft, answers: dict[Window, list[Wellness]]) -> None:
        days = (each for window, found in answers.items() for each in found if window.start <= each.day <= window.end)
        await wellness.store(draft, "garmin", days)

    async def forget(self, draft: Draft) -> None:
        await wellness.forget(draft, "garmin")
        draft.drop(CHECKED)

    async def drop_damaged(self, draft: Draft) -> bool:
        """A damaged month stops no pull, and may be older than any pull reads. So it stays, with its notice."""
        await wellness.repair_index(draft)
        return False


class WeightFeed(RangeFeed[list[WeighIn] | None]):
    name = "garmin_weight"
    topics: tuple[Topic, ...] = ("body",)
    sees_old_edits = False
    imported_days = 3 * 365
    reread_days = 28  # weigh-ins are entered and deleted by hand, and a longer range costs no more

    async def _series(self, access: Access, today: date) -> Sequence[DailySeries[list[WeighIn] | None]]:
        return [self._garmin.ranges(access, today).weight()]

    async def _store(self, draft: Draft, answers: dict[Window, list[WeighIn] | None]) -> None:
        for window, found in answers.items():
            if found is not None:
                stored = await weigh_ins.stored(draft, "garmin", window.start, window.end)
                replaced = {each.key for each in stored} - {PROFILE_WEIGHT}
                await weigh_ins.store(draft, "garmin", found, deleted=replaced | ({PROFILE_WEIGHT} if found else set()))

    async def forget(self, draft: Draft) -> None:
        await weigh_ins.forget(draft, "garmin")

    async def drop_damaged(self, draft: Draft) -> bool:
        return await weigh_ins.drop_damaged(draft, "garmin")


class ActivityFeed(WorkoutFeed):
    def __init__(self, garmin: Garmin) -> None:
        super().__init__("garmin", garmin, sees_old_edits=False)

    async def store(self, batch: Batch, draft: Draft) -> None:
        stored = await as_stored(draft, "garmin", batch.recordings)
        arriving = tuple(_with_unlisted(each, stored.get(each.key, each)) for each in batch.recordings)
        await super().store(replace(batch, recordings=arriving), draft)


def _with_unlisted(listed: Recording, stored: Recording) -> Recording:
    """The list has no RPE and no legs, and does not know which activities we sent, so those stay as they are stored."""
    legs = (listed.legs or stored.legs) if listed.sport == "multisport" else ()
    return replace(listed, rpe=stored.rpe, copy_of=stored.copy_of, legs=legs)


class FitnessFeed(Feed):
    """What Garmin says of the athlete now. The cursor lists the parts whose last request worked."""

    source: Source = "garmin"
    name = "garmin_fitness"
    topics: tuple[Topic, ...] = ("fitness",)
    sees_old_edits = False
    full_every = timedelta(hours=1)  # a few requests, for records and thresholds

    def __init__(self, garmin: Garmin) -> None:
        self._garmin = garmin

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        due = await self._due(person, access, cursor, full)
        needs_sign_in = NEEDS_SIGN_IN if await self._garmin.uses_api_key(access) else None
        read = set(cursor.get("read", ())) - due.keys()
        async with Requests[str, Report]() as requests:
            for name, part in due.items():
                requests.start(name, part)
            while requests.running:
                reports = await requests.answers()
                read |= reports.keys()
                if not read and not requests.running:
                    raise failure(requests.failed.items())
                yield SyncStep(
                    cursor={"read": sorted(read)},
                    store=partial(_store_reports, reports=reports.values()),
                    shortfall=shortfall(requests.failed.items(), needs_sign_in),
                )

    async def cost(self, person: Person, access: Access, cursor: Json, full: bool) -> int:
        return len(await self._due(person, access, cursor, full))

    async def forget(self, draft: Draft) -> None:
        await fitness.forget(draft, "garmin")

    async def _due(self, person: Person, access: Access, cursor: Json, full: bool) -> dict[str, FitnessRead]:
        """Only the status moves from hour to hour. The rest waits for a full pull, which no call waits for."""
        parts = await self._garmin.fitness(access, await person.today())
        settled = set() if full else set(cursor.get("read", ())) - {STATUS}
        return {name: part for name, part in parts.items() if name not in settled} or parts


async def _store_reports(draft: Draft, reports: Iterable[Report]) -> None:
    for each in reports:
        await fitness.store(draft, "garmin", each.fitness, each.thresholds)
        await take_basics(draft, each.basics, "garmin")
