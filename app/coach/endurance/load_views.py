"""Training load as the chat sees it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby

from app.coach.endurance.load import TrainingLoad, load_on
from app.coach.history import add_notices
from app.coach.sources import last_arrival, upload_note
from app.engine.arguments import DateRange, SportName
from app.engine.person import Person
from app.engine.results import plain, rows_that_fit
from app.engine.sync import refresh
from app.records.history import EARLIEST
from app.records.profile import PROFILE
from app.training.calendar import Calendar
from app.training.endurance.fitness import DeviceFitness
from app.training.load import intensity, series
from app.training.load.capacity import Capacity
from app.training.load.points import ScoredWorkout
from app.training.planned import Size
from app.training.sports import Sport, family
from app.training.units import Units, minutes, rounded, show_pace
from app.training.values import Json
from app.training.workouts import Workout
from app.vault.reading import Reader

LOW_CONFIDENCE_ABOVE = 0.3  # the estimated share of 28 days' points
USUAL_WEEKS = 6
QUIET_DAYS = 7

_RATIO_NOTES: dict[series.RatioBand, str] = {
    "low": "A light week is no reason to push, least of all after injury or illness.",
    "spike": "This describes a change, and does not predict injury.",
}


class LoadQuery(DateRange):
    sport: SportName | None = None


async def get_training_load(person: Person, query: LoadQuery) -> Json:
    await refresh(person, "workouts", "fitness")
    today = await person.today()
    day = min(query.end_date or today, today)
    shown = await person.store.derived(_load_shown, query, day, today, size=_size)
    await add_notices(person, EARLIEST, today)
    behind = await upload_note(person, await last_arrival(person.store, today)) if day == today else None
    return shown | {"note": " ".join(filter(None, [shown["note"], behind])) or None}


def _size(shown: Json) -> int:
    return 8000 + 400 * len(shown["weeks"] or ())


async def _load_shown(reader: Reader, query: LoadQuery, day: date, today: date) -> Json:
    first = _first_week((await reader.read(PROFILE)).calendar, day, query.start_date)
    whole = await load_on(reader, day, min(first, day), today)
    load = whole.of_sport(query.sport) if query.sport else whole
    return {
        "units": load.profile.display_units,
        "date": load.day,
        "sport": query.sport and family(query.sport),
        **figures(load),
        "last_28_days": _breakdown(load.last(series.CHRONIC_DAYS)),
        "intensity_28_days": load.split and split_shown(load.split),
        "by_sport": _by_sport(load) or None,
        "weeks": rows_that_fit(reversed(weeks(load, query.start_date)), room=30_000) or None,
        "garmin": _device_shown(load.device) if day == today else None,
        "note": " ".join(remarks(load)),
    }


def figures(load: TrainingLoad) -> Json:
    if not (status := load.status):
        return {}
    ratio = status.ratio and {
        "ratio": rounded(status.ratio.rolling, 2),
        "band": status.ratio.band,
        "exponential": rounded(status.ratio.exponential, 2),
        "note": _RATIO_NOTES.get(status.ratio.band),
    }
    return {
        "fitness": rounded(status.latest.fitness),
        "fitness_trend": status.trend,
        "fatigue": rounded(status.latest.fatigue),
        "form": rounded(status.latest.form),
        "form_band": None if status.provisional else status.latest.form_band,  # a steady start would read as tired
        "provisional": status.provisional or None,
        "acute_chronic": ratio,
        "points_7_days": rounded(status.week_points),
        "monotony": rounded(status.monotony, 2),
        "strain": rounded(status.strain, 0),
    }


def _breakdown(scored: Sequence[ScoredWorkout]) -> Json | None:
    """A total beside its parts, and how much of it is guessed."""
    loads = [(each.workout.sport, each.load) for each in scored if each.load]
    if not loads:
        return None
    by_sport: dict[Sport, float] = defaultdict(float)
    for sport, load in loads:
        by_sport[family(sport)] += load.points
    return {
        "points": rounded(sum(load.points for _, load in loads)),
        "lifting": rounded(sum(load.points for sport, load in loads if sport == "strength")) or None,
        "other_sports": rounded(sum(load.points for sport, load in loads if sport != "strength")) or None,
        "points_by_sport": {
            sport: rounded(points) for sport, points in sorted(by_sport.items(), key=lambda each: -each[1])
        },
        "workouts_by_method": dict(Counter(load.method for _, load in loads)),
        "estimated_percent": round(estimated_share(scored) * 100),
        "confidence": "low" if is_low_confidence(scored) else None,
    }


def is_low_confidence(scored: Sequence[ScoredWorkout]) -> bool:
    return estimated_share(scored) > LOW_CONFIDENCE_ABOVE


def estimated_share(scored: Sequence[ScoredWorkout]) -> float:
    loads = [each.load for each in scored if each.load]
    return sum(each.points for each in loads if each.estimated) / (sum(each.points for each in loads) or 1)


def _by_sport(load: TrainingLoad) -> Json:
    """Each sport of the last 90 days."""
    shown: Json = {}
    for sport, capacity in sorted(load.capacities.items()):
        own = figures(load.of_sport(sport))
        shown[sport] = {name: own.get(name) for name in ("fitness", "fatigue", "points_7_days", "acute_chronic")}
        shown[sport]["capacity"] = capacity_shown(sport, capacity, load.profile.display_units)
    return shown


def capacity_shown(sport: Sport, capacity: Capacity, units: Units) -> Json:
    return {
        "longest_30_days": _size_shown(capacity.longest_30, units) or None,
        "longest_90_days": _size_shown(capacity.longest_90, units) or None,
        "median_duration_min": minutes(capacity.median_duration_s),
        "median_pace": show_pace(capacity.median_speed, sport, units),
        "workouts_a_week": rounded(capacity.per_week, 2),
        "four_weeks_to_date": [{"workouts": each.workouts} | _size_shown(each, units) for each in capacity.weeks],
        "latest": {"id": capacity.latest.id, "date": capacity.latest.day},
    }


def split_shown(split: intensity.Split) -> Json:
    shares = {"easy": split.easy, "moderate": split.moderate, "hard": split.hard}
    return {
        "percent": {name: round(share * 100) for name, share in shares.items()},
        "usual_target": {name: round(share * 100) for name, share in intensity.TARGET.items()},
        "basis": split.basis,
        "workouts_without_zones": split.left_out or None,
    }


def weeks(load: TrainingLoad, start: date | None = None) -> list[Json]:
    """A row for each calendar week, oldest first, with fitness and form as they stood at its end."""
    week_start = load.profile.calendar.week_start
    shown = load.days_from(_first_week(load.profile.calendar, load.day, start))
    return [_week(day, list(days)) for day, days in groupby(shown, key=lambda each: week_start(each.day))]


def _first_week(calendar: Calendar, day: date, start: date | None) -> date:
    return calendar.week_start(start or day - timedelta(weeks=USUAL_WEEKS - 1))


def _device_shown(device: DeviceFitness) -> Json | None:
    vo2max = {sport: {"value": rounded(each.ml_per_kg_min), "date": each.day} for sport, each in device.vo2max.items()}
    shown: Json = {"vo2max": vo2max or None}
    if status := device.status:
        shown |= {
            "date": status.day,
            "training_status": status.status,
            "acute_load": rounded(status.acute_load, 0),
            "chronic_load": rounded(status.chronic_load, 0),
            "ratio": rounded(status.ratio, 2),
            "note": "Garmin's load is another unit: never add it to points or compare the two.",
        }
    return plain(shown) or None


def remarks(load: TrainingLoad) -> Iterator[str]:
    if not load.span:
        yield "No workout is recorded up to this date, so load is unknown. get_connections shows what is covered."
        return
    recent = load.last(series.CHRONIC_DAYS)
    if unscored := sum(each.load is None for each in recent) if recent else load.span.without_points:
        yield f"Workouts of unknown length have no points ({unscored}). Give their duration_min with log_workout."
    if (load.day - (latest := load.span.last)).days >= QUIET_DAYS:
        yield f"Nothing is recorded since {latest}. Those days count as rest: ask whether they were."
    if unnamed := sum(map(_lacks_sport, load.workouts_of_last(series.CHRONIC_DAYS))):
        yield f"Uploaded workouts whose file names no sport: {unnamed}. Ask, and give each its sport with log_workout."
    if is_low_confidence(recent):
        yield "Much of the load is estimated. Workouts' RPE (check_in) and thresholds (update_athlete) would mend that."
    if load.status:
        yield from _status_remarks(load.status)
    if load.split:
        yield from _split_remarks(load.split)


def _lacks_sport(workout: Workout) -> bool:
    """A FIT file names every sport, so its `other` is one that Spotter has no word for."""
    return workout.sport == "other" and all(part.app in ("TCX", "GPX") for part in workout.parts)


def _status_remarks(status: series.LoadStatus) -> Iterator[str]:
    if status.provisional:
        yield f"With under {series.FITNESS_DAYS} days of history, fitness reads low and form too tired."
    if status.ratio is None:
        yield f"The acute:chronic ratio needs {series.CHRONIC_DAYS} days of history, with some load in them."
    if (status.monotony or 0) > series.HIGH_MONOTONY:
        yield "Monotony is high: the last 7 days were much alike, with little rest."


def _split_remarks(split: intensity.Split) -> Iterator[str]:
    if split.easy < intensity.MIN_EASY:
        yield f"Under {intensity.MIN_EASY:.0%} of endurance time was easy."
    if split.easy > intensity.MAX_EASY:
        yield f"Over {intensity.MAX_EASY:.0%} of endurance time was easy."
    if split.hard > intensity.MAX_HARD:
        yield f"Over {intensity.MAX_HARD:.0%} of endurance time was hard."


def _week(start: date, days: Sequence[series.DayLoad]) -> Json:
    points = [each.points for each in days]
    monotony = series.monotony(points)
    return {
        "start_date": start,
        "days": len(days) if len(days) < 7 else None,
        "points": rounded(sum(points), 0),
        "strain": None if monotony is None else rounded(sum(points) * monotony, 0),
        "fitness": rounded(days[-1].fitness),
        "form": rounded(days[-1].form),
    }


def _size_shown(size: Size, units: Units) -> Json:
    return dict(plain({"duration_min": minutes(size.duration_s), "distance": units.show_distance(size.distance_m)}))
