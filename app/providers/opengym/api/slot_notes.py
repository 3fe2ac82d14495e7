"""A slot has no field for `amrap` or an RPE, so they open its note, in brackets: "[5+ reps, RPE 8] Brace hard"."""

import re
from dataclasses import replace

from app.providers.opengym.api.document import MAX_NOTE_LENGTH
from app.training.routines import Prescription

_OPENING = re.compile(r"\[(?=\w)(?P<amrap>\d+\+ reps)?(?:(?:, )?RPE (?P<rpe>10|\d(?:\.\d)?))?\](?: |$)")


def note_of(lift: Prescription) -> str | None:
    return " ".join(filter(None, (lift.effort and f"[{lift.effort}]", lift.notes))) or None


def with_note(lift: Prescription, note: str | None) -> Prescription:
    """The reverse of `note_of`."""
    if not (note and (found := _OPENING.match(note))) or (found["amrap"] and lift.seconds):
        return replace(lift, notes=note)
    rpe = float(found["rpe"] or 0) or None
    return replace(lift, amrap=bool(found["amrap"]), rpe=rpe, notes=note[found.end() :] or None)


def why_too_long(lift: Prescription) -> str | None:
    over = len(note_of(lift) or "") - MAX_NOTE_LENGTH
    if not lift.effort or over <= 0:
        return None
    return f"In openGym the note of {lift.name} also holds '{lift.effort}'. Shorten its notes by {over} characters."
