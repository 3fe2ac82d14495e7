"""Fitbod, through the private API of its phone app. docs/providers/fitbod.md gives the evidence for each call."""

from app.engine.access import Account
from app.engine.connector import Connector, Fields
from app.engine.person import Person
from app.providers.fitbod import permission
from app.providers.fitbod.api import Fitbod
from app.providers.fitbod.equipment import GymEquipment
from app.providers.fitbod.feeds import LOOK_UPS, UNTIMED, BodyFeed, FitbodWorkoutFeed, GymFeed, InjuryFeed, ProfileFeed
from app.providers.fitbod.gyms import AS_LISTED
from app.providers.fitbod.writes import Workouts
from app.training.gyms import NewEquipment
from app.training.values import Json
from app.training.workouts import Recording


class FitbodConnector(Connector):
    source = "fitbod"
    no_destination = "Writing that to Fitbod is not built: no call for it is on public record."
    restored = (UNTIMED, AS_LISTED)
    not_restored = (LOOK_UPS, permission.ALLOWED_FOR)

    def __init__(self, api: Fitbod) -> None:
        self.api = api
        self.probes = api.probes
        self.feeds = [FitbodWorkoutFeed(api), BodyFeed(api), GymFeed(api), InjuryFeed(api), ProfileFeed(api)]
        self.destinations = {Recording: Workouts(api), NewEquipment: GymEquipment(api)}
        self.allow_writes = permission.allow

    async def sign_in(self, fields: Fields) -> Account:
        """An email address and password, or a refresh token."""
        if "refresh_token" in fields and (fields["refresh_token"] or not fields.get("email")):
            return await self.api.sign_in_with_token(fields["refresh_token"])
        return await self.api.sign_in(fields.get("email", ""), fields.get("password", ""))

    async def status(self, person: Person) -> Json:
        return {"writes_allowed": await permission.allowed(person.store) or None}
