"""The feed of what Garmin says of the athlete now. The cursor lists the parts whose last request worked."""

from collections.abc import AsyncGenerator, Iterable
from functools import partial

from app.coach.endurance import fitness
from app.coach.garmin.pulls import Requests, failure, shortfall
from app.coach.person import PROFILE, Person
from app.coach.sources.connections import with_basics
from app.coach.sources.feeds import Step, Topic
from app.providers.contract import Access
from app.providers.garmin import Garmin
from app.providers.garmin.fitness import BEYOND_KEYS, STATUS, Part, Report
from app.training.values import Json
from app.training.workouts import Source
from app.vault.reading import Draft


class FitnessFeed:
    source: Source = "garmin"
    name = "garmin_fitness"
    topics: tuple[Topic, ...] = ("fitness",)
    sees_old_edits = False

    def __init__(self, garmin: Garmin) -> None:
        self._garmin = garmin

    async def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]:
        due = await self._due(person, access, cursor, thorough)
        beyond_key = BEYOND_KEYS if await self._garmin.by_key(access) else None
        read = set(cursor.get("read", ())) - due.keys()
        async with Requests[str, Report]() as requests:
            for name, part in due.items():
                requests.start(name, part)
            while requests.running:
                reports = await requests.answers()
                read |= reports.keys()
                if not read and not requests.running:
                    raise failure(requests.failed.items())
                yield Step(
                    cursor={"read": sorted(read)},
                    store=partial(_file, reports=reports.values()),
                    shortfall=shortfall(requests.failed.items(), beyond_key),
                )

    async def cost(self, person: Person, access: Access, cursor: Json, thorough: bool) -> int:
        return len(await self._due(person, access, cursor, thorough))

    async def forget(self, draft: Draft) -> None:
        await fitness.forget(draft, "garmin")

    async def _due(self, person: Person, access: Access, cursor: Json, thorough: bool) -> dict[str, Part]:
        """Only the status moves from hour to hour. The rest waits for a thorough pull, which no call waits for."""
        parts = await self._garmin.fitness(access, await person.today())
        settled = set() if thorough else set(cursor.get("read", ())) - {STATUS}
        return {name: part for name, part in parts.items() if name not in settled} or parts


async def _file(draft: Draft, reports: Iterable[Report]) -> None:
    for each in reports:
        await fitness.file(draft, "garmin", each.fitness, each.thresholds)
        draft.put(PROFILE, with_basics(await draft.read(PROFILE), each.basics, "garmin"))
