"""What a routine prescribes next, given what was lifted since it was written."""

from app.coach.arguments import Arguments, Day, Name
from app.coach.injuries.gate import gate_of
from app.coach.injuries.lifting import allowed_only_as_written, routine_findings
from app.coach.opengym.schedule import routines_on
from app.coach.person import Person
from app.coach.readiness.recovery_views import caution, verdict
from app.coach.sources.sync import refresh
from app.coach.strength import app_routines
from app.coach.strength.gyms import assumption, gym_of
from app.coach.strength.lifter import lifter_of
from app.coach.strength.prescriptions import shown
from app.coach.strength.routines import find_routine, gym_for
from app.training.app_routines import AppSlot
from app.training.exercises.inference import OUTSIDE
from app.training.findings import Finding
from app.training.generator.lifter import Lifter
from app.training.generator.targets import next_in_routine
from app.training.routines import Prescription, Routine
from app.training.values import Json


class PreviewQuery(Arguments):
    id: Name | None = None
    date: Day | None = None
    gym: Name | None = None


async def preview_session(person: Person, query: PreviewQuery) -> Json:
    await refresh(person, "routines", "gyms", "injuries")
    today = await person.today()
    ids = [query.id] if query.id else await routines_on(person.store, query.date or today, today)
    if not ids:
        return {"date": query.date or today, "note": "No routine is scheduled that day. Give a routine's id."}
    routine = await find_routine(person.store, ids[0])
    gym = await gym_of(person.store, query.gym) if query.gym else await gym_for(person.store, routine)
    lifter = await lifter_of(person, gym, today)
    weary = await caution(person, query.date or today)
    known = filter(None, (lifter.catalogue.get(each.exercise_id) for each in routine.exercises))
    gate = await gate_of(person.store, person.now())
    fixed = allowed_only_as_written(gate, routine.exercises)
    findings = [found for each in routine.exercises if each not in fixed and (found := _obstacle(each, lifter))]
    if rules := await app_routines.rules_of(person.store, routine):
        exercises = [_by_the_app(*pair, lifter) for pair in zip(routine.exercises, rules.slots, strict=True)]
        # The app knows nothing of injuries, so what it will ask for is judged too.
        upcoming = await app_routines.at_its_hardest(person.store, routine)
        named = {each.item for each in findings if each.code == "injury_restriction"}
        findings += [each for each in routine_findings(gate, upcoming, upcoming) if each.item not in named]
    else:
        exercises = [
            _as_written(each, lifter) if each in fixed else _next(each, routine, lifter) for each in routine.exercises
        ]
    return {
        "units": lifter.units,
        "id": routine.id,
        "name": routine.name,
        "gym": gym.name if gym.id else None,
        "readiness": weary and verdict(weary),
        "exercises": exercises,
        "also_scheduled": ids[1:] or None,
        "findings": findings or None,
        "note": assumption(gym, known),
    }


def _as_written(written: Prescription, lifter: Lifter) -> Json:
    return shown(written, lifter.catalogue, lifter.gym, lifter.units) | {
        "reason": "An injury allows this, and no more."
    }


def _next(written: Prescription, routine: Routine, lifter: Lifter) -> Json:
    exercise = lifter.catalogue.get(written.exercise_id)
    if exercise is None or _obstacle(written, lifter):
        return shown(written, lifter.catalogue, lifter.gym, lifter.units) | {"reason": "Not possible: see findings."}
    target = next_in_routine(written, exercise, routine.weights_set_on.get(exercise.id), lifter)
    return shown(target.applied_to(written), lifter.catalogue, lifter.gym, lifter.units) | {"reason": target.reason}


def _by_the_app(written: Prescription, slot: AppSlot, lifter: Lifter) -> Json:
    """The app asks for this whatever stands in its way, so an obstacle replaces only the reason."""
    upcoming = shown(app_routines.next_time(written, slot), lifter.catalogue, lifter.gym, lifter.units)
    barred = {"reason": "Not possible: see findings."} if _obstacle(written, lifter) else {}
    return upcoming | app_routines.explained(written, slot, lifter.units) | barred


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
    return Finding(level="warn", code=code, item=written.name, message=message, fix=fix)
