"""Logging lifts as the chat does. The tests' today is 18 March 2026."""


def did(exercise, weight, reps, count=1, **more):
    return {"exercise": exercise, "sets": [{"weight": weight, "reps": reps, **more}] * count}


async def log(chat, day, *exercises, **more):
    return await chat.call("log_workout", date=f"2026-{day}", exercises=list(exercises), **more)


def by(key, rows):
    return {row[key]: row for row in rows}
