"""Holes in sleep, readiness and load that Garmin may be able to fill, such as after a watch has synced late."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from app.coach.garmin.pulls import Requests, shortfall
from app.coach.person import Person
from app.coach.readiness import wellness
from app.coach.sources.connections import CONNECTIONS, require_current
from app.coach.sources.feeds import Shortfall
from app.coach.workouts import history, recordings
from app.providers.contract import Access
from app.providers.garmin import Garmin
from app.providers.garmin.series import MONTH
from app.training.recovery.days import Wellness
from app.training.values import Json, value
from app.training.workouts import Recording, Workout
from app.vault.reading import Draft
from app.vault.records import Record

LOOK_BACK = timedelta(days=90)
SETTLES_AFTER = timedelta(days=7)  # what is still missing by then is not asked for again
WORKOUTS_AT_ONCE = 20
_DATES_SHOWN = 7

CHECKED = Record("garmin_gaps_checked", dict[str, date], expendable=True)  # a gap's name, to its day


@value
class Gap:
    kind: str  # "sleep", "readiness" or "load"
    day: date
    activity: Recording | None = None  # for load: one that has nothing but its duration to go by
    checked: bool = False  # Garmin was asked, and has nothing

    @property
    def name(self) -> str:
        return f"{self.kind} {self.activity.key if self.activity else self.day}"


@value
class Request:
    figure: str
    gaps: tuple[Gap, ...]
    fetch: Callable[[], Awaitable[list[Wellness] | float | None]]  # days, or an activity's RPE


async def find(person: Person) -> list[Gap]:
    """Newest first. Days before the first that was measured are no gaps, nor is readiness on a watch without it."""
    today = await person.today()
    days = {each.day: each for each in await wellness.between(person.store, today - LOOK_BACK, today, "garmin")}
    past = [today - timedelta(days=back) for back in range(1, (today - min(days, default=today)).days + 1)]
    slept = {day for day, each in days.items() if each.sleep.asleep_s}
    scored = {day for day, each in days.items() if each.readiness}
    found = [Gap(kind="sleep", day=day) for day in past if day not in slept]
    found += [Gap(kind="readiness", day=day) for day in past if scored and day not in scored]
    for workout in reversed(await history.stored(person.store, today - LOOK_BACK, today)):
        if activity := _unrated(workout):
            found.append(Gap(kind="load", day=workout.day, activity=activity))
    checked = await person.store.read(CHECKED)
    return [replace(each, checked=each.name in checked) for each in found]


def shown(gaps: Iterable[Gap]) -> Json | None:
    by_kind: dict[str, list[Gap]] = {}
    for each in gaps:
        by_kind.setdefault(each.kind, []).append(each)
    return {
        kind: {
            "workouts" if kind == "load" else "days": len(found),
            "latest": list(dict.fromkeys(each.day for each in found))[:_DATES_SHOWN],
            "not_at_garmin": sum(each.checked for each in found) or None,
        }
        for kind, found in by_kind.items()
    } or None


async def plan(person: Person, garmin: Garmin, access: Access, gaps: Iterable[Gap]) -> list[Request]:
    """A night that came late brings the rest of its day, so every figure is read for it."""
    open_gaps = [each for each in gaps if not each.checked]
    requests = []
    for series in await garmin.ranges(access, await person.today()).recovery():
        for run in _within_a_month(each for each in open_gaps if each.kind in ("sleep", series.name)):
            fetch = partial(series.read, run[-1].day, run[0].day)
            requests.append(Request(figure=series.name, gaps=tuple(run), fetch=fetch))
    rated = [
        Request(figure="RPE", gaps=(each,), fetch=partial(garmin.rpe, access, each.activity))
        for each in open_gaps
        if each.activity
    ]
    return requests + rated[:WORKOUTS_AT_ONCE]


async def fill(person: Person, garmin: Garmin, gaps: list[Gap], access: Access) -> Shortfall | None:
    connection, today = (await person.store.read(CONNECTIONS))["garmin"], await person.today()

    async def store(answers: dict[Request, list[Wellness] | float | None], draft: Draft) -> None:
        await require_current(draft, "garmin", connection.id)
        checked = {name: day for name, day in (await draft.read(CHECKED)).items() if today - day <= LOOK_BACK}
        for request, answer in answers.items():
            if isinstance(answer, list):
                await wellness.file(draft, "garmin", answer)
            elif answer and (activity := request.gaps[0].activity):
                await recordings.learn(draft, activity, rpe=answer)
            own = (each for each in request.gaps if each.activity or each.kind == request.figure)
            checked |= {each.name: each.day for each in own if today - each.day > SETTLES_AFTER}
        draft.put(CHECKED, checked)

    async with Requests[Request, list[Wellness] | float | None]() as requests:
        for request in await plan(person, garmin, access, gaps):
            requests.start(request, request.fetch)
        while requests.running:
            await person.store.change(partial(store, await requests.answers()))
    return shortfall((request.figure, error) for request, error in requests.failed.items())


def _unrated(workout: Workout) -> Recording | None:
    """Garmin's list leaves out the RPE, which is all there is to go by for lifting or without sensors."""
    if workout.rpe or (workout.sport != "strength" and (workout.avg_hr or workout.avg_power)):
        return None
    return next((each for each in workout.parts if each.source == "garmin" and not each.copy_of), None)


def _within_a_month(gaps: Iterable[Gap]) -> list[list[Gap]]:
    runs: list[list[Gap]] = []
    for each in sorted(gaps, key=lambda each: each.day, reverse=True):
        if runs and (runs[-1][0].day - each.day).days < MONTH:
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs
