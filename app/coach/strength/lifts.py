"""Finding a person's lifts in their history, and showing their sets."""

from collections.abc import Iterable, Mapping
from datetime import date

from rapidfuzz import process, utils

from app.coach.history import workouts_of
from app.coach.wording import in_plain_words
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.errors import BadInput
from app.records.exercises import catalogue_of
from app.training.devices import lacks_logged_sets
from app.training.exercises import Catalogue
from app.training.exercises.words import words_of
from app.training.sources import SOURCES
from app.training.strength.history import LiftHistory, lift_histories
from app.training.units import Units, rounded
from app.training.values import Json
from app.training.workouts import Set, Workout

_ALIKE = 70  # out of 100


async def lifts_of(person: Person, end: date | None = None) -> dict[str, LiftHistory]:
    """Each lift's whole history up to a day, by exercise id."""
    return lift_histories(await workouts_of(person, None, end), await catalogue_of(person.store))


def missing_sets_note(workouts: Iterable[Workout]) -> str | None:
    """Lifting whose sets are unknown is named, or it would read as no lifting."""
    blank = list(filter(lacks_logged_sets, workouts))
    if not blank:
        return None
    watched = any(each.lifts or SOURCES[source].counts_sets for each in blank for source in each.sources)
    cure = "get_workout shows any that the watch counted: confirm" if watched else "Ask for them, and add"
    return (
        f"Strength workouts without recorded sets, which count for no muscle: {len(blank)}, "
        f"the latest on {blank[-1].day}. {cure} them with log_workout."
    )


async def why_no_lifts(person: Person, dates: DateRange, note: str) -> str:
    unknown = missing_sets_note(await workouts_of(person, dates.start_date, dates.end_date))
    return f"{note} {unknown}" if unknown else note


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
