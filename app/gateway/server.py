"""The one MCP server that serves everyone. The gate has already put the caller on each request."""

from dataclasses import dataclass
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from app import __version__
from app.coach.person import Person
from app.gateway import prompts, resources
from app.gateway.calls import call
from app.gateway.instructions import INSTRUCTIONS
from app.gateway.tools import TOOLS


@dataclass(frozen=True)
class Caller:
    person: Person
    may_write: bool


def build_server() -> Server[Any]:
    return Server(
        "spotter",
        title="Spotter",
        version=__version__,
        instructions=INSTRUCTIONS,
        get_tool_input_schema=lambda name: TOOLS[name].listing.input_schema if name in TOOLS else None,
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
        on_list_resources=_list_resources,
        on_list_resource_templates=_list_resource_templates,
        on_read_resource=_read_resource,
    )


def _caller_of(context: ServerRequestContext[Any]) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.state.caller
    return caller


async def _list_tools(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
    may_write = _caller_of(context).may_write
    return types.ListToolsResult(tools=[tool.listing for tool in TOOLS.values() if may_write or tool.read_only])


async def _call_tool(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
    caller = _caller_of(context)
    return await call(caller.person, params.name, params.arguments or {}, may_write=caller.may_write)


async def _list_prompts(*_: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=prompts.LISTED)


async def _get_prompt(
    context: ServerRequestContext[Any], params: types.GetPromptRequestParams
) -> types.GetPromptResult:
    caller = _caller_of(context)
    return await prompts.get_prompt(caller.person, params.name, params.arguments or {}, may_write=caller.may_write)


async def _list_resources(*_: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=resources.LISTED)


async def _list_resource_templates(*_: object) -> types.ListResourceTemplatesResult:
    """There are none, but clients ask any server that has resources."""
    return types.ListResourceTemplatesResult(resource_templates=[])


async def _read_resource(
    context: ServerRequestContext[Any], params: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    return await resources.read_resource(_caller_of(context).person, params.uri)
