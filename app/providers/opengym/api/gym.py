"""A document together with what is known of its exercises: what every rule and operation works on."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from app.errors import BadInput
from app.providers.fields import as_dict, as_list, dig, number, objects, positive
from app.providers.opengym.api import exercises
from app.providers.opengym.api.document import amount, id_of, int_if_whole, routine_id
from app.training.exercises import Catalogue, Exercise, Placement
from app.training.units import KG_PER, WeightUnit
from app.training.values import Json
from app.training.workouts import Lift

type Mode = Literal["reps", "time", "cardio"]

_NO_WEIGHT = ("body weight", "band", "resistance band")
_ONE_ARM = re.compile(r"\b(one|single)[ -](arm|hand)", re.IGNORECASE)


class GymDocument:
    def __init__(self, state: Json, catalogue: Catalogue, library: exercises.Library) -> None:
        self.state = state
        self.catalogue = catalogue
        self._library = library
        self._known = {id_of(each): exercises.from_custom(each) for each in self.items("customEx")}

    @property
    def unit(self) -> WeightUnit:
        return "lb" if self.state.get("unit") == "lb" else "kg"

    def to_kg(self, stored: object) -> float | None:
        weight = positive(stored)
        return weight and weight * KG_PER[self.unit]

    def from_kg(self, kg: float | None) -> float:
        """Rounded to hundredths, so that a weight typed in the profile's own unit comes back unchanged."""
        return int_if_whole(round((kg or 0) / KG_PER[self.unit], 2))

    def load_to_kg(self, slot: Json, stored: object) -> float | None:
        """An exercise's weight, which Spotter counts per dumbbell."""
        kg = self.to_kg(stored)
        return kg and kg / (2 if self.both_dumbbells(slot) else 1)

    def load_from_kg(self, slot: Json, kg: float | None) -> float:
        return self.from_kg(kg and kg * (2 if self.both_dumbbells(slot) else 1))

    def items(self, name: str) -> list[Json]:
        return objects(self.state.get(name))

    def entries(self) -> Iterator[Json]:
        return (entry for workout in self.items("workouts") for entry in objects(workout.get("entries")))

    def open_list(self, name: str) -> list[Any]:
        """A top-level list to change in place. Any key may be missing or null."""
        self.state[name] = opened = as_list(self.state.get(name))
        return opened

    def open_map(self, name: str) -> Json:
        self.state[name] = opened = as_dict(self.state.get(name))
        return opened

    @property
    def routines(self) -> dict[str, Json]:
        return {id_of(each): each for each in self.items("routines") if id_of(each)}

    def routine(self, id: str) -> Json:
        """By Spotter's id."""
        for key, routine in self.routines.items():
            if routine_id(key) == id:
                return routine
        raise BadInput("openGym has no routine with this id; it may have been deleted. Take ids from list_routines.")

    def exercise(self, item: Json) -> exercises.OpenGymExercise:
        """The exercise of a slot or an entry."""
        id = id_of(item)
        if id not in self._known:
            self._known[id] = self._look_up(id)
        return self._known[id]

    def in_use(self) -> list[exercises.OpenGymExercise]:
        """The person's own exercises first, then those of their routines, then the most recently logged."""
        slots = [slot for routine in self.items("routines") for slot in objects(routine.get("ex"))]
        logged = [entry for workout in reversed(self.items("workouts")) for entry in objects(workout.get("entries"))]
        distinct = {id_of(each): each for each in (*self.items("customEx"), *slots, *logged) if id_of(each)}
        return [self.exercise(each) for each in distinct.values()]

    def placed(self, known: exercises.OpenGymExercise) -> Placement:
        return self.catalogue.place(Lift(name=known.name, ref=known.ref))

    def id_for(self, name: str, exercise: Exercise | None) -> str | None:
        """openGym's id for an exercise: one that the person already uses, else a built-in one. Never a guess."""
        folded, usable = name.casefold(), [each for each in self.in_use() if self._exists(each.id)]
        ids = [each.id for each in usable if each.name.casefold() == folded]
        if exercise:
            ids += [each.id for each in usable if self.placed(each).id == exercise.id]
            ids += [exercise.opengym] if exercise.opengym and self._exists(exercise.opengym) else []
        ids += [each.variant_of or each.id for each in self._library.values() if each.name.casefold() == folded]
        return ids[0] if ids else None

    def register_custom(self, custom: Json) -> None:
        self._known[id_of(custom)] = exercises.from_custom(custom)

    def mode(self, slot: Json) -> Mode:
        stated: Mode = slot.get("mode", "")
        if stated in ("reps", "time", "cardio"):
            return stated
        paced = number(slot.get("min")) is not None or number(slot.get("speed")) is not None
        return "cardio" if paced or self.exercise(slot).body_part == "cardio" else "reps"

    def assisted(self, slot: Json) -> bool:
        return _flag(slot, "assisted", self.exercise(slot).assisted)

    def bodyweight(self, slot: Json) -> bool:
        return _flag(slot, "bodyweight", self.exercise(slot).equipment in _NO_WEIGHT)

    def pair_of_dumbbells(self, slot: Json) -> bool:
        """Whether the weight is that of one dumbbell of two."""
        return slot.get("dbLoad") == "each" and self._two_handed(slot)

    def both_dumbbells(self, slot: Json) -> bool:
        """Whether the weight is that of two dumbbells together."""
        return self.dumbbell_load(slot) == "total" and self._two_handed(slot)

    def dumbbell_load(self, slot: Json) -> str | None:
        """`each` or `total`, by the slot or else the exercise's default. None for a weight that is as entered."""
        meaning = slot.get("dbLoad") or dig(self.state, "dbLoad", id_of(slot), "mode")
        return meaning if meaning in ("each", "total") else None

    def best_so_far(self, item: Json) -> float:
        return amount(dig(self.state, "exWeights", id_of(item), "w"))

    def _two_handed(self, slot: Json) -> bool:
        return not slot.get("side") and not _ONE_ARM.search(self.exercise(slot).name)

    def _exists(self, id: str) -> bool:
        return id.isdigit() or self.exercise({"id": id}).custom

    @cached_property
    def _snapshots(self) -> dict[str, exercises.OpenGymExercise]:
        return {each.id: each for entry in self.entries() if (each := exercises.from_snapshot(entry))}

    def _look_up(self, id: str) -> exercises.OpenGymExercise:
        if id in self._library:
            return self._library[id]
        placement = self.catalogue.place(Lift(name=exercises.unnamed(id), ref=f"opengym:{id}"))
        if placement.how == "exact" and placement.exercise and id in placement.exercise.opengym_ids:
            return exercises.from_ours(id, placement.exercise)
        return self._snapshots.get(id) or exercises.OpenGymExercise(id=id, name=exercises.unnamed(id))


def target_of(entry: Json) -> Json:
    """A logged entry's slot as it was prescribed that day, which gives its mode and flags."""
    target = as_dict(entry.get("target"))
    # How dumbbells are counted today says nothing of how they were entered then.
    return {**target, "id": entry.get("id"), "dbLoad": target.get("dbLoad") or "as"}


def _flag(slot: Json, name: str, usual: bool) -> bool:
    stated = slot.get(name)
    return stated if isinstance(stated, bool) else usual
