"""What the stand-in remembers."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta

from starlette.responses import HTMLResponse, JSONResponse, Response

from tests.standins.garmin.activities import activity
from tests.standins.garmin.figures import Day, Fitness
from tests.standins.garmin.workouts import Library


@dataclass(eq=False)
class Member:
    """A Garmin account. Edit `activities` freely: the list is sorted when it is served."""

    email: str
    password: str
    profile_id: int
    code: str | None = None  # set for an account with MFA
    domain: str = "garmin.com"
    name: str | None = "Ana Example"
    zone: str | None = "UTC"
    units: str | None = "metric"
    first_day: str | None = "monday"
    activities: list = field(default_factory=list)
    children: dict = field(default_factory=dict)  # a multisport activity's id, to its parts, which the list hides
    details: dict = field(default_factory=dict)  # an activity's id, to "rpe" and to bodies by the end of their path
    days: dict = field(default_factory=dict)  # a date, to its `Day`
    weigh_ins: list = field(default_factory=list)
    fitness: Fitness = field(default_factory=Fitness)
    library: Library = field(default_factory=Library)
    user_data: dict = field(default_factory=dict)
    api_key: str | None = None
    display_name: str = ""

    def __post_init__(self):
        self.display_name = self.display_name or f"athlete-{self.profile_id}"

    def wear(self, last, days=1, **figures):
        """Measure so many days up to `last`. See `Day` for the figures."""
        self.days |= {last - timedelta(days=back): Day(**figures) for back in range(days)}

    def add(self, *activities):
        self.activities.extend(activities)

    def add_multisport(self, *children):
        """They follow one another from the first one's start."""
        totals = {name: sum(each[name] for each in children) for name in ("duration", "distance")}
        self.add(parent := activity("multi_sport", children[0]["startTimeGMT"], **totals))
        self.children[parent["activityId"]] = list(children)
        return parent


@dataclass
class Call:
    service: str
    domain: str | None  # None where the address does not name one
    method: str
    path: str
    params: dict
    account: str | None = None  # the email that the token, password or ticket belonged to
    status: int | None = None


@dataclass
class Fault:
    """A reply given in place of the real one."""

    fragment: str
    status: int
    body: object
    headers: dict | None
    times: float
    after: int

    def applies(self, path):
        if self.fragment not in path or self.times <= 0:
            return False
        self.after -= 1
        self.times -= self.after < 0
        return self.after < 0

    def response(self):
        if self.body is None:
            return Response(None, self.status, self.headers)
        return (HTMLResponse if isinstance(self.body, str) else JSONResponse)(self.body, self.status, self.headers)


class Hold:
    """Keeps matching requests waiting until `release`."""

    def __init__(self, fragment):
        self.fragment = fragment
        self.waiting = 0
        self._arrival, self._released = asyncio.Event(), asyncio.Event()

    def release(self):
        self._released.set()

    async def reached(self, requests=1):
        async with asyncio.timeout(30):
            while self.waiting < requests:
                self._arrival.clear()
                await self._arrival.wait()

    async def pass_through(self, path):
        if self.fragment in path and not self._released.is_set():
            self.waiting += 1
            self._arrival.set()
            await self._released.wait()
