"""What is published, as the chat reads it. This goes by the ledger, and calls no provider."""

from collections import defaultdict
from datetime import date

from app.coach.person import Person
from app.coach.publishing.ledger import LEDGER, Copy
from app.coach.publishing.scene import Scene, scene_of, targets_of
from app.coach.sources.connections import CONNECTIONS
from app.training.plans.planned import PlannedWorkout
from app.training.plans.spelling import Unsupported, title_of
from app.training.profile import Outlet
from app.training.values import Json


def named(outlet: Outlet, workout: PlannedWorkout) -> Json:
    return {"id": workout.id, "date": workout.day, "name": title_of(workout), "to": outlet}


async def standing(person: Person, start: date, end: date) -> tuple[dict[str, Json], list[Json]]:
    """Each planned workout's state at each app, by its id; and the copies of these days that the plan has dropped."""
    if not (live := [each for each in await person.store.read(LEDGER) if each.state == "live"]):
        return {}, []
    accounts = {source: each.account_id for source, each in (await person.store.read(CONNECTIONS)).items()}
    live = [each for each in live if accounts.get(each.outlet, each.account_id) == each.account_id]
    scene, states, dropped = await scene_of(person), defaultdict[str, Json](dict), []
    plan = {each.id: each for each in scene.plan}
    for copy in live:
        workout = plan.get(copy.workout.id)
        if copy.day >= scene.today and workout is None:
            dropped += [named(copy.outlet, copy.workout)] if start <= copy.day <= end else []
        elif copy.day >= scene.today or workout is None:
            current = workout is None or _is_current(person, scene, copy, workout)
            states[copy.workout.id][copy.outlet] = "published" if current else "out_of_date"
    return states, dropped


def _is_current(person: Person, scene: Scene, copy: Copy, workout: PlannedWorkout) -> bool:
    if (target := targets_of(person.services).get(copy.outlet)) is None:
        return copy.workout == workout
    try:
        rendering = scene.render(target, workout)
    except Unsupported:
        return False
    return rendering is not None and rendering.digest == copy.digest
