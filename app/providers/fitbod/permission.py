"""Whether Spotter may write to Fitbod. Only the signed-in page changes it, so a chat cannot allow itself."""

from app.engine.connections import CONNECTIONS, Connection, reconnect_error
from app.engine.person import Person
from app.errors import BadInput
from app.vault.reading import Draft, Reader
from app.vault.records import Record

ALLOWED_FOR = Record("fitbod_writes", frozenset[str])  # the account, since another one's owner has not agreed


async def allowed(reader: Reader) -> bool:
    connection = await _connection(reader)
    return connection is not None and connection.account_id in await reader.read(ALLOWED_FOR)


async def allow(person: Person, wanted: bool) -> None:
    async def apply(draft: Draft) -> None:
        connection = await _connection(draft)
        if wanted and connection is None:
            raise BadInput("Fitbod is not connected. Connect it first, then allow writes.")
        draft.put(ALLOWED_FOR, frozenset([connection.account_id] if wanted and connection else []))

    await person.store.change(apply)


async def refusal_reason(person: Person) -> str | None:
    if await allowed(person.store):
        return None
    page = person.connect_page("fitbod")
    return f"Writes to Fitbod are off: they are untried on a live account. The person can allow them at {page} first."


async def require(person: Person) -> None:
    if await _connection(person.store) is None:
        raise reconnect_error(person, "fitbod", None)
    if why := await refusal_reason(person):
        raise BadInput(f'{why} Nothing was changed. To change it in Spotter alone, pass to="spotter".')


async def _connection(reader: Reader) -> Connection | None:
    connection = (await reader.read(CONNECTIONS)).get("fitbod")
    return connection if connection and connection.state != "disconnected" else None
