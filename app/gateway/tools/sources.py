"""Tools for the connected sources."""

from app.coach.arguments import Arguments
from app.coach.person import Person
from app.coach.sources import status
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_connections(person: Person, _: Arguments) -> Json:
    """Each source's state, freshness, coverage and gaps, and the page where the person connects or fixes it.
    Never ask for a password in chat."""
    return await status.get_connections(person)


@writes(destructive=False, idempotent=True, queued=False)
async def sync_sources(person: Person, request: status.SyncRequest) -> Json:
    """Refresh from the connected apps now, fill gaps in sleep, readiness and load, and import the baseline (body,
    zones, records, habits); the person's own entries stay. dry_run shows the cost. Reads refresh by themselves every
    5 minutes, so use it only at onboarding or for something just finished, edited or missing."""
    return await status.sync_sources(person, request)
