"""The tool for the gym app's schedule."""

from app.coach.opengym import schedule
from app.coach.person import Person
from app.gateway.tool import writes
from app.training.values import Json


@writes(destructive=True, idempotent=True, open_world=True)
async def set_gym_schedule(person: Person, entry: schedule.ScheduleEntry) -> Json:
    """Put openGym routines (ids or names) on days; other days stay. day is a weekday or a YYYY-MM-DD date.
    routines [] is rest; clear hands a date back to the week. Setting a weekday ends a running rotation."""
    return await schedule.set_gym_schedule(person, entry)
