"""Someone who is coming back. The clock starts on Wednesday 18 March 2026."""

import json
from datetime import UTC, date, datetime, time

from tests.coach.followup.athlete import TODAY, did
from tests.coach.injuries.athlete import approve_on_page


def march(number):
    """As days from the clock's first."""
    return (date(2026, 3, 1) - TODAY).days + number - 1


def go_to(clock, number):
    clock.now = datetime.combine(date(2026, 3, number), time(12), UTC)


def sets(exercise, weight, reps=5):
    return [{"exercise": exercise, "set_count": 3, "reps": reps, "weight": weight}]


async def ran(chat, *offsets, minutes=48):
    for each in offsets:
        await did(chat, each, minutes=minutes, distance=minutes / 6)


async def lifted(chat, *offsets, **weights):
    exercises = [{"exercise": name, "sets": [{"weight": kg, "reps": 5}] * 3} for name, kg in weights.items()]
    for each in offsets:
        await did(chat, each, "strength", 45, exercises=exercises)


async def recovered(chat, onset="2026-02-26", region="calf", severity="moderate"):
    """From an injury, today. The usual onset makes 20 days away."""
    id = (await chat.call("save_injury", region=region, side="left", severity=severity, onset=onset))["id"]
    await approve_on_page(chat, await chat.call("save_injury", id=id, status="resolved"))
    return id


async def findings(chat, *workouts):
    """Of a plan that is tried and not saved."""
    result = await chat.result("update_weekly_plan", workouts=list(workouts), dry_run=True)
    return json.loads(result.content[0].text).get("findings", [])


async def verdict_on(chat, *workouts):
    """What the returns say of a plan: refuse, warn or pass."""
    codes = {(each["level"], each["code"]) for each in await findings(chat, *workouts) if "return" in each["code"]}
    assert codes <= {("refuse", "return_too_soon"), ("warn", "return_too_much")}
    return min((level for level, _ in codes), default="pass")


async def returning(chat):
    shown = (await chat.call("get_coaching_snapshot")).get("returning", [])
    return [(each["cause"], each["stage"], each["stage_ends"], each["ends"]) for each in shown]


def codes(answer):
    return [each["code"] for each in answer.get("findings", ())]
