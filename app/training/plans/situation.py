"""All that a plan is judged against, and the form of what is found."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from datetime import date

from app.training.calendar import Calendar
from app.training.findings import Finding
from app.training.injuries.gate import Gate
from app.training.plans.planned import PlannedWorkout, Speeds
from app.training.plans.rules import ASSUMED_SPEEDS
from app.training.plans.settings import Settings
from app.training.recovery.readiness import Readiness
from app.training.season.season import Season
from app.training.units import Units
from app.training.values import value
from app.training.workouts import Workout


@value
class Situation:
    today: date
    gate: Gate
    calendar: Calendar = field(default_factory=Calendar)
    done: Sequence[Workout] = ()  # oldest first
    hard_days: frozenset[date] = frozenset()  # those on which something hard was done
    speeds: Speeds = field(default_factory=lambda: ASSUMED_SPEEDS)
    one_rep_max_kg: Mapping[str, float] = field(default_factory=dict)  # by exercise id
    readiness: Readiness | None = None
    settings: Settings = field(default_factory=Settings)
    season: Season = field(default_factory=Season)

    @property
    def units(self) -> Units:
        return self.gate.units


@value
class Concern:
    """A finding, with the ids of the planned workouts that it is about."""

    finding: Finding
    ids: frozenset[str]

    @classmethod
    def about(cls, finding: Finding, *workouts: PlannedWorkout) -> "Concern":
        return cls(finding=finding, ids=frozenset(each.id for each in workouts))

    @property
    def refuses(self) -> bool:
        return self.finding.level == "refuse"
