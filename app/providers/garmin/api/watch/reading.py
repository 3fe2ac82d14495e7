"""How a workout's body reads on a watch. It goes by ids and figures alone, as Garmin does, and never by the plan."""

from collections.abc import Iterator
from itertools import zip_longest

from app.providers.fields import dig, number, objects, positive, text
from app.providers.garmin.api.watch.ids import COMPARISONS, ENDINGS, GEAR, SPORTS, STEPS, STROKES, TARGETS, UNITS
from app.training.units import KG_PER, METRES_PER, Units, rounded, show_time
from app.training.values import Json

_SUFFIXES = {"heart_rate": "bpm", "power": "W", "cadence": "a minute"}
_DIRECTIONS: dict[str | None, str] = {sign: direction for direction, sign in COMPARISONS.items()}


def watch_lines(payload: object, units: Units, *, notes: bool = True) -> list[str]:
    """A line for the workout, then one for each step."""
    pool, pool_unit = positive(dig(payload, "poolLength")), UNITS.name(dig(payload, "poolLengthUnit"))
    sport = SPORTS.name(dig(payload, "sportType"))
    screen = _Screen(units, swim_unit=(pool_unit or "m") if sport == "swimming" else None, notes=notes)
    steps = [step for each in objects(dig(payload, "workoutSegments")) for step in objects(each.get("workoutSteps"))]
    return [f"{sport}{f', {rounded(pool, 2)} {pool_unit} pool' if pool else ''}", *screen.lines(steps)]


def first_difference(sent: Json, stored: object) -> str | None:
    """Free text is left out, since Garmin may tidy it."""
    sent_lines, stored_lines = (watch_lines(each, Units(), notes=False) for each in (sent, stored))
    for ours, theirs in zip_longest(sent_lines, stored_lines, fillvalue=""):
        if ours != theirs:
            return f'"{ours.strip()}" came back as "{theirs.strip()}"'
    return None


class _Screen:
    def __init__(self, units: Units, *, swim_unit: str | None, notes: bool) -> None:
        self._units, self._swim_unit, self._notes = units, swim_unit, notes

    def lines(self, steps: list[Json], indent: str = "") -> Iterator[str]:
        for step in sorted(steps, key=lambda each: number(each.get("stepOrder")) or 0):
            if STEPS.name(step.get("stepType")) != "repeat":
                yield indent + self._step(step)
                continue
            counted = ENDINGS.name(step.get("endCondition")) == "iterations"
            yield f"{indent}{rounded(number(step.get('numberOfIterations'))) if counted else '?'} times:"
            yield from self.lines(objects(step.get("workoutSteps")), indent + "  ")

    def _step(self, step: Json) -> str:
        parts = (
            text(step.get("exerciseName")) or text(step.get("category")),
            self._ending(step),
            self._weight(step),
            self._target(step, "target"),
            self._target(step, "secondaryTarget"),
            STROKES.name(step.get("strokeType")),
            GEAR.name(step.get("equipmentType")),
        )
        note = text(step.get("description")) if self._notes else None
        return f"{STEPS.name(step.get('stepType'))}: {', '.join(filter(None, parts))}{f' ({note})' if note else ''}"

    def _ending(self, step: Json) -> str:
        figure = number(step.get("endConditionValue")) or 0
        match ENDINGS.name(step.get("endCondition")):
            case "lap":
                return "until the lap button"
            case "time" | "pool_rest":
                return show_time(figure)
            case "distance" if self._swim_unit:
                return f"{rounded(figure)} {'yd' if UNITS.name(step.get('preferredEndConditionUnit')) == 'yd' else 'm'}"
            case "distance":
                return f"{self._units.show_distance(figure)} {self._units.distance}"
            case "calories":
                return f"until {rounded(figure)} kcal"
            case "heart_rate" | "power" as gauge:
                direction = _DIRECTIONS.get(text(step.get("endConditionCompare")), "above or below")
                return f"until {direction} {rounded(figure)} {_SUFFIXES[gauge]}"
            case other:
                return f"{rounded(figure)} {other}"

    def _weight(self, step: Json) -> str | None:
        if (weight := positive(step.get("weightValue"))) is None:
            return None
        unit = UNITS.name(step.get("weightUnit"))
        if unit not in ("kg", "lb"):
            return f"{rounded(weight)} of no known unit"
        return f"{self._units.show_weight(weight * KG_PER['lb' if unit == 'lb' else 'kg'])} {self._units.weight}"

    def _target(self, step: Json, prefix: str) -> str | None:
        if (measure := TARGETS.name(step.get(f"{prefix}Type"))) in (None, "none"):
            return None
        name, bounds = str(measure).replace("_", " "), [positive(step.get(f"{prefix}Value{n}")) for n in ("One", "Two")]
        if prefix == "target" and (zone := positive(step.get("zoneNumber"))):
            return f"{name} zone {rounded(zone)}"
        if measure == "css_offset":
            offset = rounded(number(step.get(f"{prefix}ValueOne")))
            return "CSS with no offset given" if offset is None else f"CSS {offset:+} s"
        if measure == "speed":
            hourly = (rounded((each or 0) * 3600 / METRES_PER[self._units.distance]) for each in bounds)
            return f"speed {'-'.join(map(str, hourly))} {self._units.distance}/h"
        if measure != "pace":
            return f"{name} {'-'.join(str(rounded(each or 0)) for each in bounds)} {_SUFFIXES.get(str(measure), '')}"
        metres, unit = METRES_PER[self._units.distance], str(self._units.distance)
        if self._swim_unit:
            metres, unit = 100 * METRES_PER["yd" if self._swim_unit == "yd" else "m"], f"100{self._swim_unit}"
        return f"pace {'-'.join(show_time(metres / each if each else 0) for each in bounds)}/{unit}"
