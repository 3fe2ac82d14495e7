"""No arguments crash a tool: the `athlete` fixture fails on any crash. The drill of the same name sends many more."""

from collections import Counter
from random import Random

from app.gateway.tools import TOOLS
from tests.faults.arguments import Drawer
from tests.faults.calls import EVERYTHING, sensible_calls
from tests.faults.saved import opens_whole

LOOKS = ("get_coaching_snapshot", "get_athlete", "get_season", "get_week_brief", "get_training_load", "muscle_balance")


async def bombard(athlete, tools, rounds):
    """Counts the calls that worked. What they stored must then still be readable."""
    workouts = (await athlete.call("list_workouts", **EVERYTHING))["workouts"]
    routines = (await athlete.call("list_routines"))["routines"]
    ids = [*athlete.ids.values(), *(each["id"] for each in workouts + routines)]
    sensible, worked = sensible_calls(athlete.ids), Counter()
    for tool in tools:
        for seed in range(rounds):
            drawer = Drawer(Random(f"{tool} {seed}"), ids, odd=(0, 0, 0.1, 0.4)[seed % 4])
            arguments = drawer.arguments(TOOLS[tool].listing.input_schema, sensible.get(tool, {}))
            failed, text = await athlete.ask(tool, arguments)
            assert "fault of its own" not in text, (tool, arguments)
            worked[tool] += not failed
    for tool in LOOKS:
        await athlete.call(tool)
    assert (await athlete.browser.open("/account")).status == 200
    await opens_whole(athlete)
    return worked


async def test_no_tool_crashes_on_arguments_drawn_from_its_schema(athlete):
    worked = await bombard(athlete, TOOLS, rounds=4)
    assert worked.total() > len(TOOLS)
