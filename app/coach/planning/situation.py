"""The plan as it stands, beside what it is judged against. Snapshots and reports start here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from app.coach.endurance.load import TrainingLoad, stored_load
from app.coach.recovery.diary import add_notices
from app.coach.sources import uploaded_through
from app.coach.strength.situation import situation_on
from app.engine.connections import connected
from app.engine.feeds import progress_of
from app.engine.person import Person
from app.engine.sync import refresh
from app.records import history, plan
from app.records.injury_gate import first_judged_day, gate_on
from app.records.lifting_program import plan_ahead
from app.records.profile import PROFILE
from app.records.published import links
from app.training.planned import PlannedWorkout
from app.training.plans.checks import Review, review
from app.training.plans.pairing import Pairing, pair
from app.training.plans.situation import Situation
from app.training.season.season import SeasonPosition
from app.training.sources import Source
from app.training.sports import Sport
from app.vault.reading import Reader

REST_OF_WEEK = timedelta(days=6)  # from a week's first day to its last
_MARGIN = timedelta(days=2)  # a workout at the edge of a range may have moved across it


@dataclass(frozen=True)
class Outlook:
    """The plan and the season today. Each answer is worked out when it is first asked for."""

    situation: Situation
    load: TrainingLoad
    ahead: Sequence[PlannedWorkout]  # from today on

    @cached_property
    def review(self) -> Review:
        return review(self.ahead, self.situation)

    @cached_property
    def position(self) -> SeasonPosition:
        return self.situation.season.position(self.situation.today, self.situation.settings.templates)

    @property
    def planned_through(self) -> date | None:
        """None when the plan has run out."""
        return self.ahead[-1].day if self.ahead else None


async def refreshed_outlook(person: Person) -> Outlook:
    """After refreshing stale sources."""
    await refresh_for_planning(person)
    return await stored_outlook(person.store, person.now())


async def refresh_for_planning(person: Person) -> None:
    await refresh(person, "workouts", "recovery", "fitness", "gyms", "injuries")
    await add_notices(person)


async def stored_outlook(reader: Reader, now: datetime) -> Outlook:
    """The same without a refresh, as a draft needs it."""
    today = (await reader.read(PROFILE)).calendar.local(now).date()
    return await reader.derived(_outlook_on, today, await first_judged_day(reader, now))


async def _outlook_on(reader: Reader, today: date, judged_from: date) -> Outlook:
    situation = await situation_on(reader, today, judged_from)
    return Outlook(situation, await stored_load(reader, today), await reader.derived(_ahead, today, judged_from))


async def _ahead(reader: Reader, today: date, judged_from: date) -> list[PlannedWorkout]:
    return await plan_ahead(reader, today, await reader.derived(gate_on, judged_from))


async def pair_with_done(person: Person, situation: Situation, start: date, end: date) -> Pairing:
    """The planned workouts of these days beside what was done."""

    async def paired(known_before: date) -> Pairing:
        days = start, end, situation.today, situation.gate.today, known_before
        return await person.store.derived(_pair_stored, *days, tuple(situation.speeds.items()), size=_size)

    pairing = await paired(await first_unsynced_day(person, situation))
    # What is missing from a damaged month was not missed.
    return await paired(date.min) if await history.damaged(person.store, start, end) else pairing


def _size(pairing: Pairing) -> int:
    return 700 * (len(pairing.pairs) + len(pairing.unplanned))


async def _pair_stored(
    reader: Reader,
    start: date,
    end: date,
    today: date,
    judged_from: date,
    known_before: date,
    speeds: tuple[tuple[Sport, float], ...],
) -> Pairing:
    done = await history.between(reader, start - _MARGIN, min(end + _MARGIN, today))
    ahead = {each.id: each for each in await reader.derived(_ahead, today, judged_from)}
    pairing = pair(
        [ahead.get(each.id, each) for each in await plan.between(reader, start - _MARGIN, end + _MARGIN)],
        done,
        today=today,
        synced_on=known_before,
        speeds=dict(speeds),
        links=await links(reader, done),
    )
    return within(pairing, start, end)


def within(pairing: Pairing, start: date, end: date = date.max) -> Pairing:
    return Pairing(
        pairs=tuple(each for each in pairing.pairs if start <= each.planned.day <= end),
        unplanned=tuple(each for each in pairing.unplanned if start <= each.day <= end),
    )


async def first_unsynced_day(person: Person, situation: Situation) -> date:
    """The days before this one are fully known."""
    if "damaged" in person.notices or await _any_withheld(person):
        return date.min
    days = [situation.calendar.local(at).date() if at else date.min for _, at in await last_workout_syncs(person)]
    return min([await uploaded_through(person, situation.done) or situation.today, *days])


async def _any_withheld(person: Person) -> bool:
    """Whether a source syncs, but leaves some workouts out."""
    feeds = [each for each in person.services.feeds if "workouts" in each.topics]
    short = [each for each in feeds if (await person.store.read(progress_of(each))).shortfall]
    return any([await connected(person, each.source) for each in short])


async def last_workout_syncs(person: Person) -> list[tuple[Source, datetime | None]]:
    """When each connected source last brought in its workouts, if it ever has."""
    return [
        (feed.source, (await person.store.read(progress_of(feed))).synced_at)
        for feed in person.services.feeds
        if "workouts" in feed.topics and await connected(person, feed.source)
    ]
