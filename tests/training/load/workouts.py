"""Invented workouts and thresholds, dated backwards from one day."""

from datetime import date, timedelta
from itertools import count

from app.training.endurance.thresholds import Threshold, Thresholds
from app.training.workouts import Workout

TODAY = date(2026, 3, 18)
_ids = count()


def ago(days):
    return TODAY - timedelta(days=days)


def done(sport="running", minutes=None, km=None, days_ago=0, **measures):
    return Workout(
        id=f"workout_{next(_ids)}",
        sport=sport,
        day=ago(days_ago),
        duration_s=minutes and minutes * 60,
        distance_m=km and km * 1000,
        **measures,
    )


def known(days_ago=0, **figures):
    return Thresholds(
        Threshold(kind=kind, figure=figure, since=ago(days_ago), source="spotter") for kind, figure in figures.items()
    )
