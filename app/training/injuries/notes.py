"""Questions raised by notes that seem to report something of the person's health, where nothing records it."""

from app.training.findings import Finding, warning
from app.training.injuries.assessment import stops_in
from app.training.injuries.rules import symptoms_in_words
from app.training.injuries.words import reports_fever, reports_pregnancy


def ask_red_flags(notes: str | None, *, pregnant: bool) -> list[Finding]:
    if not (symptoms := symptoms_in_words(stops_in(notes or "", pregnant=pregnant))):
        return []
    message = f"The notes seem to report {symptoms}, which would stop all training."
    fix = "Ask the person outright. If it is so, give it to check_in as red_flags, and urge medical care."
    return [warning("ask_red_flags", "notes", message, fix)]


def ask_fever(notes: str | None) -> list[Finding]:
    if not reports_fever(notes or ""):
        return []
    message = "The notes seem to report a fever, which calls for rest and a staged return."
    return [warning("ask_fever", "notes", message, "Ask the person. If it is so, give it to check_in as fever.")]


def ask_pregnant(notes: str | None, *, pregnant: bool | None) -> list[Finding]:
    """Until the profile says yes or no."""
    if pregnant is not None or not reports_pregnancy(notes or ""):
        return []
    message = "The notes seem to report a pregnancy, which would rule out a deficit and add cautions to training."
    return [warning("ask_pregnant", "notes", message, "Ask the person, then give pregnant to update_athlete.")]
