"""The days around today, and how fresh each source is."""

from datetime import date

from app.coach.followup.audit import Audit
from app.coach.planning.situation import first_unsynced_day, last_workout_syncs
from app.coach.wording import size_in_words, size_shown
from app.engine.arguments import WEEKDAYS
from app.engine.feeds import age_min
from app.engine.person import Person
from app.training.calendar import DAY
from app.training.planned import Size
from app.training.plans.targets import size_of
from app.training.units import Units
from app.training.values import Json


async def freshness(person: Person) -> Json:
    """Each connected source, with the age of its workouts. The result's notices say what is wrong with one."""
    return {
        source: {
            "state": notice.state if (notice := person.notices.get(source)) else "fresh",
            "data_age_min": age_min(synced_at, person.now()),
        }
        for source, synced_at in await last_workout_syncs(person)
    }


async def last_week(person: Person, audit: Audit, watched: bool) -> list[Json]:
    """Seven days up to today. An empty one is rest only if it was planned so, or is `watched` by a source."""
    situation = audit.outlook.situation
    known_before = await first_unsynced_day(person, situation)
    recent, rows = [each.workout for each in audit.outlook.load.last(7)], []
    for day in (situation.today - back * DAY for back in reversed(range(7))):
        done = [sport_and_size(each.sport, size_of(each), situation.units) for each in recent if each.day == day]
        meant = {each.state for each in audit.between(day, day)} == {"rest"}
        state = "trained" if done else "rest" if day < known_before and (watched or meant) else "unknown"
        rows.append({"date": day, "weekday": WEEKDAYS[day.weekday()], "state": state, "done": done or None})
    return rows


def plan(audit: Audit) -> Json | None:
    """None for someone who has had no plan lately, and so has none to run out of."""
    today, through = audit.outlook.situation.today, audit.outlook.planned_through
    if not audit.pairing.pairs:
        return None
    return {
        "today": _planned(audit, today) or None,
        "tomorrow": _planned(audit, today + DAY) or None,
        "planned_through": through,
        "run_out": through is None,
    }


def sport_and_size(sport: str, size: Size, units: Units) -> str:
    return " ".join([sport.replace("_", " "), *size_in_words(size, units)])


def _planned(audit: Audit, day: date) -> list[Json]:
    return [
        {
            "id": each.planned.id,
            "sport": each.planned.sport,
            "intensity": each.planned.intensity,
            "purpose": each.planned.purpose,
            "program_day": each.planned.program_day and each.planned.name,
            "start_time": each.planned.clock,
            **(
                size_shown(each.planned.whole_size(audit.outlook.situation.speeds), audit.outlook.situation.units) or {}
            ),
            "state": audit.state_of(each),
        }
        for each in audit.between(day, day)
    ]
