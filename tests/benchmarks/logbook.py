"""The cost of logging a workout, for someone with one year."""

from itertools import count
from statistics import median

from tests.benchmarks.meters import costs_ms, repeated
from tests.benchmarks.people import look_around, one_and_ten
from tests.benchmarks.report import report
from tests.benchmarks.tool_cases import twenty_sets

_ROUNDS, _WORKOUTS = 11, 6
_BARE_CALLS = 40  # for each workout


async def logbook(rig):
    """Each round has a new copy of the person, so that their month does not fill up with workouts."""
    rounds = []
    async with one_and_ten(rig) as (member, _):
        with rig.bare() as bare:
            for _ in range(_ROUNDS):
                async with member.stranger() as copy:
                    rounds.append(await _costs_ms(copy, *bare()))
    ours, base = map(median, zip(*rounds, strict=True))
    report("log_workout of 20 sets over the bare SDK's CPU", ours / base, 30, f"{ours:.1f} / {base:.2f} ms")


async def _costs_ms(member, bare_process, bare_call):
    await look_around(member)
    numbers = count()

    async def log():
        assert (await member.call("log_workout", **twenty_sets(member, next(numbers))))["status"] == "saved"

    works = [(member.rig.process, log), (bare_process, repeated(bare_call, _BARE_CALLS))]
    ours, bare_calls = await costs_ms(works, calls=_WORKOUTS, rounds=1)
    return ours, bare_calls / _BARE_CALLS
