"""Exports, and the other server that they are brought to."""

import json
import random
from contextlib import asynccontextmanager
from copy import deepcopy

from app.gateway.tools import TOOLS
from tests.coach.followup.athlete import day
from tests.faults.asking import ask
from tests.faults.calls import EVERYTHING, sensible_calls
from tests.harness import running
from tests.web.client import visiting

READS = [name for name, tool in TOOLS.items() if tool.read_only]
_STRANGE = {
    int: [0, -1, 1, 7, 99, 10**6, 10**14, 10**30, 0.5],
    float: [0, -1, 1e-20, 0.004, 1e6, 1e14, 1e308],
    str: ["", " ", "x", "../..", "<b>", "0001-01-01", "1900-01-01", "2200-12-31", "9999-12-31", "garmin", "\ud800"],
    bool: [True, False],
    list: [[], [{}], [[]]],
    dict: [{}, {"x": {}}],
}


@asynccontextmanager
async def another_server(athlete, folder):
    """Beside the same apps."""
    world = athlete.world
    async with running(world.clock, **world.settings | {"data_dir": folder, "pairing_rate": "1000/minute"}) as spotter:
        yield spotter


@asynccontextmanager
async def newcomer(spotter, **fields):
    async with visiting(spotter) as browser:
        yield await browser.pair(**fields)


async def export_of(browser):
    return (await browser.http.get("/account/export.json")).json()


async def restore(browser, export):
    await browser.upload(export if isinstance(export, bytes) else json.dumps(export).encode())
    return await browser.follow_import()


def content(export, name):
    return next(each["content"] for each in export["records"] if each["name"] == name)


async def stored(browser):
    """Each record's JSON, by name."""
    return {name: body for name, _, body in await (await browser.chat.person()).store.everything()}


def read_calls(ids):
    calls = sensible_calls(ids)
    return [
        *((tool, calls.get(tool, {})) for tool in READS),
        ("get_week_plan", {"start_date": day(-3), "end_date": day(10)}),
        ("get_recovery", {"start_date": day(-20), "end_date": day(2)}),
        ("get_bodyweight", EVERYTHING),
        ("get_workout", {"date": "2026-02-07"}),
        ("get_workout", {"date": "2026-03-10"}),
        ("get_routine", {"id": "Arms"}),
        ("preview_session", {}),
    ]


async def answers(browser, calls):
    """Whether each failed, and its text."""
    return [await ask(browser.spotter.http, browser.chat.url, tool, **arguments) for tool, arguments in calls]


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key), child
        yield from places(child, (*path, key))


def scrambled(export, seed, names=None):
    """With one value of one record made strange, removed or doubled."""
    chance, export = random.Random(seed), deepcopy(export)
    records = sorted(export["records"], key=lambda each: each["name"])
    record = chance.choice([each for each in records if names is None or each["name"].partition("/")[0] in names])
    (*path, key), old = chance.choice(list(places(record)))
    holder = record
    for step in path:
        holder = holder[step]
    how = chance.random()
    if how < 0.2:
        del holder[key]
    elif how < 0.3 and isinstance(holder, list):
        holder.append(old)
    else:
        holder[key] = chance.choice(_STRANGE.get(type(old), [0]) if how < 0.9 else [None, [], {}, "x", 1])
    return export
