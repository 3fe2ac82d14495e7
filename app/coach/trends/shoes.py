"""How far each pair of shoes has run."""

from collections.abc import Sequence

from app.coach.history import duplicates_note
from app.coach.trends.history import ALL_TIME, workouts_in
from app.coach.trends.query import MetricQuery
from app.engine.person import Person
from app.training.shoes import Shoes, runs_by_pair
from app.training.units import Units
from app.training.values import Json
from app.training.workouts import Workout, known_sum


async def shoe_mileage(person: Person, _: MetricQuery) -> Json:
    workouts, profile = await workouts_in(person, [ALL_TIME]), await person.profile()
    runs = runs_by_pair(workouts, profile.shoes)
    assigned = [run for pair in profile.shoes for run in runs[pair]]
    unmeasured = len({each.id for each in assigned if each.distance_m is None})
    remarks = (
        None if profile.shoes else "No shoes are saved. Add them with update_athlete.",
        f"Runs that lack a distance, and add none: {unmeasured}." if unmeasured else None,
        duplicates_note(assigned),
    )
    return {
        "shoes": [_row(pair, runs[pair], profile.display_units) for pair in profile.shoes],
        "unassigned_runs": len({each.id for each in runs[None]}),
        "note": " ".join(filter(None, remarks)) or None,
    }


def _row(pair: Shoes, runs: Sequence[Workout], units: Units) -> Json:
    metres = known_sum([pair.start_distance_m, *(each.distance_m for each in runs)])
    distance, limit = units.show_distance(metres if runs else metres or 0), units.show_distance(pair.limit_m)
    return {
        "name": pair.name,
        "distance": distance,
        "runs": len({each.id for each in runs}),  # two legs of one workout are one
        "limit": limit,
        "worn_out": distance >= limit if limit and distance is not None else None,
    }
