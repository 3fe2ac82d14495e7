"""One person's accounts at the four stand-ins."""

from copy import deepcopy

from app.engine import connections

PROVIDERS = ("fitbod", "garmin", "opengym", "intervals")


class Apps:
    def __init__(self, rig, name):
        self._rig, self.email = rig, f"{name}@example.org"
        self.fitbod = rig.server.fitbod.add_account(self.email)
        self.garmin = rig.server.garmin.add_account(self.email)
        self.intervals = rig.server.intervals.add_account()

    def fill(self, past, fitbod_exercises):
        past.fill_fitbod(self.fitbod, fitbod_exercises)
        past.fill_garmin(self.garmin)
        past.fill_intervals(self.intervals)
        self._rig.opengym.seed(past.opengym_document(), self.email)
        return self

    def twin(self, name):
        """Other accounts that hold the same."""
        twin = Apps(self._rig, name)
        twin.fitbod.workouts = self.fitbod.workouts
        for held in ("activities", "days", "weigh_ins"):
            setattr(twin.garmin, held, getattr(self.garmin, held))
        twin.intervals.add(*self.intervals.activities.values())
        twin.intervals.wellness = self.intervals.wellness
        self._rig.opengym.seed(deepcopy(self._rig.opengym.state(self.email)), twin.email)
        return twin

    async def connect(self, chat, providers=PROVIDERS):
        if "fitbod" in providers:
            await chat.connect_fitbod(self.email, self.fitbod.password)
        if "garmin" in providers:  # by tokens, since a sign-in with a password pauses for seconds
            api, tokens = (
                chat.spotter.services.connectors["garmin"].api,
                self._rig.server.garmin.tokens_for(self.garmin),
            )
            await connections.connect(
                await chat.person(), "garmin", await api.sign_in_with_tokens(tokens, "garmin.com")
            )
        if "opengym" in providers:
            await chat.connect_opengym(self._rig.opengym.code(self.email))
        if "intervals" in providers:
            await chat.connect_intervals(self.intervals.key)
