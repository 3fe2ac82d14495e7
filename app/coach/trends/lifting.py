"""Hard sets and tonnage as muscle_balance counts them, and a lift's 1RM as estimate_1rm reads it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from app.coach.history import duplicates_note
from app.coach.strength.lifts import find_lift, not_logged
from app.coach.strength.missing_sets import missing_sets_note
from app.coach.trends.history import body_weight_for, lifts_for, recorded_days, workouts_in
from app.coach.trends.query import Metric, MetricQuery, Ranges
from app.coach.trends.series import Figures
from app.coach.wording import in_plain_words
from app.engine.person import Person
from app.records.exercises import catalogue_of
from app.records.lifts import lifts_among
from app.training.devices import lacks_logged_sets
from app.training.exercises import MUSCLES, Catalogue, Muscle
from app.training.strength.history import LiftHistory
from app.training.strength.loads import adds_weight, lifts_body
from app.training.strength.muscles import balance, balance_by_workout, shares
from app.training.strength.one_rep_max import MAX_ESTIMATE_REPS
from app.training.strength.trends import Estimate, best_by_workout
from app.training.trends.series import Sample, SampleSeries
from app.training.units import KG_PER, Units
from app.training.workouts import Workout

_DAYS_NAMED = 5


async def volume_figures(person: Person, query: MetricQuery, ranges: Ranges) -> Figures:
    workouts, catalogue = await workouts_in(person, ranges.both), await catalogue_of(person.store)
    if query.exercise:
        lifts = await lifts_for(person, query.exercise, workouts)
        if (lift := find_lift(query.exercise, lifts, catalogue)) is None:
            return _not_logged(query.exercise, lifts, catalogue)
        found = _of_exercise(_within(lift, ranges), query.metric, workouts)
    else:
        lifts = await lifts_among(person.store, workouts)
        found = _of_muscles(query.muscle, query.metric, workouts, list(lifts.values()))
    return replace(
        found,
        unit=KG_PER[(await person.profile()).display_units.weight] if query.metric == "tonnage" else 1,
        recorded=await recorded_days(person),
        remarks=[*found.remarks, missing_sets_note(workouts), duplicates_note(each for each in workouts if each.lifts)],
    )


async def one_rep_max_figures(person: Person, query: MetricQuery, ranges: Ranges) -> Figures:
    assert query.exercise
    workouts = await workouts_in(person, ranges.both)
    lifts = await lifts_for(person, query.exercise, workouts)
    catalogue, units = await catalogue_of(person.store), (await person.profile()).display_units
    if (lift := find_lift(query.exercise, lifts, catalogue)) is None:
        return _not_logged(query.exercise, lifts, catalogue)
    body_kg = await body_weight_for(person, [lift])
    if not (bests := best_by_workout(_within(lift, ranges), body_kg=body_kg)):
        return Figures([], remarks=[when_logged(lift)])
    samples = [
        Sample(day=done.day, value=best.one_rep_max_kg if best else None, workout_id=done.workout_id)
        for done, best in bests
    ]
    ids = {each.workout_id for each in samples}
    remarks = [
        *_estimate_remarks(lift, [best for _, best in bests], body_kg, units),
        _light_days_remark(lift, ranges),
        duplicates_note(each for each in workouts if each.id in ids),
    ]
    series = SampleSeries(name=lift.name, samples=samples, statistic="best")
    return Figures([series], unit=KG_PER[units.weight], digits=2, remarks=remarks)


def when_logged(lift: LiftHistory) -> str:
    return f"{lift.name} is logged only on other dates, from {lift.logged[0].day} to {lift.logged[-1].day}."


def _within(lift: LiftHistory, ranges: Ranges) -> LiftHistory:
    return replace(lift, logged=tuple(each for each in lift.logged if each.day in ranges))


def _of_exercise(lift: LiftHistory, metric: Metric, workouts: Sequence[Workout]) -> Figures:
    figures = {each.workout_id: _volume(metric, len(each.all_sets), each.tonnage_kg) for each in lift.logged}
    samples = _samples(workouts, figures | dict.fromkeys(_without_sets(workouts)))
    series = SampleSeries(name=lift.name, samples=samples, statistic="sum")
    return Figures([series], digits=2, remarks=[_doubts_remark([lift], metric)])


def _of_muscles(
    named: Sequence[Muscle] | None, metric: Metric, workouts: Sequence[Workout], lifts: Sequence[LiftHistory]
) -> Figures:
    whole, by_workout = balance(lifts), balance_by_workout(lifts)
    unplaced = (id for id, each in by_workout.items() if each.unplaced and not each.placed_sets)
    unknown = dict.fromkeys([*_without_sets(workouts), *unplaced])

    def series(muscle: Muscle) -> SampleSeries:
        worked = {id: each.muscles[muscle] for id, each in by_workout.items() if muscle in each.muscles}
        figures = {id: _volume(metric, work.hard_sets, work.tonnage_kg) for id, work in worked.items()}
        return SampleSeries(
            name=in_plain_words([muscle])[0], samples=_samples(workouts, figures | unknown), statistic="sum"
        )

    muscles = named or [each for each in MUSCLES if each in whole.muscles]
    counted = (each for each in lifts if each.exercise and shares(each.exercise).keys() & muscles)
    remarks = [_doubts_remark(counted, metric)]
    if sets := sum(whole.unplaced.values()):
        remarks.append(f"Sets of unknown exercises, which count for no muscle: {sets}. muscle_balance names them.")
    return Figures(list(map(series, muscles)), digits=0 if metric == "tonnage" else 1, remarks=remarks)


def _volume(metric: Metric, hard_sets: float, tonnage_kg: float) -> float | None:
    """Sets without a weight have no tonnage."""
    return hard_sets if metric == "hard_sets" else tonnage_kg or None


def _without_sets(workouts: Iterable[Workout]) -> list[str]:
    return [each.id for each in workouts if lacks_logged_sets(each)]


def _samples(workouts: Iterable[Workout], figures: Mapping[str, float | None]) -> list[Sample]:
    return [Sample(day=each.day, value=figures[each.id], workout_id=each.id) for each in workouts if each.id in figures]


def _not_logged(name: str, lifts: Mapping[str, LiftHistory], catalogue: Catalogue) -> Figures:
    heading = not_logged(name, lifts, catalogue)
    return Figures([], remarks=[heading.pop("note")], heading=heading)


def _doubts_remark(lifts: Iterable[LiftHistory], metric: Metric) -> str | None:
    doubted = [f"{lift.name} on {done.day}" for lift in lifts for done in lift.logged if done.doubts]
    if metric != "tonnage" or not doubted:
        return None
    return f"Tonnage includes sets far beyond the others, which may be typos: {', '.join(doubted[:_DAYS_NAMED])}."


def _light_days_remark(lift: LiftHistory, ranges: Ranges) -> str | None:
    telling = {each.workout_id for each in lift.performances}
    light = (each for each in lift.logged if each.workout_id not in telling and not each.doubts)
    if not (days := [str(each.day) for each in light if each.day in ranges.asked]):
        return None
    return f"Light days are no loss of strength, but can hide a rise. The latest: {', '.join(days[-_DAYS_NAMED:])}."


def _estimate_remarks(
    lift: LiftHistory, bests: Sequence[Estimate | None], body_kg: float | None, units: Units
) -> list[str]:
    if lift.assisted:
        return ["An assisted lift has no 1RM: its weight is help. Ask for sets instead."]
    if lifts_body(lift.exercise) and body_kg is None:
        return [f"A 1RM for {lift.name} needs their body weight. Ask, then log_bodyweight."]
    unconfirmed = ", ".join(str(each.day) for each in bests if each and each.unconfirmed)
    remarks = {
        f"A 1RM needs a set of 1 to {MAX_ESTIMATE_REPS} reps with a weight that is not doubtful.": None in bests,
        f"Values are the weight added to a body of {units.say_weight(body_kg)}.": lifts_body(lift.exercise),
        "Values are for the added weight alone.": adds_weight(lift.exercise) and not lifts_body(lift.exercise),
        f"The set of {unconfirmed} counts but is unconfirmed, far beyond the others: ask if it is a typo.": unconfirmed,
    }
    return [remark for remark, applies in remarks.items() if applies]
