"""All that the coach asks of Garmin."""

from collections.abc import AsyncIterator, Sequence
from datetime import date

from app.errors import ReconnectNeeded, SignInRefused, Unavailable
from app.providers.contract import Access, Account, Batch, Clock, Since
from app.providers.garmin import keys
from app.providers.garmin.client import ACTIVITY, Client
from app.providers.garmin.detail import read_detail, read_rpe
from app.providers.garmin.entries import Entries
from app.providers.garmin.fitness import Part, parts
from app.providers.garmin.hosts import Domain, Hosts
from app.providers.garmin.library import DEFAULT_STRATEGIES, Library
from app.providers.garmin.probes import probes
from app.providers.garmin.profile import read_account, read_key_account
from app.providers.garmin.series import Ranges
from app.providers.garmin.signin import CodeNeeded, SignIn, read_tokens, write_tokens
from app.providers.garmin.sync import Sync
from app.providers.garmin.watch.calendar import Calendar
from app.providers.http import Http
from app.providers.probing import Probe
from app.training.endurance.detail import Detail
from app.training.workouts import Recording


class Garmin:
    """Cool-downs and pauses end by `clock`. The only sleep is `retry_seconds`, before a failed GET is repeated."""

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
        self._sign_in = SignIn(library, clock)
        self._client = Client(http, clock, hosts, library, retry_seconds=retry_seconds, api_keys=api_keys)

    def close(self) -> None:
        self._sign_in.close()
        self._client.close()

    async def sign_in(self, email: str, password: str, domain: Domain) -> Account | CodeNeeded:
        outcome = await self._sign_in.with_password(email, password, domain)
        return outcome if isinstance(outcome, CodeNeeded) else await read_account(self._client, outcome)

    async def finish_sign_in(self, needed: CodeNeeded, code: str) -> Account:
        return await read_account(self._client, await self._sign_in.with_code(needed, code))

    async def sign_in_with_tokens(self, text: str, domain: Domain) -> Account:
        """Refreshing at once proves the pasted tokens, and leaves no working copy of them anywhere else."""
        try:
            secrets = await self._client.refresh(read_tokens(text, domain))
        except ReconnectNeeded:
            raise SignInRefused(
                "Garmin did not accept those tokens. They work once, and only on the account's own domain: "
                "run `spotter garmin-login` again and paste the new line."
            ) from None
        try:
            return await read_account(self._client, secrets)
        except Unavailable as error:
            raise type(error)(f"{error} Those tokens are now spent: run `spotter garmin-login` again.") from None

    async def sign_in_with_key(self, key: str) -> Account:
        try:
            secrets = await self._client.refresh(keys.read_key(key))
        except ReconnectNeeded:
            raise SignInRefused(
                f"Garmin did not accept that key. It may have expired or been replaced: make one at {keys.KEY_PAGE}"
            ) from None
        return await read_key_account(self._client, secrets, self._clock().date())

    @staticmethod
    def export_tokens(account: Account) -> str:
        """One line of JSON for `sign_in_with_tokens`."""
        return write_tokens(account.secrets)

    def workouts(self, access: Access, since: Since) -> AsyncIterator[Batch]:
        return Sync(self._client, access, since, self._clock().date()).batches()

    async def by_key(self, access: Access) -> bool:
        return await self._client.by_key(access)

    def ranges(self, access: Access, today: date) -> Ranges:
        return Ranges(self._client, access, today)

    async def fitness(self, access: Access, today: date) -> dict[str, Part]:
        return await parts(self._client, access, today)

    async def detail(self, access: Access, recording: Recording) -> Detail:
        return await read_detail(self._client, access, recording)

    async def rpe(self, access: Access, recording: Recording) -> float | None:
        return read_rpe(await self._client.get(access, f"{ACTIVITY}/{recording.key}"))

    def calendar(self, access: Access) -> Calendar:
        return Calendar(self._client, access)

    async def probes(self, access: Access) -> dict[str, Probe]:
        return await probes(self._client, access, self._clock().date())

    def entries(self, access: Access) -> Entries:
        return Entries(self._client, access)
