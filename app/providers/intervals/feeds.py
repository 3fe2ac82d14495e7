"""What Spotter copies from intervals.icu: activities, wellness with weigh-ins, and the athlete's settings."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from app.engine.access import Access
from app.engine.feeds import PROFILE_WEIGHT, Feed, Shortfall, SyncStep, Topic, WorkoutFeed
from app.engine.person import Person
from app.errors import Damaged
from app.providers.intervals import stubs
from app.providers.intervals.api import Intervals
from app.providers.intervals.api.athlete import Athlete
from app.providers.intervals.api.sync import REREAD, stubs_in
from app.providers.intervals.api.wellness import ATTRIBUTION, WellnessDays
from app.records import fitness, weigh_ins, wellness
from app.records.profile_changes import take_basics
from app.training.body import WeighIn
from app.training.sources import Source
from app.training.values import Json
from app.vault.reading import Draft

_WELLNESS_IMPORTED = timedelta(days=3 * 365)


class ActivityFeed(WorkoutFeed):
    def __init__(self, api: Intervals) -> None:
        super().__init__("intervals", api, sees_old_edits=False)

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        """Recent stubs are a shortfall, or a week of training that is withheld would read as rest."""
        since = await person.today() - REREAD
        async with aclosing(super().pull(person, access, cursor, full)) as steps:
            async for step in steps:
                recent = stubs_in(step.cursor, since)
                shortfall = Shortfall(state="limited", message=stubs.explained(person, recent, "recent "))
                yield replace(step, shortfall=shortfall if recent else None)


class WellnessFeed(Feed):
    """The cursor holds the last day that was read."""

    source: Source = "intervals"
    name = "intervals_wellness"
    topics: tuple[Topic, ...] = ("recovery", "body")
    sees_old_edits = False

    def __init__(self, api: Intervals) -> None:
        self._api = api

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        today = await person.today()
        start = today - _WELLNESS_IMPORTED
        if cursor and not full:
            start = min(date.fromisoformat(cursor["read_on"]), today) - REREAD
        found = await self._api.wellness(access, start, today)
        yield SyncStep(
            cursor={"read_on": str(today)}, store=partial(_store_wellness, found), unreadable=found.unreadable
        )

    async def forget(self, draft: Draft) -> None:
        await wellness.forget(draft, self.source)
        await weigh_ins.forget(draft, self.source)

    async def drop_damaged(self, draft: Draft) -> bool:
        await wellness.repair_index(draft)
        return await weigh_ins.drop_damaged(draft, self.source)


class AthleteFeed(Feed):
    source: Source = "intervals"
    name = "intervals_athlete"
    topics: tuple[Topic, ...] = ("fitness", "publishing")
    sees_old_edits = True

    def __init__(self, api: Intervals) -> None:
        self._api = api

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        today = await person.today()
        yield SyncStep(cursor={}, store=partial(_store_athlete, await self._api.athlete(access, today), today))

    async def forget(self, draft: Draft) -> None:
        await fitness.forget(draft, self.source)


async def _store_wellness(found: WellnessDays, draft: Draft) -> None:
    await wellness.store(draft, "intervals", found.days)
    replaced = {PROFILE_WEIGHT} if found.weigh_ins else set()
    await weigh_ins.store(draft, "intervals", found.weigh_ins, deleted=found.unweighed | replaced)


async def _store_athlete(athlete: Athlete, today: date, draft: Draft) -> None:
    await fitness.store(draft, "intervals", athlete.fitness, athlete.thresholds)
    await take_basics(draft, athlete.basics, "intervals")
    with suppress(Damaged):  # another source's weigh-ins must not stop the thresholds
        await _store_profile_weight(athlete.weight_kg, today, draft)


async def _store_profile_weight(weight_kg: float | None, today: date, draft: Draft) -> None:
    """It has no date, so it must not pass for newer than any real weigh-in."""
    weighed = [each for each in await weigh_ins.stored(draft) if each.weight_kg]
    if weight_kg and all(each.key == PROFILE_WEIGHT and each.weight_kg != weight_kg for each in weighed):
        stand_in = WeighIn(
            source="intervals", key=PROFILE_WEIGHT, day=today, weight_kg=weight_kg, attribution=ATTRIBUTION
        )
        await weigh_ins.store(draft, "intervals", [stand_in])
