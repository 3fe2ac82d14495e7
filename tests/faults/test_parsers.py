"""No reply crashes a provider's reader, or leaves something stored that later fails. The drill tries many more."""

from random import Random

import pytest

from app.training.sources import providers
from tests.coach.followup.athlete import day
from tests.faults.arguments import ODD
from tests.faults.calls import sensible_calls
from tests.faults.outages import reshaping
from tests.faults.saved import opens_whole
from tests.faults.test_damage import READS

VALUES = [*ODD, float("nan"), float("inf"), 1e14, -1e14, 0.4, 7, "7", "2026-03-10", "0001-01-01T00:00:00+23:59", [{}]]


def scrambled(node, random, share):
    """With so large a share of its values, at any depth, dropped or replaced."""
    if random.random() < share:
        return random.choice(VALUES)
    if isinstance(node, dict):
        return {key: scrambled(each, random, share) for key, each in node.items() if random.random() >= share / 3}
    return [scrambled(each, random, share) for each in node] if isinstance(node, list) else node


async def scramble(athlete, source, seed):
    random, line = Random(f"{source} {seed}"), athlete.lines[source]
    line.fault = reshaping(lambda reply: scrambled(reply, random, (0.02, 0.05, 0.15)[seed % 3]))
    await athlete.later(minutes=10)
    await athlete.ask("sync_sources", {"source": source, "full": True})
    calls = sensible_calls(athlete.ids)
    for tool, arguments in [*((tool, calls.get(tool, {})) for tool in READS), ("get_workout", {"date": day(-9)})]:
        _, text = await athlete.ask(tool, arguments)
        assert "damaged" not in text, tool
    await athlete.world.settle()
    assert line.struck
    await opens_whole(athlete)


@pytest.mark.parametrize("source", providers())
async def test_scrambled_replies_crash_nothing(athlete, source):
    await scramble(athlete, source, seed=1)
