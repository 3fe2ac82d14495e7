"""What an app promises in order to be published to."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import field
from datetime import date
from typing import Literal, Protocol

from app.engine.person import Person
from app.records.published import Copy
from app.training.planned import PlannedWorkout
from app.training.plans.device_steps import DeviceContext
from app.training.sources import Source
from app.training.values import Json, value

type OnCreated = Callable[[str], Awaitable[None]]

type PublishState = Literal["published", "unchanged", "withdrawn", "blocked", "unsupported", "failed"]


@value
class Rendering:
    workout: PlannedWorkout
    payload: Json
    reads: Sequence[str]
    caveats: Sequence[str] = ()

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.workout.day}{json.dumps(self.payload, sort_keys=True)}".encode()).hexdigest()[:32]


@value
class AppCalendar:
    """What the app holds now, from today on."""

    days: dict[str, list[date]] = field(default_factory=dict)  # by ref, in order
    marks: dict[str, str] = field(default_factory=dict)  # by ref, the key of our mark; needed for copies in doubt
    taken: dict[date, str] = field(default_factory=dict)  # why a day has no room for a copy
    problems: dict[str, str] = field(default_factory=dict)  # by ref, what the app says is wrong with a copy


class Publisher(Protocol):
    """`put` and `remove` can be repeated, and return only once they have read their work back.

    They raise `BadInput` where another try cannot help.
    """

    copies_move: bool  # the person can drag a copy to a later day, so a past one may still be ahead of them

    def render(
        self, workout: PlannedWorkout, context: DeviceContext, plan: Sequence[PlannedWorkout]
    ) -> Rendering | None:
        """None for a workout that is no business of this app. Raises `Unsupported`."""

    async def read_calendar(self, person: Person, copies: Sequence[Copy]) -> AppCalendar: ...

    async def put(self, person: Person, copy: Copy, rendering: Rendering, on_created: OnCreated) -> None:
        """Make the copy unless it has a ref, tell `on_created` the ref at once, and see that it is on its day."""

    async def remove(self, person: Person, copy: Copy, days: Collection[date]) -> bool:
        """Take it off these days and delete it. False if it is kept, since the person uses it elsewhere."""


@value
class PublishResult:
    app: Source
    workout: PlannedWorkout
    state: PublishState
    note: str | None = None
    rendering: Rendering | None = None
