"""Saving the program and declaring the phase."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.coach.planning.lifting_entry import LiftingEntry, lifting_program_shown
from app.coach.planning.lifting_programs import put_lifting_program
from app.coach.planning.season_views import program_shown, span_shown
from app.coach.planning.situation import refresh_for_planning, stored_outlook
from app.coach.planning.words import OPTIONAL, PhaseName, ReasonName, SportWord
from app.engine.arguments import Arguments, Day, Name, Text, WeightUnitName
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records.lifting_program import replay_of
from app.records.plan import EARLIER_PROGRAMS, SEASON, SETTINGS
from app.training.findings import Finding, raise_if_refused
from app.training.ids import new_id
from app.training.planned import Size
from app.training.plans.checks import worst_first
from app.training.plans.program_checks import check_program
from app.training.plans.situation import Situation
from app.training.season.programs import PhaseSpan, Program, WeekTarget
from app.training.season.rules import PROGRAM_WEEKS, Phase
from app.training.sports import Sport, family
from app.training.units import Units
from app.training.values import Json
from app.vault.reading import Draft

VERSIONS_KEPT, PHASES_KEPT = 30, 100
# What a preview shows differently as days pass, though the change is the same.
DATED = ("start_date", "end_date", "current_week", "conditional")

_Minutes = Annotated[float, Field(ge=0, le=10_080)]
_Distance = Annotated[float, Field(ge=0, le=3000)]


class WeekEntry(Arguments):
    week: Annotated[int, Field(ge=1, le=PROGRAM_WEEKS)]
    sport: Annotated[SportWord | None, OPTIONAL] = None
    focus: Annotated[Name | None, OPTIONAL] = None
    duration_min: _Minutes | None = None
    distance: _Distance | None = None
    longest_min: _Minutes | None = None
    longest_distance: _Distance | None = None
    reason: ReasonName | None = None


class ProgramEntry(LiftingEntry):
    goal: Annotated[str, Field(max_length=300)] | None = None
    start_date: Day | None = None
    sport: Annotated[SportWord | None, OPTIONAL] = None
    weeks: Annotated[list[WeekEntry], Field(min_length=1, max_length=4 * PROGRAM_WEEKS)] | None = None
    current_longest_min: Annotated[float, Field(gt=0, le=2880)] | None = None
    review_dates: Annotated[list[Day], Field(max_length=PROGRAM_WEEKS)] | None = None
    phase: PhaseName | None = None
    phase_end: Day | None = None
    phase_reason: Text | None = None
    weight_unit: WeightUnitName | None = None
    dry_run: bool = False

    @property
    def changes_program(self) -> bool:
        return bool(self.goal or self.start_date or self.weeks) or self.review_dates is not None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.phase and (self.phase_end or self.phase_reason):
            raise ValueError("phase_end and phase_reason go with phase.")
        if self.changes_lifting and (self.weeks or self.review_dates or self.current_longest_min):
            raise ValueError("days, schemes and lifts are the lifting program. Save weeks in a call of their own.")
        if not (self.phase or self.changes_program or self.changes_lifting):
            raise ValueError(
                "Give a program (goal, start_date and weeks; or days, schemes and lifts), a phase, or both."
            )
        return self


async def save_program(person: Person, entry: ProgramEntry) -> Json:
    await refresh_for_planning(person)

    async def change(draft: Draft) -> Outcome:
        situation = (await stored_outlook(draft, person.now())).situation
        shown: Json = {"units": situation.units}
        if entry.phase:
            before = situation.season.declared[-1:]
            span = await _enter_phase(draft, entry.phase, situation.today, entry.phase_end, entry.phase_reason or None)
            shown |= {"phase": span_shown(span), "phase_was": span_shown(before[0]) if before else None}
            situation = replace(situation, season=await draft.read(SEASON))
        if entry.changes_lifting:
            return await _save_lifting(draft, entry, situation, shown)
        if not entry.changes_program:
            return Outcome(id="phase", shown=shown)
        program, findings = await _put_program(draft, entry, situation)
        shown["program"] = program_shown(program, situation, in_full=entry.dry_run) | {"id": None}
        return Outcome(id=None if entry.dry_run else program.id, shown=shown, findings=findings)

    return await save(person, change, dry_run=entry.dry_run)


async def delete_program(person: Person, id: str, dry_run: bool) -> Json:
    """Deleting the current version leaves no program: an earlier one does not come back unchecked."""

    async def change(draft: Draft) -> Outcome:
        season, earlier = await draft.read(SEASON), await draft.read(EARLIER_PROGRAMS)
        program = next((each for each in (season.program, *earlier) if each and each.id == id), None)
        if program is None:
            raise BadInput("No program has this id. Take ids from get_season.")
        draft.put(SEASON, replace(season, program=None) if program is season.program else season)
        draft.put(EARLIER_PROGRAMS, tuple(each for each in earlier if each.id != id))
        return Outcome(id=id, shown={"deleted": {"goal": program.goal, "version": program.version}})

    return await save(person, change, dry_run=dry_run)


async def _save_lifting(draft: Draft, entry: ProgramEntry, situation: Situation, shown: Json) -> Outcome:
    units = situation.units.overridden(entry.weight_unit)
    findings = await put_lifting_program(draft, entry, entry.goal, entry.start_date, situation, units)
    replayed = await replay_of(draft, situation.today)
    assert replayed
    id = None if entry.dry_run else replayed.program.id
    program = lifting_program_shown(replayed, units, in_full=entry.dry_run) | {"id": id}
    return Outcome(id=id, shown=shown | {"units": units, "lifting_program": program}, findings=findings)


async def _enter_phase(draft: Draft, phase: Phase, today: date, end: date | None, reason: str | None) -> PhaseSpan:
    """Every change of phase goes through here. Declaring the current phase again can only move its end."""
    if end and end < today:
        raise BadInput(f"phase_end is before today ({today}). It is the phase's last day.")
    season = (await draft.read(SEASON)).with_phase(phase, today, (await draft.read(SETTINGS)).templates, end, reason)
    draft.put(SEASON, replace(season, declared=season.declared[-PHASES_KEPT:]))
    return season.declared[-1]


async def _put_program(draft: Draft, entry: ProgramEntry, situation: Situation) -> tuple[Program, tuple[Finding, ...]]:
    old, earlier = situation.season.program, await draft.read(EARLIER_PROGRAMS)
    program = _program(entry, old, situation)
    claimed_s = entry.current_longest_min and entry.current_longest_min * 60
    findings = raise_if_refused(worst_first(check_program(program, situation, claimed_s)))
    if old and replace(program, id=old.id, saved_on=old.saved_on, version=old.version) == old:
        return old, findings
    program = replace(program, version=max((each.version for each in (old, *earlier) if each), default=0) + 1)
    draft.put(SEASON, replace(situation.season, program=program))
    draft.put(EARLIER_PROGRAMS, (*earlier, *filter(None, [old]))[-VERSIONS_KEPT:])
    return program, findings


def _program(entry: ProgramEntry, old: Program | None, situation: Situation) -> Program:
    """What is left out stays as the current program has it."""
    goal, start = entry.goal or (old and old.goal), entry.start_date or (old and old.start)
    sports = {each.sport for each in old.targets} if old else set()
    sport = entry.sport or (sports.pop() if len(sports) == 1 else None)
    targets = _targets(entry.weeks, sport, situation.units) if entry.weeks else old and old.targets
    if not (goal and start and targets):
        raise BadInput("A first program needs a goal, a start_date and weeks. For the lifting program, add lifts: [].")
    program = Program(id=new_id("program"), goal=goal, start=start, targets=targets, saved_on=situation.today)
    reviews = (old.review_days if old else ()) if entry.review_dates is None else entry.review_dates
    within = tuple(sorted({day for day in reviews if program.start <= day <= program.end}))
    if entry.review_dates and len(within) < len(set(entry.review_dates)):
        raise BadInput(f"Every review date must be within the program, {program.start} to {program.end}.")
    return replace(program, review_days=within)


def _targets(entries: Sequence[WeekEntry], sport: Sport | None, units: Units) -> tuple[WeekTarget, ...]:
    targets = [_target(each, sport, units) for each in sorted(entries, key=lambda each: each.week)]
    if missing := sorted(set(range(1, targets[-1].week)) - {each.week for each in targets}):
        raise BadInput(f"Week {missing[0]} is missing. Give every week from 1; a week off has duration_min 0.")
    if len({(each.week, each.sport) for each in targets}) < len(targets):
        raise BadInput("A week has two rows for one sport. Give one row for each week and sport.")
    return tuple(targets)


def _target(entry: WeekEntry, default: Sport | None, units: Units) -> WeekTarget:
    if not (sport := entry.sport or default):
        raise BadInput("Give sport, for the whole program or for each week.")
    if entry.duration_min is None and entry.distance is None:
        raise BadInput(f"Week {entry.week} has no volume. Give its duration_min or distance.")
    volume = _size(entry.duration_min, entry.distance, units)
    longest = _size(entry.longest_min, entry.longest_distance, units)
    if family(sport) == "running" and volume != Size() and longest == Size():
        raise BadInput(f"Week {entry.week} has no longest run. Give its longest_min or longest_distance.")
    measures = [(entry.longest_min, entry.duration_min), (entry.longest_distance, entry.distance)]
    if any(part and whole is not None and part > whole for part, whole in measures):
        raise BadInput(f"Week {entry.week}'s longest workout is more than the whole week. Check both.")
    return WeekTarget(
        week=entry.week, sport=sport, volume=volume, longest=longest, focus=entry.focus, reason=entry.reason
    )


def _size(minutes: float | None, distance: float | None, units: Units) -> Size:
    return Size(duration_s=minutes * 60 if minutes else None, distance_m=units.to_metres(distance or None))
