"""What one line of the comparison of ten years with one is made of."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

# What an answer is about. One that holds every row, or asks a provider for them all, must grow with the years.
type Span = Literal["period", "all time", "every row"]


@dataclass(frozen=True)
class Case:
    """`arguments` may be a function of the member and a number that is new each time. What it calls is not measured."""

    route: str  # a tool, or a method and a path
    label: str = ""
    arguments: dict | Callable = field(default_factory=dict)
    span: Span = "period"
    writes: bool = False

    @property
    def name(self):
        return f"{self.route} {self.label}".strip()

    async def prepared(self, member, number):
        arguments = self.arguments(member, number) if callable(self.arguments) else self.arguments
        return await arguments if inspect.isawaitable(arguments) else arguments

    async def send(self, member, arguments):
        method, _, path = self.route.partition(" ")
        if path:
            await {"GET": member.get, "POST": member.post}[method](path, **arguments)
        elif self.writes:
            answer = await member.call(self.route, **arguments)
            done = "needs_approval" if self.route == "propose_change" else "saved"
            assert answer["status"] == done, f"{self.name}: {answer}"
        else:
            await member.call(self.route, **arguments)


def write(route, label, arguments, span="period"):
    return Case(route, label, arguments, span, writes=True)


def last(days, **more):
    return lambda member, _: {"start_date": member.day(1 - days), "end_date": member.day(0)} | more
