"""Athletes and plans as a chat would write them. Days count from Wednesday 18 March 2026."""

from app.records import recordings
from app.training.workouts import Recording
from tests.training.plans.builders import day


def on(offset):
    return day(offset).isoformat()


def workout(offset, sport="running", intensity="easy", **rest):
    return {"date": on(offset), "sport": sport, "intensity": intensity, "purpose": "training", **rest}


def lifting(offset, *exercises, **rest):
    return workout(offset, "strength", "moderate", exercises=list(exercises), **rest)


def sets(exercise, count, weight, reps=5):
    return {"exercise": exercise, "set_count": count, "reps": reps, "weight": weight}


async def have_run(chat, km_by_day):
    """At 6:00 a km, stored in one go."""
    runs = [
        Recording(
            source="spotter", key=f"run{n}", sport="running", day=day(n), duration_s=km * 360, distance_m=km * 1e3
        )
        for n, km in km_by_day.items()
    ]
    await (await chat.person()).store.change(lambda draft: recordings.store(draft, "spotter", runs))


async def be_a_runner(chat, long_km=12):
    """Five weeks of 6 km on Tuesdays, 8 km on Thursdays and a long run on Sundays."""
    week = {-1: 6, -3: long_km, -6: 8}
    await have_run(chat, {offset - 7 * back: km for back in range(5) for offset, km in week.items()})


async def have_lifted(chat, offset, **sets_by_exercise):
    exercises = [
        {"exercise": name.replace("_", " "), "sets": [{"weight": weight, "reps": 5}] * count}
        for name, (count, weight) in sets_by_exercise.items()
    ]
    await chat.call("log_workout", date=on(offset), sport="strength", exercises=exercises)


async def plan(chat, *workouts, **more):
    return await chat.call("update_weekly_plan", workouts=list(workouts), **more)


async def refusals(chat, *workouts, **more):
    findings = await chat.findings("update_weekly_plan", workouts=list(workouts), **more)
    return [each for each in findings if each["level"] == "refuse"]


def codes(found):
    return [each["code"] for each in (found.get("findings", []) if isinstance(found, dict) else found)]
