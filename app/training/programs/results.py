"""Logged sets against those that were asked for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from app.training.exercises import Catalogue
from app.training.routines import Prescription
from app.training.strength.history import LiftHistory
from app.training.strength.one_rep_max import SAME_KG
from app.training.values import value
from app.training.workouts import Set, Workout

type LiftResult = Literal["skipped", "lighter", "missed", "held", "hit"]


@value
class LiftDone:
    """The sets of one exercise in one workout that count: no warm-up, drop set or doubtful set."""

    name: str
    sets: tuple[Set, ...]
    unconfirmed: tuple[Set, ...] = ()  # among them. They can meet a set, but no weight is taken from them


type LiftsDone = Mapping[str, LiftDone]  # by exercise id


@value
class Lifted:
    """What counts of one workout."""

    workout_id: str
    day: date
    lifts: LiftsDone


@value
class AskedSet:
    weight_kg: float | None  # None: any will do
    reps: int | None = None
    reps_max: int | None = None
    seconds: int | None = None
    rpe: float | None = None
    leeway_kg: float = SAME_KG  # how much lighter is still heavy enough
    decides: bool = True
    number: int = 0  # among the exercise's working sets
    done: Set | None = None

    @property
    def met(self) -> bool:
        done = self.done
        return done is not None and (done.reps or 0) >= (self.reps or 0) and (done.seconds or 0) >= (self.seconds or 0)

    @property
    def earns_more(self) -> bool:
        done = self.done
        return done is not None and (done.reps or 0) >= (self.reps_max or 0) and (done.rpe or 0) <= (self.rpe or 10)


@value
class ExerciseResult:
    exercise_id: str
    name: str
    scheme: str | None = None
    result: LiftResult
    sets: tuple[AskedSet, ...]


@value
class WorkoutResult:
    exercises: tuple[ExerciseResult, ...]
    extra: tuple[str, ...]  # the names of what was lifted besides

    @classmethod
    def of(cls, exercises: Sequence[ExerciseResult], logged: LiftsDone) -> "WorkoutResult":
        asked = {each.exercise_id for each in exercises}
        return cls(exercises=tuple(exercises), extra=tuple(each.name for id, each in logged.items() if id not in asked))

    @property
    def sets_met(self) -> int:
        return sum(each.met for exercise in self.exercises for each in exercise.sets)


def lifted_in(workouts: Iterable[Workout], histories: Iterable[LiftHistory]) -> list[Lifted]:
    """Those of the workouts that have a set in these histories, in the same order."""
    found: dict[str, dict[str, LiftDone]] = {each.id: {} for each in workouts}
    days: dict[str, date] = {}
    for history in histories:
        for done in (each for each in history.logged if each.workout_id in found):
            if sets := tuple(each for each in (*done.sets, *done.unconfirmed) if each.kind != "drop"):
                lift = LiftDone(name=history.placement.name, sets=sets, unconfirmed=done.unconfirmed)
                found[done.workout_id][history.id], days[done.workout_id] = lift, done.day
    return [Lifted(workout_id=id, day=days[id], lifts=lifts) for id, lifts in found.items() if lifts]


def heaviness(kg: float | None, assisted: bool) -> float:
    return -(kg or 0) if assisted else kg or 0


def with_partners(asked: Sequence[AskedSet], logged: LiftDone | None, assisted: bool) -> list[AskedSet]:
    """From the heaviest down, each takes the unused set that is heavy enough and nearest, the earliest of equals."""
    unused, found = list(logged.sets if logged else ()), {}
    for place, each in sorted(enumerate(asked), key=lambda pair: -heaviness(pair[1].weight_kg, assisted)):
        fitting = [done for done in unused if _is_heavy_enough(done, each, assisted)]
        if fitting:
            found[place] = _nearest(fitting, each.weight_kg)
            unused.remove(found[place])
    return [replace(each, number=place + 1, done=found.get(place)) for place, each in enumerate(asked)]


def result_of(sets: Sequence[AskedSet], logged: LiftDone | None) -> LiftResult:
    deciding = [each for each in sets if each.decides]
    if logged is None:
        return "skipped"
    if not any(each.done for each in deciding):
        return "lighter"
    if not all(each.met for each in deciding):
        return "missed"
    return "hit" if all(each.earns_more for each in deciding) else "held"


def against_plan(exercises: Sequence[Prescription], logged: LiftsDone, catalogue: Catalogue) -> WorkoutResult:
    """For a planned workout that lists its own exercises. The heaviest sets of each decide."""
    results = []
    for id, name in {each.exercise_id: each.name for each in exercises}.items():
        assisted = bool((exercise := catalogue.get(id)) and exercise.assisted)
        asked = _planned_sets([each for each in exercises if each.exercise_id == id], assisted)
        sets = tuple(with_partners(asked, logged.get(id), assisted))
        results.append(ExerciseResult(exercise_id=id, name=name, result=result_of(sets, logged.get(id)), sets=sets))
    return WorkoutResult.of(results, logged)


def _planned_sets(entries: Sequence[Prescription], assisted: bool) -> list[AskedSet]:
    heaviest = max(heaviness(each.weight_kg, assisted) for each in entries)
    return [
        AskedSet(
            weight_kg=each.weight_kg,
            reps=each.reps,
            reps_max=each.reps_max,
            seconds=each.seconds,
            rpe=each.rpe,
            decides=heaviness(each.weight_kg, assisted) == heaviest,
        )
        for each in entries
        for _ in range(each.set_count)
    ]


def _is_heavy_enough(done: Set, asked: AskedSet, assisted: bool) -> bool:
    if asked.weight_kg is None:
        return True
    if done.weight_kg is None:  # unknown, which is not the same as no help
        return not asked.weight_kg
    return round(heaviness(asked.weight_kg - done.weight_kg, assisted) - asked.leeway_kg, 6) <= 0


def _nearest(sets: Sequence[Set], kg: float | None) -> Set:
    return sets[0] if kg is None else min(sets, key=lambda each: round(abs((each.weight_kg or 0) - kg), 6))
