"""All that Spotter asks of Fitbod."""

from collections.abc import AsyncIterator, Collection
from functools import partial

from cachetools import TTLCache

from app.engine.access import Access, Account, Batch, Clock, Since
from app.engine.probing import Probe
from app.providers.fields import identifier
from app.providers.fitbod.api import exercises, signin
from app.providers.fitbod.api.body import read_body
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.entries import Entries
from app.providers.fitbod.api.exercises import ExerciseList, ExerciseNames
from app.providers.fitbod.api.gyms import FitbodGyms
from app.providers.fitbod.api.hosts import Hosts, RequestRate
from app.providers.fitbod.api.listing import Listing, attribute, list_workouts
from app.providers.fitbod.api.profile import FitbodProfile, read_injuries, read_profile
from app.providers.fitbod.api.resources import RESOURCES, FitbodResource, read
from app.providers.fitbod.api.sync import Sync
from app.providers.http import Http
from app.training.body import WeighIn
from app.training.calendar import Calendar
from app.training.exercises import ListedExercise

_CATALOGUES = 64
_CATALOGUE_SECONDS = 7 * 86_400
_PROBE_SIZE = 25
_SUMMARIES = "workout_summaries"  # it needs a workout's id


class Fitbod:
    def __init__(self, http: Http, clock: Clock, *, url: str, user_agent: str, pace: RequestRate | None = None) -> None:
        self._hosts = Hosts(http, url=url, user_agent=user_agent, pace=pace or RequestRate())
        self._clock = clock
        # One per account: nothing on record promises that the list holds nothing of the person's own.
        self._catalogues = TTLCache[str, ExerciseList](_CATALOGUES, _CATALOGUE_SECONDS, lambda: clock().timestamp())

    async def sign_in(self, email: str, password: str) -> Account:
        return await self.sign_in_with_token(await signin.log_in(self._hosts, email, password))

    async def sign_in_with_token(self, refresh_token: str) -> Account:
        return await signin.verify_token(self._hosts, self._clock, refresh_token)

    def workouts(self, access: Access, since: Since) -> AsyncIterator[Batch]:
        return Sync(self._client(access), self._exercises(access), self._clock, since).batches()

    async def look_up_exercises(self, access: Access, refs: Collection[str]) -> list[ListedExercise]:
        """What Fitbod's catalogue says of these logged exercises. One that it gives no muscle is left out."""
        return await exercises.describe(self._client(access), await self._exercises(access).rows(refs))

    async def profile(self, access: Access) -> FitbodProfile:
        return await read_profile(self._client(access))

    async def body(self, access: Access, calendar: Calendar) -> tuple[list[WeighIn], int]:
        return await read_body(self._client(access), calendar)

    async def injuries(self, access: Access) -> list[tuple[str | None, str]]:
        return await read_injuries(self._client(access))

    async def read(self, access: Access, resource: FitbodResource) -> list[object]:
        """As Fitbod sent it. It must go through `privacy.redact` before anyone sees it."""
        return await read(self._client(access), resource)

    def gyms(self, access: Access) -> FitbodGyms:
        return FitbodGyms(self._client(access))

    def entries(self, access: Access) -> Entries:
        return Entries(self._client(access), self._exercises(access))

    async def probes(self, access: Access) -> dict[str, Probe]:
        client = self._client(access)
        named = {name: partial(_probe, client, each) for name, each in RESOURCES.items() if name != _SUMMARIES}
        return {"workouts": partial(_probe_workouts, client), **named}

    def _client(self, access: Access) -> Client:
        return Client(self._hosts, self._clock, access)

    def _exercises(self, access: Access) -> ExerciseNames:
        return ExerciseNames(self._client(access), access.account_id, self._catalogues)


async def _probe(client: Client, resource: FitbodResource) -> object:
    return await (Listing(client, resource.path).page(1, _PROBE_SIZE) if resource.paged else read(client, resource))


async def _probe_workouts(client: Client) -> None:
    newest = await list_workouts(client, size=_PROBE_SIZE).page(1, _PROBE_SIZE)
    if newest and (id := identifier(attribute(newest[0], "external_id"))):
        await read(client, RESOURCES[_SUMMARIES].filtered({"id": id}))
