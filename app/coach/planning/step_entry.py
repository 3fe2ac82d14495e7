"""A workout's steps as the chat sends and sees them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from app.coach.planning.words import GearName, SportWord, StepKindName, StrokeName
from app.engine.arguments import Arguments
from app.errors import BadInput
from app.training.planned import Direction, Gauge, Measure, Repeat, Step, StepTarget, Until
from app.training.sports import Sport, family
from app.training.units import METRES_PER, DistanceUnit, Units, pace_unit, rounded, seconds_of, show_time
from app.training.values import Json, value

MAX_DEPTH = 3  # a step in a repeat in a repeat
# For each measure: its highest zone, and the range of believable figures. Pace is in metres a second.
_BOUNDS: dict[Measure, tuple[int, float, float]] = {
    "pace": (5, 0.2, 11),
    "heart_rate": (5, 40, 230),
    "power": (7, 20, 2500),
    "cadence": (0, 10, 250),
}
_FASTEST_SWIM, _FASTEST_RIDE = 2.5, 30
_ZONE = re.compile(r"^\s*z(one)?\s*(?=\d\s*$)", re.IGNORECASE)


def _as_list(given: Any) -> Any:
    """One figure may come alone, and a zone as "Z2" or "zone 2"."""
    every = given if isinstance(given, list) else [given]
    return [_ZONE.sub("", each) if isinstance(each, str) else each for each in every]


def _as_text(given: Any) -> Any:
    return [str(each) if type(each) is int else each for each in _as_list(given)]


_Range = Annotated[list[float], Field(min_length=1, max_length=2), BeforeValidator(_as_list)]
_Paces = Annotated[
    list[Annotated[str, Field(max_length=12)]], Field(min_length=1, max_length=2), BeforeValidator(_as_text)
]


class StepEntry(Arguments):
    kind: StepKindName | None = None
    duration_min: Annotated[float, Field(ge=0.01, le=1440)] | None = None
    distance: Annotated[float, Field(gt=0, le=100_000)] | None = None
    reps: Annotated[int, Field(ge=1, le=1000)] | None = None
    until_calories: Annotated[int, Field(ge=1, le=9999)] | None = None
    until_heart_rate: Annotated[int, Field(ge=40, le=230)] | None = None
    until_power: Annotated[int, Field(ge=20, le=2500)] | None = None
    until_direction: Direction | None = None
    pace: _Paces | None = None
    speed: _Range | None = None
    css_offset: Annotated[int, Field(ge=-60, le=60)] | None = None
    heart_rate: _Range | None = None
    power: _Range | None = None
    cadence: _Range | None = None
    sport: SportWord | None = None
    stroke: StrokeName | None = None
    gear: GearName | None = None
    notes: Annotated[str, Field(max_length=200)] | None = None
    repeat: Annotated[int, Field(ge=1, le=99)] | None = None
    steps: Annotated[
        list["StepEntry"] | None,
        Field(min_length=1, max_length=30),
        WithJsonSchema({"type": "array", "items": {"type": "object"}}),
    ] = None

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        """The gateway repairs and explains only arguments in the listed schema, which leaves out the deepest steps."""
        if not isinstance(given, dict):
            return given
        if unknown := [key[:40] for key in given if key not in cls.model_fields]:
            raise ValueError(f"{unknown[0]} is not an argument of a step. Known: {', '.join(cls.model_fields)}.")
        if any(isinstance(each, bool) for each in given.values()):
            raise ValueError("No argument of a step is true or false.")
        return {key: each for key, each in given.items() if each not in (None, "", "null", [])}

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if (self.repeat or self.steps) and self.model_fields_set != {"repeat", "steps"}:
            raise ValueError("A repeat has `repeat` and `steps`, and nothing else. Put the rest on its steps.")
        if sum(each is not None for each in (self.duration_min, self.distance, self.reps, *self.untils)) > 1:
            raise ValueError(
                "A step ends on one of duration_min, distance, reps, until_calories, until_heart_rate and until_power, "
                "or with none on the lap button."
            )
        if self.until_direction and not (self.until_heart_rate or self.until_power):
            raise ValueError("until_direction goes with until_heart_rate or until_power. Give one, or leave it out.")
        if sum(each is not None for each in (self.pace, self.speed, self.css_offset)) > 1:
            raise ValueError("Give a step only one of pace, speed and css_offset.")
        if self.depth > MAX_DEPTH:
            raise ValueError("Repeats nest two deep at most.")
        return self

    @property
    def untils(self) -> list[Until]:
        figures: dict[Gauge, int | None] = {
            "calories": self.until_calories,
            "heart_rate": self.until_heart_rate,
            "power": self.until_power,
        }
        direction = self.until_direction
        return [Until(gauge=gauge, figure=figure, direction=direction) for gauge, figure in figures.items() if figure]

    @property
    def depth(self) -> int:
        return 1 + max((each.depth for each in self.steps or ()), default=0)


class OuterStepEntry(StepEntry):
    """The same, with its inner steps spelt out in the listing. Deeper ones are not, to keep it small."""

    steps: Annotated[list[StepEntry], Field(min_length=1, max_length=30)] | None = None


@value
class WorkoutUnits:
    """The units of one workout. Intervals in metres do not change what the athlete's pace is counted over."""

    sport: Sport
    units: Units
    usual: Units

    @property
    def speed_unit(self) -> DistanceUnit:
        """What a speed counts in an hour."""
        return self.units.distance if self.units.distance in ("km", "mi") else self.usual.distance

    def pace_metres(self, sport: Sport) -> float | None:
        own = sport == "swimming" or self.units.distance in ("km", "mi")
        unit = pace_unit(sport, self.units if own else self.usual)
        return unit[0] if unit else None


def read_step(entry: StepEntry, scale: WorkoutUnits) -> Repeat | Step:
    if entry.repeat and entry.steps:
        return Repeat(times=entry.repeat, steps=tuple(read_step(each, scale) for each in entry.steps))
    sport = entry.sport or scale.sport
    ranges: dict[Measure, list[float] | None] = {
        "power": entry.power,
        "heart_rate": entry.heart_rate,
        "cadence": entry.cadence,
    }
    targets = [_pace(entry.pace, sport, scale)] if entry.pace else []
    if entry.speed:
        targets.append(_speed(entry.speed, sport, scale))
    if entry.css_offset is not None:
        targets.append(StepTarget(measure="css_offset", low=entry.css_offset, high=entry.css_offset))
    targets += [_target(measure, figures) for measure, figures in ranges.items() if figures]
    if (entry.stroke or entry.gear) and sport != "swimming":
        raise BadInput("Only a swimming step has a stroke or gear.")
    if entry.css_offset is not None and sport != "swimming":
        raise BadInput("Only a swimming step has a css_offset. Give pace or speed instead.")
    return Step(
        kind=entry.kind or "work",
        duration_s=entry.duration_min and round(entry.duration_min * 60),
        distance_m=scale.units.to_metres(entry.distance),
        reps=entry.reps,
        until=next(iter(entry.untils), None),
        targets=tuple(targets),
        sport=None if sport == scale.sport else sport,
        stroke=entry.stroke,
        gear=entry.gear,
        notes=entry.notes,
    )


def _pace(texts: Sequence[str], sport: Sport, scale: WorkoutUnits) -> StepTarget:
    if not (metres := scale.pace_metres(sport)):
        raise BadInput(f"A {sport} step has no pace. Give speed, heart_rate or power, or the step's own sport.")
    if len(texts) == 1 and texts[0].isdecimal():
        return _target("pace", [int(texts[0])])
    speeds = [metres / seconds_of(each) for each in texts]
    fastest = _FASTEST_SWIM if family(sport) == "swimming" else _BOUNDS["pace"][2]
    if len(speeds) == 1 or not all(_BOUNDS["pace"][1] <= each <= fastest for each in speeds):
        raise BadInput(f"Give pace as one zone, or as two believable times for {metres:.0f} m, such as 4:50 and 5:10.")
    return StepTarget(measure="pace", low=min(speeds), high=max(speeds))


def _speed(figures: Sequence[float], sport: Sport, scale: WorkoutUnits) -> StepTarget:
    if sport == "swimming":
        raise BadInput("A swimming step has no speed. Give pace or css_offset.")
    _, least, on_foot = _BOUNDS["pace"]
    most = on_foot if family(sport) in ("running", "walking") else _FASTEST_RIDE
    speeds = [each * METRES_PER[scale.speed_unit] / 3600 for each in figures]
    if len(speeds) == 1 or not all(least <= each <= most for each in speeds):
        raise BadInput(f"Give speed as [low, high] in {scale.speed_unit}/h, both believable for {sport}.")
    return StepTarget(measure="speed", low=min(speeds), high=max(speeds))


def _target(measure: Measure, figures: Sequence[float]) -> StepTarget:
    zones, least, most = _BOUNDS[measure]
    if len(figures) == 1 and figures[0] in range(1, zones + 1):
        return StepTarget(measure=measure, zone=int(figures[0]))
    if len(figures) == 2 and least <= min(figures) and max(figures) <= most:
        return StepTarget(measure=measure, low=min(figures), high=max(figures))
    ranged = "two times" if measure == "pace" else f"[low, high] within {least} to {most}"
    raise BadInput(f"Give {measure} as {ranged}{f', or as one zone from 1 to {zones}' if zones else ''}.")


def step_shown(step: Repeat | Step, scale: WorkoutUnits) -> Json:
    """As the arguments that would make it again."""
    if isinstance(step, Repeat):
        return {"repeat": step.times, "steps": [step_shown(each, scale) for each in step.steps]}
    return {
        "kind": step.kind,
        "sport": step.sport,
        "duration_min": rounded(step.duration_s and step.duration_s / 60, 2),
        "distance": scale.units.show_distance(step.distance_m),
        "reps": step.reps,
        **({f"until_{step.until.gauge}": step.until.figure} if step.until else {}),
        "until_direction": step.until and step.until.direction,
        **{each.measure: _target_shown(each, step.sport or scale.sport, scale) for each in step.targets},
        "stroke": step.stroke,
        "gear": step.gear,
        "notes": step.notes,
    }


def _target_shown(target: StepTarget, sport: Sport, scale: WorkoutUnits) -> list[Any] | float | None:
    if target.measure == "css_offset":
        return rounded(target.low)
    if not (target.low and target.high):
        return [f"z{target.zone}" if target.measure == "pace" else target.zone]
    if target.measure == "speed":
        return [rounded(speed * 3600 / METRES_PER[scale.speed_unit], 2) for speed in (target.low, target.high)]
    if target.measure == "pace" and (pace_metres := scale.pace_metres(sport)):
        return [show_time(pace_metres / speed) for speed in (target.high, target.low)]
    return [rounded(target.low), rounded(target.high)]
