"""Finding a person's lifts in their history, and showing their sets."""

from collections.abc import Awaitable, Callable, Mapping
from datetime import date

from rapidfuzz import process, utils

from app.coach.history import add_notices
from app.coach.wording import in_plain_words
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.engine.sync import refresh
from app.errors import BadInput
from app.records.exercises import catalogue_of
from app.records.history import EARLIEST, LATEST
from app.records.lifts import lifts_for_records
from app.training.exercises import Catalogue
from app.training.exercises.words import words_of
from app.training.strength.history import LiftHistory
from app.training.units import Units, rounded
from app.training.values import Json
from app.training.workouts import Set
from app.vault.reading import Reader

_ALIKE = 70  # out of 100


type _Read = Callable[[Reader, date, date, str | None], Awaitable[dict[str, LiftHistory]]]


async def lifts_of(
    person: Person, dates: DateRange, exercise: str | None, read: _Read = lifts_for_records
) -> dict[str, LiftHistory]:
    """Each lift's history up to the last of these dates, by exercise id. Only the one that is named, if it is there."""
    await refresh(person, "workouts")
    start, end = dates.start_date or EARLIEST, dates.end_date or LATEST
    catalogue = await catalogue_of(person.store)
    id = catalogue.place(exercise).id if exercise else None
    found = {key: each for key, each in (await read(person.store, start, end, id)).items() if each.performances}
    await add_notices(person, EARLIEST, end)
    if exercise and (lift := find_lift(exercise, found, catalogue)) and lift.id != id:  # by a spelling of their own
        return await read(person.store, start, end, lift.id)
    return found


def since(lift: LiftHistory, start: date | None) -> LiftHistory | None:
    return lift.only(lambda each: each.day >= start) if start else lift


def find_lift(name: str, lifts: Mapping[str, LiftHistory], catalogue: Catalogue) -> LiftHistory | None:
    """The lift that a name or an id means. None for a known exercise that was never logged."""
    placement, words = catalogue.place(name), words_of(name)
    spelt_so = (each for each in lifts.values() if words in map(words_of, each.names))
    if found := lifts.get(placement.id) or lifts.get(name) or next(spelt_so, None):
        return found
    if placement.how == "exact":
        return None
    nearest = similar(name, lifts, catalogue) or [each.name for each in catalogue.candidates(name)]
    advice = f"Nearest: {', '.join(nearest)}." if nearest else "estimate_1rm without exercise lists their lifts."
    raise BadInput(f'"{name}" is not clearly one known or logged exercise. {advice}')


def similar(name: str, lifts: Mapping[str, LiftHistory], catalogue: Catalogue) -> list[str]:
    """The logged lifts that may be meant."""
    by_words = [lifts[each.id].name for each in catalogue.candidates(name, limit=100) if each.id in lifts]
    names = [each.name for each in lifts.values()]
    spelt_alike = process.extract(name, names, processor=utils.default_process, score_cutoff=_ALIKE)
    return list(dict.fromkeys([*by_words, *(match for match, _, _ in spelt_alike)]))[:5]


def not_logged(name: str, lifts: Mapping[str, LiftHistory], catalogue: Catalogue) -> Json:
    return {
        "exercise": catalogue.place(name).name,
        "similar_logged": [each for each in similar(name, lifts, catalogue) if each != name] or None,
        "note": "No working set of this exercise is recorded for these dates.",
    }


def named(lift: LiftHistory) -> Json:
    return {"exercise": lift.name, "exercise_id": lift.id}


def muscles(lift: LiftHistory) -> list[str] | None:
    return in_plain_words(lift.exercise.primary) if lift.exercise and lift.exercise.primary else None


def set_shown(done: Set, day: date, units: Units) -> Json:
    weight = units.show_weight(done.weight_kg or None)
    return {"weight": weight, "reps": done.reps or None, "seconds": rounded(done.seconds or None), "date": day}
