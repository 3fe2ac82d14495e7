"""An injury as the chat tells it."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Self

from pydantic import Field, WithJsonSchema, model_validator

from app.engine.arguments import AS_TEXT, Arguments, Day, Id, Name, Text, resolved
from app.errors import BadInput
from app.records.injuries import INJURIES, with_note
from app.training.exercises import REGIONS, TAGS, Catalogue, Region, Tag
from app.training.injuries import assessment, changes, rules, words
from app.training.injuries.injury import Injury, InjuryStatus, Restrictions, Severity, Side
from app.training.routines import Prescription
from app.training.units import Units
from app.vault.reading import Reader

_REGIONS_LISTED = {"type": "string", "description": ", ".join(REGIONS)}
_TAGS_LISTED = f"forbidden beyond the defaults: {', '.join(TAGS)}"

RegionName = Annotated[Region, resolved(words.region_named), WithJsonSchema(_REGIONS_LISTED)]
SideName = Annotated[Side, resolved(words.side_named), AS_TEXT]
Restricted = Annotated[list[Annotated[frozenset[Tag], resolved(words.tags_named), AS_TEXT]], Field(max_length=20)]
RedFlags = Annotated[
    list[Annotated[frozenset[assessment.RedFlag], resolved(assessment.flags_named), AS_TEXT]] | None,
    Field(max_length=20),
]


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


class InjuryReference(Arguments):
    id: Id | None = None
    region: RegionName | None = None
    side: SideName | None = None
    onset: Day | None = None
    notes: Text | None = None

    _sided = model_validator(mode="before")(words.split_side)

    def apply_facts(self, injury: Injury, today: date) -> Injury:
        """Add the side, onset and notes, none of which changes a restriction."""
        if self.region not in (None, injury.region):
            raise BadInput(f"This injury is of the {injury.place}. For another region, record another without an id.")
        if self.onset and self.onset > today:
            raise BadInput(f"onset is after the person's today, {today}.")
        if self.onset and self.onset > injury.away_since and injury.away_since != injury.recorded_at.date():
            injury = replace(injury, first_onset=injury.away_since)  # a later onset must not shorten the return
        injury = replace(injury, side=self.side or injury.side, onset=self.onset or injury.onset)
        return with_note(injury, today, self.notes) if self.notes else injury


class InjuryEntry(InjuryReference):
    severity: Annotated[Severity, resolved(words.severity_named)] | None = None
    status: Annotated[InjuryStatus, resolved(words.status_named)] | None = None
    restrictions: Annotated[Restricted | None, Field(description=_TAGS_LISTED)] = None
    clinician: Annotated[ClinicianEntry | None, Field(description="replaces the defaults")] = None
    rehab: Annotated[list[DoseEntry] | None, Field(max_length=15, description="allowed daily")] = None
    reset: Annotated[bool, Field(description="back to the defaults")] = False
    dry_run: bool = False

    def apply_to(self, injury: Injury, today: date, catalogue: Catalogue, units: Units) -> Injury:
        injury = self.apply_facts(injury, today)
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


async def find_injury(reader: Reader, entry: InjuryReference) -> Injury | None:
    """By its id, or else the open injury of the same region and side."""
    stored = await reader.read(INJURIES)
    if not entry.id:
        there = [each for each in stored.known if each.is_open and each.region == entry.region]
        if len(there) == 1 and None in (entry.side, there[0].side):
            return there[0]
        return next((each for each in there if each.side == entry.side), None)
    found = next((each for each in stored.known if each.id == entry.id), None)
    if found is None and all(each.id != entry.id for each in stored.unclear):
        choices = ", ".join(f"{each.id} ({each.place})" for each in stored.known if each.is_open)
        raise BadInput(f"No injury has this id. Open now: {choices or 'none'}. To record a new one, leave out id.")
    return found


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
