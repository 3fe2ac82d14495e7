"""One thing as it is stored at one moment: a workout, weigh-in, routine, lifting program, or days of the plan."""

from dataclasses import field, replace
from datetime import date

from app.records import plan, recordings, weigh_ins
from app.records.lifting_program import LIFTING_PROGRAM
from app.records.months import CORRECTIONS
from app.records.routines import ROUTINES, routines_of
from app.training.body import WeighIn
from app.training.merging import Corrections
from app.training.planned import PlannedWorkout
from app.training.programs.program import LiftingProgram
from app.training.routines import Routine
from app.training.sources import Source
from app.training.values import value
from app.training.workouts import Recording
from app.vault.reading import Draft, Reader

type SourceCopy = Recording | WeighIn | Routine  # what one source holds of a thing


@value
class Scope:
    """Where a thing is. Whatever else its records hold is no part of it."""

    workout_ids: frozenset[str] = frozenset()
    weigh_in_ids: frozenset[str] = frozenset()
    routine_id: str | None = None
    lifting_program: bool = False
    plan_days: frozenset[date] = frozenset()

    def overlaps(self, other: "Scope") -> bool:
        return bool(
            self.workout_ids & other.workout_ids
            or self.weigh_in_ids & other.weigh_in_ids
            or (self.routine_id and self.routine_id == other.routine_id)
            or (self.lifting_program and other.lifting_program)
            or self.plan_days & other.plan_days
        )


@value
class Version:
    recordings: tuple[Recording, ...] = ()
    corrections: Corrections = field(default_factory=Corrections)
    weigh_ins: tuple[WeighIn, ...] = ()
    hidden_weigh_ins: frozenset[str] = frozenset()
    routines: tuple[Routine, ...] = ()
    lifting_program: LiftingProgram = field(default_factory=LiftingProgram)
    planned: tuple[PlannedWorkout, ...] = ()

    @property
    def copies(self) -> tuple[SourceCopy, ...]:
        return (*self.recordings, *self.weigh_ins, *self.routines)

    def copies_in(self, source: Source) -> dict[str, SourceCopy]:
        return {each.id: each for each in self.copies if each.source == source}

    def only(self, *sources: Source) -> "Version":
        """Without the copies of any other source."""
        return replace(
            self,
            recordings=tuple(each for each in self.recordings if each.source in sources),
            weigh_ins=tuple(each for each in self.weigh_ins if each.source in sources),
            routines=tuple(each for each in self.routines if each.source in sources),
        )


async def read(reader: Reader, scope: Scope) -> Version:
    """It opens only the records that the scope reaches."""
    found = Version()
    if ids := scope.workout_ids:
        corrections = (await reader.read(CORRECTIONS)).about(ids)
        found = replace(found, recordings=await _recordings(reader, ids), corrections=corrections)
    if ids := scope.weigh_in_ids:
        stored = sorted(await weigh_ins.with_ids(reader, ids), key=lambda each: each.id)
        found = replace(found, weigh_ins=tuple(stored), hidden_weigh_ins=await weigh_ins.hidden_among(reader, ids))
    if scope.routine_id:
        found = replace(found, routines=tuple(it for it in await routines_of(reader) if it.id == scope.routine_id))
    if scope.lifting_program:
        found = replace(found, lifting_program=await reader.read(LIFTING_PROGRAM))
    if days := scope.plan_days:
        planned = await plan.between(reader, min(days), max(days))
        found = replace(found, planned=tuple(each for each in planned if each.day in days))
    return found


async def restore(draft: Draft, scope: Scope, version: Version, routine_place: int | None) -> None:
    """Make Spotter's own part of the thing this version. It checks nothing, and leaves every app's copy alone."""
    ours, now = version.only("spotter"), (await read(draft, scope)).only("spotter")
    if ids := scope.workout_ids:
        await recordings.store(draft, "spotter", ours.recordings, [each.key for each in now.recordings])
        draft.put(CORRECTIONS, (await draft.read(CORRECTIONS)).replacing(ids, ours.corrections))
    if ids := scope.weigh_in_ids:
        await weigh_ins.store(draft, "spotter", ours.weigh_ins, [each.key for each in now.weigh_ins])
        await weigh_ins.hide_only(draft, ours.hidden_weigh_ins, among=ids)
    if scope.routine_id:
        others = [each for each in await draft.read(ROUTINES) if each.id != scope.routine_id]
        place = len(others) if routine_place is None else routine_place
        draft.put(ROUTINES, (*others[:place], *ours.routines, *others[place:]))
    if scope.lifting_program:
        draft.put(LIFTING_PROGRAM, ours.lifting_program)
    if days := scope.plan_days:
        await plan.replace_days(draft, days, [each for each in ours.planned if each.day in days])


async def _recordings(reader: Reader, ids: frozenset[str]) -> tuple[Recording, ...]:
    """Hidden ones too."""
    days = {day for id in ids if (day := await recordings.rough_day_of(reader, id))}
    found = [each for day in days for each in await recordings.between(reader, day, day) if each.id in ids]
    return tuple(sorted(found, key=lambda each: (each.id, each.source)))
