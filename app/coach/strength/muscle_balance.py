"""Which muscles a person's lifting has worked, and which it has left out."""

from datetime import date, timedelta
from math import ceil
from typing import Literal

from app.coach.history import duplicates_note, workouts_of
from app.coach.strength.missing_sets import missing_sets_note
from app.coach.wording import in_plain_words
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.errors import BadInput
from app.records.exercises import catalogue_of
from app.training.duplicates import without_duplicates
from app.training.exercises import MUSCLES
from app.training.strength.history import logged_lifts
from app.training.strength.muscles import Balance, balance
from app.training.trends.periods import Days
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
    recorded = await workouts_of(person, start, end)
    catalogue = await catalogue_of(person.store)  # afterwards, since a sync can add to it
    workouts = without_duplicates(recorded, catalogue)
    lifted = [each for each in workouts if each.lifts and not each.sets_guessed]
    found = balance(logged_lifts(lifted, catalogue).values())
    start = start or (lifted[0].day if lifted else end)
    return {
        "units": units,
        "period": period,
        "start_date": start,
        "end_date": end,
        "workouts": len(lifted),
        "placed_sets": found.placed_sets,
        "muscles": _muscles(found, start, end, units),
        "neglected": in_plain_words(found.neglected) if found.muscles else None,
        "inferred": _by_exercise(found.inferred),
        "unplaced": _by_exercise(found.unplaced),
        "not_strength": _by_exercise(found.not_strength),
        "note": _note(found, missing_sets_note(workouts), duplicates_note(lifted)),
    }


def _muscles(found: Balance, start: date, end: date, units: Units) -> list[Json]:
    weeks = Days(start=start, end=end).weeks
    ranked = sorted(found.muscles.items(), key=lambda pair: (-pair[1].hard_sets, MUSCLES.index(pair[0])))
    return [
        {
            "muscle": in_plain_words([muscle])[0],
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


def _note(found: Balance, *others: str | None) -> str | None:
    remarks = {
        "No strength sets are recorded for these dates.": not (found.placed_sets or found.unplaced),
        "Inferred exercises were placed by their names alone.": found.inferred,
        "Unplaced sets count for no muscle until save_exercise gives their muscles, or an alias.": found.unplaced,
        "Over a fifth of the sets are unplaced, so no muscle can be called neglected.": found.too_many_unplaced,
    }
    return " ".join([*(remark for remark, applies in remarks.items() if applies), *filter(None, others)]) or None
