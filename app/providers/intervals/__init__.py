"""intervals.icu, through its official API and a personal key. docs/providers/intervals.md gives the evidence."""

from app.engine.access import Account
from app.engine.connector import Connector, Fields
from app.engine.feeds import progress_of
from app.engine.person import Person
from app.providers.intervals import stubs
from app.providers.intervals.api import Intervals
from app.providers.intervals.api.sync import stubs_in
from app.providers.intervals.feeds import ActivityFeed, AthleteFeed, WellnessFeed
from app.providers.intervals.publishing import IntervalsPublisher
from app.training.values import Json


class IntervalsConnector(Connector):
    source = "intervals"

    def __init__(self, api: Intervals) -> None:
        self.api = api
        self.probes = api.probes
        self._activities = ActivityFeed(api)
        self.feeds = [self._activities, WellnessFeed(api), AthleteFeed(api)]
        self.publisher = IntervalsPublisher(api)
        self.details = api

    async def sign_in(self, fields: Fields) -> Account:
        return await self.api.sign_in(fields.get("api_key", ""))

    async def status(self, person: Person) -> Json:
        found = stubs_in((await person.store.read(progress_of(self._activities))).cursor)
        return {"withheld": {"activities": found.total(), "note": stubs.explained(person, found)}} if found else {}
