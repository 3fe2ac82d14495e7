"""The arguments of `save_exercise`, and defining and deleting custom exercises."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.coach.exercises.exercise_views import described
from app.coach.injuries.exercises import guard_restrictions
from app.engine import destinations
from app.engine.arguments import Arguments, Name, WeightUnitName, WriteTarget
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Outcome, send
from app.errors import BadInput
from app.records.exercises import OWN_EXERCISES, PREFERENCES, OwnExercises, catalogue_of
from app.training.choices import choose
from app.training.exercises import TAGS, Exercise, LoadType, Muscle, equipment_named, muscles_named
from app.training.exercises.words import words_of
from app.training.values import Json
from app.vault.reading import Draft, Reader

MAX_CUSTOM = 500
_EARLIER_NAMES = 20
# What carries the weight, by the first of these that an exercise needs. A machine or a cable has a stack.
_LOADS: dict[str, LoadType] = {
    "smith_machine": "smith", "landmine": "plate", "barbell": "barbell", "ez_bar": "ez_bar", "trap_bar": "trap_bar",
    "dumbbells": "dumbbells", "kettlebell": "kettlebell", "plates": "plate", "medicine_ball": "medicine_ball",
    "band": "band", "mini_band": "band", "cable": "stack",
}  # fmt: skip

NO_EQUIPMENT = ("none", "bodyweight", "body weight")
_DEFINITION = frozenset(
    {"name", "similar_to", "muscles", "secondary_muscles", "equipment", "tags", "assisted", "timed"}
)

Words = Annotated[list[Name], Field(max_length=20)]


class ExerciseChange(Arguments):
    exercise: Name
    aliases: Words | None = None
    remove_aliases: Words | None = None
    rating: Literal["like", "dislike", "exclude", "neutral"] | None = None
    preferred_variant: Annotated[str, Field(max_length=120)] | None = None
    cues: Annotated[list[Annotated[str, Field(min_length=1, max_length=300)]], Field(max_length=10)] | None = None
    starting_1rm: Annotated[float, Field(ge=0)] | None = None
    rep_range: Annotated[list[Annotated[int, Field(ge=1, le=100)]], Field(max_length=2)] | None = None
    name: Name | None = None
    similar_to: Name | None = None
    muscles: Words | None = None
    secondary_muscles: Words | None = None
    equipment: Words | None = None
    tags: Annotated[Words | None, Field(description="what it loads, for injuries")] = None
    assisted: bool | None = None
    timed: bool | None = None
    weight_unit: WeightUnitName | None = None
    to: WriteTarget | None = None
    dry_run: bool | None = None

    @property
    def defines(self) -> bool:
        """Whether it says what the exercise is, which only a custom one allows."""
        return not _DEFINITION.isdisjoint(self.model_dump(exclude_none=True))

    @property
    def says_nothing(self) -> bool:
        return not self.model_dump(exclude_none=True, exclude={"exercise", "weight_unit", "to", "dry_run"})


async def custom_exercise_from(reader: Reader, request: ExerciseChange, new_id: str) -> Exercise:
    """The custom exercise as the request leaves it. It has `new_id` unless it exists already."""
    own, catalogue = await reader.read(OWN_EXERCISES), await catalogue_of(reader)
    placement = catalogue.place(request.exercise)
    old = next((each for each in own.custom if each.id == placement.id), None)
    if old is None and request.exercise.startswith("exercise_"):
        raise BadInput("No custom exercise has this id. To make a new one, give its name as exercise.")
    if old is None and not (request.muscles or request.similar_to):
        raise BadInput("Only a custom exercise can be redefined. To make this one, give muscles or similar_to too.")
    if old is None and len(own.custom) >= MAX_CUSTOM:
        raise BadInput(f"There are already {MAX_CUSTOM} custom exercises. Delete one with delete_item first.")
    given_name = placement.name if request.exercise == placement.id else request.exercise
    # Earlier names stay, since sets were logged under them.
    names = (*old.aliases, old.name) if old else (given_name,)
    name = request.name or names[-1]
    if any(each is not old and words_of(each.name) == words_of(name) for each in own.custom):
        raise BadInput("Another custom exercise has that name. Choose a different one.")
    model = catalogue.require(request.similar_to) if request.similar_to else placement.exercise
    return replace(
        _redefined(model or Exercise(id=new_id, name=name), request),
        id=old.id if old else new_id,
        name=name,
        aliases=tuple(each for each in dict.fromkeys(names) if each != name)[-_EARLIER_NAMES:],
        opengym=old.opengym if old else None,
    )


async def delete_exercise(person: Person, id: str, dry_run: bool) -> Json:
    exercise = next((each for each in (await person.store.read(OWN_EXERCISES)).custom if each.id == id), None)
    if exercise is None:
        raise BadInput("No custom exercise has this id; it may have been deleted. Take ids from find_exercises.")
    await refresh(person, "injuries")
    deliver, reached = await destinations.removal(person, Exercise, {exercise.home: [exercise]})

    async def conclude(draft: Draft, _: str) -> Outcome:
        own = await draft.read(OWN_EXERCISES)
        aliases = {name: target for name, target in own.aliases.items() if target != id}
        async with guard_restrictions(person, draft):
            draft.put(OWN_EXERCISES, OwnExercises(custom=tuple(e for e in own.custom if e.id != id), aliases=aliases))
        preferences = {
            key: replace(each, preferred_variant=None) if each.preferred_variant == id else each
            for key, each in (await draft.read(PREFERENCES)).items()
            if key != id
        }
        draft.put(PREFERENCES, preferences)
        note = "Its aliases and preferences go with it. Logged sets stay, under the names that they were logged with."
        return Outcome(id=id, shown={"exercise": described(exercise), "also_removed_in": reached or None, "note": note})

    await person.store.change(lambda draft: conclude(draft, id), dry_run=True)  # every check, before anything is sent
    return await send(person, deliver, conclude, dry_run=dry_run)


def _redefined(model: Exercise, request: ExerciseChange) -> Exercise:
    """The model's movement with the request's changes. Its technique notes and first weight are its own."""
    primary = model.primary if request.muscles is None else _muscles(request.muscles)
    if not primary:
        raise BadInput("An exercise needs at least one muscle in muscles.")
    secondary = model.secondary if request.secondary_muscles is None else _muscles(request.secondary_muscles)
    exercise = replace(
        model,
        primary=primary,
        secondary=tuple(each for each in secondary if each not in primary),
        assisted=model.assisted if request.assisted is None else request.assisted,
        timed=model.timed if request.timed is None else request.timed,
        staple=0,
        ratio=None,
        cues=(),
        faults=(),
    )
    if request.tags is not None:
        exercise = replace(exercise, tags=frozenset(choose(word, "tag", TAGS, {}) for word in request.tags))
    if request.equipment is not None:
        needed = frozenset(equipment_named(word) for word in request.equipment if word.lower() not in NO_EQUIPMENT)
        otherwise: LoadType = "stack" if any(each.endswith("_machine") for each in needed) else "bodyweight"
        load = next((load for piece, load in _LOADS.items() if piece in needed), otherwise)
        exercise = replace(exercise, equipment=needed, load=load)
    return exercise


def _muscles(words: list[str]) -> tuple[Muscle, ...]:
    return tuple(dict.fromkeys(muscle for word in words for muscle in muscles_named(word)))
