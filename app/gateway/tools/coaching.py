"""Tools for where things stand, how the plan went, and what the coach remembers."""

from app.coach.arguments import DateRange
from app.coach.followup import memory, remembering, report
from app.coach.person import Person
from app.coach.snapshot import core
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_coaching_snapshot(person: Person, query: core.SnapshotQuery) -> Json:
    """Call first in every conversation: local time, daily brief, injuries, readiness, last 7 days, plan, load. Ask
    about open anomalies once, then remember. sections: plan, workouts, load, sleep, recovery, strength, memory,
    goal_balance, patterns, sport_priority. refresh forces a sync."""
    return await core.get_coaching_snapshot(person, query)


@reads
async def get_compliance_report(person: Person, query: DateRange) -> Json:
    """Plan against reality (default last 7 days), weekly targets, safety notes, coming races, coaching score."""
    return await report.get_compliance_report(person, query)


@reads
async def get_coach_memory(person: Person, query: memory.MemoryQuery) -> Json:
    """Decisions, responses to training with their patterns, anomalies, proposals and injuries, past ones too."""
    return await memory.get_coach_memory(person, query)


@writes(destructive=True, idempotent=False)
async def remember(person: Person, note: remembering.Note) -> Json:
    """Add a note by kind, or change one by id. decision: text, reason; later outcome, status (active, completed,
    superseded, cancelled). response: text (the training), outcome, tolerated, load_change_pct, pattern (e.g.
    volume_tolerance, recovery_speed). anomaly: id, and status asked or their answer as text."""
    return await remembering.remember(person, note)
