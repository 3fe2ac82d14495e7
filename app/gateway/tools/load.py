"""Tools for training load and recovery."""

from app.coach.arguments import DateRange
from app.coach.endurance import load_views
from app.coach.person import Person
from app.coach.readiness import check_ins, recovery_views
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_training_load(person: Person, query: load_views.LoadQuery) -> Json:
    """Fitness (CTL), fatigue (ATL), form, acute:chronic ratio, monotony, intensity split and capacity, overall and
    per sport, as of end_date; weekly rows from start_date. 100 points is an hour at threshold, lifting included.
    Never call a ratio safe."""
    return await load_views.get_training_load(person, query)


@reads
async def get_recovery(person: Person, query: DateRange) -> Json:
    """Today's readiness verdict with reasons, baselines, and a row a day (default 7): sleep, HRV, resting heart
    rate, stress, steps, check-ins. A night is dated by waking."""
    return await recovery_views.get_recovery(person, query)


@writes(destructive=True, idempotent=True, open_world=True)
async def check_in(person: Person, entry: check_ins.CheckInEntry) -> Json:
    """Record how the person is (default today); adds to that day. Returns today's readiness. soreness, pain and rpe
    are 0-10. pain needs its region, one a call. rpe rates the day's workout."""
    return await check_ins.check_in(person, entry)
