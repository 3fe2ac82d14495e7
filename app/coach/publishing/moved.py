"""Copies whose planned day is over, but which the person may have moved to a later one in Garmin's calendar."""

from dataclasses import replace
from datetime import date, timedelta

from app.coach.publishing.ledger import LEDGER, WATCHED_FOR, Copy
from app.coach.sources.connections import CONNECTIONS
from app.coach.workouts import history
from app.training.injuries.gate import Gate, refused
from app.training.injuries.waivers import standing
from app.vault.reading import Reader


async def to_look_for(reader: Reader, gate: Gate, today: date) -> list[Copy]:
    """Those that an injury forbids and has not yet had looked for, each as it is to be recorded after the look."""
    if not gate.injuries or not (connection := (await reader.read(CONNECTIONS)).get("garmin")):
        return []
    found = [
        replace(each, looked_for=each.looked_for | new)
        for each in await reader.read(LEDGER)
        if (each.outlet, each.account_id) == ("garmin", connection.account_id)
        and each.state in ("live", "leaving")
        and today - WATCHED_FOR <= each.last_day < today
        and (new := _forbidding(gate, each, today) - each.looked_for)
    ]
    if not found:
        return []
    done = await history.stored(reader, min(each.day for each in found), today + timedelta(days=1))
    followed = {part.followed for workout in done for part in workout.parts if part.source == "garmin"}
    return [each for each in found if each.ref not in followed]


def _forbidding(gate: Gate, copy: Copy, today: date) -> frozenset[str]:
    """It is judged by itself, since its day is unknown. An exception was for the planned day, so none applies."""
    alone, workout = replace(gate, done=()), replace(copy.workout, day=today)
    return frozenset(standing(each) for each in gate.injuries if refused(alone.against(each, workout)))
