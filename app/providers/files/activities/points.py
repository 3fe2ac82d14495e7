"""What can be worked out from the points of a track, where a file gives no total."""

from collections.abc import Sequence
from itertools import pairwise
from math import asin, cos, radians, sin, sqrt
from statistics import fmean, median
from typing import NamedTuple

from app.providers.fields import positive
from app.providers.files.activities.formats import Unreadable
from app.training.workouts import Measures

MAX_POINTS = 1_000_000  # eleven days at one a second

_EARTH_RADIUS_M = 6_371_009
_SHORTEST_PAUSE_S = 30
_PAUSE_IN_STEPS = 10  # for devices that record rarely

type Coordinates = tuple[float, float]  # latitude and longitude, in degrees


class TrackPoint(NamedTuple):
    time: float  # seconds since 1970
    step_m: float  # from the point before
    heart_rate: float | None
    power: float | None
    segment: int  # the time between two segments is a pause


class TrackBuilder:
    """Collects points. Of their positions it keeps only the way between them."""

    def __init__(self) -> None:
        self.points: list[TrackPoint] = []
        self._segment = 0
        self._position: Coordinates | None = None
        self._odometer_m = self._step_m = 0.0

    def move_to(self, position: Coordinates) -> None:
        self._step_m += _great_circle_m(self._position, position) if self._position else 0
        self._position = position

    def read_odometer(self, distance_m: float | None) -> None:
        if distance_m:
            self._step_m += distance_m - self._odometer_m
            self._odometer_m = distance_m

    def add(self, time: float, heart_rate: float | None, power: float | None) -> None:
        if len(self.points) == MAX_POINTS:
            raise Unreadable(f"It has more than {MAX_POINTS:,} points in one track.")
        self.points.append(TrackPoint(time, self._step_m, heart_rate, power, self._segment))
        self._step_m = 0

    def end_segment(self) -> None:
        self._segment += 1
        self._position = None


def measures_of(points: Sequence[TrackPoint]) -> Measures:
    """Without elevation gain, which summed noise inflates."""
    heart_rates = [each.heart_rate for each in points if each.heart_rate]
    powers = [each.power for each in points if each.power is not None]  # coasting counts
    return Measures(
        duration_s=_active_seconds(points),
        distance_m=positive(sum(each.step_m for each in points)),
        avg_hr=round(fmean(heart_rates), 1) if heart_rates else None,
        max_hr=max(heart_rates, default=None),
        avg_power=positive(round(fmean(powers), 1)) if powers else None,
    )


def _active_seconds(points: Sequence[TrackPoint]) -> float | None:
    """A small step back in time is made up by the next one. A large one counts as little as a pause does."""
    steps = [b.time - a.time for a, b in pairwise(points) if a.segment == b.segment and a.time != b.time]
    if not steps:
        return None
    longest = max(_SHORTEST_PAUSE_S, _PAUSE_IN_STEPS * median(steps))
    return positive(sum(step for step in steps if abs(step) <= longest))


def _great_circle_m(start: Coordinates, end: Coordinates) -> float:
    (lat_a, lon_a), (lat_b, lon_b) = map(radians, start), map(radians, end)
    half_chord = sin((lat_b - lat_a) / 2) ** 2 + cos(lat_a) * cos(lat_b) * sin((lon_b - lon_a) / 2) ** 2
    return 2 * _EARTH_RADIUS_M * asin(sqrt(min(half_chord, 1)))
