"""Short ways to write plans and histories. Days count from Wednesday 18 March 2026."""

from datetime import date, datetime, timedelta
from itertools import count

from app.records.exercises import built_in_catalogue
from app.training.injuries.gate import InjuryGate
from app.training.injuries.injury import Injury
from app.training.planned import PlannedWorkout
from app.training.plans.situation import Situation
from app.training.season.races import Race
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


def runner(long_km=12):
    """Five weeks at 6:00 a km: 8 km on Thursdays, a long run on Sundays and 6 km on Tuesdays."""
    week = {-6: 8, -3: long_km, -1: 6}
    return [done(n - 7 * back, minutes=km * 6, km=km) for back in range(4, -1, -1) for n, km in week.items()]


def situation(history=(), today=TODAY, injuries=(), **rest):
    history = sorted(history, key=lambda each: each.day)
    gate = InjuryGate(today=today, catalogue=built_in_catalogue(), injuries=tuple(injuries))
    return Situation(today=today, gate=gate, done=history, **rest)


def injury(region, severity):
    return Injury(id="injury_1", region=region, severity=severity, recorded_at=datetime(2026, 3, 18))


def race(offset, km=21.1, **rest):
    rest = {"id": f"race_{next(_numbers)}", "name": "Race", "sport": "running", "priority": "A", **rest}
    return Race(day=day(offset), distance_m=km and km * 1000, **{"entered_on": TODAY, **rest})


def verdicts(findings):
    return [(each.level, each.code) for each in findings]
