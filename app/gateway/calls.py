"""One tool call, from raw arguments to the text that the chat model reads."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from mcp import MCPError, types
from mcp.types import CallToolResult, TextContent

from app.coach.account.changes import author_of
from app.coach.proposals.proposing import propose_for_approval
from app.coach.publishing import withdrawals
from app.coach.publishing.publish import Publication
from app.coach.undo.keeping import logged
from app.coach.undo.undoing import UndoRequest
from app.engine.arguments import Arguments
from app.engine.consent import NeedsApproval
from app.engine.person import Author, Notice, Person, WayIn
from app.engine.results import rendered
from app.errors import BadInput, Damaged, SpotterError, Unavailable
from app.gateway.schemas import parse, repaired
from app.gateway.tool import META, Tool
from app.gateway.tools import TOOLS
from app.logs import report_crash
from app.records.proposals import Call
from app.training.findings import Refused
from app.training.values import Json

CALL_SECONDS = 42  # chat clients give up at about 60, and then call again

_HOW_TO_WRITE: dict[WayIn, str] = {
    "link": "make a full link",
    "sign-in": 'connect this chat again and choose "Read and change". If it asks only to read, they can make a link',
}


async def call(
    person: Person, name: str, arguments: Json, *, may_write: bool, way_in: WayIn = "link", credential_id: str = ""
) -> CallToolResult:
    """`credential_id` is the link's digest, or the grant's id."""
    try:
        tool = _permitted(person, name, may_write, way_in)
        result = await _run(person, tool, arguments, may_write, partial(author_of, person, way_in, credential_id))
        return _text(rendered(result | {META: None, "notices": _notices(person) or None}), meta=result.get(META))
    except Refused as refusal:
        return _text(rendered({"error": str(refusal), "findings": refusal.findings}), failed=True)
    except SpotterError as error:
        damage = None if isinstance(error, Damaged) else _damage(person)
        return _text(f"{error} {damage}" if damage else str(error), failed=True)
    except Exception:
        return _text(report_crash("tool", name), failed=True)


async def call_or_raise(person: Person, tool: str, arguments: Json) -> Json:
    """A read tool's answer for a prompt or a resource, which can fail only with a protocol error.

    It goes the way of any call, so it has the same deadline, size limit and safe words for a failure.
    """
    result = await call(person, tool, arguments, may_write=False)
    [block] = result.content
    assert isinstance(block, types.TextContent)
    if result.is_error:
        raise MCPError(types.INTERNAL_ERROR, block.text)
    return dict(json.loads(block.text))


def _damage(person: Person) -> str:
    kinds = ", ".join(sorted(person.store.damage_met))
    return kinds and f"Stored records ({kinds}) are damaged, so data may be missing. The host can restore a backup."


def _notices(person: Person) -> list[Notice]:
    if message := _damage(person):
        person.notices.setdefault("damaged", Notice(state="damaged", message=message))
    return list(person.notices.values())


def _permitted(person: Person, name: str, may_write: bool, way_in: WayIn) -> Tool:
    if name not in TOOLS:
        raise BadInput(f"There is no such tool. The tools are: {', '.join(TOOLS)}.")
    if not may_write and not TOOLS[name].read_only:
        cure = f"{_HOW_TO_WRITE[way_in]} at {person.page('/account')}"
        raise BadInput(f"This {way_in} is read-only. The person can {cure}")
    return TOOLS[name]


async def _run(
    person: Person, tool: Tool, arguments: Json, may_write: bool, author: Callable[[], Awaitable[Author]]
) -> Json:
    request = parse(tool.arguments, tool.listing.input_schema, arguments)

    async def write() -> Json:  # the name is looked up in its turn, so that writes keep their order
        return await _write(replace(person, author=await author()), tool, request, arguments)

    try:
        async with asyncio.timeout(CALL_SECONDS):
            if tool.queued:
                return await person.queued(write)
            if may_write:
                return await withdrawals.around_read(person, lambda: tool.handler(person, request))
            return await tool.handler(person, request) | await withdrawals.outstanding(person)
    except TimeoutError:
        if not tool.queued:
            raise Unavailable("This took too long, most likely because a provider is slow. Try again.") from None
        return {"status": "pending", "note": "This is slow and goes on. Send the same call again to get its result."}


async def _write(person: Person, tool: Tool, request: Arguments, arguments: Json) -> Json:
    arguments = repaired(arguments, tool.listing.input_schema)
    write = partial(_write_or_propose, person, tool, request, arguments)
    # An undo marks the change that it takes back, and has no entry of its own.
    answer = await (write() if isinstance(request, UndoRequest) else logged(person, tool.name, arguments, write))
    if isinstance(request, Publication):  # it has just tried every withdrawal that is due
        return answer | await withdrawals.outstanding(person)
    return await withdrawals.after_write(person, answer)


async def _write_or_propose(person: Person, tool: Tool, request: Arguments, arguments: Json) -> Json:
    try:
        return await tool.handler(person, request)
    except NeedsApproval as stopped:
        held = Call(tool=tool.name, arguments=arguments)
        return await propose_for_approval(person, held, stopped, dry_run=bool(getattr(request, "dry_run", False)))


def _text(text: str, *, failed: bool = False, meta: Json | None = None) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=text)], is_error=failed, _meta=meta)
