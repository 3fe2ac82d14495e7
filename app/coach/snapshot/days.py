"""The days around today, and how far the sources vouch for them."""

from datetime import date, timedelta

from app.coach.arguments import WEEKDAYS
from app.coach.followup.audit import Audit
from app.coach.person import Person
from app.coach.planning.situation import synced_on
from app.coach.planning.workout_entry import size_shown
from app.coach.sources.connections import CONNECTIONS
from app.coach.sources.feeds import age_min, progress_of
from app.training.plans.planned import Size
from app.training.plans.targets import size_of
from app.training.units import Units
from app.training.values import Json

_DAY = timedelta(days=1)


async def freshness(person: Person) -> Json:
    """Each connected source, with the age of its workouts. The result's notices say what is wrong with one."""
    connections = await person.store.read(CONNECTIONS)
    shown: Json = {}
    for feed in person.services.feeds:
        if (
            "workouts" in feed.topics
            and feed.source in connections
            and connections[feed.source].state != "disconnected"
        ):
            synced_at = (await person.store.read(progress_of(feed))).synced_at
            shown[feed.source] = {
                "state": person.notices.get(feed.source, {}).get("state", "fresh"),
                "data_age_min": age_min(synced_at, person.now()),
            }
    return shown


async def last_week(person: Person, checked: Audit, watched: bool) -> list[Json]:
    """Seven days up to today. An empty one is rest only if it was planned so, or a source `watched` it pass."""
    situation = checked.now.situation
    known_before = await synced_on(person, situation)
    recent, rows = [each.workout for each in checked.now.load.last(7)], []
    for day in (situation.today - back * _DAY for back in reversed(range(7))):
        done = [in_words(each.sport, size_of(each), situation.units) for each in recent if each.day == day]
        meant = {each.state for each in checked.between(day, day)} == {"rest"}
        state = "trained" if done else "rest" if day < known_before and (watched or meant) else "unknown"
        rows.append({"date": day, "weekday": WEEKDAYS[day.weekday()], "state": state, "done": done or None})
    return rows


def plan(checked: Audit) -> Json | None:
    """None for someone who has had no plan lately, and so has none to run out of."""
    today, through = checked.now.situation.today, checked.now.planned_through
    if not checked.pairing.pairs:
        return None
    return {
        "today": _planned(checked, today) or None,
        "tomorrow": _planned(checked, today + _DAY) or None,
        "planned_through": through,
        "run_out": through is None,
    }


def in_words(sport: str, size: Size, units: Units) -> str:
    shown = size_shown(size, units) or {}
    measures = {"min": shown.get("duration_min"), units.distance: shown.get("distance")}
    return " ".join([sport.replace("_", " "), *(f"{amount} {unit}" for unit, amount in measures.items() if amount)])


def _planned(checked: Audit, day: date) -> list[Json]:
    return [
        {
            "id": each.planned.id,
            "sport": each.planned.sport,
            "intensity": each.planned.intensity,
            "purpose": each.planned.purpose,
            "start_time": each.planned.clock,
            **(size_shown(each.planned.size(), checked.now.situation.units) or {}),
            "state": checked.state_of(each),
        }
        for each in checked.between(day, day)
    ]
