"""Feeds of what Garmin serves by range of dates: the days of recovery, and weigh-ins.

The cursor holds, for each figure, the first and last day of the unbroken span that has been read. A figure whose
request failed keeps its span, and so catches up by itself.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from app.coach.body import weigh_ins
from app.coach.garmin import gaps
from app.coach.garmin.pulls import Requests, failure, shortfall
from app.coach.person import Person
from app.coach.readiness import wellness
from app.coach.sources.feeds import Step, Topic
from app.providers.contract import Access
from app.providers.garmin import Garmin
from app.providers.garmin.series import Series
from app.training.body import WeighIn
from app.training.recovery.days import Wellness
from app.training.values import Json
from app.training.workouts import Source
from app.vault.reading import Draft

PROFILE_WEIGHT = "profile"  # the key of the weight that stands in until there is a weigh-in
_DAY = timedelta(days=1)


class Window(NamedTuple):
    figure: str
    start: date
    end: date
    span: tuple[date, date]  # the figure's, once this has been read


class RangeFeed[T](ABC):
    source: Source = "garmin"
    name: str
    imported_days: int
    reread_days: int
    beyond_key: str | None = None

    def __init__(self, garmin: Garmin) -> None:
        self._garmin = garmin

    @abstractmethod
    async def _series(self, access: Access, today: date) -> Sequence[Series[T]]: ...

    @abstractmethod
    async def _file(self, draft: Draft, answers: dict[Window, T]) -> None: ...

    async def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]:
        today = await person.today()
        series = {each.name: each for each in await self._series(access, today)}
        beyond_key = self.beyond_key if await self._garmin.by_key(access) else None
        plans = {name: self._plan(each, {} if thorough else cursor, today) for name, each in series.items()}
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
                yield Step(
                    cursor=cursor,
                    store=partial(self._file, answers=answers),
                    importing=bool(older) and not thorough,
                    shortfall=shortfall(failed, beyond_key),
                )

    async def cost(self, person: Person, access: Access, cursor: Json, thorough: bool) -> int:
        today = await person.today()
        return sum(
            len(self._plan(each, {} if thorough else cursor, today)) for each in await self._series(access, today)
        )

    def _plan(self, series: Series[Any], cursor: Json, today: date) -> list[Window]:
        """The newest days, then backwards through whatever the first import has left."""
        longest, floor = series.longest * _DAY, today - (self.imported_days - 1) * _DAY
        start = first = max(today - longest + _DAY, floor)
        if series.name in cursor:
            read_from, read_to = map(date.fromisoformat, cursor[series.name])
            wanted = min(read_to, today) - (self.reread_days - 1) * _DAY
            if wanted >= start:  # otherwise the person was away for so long that the import begins again
                start, first = wanted, min(read_from, wanted)
        plan = [Window(series.name, start, today, (first, today))]
        while first > floor:
            end, first = first - _DAY, max(first - longest, floor)
            plan.append(Window(series.name, first, end, (first, today)))
        return plan


class RecoveryFeed(RangeFeed[list[Wellness]]):
    name = "garmin_recovery"
    topics: tuple[Topic, ...] = ("recovery",)
    sees_old_edits = True  # what arrives late shows as a gap, and sync_sources fills those
    imported_days = 182
    reread_days = 3
    beyond_key = "readiness or recovery time"

    async def _series(self, access: Access, today: date) -> Sequence[Series[list[Wellness]]]:
        return await self._garmin.ranges(access, today).recovery()

    async def _file(self, draft: Draft, answers: dict[Window, list[Wellness]]) -> None:
        days = (each for window, found in answers.items() for each in found if window.start <= each.day <= window.end)
        await wellness.file(draft, "garmin", days)

    async def forget(self, draft: Draft) -> None:
        await wellness.forget(draft, "garmin")
        draft.drop(gaps.CHECKED)


class WeightFeed(RangeFeed[list[WeighIn] | None]):
    name = "garmin_weight"
    topics: tuple[Topic, ...] = ("body",)
    sees_old_edits = False
    imported_days = 3 * 365
    reread_days = 28  # weigh-ins are entered and deleted by hand, and a longer range costs no more

    async def _series(self, access: Access, today: date) -> Sequence[Series[list[WeighIn] | None]]:
        return [self._garmin.ranges(access, today).weight()]

    async def _file(self, draft: Draft, answers: dict[Window, list[WeighIn] | None]) -> None:
        for window, found in answers.items():
            if found is not None:
                stored = await weigh_ins.stored(draft, "garmin")
                replaced = {each.key for each in stored if window.start <= each.day <= window.end} - {PROFILE_WEIGHT}
                await weigh_ins.file(draft, "garmin", found, deleted=replaced | ({PROFILE_WEIGHT} if found else set()))

    async def forget(self, draft: Draft) -> None:
        await weigh_ins.forget(draft, "garmin")
