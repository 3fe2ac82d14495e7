"""Asking a workout's source for its laps, zones and counted sets."""

import asyncio

from app.coach.connections import TITLES, using
from app.coach.person import Person
from app.errors import SpotterError
from app.training.endurance.detail import Detail
from app.training.workouts import Recording, Workout

DETAIL_WAIT_S = 15


async def detail_of(person: Person, workout: Workout) -> Detail | None:
    """Read live, and not stored. A source that fails costs only the detail, and leaves a notice."""
    part = next((each for each in workout.parts if each.source in person.services.detail_sources), None)
    if part is None:
        return None
    provider = person.services.detail_sources[part.source]
    try:
        async with asyncio.timeout(DETAIL_WAIT_S):
            detail = await using(person, part.source, lambda access: provider.detail(access, part))
    except (SpotterError, TimeoutError) as error:
        _admit(person, part, "laps and other detail", str(error) or "It did not answer in time.")
        return None
    if detail.unread:
        _admit(person, part, " and ".join(detail.unread), "Ask again shortly.")
    return detail


def _admit(person: Person, part: Recording, missing: str, why: str) -> None:
    message = f"This workout's {missing} could not be read from {TITLES[part.source]}. {why}"
    person.notices.setdefault(part.source, {"source": part.source, "state": "failing", "message": message})
