"""From the sessions of a file, whatever its format, to workouts."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from datetime import UTC, datetime, timedelta

from app.engine.access import ImportedActivity
from app.providers.fields import positive
from app.providers.files.activities.formats import Unreadable
from app.training.endurance.detail import MAX_LAPS, Detail, Lap
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Leg, Measures, Recording, known_sum

CLOCK_NOT_SET = "The device's clock was not set, so the file does not say when the workout was."
NOTHING_RECORDED = "It is damaged or empty: it holds no time and no distance. Export it again."
EARLIEST = datetime(1990, 1, 1, tzinfo=UTC)

_QUARTER_HOUR_S = 15 * 60
_FARTHEST_ZONE_S = 14 * 3600


@value
class RecordedSession:
    """A stretch of one sport."""

    start: datetime
    sport: Sport | None  # None for a transition between two sports
    measures: Measures
    laps: tuple[Lap, ...] = ()


def activities_of(
    app: str, sessions: Iterable[RecordedSession], offset: timedelta | None = None
) -> list[ImportedActivity]:
    """Sessions of several sports are the legs of one workout. Sessions of one sport are a workout each."""
    done = [each for each in sessions if each.measures.duration_s or each.measures.distance_m]
    sports = [family(each.sport) for each in done if each.sport]
    if len(set(sports)) < 2:
        return [activity_of(app, each, offset) for each in done if each.sport]
    whole = RecordedSession(
        start=min(each.start for each in done),
        sport="multisport",
        measures=combined([each.measures for each in done]),
        laps=tuple(lap for each in done for lap in each.laps),
    )
    legs = tuple(
        Leg(sport=each.sport, duration_s=each.measures.duration_s, distance_m=each.measures.distance_m)
        for each in done
        if each.sport not in (None, "multisport")
    )
    activity = activity_of(app, whole, offset)
    return [replace(activity, recording=replace(activity.recording, legs=legs))]


def activity_of(app: str, session: RecordedSession, offset: timedelta | None = None) -> ImportedActivity:
    """Its key is the format and the start, since two copies of one file differ in name and bytes."""
    start = session.start.replace(microsecond=0)
    if start < EARLIEST:
        raise Unreadable(CLOCK_NOT_SET)
    local = start + offset if offset else None
    recording = Recording(
        source="import",
        app=app,
        key=f"{app.lower()}:{start:%Y-%m-%dT%H:%M:%S}",
        sport=session.sport or "other",
        instant=start,
        day=local.date() if local else None,
        clock=local.time() if local else None,
        **{each.name: getattr(session.measures, each.name) for each in fields(Measures)},
    )
    return ImportedActivity(recording=recording, detail=Detail(laps=session.laps[:MAX_LAPS]))


def described(activity: ImportedActivity, name: str | None, sport: Sport | None) -> ImportedActivity:
    """With the name and sport that an account's list has for it. The file's sport stays where it says more."""
    recording = activity.recording
    if sport is None or recording.legs or sport == family(recording.sport):
        sport = recording.sport
    return replace(activity, recording=replace(recording, name=name or recording.name, sport=sport))


def combined(parts: Sequence[Measures]) -> Measures:
    """The totals of legs or laps."""
    zones = [each.hr_zone_seconds for each in parts if each.hr_zone_seconds]
    return Measures(
        duration_s=known_sum(each.duration_s for each in parts),
        distance_m=known_sum(each.distance_m for each in parts),
        elevation_gain_m=known_sum(each.elevation_gain_m for each in parts),
        calories=known_sum(each.calories for each in parts),
        avg_hr=_mean_heart_rate(parts),
        max_hr=_highest(each.max_hr for each in parts),
        hr_zone_seconds=tuple(map(sum, zip(*zones, strict=True))) or None,
        device_load=_highest(each.device_load for each in parts),  # it runs on from leg to leg
        rpe=_highest(each.rpe for each in parts),
        lifts=tuple(lift for each in parts for lift in each.lifts),
    )


def lap_of(measures: Measures) -> Lap:
    return Lap(
        duration_s=measures.duration_s,
        distance_m=measures.distance_m,
        avg_hr=measures.avg_hr,
        max_hr=measures.max_hr,
        avg_power=measures.avg_power,
        elevation_gain_m=measures.elevation_gain_m,
    )


def utc_offset(local_s: float | None, utc_s: float | None) -> timedelta | None:
    """None where it cannot be trusted: some devices always write 0, and Zwift is decades out."""
    if local_s is None or utc_s is None:
        return None
    seconds = round((local_s - utc_s) / _QUARTER_HOUR_S) * _QUARTER_HOUR_S
    return timedelta(seconds=seconds) if 0 < abs(seconds) <= _FARTHEST_ZONE_S else None


def five_zones(written: Sequence[object]) -> tuple[float, ...] | None:
    """Of seven values, the first is the time below zone 1 and the last the time above zone 5."""
    seconds = [positive(each) or 0.0 for each in written]
    if len(seconds) == 7:
        seconds = [*seconds[1:5], seconds[5] + seconds[6]]
    return tuple(seconds) if len(seconds) == 5 and any(seconds) else None


def _mean_heart_rate(parts: Sequence[Measures]) -> float | None:
    measured = [(each.avg_hr, each.duration_s) for each in parts if each.avg_hr and each.duration_s]
    seconds = sum(seconds for _, seconds in measured)
    return round(sum(rate * seconds for rate, seconds in measured) / seconds, 1) if measured else None


def _highest(figures: Iterable[float | None]) -> float | None:
    return max(filter(None, figures), default=None)
