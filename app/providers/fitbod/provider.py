"""All that the coach asks of Fitbod."""

from collections.abc import AsyncIterator, Collection

from cachetools import TTLCache

from app.providers.contract import Access, Account, Batch, Clock, Since
from app.providers.fitbod import anatomy, signin
from app.providers.fitbod.client import Client
from app.providers.fitbod.edge import Edge, Pace
from app.providers.fitbod.exercises import Catalogue, Exercises
from app.providers.fitbod.workouts import Sync
from app.providers.http import Http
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
        client = Client(self._edge, self._clock, access)
        return Sync(client, Exercises(client, access.account_id, self._catalogues), self._clock, since).batches()

    async def describe(self, access: Access, refs: Collection[str]) -> list[ListedExercise]:
        """What Fitbod's catalogue says of these logged exercises. One that it gives no muscle is left out."""
        client = Client(self._edge, self._clock, access)
        return await anatomy.describe(client, await Exercises(client, access.account_id, self._catalogues).rows(refs))
