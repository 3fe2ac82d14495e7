"""Saving and ending the lifting program."""

from dataclasses import replace
from datetime import date, timedelta

from app.coach.planning.lifting_checks import check_lifting
from app.coach.planning.lifting_entry import LiftingEntry, read_save
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records.gyms import gym_of
from app.records.lifting_program import LIFTING_PROGRAM, replay_of
from app.training.calendar import DAY
from app.training.findings import Finding, raise_if_refused
from app.training.ids import new_id
from app.training.plans.checks import worst_first
from app.training.plans.situation import Situation
from app.training.programs.program import LiftingProgram, LiftSetting, ProgramSave
from app.training.programs.replay import Replay
from app.training.programs.standing import Standing
from app.training.units import Units
from app.training.values import Json
from app.vault.reading import Draft

_FARTHEST_START = timedelta(days=366)
_MAX_SAVES = 500


async def put_lifting_program(
    draft: Draft, entry: LiftingEntry, goal: str | None, start: date | None, situation: Situation, units: Units
) -> tuple[Finding, ...]:
    """With `start` it begins afresh. Otherwise the save is added to those before it, and the past stays as it was."""
    today, catalogue = situation.today, situation.gate.catalogue
    if start and abs(start - today) > _FARTHEST_START:
        raise BadInput(f"A lifting program's start_date must be within a year of today ({today}).")
    if start and entry.days and entry.schemes:
        await draft.drop_if_damaged(LIFTING_PROGRAM)
    old = await replay_of(draft, today)
    if not (old or (entry.days and entry.schemes)):
        raise BadInput("A first lifting program needs days and schemes. get_guide has five, under lifting_programs.")
    new, found = read_save(entry, start or (_holds_from(old, today) if old else today), catalogue, units)
    given = new.lifts
    if old and not start:
        before, program = old.standing, _continued(old, new)
    else:
        new = _afresh(old, new, keep_increments=not entry.days) if old else new
        before = Standing(catalogue=catalogue, gym=await gym_of(draft))
        program = (
            old.program if old and old.program.saves == (new,) else LiftingProgram(id=new_id("lifting"), saves=(new,))
        )
    findings = raise_if_refused(worst_first(found + check_lifting(before.with_save(new), given, situation, units)))
    kept_goal = old.program.goal if old and not (start and entry.days) else None
    draft.put(LIFTING_PROGRAM, replace(program, goal=goal or kept_goal))
    return findings


def _holds_from(old: Replay, today: date) -> date:
    """Today's workout stays judged by what it was asked for."""
    trained = any(each.day >= today for each in old.workouts)
    return max(today + DAY if trained else today, old.program.saves[-1].since)


def _continued(old: Replay, new: ProgramSave) -> LiftingProgram:
    """Only what is new is kept, so a repeated call adds nothing."""
    program, standing = old.program, old.standing
    if standing.with_save(new) == standing.on(new.since):
        return program
    if len(program.saves) >= _MAX_SAVES:
        raise BadInput(f"This program has been changed {_MAX_SAVES} times. Save it with a start_date to begin afresh.")
    days, schemes = (
        () if new.days == standing.days else new.days,
        () if new.schemes == standing.schemes else new.schemes,
    )
    return replace(program, saves=(*program.saves, replace(new, days=days, schemes=schemes)))


def _afresh(old: Replay, new: ProgramSave, *, keep_increments: bool) -> ProgramSave:
    """The lists that are left out are carried over. Weights and stages are not."""
    kept = [
        LiftSetting(exercise_id=key[0], scheme=track.scheme.name, increment_kg=track.increment_kg)
        for key, track in old.standing.in_use.items()
        if keep_increments and track.increment_kg is not None
        if not any(each.covers(key) and each.increment_kg is not None for each in new.lifts)
    ]
    days, schemes = new.days or old.standing.days, new.schemes or old.standing.schemes
    return replace(new, days=days, schemes=schemes, lifts=(*kept, *new.lifts))


async def delete_lifting_program(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        program = await draft.read(LIFTING_PROGRAM)
        if program.id != id:
            raise BadInput("No lifting program has this id. Take it from get_season.")
        draft.put(LIFTING_PROGRAM, LiftingProgram())
        return Outcome(id=id, shown={"deleted": {"goal": program.goal, "start_date": program.start}})

    return await save(person, change, dry_run=dry_run)
