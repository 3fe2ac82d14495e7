"""What is put back meets the checks that it would meet if it were saved today."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime

from app.coach.body.nutrition import unsafe_cut
from app.coach.injuries.routine_checks import routine_findings
from app.coach.planning.lifting_checks import check_lifting
from app.coach.planning.situation import Outlook, stored_outlook
from app.coach.strength.prescriptions import PrescriptionEntry, name_of, prescribe
from app.coach.strength.routine_editing import MAX_ROUTINES
from app.coach.strength.routines import gym_for
from app.coach.strength.situation import lift_limits_on
from app.records import versions, weigh_ins
from app.records.exercises import catalogue_of
from app.records.injury_gate import gate_of
from app.records.lifting_program import replay_of
from app.records.profile import PROFILE
from app.records.published import COPIES, Copy
from app.records.routines import ROUTINES
from app.records.undos import Undo
from app.training.findings import Finding, refusal, warning
from app.training.injuries.notes import ask_red_flags
from app.training.planned import PlannedWorkout
from app.training.plans.checks import check_save, worst_first
from app.training.plans.lifts import weight_findings
from app.training.programs.program import LiftSetting
from app.training.routines import Routine, straight_sets
from app.training.sources import title
from app.vault.reading import Draft, Reader


async def check_undo(reader: Reader, undo: Undo, now: datetime) -> list[Finding]:
    """It changes nothing, so it can run before anything is sent to an app."""
    restored = Draft(reader)
    await versions.restore(restored, undo.scope, undo.before, undo.routine_place)
    found, profile = await _check_weigh_ins(reader, undo), await reader.read(PROFILE)
    for routine in undo.before.routines:
        found += await _check_routine(restored, routine, undo.after.routines, now)
    if undo.scope.lifting_program:
        found += await _check_lifting_program(reader, restored, now)
    if undo.changed_phase:
        message, fix = "That call also set the phase, which stays as it is.", "Set it back with save_program."
        found.append(warning("phase_kept", "phase", message, fix))
    if undo.scope.plan_days:
        outlook = await stored_outlook(restored, now)
        found += _check_plan((await stored_outlook(reader, now)).ahead, outlook, undo.scope.plan_days)
        found += _check_published(await reader.read(COPIES), outlook, undo.scope.plan_days)
    if undo.scope.weigh_in_ids:
        found += await unsafe_cut(restored, profile.calendar.local(now).date())
    for recording in undo.before.recordings:
        found += ask_red_flags(recording.notes, pregnant=bool(profile.pregnant))
    return worst_first(found)


async def _check_weigh_ins(reader: Reader, undo: Undo) -> list[Finding]:
    """Spotter keeps one a day."""
    days = {each.day for each in undo.before.only("spotter").weigh_ins}
    own = await weigh_ins.stored(reader, "spotter") if days else []
    message, fix = "That day has had a new weigh-in since.", "Correct it with log_bodyweight, or undo it first."
    newer = (each for each in own if each.day in days and each.id not in undo.scope.weigh_in_ids)
    return [refusal("changed_since", each.id, message, fix) for each in newer]


async def _check_routine(reader: Reader, routine: Routine, present: Sequence[Routine], now: datetime) -> list[Finding]:
    """As in an edit, an exercise that stays as it is only warns."""
    gate, catalogue = await gate_of(reader, now), await catalogue_of(reader)
    limits, gym = await reader.derived(lift_limits_on, gate.today), await gym_for(reader, routine)
    staying = [each for held in present for each in held.exercises if each in routine.exercises]
    returning = [each for each in routine.exercises if each not in staying]
    entries = [PrescriptionEntry(exercise=name_of(each, catalogue)) for each in routine.exercises]
    return [
        *prescribe(entries, catalogue, gym, gate.units, before=routine.exercises, keep_top_sets=True)[1],
        *routine_findings(gate, straight_sets(routine.exercises), straight_sets(staying)),
        *weight_findings(returning, limits, catalogue, gate.units),
        *_check_room(routine, len(await reader.read(ROUTINES))),
    ]


def _check_room(routine: Routine, count: int) -> Iterator[Finding]:
    if count > MAX_ROUTINES:
        message = f"A person can have {MAX_ROUTINES} routines."
        yield refusal("cannot_undo", routine.name, message, "Delete one with delete_item first.")


async def _check_lifting_program(reader: Reader, restored: Reader, now: datetime) -> list[Finding]:
    """As a save that gave every weight which the undo changes."""
    situation = (await stored_outlook(restored, now)).situation
    present, returning = await replay_of(reader, situation.today), await replay_of(restored, situation.today)
    if returning is None:
        return []
    staying = {key: track.weight_kg for key, track in present.standing.in_use.items()} if present else {}
    lifts = [
        LiftSetting(exercise_id=key[0], scheme=track.scheme.name, weight_kg=track.weight_kg)
        for key, track in returning.standing.in_use.items()
        if track.weight_kg != staying.get(key) and situation.gate.catalogue.get(key[0])
    ]
    return check_lifting(returning.standing, lifts, situation, situation.units)


def _check_plan(present: Sequence[PlannedWorkout], outlook: Outlook, days: frozenset[date]) -> list[Finding]:
    returning = [each for each in outlook.ahead if each.day in days and each not in present]
    kept = [each for each in outlook.ahead if each not in returning]
    return check_save(kept, returning, outlook.situation, [each for each in present if each not in kept])


def _check_published(copies: Sequence[Copy], outlook: Outlook, days: frozenset[date]) -> list[Finding]:
    """As any save of the plan, an undo publishes nothing."""
    live = (each for each in copies if each.state == "live" and each.day in days)
    fix = "Call publish_plan to replace or withdraw it."
    return [
        warning("still_published", each.workout.label, f"Its copy in {title(each.outlet)} stays as it was sent.", fix)
        for each in live
        if each.day >= outlook.situation.today and each.workout not in outlook.ahead
    ]
