"""Gathers what a plan is judged against, and the plan as it stands. Snapshots and reports start here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from app.coach.endurance.load import TrainingLoad, stored_load
from app.coach.exercises.personal import preferences_of
from app.coach.injuries.gate import first_judged_day, gate_on
from app.coach.person import PROFILE, Person
from app.coach.planning import stored
from app.coach.publishing.ledger import links
from app.coach.readiness.recovery import own_up, stored_diary
from app.coach.sources.connections import CONNECTIONS
from app.coach.sources.feeds import progress_of
from app.coach.sources.sync import refresh
from app.coach.workouts import history
from app.training.exercises import Catalogue
from app.training.plans import rules
from app.training.plans.checks import Review, review
from app.training.plans.pairing import Pairing, pair
from app.training.plans.planned import PlannedWorkout
from app.training.plans.situation import Situation
from app.training.recovery.readiness import readiness
from app.training.season.season import Place
from app.training.sports import Sport
from app.training.strength.history import lift_histories
from app.training.strength.one_rep_max import best_of, trend
from app.training.workouts import Workout
from app.vault.reading import Reader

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
    def place(self) -> Place:
        return self.situation.season.place(self.situation.today, self.situation.settings.templates)

    @property
    def planned_through(self) -> date | None:
        """None when the plan has run out."""
        return self.ahead[-1].day if self.ahead else None


async def outlook(person: Person) -> Outlook:
    """After refreshing stale sources."""
    await refresh_for_planning(person)
    return await stored_outlook(person.store, person.now())


async def refresh_for_planning(person: Person) -> None:
    await refresh(person, "workouts", "recovery", "fitness", "gyms", "injuries")
    await own_up(person)


async def stored_outlook(reader: Reader, now: datetime) -> Outlook:
    """The same without a refresh, as a draft needs it."""
    today = (await reader.read(PROFILE)).calendar.local(now).date()
    return await reader.derived(_outlook_on, today, await first_judged_day(reader, now))


async def _outlook_on(reader: Reader, today: date, judged_from: date) -> Outlook:
    calendar = (await reader.read(PROFILE)).calendar
    load, gate = await stored_load(reader, today), await reader.derived(gate_on, judged_from)
    done = [each.workout for each in load.scored]
    own_speeds = {sport: each.median_speed for sport, each in load.capacities.items() if each.median_speed}
    situation = Situation(
        today=today,
        gate=gate,
        calendar=calendar,
        done=done,
        hard_days=frozenset(each.workout.day for each in load.scored if each.hard),
        speeds=rules.ASSUMED_SPEEDS | own_speeds,
        one_rep_max_kg=await _one_rep_maxes(reader, done, gate.catalogue, today),
        readiness=readiness(await stored_diary(reader, today)),
        settings=await reader.read(stored.SETTINGS),
        season=await reader.read(stored.SEASON),
    )
    return Outlook(situation, load, await stored.between(reader, today))


async def paired(person: Person, situation: Situation, start: date, end: date) -> Pairing:
    """The planned workouts of these days beside what was done."""
    known_before, speeds = await synced_on(person, situation), tuple(situation.speeds.items())
    return await person.store.derived(_paired, start, end, situation.today, known_before, speeds)


async def _paired(
    reader: Reader, start: date, end: date, today: date, known_before: date, speeds: tuple[tuple[Sport, float], ...]
) -> Pairing:
    done = await history.stored(reader, start - _MARGIN, min(end + _MARGIN, today))
    pairing = pair(
        await stored.between(reader, start - _MARGIN, end + _MARGIN),
        done,
        today=today,
        synced_on=known_before,
        speeds=dict(speeds),
        links=await links(reader, done),
    )
    return Pairing(
        pairs=tuple(each for each in pairing.pairs if start <= each.planned.day <= end),
        unplanned=tuple(each for each in pairing.unplanned if start <= each.day <= end),
    )


async def synced_on(person: Person, situation: Situation) -> date:
    """The days before this one are fully known."""
    if "damaged" in person.notices:
        return date.min
    connections = await person.store.read(CONNECTIONS)
    days = [situation.today]
    for feed in person.services.feeds:
        connection = connections.get(feed.source)
        if "workouts" in feed.topics and connection and connection.state != "disconnected":
            synced_at = (await person.store.read(progress_of(feed))).synced_at
            days.append(situation.calendar.local(synced_at).date() if synced_at else date.min)
    return min(days)


async def _one_rep_maxes(
    reader: Reader, done: Sequence[Workout], catalogue: Catalogue, today: date
) -> dict[str, float]:
    """Not for a lift of one's own body: the weight that is added to it says little about its limit."""
    known = {id: each.starting_1rm_kg for id, each in (await preferences_of(reader)).items() if each.starting_1rm_kg}
    recent = (each for each in done if (today - each.day).days <= rules.ONE_REP_MAX_DAYS)
    for id, lift in lift_histories(recent, catalogue).items():
        if best := best_of(trend(lift)):
            known[id] = best.one_rep_max_kg
    return {id: kg for id, kg in known.items() if (exercise := catalogue.get(id)) and not exercise.bodyweight}
