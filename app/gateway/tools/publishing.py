"""The tool that sends the plan out."""

from app.coach.person import Person
from app.coach.publishing import publish
from app.gateway.tool import writes
from app.training.values import Json


@writes(destructive=True, idempotent=True, open_world=True)
async def publish_plan(person: Person, request: publish.Publication) -> Json:
    """Send the plan (default: today on) to the watch, and lifting to openGym, or withdraw it. Sends only changes."""
    return await publish.publish_plan(person, request)
