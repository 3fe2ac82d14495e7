"""What a chart is, and what it is drawn from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import date

from app.coach.charts.plotting import Drawing
from app.coach.endurance.load import TrainingLoad, training_load
from app.engine.person import Person
from app.training.units import Units


@dataclass
class Period:
    """One person's days from `start` to today."""

    person: Person
    units: Units
    start: date
    today: date
    _load: TrainingLoad | None = None

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.today

    async def load(self) -> TrainingLoad:
        self._load = self._load or await training_load(self.person)
        return self._load


@dataclass(frozen=True)
class DrawnChart:
    summary: str
    drawing: Drawing
    notes: list[str | None] = field(default_factory=list)


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    draw: Callable[[Period], Awaitable[DrawnChart | None]]
    empty: str  # says how to fill it, when `draw` finds nothing
