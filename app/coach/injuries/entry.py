"""An injury as the chat tells it."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Self

from pydantic import Field, WithJsonSchema, model_validator

from app.coach.arguments import AS_TEXT, Arguments, Day, Id, Name, Text, resolved
from app.errors import BadInput
from app.training.exercises import REGIONS, TAGS, Catalogue, Region, Tag
from app.training.injuries import changes, rules, words
from app.training.injuries.injury import Injury, Note, Restrictions, Severity, Side, Status
from app.training.routines import Prescription
from app.training.units import Units

_NOTES_KEPT = 50
_REGIONS_LISTED = {"type": "string", "description": ", ".join(REGIONS)}
_TAGS_LISTED = f"forbidden beyond the defaults: {', '.join(TAGS)}"

RegionName = Annotated[Region, resolved(words.region_named), WithJsonSchema(_REGIONS_LISTED)]
SideName = Annotated[Side, resolved(words.side_named), AS_TEXT]
Restricted = Annotated[list[Annotated[frozenset[Tag], resolved(words.tags_named), AS_TEXT]], Field(max_length=20)]


class ClinicianEntry(Arguments):
    forbidden: Restricted
    capped: Restricted | None = None
    run_minutes: Annotated[int, Field(ge=1, le=300)] | None = None

    def restrictions(self) -> Restrictions:
        capped = _joined(self.capped or [])
        if self.run_minutes:
            capped |= {"run"}
        minutes = self.run_minutes or rules.RUN_CAP_MINUTES
        return Restrictions(capped=capped, run_minutes=minutes).banning(_joined(self.forbidden))


class DoseEntry(Arguments):
    exercise: Name
    set_count: Annotated[int, Field(ge=1, le=30)]
    reps: Annotated[int, Field(ge=1, le=500)] | None = None
    seconds: Annotated[int, Field(ge=1, le=3600)] | None = None
    weight: Annotated[float, Field(ge=0, le=1000)] | None = None

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if (self.reps is None) == (self.seconds is None):
            raise ValueError("Give reps or seconds, one of the two.")
        return self


class Located(Arguments):
    id: Id | None = None
    region: RegionName | None = None
    side: SideName | None = None
    onset: Day | None = None
    notes: Text | None = None

    _sided = model_validator(mode="before")(words.with_side_apart)

    def described(self, injury: Injury, today: date) -> Injury:
        """The injury with the facts that restrict nothing."""
        if self.region not in (None, injury.region):
            raise BadInput(f"This injury is of the {injury.place}. For another region, record another without an id.")
        if self.onset and self.onset > today:
            raise BadInput(f"onset is after the person's today, {today}.")
        injury = replace(injury, side=self.side or injury.side, onset=self.onset or injury.onset)
        return noted(injury, today, self.notes) if self.notes else injury


class InjuryEntry(Located):
    severity: Annotated[Severity, resolved(words.severity_named)] | None = None
    status: Annotated[Status, resolved(words.status_named)] | None = None
    restrictions: Annotated[Restricted | None, Field(description=_TAGS_LISTED)] = None
    clinician: Annotated[ClinicianEntry | None, Field(description="replaces the defaults")] = None
    rehab: Annotated[list[DoseEntry] | None, Field(max_length=15, description="allowed daily")] = None
    reset: Annotated[bool, Field(description="back to the defaults")] = False
    dry_run: bool = False

    def applied(self, injury: Injury, today: date, catalogue: Catalogue, units: Units) -> Injury:
        injury = self.described(injury, today)
        if self.reset:
            injury = replace(injury, clinician=None, also_forbidden=frozenset(), flared=False, no_training=False)
        if self.severity:
            injury = changes.with_severity(injury, self.severity, catalogue)
        if self.restrictions is not None:
            injury = replace(injury, also_forbidden=_joined(self.restrictions))
        if self.clinician:
            injury = replace(injury, clinician=self.clinician.restrictions(), flared=False, no_training=False)
        if self.rehab is not None:
            injury = replace(injury, rehab=_doses(self.rehab, catalogue, units))
        return replace(injury, status=self.status or injury.status)


def noted(injury: Injury, day: date, text: str) -> Injury:
    note = Note(day=day, text=text)
    return injury if note in injury.notes else replace(injury, notes=(*injury.notes, note)[-_NOTES_KEPT:])


def _joined(named: list[frozenset[Tag]]) -> frozenset[Tag]:
    return frozenset(tag for tags in named for tag in tags)


def _doses(entries: list[DoseEntry], catalogue: Catalogue, units: Units) -> tuple[Prescription, ...]:
    doses: dict[str, Prescription] = {}
    for each in entries:
        exercise = catalogue.require(each.exercise)
        if exercise.id in doses:
            raise BadInput(f"{exercise.name} is listed twice. Give it once, with all the sets of a day.")
        doses[exercise.id] = Prescription(
            exercise_id=exercise.id,
            name=exercise.name,
            set_count=each.set_count,
            reps=each.reps,
            seconds=each.seconds,
            weight_kg=units.to_kg(each.weight) or None,
        )
    return tuple(doses.values())
