"""The tool for the guidance that ships with Spotter."""

from app.coach.guide import reading
from app.coach.person import Person
from app.gateway.tool import reads
from app.training.values import Json


@reads
async def get_guide(person: Person, asked: reading.GuideQuery) -> Json:
    """Guidance by topic, or by query in everyday words: onboarding, method (read before coaching), an injury's care,
    a sport, a race type, drills, stretches, a lifting block. Neither lists the topics."""
    return await reading.get_guide(person, asked)
