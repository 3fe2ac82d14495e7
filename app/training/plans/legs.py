"""Lifting against running: hard leg work before a key run, and a move that would separate them."""

from collections.abc import Iterator, Sequence
from datetime import date

from app.training.calendar import DAY
from app.training.exercises import Exercise
from app.training.findings import Finding, warning
from app.training.planned import PlannedWorkout
from app.training.plans import rules
from app.training.plans.growth import in_minutes
from app.training.plans.situation import Concern, Situation
from app.training.sports import family
from app.training.strength.muscles import shares
from app.training.units import Units, rounded
from app.training.values import value
from app.training.workouts import Workout


@value
class LegSets:
    """One exercise's part in a workout's leg work."""

    name: str
    sets: int
    share: float  # how much of a hard leg set each one counts as
    top_kg: float | None
    near_max: int  # how many of them are near the 1RM


@value
class LegWork:
    day: date
    lifts: tuple[LegSets, ...]  # none for a workout that says it loads the legs and lists no exercises
    planned: PlannedWorkout | None = None  # None: it was logged

    @property
    def hard_sets(self) -> float:
        return sum(each.sets * each.share for each in self.lifts)


def leg_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    """Heavy leg work on the day before a key run, or earlier on its own day."""
    schedule = _LegSchedule(to_do, situation)
    return [
        Concern.about(schedule.finding(run, work), *filter(None, [run, work.planned]))
        for run in schedule.key_runs
        for work in schedule.heavy
        if work.day == run.day - DAY or (work.day == run.day and _comes_first(work.planned, run, to_do))
    ]


class _LegSchedule:
    """Where the key runs and the heavy leg work fall."""

    def __init__(self, to_do: Sequence[PlannedWorkout], situation: Situation) -> None:
        self.situation = situation
        self.runs = [each for each in to_do if each.family == "running"]
        self.key_runs = [each for each in self.runs if self._is_key_run(each)]
        logged = [_logged_work(each, situation) for each in situation.done if each.day >= situation.today - DAY]
        planned = [_planned_work(each, situation) for each in to_do]
        self.heavy = [each for each in (*logged, *planned) if _is_heavy(each, situation)]

    def finding(self, run: PlannedWorkout, work: LegWork) -> Finding:
        lifts = ", ".join(_in_words(each, self.situation.units) for each in work.lifts)
        amount = f"{rounded(work.hard_sets)} hard leg sets ({lifts})" if lifts else "Leg work"
        message = (
            f"{amount} {'planned for' if work.planned else 'logged on'} {work.day}, "
            f"{'earlier on the day of' if work.day == run.day else 'the day before'} "
            f"this key run ({run.intensity}, {in_minutes(self._seconds(run))})."
        )
        last_resort = "Train the upper body that day instead." if work.planned else "Run it easier or shorter."
        return warning("legs_before_key_run", run.label, message, next(self._moves(run, work), last_resort))

    def _moves(self, run: PlannedWorkout, work: LegWork) -> Iterator[str]:
        """The least disturbing first: move the lifting if it is still to come, else the run."""
        if work.planned:
            before_key = {each.day - back * DAY for each in self.key_runs for back in (0, 1)}
            taken = before_key | {each.day for each in self.heavy}
            yield from (f"Move the leg work to {day}." for day in self._free_days_near(work.day) if day not in taken)
        if self.situation.season.race_on(run.day) or run.intensity == "race":
            return
        tired = {each.day + after * DAY for each in self.heavy for after in (0, 1)}
        crowded = {each.day + side * DAY for each in self.key_runs if each is not run for side in (-1, 0, 1)}
        for day in self._free_days_near(run.day):
            if day not in tired | crowded:
                other = next((each for each in self.runs if each.day == day), None)
                yield f"Swap this run with the {other.intensity} run of {day}." if other else f"Move this run to {day}."

    def _free_days_near(self, day: date) -> list[date]:
        situation = self.situation
        days = [day + sign * n * DAY for n in range(1, rules.SWAP_WITHIN_DAYS + 1) for sign in (1, -1)]
        return [
            each
            for each in days
            if 0 <= (each - situation.today).days <= rules.HORIZON_DAYS
            and situation.settings.is_free(each)
            and not any(situation.season.race_on(each + side * DAY) for side in (-1, 0, 1))
        ]

    def _is_key_run(self, run: PlannedWorkout) -> bool:
        week, seconds = self.situation.calendar.week_start, self._seconds(run)
        if run.intensity in rules.HARD or seconds >= rules.LONG_RUN_S or self.situation.season.race_on(run.day):
            return True
        runs = [(each.day, self._seconds(each)) for each in self.runs]
        runs += [(each.day, each.duration_s or 0) for each in self.situation.done if family(each.sport) == "running"]
        longest = max(length for day, length in runs if week(day) == week(run.day))
        return seconds >= rules.WEEKS_LONG_RUN_S and seconds == longest

    def _seconds(self, run: PlannedWorkout) -> float:
        return run.size_at(self.situation.speeds).duration_s or 0


def _comes_first(lift: PlannedWorkout | None, run: PlannedWorkout, to_do: Sequence[PlannedWorkout]) -> bool:
    if lift and lift.clock and run.clock:
        return lift.clock < run.clock
    return lift is None or to_do.index(lift) < to_do.index(run)


def _is_heavy(work: LegWork, situation: Situation) -> bool:
    if (plan := work.planned) and plan.sport == "strength" and not plan.exercises:
        return bool((plan.loads or frozenset()) & {"knee_load", "hinge"}) and plan.intensity not in ("recovery", "easy")
    near_max = sum(each.near_max for each in work.lifts if each.share == 1)
    return work.hard_sets >= situation.settings.limits.leg_sets or near_max >= rules.NEAR_MAX_SETS


def _logged_work(workout: Workout, situation: Situation) -> LegWork:
    lifts = []
    for lift in workout.lifts:
        hard = [each.weight_kg for each in lift.sets if each.is_working and (each.rpe or 10) > rules.EASY_SET_RPE]
        lifts.append(_leg_sets(situation.gate.catalogue.place(lift).exercise, hard, situation))
    return LegWork(day=workout.day, lifts=tuple(filter(None, lifts)))


def _planned_work(workout: PlannedWorkout, situation: Situation) -> LegWork:
    lifts = [
        _leg_sets(situation.gate.catalogue.get(each.exercise_id), [each.weight_kg] * each.set_count, situation)
        for each in workout.exercises
        if workout.sport not in rules.RESTFUL_SPORTS
    ]
    return LegWork(day=workout.day, lifts=tuple(filter(None, lifts)), planned=workout)


def _leg_sets(exercise: Exercise | None, weights: list[float | None], situation: Situation) -> LegSets | None:
    """`weights` has one entry for each hard set. None if there is no such set, or the exercise spares the legs."""
    if not (exercise and weights):
        return None
    if not (share := max(shares(exercise).get(muscle, 0) for muscle in rules.LEG_MUSCLES)):
        return None
    most = situation.one_rep_max_kg.get(exercise.id)
    near_max = sum(bool(most and kg and kg >= most * rules.NEAR_MAX_SHARE) for kg in weights)
    top_kg = max(filter(None, weights), default=None)
    return LegSets(name=exercise.name, sets=len(weights), share=share, top_kg=top_kg, near_max=near_max)


def _in_words(lift: LegSets, units: Units) -> str:
    weight = f" up to {units.say_weight(lift.top_kg)}" if lift.top_kg else ""
    return f"{lift.name}: {lift.sets}{weight}"
