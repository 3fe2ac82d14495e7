"""Thresholds, dated so that a new one does not rewrite past load, and zones, as rising bounds that leave no gaps."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import Literal

from app.training.endurance.fitness import DeviceFitness
from app.training.sources import Source, precedence
from app.training.sports import Sport, family
from app.training.values import value

# FTP is in watts, speeds in metres a second, and heart rates in beats a minute.
type ThresholdKind = Literal["ftp", "run_speed", "swim_speed", "threshold_hr", "max_hr", "resting_hr"]

# Our convention, all three. Where power zones 1 to 6 end, as shares of FTP.
POWER_BOUNDS = (0.55, 0.75, 0.90, 1.05, 1.20, 1.50)
# Where pace zones 1 to 4 end, as multiples of the threshold's time per km.
PACE_BOUNDS = (1.25, 1.15, 1.05, 0.96)
# Without a device's zones, where heart-rate zones 1 to 5 begin, as shares of threshold heart rate.
HR_FLOORS = (0.65, 0.82, 0.90, 0.95, 1.0)


@value
class Threshold:
    kind: ThresholdKind
    figure: float  # above zero; the person's own may be zero, which withdraws theirs from that day on
    since: date
    source: Source  # "spotter" is the person's own
    from_test: bool = False

    @property
    def is_own(self) -> bool:
        return self.source == "spotter"


class Thresholds:
    """Which threshold holds on a day.

    The person's own outranks a device's from its date until they withdraw it. The first of a kind also stands for
    the time before it, or an imported history would have none.
    """

    def __init__(self, entries: Iterable[Threshold] = ()) -> None:
        timelines: dict[ThresholdKind, dict[date, Threshold]] = {}
        taken_over: set[ThresholdKind] = set()
        self.reported: dict[ThresholdKind, Threshold] = {}  # the latest from a device, whether or not it holds
        for each in _in_order(entries):
            timeline = timelines.setdefault(each.kind, {})
            if not each.is_own:
                self.reported[each.kind] = each
                if each.kind not in taken_over:
                    timeline[each.since] = each
            elif each.figure:
                taken_over.add(each.kind)
                timeline[each.since] = each
            elif each.kind in taken_over:
                taken_over.remove(each.kind)
                timeline[each.since] = replace(self.reported.get(each.kind, each), since=each.since)
        self._timelines = {kind: list(timeline.values()) for kind, timeline in timelines.items()}

    def entry(self, kind: ThresholdKind, day: date) -> Threshold | None:
        if not (timeline := self._timelines.get(kind)):
            return None
        found = timeline[max(bisect_right(timeline, day, key=lambda each: each.since) - 1, 0)]
        return found if found.figure else None

    def on(self, kind: ThresholdKind, day: date) -> float | None:
        entry = self.entry(kind, day)
        return entry.figure if entry else None


def _in_order(entries: Iterable[Threshold]) -> Iterator[Threshold]:
    """By date; on one day the best-believed last. An app's first figure may be years old or a default, so it is left
    out where a better-believed app has given one. A later change there counts.
    """
    ordered = sorted(entries, key=lambda each: (each.since, -precedence(each.source).body))
    first_days: dict[ThresholdKind, dict[Source, date]] = {}
    for each in ordered:
        if not each.is_own:
            first_days.setdefault(each.kind, {}).setdefault(each.source, each.since)
    for each in ordered:
        if each.is_own or not _is_outranked(each, first_days[each.kind]):
            yield each


def _is_outranked(entry: Threshold, first_days: dict[Source, date]) -> bool:
    better = (day for source, day in first_days.items() if precedence(source).body < precedence(entry.source).body)
    return entry.since == first_days[entry.source] and any(day <= entry.since for day in better)


def power_bounds(ftp: float) -> tuple[float, ...]:
    return tuple(ftp * share for share in POWER_BOUNDS)


def speed_bounds(threshold_speed: float) -> tuple[float, ...]:
    return tuple(threshold_speed / multiple for multiple in PACE_BOUNDS)


def hr_floors(sport: Sport, day: date, thresholds: Thresholds, device: DeviceFitness) -> tuple[float, ...] | None:
    """The device's zones for the sport, else its default ones, else ours."""
    rows = device.hr_zone_floors or {}
    if floors := rows.get(sport) or rows.get(family(sport)) or rows.get("default"):
        return floors
    threshold = thresholds.on("threshold_hr", day)
    return None if threshold is None else tuple(threshold * share for share in HR_FLOORS)
