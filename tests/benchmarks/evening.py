"""An evening: a hundred people each call every 5 to 15 seconds, and three calls in ten write.

Two and a half minutes of it pass at twice the speed. Sources fall due every five, so those of half the people do.
"""

import asyncio
import json
import time
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import fmean, quantiles

from tests.benchmarks.company import PEOPLE, hundred
from tests.benchmarks.members import Member
from tests.benchmarks.meters import cost_ms, costs_ms, peak_mib, repeated
from tests.benchmarks.report import report
from tests.benchmarks.rig import SNAPSHOT
from tests.benchmarks.tool_cases import SQUAT, twenty_sets

_CALLS, _SPEED, _WRITING = 15, 2, 0.3
_PAUSE_S = (5, 15)
_READS = [
    (SNAPSHOT, {}),
    (SNAPSHOT, {}),
    ("get_training_load", {}),
    ("get_recovery", {}),
    ("get_week_plan", {}),
    ("list_workouts", {"limit": 5}),
    ("preview_session", {"program_day": "next"}),
    ("estimate_1rm", SQUAT),
    ("get_personal_records", {}),
    ("get_trend", {"metric": "hard_sets"}),
]


@dataclass
class _Guest:
    member: Member
    rng: Random
    took_s: list[float] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)
    read_backs: list = field(default_factory=list)  # for each write, a function that says whether it is there

    async def spend_the_evening(self):
        for number in range(_CALLS):
            await asyncio.sleep(self.rng.uniform(*_PAUSE_S) / _SPEED)
            began = time.perf_counter()
            try:
                await self._call(number)
            except Exception as error:
                self.errors.append(error)
            self.took_s.append(time.perf_counter() - began)

    async def _call(self, number):
        if self.rng.random() < _WRITING:
            self.read_backs.append(await self.rng.choice(_WRITES)(self.member, number))
        else:
            await self.member.rig.ask(self.member.link, *self.rng.choice(_READS))


async def evening(rig):
    async with hundred(rig) as members:
        guests = [_Guest(member, Random(number)) for number, member in enumerate(members)]
        await _arrive(members[::2])
        rig.make_stale()
        await _arrive(members[1::2])
        with rig.bare() as bare:
            [before] = await costs_ms([bare()], rounds=3)
            async with peak_mib(rig.process) as peak:
                spent = await cost_ms(rig.process, lambda: asyncio.gather(*map(_Guest.spend_the_evening, guests)))
            [after] = await costs_ms([bare()], rounds=3)
            spaced = await _cost_at_the_evenings_pace(*bare())
        await rig.server.restart()
        found = [await is_there() for guest in guests for is_there in guest.read_backs]
    took, errors = ([each for guest in guests for each in getattr(guest, name)] for name in ("took_s", "errors"))
    mean, base, percent = spent / len(took), (before + after) / 2, quantiles(took, n=100)
    detail = f"{mean:.1f} / {base:.2f} ms; p50 {percent[49]:.2f} s, p95 {percent[94]:.2f} s; {peak[-1]:.0f} MiB"
    report("an evening's mean CPU over the bare SDK's", mean / base, 30, detail)
    report("  over that of bare calls as far apart", mean / spaced, None, f"{mean:.1f} / {spaced:.2f} ms")
    report(f"  errors in {len(took):,} calls", len(errors), 0, repr(errors[0]) if errors else "")
    report(f"  of {len(found)} writes, not read back after a restart", found.count(False), 0)


async def _cost_at_the_evenings_pace(process, call):
    """A call costs more after a pause than in a loop, whoever serves it."""

    async def pause_and_call():
        await asyncio.sleep(fmean(_PAUSE_S) / _SPEED / PEOPLE)
        await call()

    return await cost_ms(process, repeated(pause_and_call, PEOPLE)) / PEOPLE


async def _arrive(members):
    """They have been here before, so whatever the server stores for these reads is there."""
    for member in members:
        for read in _READS:
            await member.rig.ask(member.link, *read)


async def _log_workout(member, number):
    id = (await member.call("log_workout", **twenty_sets(member, number)))["id"]

    async def is_there():
        workout = await member.call("get_workout", id=id)
        return workout["name"] == f"Workout {number}" and sum(len(each["sets"]) for each in workout["exercises"]) == 20

    return is_there


async def _weigh_in(member, number):
    day, weight = member.day(-number), 77.05 + number / 10
    await member.call("log_bodyweight", date=day, weight=round(weight, 2))
    return partial(_shows, member, f"{weight:.2f}", "get_bodyweight", start_date=day, end_date=day)


async def _check_in(member, number):
    day, notes = member.day(-number), f"Evening note {number}."
    await member.call("check_in", date=day, feeling="good", notes=notes)
    return partial(_shows, member, notes, "get_recovery", start_date=day, end_date=day)


async def _remember(member, number):
    text = f"Evening decision {number}."
    await member.call("remember", kind="decision", text=text, reason="Shifts")
    return partial(_shows, member, text, "get_coach_memory")


async def _shows(member, text, tool, **arguments):
    return text in json.dumps(await member.call(tool, **arguments))


_WRITES = (_log_workout, _log_workout, _log_workout, _weigh_in, _check_in, _remember)
