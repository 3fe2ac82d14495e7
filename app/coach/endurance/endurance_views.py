"""The endurance side of a workout, as the chat sees it."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from app.coach.endurance.load import stored_load
from app.coach.endurance.workout_details import detail_of
from app.coach.wording import shown_lift
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.sync import refresh
from app.training.endurance import ftp
from app.training.endurance.detail import Detail, Lap
from app.training.load.points import ScoredWorkout
from app.training.sports import Sport, family
from app.training.units import Units, minutes, rounded, show_pace, show_time
from app.training.values import Json
from app.training.workouts import Workout

_DETAIL_BYTES = 12_000
_WATCH_NOTE = "These sets are the watch's guess. To count them in records, confirm them with log_workout."


async def endurance_detail(person: Person, workout: Workout, ftp_test_min: float | None) -> Json:
    """Its points, its pace, and whatever its source knows beyond the summary."""
    detail, _ = await asyncio.gather(detail_of(person, workout), refresh(person, "fitness"))
    load = await stored_load(person.store, max(await person.today(), workout.day))  # with any RPE that the detail held
    scored = [each for each in load.scored if each.workout.id == workout.id]  # one for each leg
    units = load.profile.display_units
    return {
        "pace": pace_of(workout.distance_m, workout.duration_s, workout.sport, units),
        "rpe": rounded(next((each for each in load.workouts if each.id == workout.id), workout).rpe),
        "load": _load(scored),
        **(_detail(detail, workout, units) if detail else {}),
        **({"watch_note": _WATCH_NOTE} if workout.sets_guessed else {}),
        "ftp_test": ftp_test_min and _ftp_test(workout, detail or Detail(), ftp_test_min * 60),
    }


def _load(scored: Sequence[ScoredWorkout]) -> Json | None:
    if not (loads := [each.load for each in scored if each.load]):
        return None
    return {
        "points": rounded(sum(each.points for each in loads)),
        "method": max(loads, key=lambda each: each.points).method,
        "estimated": any(each.estimated for each in loads) or None,
        "hard": any(each.hard for each in scored) or scored[0].hard,
    }


def _detail(detail: Detail, workout: Workout, units: Units) -> Json:
    laps = rows_that_fit((_lap(n, each, workout.sport, units) for n, each in enumerate(detail.laps, 1)), _DETAIL_BYTES)
    counted = [] if workout.lifts else rows_that_fit((shown_lift(each, units) for each in detail.lifts), _DETAIL_BYTES)
    zones = workout.hr_zone_seconds or detail.hr_zone_seconds
    return {
        "hr_zone_min": zones and [minutes(each) for each in zones],
        "power_zone_min": detail.power_zone_seconds and [minutes(each) for each in detail.power_zone_seconds],
        "laps": laps or None,
        "laps_left_out": len(detail.laps) - len(laps) or None,
        "watch_exercises": counted or None,
        "watch_note": _WATCH_NOTE if counted else None,
    }


def _lap(number: int, lap: Lap, sport: Sport, units: Units) -> Json:
    return {
        "lap": number,
        "kind": lap.kind,
        "time": lap.duration_s and show_time(lap.duration_s),
        "distance": units.show_distance(lap.distance_m or None),
        "pace": pace_of(lap.distance_m, lap.duration_s, sport, units),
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


def pace_of(metres: float | None, seconds: float | None, sport: Sport, units: Units) -> str | None:
    return (
        show_pace(metres / seconds, sport, units)
        if metres and seconds and sport not in ("strength", "multisport")
        else None
    )
