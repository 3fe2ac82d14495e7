"""The exercise names of a workout that is being logged. None is ever refused."""

from app.coach.exercises.personal import catalogue_of
from app.coach.workouts.workout_entry import WorkoutEntry
from app.training.values import Json
from app.training.workouts import Workout
from app.vault.reading import Reader


async def with_names(reader: Reader, entry: WorkoutEntry) -> WorkoutEntry:
    """A custom exercise's id gives way to its name, which still means something once the exercise is deleted."""
    if not entry.exercises:
        return entry
    catalogue = await catalogue_of(reader)
    exercises = [
        each.model_copy(update={"exercise": custom.name})
        if each.exercise.startswith("exercise_") and (custom := catalogue.get(each.exercise))
        else each
        for each in entry.exercises
    ]
    return entry.model_copy(update={"exercises": exercises})


async def unclear(reader: Reader, workout: Workout) -> Json:
    """The names that are not clearly a known exercise, each with what it may mean."""
    if not workout.lifts:
        return {}
    catalogue = await catalogue_of(reader)
    names = dict.fromkeys(each.name for each in workout.lifts if catalogue.place(each).how in ("inferred", "unknown"))
    rows = [{"exercise": name, "candidates": [each.name for each in catalogue.candidates(name)]} for name in names]
    advice = (
        "An unclear name is kept as given, with a history of its own. Ask which candidate was meant, "
        "then add the name to its aliases with save_exercise; or save it there as a custom exercise."
    )
    return {"unclear_exercises": rows, "next": advice} if rows else {}
