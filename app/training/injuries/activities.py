"""The one classifier: what a sport, a step or an exercise loads. Plans and publishing both ask it."""

from collections.abc import Iterator
from dataclasses import replace

from app.training.exercises import Catalogue, Exercise, Tag
from app.training.injuries import rules
from app.training.injuries.rules import Limb
from app.training.plans.planned import Intensity, PlannedWorkout
from app.training.plans.steps import Repeat, Step, Target, leaves
from app.training.routines import Prescription
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout

_RUN: tuple[Tag, ...] = ("run", "calf_load", "knee_load")
_COURT: tuple[Tag, ...] = (*_RUN, "fast_run", "jump", "hinge", "overhead")
_RACKET: tuple[Tag, ...] = (*_COURT, "press", "pull", "grip")
_SPORT_TAGS: dict[Sport, tuple[Tag, ...]] = {
    "running": _RUN,
    "trail_running": (*_RUN, "fast_run"),
    "cycling": ("knee_load",),
    "mountain_biking": ("knee_load", "grip", "spine_load"),
    "swimming": ("overhead", "pull"),
    "walking": (),
    "hiking": ("calf_load", "knee_load"),
    "rowing": ("grip", "hinge", "knee_load", "pull", "spine_load"),
    "skiing": ("calf_load", "jump", "knee_load", "spine_load"),
    "hiit": ("jump", "calf_load", "knee_load", "hinge", "spine_load", "overhead", "press", "pull", "grip"),
    "tennis": _RACKET,
    "padel": _RACKET,
    "racket_sport": _RACKET,
    "team_sport": _COURT,
    "multisport": (*_RUN, "overhead", "pull"),
}
# These are whatever their exercises are. The tags stand in where none are listed.
_BY_EXERCISES: dict[Sport, tuple[Tag, ...]] = {
    "strength": (),
    "rehab": (),
    "mobility": (),
    "yoga": ("press", "knee_load", "hinge", "spine_load"),
    "pilates": ("hinge", "spine_load"),
}
# What a severe injury rules out although no tag says so.
_UNTAGGED_WORK: dict[Sport, tuple[Limb, ...]] = {"walking": ("legs",), "cycling": ("trunk",), "hiking": ("trunk",)}
_EASY: tuple[Intensity | None, ...] = (None, "recovery", "easy")
BELOW_TEMPO = (*_EASY, "moderate")


@value
class Runner:
    """What counts as easy running for one person."""

    speed: float = rules.ASSUMED_SPEED
    easy_speed: float = rules.ASSUMED_EASY_SPEED
    easy_hr: float = rules.ASSUMED_EASY_HR


@value
class Activity:
    """A sport or an exercise, as far as an injury cares."""

    name: str
    tags: frozenset[Tag] | None  # None: unknown
    limbs: frozenset[Limb] = frozenset()  # those it works, whether or not a tag says so
    vague: bool = False  # it may hold any exercise, since it lists none
    prescription: Prescription | None = None
    assisted: bool = False

    @property
    def runs(self) -> bool:
        return "run" in (self.tags or ())


def of_sport(sport: Sport, intensity: Intensity | None = None, *, hills: bool = False) -> Activity:
    if sport == "other":
        return Activity(name=sport, tags=None)
    if sport in _BY_EXERCISES:
        return Activity(name=sport, tags=frozenset(_BY_EXERCISES[sport]), vague=True)
    tags = set(_SPORT_TAGS[sport])
    if "run" in tags and (hills or intensity not in _EASY):
        tags.add("fast_run")
    if sport == "walking" and hills:
        tags.update(_SPORT_TAGS["hiking"])
    return Activity(name=sport, tags=frozenset(tags), limbs=frozenset(_UNTAGGED_WORK.get(sport, ())))


def of_exercise(exercise: Exercise, prescription: Prescription | None = None, *, fast: bool = False) -> Activity:
    worked = {*exercise.primary, *exercise.secondary}
    return Activity(
        name=exercise.name,
        tags=exercise.tags | {"fast_run"} if fast and exercise.tags and "run" in exercise.tags else exercise.tags,
        limbs=frozenset(limb for limb, muscles in rules.LIMB_MUSCLES.items() if muscles & worked),
        prescription=prescription,
        assisted=exercise.assisted,
    )


def of_prescription(prescription: Prescription, catalogue: Catalogue, *, fast: bool = False) -> Activity:
    if exercise := catalogue.get(prescription.exercise_id) or catalogue.place(prescription.exercise_id).exercise:
        return of_exercise(exercise, prescription, fast=fast)
    return Activity(name=prescription.name, tags=None, prescription=prescription)


def of_workout(workout: PlannedWorkout, catalogue: Catalogue, runner: Runner) -> list[Activity]:
    """Its sport, every step at any depth, every exercise, and whatever else it says that it loads."""
    workout = _as_paced(workout)
    found = list(_sports(workout, runner))
    if workout.loads is not None:
        fast = "run" in workout.loads and (workout.hills or workout.intensity not in _EASY)
        found.append(Activity(name=workout.sport, tags=workout.loads | {"fast_run"} if fast else workout.loads))
    hard = workout.intensity not in BELOW_TEMPO or workout.hills
    found += [of_prescription(each, catalogue, fast=hard) for each in workout.exercises]
    return list(dict.fromkeys(found))


def planned_running_s(workout: PlannedWorkout, catalogue: Catalogue, runner: Runner) -> float | None:
    """None where it holds running of unknown length."""
    workout = _as_paced(workout)
    own = workout.sport != "rest" and (of_sport(workout.sport).runs or "run" in (workout.loads or ()))
    steps = [
        (_step_s(step, runner), times)
        for step, times in leaves(workout.steps)
        if step.kind != "rest" and (of_sport(step.sport).runs if step.sport else own)
    ]
    drills = prescribed_running_s([of_prescription(each, catalogue) for each in workout.exercises])
    stated = workout.duration_s or (workout.distance_m or 0) / runner.speed
    if drills is None or any(seconds is None for seconds, _ in steps):
        # The whole workout is the most that it can be, where the workout is the run.
        open_ended = stated if own and stated else None
        return open_ended and max(open_ended, sum((seconds or 0) * times for seconds, times in steps)) + (drills or 0)
    stepped = sum((seconds or 0) * times for seconds, times in steps)
    if not own:
        return stepped + drills
    walked = sum((step.duration_s or 0) * times for step, times in leaves(workout.steps) if _walks(step))
    return max(stepped, stated - walked) + drills if stated or workout.steps else None


def prescribed_running_s(activities: list[Activity]) -> float | None:
    runs = [each.prescription for each in activities if each.runs and each.prescription]
    if any(each.seconds is None for each in runs):
        return None
    return sum((each.seconds or 0) * each.set_count for each in runs)


def done_running_s(workout: Workout, catalogue: Catalogue, runner: Runner) -> float | None:
    """None where it was a run of unknown length."""
    if of_sport(workout.sport).runs:
        return workout.duration_s or (workout.distance_m and workout.distance_m / runner.speed) or None
    return sum(
        each.seconds or (each.distance_m or 0) / runner.speed
        for lift in workout.lifts
        if (exercise := catalogue.place(lift).exercise) and of_exercise(exercise).runs
        for each in lift.sets
    )


def _as_paced(workout: PlannedWorkout) -> PlannedWorkout:
    """A walk at a speed that takes running is a run."""

    def paced(step: Repeat | Step) -> Repeat | Step:
        if isinstance(step, Repeat):
            return replace(step, steps=tuple(map(paced, step.steps)))
        walks = (family(step.sport) if step.sport else workout.family) == "walking"
        return replace(step, sport="running") if walks and (step.target_speed or 0) > rules.FASTEST_WALK else step

    runs = workout.family == "walking" and _stated_speed(workout) > rules.FASTEST_WALK
    return replace(workout, sport="running" if runs else workout.sport, steps=tuple(map(paced, workout.steps)))


def _stated_speed(workout: PlannedWorkout) -> float:
    return workout.distance_m / workout.duration_s if workout.distance_m and workout.duration_s else 0


def _sports(workout: PlannedWorkout, runner: Runner) -> Iterator[Activity]:
    own = None if workout.sport == "rest" else workout.sport
    parts = [(own, workout.family == "running" and _stated_speed(workout) > runner.easy_speed)]
    parts += [(step.sport or own, _is_fast(step, runner)) for step, _ in leaves(workout.steps)]
    for sport, fast in parts:
        if sport and not _stood_for(sport, workout):
            yield of_sport(sport, "hard" if fast else workout.intensity, hills=workout.hills)


def _stood_for(sport: Sport, workout: PlannedWorkout) -> bool:
    """Whether the workout's own list says what this sport loads, so that the sport's name need not."""
    if sport == "other":
        return workout.loads is not None
    # No lifting loads nothing, so that claim describes none.
    described = bool(workout.loads) if sport == "strength" else workout.loads is not None
    return sport in _BY_EXERCISES and (bool(workout.exercises) or (described and not _BY_EXERCISES[sport]))


def _is_fast(step: Step, runner: Runner) -> bool:
    """A heart rate or a power that ends the step may have to be reached, so it counts as a target does."""
    targets = list(step.targets)
    if step.until and step.until.gauge != "calories":
        targets.append(Target(measure=step.until.gauge, high=step.until.figure))
    return any(_above_easy(each, runner) for each in targets)


def _above_easy(target: Target, runner: Runner) -> bool:
    if target.measure in ("cadence", "css_offset"):
        return False
    if target.zone is not None:
        return target.zone > rules.EASY_ZONE
    most = {"pace": runner.easy_speed, "speed": runner.easy_speed, "heart_rate": runner.easy_hr}.get(target.measure, 0)
    return max(target.low or 0, target.high or 0) > most


def _step_s(step: Step, runner: Runner) -> float | None:
    return step.duration_s or (step.distance_m and step.distance_m / (step.target_speed or runner.speed)) or None


def _walks(step: Step) -> bool:
    return step.kind == "rest" or step.sport == "walking"
