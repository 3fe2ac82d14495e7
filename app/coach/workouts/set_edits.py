"""Changing single sets of a workout, which are named by their exercise and their position in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.coach.wording import set_in_words, with_count
from app.engine.arguments import Arguments, Name, Rpe
from app.training.exercises import Catalogue
from app.training.findings import Finding, refusal
from app.training.strength.doubts import same_weight_and_reps
from app.training.units import Units
from app.training.values import value
from app.training.weights import HEAVIEST_KG
from app.training.workouts import Lift, Set, Workout

MAX_LOGGED_SETS = 50  # of one exercise

type _Position = tuple[int, int]  # a lift of the workout and a set of that lift, both from 0


class SetEdit(Arguments):
    exercise: Name
    set: int
    weight: Annotated[float, Field(ge=0)] | None = None
    reps: Annotated[int, Field(ge=0, le=2000)] | None = None
    seconds: Annotated[float, Field(gt=0, le=86_400)] | None = None
    rpe: Rpe | None = None
    warmup: bool | None = None
    delete: bool = False
    confirmed: bool | None = None

    @property
    def changes_something(self) -> bool:
        return bool(self.model_dump(exclude={"exercise", "set", "delete"}, exclude_none=True))

    def applied_to(self, old: Set, units: Units) -> Set:
        figures = self.model_dump(include={"reps", "seconds"}, exclude_none=True)
        if self.weight is not None:
            figures["weight_kg"] = units.to_kg(self.weight) or None
        marks = self.model_dump(include={"rpe", "warmup"}, exclude_none=True)
        return replace(old.with_figures(**figures), **marks)


@value
class EditedSets:
    lifts: tuple[Lift, ...]
    confirmed: tuple[Lift, ...]  # as in Workout.confirmed
    findings: tuple[Finding, ...]


def edit_sets(workout: Workout, edits: Sequence[SetEdit], catalogue: Catalogue, units: Units) -> EditedSets:
    """Every position is as it was before the first edit."""
    placed, found = _place(workout.lifts, edits, catalogue, units)
    sets = {at: None if edit.delete else edit.applied_to(_set_at(workout, at), units) for at, edit in placed.items()}
    lifts = tuple(_with_sets(workout.lifts, sets))
    if sets and not lifts:
        message, fix = "This would leave the workout without a set.", "To delete the workout, use delete_item."
        found.append(refusal("unclear_sets", "edit_sets", message, fix))
    confirmed = list(workout.confirmed)
    for at, edit in placed.items():
        if edit.confirmed is not None and (done := sets[at]):
            lift = workout.lifts[at[0]]
            confirmed = [each for each in confirmed if not _confirms(each, lift, done, catalogue)]
            confirmed += [Lift(name=lift.name, ref=lift.ref, sets=(done,))] if edit.confirmed else []
    return EditedSets(lifts=lifts, confirmed=tuple(confirmed), findings=tuple(found))


def _place(
    lifts: Sequence[Lift], edits: Sequence[SetEdit], catalogue: Catalogue, units: Units
) -> tuple[dict[_Position, SetEdit], list[Finding]]:
    """In the order of their positions, so that several sets can be added one after the other."""
    placed: dict[_Position, SetEdit] = {}
    found: dict[int, list[Finding]] = {}
    for row, edit in sorted(enumerate(edits), key=lambda each: each[1].set):
        item, named = f"edit_sets[{row}]", _lifts_named(edit.exercise, lifts, catalogue)
        at = _position(edit, lifts, named, placed)
        found[row] = list(_check_row(edit, item, units, adds_to=_added_to(lifts, at)))
        if at is None:
            unknown = _unknown_set(edit, item, [lifts[each] for each in named], units) if named else None
            found[row].append(unknown or _unknown_exercise(edit, item, lifts))
        elif placed.setdefault(at, edit) is not edit:
            message = f"Another row is also about set {edit.set} of {lifts[at[0]].name}."
            found[row].append(refusal("unclear_sets", item, message, "Give each set one row."))
    return placed, [each for row in sorted(found) for each in found[row]]


def _lifts_named(name: str, lifts: Sequence[Lift], catalogue: Catalogue) -> list[int]:
    """As the workout spells it, else by any name of the same exercise."""
    as_spelt = [place for place, each in enumerate(lifts) if each.name.casefold() == name.casefold()]
    id = catalogue.place(name).id
    return as_spelt or [place for place, each in enumerate(lifts) if catalogue.place(each).id == id]


def _position(
    edit: SetEdit, lifts: Sequence[Lift], named: Sequence[int], placed: Mapping[_Position, SetEdit]
) -> _Position | None:
    """An exercise that was done twice in a workout is counted straight through."""
    held = [(lift, place) for lift in named for place in range(len(lifts[lift].sets))]
    if 1 <= edit.set <= len(held):
        return held[edit.set - 1]
    if not named or edit.set < 1 or edit.delete:
        return None
    last, beyond = named[-1], edit.set - len(held)
    place = len(lifts[last].sets) + beyond - 1
    return (last, place) if place < MAX_LOGGED_SETS and (beyond == 1 or (last, place - 1) in placed) else None


def _added_to(lifts: Sequence[Lift], at: _Position | None) -> Lift | None:
    return lifts[at[0]] if at and at[1] >= len(lifts[at[0]].sets) else None


def _check_row(edit: SetEdit, item: str, units: Units, *, adds_to: Lift | None) -> Iterator[Finding]:
    if edit.delete and edit.changes_something:
        yield refusal("unclear_sets", item, "It both deletes the set and changes it.", "Give one or the other.")
    elif adds_to and edit.reps is None and edit.seconds is None:
        message = f"Set {edit.set} would be a new set, and has no reps or seconds."
        yield refusal("unclear_sets", item, message, "Give them with its weight, or check set.")
    elif adds_to and edit.weight is None and adds_to.sets and adds_to.sets[-1].weight_kg:
        message = f"Set {edit.set} would be a new set, and has no weight, though the set before it has one."
        yield refusal("unclear_sets", item, message, "Give its weight, or 0 for none.")
    elif not (edit.delete or edit.changes_something):
        fix = "Give weight, reps, seconds, rpe, warmup, delete or confirmed."
        yield refusal("unclear_sets", item, "It changes nothing.", fix)
    if (units.to_kg(edit.weight) or 0) > HEAVIEST_KG:
        message = f"The weight is over {units.say_weight(HEAVIEST_KG)}."
        yield refusal("impossible_value", item, message, "Check it and weight_unit.")


def _unknown_set(edit: SetEdit, item: str, named: Sequence[Lift], units: Units) -> Finding:
    sets = [each for lift in named for each in lift.sets]
    listed = "; ".join(
        f"{number}: {set_in_words(each, units)}{' (warm-up)' if each.warmup else ''}"
        for number, each in enumerate(sets[:MAX_LOGGED_SETS], 1)
    )
    message = f"{named[0].name} has no set {edit.set}. Its sets are {listed or 'none'}."
    adding = f", or {len(sets) + 1} to add a set" if len(sets) < MAX_LOGGED_SETS and not edit.delete else ""
    return refusal("unknown_set", item, message, f"Give one of those numbers{adding}.")


def _unknown_exercise(edit: SetEdit, item: str, lifts: Sequence[Lift]) -> Finding:
    listed = ", ".join(f"{each.name} ({with_count(len(each.sets), 'set')})" for each in lifts) or "no exercises"
    fix = "Give the name as get_workout lists it. To add an exercise, send the whole list as exercises."
    return refusal("unknown_set", item, f"This workout has no {edit.exercise}. It has {listed}.", fix)


def _set_at(workout: Workout, at: _Position) -> Set:
    """A new set knows only how its exercise counts towards tonnage."""
    sets = workout.lifts[at[0]].sets
    if at[1] < len(sets):
        return sets[at[1]]
    return Set(volume_factor=sets[-1].even_volume_factor if sets else None)


def _with_sets(lifts: Sequence[Lift], edited: Mapping[_Position, Set | None]) -> Iterator[Lift]:
    """An exercise goes with its last set."""
    for place, lift in enumerate(lifts):
        own = {at[1]: each for at, each in edited.items() if at[0] == place}
        sets = tuple(filter(None, (dict(enumerate(lift.sets)) | own).values()))
        if sets or not own:
            yield replace(lift, sets=sets)


def _confirms(confirmation: Lift, lift: Lift, done: Set, catalogue: Catalogue) -> bool:
    same_exercise = catalogue.place(confirmation).id == catalogue.place(lift).id
    return same_exercise and any(same_weight_and_reps(each, done) for each in confirmation.sets)
