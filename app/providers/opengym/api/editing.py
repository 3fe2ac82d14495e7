"""A copy of the document that an operation is changing, and the operations on exercises and body weight."""

from collections.abc import Callable, Collection
from copy import deepcopy
from datetime import date, datetime

from app.errors import BadInput
from app.providers.fields import as_dict, as_list, dig, objects, text
from app.providers.opengym.api import exercises
from app.providers.opengym.api.document import amount, highest_stamp, id_of, milliseconds, round_tenth
from app.providers.opengym.api.gym import GymDocument
from app.providers.opengym.api.measurements import SITES
from app.training.calendar import Calendar
from app.training.exercises import Catalogue, Exercise
from app.training.units import KG_PER
from app.training.values import Json, value

type Operation = Callable[["Editing"], None]


@value
class Context:
    """All that an operation knows besides the document."""

    key: str  # for what it creates; the same when it is applied again
    now: datetime
    calendar: Calendar
    catalogue: Catalogue

    @property
    def today(self) -> date:
        return self.calendar.local(self.now).date()


class Editing(GymDocument):
    """The server compares serialised text, so operations change values in place and never rebuild what is there."""

    def __init__(self, state: Json, library: exercises.Library, context: Context) -> None:
        super().__init__(deepcopy(state), context.catalogue, library)
        self.context = context
        self.stamp = max(milliseconds(context.now), highest_stamp(state) + 1)

    def is_new(self, name: str) -> bool:
        """False if an earlier try has already put the context's key in this list."""
        if amount(dig(self.state, "deleted", name, self.context.key)) > 0:
            raise BadInput(
                "An earlier try of this call was saved, and has since been deleted in openGym. To save it anew, "
                "change something in the call, such as its name."
            )
        return all(id_of(each) != self.context.key for each in self.items(name))

    def remove(self, name: str, unwanted: Callable[[Json], bool]) -> list[Json]:
        removed = [each for each in self.items(name) if unwanted(each)]
        if removed:
            self.state[name] = [each for each in self.state[name] if not (isinstance(each, dict) and unwanted(each))]
        return removed

    def insert(self, name: str, item: Json, order: Callable[[Json], tuple[str, float]]) -> None:
        """Insert in order, after any equal items, since the app relies on it."""
        items = self.open_list(name)
        later = (place for place, each in enumerate(items) if order(as_dict(each)) > order(item))
        items.insert(next(later, len(items)), item)

    def exercise_id(self, name: str, *, cardio: bool = False) -> str:
        """openGym's id for what a name means. One that it lacks becomes a custom exercise, in the same write."""
        placement = self.catalogue.place(name)
        sure = placement.exercise if placement.how != "inferred" else None
        found = self.id_for(name, sure) or (sure and self.id_for(sure.name, sure))
        return found or add_exercise(self, sure.name if sure else name, placement.exercise, cardio=cardio)


def add_exercise(editing: Editing, name: str, model: Exercise | None, *, cardio: bool = False) -> str:
    for each in editing.items("customEx"):
        if (text(each.get("n")) or "").casefold() == name.casefold():
            return id_of(each)
    taken = {*map(id_of, editing.items("customEx")), *as_dict(dig(editing.state, "deleted", "customEx"))}
    id = next(free for count in range(len(taken) + 1) if (free := f"c{editing.context.key}{count}") not in taken)
    # The app has no body part for "unknown". Full body names no muscle, and cardio would ask for minutes and speed.
    part = (model and exercises.body_part(model)) or ("cardio" if cardio else "full body")
    custom: Json = {"id": id, "n": name, "bp": part, "desc": "", "tg": "", "eq": "custom", "custom": True}
    if model and model.primary:
        custom |= exercises.muscle_fields(model) | ({"assisted": True} if model.assisted else {})
    editing.open_list("customEx").append(custom)
    editing.register_custom(custom)
    return id


def change_exercise(editing: Editing, id: str, after: Exercise) -> None:
    for custom in (each for each in editing.items("customEx") if id_of(each) == id):
        part = exercises.body_part(after) or custom.get("bp")
        custom.update(n=after.name, bp=part, **exercises.muscle_fields(after), assisted=after.assisted)


def remove_exercises(editing: Editing, ids: Collection[str]) -> None:
    """They leave every routine too. Logged workouts keep their names."""
    for custom in editing.remove("customEx", lambda each: id_of(each) in ids):
        id = id_of(custom)
        as_dict(editing.state.get("exWeights")).pop(id, None)
        for routine in editing.items("routines"):
            if any(id_of(slot) == id for slot in objects(routine.get("ex"))):
                routine["ex"] = [slot for slot in as_list(routine["ex"]) if id_of(as_dict(slot)) != id]
                drop_lone_supersets(objects(routine["ex"]))
        for entry in editing.entries():
            if id_of(entry) == id and not entry.get("muscleSnapshot"):
                entry["muscleSnapshot"] = exercises.snapshot(custom)


def drop_lone_supersets(items: list[Json]) -> None:
    tags = [None, *(each.get("sg") for each in items), None]
    for place, item in enumerate(items):
        if item.get("sg") and item["sg"] not in (tags[place], tags[place + 2]):
            del item["sg"]


def set_weigh_in(editing: Editing, day: date, kg: float) -> None:
    """openGym keeps one a date. Without a new `t`, a stale device could bring the old figure back."""
    weight, written = round_tenth(kg / KG_PER[editing.unit]), day.isoformat()
    entry = next((each for each in editing.items("bodyweight") if each.get("d") == written), None)
    if entry is None:
        entry = {"d": written, "w": weight, "t": editing.stamp}
        editing.insert("bodyweight", entry, lambda each: (text(each.get("d")) or "", 0))
    elif entry.get("w") != weight:
        entry.update(w=weight, t=editing.stamp)
        entry.pop("src", None)


def remove_weigh_ins(editing: Editing, keys: Collection[str]) -> None:
    editing.remove("bodyweight", lambda each: text(each.get("d")) in keys)
    # The person's own fields are no part of a weigh-in, so an entry that has any stays for their sake.
    editing.remove("measurements", lambda each: text(each.get("d")) in keys and not each.get("other"))
    for entry in (each for each in editing.items("measurements") if text(each.get("d")) in keys):
        if taken := [key for key in (*SITES, "bodyFat") if entry.get(key) is not None]:
            entry.update(dict.fromkeys(taken), t=editing.stamp)


def set_goal_weight(editing: Editing, kg: float | None) -> None:
    editing.state["targetW"] = round_tenth(kg / KG_PER[editing.unit]) if kg else None
