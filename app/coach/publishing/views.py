"""What is published, as the chat reads it. This goes by our own record of the copies, and calls no provider."""

from collections import defaultdict
from datetime import date

from app.coach.publishing.desired import DesiredState, desired_state
from app.engine.connections import CONNECTIONS
from app.engine.person import Person
from app.records import fitness
from app.records.published import COPIES, Copy
from app.training.planned import PlannedWorkout
from app.training.plans.device_steps import Unsupported
from app.training.plans.titles import title_of
from app.training.sources import Source
from app.training.values import Json


def copy_shown(app: Source, workout: PlannedWorkout) -> Json:
    return {"id": workout.id, "date": workout.day, "name": title_of(workout), "to": app}


async def published_states(person: Person, start: date, end: date) -> tuple[dict[str, Json], list[Json]]:
    """Each planned workout's state at each app, by its id; and the copies of these days that the plan has dropped."""
    if not (live := [each for each in await person.store.read(COPIES) if each.state == "live"]):
        return {}, []
    accounts = {source: each.account_id for source, each in (await person.store.read(CONNECTIONS)).items()}
    live = [each for each in live if accounts.get(each.outlet, each.account_id) == each.account_id]
    desired, states, dropped = await desired_state(person), defaultdict[str, Json](dict), []
    plan = {each.id: each for each in desired.plan}
    for copy in live:
        workout = plan.get(copy.workout.id)
        if copy.day >= desired.today and workout is None:
            dropped += [copy_shown(copy.outlet, copy.workout)] if start <= copy.day <= end else []
        elif copy.day >= desired.today or workout is None:
            current = workout is None or await _is_current(person, desired, copy, workout)
            states[copy.workout.id][copy.outlet] = "published" if current else "out_of_date"
    return states, dropped


async def _is_current(person: Person, desired: DesiredState, copy: Copy, workout: PlannedWorkout) -> bool:
    if (publisher := person.services.publishers.get(copy.outlet)) is None:
        return copy.workout == workout
    try:
        rendering = desired.render(publisher, workout, await fitness.held_by(person.store, copy.outlet))
    except Unsupported:
        return False
    return rendering is not None and rendering.digest == copy.digest
