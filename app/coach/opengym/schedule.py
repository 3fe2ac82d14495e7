"""The gym app's schedule: reading it, and putting routines on weekdays and dates."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from typing import Annotated

from pydantic import Field, WithJsonSchema

from app.coach.arguments import WEEKDAYS, Arguments, Name, day_named, resolved, weekday_named
from app.coach.injuries.gate import gate_of
from app.coach.injuries.lifting import routine_findings
from app.coach.injuries.schedule import schedule_refusals
from app.coach.opengym.feeds import STANDING
from app.coach.opengym.sending import deliver
from app.coach.person import Person
from app.coach.sources.connections import CONNECTIONS
from app.coach.sources.sync import refresh
from app.coach.strength.routines import find_routine, routines_of
from app.coach.workouts import history
from app.coach.writes import Outcome, send
from app.errors import BadInput
from app.providers.opengym.editing import Editing
from app.providers.opengym.schedule import REST, Queue, Schedule, set_date, set_weekdays
from app.training.findings import Finding, accepted
from app.training.injuries.gate import Gate, refused
from app.training.routines import Routine
from app.training.values import Json, value
from app.vault.reading import Draft, Reader

_WEEK = timedelta(days=6)


def _date_or_weekday(text: str) -> date | str:
    return day_named(text.strip()) if text.strip()[:1].isdigit() else weekday_named(text)


class DayEntry(Arguments):
    day: Annotated[date | str, resolved(_date_or_weekday), WithJsonSchema({"type": "string"})]
    routines: Annotated[list[Name], Field(max_length=5)] | None = None
    clear: bool = False


class ScheduleEntry(Arguments):
    days: Annotated[list[DayEntry], Field(min_length=1, max_length=100)]
    dry_run: bool = False


@value
class Assignment:
    day: date | int  # a date, or a weekday with Monday as 0
    routines: tuple[Routine, ...] | None  # none of them is a rest day; None hands a date back to the week


async def gym_schedule(person: Person, start: date, end: date) -> Json | None:
    """None without openGym."""
    if "opengym" not in await person.store.read(CONNECTIONS):
        return None
    await refresh(person, "routines")
    return await _shown(person.store, start, end, await person.today())


async def routines_on(reader: Reader, day: date, today: date) -> list[str]:
    return (await reader.read(STANDING)).schedule.on(day, today)[0]


async def set_gym_schedule(person: Person, entry: ScheduleEntry) -> Json:
    if "opengym" not in await person.store.read(CONNECTIONS):
        raise BadInput(f"The schedule is openGym's, which is not connected. See {person.page('/account')}")
    await refresh(person, "routines", "workouts", "injuries")
    today, before = await person.today(), (await person.store.read(STANDING)).schedule
    assignments, findings = await _checked(person.store, entry, today, await gate_of(person.store, person.now()))

    async def conclude(draft: Draft, _: str) -> Outcome:
        after = (await draft.read(STANDING)).schedule
        shown = {"gym_schedule": await _shown(draft, today, today + _WEEK, today)}
        return Outcome(shown=shown, findings=(*findings, *_queue_findings(assignments, before, after)))

    return await send(person, partial(deliver, person, partial(assign, assignments)), conclude, dry_run=entry.dry_run)


def assign(assignments: Sequence[Assignment], document: Editing) -> None:
    """Weekdays come first, since ending a rotation takes its pins off the dates."""
    ids = {each.day: each.routines and [routine.id for routine in each.routines] for each in assignments}
    if weekdays := {day: named or () for day, named in ids.items() if isinstance(day, int)}:
        set_weekdays(document, weekdays, document.context.today)
    for day, named in ids.items():
        if isinstance(day, date):
            set_date(document, day, None if named is None else named[0] if named else REST)


async def _checked(
    reader: Reader, entry: ScheduleEntry, today: date, gate: Gate
) -> tuple[list[Assignment], tuple[Finding, ...]]:
    """Every check on a schedule is made here."""
    assignments, findings = [], []
    days = [each.day for each in entry.days]
    for each in entry.days:
        routines, faults = [], []
        for name in each.routines or ():
            try:
                routines.append(await find_routine(reader, name, among="opengym"))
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
        findings += [Finding(level="refuse", code="bad_schedule", item=str(each.day), message=one) for one in faults]
        findings += [found for routine in routines for found in routine_findings(gate, routine.exercises)]
        day = each.day if isinstance(each.day, date) else WEEKDAYS.index(each.day)
        assignments.append(Assignment(day=day, routines=None if each.clear else tuple(routines)))
    if not refused(findings):
        changes = {each.day: each.routines for each in assignments}
        findings += await schedule_refusals(reader, gate, (await reader.read(STANDING)).schedule, changes)
    return assignments, accepted(list(dict.fromkeys(findings)))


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
    schedule = (await reader.read(STANDING)).schedule
    named = {each.id: {"id": each.id, "name": each.name} for each in await routines_of(reader)}
    done = {
        (workout.day, id)
        for workout in await history.stored(reader, start, end)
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
