"""All that Spotter asks of Garmin."""

import json
from collections.abc import AsyncIterator, Sequence
from datetime import date, timedelta
from functools import partial

from app.engine.access import Access, Account, Batch, Clock, CodeNeeded, Since
from app.engine.probing import Probe
from app.errors import Blocked, ReconnectNeeded, SignInRefused, Unavailable
from app.providers.garmin.api import keys
from app.providers.garmin.api.client import ACTIVITY, SOCIAL_PROFILE, Client, Server
from app.providers.garmin.api.detail import read_detail, read_rpe
from app.providers.garmin.api.entries import Entries
from app.providers.garmin.api.fitness import FitnessRead, fitness_reads
from app.providers.garmin.api.hosts import Domain, Hosts
from app.providers.garmin.api.library import DEFAULT_STRATEGIES, Library
from app.providers.garmin.api.listing import Listing
from app.providers.garmin.api.profile import SETTINGS, read_account, read_key_account
from app.providers.garmin.api.recordings import read_activity
from app.providers.garmin.api.series import RangeReader
from app.providers.garmin.api.signin import PasswordSignIn, read_tokens
from app.providers.garmin.api.sync import Sync
from app.providers.garmin.api.watch.calendar import WorkoutCalendar
from app.providers.http import Http
from app.training.endurance.detail import Detail
from app.training.workouts import Recording


class Garmin:
    """Cool-downs and pauses are timed by `clock`. The only sleep is `retry_seconds`, before a GET is retried."""

    def __init__(
        self,
        http: Http,
        clock: Clock,
        *,
        url: str,
        strategies: Sequence[str] = DEFAULT_STRATEGIES,
        api_keys: bool = False,
        retry_seconds: float = 0.25,
    ) -> None:
        hosts = Hosts(url)
        library = Library(hosts, strategies)
        self.takes_api_keys = api_keys
        self._clock = clock
        self._sign_in = PasswordSignIn(library, clock)
        self._server = Server(http, clock, hosts, library, retry_seconds=retry_seconds, api_keys=api_keys)

    def close(self) -> None:
        self._sign_in.close()
        self._server.close()

    async def sign_in(self, email: str, password: str, domain: Domain) -> Account | CodeNeeded:
        outcome = await self._sign_in.with_password(email, password, domain)
        return outcome if isinstance(outcome, CodeNeeded) else await read_account(self._server, outcome)

    async def finish_sign_in(self, needed: CodeNeeded, code: str) -> Account:
        return await read_account(self._server, await self._sign_in.with_code(needed, code))

    async def sign_in_with_tokens(self, text: str, domain: Domain) -> Account:
        """Refreshing at once proves the pasted tokens, and leaves no working copy of them anywhere else."""
        try:
            secrets = await self._server.refresh(read_tokens(text, domain))
        except ReconnectNeeded:
            raise SignInRefused(
                "Garmin did not accept those tokens. They work once, and only on the account's own domain: "
                "run `spotter garmin-login` again and paste the new line."
            ) from None
        try:
            return await read_account(self._server, secrets)
        except Blocked as error:
            raise Blocked(f"{error} Those tokens are now spent.") from None
        except Unavailable as error:
            raise type(error)(f"{error} Those tokens are now spent: run `spotter garmin-login` again.") from None

    async def sign_in_with_key(self, key: str) -> Account:
        try:
            secrets = await self._server.refresh(keys.read_key(key))
        except ReconnectNeeded:
            raise SignInRefused(
                f"Garmin did not accept that key. It may have expired or been replaced: make one at {keys.KEY_PAGE}"
            ) from None
        return await read_key_account(self._server, secrets, self._clock().date())

    @staticmethod
    def export_tokens(account: Account) -> str:
        """One line of JSON for `sign_in_with_tokens`."""
        return json.dumps(account.secrets, separators=(",", ":"))

    def workouts(self, access: Access, since: Since) -> AsyncIterator[Batch]:
        return Sync(self._client(access), since, self._clock().date()).batches()

    async def uses_api_key(self, access: Access) -> bool:
        return await self._client(access).uses_api_key()

    def ranges(self, access: Access, today: date) -> RangeReader:
        return RangeReader(self._client(access), today)

    async def fitness(self, access: Access, today: date) -> dict[str, FitnessRead]:
        return await fitness_reads(self._client(access), today)

    async def detail(self, access: Access, recording: Recording) -> Detail:
        return await read_detail(self._client(access), recording)

    async def rpe(self, access: Access, recording: Recording) -> float | None:
        return read_rpe(await self._client(access).get(f"{ACTIVITY}/{recording.key}"))

    def calendar(self, access: Access) -> WorkoutCalendar:
        return WorkoutCalendar(self._client(access))

    def entries(self, access: Access) -> Entries:
        return Entries(self._client(access))

    async def probes(self, access: Access) -> dict[str, Probe]:
        client, today = self._client(access), self._clock().date()
        ranges = RangeReader(client, today)
        series = [*await ranges.recovery(), ranges.weight()]
        sign_in_only: dict[str, Probe] = {
            "account": partial(client.get, SOCIAL_PROFILE),
            "planned workouts": partial(_probe_calendar, WorkoutCalendar(client), today),
        }
        return {
            **({} if await client.uses_api_key() else sign_in_only),
            "settings": partial(client.get, SETTINGS),
            "activities": partial(_probe_activities, client),
            **{each.name: partial(each.read, today - timedelta(days=each.longest - 1), today) for each in series},
            **await fitness_reads(client, today),
        }

    def _client(self, access: Access) -> Client:
        return Client(self._server, access)


async def _probe_activities(client: Client) -> None:
    """The list, then the details of the newest lifting session and of the newest other activity."""
    recordings = filter(None, map(read_activity, reversed(await Listing(client).next_page())))
    for newest in {each.sport == "strength": each for each in recordings}.values():
        await read_detail(client, newest)


async def _probe_calendar(calendar: WorkoutCalendar, today: date) -> None:
    await calendar.marks()
    for entry in (await calendar.entries(today, today + timedelta(days=7)))[:1]:
        await calendar.workout(entry.workout_id)
