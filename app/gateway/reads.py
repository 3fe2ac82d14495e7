"""A read tool's answer for a prompt or a resource, which can fail only with a protocol error."""

import json

from mcp import MCPError, types

from app.coach.person import Person
from app.gateway.calls import call
from app.training.values import Json


async def read(person: Person, tool: str, arguments: Json) -> Json:
    """It goes the way of any call, so it has the same deadline, size limit and safe words for a failure."""
    result = await call(person, tool, arguments, may_write=False)
    [block] = result.content
    assert isinstance(block, types.TextContent)
    if result.is_error:
        raise MCPError(types.INTERNAL_ERROR, block.text)
    return dict(json.loads(block.text))
