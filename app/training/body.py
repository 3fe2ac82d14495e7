"""Weigh-ins and measurements: one series from every source, and where it is heading."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace
from datetime import date, time, timedelta
from statistics import fmean, linear_regression

from app.training.ids import derived_id
from app.training.sources import Source, precedence
from app.training.values import value

SAME_WEIGHT_KG = 0.11  # apps round a copied weight to a tenth of their own unit
COMPOSITION_LASTS = timedelta(days=180)
AVERAGE_DAYS = 7
RATE_DAYS = 28
_FEWEST_DAYS_WEIGHED, _SHORTEST_SPAN = 3, timedelta(days=7)
_FIGURES = ("weight_kg", "body_fat_pct", "lean_mass_kg", "muscle_mass_kg")


@value
class WeighIn:
    """What one source knows of the body on one occasion. It may hold measurements alone."""

    source: Source
    key: str  # the source's own id
    day: date
    clock: time | None = None
    weight_kg: float | None = None
    body_fat_pct: float | None = None
    lean_mass_kg: float | None = None
    muscle_mass_kg: float | None = None
    measurements_cm: dict[str, float] = field(default_factory=dict)
    attribution: str | None = None  # as in Recording.attribution

    @property
    def id(self) -> str:
        return derived_id("weighin", f"{self.source}:{self.key}")


@value
class Reading(WeighIn):
    """A weigh-in counted once, however many sources know it. Its id is its first part's."""

    parts: tuple[WeighIn, ...] = ()


@value
class Abridged:
    """Many readings, cut down to those that say where each figure began and where it stands."""

    count: int = 0  # of them all
    readings: tuple[Reading, ...] = ()  # oldest first


@value
class Body:
    """The latest known weight and body fat."""

    day: date
    weight_kg: float
    body_fat_pct: float | None = None
    body_fat_day: date | None = None

    @property
    def lean_mass_kg(self) -> float | None:
        return None if self.body_fat_pct is None else self.weight_kg * (1 - self.body_fat_pct / 100)


@value
class GoalWeight:
    kg: float  # 0 clears it


def merge_weigh_ins(weigh_ins: Iterable[WeighIn]) -> list[Reading]:
    """Oldest first. The same weight on the same day from different sources is one weigh-in."""
    days: dict[date, list[list[WeighIn]]] = defaultdict(list)
    for each in sorted(weigh_ins, key=lambda each: precedence(each.source).body):
        if copies := next((group for group in days[each.day] if _is_copy(each, group)), None):
            copies.append(each)
        else:
            days[each.day].append([each])
    readings = (_merge_parts(group) for groups in days.values() for group in groups)
    return sorted(readings, key=lambda each: (each.day, each.clock or time.max))


def abridge(readings: Sequence[Reading], earlier: Abridged | None = None) -> Abridged:
    """It keeps the first and last of each figure and attribution, and the first day and last weeks of weights."""
    every = [*earlier.readings, *readings] if earlier else readings
    first: dict[object, int] = {}
    last: dict[object, int] = {}
    for place, each in enumerate(every):
        for told in _told_by(each):
            first.setdefault(told, place)
            last[told] = place
    kept = {*first.values(), *last.values()}
    if weighed := {place: each.day for place, each in enumerate(every) if each.weight_kg}:
        since, until = min(weighed.values()), max(weighed.values())
        kept |= {place for place, day in weighed.items() if day == since or (until - day).days < RATE_DAYS}
    count = len(readings) + (earlier.count if earlier else 0)
    return Abridged(count=count, readings=tuple(every[place] for place in sorted(kept)))


def daily_weights(weigh_ins: Iterable[WeighIn]) -> dict[date, float]:
    """A day's weight is the mean of its weigh-ins. In their order."""
    weights = defaultdict(list)
    for each in weigh_ins:
        if each.weight_kg:
            weights[each.day].append(each.weight_kg)
    return {day: fmean(each) for day, each in weights.items()}


def latest(weigh_ins: Sequence[WeighIn]) -> Body | None:
    """The last day's weight, with the last body fat unless that is long out of date."""
    if not (weights := daily_weights(weigh_ins)):
        return None
    day, weight = max(weights.items())
    for each in reversed(weigh_ins):
        fat = each.body_fat_pct or _fat_from_lean(each.lean_mass_kg, each.weight_kg or weight)
        if fat and day - each.day <= COMPOSITION_LASTS:
            return Body(day=day, weight_kg=weight, body_fat_pct=fat, body_fat_day=each.day)
    return Body(day=day, weight_kg=weight)


def average_kg(weigh_ins: Iterable[WeighIn], end: date) -> float | None:
    """The mean of the week up to `end`, which evens out water and food."""
    weights = _recent_weights(weigh_ins, end, AVERAGE_DAYS)
    return fmean(weights.values()) if weights else None


def weekly_change_kg(weigh_ins: Iterable[WeighIn], end: date) -> float | None:
    """The slope of a line through the four weeks up to `end`. Unknown without three days that span a week."""
    weights = _recent_weights(weigh_ins, end, RATE_DAYS)
    if len(weights) < _FEWEST_DAYS_WEIGHED or max(weights) - min(weights) < _SHORTEST_SPAN:
        return None
    return linear_regression([(day - end).days for day in weights], list(weights.values())).slope * 7


def _told_by(reading: Reading) -> Iterator[object]:
    yield from (name for name in _FIGURES if getattr(reading, name))
    yield from reading.measurements_cm
    yield from (("attribution", part.attribution) for part in reading.parts)


def _recent_weights(weigh_ins: Iterable[WeighIn], end: date, days: int) -> dict[date, float]:
    return daily_weights(each for each in weigh_ins if 0 <= (end - each.day).days < days)


def _fat_from_lean(lean_kg: float | None, weight_kg: float) -> float | None:
    return 100 * (1 - lean_kg / weight_kg) if lean_kg and lean_kg < weight_kg else None


def _is_copy(weigh_in: WeighIn, group: list[WeighIn]) -> bool:
    ours, theirs = weigh_in.weight_kg, group[0].weight_kg
    if not ours or not theirs or any(each.source == weigh_in.source for each in group):
        return False
    return abs(ours - theirs) <= SAME_WEIGHT_KG


def _merge_parts(parts: list[WeighIn]) -> Reading:
    reading = Reading(source=parts[0].source, key=parts[0].key, day=parts[0].day, parts=tuple(parts))
    for each in parts:
        reading = replace(
            reading,
            clock=reading.clock or each.clock,
            weight_kg=reading.weight_kg or each.weight_kg,
            body_fat_pct=reading.body_fat_pct or each.body_fat_pct,
            lean_mass_kg=reading.lean_mass_kg or each.lean_mass_kg,
            muscle_mass_kg=reading.muscle_mass_kg or each.muscle_mass_kg,
            measurements_cm=each.measurements_cm | reading.measurements_cm,
        )
    return reading
