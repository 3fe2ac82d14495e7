"""The chats that signed in by OAuth, and the one address that they all use."""

from app.engine.person import Person, Services
from app.errors import BadInput
from app.vault import grants
from app.vault.grants import Grant

MCP_PATH = "/mcp"
RESOURCE_METADATA_PATH = f"/.well-known/oauth-protected-resource{MCP_PATH}"


def mcp_address(services: Services) -> str:
    """What everyone pastes. It is also OAuth's resource and issuer."""
    return services.public_url + MCP_PATH


async def grants_of(person: Person) -> list[Grant]:
    return await grants.grants_of(person.services.vault, person.store)


async def revoke_grant(person: Person, id: str) -> None:
    if all(grant.id != id for grant in await grants_of(person)):
        raise BadInput("That chat’s access has already ended. Choose one from the list.")
    await grants.revoke(person.services.vault, person.store, id)
