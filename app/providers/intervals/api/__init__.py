"""All that Spotter asks of intervals.icu."""

import re
from collections.abc import AsyncIterator
from datetime import date
from functools import partial

from app.engine.access import Access, Account, Batch, Clock, Secrets, Since
from app.engine.probing import Probe
from app.errors import ReconnectNeeded, SignInRefused, Unavailable
from app.providers.http import Http
from app.providers.intervals.api.activities import is_stub, key_of, read_detail
from app.providers.intervals.api.athlete import Athlete, fetch_athlete
from app.providers.intervals.api.client import PER_SECOND, SERVICE, Client, Server
from app.providers.intervals.api.events import Events
from app.providers.intervals.api.sync import REREAD, Sync, list_activities
from app.providers.intervals.api.wellness import WellnessDays, fetch_wellness
from app.training.endurance.detail import Detail
from app.training.workouts import Recording

_KEY = re.compile(r"[!-~]{1,200}")
_ATHLETE_ID = re.compile(r"i?[0-9]{1,10}")  # it is shown just above the key
_WHERE = f"At {SERVICE}, open Settings, then Developer Settings, and copy the API key."


class Intervals:
    def __init__(self, http: Http, clock: Clock, *, url: str, per_second: float = PER_SECOND) -> None:
        self._server, self._clock = Server(http, clock, url, per_second), clock

    async def sign_in(self, pasted: str) -> Account:
        if not _KEY.fullmatch(key := pasted.strip()):
            raise SignInRefused(f"That is not an API key, which is one word of letters and digits. {_WHERE}")
        if _ATHLETE_ID.fullmatch(key):
            raise SignInRefused(f"That is an athlete ID, not an API key. {_WHERE}")
        try:
            athlete = await fetch_athlete(Client(self._server, key), self._clock().date())
        except ReconnectNeeded:
            raise SignInRefused(
                f"{SERVICE} did not accept that key. A newer one may have replaced it. {_WHERE}"
            ) from None
        return Account(id=athlete.id, name=athlete.basics.name, secrets={"api_key": key}, basics=athlete.basics)

    async def workouts(self, access: Access, since: Since) -> AsyncIterator[Batch]:
        async for batch in Sync(await self._client(access), since, self._clock().date()).batches():
            yield batch

    async def athlete(self, access: Access, today: date) -> Athlete:
        return await fetch_athlete(await self._client(access), today)

    async def wellness(self, access: Access, start: date, end: date) -> WellnessDays:
        return await fetch_wellness(await self._client(access), start, end)

    async def detail(self, access: Access, recording: Recording) -> Detail:
        return await _fetch_detail(await self._client(access), recording.key)

    async def events(self, access: Access) -> Events:
        return Events(await self._client(access))

    async def probes(self, access: Access) -> dict[str, Probe]:
        client, today = await self._client(access), self._clock().date()
        return {
            "account": partial(fetch_athlete, client, today),
            "activities": partial(_probe_activities, client, today),
            "wellness": partial(fetch_wellness, client, today - REREAD, today),
            "planned workouts": partial(Events(client).between, today, today + REREAD),
        }

    async def _client(self, access: Access) -> Client:
        secrets = await access.tokens.get(lambda each: "api_key" in each, _cannot_renew)
        return Client(self._server, secrets["api_key"])


async def _cannot_renew(_: Secrets) -> Secrets:
    raise ReconnectNeeded


async def _fetch_detail(client: Client, key: str) -> Detail:
    reply = await client.send("GET", f"/activity/{key}", {"intervals": "true"})
    if reply.status == 422 or (reply.ok and is_stub(reply.json())):
        raise Unavailable("It withholds this activity, whose source does not let it be passed on.")
    if not reply.ok or key_of(body := reply.json()) is None:
        raise reply.unexpected()
    return read_detail(body)


async def _probe_activities(client: Client, today: date) -> None:
    """The recent ones, then the laps of the newest."""
    items = await list_activities(client, today - REREAD, today)
    if newest := next(filter(None, (key_of(each) for each in items if not is_stub(each))), None):
        await _fetch_detail(client, newest)
