"""Saving what a person says about an exercise: its definition, aliases and preferences."""

from dataclasses import replace
from functools import partial

from app.coach.exercises.custom_exercises import ExerciseChange, custom_exercise_from
from app.coach.exercises.exercise_views import described, preferences_shown
from app.coach.injuries.exercises import guard_restrictions
from app.coach.strength.prescriptions import heaviest_kg
from app.engine import destinations
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Attempt, Deliver, Delivery, Outcome, save, send
from app.errors import BadInput
from app.records.exercises import OWN_EXERCISES, PREFERENCES, catalogue_of, store_custom
from app.training.exercises import Catalogue, Exercise
from app.training.exercises.exercise import Preference
from app.training.exercises.words import words_of
from app.training.findings import Finding
from app.training.ids import new_id
from app.training.units import Units
from app.training.values import Json
from app.vault.reading import Draft

MAX_ALIASES = 2000


async def save_exercise(person: Person, request: ExerciseChange) -> Json:
    if request.says_nothing:
        raise BadInput("Nothing to save. For a new exercise give muscles or similar_to; else what should change.")
    await refresh(person, "injuries")
    before, units, id = await catalogue_of(person.store), (await person.profile()).display_units, new_id("exercise")
    if request.defines:
        exercise = await custom_exercise_from(person.store, request, id)
    else:
        exercise = before.require(request.exercise)

    async def conclude(draft: Draft, saved_id: str) -> Outcome:
        saved = (await catalogue_of(draft)).get(saved_id) or exercise
        await _store_aliases(draft, request, saved)
        preference = await _store_preference(draft, request, saved, units)
        aliases, after = (await draft.read(OWN_EXERCISES)).aliases, await catalogue_of(draft)
        shown = described(saved) | preferences_shown(saved, preference, aliases, after, units) | {"id": None}
        findings = _warn_of_taken_names([saved.name, *(request.aliases or ())], saved, before)
        return Outcome(id=saved.id, shown={"units": units, "exercise": shown}, findings=findings)

    async def keep(draft: Draft) -> Outcome:
        async with guard_restrictions(person, draft):
            if request.defines:
                await store_custom(draft, exercise)
            return await conclude(draft, exercise.id)

    creates = request if request.defines else None
    deliver, dry_run = await _route(person, request, exercise, before, is_new=exercise.id == id)
    if deliver is None:
        return await save(person, keep, dry_run=dry_run, creates=creates)
    await person.store.change(keep, dry_run=True)  # every check, before anything is sent
    return await send(person, partial(_guarded, person, deliver), conclude, dry_run=dry_run, creates=creates)


async def _route(
    person: Person, request: ExerciseChange, exercise: Exercise, before: Catalogue, *, is_new: bool
) -> tuple[Deliver | None, bool]:
    """What takes the exercise to its app, if it has one, and whether this is a dry run."""
    if is_new:
        route = await destinations.route(person, exercise, request.to, request.dry_run)
        return partial(route.destination.add, person, exercise) if route.destination else None, route.dry_run
    app = exercise.home
    if request.defines and request.to in (None, app) and (editor := await destinations.editor(person, Exercise, app)):
        return partial(editor.change, person, before.require(exercise.id), exercise), bool(request.dry_run)
    if request.to not in (None, "spotter"):
        raise BadInput(
            "Only a new custom exercise can go to an app; the rest is not built. Leave out 'to' to keep it here."
        )
    return None, bool(request.dry_run)


async def _guarded(person: Person, deliver: Deliver, attempt: Attempt) -> Delivery:
    delivery = await deliver(attempt)

    async def store(draft: Draft) -> None:
        async with guard_restrictions(person, draft):
            await delivery.store(draft)

    return replace(delivery, store=store)


async def _store_aliases(draft: Draft, request: ExerciseChange, exercise: Exercise) -> None:
    own, catalogue = await draft.read(OWN_EXERCISES), await catalogue_of(draft)
    adding = {words_of(name): name for name in request.aliases or ()}
    removing = {words_of(name) for name in request.remove_aliases or ()}
    theirs = {words_of(name): name for name, target in own.aliases.items() if target == exercise.id}
    if not removing <= theirs.keys():
        raise BadInput(f"Only their own aliases can be removed. For this one: {', '.join(theirs.values()) or 'none'}.")
    if adding and catalogue.get(exercise.id) is None:
        raise BadInput("Only an app's own list knows this exercise. Give muscles too, to make it a custom one.")
    kept = {name: target for name, target in own.aliases.items() if words_of(name) not in {*adding, *removing}}
    aliases = kept | dict.fromkeys(adding.values(), exercise.id)
    if len(aliases) > MAX_ALIASES:
        raise BadInput(f"That is more than {MAX_ALIASES} aliases. Drop some with remove_aliases first.")
    draft.put(OWN_EXERCISES, replace(own, aliases=aliases))


async def _store_preference(draft: Draft, request: ExerciseChange, exercise: Exercise, units: Units) -> Preference:
    preferences, catalogue = await draft.read(PREFERENCES), await catalogue_of(draft)
    chosen = preferences.get(exercise.id, Preference())
    if request.rating:
        chosen = replace(chosen, rating=None if request.rating == "neutral" else request.rating)
    if request.preferred_variant is not None:
        variant = catalogue.require(request.preferred_variant).id if request.preferred_variant else exercise.id
        chosen = replace(chosen, preferred_variant=None if variant == exercise.id else variant)
    if request.cues is not None:
        chosen = replace(chosen, cues=tuple(request.cues))
    if request.starting_1rm is not None:
        kg = units.overridden(request.weight_unit).to_kg(request.starting_1rm)
        chosen = replace(chosen, starting_1rm_kg=_check_starting_1rm(kg, exercise, units))
    if (reps := request.rep_range) is not None:
        chosen = replace(chosen, rep_range=(min(reps), max(reps)) if reps else None)
    preferences = preferences | {exercise.id: chosen}
    draft.put(PREFERENCES, {id: each for id, each in preferences.items() if each != Preference()})
    return chosen


def _check_starting_1rm(kg: float | None, exercise: Exercise, units: Units) -> float | None:
    if kg and exercise.assisted:
        raise BadInput("An assisted exercise has no 1RM, since its weight is help. Leave out starting_1rm.")
    if kg and kg > (most := heaviest_kg(exercise)):
        raise BadInput(f"starting_1rm is over {units.say_weight(most)}. Check it and its unit.")
    return kg or None


def _warn_of_taken_names(names: list[str], exercise: Exercise, before: Catalogue) -> tuple[Finding, ...]:
    return tuple(
        Finding(
            level="warn",
            code="name_taken_over",
            item=name,
            message=f"This name meant {was.name}. Sets logged under it, past ones too, now count as this exercise.",
            fix="If that is wrong, remove the alias or delete the custom exercise.",
        )
        for name in names
        if (was := before.place(name)).how == "exact" and was.id != exercise.id
    )
