"""Logging lifts as the chat does. The tests' today is 18 March 2026."""

from datetime import date, timedelta

TODAY = date(2026, 3, 18)


def did(exercise, weight, reps, count=1, **more):
    return {"exercise": exercise, "sets": [{"weight": weight, "reps": reps, **more}] * count}


async def log(chat, day, *exercises, **more):
    return await chat.call("log_workout", date=f"2026-{day}", exercises=list(exercises), **more)


def by(key, rows):
    return {row[key]: row for row in rows}


def ramp(exercise, *sets):
    """Each set is a weight and its reps."""
    return {"exercise": exercise, "sets": [{"weight": weight, "reps": reps} for weight, reps in sets]}


async def import_lifts(chat, workouts):
    """Many workouts at once: by how many days ago, the exercises as `did` gives them."""
    rows = [
        f"{TODAY - timedelta(days=ago)} 08:00:00,Gym,1h,{lift['exercise']},{place},{each['weight']},{each['reps']},0,0"
        for ago, lifts in workouts.items()
        for lift in lifts
        for place, each in enumerate(lift["sets"], 1)
    ]
    header = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds"
    await chat.import_file("\n".join([header, *rows, ""]), "kg")


def planned(*exercises, date="2026-03-19"):
    return {"date": date, "sport": "strength", "intensity": "moderate", "purpose": "Lift", "exercises": list(exercises)}


def verdicts(findings):
    """Without notes."""
    return [(each["level"], each["code"]) for each in findings or () if each["level"] != "note"]
