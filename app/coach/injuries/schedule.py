"""The gate on a gym app's schedule: each routine as the app will ask for it, on its date, beside the plan."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from app.coach.planning import stored
from app.coach.strength import app_routines
from app.coach.strength.routines import routines_of
from app.providers.opengym.schedule import Schedule
from app.training.findings import Finding
from app.training.injuries.gate import Gate, refused
from app.training.plans.planned import PlannedWorkout
from app.training.routines import Routine
from app.vault.reading import Reader

_DAY = timedelta(days=1)
_WEEKDAYS_JUDGED = 8  # days from tomorrow: a week, and the day on which it meets the next


async def schedule_refusals(
    reader: Reader, gate: Gate, before: Schedule, changes: Mapping[date | int, Sequence[Routine] | None]
) -> list[Finding]:
    """`changes` are by date or weekday. None hands a date back to its weekday."""
    if not gate.injuries:
        return []
    known = {each.id: each for each in await routines_of(reader)}
    week = {day: [known[id] for id in ids] for day, ids in before.week.items()}
    week |= {day: list(routines or ()) for day, routines in changes.items() if isinstance(day, int)}
    coming = (gate.today + _DAY * ahead for ahead in range(1, _WEEKDAYS_JUDGED + 1))
    new: dict[date, Sequence[Routine]] = {day: week[day.weekday()] for day in coming if day.weekday() in changes}
    for day, routines in changes.items():
        if isinstance(day, date):
            new[day] = week.get(day.weekday(), ()) if routines is None else routines
    beside = {day + gap for day in new for gap in (-_DAY, _DAY)} - new.keys()
    kept = {day: [known[id] for id in before.on(day, gate.today)[0]] for day in beside if day >= gate.today}
    staying = [*await stored.between(reader, gate.today), *await _as_workouts(reader, kept)]
    return refused(gate.plan(await _as_workouts(reader, new), staying))


async def _as_workouts(reader: Reader, days: Mapping[date, Sequence[Routine]]) -> list[PlannedWorkout]:
    workouts = []
    for day, routines in days.items():
        for routine in routines:
            exercises = await app_routines.at_its_hardest(reader, routine)
            workouts.append(PlannedWorkout(id=f"{day} {routine.id}", day=day, sport="strength", exercises=exercises))
    return workouts
