"""The thresholds of the athlete's profile: setting them, and showing them with their zones."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations, pairwise
from typing import Annotated

from pydantic import Field

from app.engine.arguments import Arguments, Day, resolved
from app.engine.results import plain
from app.errors import BadInput
from app.records import fitness
from app.records.profile import PROFILE
from app.training.endurance import running
from app.training.endurance.ftp import ftp_from
from app.training.endurance.thresholds import (
    Threshold,
    ThresholdKind,
    Thresholds,
    hr_floors,
    power_bounds,
    speed_bounds,
)
from app.training.sports import Sport
from app.training.units import Units, pace_unit, rounded, seconds_of, show_pace
from app.training.values import Json
from app.vault.reading import Draft, Reader

_NAMES: dict[ThresholdKind, str] = {
    "ftp": "ftp",
    "run_speed": "threshold_pace",
    "swim_speed": "swim_pace",
    "threshold_hr": "threshold_hr",
    "max_hr": "max_hr",
    "resting_hr": "resting_hr",
}
_PACED: dict[ThresholdKind, Sport] = {"run_speed": "running", "swim_speed": "swimming"}
_BELIEVABLE: dict[ThresholdKind, tuple[float, float]] = {
    "ftp": (30, 600),
    "run_speed": (1.1, 6.7),
    "swim_speed": (0.25, 2),
    "threshold_hr": (80, 220),
    "max_hr": (100, 240),
    "resting_hr": (25, 120),
}
_NO_PACE = ("0", "0:00")
_RISING_HEART_RATES: tuple[ThresholdKind, ...] = ("resting_hr", "threshold_hr", "max_hr")


def _check_pace(text: str) -> str:
    if text not in _NO_PACE:
        seconds_of(text)
    return text


_Pace = Annotated[str, resolved(_check_pace)]


class Trial(Arguments):
    duration_min: Annotated[float, Field(ge=3, le=360)]
    avg_power: Annotated[float, Field(gt=0)] | None = None
    distance: Annotated[float, Field(gt=0, le=1e6)] | None = None


class ThresholdUpdate(Arguments):
    ftp: float | None = None
    threshold_pace: _Pace | None = None
    swim_pace: _Pace | None = None
    threshold_hr: float | None = None
    max_hr: float | None = None
    resting_hr: float | None = None
    test: Trial | None = None
    thresholds_from: Day | None = None

    @property
    def sets_thresholds(self) -> bool:
        return any(getattr(self, name) is not None for name in ThresholdUpdate.model_fields)


async def update(draft: Draft, given: ThresholdUpdate, today: date) -> Json:
    """Save those that are given. Returns what changed, as it holds on their date."""
    if not given.sets_thresholds:
        return {}
    since, units = given.thresholds_from or today, (await draft.read(PROFILE)).display_units
    if since > today:
        raise BadInput(f"thresholds_from is still to come: it is {today} for this person.")
    before = await fitness.thresholds(draft)
    entries = _new_thresholds(given, units, since, before)
    for each in entries:
        await fitness.add_threshold(draft, each)
    after = await fitness.thresholds(draft)
    _check_heart_rates(after, entries, since)
    return {
        _NAMES[each.kind]: {
            "from": _figure_shown(each.kind, before.on(each.kind, since), units),
            "to": _figure_shown(each.kind, after.on(each.kind, since), units),
            "since": since,
        }
        for each in entries
    }


async def shown(reader: Reader, today: date) -> Json:
    thresholds, device = await fitness.thresholds(reader), await fitness.device(reader)
    units = (await reader.read(PROFILE)).display_units
    current = {
        name: _threshold_shown(entry, thresholds, units)
        for kind, name in _NAMES.items()
        if (entry := thresholds.entry(kind, today))
    }
    ftp, speed = thresholds.on("ftp", today), thresholds.on("run_speed", today)
    floors = device.hr_zone_floors or {"default": hr_floors("other", today, thresholds, device) or ()}
    hr_zones = {sport: _zones([round(each) for each in row[1:]], round(row[0])) for sport, row in floors.items() if row}
    in_zones = {
        "power": ftp and _zones([round(each) for each in power_bounds(ftp)]),
        "pace": speed and _zones([show_pace(each, "running", units) for each in speed_bounds(speed)]),
        "heart_rate": hr_zones or None,
    }
    return {"thresholds": current or None, "zones": plain(in_zones) or None}


def _new_thresholds(given: ThresholdUpdate, units: Units, since: date, before: Thresholds) -> list[Threshold]:
    figures = {
        kind: _to_si(kind, said, units) for kind, name in _NAMES.items() if (said := getattr(given, name)) is not None
    }
    tested = _from_test(given.test, units) if given.test else {}
    if twice := figures.keys() & tested.keys():
        raise BadInput(f"Give {_NAMES[twice.pop()]} or a test for it, not both.")
    if not figures | tested:
        raise BadInput("thresholds_from dates a threshold: give one with it, such as ftp.")
    for kind, figure in (figures | tested).items():
        low, high = _BELIEVABLE[kind]
        withdraws = figure == 0 and (held := before.entry(kind, since)) is not None and held.is_own
        if not withdraws and not low <= figure <= high:
            span = f"{_figure_shown(kind, low, units)} and {_figure_shown(kind, high, units)}"
            raise BadInput(f"Nothing was saved: {_NAMES[kind]} must lie between {span}. Check the figure and its unit.")
    return [
        Threshold(kind=kind, figure=figure, since=since, source="spotter", from_test=kind in tested)
        for kind, figure in (figures | tested).items()
    ]


def _to_si(kind: ThresholdKind, said: float | str, units: Units) -> float:
    if said in _NO_PACE:
        return 0
    unit = pace_unit(_PACED[kind], units) if kind in _PACED else None
    return unit[0] / seconds_of(str(said)) if unit else float(said)


def _from_test(test: Trial, units: Units) -> dict[ThresholdKind, float]:
    seconds, metres = test.duration_min * 60, units.to_metres(test.distance)
    if test.avg_power and not metres:
        return {"ftp": ftp_from(test.avg_power, seconds)}
    if test.avg_power or not metres:
        raise BadInput("A test has either avg_power (a ride, for FTP) or distance (a run, for threshold pace).")
    if not running.is_believable(metres, seconds):
        raise BadInput(
            f"That is no running race's pace. Give distance in {units.distance}, and duration_min in minutes."
        )
    return {"run_speed": running.threshold_speed(running.vdot(metres, seconds))}


def _check_heart_rates(thresholds: Thresholds, entries: list[Threshold], day: date) -> None:
    """Only against a figure being given: a device's odd ones must not block an unrelated change."""
    given = {each.kind for each in entries}
    known = [(kind, figure) for kind in _RISING_HEART_RATES if (figure := thresholds.on(kind, day))]
    for (lower, low), (higher, high) in combinations(known, 2):
        if low >= high and given & {lower, higher}:
            raise BadInput(
                f"Nothing was saved: {lower} ({low:g}) must be below {higher} ({high:g}). Give both to change both."
            )


def _threshold_shown(entry: Threshold, thresholds: Thresholds, units: Units) -> Json:
    source = "test" if entry.from_test else "given" if entry.is_own else entry.source
    figure, device = _figure_shown(entry.kind, entry.figure, units), thresholds.reported.get(entry.kind)
    theirs = _figure_shown(entry.kind, device.figure, units) if device and entry.is_own else figure
    note = f"Their device says {theirs}. To follow it from now on, set this to 0." if theirs != figure else None
    return {"value": figure, "since": entry.since, "source": source, "note": note}


def _figure_shown(kind: ThresholdKind, figure: float | None, units: Units) -> float | str | None:
    return show_pace(figure, _PACED[kind], units) if kind in _PACED else rounded(figure, 0)


def _zones(bounds: Sequence[object], floor: object = None) -> list[Json]:
    """Each zone runs from the one below it to the one above."""
    return [{"zone": n, "from": low, "to": high} for n, (low, high) in enumerate(pairwise([floor, *bounds, None]), 1)]
