"""The cost of logging a workout, for someone with one year."""

from itertools import count

from tests.benchmarks.meters import costs_ms, repeated
from tests.benchmarks.people import look_around, one_and_ten
from tests.benchmarks.report import report
from tests.benchmarks.tool_cases import twenty_sets

_BARE_CALLS = 40  # for each workout


async def logbook(rig):
    async with one_and_ten(rig) as (member, _):
        await look_around(member)
        numbers = count()

        async def log():
            assert (await member.call("log_workout", **twenty_sets(member, next(numbers))))["status"] == "saved"

        with rig.bare() as bare:
            process, call = bare()
            bare_calls, ours = await costs_ms([(process, repeated(call, _BARE_CALLS)), (rig.process, log)], calls=3)
    base = bare_calls / _BARE_CALLS
    report("log_workout of 20 sets over the bare SDK's CPU", ours / base, 30, f"{ours:.1f} / {base:.2f} ms")
