"""Garmin's share of `sync_sources`: holes in sleep, readiness, load and weight, such as after a watch synced late."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from app.engine.access import Access
from app.engine.connections import CONNECTIONS, require_current, using
from app.engine.connector import FilledGaps
from app.engine.feeds import PROFILE_WEIGHT, Shortfall, progress_of
from app.engine.person import Person
from app.errors import SpotterError
from app.providers.garmin.api import Garmin
from app.providers.garmin.api.fitness import PROFILE
from app.providers.garmin.api.listing import PAGE_SIZE
from app.providers.garmin.api.series import MAX_RANGE_DAYS
from app.providers.garmin.feeds import CHECKED, FitnessFeed, RangeFeed
from app.providers.garmin.pulls import Requests, shortfall
from app.records import history, recordings, weigh_ins, wellness
from app.training.body import WeighIn
from app.training.recovery.days import Wellness
from app.training.values import Json, value
from app.training.workouts import Recording, Workout
from app.vault.reading import Draft

LOOK_BACK = timedelta(days=90)
SETTLES_AFTER = timedelta(days=7)  # what is still missing by then is not asked for again
WORKOUTS_AT_ONCE = 20
FILL_WAIT_S = 10
_DATES_SHOWN = 7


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
class GapRequest:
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
    for workout in reversed(await history.between(person.store, today - LOOK_BACK, today)):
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


async def _plan(person: Person, garmin: Garmin, access: Access, gaps: Iterable[Gap]) -> list[GapRequest]:
    """A night that came late brings the rest of its day, so every figure is read for it."""
    open_gaps = [each for each in gaps if not each.checked]
    requests = []
    for series in await garmin.ranges(access, await person.today()).recovery():
        for run in _within_a_month(each for each in open_gaps if each.kind in ("sleep", series.name)):
            fetch = partial(series.read, run[-1].day, run[0].day)
            requests.append(GapRequest(figure=series.name, gaps=tuple(run), fetch=fetch))
    rated = [
        GapRequest(figure="RPE", gaps=(each,), fetch=partial(garmin.rpe, access, each.activity))
        for each in open_gaps
        if each.activity
    ]
    return requests + rated[:WORKOUTS_AT_ONCE]


async def fill(person: Person, garmin: Garmin) -> FilledGaps:
    before = await find(person)
    try:
        async with asyncio.timeout(FILL_WAIT_S):
            short = await using(person, "garmin", partial(_fetch, person, garmin, before))
            problem = short.message if short else None
            await using(person, "garmin", partial(_take_profile_weight, person, garmin))
    except (SpotterError, TimeoutError) as error:
        problem = str(error) or "Garmin is slow, so some gaps are left. Call again to go on."
    left = {each.name for each in await find(person)}
    filled = (replace(each, checked=False) for each in before if each.name not in left)
    return FilledGaps(shown=shown(filled), problem=problem)


async def _fetch(person: Person, garmin: Garmin, gaps: list[Gap], access: Access) -> Shortfall | None:
    connection, today = (await person.store.read(CONNECTIONS))["garmin"], await person.today()

    async def store(answers: dict[GapRequest, list[Wellness] | float | None], draft: Draft) -> None:
        await require_current(draft, "garmin", connection.id)
        checked = {name: day for name, day in (await draft.read(CHECKED)).items() if today - day <= LOOK_BACK}
        for request, answer in answers.items():
            if isinstance(answer, list):
                await wellness.store(draft, "garmin", answer)
            elif answer and (activity := request.gaps[0].activity):
                await recordings.set_rpe(draft, activity, rpe=answer)
            own = (each for each in request.gaps if each.activity or each.kind == request.figure)
            checked |= {each.name: each.day for each in own if today - each.day > SETTLES_AFTER}
        draft.put(CHECKED, checked)

    async with Requests[GapRequest, list[Wellness] | float | None]() as requests:
        for request in await _plan(person, garmin, access, gaps):
            requests.start(request, request.fetch)
        while requests.running:
            await person.store.change(partial(store, await requests.answers()))
    return shortfall((request.figure, error) for request, error in requests.failed.items())


async def count_requests(person: Person, garmin: Garmin, full: bool, access: Access) -> Json:
    """The refresh is an estimate: Garmin does not say how many activities there are."""
    activities = (await recordings.coverage(person.store, "garmin")).workouts
    refresh = activities // PAGE_SIZE + 3  # a page to begin, one that overlaps, and an empty one to end
    for feed in person.services.feeds:
        if isinstance(feed, RangeFeed | FitnessFeed):
            cursor = (await person.store.read(progress_of(feed))).cursor
            refresh += await feed.cost(person, access, cursor, full or not feed.sees_old_edits)
    return {"refresh_about": refresh, "gaps": len(await _plan(person, garmin, access, await find(person)))}


async def _take_profile_weight(person: Person, garmin: Garmin, access: Access) -> None:
    """The profile's weight has no date and may be years old, so it stands only where no source knows another."""
    connection, today = (await person.store.read(CONNECTIONS))["garmin"], await person.today()
    read = (await garmin.fitness(access, today)).get(PROFILE)
    if read is None or await weigh_ins.latest_body(person.store) or not (weight_kg := (await read()).weight_kg):
        return

    async def store(draft: Draft) -> None:
        await require_current(draft, "garmin", connection.id)
        weigh_in = WeighIn(source="garmin", key=PROFILE_WEIGHT, day=today, weight_kg=weight_kg)
        await weigh_ins.store(draft, "garmin", [weigh_in])

    await person.store.change(store)


def _unrated(workout: Workout) -> Recording | None:
    """Garmin's list leaves out the RPE, which is all there is to go by for lifting or without sensors."""
    if workout.rpe or (workout.sport != "strength" and (workout.avg_hr or workout.avg_power)):
        return None
    return next((each for each in workout.parts if each.source == "garmin" and not each.copy_of), None)


def _within_a_month(gaps: Iterable[Gap]) -> list[list[Gap]]:
    runs: list[list[Gap]] = []
    for each in sorted(gaps, key=lambda each: each.day, reverse=True):
        if runs and (runs[-1][0].day - each.day).days < MAX_RANGE_DAYS:
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs
