from datetime import UTC, date, datetime, timedelta
from itertools import count

from app.records.exercises import built_in_catalogue
from app.training.findings import refused
from app.training.injuries.gate import InjuryGate
from app.training.injuries.injury import Injury
from app.training.planned import PlannedWorkout
from app.training.routines import Prescription
from app.training.workouts import Workout

TODAY = date(2026, 3, 18)
_ids = count()


def injury(region="achilles", severity="moderate", **rest):
    return Injury(id=region, region=region, severity=severity, recorded_at=datetime(2026, 3, 17, tzinfo=UTC), **rest)


def gate(*injuries, **rest):
    return InjuryGate(today=TODAY, catalogue=built_in_catalogue(), injuries=injuries, **rest)


def planned(sport="running", days=0, minutes=30, intensity="easy", **rest):
    day, duration_s = TODAY + timedelta(days=days), minutes and minutes * 60
    return PlannedWorkout(id=str(next(_ids)), day=day, sport=sport, intensity=intensity, duration_s=duration_s, **rest)


def done(sport="running", days=0, minutes=30):
    return Workout(id="done", sport=sport, day=TODAY + timedelta(days=days), duration_s=minutes and minutes * 60)


def lift(name, set_count=3, reps=10, **rest):
    exercise = built_in_catalogue().require(name)
    return Prescription(exercise_id=exercise.id, name=exercise.name, set_count=set_count, reps=reps, **rest)


def refusals(findings):
    return {each.code for each in refused(findings)}
