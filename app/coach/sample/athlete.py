"""Filling an empty account with the sample athlete. The same date always gives the same history."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from app.coach.athlete import AthleteUpdate, update_athlete
from app.coach.body import weigh_ins
from app.coach.person import Person
from app.coach.planning.races import RaceEntry, save_race
from app.coach.planning.weeks import PlanUpdate, update_weekly_plan
from app.coach.readiness import wellness
from app.coach.sample import body, training
from app.coach.sample.training import Stage
from app.coach.workouts import recordings
from app.training.values import Json
from app.vault.reading import Draft

NAME = "Sample athlete (invented data)"

_PLANNED_DAYS = 21  # last week, this and the next, so that any weekday has a plan behind it and ahead
_RACE_AFTER = timedelta(weeks=8, days=6)  # from last week's Monday
_RACE = {"name": "Sample half marathon", "sport": "running", "distance": 21.1, "goal_time": "1:48:00"}


async def fill(person: Person, years: int = 1) -> None:
    """So many years of lifting, running, sleep and weight up to yesterday, last night's sleep, a race and a plan."""
    now = (await person.profile()).calendar.local(person.now())
    today = now.date()
    first, monday = today - timedelta(days=365 * years), today - timedelta(days=today.weekday() + 7)
    await update_athlete(person, AthleteUpdate.model_validate(_profile(first, today)))
    await _live(person, _stages(first, monday, today))
    # Only days to come can be planned, so the plan is made as of that Monday, and the days since then happen.
    on_monday = datetime.combine(monday, time.min, now.tzinfo)
    planner = replace(person, services=replace(person.services, clock=lambda: on_monday))
    await save_race(planner, RaceEntry.model_validate(_RACE | {"date": str(monday + _RACE_AFTER)}))
    plan = map(training.planned, _stages(monday, monday + timedelta(days=_PLANNED_DAYS), today))
    await update_weekly_plan(planner, PlanUpdate.model_validate({"workouts": list(plan)}))
    await _live(person, _stages(monday, today + timedelta(days=1), today))


def _profile(first: date, today: date) -> Json:
    targets = [{"sports": ["strength"], "count": 3}, {"sports": ["running"], "count": 3}]
    return {
        "name": NAME,
        "notes": "Everything here is invented, to show what Spotter does.",
        "goals": "Run a half marathon in 1:48 and keep the squat above 100 kg.",
        "timezone": "UTC",
        "units": "metric",
        "birth_date": f"{today.year - 36}-05-14",
        "sex": "male",
        "height_cm": 180,
        "experience": "intermediate",
        "threshold_pace": "4:55",
        "threshold_hr": 168,
        "max_hr": 187,
        "resting_hr": 50,
        "thresholds_from": str(first),
        "planning": {"weekly_targets": targets, "long_day": "sunday"},
    }


def _stages(start: date, before: date, today: date) -> list[Stage]:
    return [Stage(start + timedelta(days=offset), today) for offset in range((before - start).days)]


async def _live(person: Person, stages: list[Stage]) -> None:
    over = [each for each in stages if each.day < each.today]

    async def file(draft: Draft) -> None:
        await recordings.file(draft, "spotter", list(filter(None, map(training.done, over))))
        await weigh_ins.file(draft, "spotter", list(filter(None, map(body.weigh_in, over))))
        await wellness.file(draft, "spotter", map(body.wellness, stages))

    await person.store.change(file)
