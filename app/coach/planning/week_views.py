"""The plan as the chat reads it."""

from datetime import date

from app.coach.planning.schedule import gym_schedule
from app.coach.planning.situation import REST_OF_WEEK, Outlook, pair_with_done, refreshed_outlook
from app.coach.planning.workout_entry import WorkoutConverter
from app.coach.publishing.views import published_states
from app.coach.workouts import workout_views
from app.engine.arguments import WEEKDAYS, DateRange
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.errors import BadInput
from app.records import plan
from app.records.gyms import gyms_of
from app.training.plans.checks import worst_first
from app.training.plans.pairing import Pair
from app.training.values import Json

MAX_DAYS = 92
_ROOM_FOR_WORKOUTS = 30_000  # bytes


async def get_week_plan(person: Person, query: DateRange) -> Json:
    outlook = await refreshed_outlook(person)
    situation = outlook.situation
    start, end = _range(query, outlook)
    pairing = await pair_with_done(person, situation, start, end)
    converter = WorkoutConverter(situation, await gyms_of(person.store), situation.units)
    published, dropped = await published_states(person, start, end)
    in_full = bool(query.start_date or query.end_date) and end - start <= REST_OF_WEEK
    every = (
        pair_shown(it, outlook, converter, in_full=in_full) | {"published": published.get(it.planned.id)}
        for it in pairing.pairs
    )
    rows = rows_that_fit(every, _ROOM_FOR_WORKOUTS)
    ids = {each.planned.id for each in pairing.pairs}
    cut = len(rows) < len(pairing.pairs)
    schedule_end = end if query.start_date or query.end_date else max(end, situation.today + REST_OF_WEEK)
    return {
        "units": situation.units,
        "today": situation.today,
        "start_date": start,
        "end_date": end,
        "revision": await plan.revision(person.store),
        "workouts": rows,
        "published_but_unplanned": dropped or None,
        "gym_schedule": await gym_schedule(person, start, schedule_end),
        "unplanned": [workout_views.row(each, situation.units) for each in pairing.unplanned if rows] or None,
        "findings": worst_first([each.finding for each in outlook.review.concerns if each.ids & ids]) or None,
        "note": f"Cut short. Ask again from {rows[-1]['date']}." if cut else _note(outlook, bool(rows)),
    }


def pair_shown(pair: Pair, outlook: Outlook, converter: WorkoutConverter, *, in_full: bool = False) -> Json:
    """Always in full while it is still to be done."""
    workout = pair.planned
    shown = converter.detail(workout) if in_full or workout.day >= outlook.situation.today else converter.row(workout)
    return shown | {
        "weekday": WEEKDAYS[workout.day.weekday()],
        "state": "blocked" if workout.id in outlook.review.blocked else pair.state,
        "done": pair.done and workout_views.row(pair.done, converter.units),
    }


def _range(query: DateRange, outlook: Outlook) -> tuple[date, date]:
    """This week and all that is planned after it, or a week from the one date that is given."""
    week = outlook.situation.calendar.week_start(outlook.situation.today)
    start = query.start_date or (query.end_date - REST_OF_WEEK if query.end_date else week)
    planned_through = None if query.start_date else outlook.planned_through
    end = query.end_date or max(start + REST_OF_WEEK, planned_through or date.min)
    if (end - start).days >= MAX_DAYS:
        raise BadInput(f"Ask for {MAX_DAYS} days at most at a time.")
    return start, end


def _note(outlook: Outlook, any_planned: bool) -> str | None:
    if not any_planned:
        return "No workout is planned for these days. get_week_brief gives the limits for planning a week."
    if not outlook.planned_through:
        return "The plan has run out. get_week_brief gives the limits for the next week."
    return None
