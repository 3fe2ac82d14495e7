"""Tools for the athlete's profile."""

from app.coach import athlete
from app.coach.arguments import Arguments
from app.coach.person import Person
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_athlete(person: Person, _: Arguments) -> Json:
    """The person's profile, units and time zone, and their date today. Use that date, not your own."""
    return await athlete.get_athlete(person)


@writes(destructive=True, idempotent=True)
async def update_athlete(person: Person, update: athlete.AthleteUpdate) -> Json:
    """Change the profile. What is left out stays as it is."""
    return await athlete.update_athlete(person, update)
