"""All that the coach asks of Fitbod."""

from collections.abc import AsyncIterator, Collection

from cachetools import TTLCache

from app.providers.contract import Access, Account, Batch, Clock, Since
from app.providers.fitbod import anatomy, resources, signin
from app.providers.fitbod.body import read_body
from app.providers.fitbod.client import Client
from app.providers.fitbod.edge import Edge, Pace
from app.providers.fitbod.entries import Entries
from app.providers.fitbod.exercises import Catalogue, Exercises
from app.providers.fitbod.gyms import Gyms
from app.providers.fitbod.injuries import read_injuries
from app.providers.fitbod.probes import probes
from app.providers.fitbod.profile import Profile, read_profile
from app.providers.fitbod.resources import Resource
from app.providers.fitbod.sync import Sync
from app.providers.http import Http
from app.providers.probing import Probe
from app.training.body import WeighIn
from app.training.calendar import Calendar
from app.training.exercises import ListedExercise

_CATALOGUES = 64
_CATALOGUE_SECONDS = 7 * 86_400


class Fitbod:
    def __init__(self, http: Http, clock: Clock, *, url: str, user_agent: str, pace: Pace | None = None) -> None:
        self._edge = Edge(http, url=url, user_agent=user_agent, pace=pace or Pace())
        self._clock = clock
        # One per account: nothing on record promises that the list holds nothing of the person's own.
        self._catalogues = TTLCache[str, Catalogue](_CATALOGUES, _CATALOGUE_SECONDS, lambda: clock().timestamp())

    async def sign_in(self, email: str, password: str) -> Account:
        return await self.sign_in_with_token(await signin.log_in(self._edge, email, password))

    async def sign_in_with_token(self, refresh_token: str) -> Account:
        return await signin.prove(self._edge, self._clock, refresh_token)

    def workouts(self, access: Access, since: Since) -> AsyncIterator[Batch]:
        return Sync(self._client(access), self._exercises(access), self._clock, since).batches()

    async def describe(self, access: Access, refs: Collection[str]) -> list[ListedExercise]:
        """What Fitbod's catalogue says of these logged exercises. One that it gives no muscle is left out."""
        return await anatomy.describe(self._client(access), await self._exercises(access).rows(refs))

    async def profile(self, access: Access) -> Profile:
        return await read_profile(self._client(access))

    async def body(self, access: Access, calendar: Calendar) -> tuple[list[WeighIn], int]:
        return await read_body(self._client(access), calendar)

    async def injuries(self, access: Access) -> list[tuple[str | None, str]]:
        return await read_injuries(self._client(access))

    async def read(self, access: Access, resource: Resource) -> object:
        """As Fitbod sent it. It goes through `privacy.passed_on` before anyone sees it."""
        return await resources.read(self._client(access), resource)

    def gyms(self, access: Access) -> Gyms:
        return Gyms(self._client(access))

    def entries(self, access: Access) -> Entries:
        return Entries(self._client(access), self._exercises(access))

    async def probes(self, access: Access) -> dict[str, Probe]:
        return probes(self._client(access))

    def _client(self, access: Access) -> Client:
        return Client(self._edge, self._clock, access)

    def _exercises(self, access: Access) -> Exercises:
        return Exercises(self._client(access), access.account_id, self._catalogues)
