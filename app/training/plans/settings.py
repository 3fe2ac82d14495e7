"""What the athlete has said about how they want their training planned."""

from dataclasses import field
from datetime import date

from app.training.planned import Pool
from app.training.plans.rules import PlanLimits
from app.training.plans.targets import WeeklyTarget
from app.training.profile import Experience
from app.training.season.templates import RaceKind, TemplateEdit
from app.training.sports import Sport
from app.training.values import value

type Recurrence = int | date  # a weekday of every week (Monday is 0), or one date


def falls_on(when: Recurrence, day: date) -> bool:
    return when in (day, day.weekday())


@value
class Commitment:
    """With a sport, a session that the plan has to hold. Without, something that leaves `duration_s` for training."""

    name: str
    when: Recurrence
    sport: Sport | None = None
    duration_s: float | None = None


@value
class GoalBalance:
    """Percentages that add up to 100."""

    race: int = 0
    fun: int = 0
    physique: int = 0


@value
class PlanSettings:
    targets: tuple[WeeklyTarget, ...] = ()
    commitments: tuple[Commitment, ...] = ()
    blocked_days: tuple[Recurrence, ...] = ()
    long_weekday: int | None = None
    preferences: str | None = None
    swim_ability: Experience | None = None
    pool: Pool | None = None
    pilates_ability: Experience | None = None
    goal_balance: GoalBalance | None = None
    limits: PlanLimits = field(default_factory=PlanLimits)
    templates: dict[RaceKind, TemplateEdit] = field(default_factory=dict)

    def is_blocked(self, day: date) -> bool:
        return any(falls_on(each, day) for each in self.blocked_days)

    def commitments_on(self, day: date) -> list[Commitment]:
        return [each for each in self.commitments if falls_on(each.when, day)]

    def is_free(self, day: date) -> bool:
        return not self.is_blocked(day) and not self.commitments_on(day)
