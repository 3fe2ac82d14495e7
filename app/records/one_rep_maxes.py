"""What each lift's limit is taken to be, when a planned weight is judged."""

from collections.abc import Sequence
from datetime import date

from app.records.exercises import preferences_of
from app.training.exercises import Catalogue
from app.training.plans.lift_limits import lift_limits
from app.training.strength.history import lift_histories
from app.training.strength.loads import adds_weight
from app.training.workouts import Workout
from app.vault.reading import Reader


async def one_rep_maxes(reader: Reader, done: Sequence[Workout], catalogue: Catalogue, today: date) -> dict[str, float]:
    """Not for a lift of one's own body: the weight that is added to it says little about its limit."""
    stated = {id: each.starting_1rm_kg for id, each in (await preferences_of(reader)).items() if each.starting_1rm_kg}
    known = lift_limits(lift_histories(done, catalogue).values(), stated, today).one_rep_max_kg
    return {id: kg for id, kg in known.items() if not adds_weight(catalogue.get(id))}
