"""The plan as the chat reads it."""

from datetime import date, timedelta

from app.coach.arguments import WEEKDAYS, DateRange
from app.coach.opengym.schedule import gym_schedule
from app.coach.person import Person
from app.coach.planning import stored
from app.coach.planning.situation import Outlook, outlook, paired
from app.coach.planning.workout_entry import Translator
from app.coach.publishing.views import standing
from app.coach.results import fitting
from app.coach.strength.gyms import gyms_of
from app.coach.workouts import workout_views
from app.errors import BadInput
from app.training.plans.checks import gravest_first
from app.training.plans.pairing import Pair
from app.training.values import Json

MOST_DAYS = 92
_WEEK = timedelta(days=6)
_ROOM_FOR_WORKOUTS = 30_000  # bytes


async def get_week_plan(person: Person, query: DateRange) -> Json:
    now = await outlook(person)
    situation = now.situation
    start, end = _range(query, now)
    pairing = await paired(person, situation, start, end)
    translator = Translator(situation, await gyms_of(person.store), situation.units)
    published, dropped = await standing(person, start, end)
    every = (pair_shown(one, now, translator) | {"published": published.get(one.planned.id)} for one in pairing.pairs)
    rows = fitting(every, _ROOM_FOR_WORKOUTS)
    ids = {each.planned.id for each in pairing.pairs}
    cut = len(rows) < len(pairing.pairs)
    return {
        "units": situation.units,
        "today": situation.today,
        "start_date": start,
        "end_date": end,
        "revision": await stored.revision(person.store),
        "workouts": rows,
        "published_but_unplanned": dropped or None,
        "gym_schedule": await gym_schedule(
            person, start, end if query.start_date or query.end_date else max(end, situation.today + _WEEK)
        ),
        "unplanned": [workout_views.row(each, situation.units) for each in pairing.unplanned if rows] or None,
        "findings": gravest_first([each.finding for each in now.review.concerns if each.ids & ids]) or None,
        "note": f"Cut short. Ask again from {rows[-1]['date']}." if cut else _note(now, bool(rows)),
    }


def pair_shown(pair: Pair, now: Outlook, translator: Translator) -> Json:
    """In full while it is still to be done."""
    workout = pair.planned
    shown = translator.detail(workout) if workout.day >= now.situation.today else translator.row(workout)
    return shown | {
        "weekday": WEEKDAYS[workout.day.weekday()],
        "state": "blocked" if workout.id in now.review.blocked else pair.state,
        "done": pair.done and workout_views.row(pair.done, translator.units),
    }


def _range(query: DateRange, now: Outlook) -> tuple[date, date]:
    """This week and all that is planned after it, or a week from the one date that is given."""
    week = now.situation.calendar.week_start(now.situation.today)
    start = query.start_date or (query.end_date - _WEEK if query.end_date else week)
    end = query.end_date or max(start + _WEEK, date.min if query.start_date else now.planned_through or date.min)
    if (end - start).days >= MOST_DAYS:
        raise BadInput(f"Ask for {MOST_DAYS} days at most at a time.")
    return start, end


def _note(now: Outlook, any_planned: bool) -> str | None:
    if not any_planned:
        return "No workout is planned for these days. get_week_brief gives the limits for planning a week."
    return None if now.planned_through else "The plan has run out. get_week_brief gives the limits for the next week."
