"""Red flags reported at a check-in, and the stop that they record."""

from dataclasses import replace
from datetime import datetime

from app.coach.injuries import views
from app.engine.writes import Outcome
from app.records import injuries
from app.records.profile import PROFILE
from app.training.findings import Finding, warning
from app.training.injuries import assessment, rules
from app.training.injuries.injury import Injury
from app.training.injuries.notes import ask_red_flags
from app.training.recovery.days import CheckIn
from app.vault.reading import Draft


def with_flags_of_notes(said: CheckIn, *, pregnant: bool) -> CheckIn:
    """Symptoms that the notes affirm count as red flags, unless the same call says that there are none."""
    noted = assessment.stops_in(said.notes or "", pregnant=pregnant)
    if not noted or said.red_flags == ():
        return said
    return replace(said, red_flags=tuple(sorted({*noted, *(said.red_flags or ())})))


async def apply_red_flags(draft: Draft, said: CheckIn, now: datetime, outcome: Outcome) -> Outcome:
    profile, flags = await draft.read(PROFILE), said.red_flags or ()
    if not assessment.stops_training(flags):
        return replace(outcome, findings=(*outcome.findings, *_questions(said, pregnant=bool(profile.pregnant))))
    stop = await _record_stop(draft, said, now)
    symptoms = rules.symptoms_in_words(flags)
    message = f"All training is stopped for {symptoms}. {assessment.referral('severe', flags)}"
    fix = "Tell the person now. Once a doctor has cleared them, resolve it with save_injury, which they must approve."
    others = [each for each in outcome.shown.get("injuries") or () if each["id"] != stop.id]
    shown = outcome.shown | {"injuries": [views.brief(stop, profile.display_units), *others]}
    return replace(outcome, shown=shown, findings=(warning("red_flag", symptoms, message, fix), *outcome.findings))


async def _record_stop(draft: Draft, said: CheckIn, now: datetime) -> Injury:
    """One open stop is enough, so a further report is added to it."""
    flags, old = said.red_flags or (), await injuries.open_stop(draft)
    stop = old or replace(await injuries.new_injury(draft, now, "chest", "severe", None), onset=said.day)
    stop = replace(stop, no_training=True, red_flags=tuple(sorted({*stop.red_flags, *flags})))
    stop = injuries.with_note(stop, said.day, f"Reported {rules.symptoms_in_words(flags)} at a check-in.")
    if old and stop != old:
        stop = replace(stop, status="active", worsenings=old.worsenings + 1)
    await injuries.put(draft, stop)
    return stop


def _questions(said: CheckIn, *, pregnant: bool) -> list[Finding]:
    found = ask_red_flags(said.notes, pregnant=pregnant)
    if said.red_flags:
        message = "A red flag makes an injury severe, and should be seen by a doctor."
        fix = "Give it to assess_injury with the region, before any training."
        found.append(warning("red_flag", ", ".join(said.red_flags), message, fix))
    elif said.red_flags is None and any(each.region == "chest" and each.level for each in said.pains):
        message = "Pain in the chest may be a muscle or a rib, or may come from the heart or lungs."
        found.append(warning("ask_red_flags", "chest", message, assessment.ASK_ABOUT_STOPS))
    return found
