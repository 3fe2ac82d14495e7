"""Feeds of what Fitbod sends whole each time. They are apart so that one that fails costs only its own figure."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from dataclasses import fields, replace
from functools import partial

from app.coach.body import weigh_ins
from app.coach.fitbod import gyms
from app.coach.injuries.providers import MOST_TAKEN, file_injuries
from app.coach.person import PROFILE, Person
from app.coach.sources.connections import with_basics
from app.coach.sources.feeds import Shortfall, Step, Topic
from app.errors import Unavailable
from app.providers.contract import Access
from app.providers.fitbod import Fitbod
from app.training.body import WeighIn
from app.training.injuries.words import regions_in
from app.training.values import Json
from app.training.workouts import Source
from app.vault.reading import Draft


class _WholeFeed(ABC):
    source: Source = "fitbod"
    sees_old_edits = True
    topic: Topic
    what: str

    def __init__(self, fitbod: Fitbod) -> None:
        self._fitbod = fitbod
        self.name = f"fitbod_{self.topic}"
        self.topics: tuple[Topic, ...] = (self.topic,)

    @abstractmethod
    async def _read(self, person: Person, access: Access) -> Step: ...

    async def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]:
        try:
            step = await self._read(person, access)
        except Unavailable as error:
            raise Unavailable(f"{_not_read(self.what)} {error}") from None
        yield step


class BodyFeed(_WholeFeed):
    """Fitbod gives only the latest of each metric, so a series builds up from the first sync on."""

    topic, what = "body", "body metrics"

    async def _read(self, person: Person, access: Access) -> Step:
        found, unread = await self._fitbod.body(access, (await person.profile()).calendar)

        async def store(draft: Draft) -> None:
            stored = {each.key: each for each in await weigh_ins.stored(draft, "fitbod")}
            await weigh_ins.file(draft, "fitbod", [_over(each, stored.get(each.key, each)) for each in found])

        message = f"{unread} of Fitbod's body metrics could not be understood. read_fitbod shows them as body_metrics."
        return Step(cursor={}, store=store, shortfall=Shortfall(state="limited", message=message) if unread else None)

    async def forget(self, draft: Draft) -> None:
        await weigh_ins.forget(draft, "fitbod")


class GymFeed(_WholeFeed):
    topic, what = "gyms", "gyms"

    async def _read(self, person: Person, access: Access) -> Step:
        return Step(cursor={}, store=partial(gyms.file, listed=await self._fitbod.gyms(access).listed()))

    async def forget(self, draft: Draft) -> None:
        await gyms.file(draft, [])


class InjuryFeed(_WholeFeed):
    topic, what = "injuries", "injuries (ask the person about them)"

    async def _read(self, person: Person, access: Access) -> Step:
        # An entry that is edited to name another region is another injury.
        entries = [
            (f"{id or words} {sorted(regions_in(words))}", words or "an entry without words")
            for id, words in await self._fitbod.injuries(access)
        ]
        if len(entries) > MOST_TAKEN:
            entries[MOST_TAKEN - 1 :] = [(f"of {len(entries)}", "more entries than Spotter takes")]
        return Step(cursor={}, store=partial(file_injuries, source="fitbod", listed=dict(entries), now=person.now()))

    async def forget(self, draft: Draft) -> None:
        """They stay: only the athlete loosens a restriction."""


class ProfileFeed(_WholeFeed):
    topic, what = "profile", "profile"

    async def _read(self, person: Person, access: Access) -> Step:
        found = await self._fitbod.profile(access)

        async def store(draft: Draft) -> None:
            draft.put(PROFILE, with_basics(await draft.read(PROFILE), found.basics, "fitbod"))

        short = Shortfall(state="partial", message=_not_read(", ".join(found.missing))) if found.missing else None
        return Step(cursor={}, store=store, shortfall=short)

    async def forget(self, draft: Draft) -> None:
        """What it filled in is the person's profile now."""


def _over(new: WeighIn, old: WeighIn) -> WeighIn:
    """A figure that has since been measured again is no longer listed beside the others of its moment."""
    known: Json = {each.name: fact for each in fields(new) if (fact := getattr(new, each.name))}
    return replace(replace(old, **known), measurements_cm=old.measurements_cm | new.measurements_cm)


def _not_read(what: str) -> str:
    return f"Not read from Fitbod, so old or missing: {what}."
