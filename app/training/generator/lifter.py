"""All that the generator knows of a person on one day."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from datetime import date, timedelta

from app.training.exercises import Catalogue, Exercise, Region
from app.training.exercises.exercise import Preference
from app.training.gyms import Gym
from app.training.plans.lift_limits import LiftLimits
from app.training.profile import Experience, Sex
from app.training.sports import Sport
from app.training.strength.history import LiftHistory, top_sets
from app.training.units import Units, rounded
from app.training.values import value
from app.training.weights import ROUNDING_KG, Weights
from app.training.workouts import Set

_SEASONED_WORKOUTS, _SEASONED_OVER = 50, timedelta(days=180)


@value
class Cap:
    most_kg: float | None = None  # None or 0: no figure is known, so no weight is stated
    reason: str


@value
class EnduranceEffort:
    """A run, ride, match or the like, done or planned."""

    day: date
    sport: Sport
    duration_s: float | None = None
    distance_m: float | None = None
    hard: bool = False


@value
class InjuryLimits:
    """What injuries ask of a session, by exercise id. Each reason is shown to the person."""

    forbidden: Mapping[str, str] = field(default_factory=dict)
    capped: Mapping[str, Cap] = field(default_factory=dict)
    preventive: tuple[Region, ...] = ()  # regions that were injured before
    stopped: bool = False  # no training at all, until a doctor has cleared it


@value
class Lifter:
    today: date  # the day of the session
    catalogue: Catalogue
    gym: Gym
    units: Units = field(default_factory=Units)
    experience: Experience = "beginner"
    sex: Sex | None = None
    age: int | None = None
    body_kg: float | None = None
    histories: Mapping[str, LiftHistory] = field(default_factory=dict)
    preferences: Mapping[str, Preference] = field(default_factory=dict)
    efforts: tuple[EnduranceEffort, ...] = ()  # from the day before to the day after
    limits: InjuryLimits = field(default_factory=InjuryLimits)
    lift_limits: LiftLimits = field(default_factory=LiftLimits)
    volume: float = 1  # the share of a usual session that the day's readiness allows

    def preference(self, exercise: Exercise) -> Preference:
        return self.preferences.get(exercise.id, Preference())

    def weights_for(self, exercise: Exercise) -> Weights | None:
        """What it can be loaded with. Sizes that are only assumed reach as far as the person has lifted."""
        weights, history = self.gym.loads_for(exercise), self.histories.get(exercise.id)
        lifted = max(each.weight_kg or 0 for each in history.latest.sets) if history else 0
        return weights and reaching(weights, lifted)

    def last_set(self, exercise_id: str) -> tuple[date, Set] | None:
        """The best set of the lift's last workout, even if that was a light day or is in doubt."""
        if (history := self.histories.get(exercise_id)) is None:
            return None
        last = history.logged[-1]
        return last.day, max(top_sets(history, replace(last, sets=last.all_sets)), key=lambda each: each.reps or 0)

    def say_weight(self, kg: float, digits: int = 2) -> str:
        return f"{rounded(self.units.show_weight(kg), digits)} {self.units.weight}"


def reaching(weights: Weights, kg: float) -> Weights:
    """Sizes that are only assumed go on, by their last step, as far as a weight that is known to be there."""
    if not weights.assumed or len(weights.kg) < 2 or kg <= weights.kg[-1]:
        return weights
    top, step = weights.kg[-1], weights.kg[-1] - weights.kg[-2]
    steps = int((kg - top + ROUNDING_KG) / step)
    return replace(weights, kg=(*weights.kg, *(top + step * count for count in range(1, steps + 1))))


def assumed_experience(lifting_days: Sequence[date]) -> Experience:
    """For someone who has not said, from a day for each lifting workout of the last year, oldest first."""
    seasoned = len(lifting_days) >= _SEASONED_WORKOUTS and lifting_days[-1] - lifting_days[0] >= _SEASONED_OVER
    return "intermediate" if seasoned else "beginner"
