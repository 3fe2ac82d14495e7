"""Short ways to write plans and histories. Days count from Wednesday 18 March 2026."""

from datetime import date, timedelta
from itertools import count

from app.training.plans.planned import PlannedWorkout
from app.training.workouts import Workout

TODAY = date(2026, 3, 18)
_numbers = count()


def day(offset):
    return TODAY + timedelta(days=offset)


def _sized(minutes, km):
    return {"duration_s": minutes and minutes * 60, "distance_m": km and km * 1000}


def planned(offset, sport="running", minutes=None, km=None, **rest):
    rest = {"id": f"planned_{next(_numbers)}", "intensity": "easy", "purpose": "base", **rest}
    return PlannedWorkout(day=day(offset), sport=sport, **_sized(minutes, km), **rest)


def done(offset, sport="running", minutes=None, km=None, **rest):
    return Workout(id=f"workout_{next(_numbers)}", day=day(offset), sport=sport, **_sized(minutes, km), **rest)
