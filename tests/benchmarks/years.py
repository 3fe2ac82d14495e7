"""Ten years against one, for every tool and page, by the server's CPU."""

import time
from dataclasses import dataclass
from functools import partial
from itertools import count
from statistics import median

from app.gateway.tools import TOOLS
from tests.benchmarks.meters import at_rest, cost_ms
from tests.benchmarks.page_cases import forms, page_cases
from tests.benchmarks.people import look_around, one_and_ten
from tests.benchmarks.report import report, say
from tests.benchmarks.rig import SNAPSHOT
from tests.benchmarks.tool_cases import INJURIES, tool_cases, twenty_sets

_TARGETS = {
    "period": {"warm": 1.5, "cold": 3},
    "all time": {"warm": 2.5, "after a workout": 2.5, "cold": 2.5},
    "every row": {"warm": None},
}
_FEWEST_ROUNDS, _MOST_ROUNDS, _ENOUGH_MS = 3, 9, 150
_FRESH_S = 120
_SHOWN = 15
_numbers = count()


@dataclass
class _Row:
    what: str
    year_ms: float
    decade_ms: float
    target: float | None

    @property
    def ratio(self):
        return self.decade_ms / self.year_ms

    @property
    def strain(self):
        return self.ratio / self.target if self.target else 0


async def years(rig, *words):
    """With words, only the cases whose name has one of them, and every line is shown."""
    rig.server.settings["oauth"] = "on"
    async with one_and_ten(rig) as members:
        connectors = members[0].offline.services.all_connectors.values()
        cases = [*tool_cases(), *page_cases(connectors), *INJURIES]
        chosen = [case for case in cases if not words or any(word in case.name for word in words)]
        assert chosen, f"No case has any of {words} in its name. They are: {[case.name for case in cases]}"
        for member in members:
            await look_around(member)
        rows = [row async for row in _measured(rig, chosen, members)]
        for member in members:
            assert "notices" not in await member.call(SNAPSHOT), "a provider was lost on the way"
    _show(rows, len(rows) if words else _SHOWN)
    forgotten = sorted({*TOOLS, *forms(connectors)} - {case.route for case in cases})
    report("tools and forms that have no case", len(forgotten), 0, ", ".join(forgotten))


async def _measured(rig, cases, members):
    fresh_until = 0
    for case in cases:
        if time.monotonic() > fresh_until:  # so that no source falls due in the middle of a case
            rig.make_stale()
            fresh_until = time.monotonic() + _FRESH_S
        for member in members:
            await _warm(case, member)
            await at_rest(rig.process, glance_s=0.05)
        for state, target in _TARGETS[case.span].items():
            yield _Row(f"{case.name}: {state}", *await _medians(partial(_STATES[state], case), members), target)


async def _medians(measure, members):
    """They take turns, so that both meet the same machine. A cheap call gets more rounds."""
    rounds = []
    while len(rounds) < _FEWEST_ROUNDS or (len(rounds) < _MOST_ROUNDS and sum(map(sum, rounds)) < _ENOUGH_MS):
        rounds.append([await measure(member) for member in members])
    return map(median, zip(*rounds, strict=True))


async def _warm(case, member):
    return await _cost_ms(case, member, await case.prepared(member, next(_numbers)))


async def _cold(case, member):
    arguments = await case.prepared(member, next(_numbers))
    await at_rest(member.rig.process)
    member.rig.make_cold()
    return await _cost_ms(case, member, arguments)


async def _after_a_workout(case, member):
    await member.call("log_workout", **twenty_sets(member, next(_numbers)))
    return await _warm(case, member)


async def _cost_ms(case, member, arguments):
    before = await member.revision()
    spent = await cost_ms(member.rig.process, partial(case.send, member, arguments))
    assert not case.writes or await member.revision() > before, f"{case.name} wrote nothing"
    return spent


_STATES = {"warm": _warm, "cold": _cold, "after a workout": _after_a_workout}


def _show(rows, fewest):
    """Every missed target, and at least so many lines, the furthest over its target first."""
    rows = sorted(rows, key=lambda row: -row.strain)
    shown = [row for place, row in enumerate(rows) if place < fewest or row.strain > 1 or not row.target]
    for row in shown:
        report(row.what, row.ratio, row.target, f"{row.decade_ms:.1f} / {row.year_ms:.1f} ms")
    if len(shown) < len(rows):
        say(f"and {len(rows) - len(shown)} more that met their targets")
