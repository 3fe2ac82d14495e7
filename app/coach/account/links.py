"""The links that a person pastes into chats."""

from app.engine.arguments import Arguments, Name
from app.engine.person import Person, Services
from app.vault.credentials import LINK_KINDS, Credential, LinkGone

FIRST_LINK_NAME = "My first link"


class NewLink(Arguments):
    name: Name = "Unnamed link"
    read_only: bool = False


def address_of(services: Services, key: str) -> str:
    return f"{services.public_url}/mcp/{key}"


async def links_of(person: Person) -> list[Credential]:
    return await person.services.vault.credentials_of(person.store, LINK_KINDS)


async def add_link(person: Person, new: NewLink) -> str:
    key = await person.services.vault.issue(person.store, "read_link" if new.read_only else "link", new.name)
    return address_of(person.services, key)


async def replace_link(person: Person, digest: str) -> str:
    """A new address with the same name and rights. The old one stops working in the same transaction."""
    return address_of(person.services, await person.services.vault.replace_link(person.store, digest))


async def revoke_link(person: Person, digest: str) -> None:
    """A link that is already gone is an error: it may have been replaced by one that still works."""
    if all(link.digest != digest for link in await links_of(person)):
        raise LinkGone
    await person.services.vault.revoke(person.store, digest)
