"""What a tool is: a function of the person and typed arguments, whose docstring is written for the chat model."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast, get_type_hints

from mcp import types

from app.coach.arguments import Arguments
from app.coach.person import Person
from app.gateway.schemas import schema_of
from app.training.values import Json

type Handler = Callable[[Person, Any], Awaitable[Json]]


@dataclass(frozen=True)
class Tool:
    handler: Handler
    hints: types.ToolAnnotations
    queued: bool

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
        description = " ".join((inspect.getdoc(self.handler) or "").split())
        schema = schema_of(self.arguments)
        return types.Tool(name=self.name, description=description, input_schema=schema, annotations=self.hints)


def reads(handler: Handler) -> Tool:
    return Tool(handler, types.ToolAnnotations(read_only_hint=True), queued=False)


def writes(
    *, destructive: bool, idempotent: bool, open_world: bool = False, queued: bool = True
) -> Callable[[Handler], Tool]:
    """`destructive`: it can overwrite or remove something. `open_world`: it can change something at a provider."""
    hints = types.ToolAnnotations(
        read_only_hint=False, destructive_hint=destructive, idempotent_hint=idempotent, open_world_hint=open_world
    )
    return lambda handler: Tool(handler, hints, queued)
