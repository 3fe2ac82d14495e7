"""Lifting against running: hard leg work before a key run, and the move that would part them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from app.training.exercises import Exercise
from app.training.findings import Finding
from app.training.plans import rules
from app.training.plans.growth import in_minutes
from app.training.plans.planned import PlannedWorkout
from app.training.plans.situation import Concern, Situation
from app.training.sports import family
from app.training.strength.muscles import shares
from app.training.units import Units, rounded
from app.training.values import value
from app.training.workouts import Workout

_DAY = timedelta(days=1)


@value
class LegSets:
    """One exercise's part in a workout's leg work."""

    name: str
    sets: int
    share: float  # of a hard set for the legs, each
    top_kg: float | None
    near_max: int


@value
class LegWork:
    day: date
    lifts: tuple[LegSets, ...]  # none for a workout that says it loads the legs and lists no exercises
    planned: PlannedWorkout | None = None  # None: it was logged

    @property
    def hard_sets(self) -> float:
        return sum(each.sets * each.share for each in self.lifts)


@value
class Swap:
    workout: PlannedWorkout
    to: date
    trading_with: PlannedWorkout | None = None


@value
class LegConflict:
    run: PlannedWorkout
    work: LegWork
    swap: Swap | None


def leg_conflicts(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[LegConflict]:
    """Heavy leg work on the day before a key run, or earlier on its own day."""
    week = _Days(to_do, situation)
    return [
        LegConflict(run=run, work=work, swap=next(week.swaps(run, work), None))
        for run in week.key_runs
        for work in week.heavy
        if work.day == run.day - _DAY or (work.day == run.day and _comes_first(work.planned, run, to_do))
    ]


def leg_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    return [
        Concern.about(_finding(each, situation), *filter(None, [each.run, each.work.planned]))
        for each in leg_conflicts(to_do, situation)
    ]


class _Days:
    def __init__(self, to_do: Sequence[PlannedWorkout], situation: Situation) -> None:
        self.to_do, self.situation = to_do, situation
        self.runs = [each for each in to_do if each.family == "running"]
        self.key_runs = [each for each in self.runs if self._is_key(each)]
        logged = [_logged(each, situation) for each in situation.done if each.day >= situation.today - _DAY]
        planned = [_planned(each, situation) for each in to_do]
        self.heavy = [each for each in (*logged, *planned) if _is_heavy(each, situation)]

    def swaps(self, run: PlannedWorkout, work: LegWork) -> Iterator[Swap]:
        """The least disturbing first: move the lifting if it is still to come, else the run."""
        if work.planned:
            before_key = {each.day - back * _DAY for each in self.key_runs for back in (0, 1)}
            taken = before_key | {each.day for each in self.heavy}
            yield from (Swap(workout=work.planned, to=day) for day in self._near(work.day) if day not in taken)
        if self.situation.season.race_on(run.day) or run.intensity == "race":
            return
        tired = {each.day + after * _DAY for each in self.heavy for after in (0, 1)}
        crowded = {each.day + side * _DAY for each in self.key_runs if each is not run for side in (-1, 0, 1)}
        for day in self._near(run.day):
            if day not in tired | crowded:
                yield Swap(workout=run, to=day, trading_with=next((r for r in self.runs if r.day == day), None))

    def _near(self, day: date) -> list[date]:
        situation = self.situation
        days = [day + sign * n * _DAY for n in range(1, rules.SWAP_WITHIN_DAYS + 1) for sign in (1, -1)]
        return [
            each
            for each in days
            if 0 <= (each - situation.today).days <= rules.HORIZON_DAYS
            and situation.settings.is_free(each)
            and not any(situation.season.race_on(each + side * _DAY) for side in (-1, 0, 1))
        ]

    def _is_key(self, run: PlannedWorkout) -> bool:
        week, seconds = self.situation.calendar.week_start, _run_s(run, self.situation)
        if run.intensity in rules.HARD or seconds >= rules.LONG_RUN_S or self.situation.season.race_on(run.day):
            return True
        others = [_run_s(each, self.situation) for each in self.runs if week(each.day) == week(run.day)] + [
            each.duration_s or 0
            for each in self.situation.done
            if family(each.sport) == "running" and week(each.day) == week(run.day)
        ]
        return seconds >= rules.WEEKS_LONG_RUN_S and seconds == max(others)


def _run_s(run: PlannedWorkout, situation: Situation) -> float:
    return run.size(situation.speeds.get("running")).duration_s or 0


def _comes_first(lift: PlannedWorkout | None, run: PlannedWorkout, to_do: Sequence[PlannedWorkout]) -> bool:
    if lift and lift.clock and run.clock:
        return lift.clock < run.clock
    return lift is None or to_do.index(lift) < to_do.index(run)


def _is_heavy(work: LegWork, situation: Situation) -> bool:
    if (plan := work.planned) and plan.sport == "strength" and not plan.exercises:
        return bool((plan.loads or frozenset()) & {"knee_load", "hinge"}) and plan.intensity not in ("recovery", "easy")
    near_max = sum(each.near_max for each in work.lifts if each.share == 1)
    return work.hard_sets >= situation.settings.limits.leg_sets or near_max >= rules.NEAR_MAX_SETS


def _logged(workout: Workout, situation: Situation) -> LegWork:
    lifts = [
        (
            situation.gate.catalogue.place(lift).exercise,
            [each.weight_kg for each in lift.sets if each.is_working and (each.rpe or 10) > rules.EASY_SET_RPE],
        )
        for lift in workout.lifts
    ]
    return LegWork(day=workout.day, lifts=_leg_sets(lifts, situation))


def _planned(workout: PlannedWorkout, situation: Situation) -> LegWork:
    counted = () if workout.sport in rules.RESTFUL_SPORTS else workout.exercises
    lifts = [(situation.gate.catalogue.get(each.exercise_id), [each.weight_kg] * each.set_count) for each in counted]
    return LegWork(day=workout.day, lifts=_leg_sets(lifts, situation), planned=workout)


def _leg_sets(lifts: Iterable[tuple[Exercise | None, list[float | None]]], situation: Situation) -> tuple[LegSets, ...]:
    found = []
    for exercise, weights in lifts:
        for_legs = (
            [share for muscle, share in shares(exercise).items() if muscle in rules.LEG_MUSCLES] if exercise else []
        )
        if exercise and weights and for_legs:
            most = situation.one_rep_max_kg.get(exercise.id)
            near_max = sum(bool(most and kg and kg >= most * rules.NEAR_MAX_SHARE) for kg in weights)
            top = max(filter(None, weights), default=None)
            found.append(
                LegSets(name=exercise.name, sets=len(weights), share=max(for_legs), top_kg=top, near_max=near_max)
            )
    return tuple(found)


def _finding(conflict: LegConflict, situation: Situation) -> Finding:
    run, work = conflict.run, conflict.work
    lifts = ", ".join(_in_words(each, situation.units) for each in work.lifts)
    amount = f"{rounded(work.hard_sets)} hard leg sets ({lifts})" if lifts else "Leg work"
    message = (
        f"{amount} {'planned for' if work.planned else 'logged on'} {work.day}, "
        f"{'earlier on the day of' if work.day == run.day else 'the day before'} "
        f"this key run ({run.intensity}, {in_minutes(_run_s(run, situation))})."
    )
    return Finding(level="warn", code="legs_before_key_run", item=run.label, message=message, fix=_advice(conflict))


def _in_words(lift: LegSets, units: Units) -> str:
    weight = f" up to {units.say_weight(lift.top_kg)}" if lift.top_kg else ""
    return f"{lift.name}: {lift.sets}{weight}"


def _advice(conflict: LegConflict) -> str:
    if (swap := conflict.swap) is None:
        return "Train the upper body that day instead." if conflict.work.planned else "Run it easier or shorter."
    if swap.trading_with:
        return f"Swap this run with the {swap.trading_with.intensity} run of {swap.to}."
    return f"Move {'this run' if swap.workout is conflict.run else 'the leg work'} to {swap.to}."
