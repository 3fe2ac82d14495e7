import json
from itertools import islice, product
from typing import get_args

import pytest

from app.training.exercises import Region
from app.training.sports import SPORTS
from tests.coach.followup.athlete import day, planned
from tests.coach.snapshot.test_snapshot import SECTIONS
from tests.harness import answer_of

LONG = "🏃" * 1000
PLACES = list(islice(product(get_args(Region.__value__), ("both", "right")), 30))


async def crowd(call, clock, places):
    """As much of everything as Spotter keeps, in the widest characters."""
    for offset, sport in enumerate(SPORTS):
        await call("log_workout", date=day(-offset % 7 - 6), sport=sport, duration_min=61, start_time=f"{offset}:00")
    sports = ("running", "cycling", "swimming", "tennis")
    for start in (0, 11):
        days = range(start, start + 11)
        await call("update_weekly_plan", workouts=[planned(d, s, 10, purpose=LONG[:120]) for d in days for s in sports])
    for number in range(12):
        await call("remember", kind="decision", text=f"{number}{LONG}"[:1000], reason=LONG, outcome=LONG)
        await call("save_race", name=f"{number}{LONG}"[:120], date=day(-number - 1), sport="running", priority="A")
        await call("propose_change", tool="update_athlete", arguments={"goals": str(number)}, reason=LONG)
        await call(
            "build_routine",
            name=f"{number}{LONG}"[:60],
            exercises=[{"exercise": "box jump", "set_count": 3, "reps": 5}],
        )
    await call("update_athlete", goals=LONG, notes=LONG, pregnant=True)
    clock.advance(days=7)
    for number, (region, side) in enumerate(places):
        await call("save_injury", region=region, side=side, severity=("severe", "moderate", "mild")[number % 3])
        await call("check_in", pain=4, region=region, side=side, ill=True, sleep_hours=3)
    await call("log_workout", date=day(7), start_time="12:00", sport="running", duration_min=10)


@pytest.mark.parametrize("injuries", [2, 30])
async def test_the_core_fits_6_kb_at_its_worst_and_loses_nothing_about_safety(world, clock, injuries):
    chat = await world.join(fitbod=world.fitbod.add_account(), garmin=world.garmin.add_account())
    async with chat.client() as client:

        async def call(tool, /, **arguments):
            return answer_of(await client.call_tool(tool, arguments))

        await crowd(call, clock, PLACES[:injuries])
    await world.settle()
    clock.advance(hours=1)
    world.fitbod.fail()
    world.garmin.fail("")
    [block] = (await chat.result("get_coaching_snapshot")).content
    assert len(block.text.encode()) <= 6000
    seen = json.loads(block.text)
    assert {each["source"] for each in seen["notices"]} == {"fitbod", "garmin"}
    shown = json.dumps(seen["injuries"]).lower()
    assert all(shown.count(region) >= 2 for region, _ in PLACES[:injuries])
    assert all(words in seen["brief"][0] for words in ("no work for the legs", "no running", "jumping", "doctor"))
    assert all(day(offset) in json.dumps(seen["conflicts"]) for offset in range(7, 22))
    assert seen["routines_in_conflict"]
    assert {"goals", "notes", "pregnant"} <= seen["athlete"].keys()
    assert seen["returning"]
    assert injuries > 2 or all(each["forbidden"] for each in seen["injuries"])
    assert {"load", "last_7_days", "season"} <= seen.keys()
    assert seen["anomalies"][0]["kind"] == "against_restriction"
    assert (seen["readiness"]["verdict"], seen["readiness"]["reasons"][0]) == ("rest", "Ill today: no training.")
    assert seen["left_out"]["decisions_due"] >= 9
    whole = await chat.call("get_coaching_snapshot", sections=SECTIONS)
    assert ("truncated" in whole, list(whole["sections"])) == (False, SECTIONS)
