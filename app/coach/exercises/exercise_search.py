"""Looking through the catalogue."""

from typing import Annotated

from pydantic import Field

from app.coach.exercises import exercise_views as views
from app.coach.exercises.custom_exercises import NO_EQUIPMENT
from app.coach.strength.lifter import lifter_of
from app.coach.wording import in_plain_words
from app.engine.arguments import Arguments, Name
from app.engine.person import Person
from app.engine.sync import refresh
from app.records.exercises import OWN_EXERCISES, catalogue_of, preferences_of
from app.records.gyms import gym_of
from app.training.exercises import Catalogue, Exercise, equipment_named, muscles_named
from app.training.exercises.exercise import Preference
from app.training.generator.lifter import Lifter
from app.training.generator.targets import target_for
from app.training.gyms import Gym
from app.training.injuries.words import region_named
from app.training.strength.progression import usual_rep_range
from app.training.values import Json

_FIRST_REPS = (8, 12)


class ExerciseQuery(Arguments):
    query: Annotated[str, Field(max_length=120)] = ""
    muscle: Name | None = None
    equipment: Name | None = None
    protects: Annotated[Name | None, Field(description="body region")] = None
    gym: Annotated[Name | None, Field(description="only what this gym allows")] = None
    limit: Annotated[int, Field(ge=1, le=100)] = 15


async def find_exercises(person: Person, query: ExerciseQuery) -> Json:
    await refresh(person, "gyms", "injuries")
    catalogue, gym = await catalogue_of(person.store), await gym_of(person.store, query.gym)
    preferences = await preferences_of(person.store)
    found = [each for each in _matching(catalogue, query) if not query.gym or gym.allows(each)]
    rows = [
        views.row(each)
        | {
            "rating": preferences.get(each.id, Preference()).rating,
            "gym_lacks": (in_plain_words(sorted(gym.lacks(each))) or None) if gym.id else None,
        }
        for each in found[: query.limit]
    ]
    if found and (len(found) == 1 or found[0].id == catalogue.place(query.query).id):
        rows[0] |= await _in_full(person, found[0], gym)
    return {
        "units": (await person.profile()).display_units,
        "gym": gym.name if gym.id else None,
        "count": len(found),
        "exercises": rows,
        "note": _note(query, catalogue, len(found)),
    }


def _matching(catalogue: Catalogue, query: ExerciseQuery) -> list[Exercise]:
    bare = (query.equipment or "").lower() in NO_EQUIPMENT
    return catalogue.search(
        query.query,
        muscles=muscles_named(query.muscle) if query.muscle else (),
        using=equipment_named(query.equipment) if query.equipment and not bare else None,
        at_hand=() if bare else None,
        protects=region_named(query.protects) if query.protects else None,
    )


async def _in_full(person: Person, exercise: Exercise, gym: Gym) -> Json:
    lifter = await lifter_of(person, gym, await person.today())
    aliases = (await person.store.read(OWN_EXERCISES)).aliases
    catalogue, units, preference = lifter.catalogue, lifter.units, lifter.preference(exercise)
    return (
        views.described(exercise)
        | views.technique(exercise, catalogue)
        | views.preferences_shown(exercise, preference, aliases, catalogue, units)
        | {"start_with": _start_with(exercise, lifter)}
    )


def _start_with(exercise: Exercise, lifter: Lifter) -> Json | None:
    """What the generator would prescribe today."""
    if forbidden := lifter.limits.forbidden.get(exercise.id):
        return {"reason": forbidden}
    if not exercise.trains_muscle or not lifter.gym.allows(exercise):
        return None
    history = lifter.histories.get(exercise.id)
    reps = lifter.preference(exercise).rep_range or (usual_rep_range(history) if history else _FIRST_REPS)
    target = target_for(exercise, None if exercise.timed else reps, lifter)
    return {"weight": lifter.units.show_weight(target.weight_kg), "rep_range": target.reps, "reason": target.reason}


def _note(query: ExerciseQuery, catalogue: Catalogue, count: int) -> str | None:
    if count:
        return f"Showing {query.limit} of {count}. Narrow the search, or raise limit." if count > query.limit else None
    nearest = ", ".join(each.name for each in catalogue.candidates(query.query)) if query.query else ""
    advice = f"Nearest by name: {nearest}." if nearest else "Drop a filter, or add the exercise with save_exercise."
    return f"No exercise meets every condition. {advice}"
