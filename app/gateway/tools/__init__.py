"""Every tool, by name: the reads, then the writes. Each module here holds the tools of one subject."""

from importlib import import_module
from pkgutil import iter_modules

from app.gateway.tool import Tool

_FOUND = [
    member
    for module in iter_modules(__path__)
    for member in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(member, Tool)
]

TOOLS = {tool.name: tool for tool in sorted(_FOUND, key=lambda tool: not tool.read_only)}
