"""Tools for exercises, and for what the lifting history shows."""

from app.coach.exercises import exercise_search, own_exercises
from app.coach.exercises.exercise_entry import ExerciseChange
from app.coach.person import Person
from app.coach.strength import lift_trends, personal_records
from app.coach.strength import muscle_balance as balance
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def find_exercises(person: Person, query: exercise_search.ExerciseQuery) -> Json:
    """Search the exercise catalogue. An exact name adds cues, easier and harder variants, and a starting weight."""
    return await exercise_search.find_exercises(person, query)


@reads
async def estimate_1rm(person: Person, query: lift_trends.TrendQuery) -> Json:
    """One lift's estimated one-rep max over time, or without exercise every lift's best. Also stalled lifts and
    progressions due."""
    return await lift_trends.estimate_1rm(person, query)


@reads
async def muscle_balance(person: Person, query: balance.BalanceQuery) -> Json:
    """Hard sets (a secondary muscle gets half) and tonnage per muscle, and neglected muscles. A week is the last 7
    days; a month, the default, 30."""
    return await balance.muscle_balance(person, query)


@reads
async def get_personal_records(person: Person, query: personal_records.RecordsQuery) -> Json:
    """Records per lift and distance; race predictions. With exercise, also the most reps at each weight."""
    return await personal_records.get_personal_records(person, query)


@writes(destructive=True, idempotent=True, open_world=True)
async def save_exercise(person: Person, change: ExerciseChange) -> Json:
    """Save aliases or preferences for an exercise; an empty value clears one. Giving muscles or similar_to (an exercise
    to copy) makes a custom exercise: search first. Aliases merge histories, so confirm them with the person."""
    return await own_exercises.save_exercise(person, change)
