"""A goal weight goes where the person's weigh-ins go, along with whatever else the same request changes."""

from collections.abc import Awaitable, Callable
from functools import partial

from app.coach.body import weigh_ins
from app.coach.person import Person
from app.coach.sources import destinations
from app.coach.writes import Outcome, save, send
from app.training.values import Json
from app.vault.reading import Draft


async def save_with_goal(
    person: Person, change: Callable[[Draft], Awaitable[Outcome]], goal_kg: float | None, *, dry_run: bool
) -> Json:
    """`change` files the goal as Spotter's own, where 0 clears it. None is a request that leaves it alone."""
    if goal_kg is None:
        return await save(person, change, dry_run=dry_run)
    route = await destinations.route(person, person.services.destinations.goal_weights, goal_kg, None, dry_run)
    if route.destination is None:
        return await save(person, change, dry_run=dry_run)
    outcome = await person.store.change(change, dry_run=True)  # every check, before anything is sent

    async def conclude(draft: Draft, _: str) -> Outcome:
        await change(draft)
        await weigh_ins.file_goal(draft, "spotter", None)  # so that a later change in the app shows
        return outcome

    return await send(person, partial(route.destination.add, person, goal_kg), conclude, dry_run=dry_run)
