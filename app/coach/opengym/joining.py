"""Becoming a person here with an openGym pairing code in place of an invitation."""

from app.coach.account import joining
from app.coach.account.joining import Joined, Newcomer
from app.coach.person import Person, Services
from app.coach.sources import sync
from app.coach.sources.connections import connect


async def join(services: Services, newcomer: Newcomer, code: str, device: str) -> Joined:
    """The code is proved first, so a wrong one makes nobody."""
    assert services.opengym
    account = await services.opengym.sign_in(code)
    joined = await joining.join(services, newcomer, None, device)
    browser = await services.vault.unlock(joined.browser, ["browser"])
    assert browser
    person = Person(browser.store, services)
    await connect(person, "opengym", account)
    await sync.start(person, "opengym")
    return joined
