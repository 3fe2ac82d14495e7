"""Tools for injuries."""

from app.coach.injuries import assessing, saving
from app.coach.injuries.entry import InjuryEntry
from app.coach.person import Person
from app.gateway.tool import writes
from app.training.values import Json


@writes(destructive=True, idempotent=True, open_world=True)
async def assess_injury(person: Person, answers: assessing.Assessment) -> Json:
    """Use for any new pain. With region alone, returns the questions to ask. With the answers, records the injury
    and restricts training at once. Not a diagnosis."""
    return await assessing.assess_injury(person, answers)


@writes(destructive=True, idempotent=True, open_world=True)
async def save_injury(person: Person, entry: InjuryEntry) -> Json:
    """Record an injury (region, severity) or update one by id. Tightening applies at once and lists the plan's
    conflicts. Resolving or loosening waits for the person's approval on their page."""
    return await saving.save_injury(person, entry)
