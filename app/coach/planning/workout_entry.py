"""A planned workout as the chat sends and sees it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema, model_validator

from app.coach.planning.step_entry import MAX_DEPTH, OuterStepEntry, WorkoutUnits, read_step, step_shown
from app.coach.planning.words import (
    IntensityName,
    PlannedSportName,
    PoolLength,
    ReasonName,
    intensity_named,
    means_rest,
    pool_shown,
)
from app.coach.strength import prescriptions
from app.coach.strength.program_previews import left_out_shown
from app.coach.wording import size_shown
from app.engine.arguments import Arguments, ClockTime, Day, DistanceUnitName, Name, resolved
from app.errors import BadInput
from app.records.gyms import Gyms
from app.training.exercises import TAGS, Tag
from app.training.findings import Finding, refusal
from app.training.ids import new_id
from app.training.injuries.injury import in_order
from app.training.injuries.words import tags_named
from app.training.planned import PlannedWorkout, flatten
from app.training.plans.rules import HARD
from app.training.plans.situation import Situation
from app.training.sports import Sport
from app.training.units import DistanceUnit, Units, rounded
from app.training.values import Json

# Results add these to a workout. They are ignored on the way in, so that a result can be passed on as it is.
_EXPLAINING = {"id", "weekday", "state", "done", "change", "was", "about", "published", "removed_exercises", "left_out"}
_LOADS_LISTED = {
    "type": "string",
    "description": f"if injured and exercises are not listed: {','.join(TAGS)} or none",
}
_MAX_STEPS, _MAX_MINUTES = 100, 48 * 60
# Beyond any one day's training, by family of sports: metres, and metres a second.
_ABSURD: dict[Sport, tuple[float, float]] = {"running": (400e3, 11), "swimming": (50e3, 2.5), "walking": (200e3, 5)}
_ABSURD_OTHERWISE = (1000e3, 30)
_LONGEST_POOL_STEP_M = 10_000


def _loads(text: str) -> frozenset[Tag]:
    if text.strip().lower() in ("none", "nothing"):
        return frozenset()
    exact = [tag for tag in TAGS if tag in map(str.strip, text.split(","))]
    return frozenset(exact) if len(exact) == len(text.split(",")) else tags_named(text)


class PlannedWorkoutEntry(Arguments):
    date: Day
    sport: PlannedSportName
    intensity: IntensityName | None = None
    purpose: Annotated[str, Field(max_length=300)] | None = None
    duration_min: Annotated[float, Field(ge=0, le=_MAX_MINUTES)] | None = None
    distance: Annotated[float, Field(ge=0, le=1e6)] | None = None
    distance_unit: DistanceUnitName | None = None
    steps: Annotated[list[OuterStepEntry], Field(max_length=50)] | None = None
    exercises: prescriptions.PrescriptionEntries | None = None
    program_day: Name | None = None
    name: Annotated[str, Field(max_length=120)] | None = None
    start_time: ClockTime | None = None
    gym: Name | None = None
    pool: PoolLength | None = None
    indoor: bool = False
    hills: bool = False
    ftp_test: bool = False
    up_to: Annotated[bool, Field(description="athlete picks, within this")] = False
    loads: Annotated[frozenset[Tag], resolved(_loads), WithJsonSchema(_LOADS_LISTED)] | None = None
    reason: ReasonName | None = None
    notes: Annotated[str, Field(max_length=1000)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _normalize(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        entry = {key: each for key, each in given.items() if key not in _EXPLAINING and each != ""}
        if entry.get("program_day"):  # the program fills these in
            entry |= {"name": None, "exercises": None}
        if isinstance(loads := entry.get("loads"), list):
            entry["loads"] = ",".join(map(str, loads)) or "none"
        if means_rest(str(entry.get("sport"))):
            entry.pop("intensity", None)
        return entry | _implied_fields(" ".join(_sport_words(entry)).lower(), str(entry.get("intensity")).lower())


def _sport_words(entry: Json, depth: int = MAX_DEPTH) -> Iterator[str]:
    """Its own and its steps', as they were sent."""
    yield str(entry.get("sport"))
    if depth and isinstance(steps := entry.get("steps"), list):
        yield from (word for each in steps if isinstance(each, dict) for word in _sport_words(each, depth - 1))


def _implied_fields(sport: str, intensity: str) -> Json:
    """A word such as "hill run" or "fartlek" says more than its sport, and an injury may care."""
    fast = re.search("fartlek|sprint|tempo", sport) and (intensity == "none" or _is_easy(intensity))
    return {
        **({"hills": True} if "hill" in sport else {}),
        **({"indoor": True} if re.search("treadmill|indoor|stationary", sport) else {}),
        **({"intensity": "tempo"} if fast else {}),
    }


def _is_easy(intensity: str) -> bool:
    try:
        return intensity_named(intensity) in ("recovery", "easy")
    except BadInput:
        return False  # the field itself reports it


@dataclass(frozen=True)
class WorkoutConverter:
    """Between one person's arguments and their planned workouts."""

    situation: Situation
    gyms: Gyms
    units: Units  # the person's, or those that the request names

    def read(self, entry: PlannedWorkoutEntry) -> tuple[PlannedWorkout, list[Finding]]:
        """What cannot be read is a finding, so that it comes back together with all the others."""
        scale = self._units_for(entry.sport, entry.distance_unit)
        workout = PlannedWorkout(
            id=new_id("planned"),
            day=entry.date,
            sport=entry.sport,
            intensity=None if entry.sport == "rest" else entry.intensity,
            purpose=entry.purpose or None,
            name=" ".join((entry.name or "").split()) or None,
            clock=entry.start_time,
            duration_s=round((entry.duration_min or 0) * 60) or None,
            distance_m=scale.units.to_metres(entry.distance or None),
            pool=entry.pool or (self.situation.settings.pool if entry.sport == "swimming" else None),
            indoor=entry.indoor,
            hills=entry.hills,
            ftp_test=entry.ftp_test,
            up_to=entry.up_to,
            loads=entry.loads,
            reason=entry.reason,
            notes=entry.notes or None,
            written_on=self.situation.today,
            program_day=entry.program_day,
        )
        try:
            gym = self.gyms.require(entry.gym) if entry.gym else self.gyms.default(self.units.weight)
            catalogue, entries = self.situation.gate.catalogue, entry.exercises or ()
            exercises, found = prescriptions.prescribe(entries, catalogue, gym, self.units, lacking="warn")
            steps = tuple(read_step(each, scale) for each in entry.steps or ())
        except BadInput as error:
            return workout, [refusal("unclear_workout", workout.label, str(error))]
        workout = replace(workout, steps=steps, exercises=exercises, gym_id=gym.id if entry.gym else None)
        found = [replace(each, item=f"{workout.label}: {each.item}") for each in found]
        return workout, found + [
            refusal("impossible_value", workout.label, message) for message in _faults(workout, scale.units)
        ]

    def row(self, workout: PlannedWorkout) -> Json:
        """In brief, with the totals of its steps."""
        scale = self._units_of(workout)
        return {
            "id": workout.id,
            "date": workout.day,
            "sport": workout.sport,
            "intensity": workout.intensity,
            "purpose": workout.purpose,
            "name": workout.name,
            "program_day": workout.program_day,
            "left_out": left_out_shown(workout.left_out),
            "duration_min": rounded(workout.duration_s and workout.duration_s / 60, 2),
            "distance": scale.units.show_distance(workout.distance_m),
            "distance_unit": scale.units.distance if scale.units != self.units else None,
            "about": size_shown(workout.size_at(self.situation.speeds), scale.units) if workout.steps else None,
        }

    def detail(self, workout: PlannedWorkout) -> Json:
        """The arguments that would plan it again."""
        named = self.gyms.find(workout.gym_id or "")
        gym, catalogue = named or self.gyms.default(self.units.weight), self.situation.gate.catalogue
        scale = self._units_of(workout)
        return self.row(workout) | {
            "start_time": workout.clock,
            "steps": [step_shown(each, scale) for each in workout.steps] or None,
            "exercises": [prescriptions.shown(each, catalogue, gym, self.units) for each in workout.exercises] or None,
            "gym": named and named.name,
            "pool": pool_shown(workout.pool),
            **{flag: getattr(workout, flag) or None for flag in ("indoor", "hills", "ftp_test", "up_to")},
            "loads": None if workout.loads is None else ",".join(in_order(workout.loads)) or "none",
            "reason": workout.reason,
            "notes": workout.notes,
        }

    def _units_of(self, workout: PlannedWorkout) -> WorkoutUnits:
        yards = workout.pool.yards if workout.pool else self.units.distance == "mi"
        return self._units_for(workout.sport, ("yd" if yards else "m") if workout.sport == "swimming" else None)

    def _units_for(self, sport: Sport | Literal["rest"], unit: DistanceUnit | None) -> WorkoutUnits:
        own: Sport = "other" if sport == "rest" else sport
        return WorkoutUnits(sport=own, units=self.units.overridden(distance=unit), usual=self.situation.units)


def _of_another_sport(workout: PlannedWorkout) -> Iterator[str]:
    if workout.ftp_test and (workout.family != "cycling" or workout.intensity not in HARD):
        yield "An FTP test is a ride at threshold intensity or above."
    if workout.pool and workout.sport not in ("swimming", "multisport"):
        yield "Only a swim has a pool."
    if workout.program_day and workout.sport != "strength":
        yield "Only a strength workout has a program_day."


def _faults(workout: PlannedWorkout, units: Units) -> Iterator[str]:
    steps = list(flatten(workout.steps))
    if workout.sport == "rest" and (steps or workout.exercises or workout.duration_s or workout.distance_m):
        yield "A rest day has no duration, distance, steps or exercises. Give its real sport."
    if len(steps) > _MAX_STEPS:
        yield f"It has over {_MAX_STEPS} steps. Use repeats."
    if sum((step.duration_s or 0) * times for step, times in steps) > _MAX_MINUTES * 60:
        yield f"Its steps add up to over {_MAX_MINUTES // 60} hours. Check the repeats."
    yield from _of_another_sport(workout)
    check_unit = f"Distances were read as {units.distance}: check them, or give distance_unit."
    for sport, size in workout.sizes({}).items():
        if (size.distance_m or 0) > _ABSURD.get(sport, _ABSURD_OTHERWISE)[0]:
            yield f"Nobody covers {units.show_distance(size.distance_m)} {units.distance} of {sport}. {check_unit}"
    if workout.pool and any((step.distance_m or 0) > _LONGEST_POOL_STEP_M for step, _ in steps):
        yield f"No step in a pool is that long. {check_unit}"
    fastest = _ABSURD.get(workout.family or "other", _ABSURD_OTHERWISE)[1]
    if workout.distance_m and workout.duration_s and workout.distance_m / workout.duration_s > fastest:
        yield f"Nobody covers that distance in that time. {check_unit}"
