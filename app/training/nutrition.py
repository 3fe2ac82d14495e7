"""Energy and macro targets, and how a cut or a bulk is going. docs/recovery.md gives the figures and their limits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import Literal

from app.training.body import Body, WeighIn, weekly_change_kg
from app.training.deficits import why_unsafe
from app.training.planned import PlannedWorkout, Speeds
from app.training.profile import Profile
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout

type NutritionAim = Literal["cut", "maintain", "bulk"]
type ActivityLevel = Literal["sedentary", "light", "active", "very_active"]

KCAL_PER_KG = 7700
BRISK_SHARE, FASTEST_SHARE = 0.01, 0.015  # of body weight, a week

_USUAL_WEEKLY_SHARE: dict[NutritionAim, float] = {"cut": 0.005, "maintain": 0, "bulk": 0.0025}
# Daily life alone, as a multiple of resting energy. Training is added to it, day by day.
_ACTIVITY_FACTORS: dict[ActivityLevel, float] = {"sedentary": 1.25, "light": 1.4, "active": 1.6, "very_active": 1.8}
# Above rest, in kcal per kg and hour.
_TRAINING_COST: dict[Sport, float] = {
    "strength": 3.5, "running": 8.5, "cycling": 6.5, "swimming": 6, "rowing": 6, "hiit": 7,
    "walking": 2.5, "yoga": 1.5, "pilates": 2, "mobility": 1.5, "rehab": 1.5,
}  # fmt: skip
_OTHER_COST = 5
_USUAL_WORKOUT_S = 3600
_FAT_SHARE = 0.25
_MAX_PROTEIN_SHARE = 0.4
_ON_TRACK = (0.6, 1.4)  # shares of the target rate
STARTING_WEIGHT_WITHIN = timedelta(days=7)  # before a goal was set
_FARTHEST_FORECAST_WEEKS = 156


@value
class NutritionGoal:
    aim: NutritionAim = "maintain"
    since: date | None = None
    weekly_kg: float | None = None  # its size: the aim gives the direction
    activity: ActivityLevel | None = None
    protein_g_per_kg: float | None = None

    def weekly_change_kg(self, weight_kg: float) -> float:
        """Negative in a cut. It follows body weight unless the person chose it, and is never reckless."""
        if self.aim == "maintain":
            return 0
        size = min(self.weekly_kg or _USUAL_WEEKLY_SHARE[self.aim] * weight_kg, FASTEST_SHARE * weight_kg)
        return -size if self.aim == "cut" else size


@value
class RestingEnergy:
    kcal: float
    formula: Literal["Katch-McArdle", "Mifflin-St Jeor"]


@value
class DayTarget:
    kcal: float
    maintenance_kcal: float
    training_kcal: float
    protein_g: float
    fat_g: float
    carbs_g: float
    floored: bool  # the goal alone would have put it under resting energy


@value
class WeightProgress:
    start: date
    start_kg: float
    change_kg: float
    weekly_kg: float | None
    pace: Literal["on_track", "slower", "faster", "wrong_way", "unknown"]
    goal_day: date | None


def resting_energy(body: Body, profile: Profile, day: date) -> RestingEnergy | None:
    """None without either body fat, or all of height, age and sex."""
    if body.lean_mass_kg:
        return RestingEnergy(kcal=370 + 21.6 * body.lean_mass_kg, formula="Katch-McArdle")
    age = profile.age_on(day)
    if age is None or profile.height_cm is None or profile.sex is None:
        return None
    kcal = 10 * body.weight_kg + 6.25 * profile.height_cm - 5 * age + (5 if profile.sex == "male" else -161)
    return RestingEnergy(kcal=kcal, formula="Mifflin-St Jeor")


def why_maintain(goal: NutritionGoal, body: Body, profile: Profile, day: date, goal_kg: float | None) -> str | None:
    """Why a cut or a bulk is set aside for now, if it is."""
    if goal_kg and goal.aim != "maintain" and (goal_kg - body.weight_kg) * goal.weekly_change_kg(body.weight_kg) <= 0:
        return "The goal weight is reached"
    return why_unsafe(profile, body.weight_kg, goal_kg, day) if goal.aim == "cut" else None


def training_kcal(workouts: Iterable[Workout], weight_kg: float) -> dict[date, float]:
    """What each day's training cost above rest."""
    days: dict[date, float] = defaultdict(float)
    for each in workouts:
        hours = (each.duration_s or _USUAL_WORKOUT_S) / 3600
        guess = _guessed_kcal(each.sport, each.duration_s, weight_kg)
        # A device's figure includes rest, at about 1 kcal per kg and hour.
        days[each.day] += max(each.calories - weight_kg * hours, 0) if each.calories else guess
    return dict(days)


def planned_kcal(workouts: Iterable[PlannedWorkout], speeds: Speeds, weight_kg: float) -> float:
    """What these would cost above rest."""
    sizes = (pair for each in workouts for pair in each.sizes(speeds).items())
    return sum(_guessed_kcal(sport, size.duration_s, weight_kg) for sport, size in sizes)


def usual_training_kcal(days: dict[date, float], weight_kg: float) -> float:
    """The mean training day, or else an hour of lifting."""
    return fmean(days.values()) if days else _TRAINING_COST["strength"] * weight_kg


def day_target(goal: NutritionGoal, body: Body, resting: RestingEnergy, training: float) -> DayTarget:
    """Protein is the same every day. Fat takes a quarter of the energy, and carbohydrate the rest."""
    daily_life = resting.kcal * _ACTIVITY_FACTORS[goal.activity or "light"]
    wanted_at_rest = daily_life + goal.weekly_change_kg(body.weight_kg) * KCAL_PER_KG / 7
    kcal = max(wanted_at_rest + training, resting.kcal)
    protein = min(_protein_g(goal, body), _MAX_PROTEIN_SHARE * max(wanted_at_rest, resting.kcal) / 4)
    return DayTarget(
        kcal=kcal,
        maintenance_kcal=daily_life + training,
        training_kcal=training,
        protein_g=protein,
        fat_g=_FAT_SHARE * kcal / 9,
        carbs_g=(1 - _FAT_SHARE) * kcal / 4 - protein,
        floored=wanted_at_rest + training < resting.kcal,
    )


def progress(
    goal: NutritionGoal, weigh_ins: Sequence[WeighIn], today: date, goal_kg: float | None
) -> WeightProgress | None:
    """From the last weight of the week before the goal was set, or the first one after. None without one."""
    if goal.aim == "maintain" or goal.since is None:
        return None
    since = goal.since - STARTING_WEIGHT_WITHIN
    weighed = [(each, each.weight_kg) for each in weigh_ins if each.weight_kg and each.day >= since]
    weighed = weighed[max(sum(each.day <= goal.since for each, _ in weighed) - 1, 0) :]
    if not weighed:
        return None
    (first, start_kg), (last, weight) = weighed[0], weighed[-1]
    weekly = weekly_change_kg([each for each, _ in weighed], today)
    weeks_left = (goal_kg - weight) / weekly if goal_kg and weekly else 0
    return WeightProgress(
        start=first.day,
        start_kg=start_kg,
        change_kg=weight - start_kg,
        weekly_kg=weekly,
        pace="unknown" if weekly is None else _pace(weekly / goal.weekly_change_kg(weight)),
        goal_day=last.day + timedelta(weeks=weeks_left) if 0 < weeks_left <= _FARTHEST_FORECAST_WEEKS else None,
    )


def _guessed_kcal(sport: Sport, duration_s: float | None, weight_kg: float) -> float:
    return _TRAINING_COST.get(family(sport), _OTHER_COST) * weight_kg * (duration_s or _USUAL_WORKOUT_S) / 3600


def _pace(share: float) -> Literal["on_track", "slower", "faster", "wrong_way"]:
    if share < 0:
        return "wrong_way"
    return "slower" if share < _ON_TRACK[0] else "faster" if share > _ON_TRACK[1] else "on_track"


def _protein_g(goal: NutritionGoal, body: Body) -> float:
    if goal.protein_g_per_kg:
        return goal.protein_g_per_kg * body.weight_kg
    if body.lean_mass_kg:
        return (2.6 if goal.aim == "cut" else 2.2) * body.lean_mass_kg
    return (2.2 if goal.aim == "cut" else 1.8) * body.weight_kg
