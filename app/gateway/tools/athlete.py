"""Tools for the athlete's profile."""

from app.coach import athlete
from app.coach.arguments import Arguments
from app.coach.person import Person
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_athlete(person: Person, _: Arguments) -> Json:
    """Profile, thresholds, zones, units and time zone, and the person's date today. Use that date, not your own."""
    return await athlete.get_athlete(person)


@writes(destructive=True, idempotent=True, open_world=True)
async def update_athlete(person: Person, update: athlete.AthleteUpdate) -> Json:
    """Change the profile. What is left out stays as it is. Paces are M:SS per km or mi (swim: per 100). test: a
    ride's avg_power sets ftp; a race's distance sets threshold_pace."""
    return await athlete.update_athlete(person, update)
