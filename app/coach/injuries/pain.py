"""What pain reported at a check-in does to open injuries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from app.coach.injuries import views
from app.engine.writes import Outcome
from app.records import injuries
from app.records.exercises import catalogue_of
from app.records.injuries import INJURIES, with_note
from app.records.profile import PROFILE
from app.training.findings import warning
from app.training.injuries import changes, rules
from app.training.recovery.days import Pain
from app.vault.reading import Draft


async def apply_pain(draft: Draft, day: date, pains: Sequence[Pain], outcome: Outcome) -> Outcome:
    """Pain above the limit turns an injury's caps into bans. Where no injury is recorded, it asks for an assessment."""
    units, tightened, findings = (await draft.read(PROFILE)).display_units, [], []
    for pain in [each for each in pains if each.level > rules.PAIN_LIMIT]:
        hurt = [each for each in (await draft.read(INJURIES)).known if each.is_open and pain.is_of(each)]
        for injury in [each for each in hurt if day >= each.recorded_at.date()]:
            flared = with_note(injury, day, f"Pain {pain.level:g}/10 in the {pain.region}.")
            if flared != injury:
                rehab = changes.rehab_after_setback(injury, injury.severity, await catalogue_of(draft))
                flared = replace(flared, flared=True, status="active", rehab=rehab, worsenings=injury.worsenings + 1)
                await injuries.put(draft, flared)
            tightened.append(views.brief(flared, units))
        if all(each.region != pain.region for each in hurt):
            message = f"Pain of {pain.level:g}/10 is over {rules.PAIN_LIMIT}, and no injury of this region is recorded."
            fix = "Use assess_injury before any training that loads it."
            findings.append(warning("unassessed_pain", pain.region, message, fix))
    shown = outcome.shown | {"injuries": tightened or None}
    return replace(outcome, shown=shown, findings=(*outcome.findings, *findings))
