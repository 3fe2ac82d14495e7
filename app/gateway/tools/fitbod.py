"""The tool for what only Fitbod has."""

from app.coach.fitbod import views
from app.coach.person import Person
from app.gateway.tool import reads
from app.training.values import Json


@reads
async def read_fitbod(person: Person, query: views.FitbodQuery) -> Json:
    """What only Fitbod has, by view: strength_score, streaks, milestones, routines and more (no arguments lists
    all). Or GET a path, such as metros/v1/user. Fitbod's routines, ratings, injuries and generator cannot be
    written: use Spotter's."""
    return await views.read_fitbod(person, query)
