"""The endurance side of a workout and of the records, as the chat sees it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from app.coach.arguments import DateRange
from app.coach.endurance import fitness
from app.coach.endurance.load import stored_load
from app.coach.person import Person
from app.coach.results import fitting
from app.coach.sources.sync import refresh
from app.coach.workouts import history
from app.coach.workouts.workout_details import detail_of
from app.coach.workouts.workout_views import exercise
from app.training.endurance import ftp, running
from app.training.endurance.detail import Detail, Lap
from app.training.endurance.fitness import RACE_METRES, Best, DeviceFitness, RaceDistance
from app.training.endurance.pace import show_pace, show_time
from app.training.load.points import Scored
from app.training.sports import Sport, family
from app.training.units import Units, minutes, rounded
from app.training.values import Json
from app.training.workouts import Workout

_DETAIL_BYTES = 12_000
_PREDICTED: tuple[RaceDistance, ...] = ("5k", "10k", "half_marathon", "marathon")
_PREDICTION_NOTE = (
    "An easy run as the basis makes these too slow. Both formulas are sound up to the half marathon; Riegel's "
    "marathon is 10 minutes or more too fast for half of runners."
)


async def of_workout(person: Person, workout: Workout, ftp_test_min: float | None) -> Json:
    """Its points, its pace, and whatever its source knows beyond the summary."""
    detail, _ = await asyncio.gather(detail_of(person, workout), refresh(person, "fitness"))
    load = await stored_load(person.store, max(await person.today(), workout.day))  # with any RPE that the detail held
    scored = next((each for each in reversed(load.scored) if each.workout.id == workout.id), None)
    units = load.profile.display_units
    return {
        "pace": _pace(workout.distance_m, workout.duration_s, workout.sport, units),
        "rpe": rounded((scored.workout if scored else workout).rpe),
        "load": scored and _load(scored),
        **(_detail(detail, workout, units) if detail else {}),
        "ftp_test": ftp_test_min and _ftp_test(workout, detail or Detail(), ftp_test_min * 60),
    }


async def distance_records(person: Person, query: DateRange) -> Json:
    """Race times and the longest outings within the dates, and predictions as of their end."""
    await refresh(person, "workouts", "fitness")
    today, units = await person.today(), (await person.profile()).display_units
    end = min(query.end_date or today, today)
    workouts, device = await history.workouts(person, query.start_date, end), await fitness.device(person.store)
    timed = {name: each for name, each in (device.records or {}).items() if _is_within(each.day, query)}
    device = replace(device, records=timed, predictions=device.predictions if end == today else None)
    basis = running.best_recent(workouts, await fitness.thresholds(person.store), device, end)
    return {
        "distances": [_record(name, each, units) for name, each in running.records(workouts, device).items()] or None,
        "longest": _longest(workouts, timed.get("longest_run"), units) or None,
        "race_predictions": basis and predictions(basis, units),
        "garmin_race_predictions": _device_predictions(device),
    }


def predictions(basis: running.Performance, units: Units) -> Json:
    run = {"id": basis.workout_id, "distance": units.show_distance(basis.distance_m), "time": show_time(basis.seconds)}
    threshold = {"threshold_pace": _pace(basis.distance_m, basis.seconds, "running", units)}
    return {
        "vdot": rounded(basis.vdot),
        "basis": {"date": basis.day} | (threshold if basis.is_threshold else run),
        "by_vdot": {name: show_time(basis.by_vdot(RACE_METRES[name])) for name in _PREDICTED},
        "by_riegel": {name: show_time(basis.by_riegel(RACE_METRES[name])) for name in _PREDICTED},
        "note": _PREDICTION_NOTE,
    }


def _load(scored: Scored) -> Json | None:
    if not (load := scored.load):
        return None
    return {
        "points": rounded(load.points),
        "method": load.method,
        "estimated": load.estimated or None,
        "hard": scored.hard,
    }


def _detail(detail: Detail, workout: Workout, units: Units) -> Json:
    laps = fitting((_lap(n, each, workout.sport, units) for n, each in enumerate(detail.laps, 1)), _DETAIL_BYTES)
    counted = [] if workout.lifts else fitting((exercise(each, units) for each in detail.lifts), _DETAIL_BYTES)
    zones = workout.hr_zone_seconds or detail.hr_zone_seconds
    return {
        "hr_zone_min": zones and [minutes(each) for each in zones],
        "power_zone_min": detail.power_zone_seconds and [minutes(each) for each in detail.power_zone_seconds],
        "laps": laps or None,
        "laps_left_out": len(detail.laps) - len(laps) or None,
        "watch_exercises": counted or None,
        "watch_note": "These sets are the watch's guess. To count them in records, confirm them with log_workout."
        if counted
        else None,
    }


def _lap(number: int, lap: Lap, sport: Sport, units: Units) -> Json:
    return {
        "lap": number,
        "kind": lap.kind,
        "time": lap.duration_s and show_time(lap.duration_s),
        "distance": units.show_distance(lap.distance_m or None),
        "pace": _pace(lap.distance_m, lap.duration_s, sport, units),
        "avg_hr": rounded(lap.avg_hr, 0),
        "max_hr": rounded(lap.max_hr, 0),
        "avg_power": rounded(lap.avg_power, 0),
        "max_power": rounded(lap.max_power, 0),
        "cadence": rounded(lap.cadence, 0),
        "elevation_gain_m": rounded(lap.elevation_gain_m, 0) or None,
    }


def _ftp_test(workout: Workout, detail: Detail, planned_s: float) -> Json:
    whole = Lap(duration_s=workout.duration_s, avg_power=workout.avg_power)
    test = ftp.analyse(detail.laps or [whole], planned_s) if family(workout.sport) == "cycling" else None
    if test is None:
        return {"note": "An FTP test is a ride with power, and this workout is not one."}
    apart = "" if test.completion <= ftp.OVERRUN else "No lap sets the test apart, so this may be too low. "
    return {
        "ftp": rounded(test.ftp, 0),
        "confidence": test.confidence,
        "outcome": test.outcome,
        "laps": test.laps if detail.laps else None,
        "duration_min": minutes(test.seconds),
        "avg_power": rounded(test.power, 0),
        "completion_percent": round(min(test.completion, 1) * 100),
        "halves": test.halves and [rounded(each, 0) for each in test.halves],
        "surge_laps": test.surges or None,
        "collapsed_laps": test.collapses or None,
        "retest_weeks": test.retest_weeks,
        "retest_date": workout.day + timedelta(weeks=test.retest_weeks),
        "note": f"{apart}Nothing is saved: update_athlete sets the ftp.",
    }


def _record(name: RaceDistance, best: Best, units: Units) -> Json:
    return {
        "race": name,
        "time": best.seconds and show_time(best.seconds),
        "pace": _pace(best.distance_m, best.seconds, "running", units),
        "date": best.day,
        "id": best.workout_id,
    }


def _longest(workouts: Sequence[Workout], device_run: Best | None, units: Units) -> Json:
    longest: dict[Sport, Best] = {"running": device_run} if device_run else {}
    for each in workouts:
        held = longest.get(family(each.sport))
        if each.sport != "strength" and each.distance_m and (held is None or each.distance_m > held.distance_m):
            longest[family(each.sport)] = Best(distance_m=each.distance_m, day=each.day, workout_id=each.id)
    return {
        sport: {"distance": units.show_distance(each.distance_m), "date": each.day, "id": each.workout_id}
        for sport, each in longest.items()
    }


def _device_predictions(device: DeviceFitness) -> Json | None:
    if not (predicted := device.predictions) or not predicted.seconds:
        return None
    return {"date": predicted.day, **{name: show_time(seconds) for name, seconds in predicted.seconds.items()}}


def _is_within(day: date | None, query: DateRange) -> bool:
    if day is None:
        return not (query.start_date or query.end_date)
    return (query.start_date or day) <= day <= (query.end_date or day)


def _pace(metres: float | None, seconds: float | None, sport: Sport, units: Units) -> str | None:
    return show_pace(metres / seconds, sport, units) if metres and seconds and sport != "strength" else None
