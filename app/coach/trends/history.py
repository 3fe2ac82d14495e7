"""Reading no more of the history than a question needs."""

from collections.abc import Iterable, Mapping, Sequence

from app.coach.history import add_notices, workouts_of
from app.coach.recovery import diary
from app.coach.strength.situation import body_weight_kg
from app.engine.person import Person
from app.engine.sync import refresh
from app.records import history, recordings
from app.records.exercises import catalogue_of
from app.records.lifts import lifts_among, lifts_for_days
from app.records.months import MARGIN
from app.training.calendar import DAY
from app.training.duplicates import without_duplicates
from app.training.merging import order
from app.training.recovery.days import Diary
from app.training.strength.doubts import ENOUGH_TO_JUDGE
from app.training.strength.history import LiftHistory
from app.training.strength.loads import lifts_body
from app.training.trends.periods import Days
from app.training.workouts import Workout

ALL_TIME = Days(start=history.EARLIEST, end=history.LATEST)


async def workouts_in(person: Person, ranges: Iterable[Days]) -> list[Workout]:
    """Oldest first, and each once, even where the ranges overlap or it may have been recorded twice."""
    found = {each.id: each for days in ranges for each in await workouts_of(person, days.start, days.end)}
    return without_duplicates(sorted(found.values(), key=order), await catalogue_of(person.store))


async def lifts_for(person: Person, exercise: str, workouts: Sequence[Workout]) -> Mapping[str, LiftHistory]:
    """The exercise in these workouts, or in all time if it takes that to judge its sets. Else all lifts, to find it."""
    id = (await catalogue_of(person.store)).place(exercise).id
    lifts = await lifts_among(person.store, workouts, id)
    if lifts and _is_beyond_doubt(lifts[id]):
        return lifts
    first, last = (workouts[0].day, workouts[-1].day) if workouts else (history.LATEST, history.LATEST)
    lifts = await lifts_for_days(person.store, Days(start=first - MARGIN, end=last + MARGIN), id)
    await add_notices(person, ALL_TIME.start, ALL_TIME.end)
    return lifts


async def recorded_days(person: Person) -> list[Days]:
    """From the first to the last workout of each stored month, oldest first. Only the very first day is exact."""
    held = (month for months in (await recordings.months(person.store)).values() for month in months.values())
    spans = sorted((Days(start=each.first, end=each.last) for each in held), key=lambda each: each.start)
    if spans and (first := await history.condensed(person.store, spans[0].start - DAY, spans[0].start + DAY)):
        spans[0] = Days(start=first[0].day, end=max(first[0].day, spans[0].end))
    return spans


async def diary_of(person: Person, days: Days) -> Diary:
    await refresh(person, "recovery")
    await diary.add_notices(person, days.start)
    return await diary.stored_diary(person.store, days.end, days.count)


async def body_weight_for(person: Person, lifts: Iterable[LiftHistory]) -> float | None:
    """Only a lift of the body needs it."""
    return await person.store.derived(body_weight_kg) if any(lifts_body(each.exercise) for each in lifts) else None


def _is_beyond_doubt(lift: LiftHistory) -> bool:
    """A weight that stands out in the whole history also stands out in any part that is long enough to judge by."""
    weighted = sum(any(each.weight_kg for each in done.sets) for done in lift.logged)
    return not any(done.doubts for done in lift.logged) and not 0 < weighted < ENOUGH_TO_JUDGE
