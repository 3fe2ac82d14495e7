"""Which muscles a person's lifting has worked, and which it has left out."""

from datetime import date, timedelta
from math import ceil
from typing import Literal

from app.coach.arguments import DateRange
from app.coach.exercises.exercise_views import spoken
from app.coach.exercises.personal import catalogue_of
from app.coach.person import Person
from app.coach.strength.lifts import without_sets
from app.coach.workouts import history
from app.errors import BadInput
from app.training.exercises import MUSCLES
from app.training.strength.history import lift_histories
from app.training.strength.muscles import Balance, balance
from app.training.units import Units, rounded
from app.training.values import Json

_DAYS = {"week": 7, "month": 30}
_LEVELS = 4


class BalanceQuery(DateRange):
    period: Literal["week", "month", "all"] | None = None


async def muscle_balance(person: Person, query: BalanceQuery) -> Json:
    if query.period and query.start_date:
        raise BadInput("Give period or start_date, not both.")
    today, units = await person.today(), (await person.profile()).display_units
    end = min(query.end_date or today, today)
    if query.start_date and query.start_date > today:
        raise BadInput(f"start_date is still to come: it is {today} for this person.")
    period = None if query.start_date else query.period or "month"
    start = end - timedelta(days=_DAYS[period] - 1) if period in _DAYS else query.start_date
    workouts = await history.workouts(person, start, end)
    lifted = [each for each in workouts if each.lifts]
    found = balance(lift_histories(lifted, await catalogue_of(person.store)).values())
    start = start or (lifted[0].day if lifted else end)
    return {
        "units": units,
        "period": period,
        "start_date": start,
        "end_date": end,
        "workouts": len(lifted),
        "placed_sets": found.placed_sets,
        "muscles": _muscles(found, start, end, units),
        "neglected": spoken(each for each in MUSCLES if each not in found.muscles) if found.muscles else None,
        "inferred": _by_exercise(found.inferred),
        "unplaced": _by_exercise(found.unplaced),
        "not_strength": _by_exercise(found.not_strength),
        "note": _note(found, without_sets(workouts)),
    }


def _muscles(found: Balance, start: date, end: date, units: Units) -> list[Json]:
    weeks = max(((end - start).days + 1) / 7, 1)
    ranked = sorted(found.muscles.items(), key=lambda pair: (-pair[1].hard_sets, MUSCLES.index(pair[0])))
    return [
        {
            "muscle": spoken([muscle])[0],
            "hard_sets": rounded(work.hard_sets),
            "per_week": rounded(work.hard_sets / weeks),
            "tonnage": rounded(units.show_weight(work.tonnage_kg or None), 0),
            "level": ceil(_LEVELS * work.hard_sets / ranked[0][1].hard_sets),
            "last_date": work.last_day,
        }
        for muscle, work in ranked
    ]


def _by_exercise(sets: dict[str, int]) -> list[Json] | None:
    return [{"exercise": name, "sets": count} for name, count in sets.items()] or None


def _note(found: Balance, unknown: str | None) -> str | None:
    remarks = {
        "No strength sets are recorded for these dates.": not (found.placed_sets or found.unplaced),
        "Inferred exercises were placed by their names alone.": found.inferred,
        "Unplaced sets count for no muscle until save_exercise gives their muscles, or an alias.": found.unplaced,
        unknown or "": unknown,
    }
    return " ".join(remark for remark, applies in remarks.items() if applies) or None
