"""An app's own rules for progressing a routine, as the chat sees them."""

from dataclasses import replace

from app.coach.wording import shown_set
from app.records.routines import rules_of
from app.training.findings import Finding, warning
from app.training.routines import AppRoutine, AppSlot, Prescription, Routine, next_time
from app.training.units import METRES_PER, Units, rounded
from app.training.values import Json
from app.vault.reading import Reader


def with_rules(shown: Json, app: AppRoutine, units: Units) -> Json:
    """A routine as it is written, and how the app progresses it."""
    exercises = [row | _slot(slot, units) for row, slot in zip(shown["exercises"], app.slots, strict=True)]
    return shown | _settings(app) | {"exercises": exercises}


async def overruled_weights(reader: Reader, routine: Routine, old: Routine, units: Units) -> list[Finding]:
    """Weights that are new in a routine, and that its app will not ask for."""
    app, known = await rules_of(reader, routine), {(each.exercise_id, each.weight_kg) for each in old.exercises}
    findings = []
    for written, slot in zip(routine.exercises, app.slots, strict=True) if app else ():
        given, asked = (units.show_weight(each.weight_kg) for each in (written, next_time(written, slot)))
        if given and asked and given != asked and (written.exercise_id, written.weight_kg) not in known:
            message = f"The app goes on from the history, and will ask for {asked:g} {units.weight}, not {given:g}."
            fix = "Tell the person, who can enter another weight when they train."
            findings.append(warning("weight_overruled", written.name, message, fix))
    return findings


def explain_next(written: Prescription, slot: AppSlot, units: Units) -> Json:
    """Why the app asks for this next, and how it differs from the routine."""
    plan, upcoming = _figures(written, units), _figures(next_time(written, slot), units)
    sets = [shown_set(each, units) for each in slot.next_time.sets if not each.warmup]
    return {
        "per_side": slot.per_side or None,
        "warmups": [shown_set(replace(each, warmup=False), units) for each in slot.next_time.sets if each.warmup]
        or None,
        "reps_both_sides": slot.next_time.reps_both_sides,
        "opening_sets": sets if any(each != sets[0] or each["distance"] for each in sets) else None,
        "progression": slot.progression,
        "change": slot.next_time.kind,
        "reason": slot.next_time.reason,
        "weight_source": slot.next_time.weight_source if upcoming["weight"] else None,
        "as_written": {name: plan[name] or 0 for name in plan if plan[name] != upcoming[name]} or None,
        "approximate": slot.next_time.approximate or None,
    }


def _settings(app: AppRoutine) -> Json:
    return {
        "progression": app.progression,
        "excluded_from_progression": app.excluded or None,
        "reps_start_from": "last_session" if app.starts_from_last else None,
        "icon": app.icon,
    }


def _slot(slot: AppSlot, units: Units) -> Json:
    return {
        "per_side": slot.per_side or None,
        "warmups": None,  # the app works out its own, which preview_session shows
        "progression": slot.progression,
        "increment": units.show_weight(slot.step_kg),
        "increment_seconds": rounded(slot.step_seconds),
        "deload_factor": slot.deload_factor,
        "rep_ceiling": rounded(slot.rep_ceiling),
        "set_ceiling": rounded(slot.set_ceiling),
        "speed": slot.speed_m_per_s and rounded(slot.speed_m_per_s * 3600 / METRES_PER[units.distance]),
        "pyramid": [shown_set(each, units) for each in slot.pyramid] or None,
    }


def _figures(each: Prescription, units: Units) -> Json:
    weight = units.show_weight(each.weight_kg)
    return {"set_count": each.set_count, "reps": each.top_reps, "seconds": each.seconds, "weight": weight}
