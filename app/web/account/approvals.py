"""The account page's way to what is waiting for approval."""

from app.coach.proposals.stored import pending
from app.training.values import Json
from app.web.account.page import Section
from app.web.visits import Visit


async def _load(visit: Visit) -> Json:
    return {"waiting": len(await pending(visit.person.store, visit.person.now()))}


SECTION = Section("approvals", "Approvals", _load)
