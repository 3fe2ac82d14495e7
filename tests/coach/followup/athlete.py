"""Shorthand for living through days. The clock starts on Wednesday 18 March 2026."""

from datetime import date, timedelta

from app.coach.proposals.answering import approve

TODAY = date(2026, 3, 18)


def day(offset):
    return str(TODAY + timedelta(days=offset))


def planned(offset, sport="running", minutes=30, **more):
    if sport == "rest":
        return {"date": day(offset), "sport": "rest"}
    return {"date": day(offset), "sport": sport, "intensity": "easy", "purpose": "base", "duration_min": minutes} | more


async def plan(chat, *workouts):
    return await chat.call("update_weekly_plan", workouts=list(workouts))


async def did(chat, offset, sport="running", minutes=30, **more):
    return (await chat.call("log_workout", date=day(offset), sport=sport, duration_min=minutes, **more))["id"]


async def snapshot(chat, **arguments):
    return await chat.call("get_coaching_snapshot", **arguments)


async def raised(chat):
    return [(each["date"], each["kind"]) for each in (await snapshot(chat)).get("anomalies", [])]


async def loosen(chat, **injury):
    """As the person does on the signed-in page."""
    held = await chat.call("save_injury", **injury)
    await approve(await chat.person(), held["id"])
