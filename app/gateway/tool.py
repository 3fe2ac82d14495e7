"""What a tool is: a function of the person and typed arguments, under its own name, and a text for the chat model."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast, get_type_hints

from mcp import types

from app.engine.arguments import Arguments
from app.engine.person import Person
from app.gateway.schemas import schema_of
from app.training.values import Json

type ToolHandler = Callable[[Person, Any], Awaitable[Json]]

META = "_meta"  # under this key, a handler returns what is for its view and not for the chat model


@dataclass(frozen=True)
class Tool:
    handler: ToolHandler
    description: str
    hints: types.ToolAnnotations
    queued: bool
    view: str | None = None  # the address of the MCP App that shows its result

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def read_only(self) -> bool:
        return bool(self.hints.read_only_hint)

    @cached_property
    def arguments(self) -> type[Arguments]:
        _person, arguments, _result = get_type_hints(self.handler).values()
        return cast(type[Arguments], arguments)

    @cached_property
    def listing(self) -> types.Tool:
        return types.Tool(
            name=self.name,
            description=self.description,
            input_schema=schema_of(self.arguments),
            annotations=self.hints,
            # The second key is deprecated, but older chats know only that.
            _meta={"ui": {"resourceUri": self.view}, "ui/resourceUri": self.view} if self.view else None,
        )


def reads(handler: ToolHandler, description: str, *, view: str | None = None) -> Tool:
    return Tool(handler, description, types.ToolAnnotations(read_only_hint=True), queued=False, view=view)


def writes(
    handler: ToolHandler,
    description: str,
    *,
    destructive: bool = True,
    idempotent: bool = True,
    open_world: bool = False,
    queued: bool = True,
) -> Tool:
    """`destructive`: it can overwrite or remove something. `open_world`: it can change something at a provider."""
    hints = types.ToolAnnotations(
        read_only_hint=False, destructive_hint=destructive, idempotent_hint=idempotent, open_world_hint=open_world
    )
    return Tool(handler, description, hints, queued)
