"""The one classifier: what a sport, a step or an exercise loads. Plans and publishing both ask it."""

from collections.abc import Iterator
from dataclasses import replace

from app.training.exercises import Catalogue, Exercise, Tag
from app.training.exercises.inference import outside_id
from app.training.exercises.movements import WORD_TAGS, tags_of_muscles
from app.training.exercises.words import words_of
from app.training.injuries import rules
from app.training.injuries.rules import Limb
from app.training.languages import in_english
from app.training.multisport import split_legs
from app.training.planned import Intensity, PlannedWorkout, Repeat, Step, StepTarget, flatten
from app.training.routines import Prescription
from app.training.sports import INJURED_EASY_SPEED, INJURED_RUN_SPEED, Sport, family
from app.training.values import value
from app.training.workouts import Workout, legs_of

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
# These sports load whatever their exercises do. The tags stand in where none are listed.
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

_OBVIOUS_TAGS: frozenset[Tag] = frozenset({"run", "jump"})  # one word of an unknown name is enough to imply these


@value
class Runner:
    """What counts as easy for one person."""

    speed: float = INJURED_RUN_SPEED
    easy_speed: float = INJURED_EASY_SPEED
    easy_hr: float = rules.ASSUMED_EASY_HR
    ftp: float | None = None


@value
class Activity:
    """A sport or an exercise, as far as an injury cares."""

    name: str
    tags: frozenset[Tag] | None  # None: unknown
    limbs: frozenset[Limb] = frozenset()  # those it works, whether or not a tag says so
    lists_no_exercises: bool = False  # so it may hold any
    prescription: Prescription | None = None
    assisted: bool = False

    @property
    def runs(self) -> bool:
        return "run" in (self.tags or ())


def of_sport(sport: Sport, intensity: Intensity | None = None, *, hills: bool = False) -> Activity:
    if sport == "other":
        return Activity(name=sport, tags=None)
    if sport in _BY_EXERCISES:
        return Activity(name=sport, tags=frozenset(_BY_EXERCISES[sport]), lists_no_exercises=True)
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
    id, name = prescription.exercise_id, prescription.name
    # An id made of a name has lost the order of its words, which a translation needs.
    if exercise := catalogue.get(id) or catalogue.place(name if id == outside_id(name) else id).exercise:
        return of_exercise(exercise, prescription, fast=fast)
    return Activity(name=prescription.name, tags=None, prescription=prescription)


def of_workout(workout: PlannedWorkout, catalogue: Catalogue, runner: Runner) -> list[Activity]:
    """Its sport, every step at any depth, every exercise, and whatever else it says that it loads."""
    workout = fast_walks_as_runs(workout)
    found = list(_sports(workout, runner))
    if workout.loads is not None:
        fast = "run" in workout.loads and (workout.hills or workout.intensity not in _EASY)
        found.append(Activity(name=workout.sport, tags=workout.loads | {"fast_run"} if fast else workout.loads))
    hard = workout.intensity not in BELOW_TEMPO or workout.hills
    found += [of_prescription(each, catalogue, fast=hard) for each in workout.exercises]
    return list(dict.fromkeys(found))


def planned_running_s(workout: PlannedWorkout, catalogue: Catalogue, runner: Runner) -> float | None:
    """None where it holds running of unknown length."""
    workout = fast_walks_as_runs(workout)
    own = workout.sport != "rest" and (of_sport(workout.sport).runs or "run" in (workout.loads or ()))
    steps = [
        (_step_s(step, runner), times)
        for step, times in flatten(workout.steps)
        if step.kind != "rest" and (of_sport(step.sport).runs if step.sport else own)
    ]
    drills = prescribed_running_s([of_prescription(each, catalogue) for each in workout.exercises])
    stated = workout.duration_s or (workout.distance_m or 0) / runner.speed
    stepped = sum((seconds or 0) * times for seconds, times in steps)
    if drills is None or any(seconds is None for seconds, _ in steps):
        # Where the workout is itself a run, its stated length bounds the parts that have none.
        return max(stated, stepped) + (drills or 0) if own and stated else None
    if not own:
        return stepped + drills
    walked = sum((step.duration_s or 0) * times for step, times in flatten(workout.steps) if _is_break(step))
    return max(stepped, stated - walked) + drills if stated or workout.steps else None


def prescribed_running_s(activities: list[Activity]) -> float | None:
    runs = [each.prescription for each in activities if each.runs and each.prescription]
    if any(each.seconds is None for each in runs):
        return None
    return sum((each.seconds or 0) * each.set_count for each in runs)


def done_running_s(workout: Workout, catalogue: Catalogue, runner: Runner) -> float | None:
    """None where it was a run of unknown length."""
    runs = [each for each in split_legs([workout]) if of_sport(each.sport).runs]
    lengths = [each.duration_s or (each.distance_m or 0) / runner.speed for each in runs]
    if not all(lengths):
        return None
    drills = (
        each.seconds or (each.distance_m or 0) / runner.speed
        for lift in (() if of_sport(workout.sport).runs else workout.lifts)
        if (exercise := catalogue.place(lift).exercise) and of_exercise(exercise).runs
        if not any(family(leg.sport) == "running" for leg in legs_of([lift]))
        for each in lift.sets
    )
    return sum(lengths) + sum(drills)


def implied_tags(exercise: Exercise, built_in: Catalogue) -> frozenset[Tag]:
    """The tags of a custom exercise's main muscles, and of what its names mean in the built-in catalogue."""
    tags = tags_of_muscles(exercise.primary)
    for name in (exercise.name, *exercise.aliases):
        if (meant := built_in.place(name).exercise) and meant.tags is not None:
            tags |= meant.tags
        else:
            said = (WORD_TAGS.get(word, frozenset()) for word in words_of(name) | words_of(in_english(name)))
            tags.update(tag for each in said if each & _OBVIOUS_TAGS for tag in each)
    return frozenset(tags)


def with_implied_tags(exercise: Exercise, built_in: Catalogue, removed: frozenset[Tag]) -> Exercise:
    """`removed` are tags that the athlete has confirmed it does not have."""
    if exercise.tags is None:
        return exercise
    return replace(exercise, tags=exercise.tags | (implied_tags(exercise, built_in) - removed))


def fast_walks_as_runs(workout: PlannedWorkout) -> PlannedWorkout:
    """A walk at a speed that takes running is a run."""

    def convert(step: Repeat | Step) -> Repeat | Step:
        if isinstance(step, Repeat):
            return replace(step, steps=tuple(map(convert, step.steps)))
        walks = (family(step.sport) if step.sport else workout.family) == "walking"
        return replace(step, sport="running") if walks and (step.target_speed or 0) > rules.FASTEST_WALK else step

    runs = workout.family == "walking" and stated_speed(workout) > rules.FASTEST_WALK
    return replace(workout, sport="running" if runs else workout.sport, steps=tuple(map(convert, workout.steps)))


def stated_speed(workout: PlannedWorkout) -> float:
    return workout.distance_m / workout.duration_s if workout.distance_m and workout.duration_s else 0


def targets_of(step: Step) -> list[StepTarget]:
    """A heart rate or a power that ends the step may have to be reached, so it counts as a target does."""
    targets = list(step.targets)
    if step.until and step.until.gauge != "calories":
        targets.append(StepTarget(measure=step.until.gauge, high=step.until.figure))
    return targets


def _sports(workout: PlannedWorkout, runner: Runner) -> Iterator[Activity]:
    own = None if workout.sport == "rest" else workout.sport
    parts = [(own, workout.family == "running" and stated_speed(workout) > runner.easy_speed)]
    parts += [(step.sport or own, _is_fast(step, runner)) for step, _ in flatten(workout.steps)]
    for sport, fast in parts:
        if sport and not _is_described(sport, workout):
            yield of_sport(sport, "hard" if fast else workout.intensity, hills=workout.hills)


def _is_described(sport: Sport, workout: PlannedWorkout) -> bool:
    """Whether the workout's own list says what this sport loads, so that the sport's name need not."""
    if sport == "other":
        return workout.loads is not None
    # All lifting loads something, so an empty `loads` does not describe it.
    described = bool(workout.loads) if sport == "strength" else workout.loads is not None
    return sport in _BY_EXERCISES and (bool(workout.exercises) or (described and not _BY_EXERCISES[sport]))


def _is_fast(step: Step, runner: Runner) -> bool:
    return any(_above_easy(each, runner) for each in targets_of(step))


def _above_easy(target: StepTarget, runner: Runner) -> bool:
    if target.measure in ("cadence", "css_offset"):
        return False
    if target.zone is not None:
        return target.zone > rules.EASY_ZONE
    most = {"pace": runner.easy_speed, "speed": runner.easy_speed, "heart_rate": runner.easy_hr}.get(target.measure, 0)
    return max(target.low or 0, target.high or 0) > most


def _step_s(step: Step, runner: Runner) -> float | None:
    return step.duration_s or (step.distance_m and step.distance_m / (step.target_speed or runner.speed)) or None


def _is_break(step: Step) -> bool:
    return step.kind == "rest" or step.sport == "walking"
