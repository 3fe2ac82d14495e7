"""What pain reported at a check-in does to open injuries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from app.coach.exercises.personal import catalogue_of
from app.coach.injuries import records, views
from app.coach.injuries.entry import noted
from app.coach.injuries.gate import INJURIES
from app.coach.person import PROFILE
from app.coach.writes import Outcome
from app.training.findings import Finding
from app.training.injuries import changes, rules
from app.training.injuries.injury import Injury
from app.training.recovery.check_ins import Pain
from app.vault.reading import Draft


async def heed(draft: Draft, day: date, pains: Sequence[Pain], outcome: Outcome) -> Outcome:
    """Pain above the limit turns an injury's caps into bans. Where no injury is recorded, it asks for an assessment."""
    units, tightened, findings = (await draft.read(PROFILE)).display_units, [], []
    for pain in [each for each in pains if each.level > rules.PAIN_LIMIT]:
        hurt = [each for each in (await draft.read(INJURIES)).known if each.is_open and _belongs(pain, each)]
        for injury in [each for each in hurt if day >= each.recorded_at.date()]:
            flared = noted(injury, day, f"Pain {pain.level:g}/10 in the {pain.region}.")
            if flared != injury:
                rehab = changes.rehab_after_setback(injury, injury.severity, await catalogue_of(draft))
                flared = replace(flared, flared=True, status="active", rehab=rehab, worsenings=injury.worsenings + 1)
                await records.put(draft, flared)
            tightened.append(views.brief(flared, units))
        if all(each.region != pain.region for each in hurt):
            message = f"Pain of {pain.level:g}/10 is over {rules.PAIN_LIMIT}, and no injury of this region is recorded."
            fix = "Use assess_injury before any training that loads it."
            findings.append(Finding(level="warn", code="unassessed_pain", item=pain.region, message=message, fix=fix))
    shown = outcome.shown | {"injuries": tightened or None}
    return replace(outcome, shown=shown, findings=(*outcome.findings, *findings))


def _belongs(pain: Pain, injury: Injury) -> bool:
    """Neighbouring regions count: a sore Achilles is often reported as the heel or the calf."""
    other_side = {pain.side, injury.side} == {"left", "right"}
    return rules.AFFECTED[pain.region] == rules.AFFECTED[injury.region] and not other_side
