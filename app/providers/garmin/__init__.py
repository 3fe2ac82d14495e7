"""Garmin Connect, through the sign-in that its own apps use. docs/providers/garmin.md gives the evidence."""

from functools import partial
from typing import cast

from app.engine.access import Account, CodeNeeded
from app.engine.connections import using
from app.engine.connector import Connector, Fields, FilledGaps
from app.engine.person import Person
from app.providers.garmin import gaps
from app.providers.garmin.api import Garmin
from app.providers.garmin.api.hosts import DOMAINS, Domain
from app.providers.garmin.feeds import CHECKED, ActivityFeed, FitnessFeed, RecoveryFeed, WeightFeed
from app.providers.garmin.publishing import GarminPublisher
from app.providers.garmin.writes import Activities, WeighIns
from app.training.body import WeighIn
from app.training.values import Json
from app.training.workouts import Recording


class GarminConnector(Connector):
    source = "garmin"
    asks_for_code = True
    not_restored = (CHECKED,)

    def __init__(self, api: Garmin) -> None:
        self.api = api
        self.probes = api.probes
        self.feeds = [ActivityFeed(api), RecoveryFeed(api), FitnessFeed(api), WeightFeed(api)]
        self.destinations = {Recording: Activities(api), WeighIn: WeighIns(api)}
        self.publisher = GarminPublisher(api)
        self.details = api

    async def sign_in(self, fields: Fields) -> Account | CodeNeeded:
        """An email address and password, the tokens of `spotter garmin-login`, or a Personal API key."""
        domain = cast(Domain, fields.get("domain") or DOMAINS[0])  # the API refuses any other
        email = fields.get("email", "")
        if "api_key" in fields and (fields["api_key"] or not (email or fields.get("tokens"))):
            return await self.api.sign_in_with_key(fields["api_key"])
        if "tokens" in fields and (fields["tokens"] or not email):
            return await self.api.sign_in_with_tokens(fields["tokens"], domain)
        return await self.api.sign_in(email, fields.get("password", ""), domain)

    async def finish_sign_in(self, needed: CodeNeeded, code: str) -> Account:
        return await self.api.finish_sign_in(needed, code)

    async def status(self, person: Person) -> Json:
        return {"missing": gaps.shown(await gaps.find(person))}

    async def count_requests(self, person: Person, full: bool) -> Json:
        return await using(person, self.source, partial(gaps.count_requests, person, self.api, full))

    async def fill_gaps(self, person: Person) -> FilledGaps:
        return await gaps.fill(person, self.api)

    def close(self) -> None:
        self.api.close()
