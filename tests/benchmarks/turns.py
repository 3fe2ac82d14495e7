"""A hundred active people taking turns, against four."""

from functools import partial
from statistics import median

from tests.benchmarks.company import hundred
from tests.benchmarks.meters import cost_ms, peak_mib
from tests.benchmarks.report import report
from tests.benchmarks.rig import SNAPSHOT

_TOOLS = (SNAPSHOT, "get_training_load")
_ROUNDS = 3


async def turns(rig):
    async with hundred(rig) as everyone:
        rig.stop_clock()  # so that no source falls due
        four = everyone[:4]
        async with peak_mib(rig.process) as peak:
            await _take_turns(everyone)
            rounds = []
            for _ in range(_ROUNDS):
                many = await _cost_of_a_call(rig, everyone)
                await _take_turns(four)
                rounds.append((many, await _cost_of_a_call(rig, four * 10)))
    many, few = map(median, zip(*rounds, strict=True))
    report("100 people taking turns, over 4: CPU of a call", many / few, 1.5, f"{many:.1f} / {few:.1f} ms")
    report("  peak MiB", peak[-1], 300, f"from {peak[0]:.0f}")


async def _cost_of_a_call(rig, members):
    return await cost_ms(rig.process, partial(_take_turns, members)) / (len(members) * len(_TOOLS))


async def _take_turns(members):
    for tool in _TOOLS:
        for member in members:
            await member.call(tool)
