"""Thresholds are dated, so that a new one does not rewrite past load."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Literal

from app.training.values import value
from app.training.workouts import Source

# Watts; metres a second, twice; beats a minute, three times.
type Kind = Literal["ftp", "run_speed", "swim_speed", "threshold_hr", "max_hr", "resting_hr"]


@value
class Threshold:
    kind: Kind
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
        timelines: dict[Kind, dict[date, Threshold]] = {}
        taken_over: set[Kind] = set()
        self.reported: dict[Kind, Threshold] = {}  # the latest from a device, whether or not it holds
        for each in sorted(entries, key=lambda each: (each.since, each.is_own)):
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

    def entry(self, kind: Kind, day: date) -> Threshold | None:
        if not (timeline := self._timelines.get(kind)):
            return None
        found = timeline[max(bisect_right(timeline, day, key=lambda each: each.since) - 1, 0)]
        return found if found.figure else None

    def on(self, kind: Kind, day: date) -> float | None:
        entry = self.entry(kind, day)
        return entry.figure if entry else None
