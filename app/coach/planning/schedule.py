"""The gym app's schedule: reading it, and putting routines on weekdays and dates."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Annotated

from pydantic import Field, WithJsonSchema

from app.coach.injuries.routine_checks import routine_findings
from app.coach.planning.situation import REST_OF_WEEK
from app.coach.planning.words import recurrence_named, recurrence_shown
from app.coach.strength.routines import find_routine
from app.engine import destinations
from app.engine.arguments import WEEKDAYS, Arguments, Name, resolved
from app.engine.connections import CONNECTIONS
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Outcome, send
from app.errors import BadInput
from app.records import history
from app.records.injury_gate import gate_of
from app.records.lifting_program import plan_ahead
from app.records.routines import GYM_APP_STATE, at_its_hardest, routines_of
from app.training.calendar import DAY
from app.training.findings import Finding, raise_if_refused, refusal, refused
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout
from app.training.plans.settings import Recurrence
from app.training.routines import Routine
from app.training.schedule import Assignment, Queue, Schedule, ScheduleChange
from app.training.sources import GYM_APP
from app.training.values import Json
from app.vault.reading import Draft, Reader

_WEEKDAYS_JUDGED = 8  # days from tomorrow: a week, and the day on which it meets the next


class DayEntry(Arguments):
    day: Annotated[Recurrence, resolved(recurrence_named), WithJsonSchema({"type": "string"})]
    routines: Annotated[list[Name], Field(max_length=5)] | None = None
    clear: bool = False


class ScheduleEntry(Arguments):
    days: Annotated[list[DayEntry], Field(min_length=1, max_length=100)]
    dry_run: bool = False


async def gym_schedule(person: Person, start: date, end: date) -> Json | None:
    """None without openGym."""
    if GYM_APP not in await person.store.read(CONNECTIONS):
        return None
    await refresh(person, "routines")
    return await _shown(person.store, start, end, await person.today())


async def set_gym_schedule(person: Person, entry: ScheduleEntry) -> Json:
    if GYM_APP not in await person.store.read(CONNECTIONS):
        raise BadInput(f"The schedule is openGym's, which is not connected. See {person.page('/account')}")
    await refresh(person, "routines", "workouts", "injuries")
    today, before = await person.today(), (await person.store.read(GYM_APP_STATE)).schedule
    assignments, findings = await _check_days(person.store, entry, today, await gate_of(person.store, person.now()))

    async def conclude(draft: Draft, _: str) -> Outcome:
        after = (await draft.read(GYM_APP_STATE)).schedule
        shown = {"gym_schedule": await _shown(draft, today, today + REST_OF_WEEK, today)}
        return Outcome(shown=shown, findings=(*findings, *_queue_findings(assignments, before, after)))

    deliver = destinations.deliver_to(person, GYM_APP, ScheduleChange(assignments=tuple(assignments)))
    return await send(person, deliver, conclude, dry_run=entry.dry_run)


async def _check_days(
    reader: Reader, entry: ScheduleEntry, today: date, gate: InjuryGate
) -> tuple[list[Assignment], tuple[Finding, ...]]:
    """Every check on a schedule is made here."""
    assignments, findings = [], []
    days = [each.day for each in entry.days]
    for each in entry.days:
        routines, faults = [], []
        for name in each.routines or ():
            try:
                routines.append(await find_routine(reader, name, among=GYM_APP))
            except BadInput as error:
                faults.append(str(error))
        dated = isinstance(each.day, date)
        rules = {
            "Give routines ([] for a rest day) or clear, one of the two.": (each.routines is None) != each.clear,
            "This day is given more than once.": days.count(each.day) > 1,
            "A routine is given twice.": len({one.id for one in routines}) < len(routines),
            f"That date is past: it is {today} for this person.": isinstance(each.day, date) and each.day < today,
            "openGym takes one routine on a date. Only a weekday can have several.": dated and len(routines) > 1,
        }
        faults += [message for message, broken in rules.items() if broken]
        item = str(recurrence_shown(each.day))
        findings += [refusal("bad_schedule", item, one) for one in faults]
        findings += [found for routine in routines for found in routine_findings(gate, routine.exercises)]
        assignments.append(Assignment(day=each.day, routines=None if each.clear else tuple(routines)))
    if not refused(findings):
        findings += await _injury_refusals(reader, gate, {each.day: each.routines for each in assignments})
    return assignments, raise_if_refused(list(dict.fromkeys(findings)))


async def _injury_refusals(
    reader: Reader, gate: InjuryGate, changes: Mapping[Recurrence, Sequence[Routine] | None]
) -> list[Finding]:
    """Each routine as the app will ask for it, on its date, beside the plan.

    `changes` are by date or weekday. None hands a date back to its weekday.
    """
    if not gate.can_refuse:
        return []
    before = (await reader.read(GYM_APP_STATE)).schedule
    known = {each.id: each for each in await routines_of(reader)}
    week = {day: [known[id] for id in ids] for day, ids in before.week.items()}
    week |= {day: list(routines or ()) for day, routines in changes.items() if isinstance(day, int)}
    coming = (gate.today + DAY * ahead for ahead in range(1, _WEEKDAYS_JUDGED + 1))
    new: dict[date, Sequence[Routine]] = {day: week[day.weekday()] for day in coming if day.weekday() in changes}
    for day, routines in changes.items():
        if isinstance(day, date):
            new[day] = week.get(day.weekday(), ()) if routines is None else routines
    beside = {day + gap for day in new for gap in (-DAY, DAY)} - new.keys()
    kept = {day: [known[id] for id in before.on(day, gate.today)[0]] for day in beside if day >= gate.today}
    staying = [*await plan_ahead(reader, gate.today, gate), *await _as_workouts(reader, kept)]
    return refused(gate.plan(await _as_workouts(reader, new), staying))


async def _as_workouts(reader: Reader, days: Mapping[date, Sequence[Routine]]) -> list[PlannedWorkout]:
    workouts = []
    for day, routines in days.items():
        for routine in routines:
            exercises = await at_its_hardest(reader, routine)
            workouts.append(PlannedWorkout(id=f"{day} {routine.id}", day=day, sport="strength", exercises=exercises))
    return workouts


def _queue_findings(assignments: Sequence[Assignment], before: Schedule, after: Schedule) -> list[Finding]:
    if not before.queue or all(isinstance(each.day, date) for each in assignments):
        return []
    code, message = (
        ("queue_comes_first", "A planner's queue is still running in openGym, and comes before the weekdays.")
        if after.queue
        else ("rotation_ended", "A fixed week takes the rotation's place. The person can start it again in openGym.")
    )
    return [Finding(level="warn", code=code, item=before.queue.label or "queue", message=message)]


async def _shown(reader: Reader, start: date, end: date, today: date) -> Json:
    schedule = (await reader.read(GYM_APP_STATE)).schedule
    named = {each.id: {"id": each.id, "name": each.name} for each in await routines_of(reader)}
    done = {
        (workout.day, id)
        for workout in await history.between(reader, start, end)
        for id in (workout.log.routine_ids if workout.log else ())
    }
    days = []
    for day in (start + timedelta(days=ahead) for ahead in range((end - start).days + 1)):
        ids, planned_by = schedule.on(day, today)
        routines = [named[id] | {"done": (day, id) in done or None} for id in ids]
        days.append({"date": day, "weekday": WEEKDAYS[day.weekday()], "routines": routines, "planned_by": planned_by})
    return {
        "days": days,
        "weekdays": {WEEKDAYS[day]: [named[id] for id in ids] for day, ids in schedule.week.items()},
        "queue": schedule.queue and _queue(schedule, schedule.queue, named, today),
        "note": "Nothing is scheduled in openGym. set_gym_schedule does that." if schedule == Schedule() else None,
    }


def _queue(schedule: Schedule, queue: Queue, named: dict[str, Json], today: date) -> Json:
    sessions, following = [], schedule.unpinned(today)[:1]
    for id, done in queue.sessions:
        pinned_to = None if done else schedule.pinned_to(id, today)
        state = "done" if done else "pinned" if pinned_to else "next" if id in following else "later"
        following = [] if state == "next" else following
        sessions.append(named[id] | {"state": state, "pinned_to": pinned_to})
    return {
        "label": queue.label,
        "is_rotation": queue.repeats,
        "starts_on": queue.starts_on,
        "waiting": bool(queue.starts_on and queue.starts_on > today),
        "complete": not queue.undone,
        "sessions": sessions,
    }
