"""Making an account, proving to own one, and deleting it."""

import re
from dataclasses import field, replace

from app.coach.account.links import FIRST_LINK_NAME, address_of
from app.engine import signing_in, sync
from app.engine.access import Account
from app.engine.arguments import Arguments, Name, Zone
from app.engine.connections import connect, is_held_by_another
from app.engine.connector import Connector
from app.engine.person import Person, Services
from app.records.profile import PROFILE
from app.training.profile import Profile
from app.training.sources import Source
from app.training.units import UnitSystem
from app.training.values import value
from app.vault import recovery, roster
from app.vault.credentials import NotAllowed

_CREDENTIAL = re.compile(r"(?:invite=|/mcp/)([\w-]{43})(?![^\W_])|(?<![\w-])([\w-]{43})(?![\w-])", re.ASCII)


class Newcomer(Arguments):
    """What is left out is taken from the first provider that knows it."""

    name: Name | None = None
    timezone: Zone | None = None
    units: UnitSystem | None = None


@value
class Joined:
    link: str = field(repr=False)
    account_key: str = field(repr=False)
    browser: str = field(repr=False)
    held_elsewhere: Source | None = None  # the app that they joined through, if it waits for leave to be moved here


async def join(services: Services, newcomer: Newcomer, invitation: str | None, device: str) -> Joined:
    _, issued = await services.vault.create_person(
        invitation,
        ("link", "account", "browser"),
        names={"link": FIRST_LINK_NAME, "browser": device},
        first_records=[(PROFILE, Profile(**newcomer.model_dump()))],
    )
    link = address_of(services, issued["link"])
    return Joined(link=link, account_key=issued["account"], browser=issued["browser"])


async def join_through(services: Services, newcomer: Newcomer, connector: Connector, code: str, device: str) -> Joined:
    """With an app's code in place of an invitation. The code is proved first, so a wrong one makes nobody."""
    account = await connector.sign_in({"code": code})
    assert isinstance(account, Account)
    joined = await join(services, newcomer, None, device)
    browser = await services.vault.unlock(joined.browser, ["browser"])
    assert browser
    person = Person(browser.store, services)
    if await is_held_by_another(person, connector.source, account):
        await signing_in.ask_to_move(person, connector.source, account)
        return replace(joined, held_elsewhere=connector.source)
    await connect(person, connector.source, account)
    await sync.start(person, connector.source)
    return joined


async def sign_in(services: Services, account_key: str, device: str) -> str:
    """A new browser credential."""
    if "/mcp/" in account_key:
        raise NotAllowed("That is a link for your chat, which cannot sign in. Use the account key that came with it.")
    account = await services.vault.unlock(credential_in(account_key), ["account"])
    if account is None:
        raise NotAllowed("That account key is wrong, or has been replaced. Paste all 43 characters of it.")
    return await services.vault.issue(account.store, "browser", device)


async def _require_account_key(person: Person, account_key: str) -> None:
    account = await person.services.vault.unlock(credential_in(account_key), ["account"])
    if account is None or account.store.person_id != person.store.person_id:
        raise NotAllowed("That is not this account's key, so nothing was changed. Paste all 43 characters of it.")


async def renew_account_key(person: Person, account_key: str, browser_digest: str) -> str:
    """Whoever had the old key may have signed in with it, so every other browser is signed out."""
    await _require_account_key(person, account_key)
    return await person.services.vault.renew_account_key(person.store, credential_in(account_key), browser_digest)


async def recover(services: Services, link: str, code: str) -> str:
    """A new account key. The link holds the data key, and the host's code says that its holder is its owner."""
    found = await services.vault.unlock(credential_in(link), ["link"])
    if found is None:
        raise NotAllowed("That is not a working full link. Copy it from your chat's connector settings.")
    return await recovery.redeem(services.vault, found.store, credential_in(code))


async def leave(person: Person, account_key: str) -> None:
    """Delete the account and all that it holds, for good."""
    await _require_account_key(person, account_key)
    await person.services.vault.delete_person(person.store)


async def readable_profile(person: Person) -> Profile:
    """An empty profile in place of a damaged one, which must not lock anyone out of their account."""
    [profile] = await person.store.read_each([PROFILE])
    return profile if isinstance(profile, Profile) else Profile()


async def label_of(person: Person) -> str:
    """What the host knows them by."""
    return await roster.label_of(person.services.vault.database, person.store.person_id)


def credential_in(pasted: str) -> str:
    """A key, code or invitation, without the address, words, punctuation or line breaks that were copied with it."""
    unbroken = "".join(pasted.split())
    found = [*_CREDENTIAL.finditer(pasted)] or [*_CREDENTIAL.finditer(unbroken)]
    return next((each[1] for each in found if each[1]), found[-1][2]) if found else unbroken
