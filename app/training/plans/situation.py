"""All that a plan is judged against, and a finding about planned workouts."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from datetime import date

from app.training.calendar import Calendar
from app.training.findings import Finding
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout, Speeds
from app.training.plans.lift_limits import LiftLimits
from app.training.plans.rules import FIRST_MONTH_DAYS
from app.training.plans.settings import PlanSettings
from app.training.recovery.readiness import Readiness
from app.training.season.season import Season
from app.training.sports import PLAN_SPEEDS
from app.training.units import Units
from app.training.values import value
from app.training.workouts import Workout


@value
class Situation:
    today: date
    gate: InjuryGate
    calendar: Calendar = field(default_factory=Calendar)
    done: Sequence[Workout] = ()  # oldest first
    hard_days: frozenset[date] = frozenset()  # those on which something hard was done
    speeds: Speeds = field(default_factory=lambda: PLAN_SPEEDS)
    lift_limits: LiftLimits = field(default_factory=LiftLimits)
    readiness: Readiness | None = None
    settings: PlanSettings = field(default_factory=PlanSettings)
    season: Season = field(default_factory=Season)

    @property
    def units(self) -> Units:
        return self.gate.units

    @property
    def one_rep_max_kg(self) -> Mapping[str, float]:
        return self.lift_limits.one_rep_max_kg

    @property
    def in_first_month(self) -> bool:
        """Of someone who says that they are a beginner."""
        return self.lift_limits.beginner and not (self.done and (self.today - self.done[0].day).days > FIRST_MONTH_DAYS)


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
