"""Invented lifting histories."""

from datetime import date, timedelta

from app.records.exercises import built_in_catalogue
from app.training.strength.history import lift_histories
from app.training.workouts import Lift, Set, Workout

TODAY = date(2026, 3, 18)


def sets(count, weight, reps, **more):
    return [Set(weight_kg=weight, reps=reps, **more)] * count


def workout(days_ago, *lifts):
    """Each lift is a name and its sets."""
    lifts = tuple(Lift(name=name, sets=tuple(done)) for name, done in lifts)
    return Workout(id=f"workout_{days_ago}", sport="strength", day=TODAY - timedelta(days=days_ago), lifts=lifts)


def histories(*workouts):
    return lift_histories(workouts, built_in_catalogue())


def history(name, *performances, every=3, ended=0):
    """One lift, done every few days."""
    last = len(performances) - 1
    done = [workout(ended + (last - index) * every, (name, each)) for index, each in enumerate(performances)]
    [only] = histories(*done).values()
    return only
