"""A staged return after an injury, a fever, an illness or a break. Every figure is our convention."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from datetime import date
from math import ceil
from typing import Literal

from app.training.calendar import DAY
from app.training.injuries.activities import Activity
from app.training.injuries.injury import Injury, Restrictions
from app.training.planned import Intensity
from app.training.sports import TRIATHLON_SPORTS, Sport
from app.training.values import value

type ReturnCause = Literal["injury", "fever", "illness", "break"]

SHORTEST_STAGE_DAYS, LONGEST_STAGE_DAYS = 2, 7
LEAST_MINUTES = 30  # no day's limit is lower
REFUSED_OVER = 2  # times a day's limit
FREE_SPORTS: frozenset[Sport] = frozenset({"walking", "yoga", "pilates", "mobility", "rehab"})


@value
class Stage:
    number: int
    time_share: float  # of the usual workout
    effort: Intensity  # the most
    weight_share: float  # of the heaviest working set


STAGES = (
    Stage(number=1, time_share=0.5, effort="easy", weight_share=0.7),
    Stage(number=2, time_share=0.75, effort="moderate", weight_share=0.8),
    Stage(number=3, time_share=1, effort="tempo", weight_share=0.9),
)


@value
class Habits:
    """How the person trained before their time away."""

    usual_s: Mapping[Sport, float] = field(default_factory=dict)
    heaviest_kg: Mapping[str, float] = field(default_factory=dict)  # by exercise id


@value
class ReturnLimits:
    """What one sport may hold on one day. Lifting has no minutes."""

    stage: int
    effort: Intensity  # the most that draws no finding
    minutes: int | None  # the same, for all of the day's workouts together
    refused_over_minutes: int | None
    refuses: bool  # tempo or above, and whatever is over `refused_over_minutes`
    rest: bool  # any training draws a warning


@value
class Return:
    cause: ReturnCause
    away_since: date
    start: date  # day 1
    first_stage: int = 1
    injury: Injury | None = None
    restricted: Restrictions | None = None  # what that injury restricted
    sport: Sport | None = None  # that of a break
    habits: Habits = field(default_factory=Habits)

    @property
    def days_away(self) -> int:
        return (self.start - self.away_since).days

    @property
    def stage_days(self) -> int:
        return min(max(ceil(self.days_away / 3), SHORTEST_STAGE_DAYS), LONGEST_STAGE_DAYS)

    @property
    def ends(self) -> date:
        return self.last_day_of(STAGES[-1])

    @property
    def label(self) -> str:
        if self.injury:
            return f"return after the {self.injury.name}"
        if self.sport:
            return f"return to {self.sport.replace('_', ' ')} after a break"
        return f"return after {'a fever' if self.cause == 'fever' else 'an illness'}"

    @property
    def version(self) -> str:
        """Its key in a waiver, so that an exception lapses when day 1 moves. It is stored."""
        return f"return:{self.injury.id if self.injury else self.sport or self.cause}:{self.start}"

    def last_day_of(self, stage: Stage) -> date:
        return self.start + DAY * ((stage.number - self.first_stage + 1) * self.stage_days - 1)

    def stage_on(self, day: date) -> Stage | None:
        """The days before day 1, on which the person is still ill, are no freer than the first stage."""
        return next((each for each in STAGES[self.first_stage - 1 :] if day <= self.last_day_of(each)), None)

    def refuses_on(self, day: date) -> bool:
        return self.cause in ("injury", "fever") and self.stage_on(day) == STAGES[0]

    def rests_on(self, day: date) -> bool:
        return self.cause == "fever" and day <= self.start

    def covers(self, sport: Sport, activity: Activity) -> bool:
        """Work that cannot be checked is covered."""
        if sport in FREE_SPORTS:
            return False
        if self.sport:
            return sport == self.sport or (sport == "multisport" and self.sport in TRIATHLON_SPORTS)
        limits = self.restricted
        if limits is None or limits.no_training or activity.tags is None or activity.lists_no_exercises:
            return True
        return bool(activity.tags & (limits.forbidden | limits.capped)) or limits.resting in activity.limbs

    def limits(self, sport: Sport, day: date) -> ReturnLimits | None:
        """For a sport that it covers. None once it has ended."""
        if (stage := self.stage_on(day)) is None:
            return None
        share = round(self.habits.usual_s.get(sport, 0) * stage.time_share / 60)
        minutes, refuses = None if sport == "strength" else max(share, LEAST_MINUTES), self.refuses_on(day)
        return ReturnLimits(
            stage=stage.number,
            effort=stage.effort,
            minutes=minutes,
            refused_over_minutes=minutes * REFUSED_OVER if minutes and refuses else None,
            refuses=refuses,
            rest=self.rests_on(day),
        )

    def limits_lift(self, lift: Activity, day: date) -> bool:
        return self.stage_on(day) is not None and self.covers("strength", lift)

    def most_kg(self, exercise_id: str, lift: Activity, day: date) -> float | None:
        stage, heaviest = self.stage_on(day), self.habits.heaviest_kg.get(exercise_id)
        return heaviest * stage.weight_share if stage and heaviest and self.covers("strength", lift) else None


def strictest(limits: Iterable[ReturnLimits]) -> ReturnLimits | None:
    if not (every := sorted(limits, key=lambda each: each.stage)):
        return None
    return ReturnLimits(
        stage=every[0].stage,
        effort=every[0].effort,
        minutes=min(filter(None, (each.minutes for each in every)), default=None),
        refused_over_minutes=min(filter(None, (each.refused_over_minutes for each in every)), default=None),
        refuses=any(each.refuses for each in every),
        rest=any(each.rest for each in every),
    )
