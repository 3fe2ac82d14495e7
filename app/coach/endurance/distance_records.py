"""Race times, longest outings and predictions, as the chat sees them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from app.coach.endurance.endurance_views import pace_of
from app.coach.history import summary_of
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.engine.sync import refresh
from app.records import fitness, history, recordings
from app.records.endurance import BESTS, RUNS
from app.records.months import MARGIN
from app.records.summaries import summarize
from app.training.calendar import DAY
from app.training.endurance import running
from app.training.endurance.bests import DistanceBests, longest_of
from app.training.endurance.fitness import RACE_METRES, Best, DeviceFitness, RaceDistance
from app.training.findings import Finding, warning
from app.training.merging import order
from app.training.multisport import split_legs
from app.training.plausibility import is_too_far
from app.training.sports import family
from app.training.units import Units, rounded, show_time
from app.training.values import Json
from app.training.workouts import Workout
from app.vault.reading import Reader

_PREDICTED: tuple[RaceDistance, ...] = ("5k", "10k", "half_marathon", "marathon")
_PREDICTION_NOTE = (
    "An easy run as the basis makes these too slow. Both formulas are sound up to the half marathon; Riegel's "
    "marathon is 10 minutes or more too fast for half of runners."
)
BEYOND_TRAINING = (
    f"A race over {running.PREDICTS_UP_TO} times the longest run of {running.PREDICTOR_DAYS} days is beyond their "
    "training: expect a much slower time, or no finish."
)


async def distance_records(person: Person, query: DateRange) -> Json:
    """Race times and the longest outings within the dates, and predictions as of their end."""
    await refresh(person, "workouts", "fitness")
    today, units = await person.today(), (await person.profile()).display_units
    end = min(query.end_date or today, today)
    start = query.start_date or history.EARLIEST
    bests = await summary_of(person, BESTS, start, end)
    device = await _device_within(person.store, query.start_date, query.end_date)
    since = end - timedelta(days=running.PREDICTOR_DAYS)
    lately = split_legs(await history.condensed(person.store, since, end))
    runs = await summarize(person.store, RUNS, start, end) if running.any_stands_out(bests.runs, device) else bests.runs
    older, recent = [each for each in runs if each.day < since], running.runs_in(it for it in lately if it.day >= start)
    basis = running.best_recent(older + recent, await fitness.thresholds(person.store), device, end)
    beyond = [name for name in _PREDICTED if running.is_beyond_training(RACE_METRES[name], lately, end)]
    return {
        "distances": [_record(name, each, units) for name, each in running.records(runs, device).items()] or None,
        "longest": _longest(bests, (device.records or {}).get("longest_run"), units) or None,
        "race_predictions": basis and _predictions(basis, beyond, units),
        "garmin_race_predictions": _device_predictions(device) if end == today else None,
    }


async def run_remarks(reader: Reader, workout: Workout, units: Units) -> tuple[list[Json], list[Finding]]:
    """The race records that it broke; or, if it is far faster than they have been, a question about it."""
    legs = split_legs([workout])
    if not any(family(each.sport) == "running" and each.distance_m and each.duration_s for each in legs):
        return [], []
    own = running.runs_in(legs)
    ran = {name: each for name, each in running.records(own, DeviceFitness()).items() if not each.within_longer_run}
    year_before = workout.day - timedelta(days=running.LARGE_CHANGE_DAYS)
    device = await _device_within(reader, None if ran else year_before, workout.day - DAY)
    if changes := await _large_changes(reader, workout, device, year_before):
        message = f"Its VDOT is {max(changes):.0%} of their best. No prediction rests on it until it is repeated."
        return [], [warning("large_change", "duration_min", message, "Ask whether the time and distance are right.")]
    before = await _records_before(reader, workout, device) if ran else {}
    return [
        {"race": name, "time": show_time(now), "previous": show_time(previous)}
        for name, each in ran.items()
        if name in before
        and (now := each.seconds)
        and (previous := before[name].seconds)
        and round(now) < round(previous)
    ], []


async def _large_changes(reader: Reader, workout: Workout, device: DeviceFitness, since: date) -> list[float]:
    earlier = running.runs_in(split_legs(await history.condensed(reader, since, workout.day)))
    runs = [*earlier, *(await summarize(reader, BESTS, workout.day + DAY)).runs]
    known = running.performances(runs, await fitness.thresholds(reader), device, workout.day)
    return [times for each in known if each.workout_id == workout.id and (times := running.large_change(each, known))]


async def _records_before(reader: Reader, workout: Workout, device: DeviceFitness) -> dict[RaceDistance, Best]:
    same_day = await history.condensed(reader, workout.day, workout.day)
    that_day = running.runs_in(split_legs(each for each in same_day if order(each) < order(workout)))
    days = (history.EARLIEST, workout.day - DAY)
    runs = [*(await summarize(reader, BESTS, *days)).runs, *that_day]
    if running.any_stands_out(runs, device):
        runs = [*await summarize(reader, RUNS, *days), *that_day]
    return running.records(runs, device, confirmed_only=True)


async def _device_within(reader: Reader, start: date | None, end: date | None) -> DeviceFitness:
    """Its records of these dates, each under its workout's id, and none that a glitch set."""
    device = await fitness.device(reader)
    records = {name: each for name, each in (device.records or {}).items() if _is_within(each.day, start, end)}
    by_part = await _workouts_with(reader, {each.workout_id for each in records.values() if each.workout_id})
    kept = {}
    for name, each in records.items():
        if not ((workout := by_part.get(each.workout_id or "")) and _has_glitch(workout)):
            kept[name] = replace(each, workout_id=workout.id) if workout else each
    return replace(device, records=kept)


async def _workouts_with(reader: Reader, ids: set[str]) -> dict[str, Workout]:
    """By the ids of their parts."""
    days = set((await recordings.rough_days_of(reader, ids)).values())
    near = [each for day in days for each in await history.between(reader, day - MARGIN, day + MARGIN)]
    return {part.id: each for each in near for part in each.parts}


def _has_glitch(workout: Workout) -> bool:
    """Even if it has been corrected, since the device's records have not."""
    return any(is_too_far(each.sport, each.distance_m, each.duration_s) for each in workout.parts)


def _predictions(basis: running.RunPerformance, beyond: Sequence[RaceDistance], units: Units) -> Json:
    run = {"id": basis.workout_id, "distance": units.show_distance(basis.distance_m), "time": show_time(basis.seconds)}
    threshold = {"threshold_pace": pace_of(basis.distance_m, basis.seconds, "running", units)}
    return {
        "vdot": rounded(basis.vdot),
        "basis": {"date": basis.day} | (threshold if basis.is_threshold else run),
        "by_vdot": {name: show_time(basis.by_vdot(RACE_METRES[name])) for name in _PREDICTED},
        "by_riegel": {name: show_time(basis.by_riegel(RACE_METRES[name])) for name in _PREDICTED},
        "beyond_training": beyond or None,
        "note": f"{BEYOND_TRAINING} {_PREDICTION_NOTE}" if beyond else _PREDICTION_NOTE,
    }


def _record(name: RaceDistance, best: Best, units: Units) -> Json:
    return {
        "race": name,
        "time": best.seconds and show_time(best.seconds),
        "pace": pace_of(best.distance_m, best.seconds, "running", units),
        "date": best.day,
        "id": best.workout_id,
        "within_longer_run": best.within_longer_run or None,
        "unconfirmed": best.unconfirmed or None,
    }


def _longest(bests: DistanceBests, device_run: Best | None, units: Units) -> Json:
    longest = longest_of([("running", device_run), *bests.longest.items()]) if device_run else bests.longest
    return {
        sport: {"distance": units.show_distance(each.distance_m), "date": each.day, "id": each.workout_id}
        for sport, each in longest.items()
    }


def _device_predictions(device: DeviceFitness) -> Json | None:
    if not (predicted := device.predictions) or not predicted.seconds:
        return None
    return {"date": predicted.day, **{name: show_time(seconds) for name, seconds in predicted.seconds.items()}}


def _is_within(day: date | None, start: date | None, end: date | None) -> bool:
    return (start or day) <= day <= (end or day) if day else not (start or end)
