"""openGym, as the person's own phone uses it. docs/providers/opengym.md gives the evidence for each call."""

from app.engine.access import Account
from app.engine.connector import Connector, Fields
from app.engine.person import Person
from app.providers.opengym import writes
from app.providers.opengym.api import OpenGym
from app.providers.opengym.api.signin import code_in
from app.providers.opengym.feeds import ASSUMED, DocumentFeed, limits
from app.providers.opengym.publishing import OpenGymPublisher
from app.training.body import GoalWeight, WeighIn
from app.training.exercises import Exercise
from app.training.routines import Routine
from app.training.schedule import ScheduleChange
from app.training.values import Json
from app.training.workouts import Recording


class OpenGymConnector(Connector):
    source = "opengym"
    invites = True
    restored = (ASSUMED,)

    def __init__(self, api: OpenGym) -> None:
        self.api = api
        self.probes = api.probes
        self.feeds = [DocumentFeed(api)]
        self.destinations = {
            Recording: writes.Workouts(api),
            Routine: writes.Routines(api),
            WeighIn: writes.WeighIns(api),
            GoalWeight: writes.GoalWeights(api),
            Exercise: writes.Exercises(api),
            ScheduleChange: writes.Schedules(api),
        }
        self.publisher = OpenGymPublisher(api)

    async def sign_in(self, fields: Fields) -> Account:
        """A pairing code."""
        return await self.api.sign_in(fields.get("code", ""))

    def is_invitation(self, text: str) -> bool:
        return code_in(text) is not None

    async def status(self, person: Person) -> Json:
        return await limits(person.store)
