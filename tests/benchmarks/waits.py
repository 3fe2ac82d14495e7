"""Another person's slowest call during each heavy thing that someone with ten years can do.

Each is done by a new copy of them, who is cold and has no stored summaries yet.
"""

import asyncio
from functools import partial

from tests.benchmarks.bystander import standing_by
from tests.benchmarks.files import fitbod_export, garmin_archive
from tests.benchmarks.people import SECTIONS, look_around, one_and_ten
from tests.benchmarks.report import report
from tests.benchmarks.rig import SNAPSHOT
from tests.benchmarks.tool_cases import tool_cases, twenty_sets
from tests.benchmarks.transfers import MOST_WAIT, upload

_AFTERWARDS_S = 0.5  # for work that outlasts its answer
_EXPORTS = ("export.json", "sets.csv", "workouts.csv")


async def waits(rig):
    found = {}
    async with one_and_ten(rig) as (bystander, decade):
        for member in (bystander, decade):
            await look_around(member)
        await decade.get("/account/charts")
        for what, work in (await _heavy_things(decade)).items():
            async with decade.stranger() as stranger, standing_by(bystander.link) as found[what]:
                await work(stranger)
                await asyncio.sleep(_AFTERWARDS_S)
    idle_s = min(each.idle_s for each in found.values())  # a busy moment must not raise the baseline
    for what, each in sorted(found.items(), key=lambda pair: -max(pair[1].took_s)):
        each.idle_s = idle_s
        report(f"slowest call over idle, during {what}", each.slowest, MOST_WAIT, str(each))


async def _heavy_things(decade):
    export = (await decade.get("/account/export.json")).content
    questions = [case for case in tool_cases() if case.span == "all time"]
    return {
        "all-time questions": partial(_ask, questions),
        "a snapshot of all sections": lambda who: who.call(SNAPSHOT, sections=SECTIONS),
        "logging a workout": lambda who: who.call("log_workout", **twenty_sets(who, 0)),
        "ten-year charts": lambda who: who.get("/account/charts", period="10y"),
        **{file: partial(_download, file) for file in _EXPORTS},
        "a CSV import": partial(_import, fitbod_export(25_000, f"{decade.day(-1)} 12:00")),
        "an archive's import": partial(_import, garmin_archive(100)[0]),
        "a restore": partial(_restore, export),
        "a full sync": lambda who: who.call("sync_sources", full=True),
        "a change of zone": _move,
        "removing Garmin's history": lambda who: who.post("/account/apps/disconnect", source="garmin", history="drop"),
        "deleting the account": lambda who: who.post("/account/data/delete", account_key=who.keys["account"]),
    }


async def _ask(cases, member):
    for case in cases:
        await case.send(member, await case.prepared(member, 0))


async def _download(file, member):
    await member.get(f"/account/{file}")


async def _import(file, member):
    async with member.rig.server.visitor() as browser:
        await browser.fill("/signin", account_key=member.keys["account"])
        await upload(browser, file)


async def _restore(export, member):
    async with member.rig.server.visitor() as newcomer:
        page = await upload(await newcomer.pair(), export)
    assert page["restored"]


async def _move(member):
    await member.call("update_athlete", timezone="Pacific/Auckland")
    await member.call(SNAPSHOT)
    await member.call("get_personal_records")
