"""What a planned workout or a routine prescribes next, given what was lifted since it was written."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from app.coach.injuries.routine_checks import allowed_only_as_written, limits_of, routine_findings
from app.coach.recovery.recovery_views import low_readiness, verdict
from app.coach.strength import app_routines
from app.coach.strength.gym_entry import gym_assumption
from app.coach.strength.lifter import lifter_of
from app.coach.strength.prescriptions import last_lifted, shown
from app.coach.strength.program_previews import preview_planned_day, preview_program_day
from app.coach.strength.routines import find_routine, gym_for
from app.engine.arguments import Arguments, Day, Name
from app.engine.person import Person
from app.engine.sync import refresh
from app.errors import BadInput
from app.records import plan
from app.records.gyms import gym_of, gyms_of
from app.records.injury_gate import gate_of
from app.records.lifting_program import LIFTING_PROGRAM
from app.records.routines import at_its_hardest, routines_on, rules_of
from app.training.exercises import Exercise
from app.training.exercises.inference import OUTSIDE
from app.training.findings import Finding, warning
from app.training.generator.fitting import LiftTarget, within_limits
from app.training.generator.lifter import Lifter
from app.training.generator.targets import as_written, next_in_routine
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout
from app.training.programs.program import NEXT
from app.training.routines import AppSlot, Prescription, Routine, next_time
from app.training.strength.loads import moved_kg, scaled_kg
from app.training.values import Json

NOT_POSSIBLE = "Not possible: see findings."
_INJURY_ALLOWS = "An injury allows this, and no more."
_NO_AMRAP = "No amrap for now: stop at these reps."
_CAUTIONS = ("return_too_much", "pregnancy_caution")


class PreviewQuery(Arguments):
    id: Name | None = None
    date: Day | None = None
    gym: Name | None = None
    program_day: Name | None = None


async def preview_session(person: Person, query: PreviewQuery) -> Json:
    await refresh(person, "routines", "gyms", "injuries")
    today = await person.today()
    day = query.date or today
    if query.id and query.program_day:
        raise BadInput("Give id or program_day, not both.")
    ids = [query.id] if query.id else [] if query.program_day else await _scheduled(person, day, today)
    if not (ids or query.program_day or (await person.store.read(LIFTING_PROGRAM)).saves):
        note = "No routine is scheduled that day, and no exercises are planned. Give a routine's id."
        return {"date": day, "note": note}
    if not ids:
        answer = await preview_program_day(person, query.program_day or NEXT, day, query.gym)
    elif ids[0].startswith("planned_"):
        workout = await plan.find(person.store, ids[0])
        day, answer = workout.day, await _of_planned(person, workout, query.gym)
    else:
        answer = await _of_routine(person, await find_routine(person.store, ids[0]), query.gym, max(day, today))
    readiness = await low_readiness(person, day)
    return answer | {"readiness": readiness and verdict(readiness), "also_scheduled": ids[1:] or None}


async def _scheduled(person: Person, day: date, today: date) -> list[str]:
    """The ids of the day's lifting: program days, other planned workouts, then routines."""
    planned = [each for each in await plan.between(person.store, day, day) if each.exercises or each.program_day]
    planned.sort(key=lambda each: each.program_day is None)
    return [*(each.id for each in planned), *await routines_on(person.store, day, today)]


async def _of_planned(person: Person, workout: PlannedWorkout, gym_name: str | None) -> Json:
    """A written weight stands, as it is for that one day. Where there is none, the next one is filled in."""
    own = (await gyms_of(person.store)).find(workout.gym_id or "")
    gym_name = gym_name or (own.id if own else None)
    if workout.program_day:
        return await preview_planned_day(person, workout, workout.program_day, gym_name)
    gym, today = await gym_of(person.store, gym_name), await person.today()
    lifter, gate = await lifter_of(person, gym, max(workout.day, today)), await gate_of(person.store, person.now())
    excepted = gate.excuses_size(workout) or any(each.code == "injury_exception" for each in gate.workout(workout))
    fixed = workout.exercises if excepted else allowed_only_as_written(gate, workout.exercises)

    def target(written: Prescription, exercise: Exercise) -> LiftTarget:
        if written.weight_kg is None:
            return next_in_routine(written, exercise, None, lifter)
        return as_written(written, exercise, lifter, "As planned.")

    why_fixed = "They approved this as it is planned." if excepted else _INJURY_ALLOWS
    nexts = [
        (each, why_fixed) if each in fixed else _next(each, target, lifter, gate, lifter.today)
        for each in workout.exercises
    ]
    rows = [_row(*each, lifter) for each in nexts]
    findings = _obstacles([each for each in workout.exercises if each not in fixed], lifter)
    return _answer(workout.id, workout.name or workout.purpose, workout.exercises, rows, findings, lifter)


async def _of_routine(person: Person, routine: Routine, gym_name: str | None, day: date) -> Json:
    """A staged return only warns here, as the routine outlasts it."""
    gym = await gym_of(person.store, gym_name) if gym_name else await gym_for(person.store, routine)
    lifter, gate = await lifter_of(person, gym, await person.today()), await gate_of(person.store, person.now())
    lifter = replace(lifter, limits=await limits_of(person.store, person.now(), returns=False))
    fixed, gate = allowed_only_as_written(gate, routine.exercises), replace(gate, today=day)
    findings = _obstacles([each for each in routine.exercises if each not in fixed], lifter)
    if rules := await rules_of(person.store, routine):
        rows = [_by_the_app(*pair, lifter) for pair in zip(routine.exercises, rules.slots, strict=True)]
        # The app knows nothing of injuries, so what it will ask for is judged too.
        upcoming = await at_its_hardest(person.store, routine)
        named = {each.item for each in findings if each.code == "injury_restriction"}
        findings += [each for each in routine_findings(gate, upcoming, upcoming) if each.item not in named]
    else:
        target = partial(_target_in, routine, lifter)
        injuries = replace(gate, returns=())
        nexts = [
            (each, _INJURY_ALLOWS) if each in fixed else _next(each, target, lifter, injuries, day)
            for each in routine.exercises
        ]
        rows = [_row(*each, lifter) for each in nexts]
        findings += [each for each in gate.exercises([it for it, _ in nexts]) if each.code in _CAUTIONS]
    return _answer(routine.id, routine.name, routine.exercises, rows, findings, lifter)


def _answer(
    id: str,
    name: str | None,
    written: Sequence[Prescription],
    rows: list[Json],
    findings: list[Finding],
    lifter: Lifter,
) -> Json:
    known = filter(None, (lifter.catalogue.get(each.exercise_id) for each in written))
    return {
        "units": lifter.units,
        "id": id,
        "name": name,
        "gym": lifter.gym.name if lifter.gym.id else None,
        "exercises": rows,
        "findings": findings or None,
        "note": gym_assumption(lifter.gym, known),
    }


def _target_in(routine: Routine, lifter: Lifter, written: Prescription, exercise: Exercise) -> LiftTarget:
    """Of several entries for one lift the heaviest follows the history, and the others keep their share of it."""
    set_on = routine.weights_set_on.get(exercise.id)

    def load(kg: float | None) -> float:
        return moved_kg(exercise, kg or 0, lifter.body_kg)

    entries = [each for each in routine.exercises if each.exercise_id == exercise.id and each.weight_kg]
    top = max(entries, key=lambda each: load(each.weight_kg), default=written)
    if not written.weight_kg or load(written.weight_kg) >= load(top.weight_kg):
        return next_in_routine(written, exercise, set_on, lifter)
    share = load(next_in_routine(top, exercise, set_on, lifter).hardest_kg) / load(top.weight_kg)
    kg, reason = scaled_kg(exercise, written.weight_kg, share, lifter.body_kg), "In step with its heaviest set."
    wanted = LiftTarget(reason=reason, reps=written.rep_range, weight_kg=kg or None, proven=share == 1)
    return within_limits(wanted, exercise, lifter)


def _next(
    written: Prescription,
    target: Callable[[Prescription, Exercise], LiftTarget],
    lifter: Lifter,
    gate: InjuryGate,
    day: date,
) -> tuple[Prescription, str]:
    exercise = lifter.catalogue.get(written.exercise_id)
    if exercise is None or _obstacle(written, lifter):
        return written, NOT_POSSIBLE
    upcoming = target(written, exercise)
    if written.amrap and not gate.allows_amrap(exercise, day):
        return replace(upcoming.applied_to(written), amrap=False), f"{upcoming.reason} {_NO_AMRAP}"
    return upcoming.applied_to(written), upcoming.reason


def _row(upcoming: Prescription, reason: str, lifter: Lifter) -> Json:
    row = shown(upcoming, lifter.catalogue, lifter.gym, lifter.units)
    return row | {"last": last_lifted(upcoming, lifter), "reason": reason}


def _by_the_app(written: Prescription, slot: AppSlot, lifter: Lifter) -> Json:
    """The app asks for this whatever stands in its way, so an obstacle replaces only the reason."""
    upcoming = shown(next_time(written, slot), lifter.catalogue, lifter.gym, lifter.units)
    barred = {"reason": NOT_POSSIBLE} if _obstacle(written, lifter) else {}
    return upcoming | app_routines.explain_next(written, slot, lifter.units) | barred


def _obstacles(exercises: Sequence[Prescription], lifter: Lifter) -> list[Finding]:
    return [found for each in exercises if (found := _obstacle(each, lifter))]


def _obstacle(written: Prescription, lifter: Lifter) -> Finding | None:
    """Every check on a previewed exercise is made here."""
    exercise = lifter.catalogue.get(written.exercise_id)
    if exercise is None and written.exercise_id.startswith(OUTSIDE):
        return None  # only its app knows it
    if exercise is None:
        code, message = "unknown_exercise", "This exercise has been deleted."
    elif exercise.id in lifter.limits.forbidden:
        code, message = "injury_restriction", lifter.limits.forbidden[exercise.id]
    elif lifter.gym.id and (missing := lifter.gym.lacks(exercise)):
        code, message = "missing_equipment", f"{lifter.gym.name} has no {', '.join(sorted(missing))}."
    else:
        return None
    fix = "generate_workout with replace finds a stand-in." if exercise else "Replace it with build_routine."
    return warning(code, written.name, message, fix)
