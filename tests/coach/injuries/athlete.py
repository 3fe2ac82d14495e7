"""What the athlete does themselves, signed in."""

from app.coach.injuries.views import open_injuries
from app.coach.proposals.answering import approve

ACHILLES = {"region": "achilles", "side": "left"}


async def approve_on_page(chat, proposal):
    assert proposal["status"] == "needs_approval", proposal
    person = await chat.person()
    return await person.queued(lambda: approve(person, proposal["id"]))


async def hurt(chat, severity="moderate", region="achilles", **rest):
    return (await chat.call("save_injury", region=region, side="left", severity=severity, **rest))["id"]


async def injuries(chat):
    return await open_injuries((await chat.person()).store)


async def forbidden(chat):
    return {tag for each in await injuries(chat) for tag in each.get("forbidden") or ()}
