"""Tools for body weight and nutrition."""

from app.coach.body import bodyweight, nutrition
from app.coach.body.weigh_in_entry import WeighInEntry
from app.coach.person import Person
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_bodyweight(person: Person, query: bodyweight.BodyQuery) -> Json:
    """Weigh-ins from all sources, with trend, goal, body composition and measurements."""
    return await bodyweight.get_bodyweight(person, query)


@reads
async def get_nutrition_targets(person: Person, query: nutrition.TargetsQuery) -> Json:
    """Estimated kcal and macros for today, a training day and a rest day, and progress of a cut or bulk. Set the goal
    with update_athlete."""
    return await nutrition.get_nutrition_targets(person, query)


@writes(destructive=True, idempotent=True, open_world=True)
async def log_bodyweight(person: Person, entry: WeighInEntry) -> Json:
    """Log a weigh-in or measurements (default today). Logging a date again corrects it."""
    return await bodyweight.log_bodyweight(person, entry)
