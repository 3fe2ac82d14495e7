"""A lifter on a program, as their chat would speak for them."""

from app.coach.guide.topics import topics
from tests.coach.planning.builders import on, workout

SQUAT, BENCH, ROW = "Barbell Back Squat", "Barbell Bench Press", "Barbell Row"
PRESS, DEADLIFT, PULLDOWN = "Barbell Overhead Press", "Barbell Deadlift", "Lat Pulldown"
GUIDE = {each["goal"]: each for each in topics()["lifting_programs"].content["programs"]}
STRONGLIFTS, WENDLER = GUIDE["StrongLifts 5x5"], GUIDE["5/3/1 with Boring But Big"]


def lift(exercise, weight=None, increment=None, **more):
    return {"exercise": exercise, "weight": weight, "increment": increment, **more}


def day(name, *exercises):
    return {"name": name, "exercises": [{"exercise": exercise, "scheme": scheme} for exercise, scheme in exercises]}


async def start_stronglifts(chat, **more):
    lifts = [lift(SQUAT, 80), lift(BENCH, 55), lift(ROW, 50), lift(PRESS, 35), lift(DEADLIFT, 100, 5)]
    return await chat.call("save_program", **STRONGLIFTS, lifts=lifts, **more)


async def start_wendler(chat, **more):
    lifts = [lift(SQUAT, 142.5, 5), lift(BENCH, 100, 2.5), lift(PRESS, 60, 2.5), lift(DEADLIFT, 170, 5)]
    return await chat.call("save_program", **WENDLER, lifts=lifts, **more)


def did(exercise, weight, *reps):
    return {"exercise": exercise, "sets": [{"weight": weight, "reps": each} for each in reps or [5] * 5]}


async def log(chat, offset, *exercises, **more):
    return (await chat.call("log_workout", date=on(offset), sport="strength", exercises=list(exercises), **more))["id"]


def planned(offset, program_day="next", **more):
    return workout(offset, "strength", "moderate", program_day=program_day, **more)


def weights(shown):
    return [each.get("weight") for each in shown["exercises"]]


async def week(chat):
    return [
        (each.get("name"), *weights({"exercises": []} | each))
        for each in (await chat.call("get_week_plan"))["workouts"]
    ]


async def tracks(chat):
    shown = (await chat.call("get_season"))["lifting_program"]["tracks"]
    return {each["exercise"]: (each.get("weight"), each["stage"], each["misses"]) for each in shown}
