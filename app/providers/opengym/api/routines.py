"""Creating, editing and deleting a routine. An edit touches only what it changes."""

from collections.abc import Collection, Sequence
from itertools import product

from app.errors import BadInput
from app.providers.fields import objects
from app.providers.opengym.api.document import id_of, int_if_whole, routine_id
from app.providers.opengym.api.editing import Editing, drop_lone_supersets
from app.providers.opengym.api.schedule import unschedule
from app.providers.opengym.api.slot_notes import note_of, why_too_long
from app.providers.opengym.api.slots import Slot
from app.training.routines import Prescription, Routine
from app.training.values import Json

_USUAL_SPEED = 8  # the app's own default for a cardio slot, in km/h


def add_routine(editing: Editing, routine: Routine) -> None:
    if editing.is_new("routines"):
        slots = [_new_slot(editing, each) for each in routine.exercises]
        made = {"id": editing.context.key, "name": routine.name, "emoji": "figureStrength", "ex": slots}
        editing.open_list("routines").append(made)


def change_routine(editing: Editing, before: Routine, after: Routine) -> None:
    """`before` is what the caller saw. What a device has changed since then stays, unless the caller changed it too."""
    raw = editing.routine(before.id)
    if not isinstance(raw.get("ex"), list):
        raise BadInput("This routine is in a newer form than Spotter knows, so it can only be edited in openGym.")
    if after.name != before.name:
        raw["name"] = after.name
    slots = objects(raw["ex"])
    slot_ids = [editing.placed(editing.exercise(each)).id for each in slots]
    seen = _paired(slot_ids, [each.exercise_id for each in before.exercises])
    origins = _origins(before.exercises, after.exercises)
    result = []
    for new, origin in zip(after.exercises, origins, strict=True):
        if origin is not None and (place := seen[origin]) is not None:
            _patch(Slot(editing, raw, slots[place]), before.exercises[origin], new)
            result.append(slots[place])
        elif origin is None and (arrived := _unseen(slot_ids, seen, new)) is not None:
            seen.append(arrived)  # an earlier try of this edit, or a device, has added it already
            slots[arrived].update(_new_slot(editing, new))
            result.append(slots[arrived])
        elif origin is None or _figures(new) != _figures(before.exercises[origin]):
            result.append(_new_slot(editing, new))
    if origins != list(range(len(before.exercises))) or len(result) > len(slots):
        for place in (place for place in range(len(slots)) if place not in seen):
            result.insert(place, slots[place])
        drop_lone_supersets(result)
        raw["ex"] = result


def remove_routines(editing: Editing, ids: Collection[str]) -> None:
    for routine in editing.remove("routines", lambda each: routine_id(id_of(each)) in ids):
        unschedule(editing, id_of(routine))


def _paired(among: Sequence[str], wanted: Sequence[str]) -> list[int | None]:
    """Where each wanted exercise is. One exercise may fill several slots, and they pair up in order."""
    places = {id: iter([place for place, each in enumerate(among) if each == id]) for id in wanted}
    return [next(places[id], None) for id in wanted]


def _origins(before: Sequence[Prescription], after: Sequence[Prescription]) -> list[int | None]:
    """Where each prescription stood. Of two slots for one exercise, an unchanged one is known by its figures."""
    found: dict[int, int] = {}
    for in_place, unchanged in ((True, True), (False, True), (False, False)):
        for (place, new), (origin, old) in product(enumerate(after), enumerate(before)):
            free = place not in found and origin not in found.values() and new.exercise_id == old.exercise_id
            if free and (place == origin or not in_place) and (_figures(new) == _figures(old) or not unchanged):
                found[place] = origin
    return [found.get(place) for place in range(len(after))]


def _unseen(slot_ids: Sequence[str], seen: Sequence[int | None], new: Prescription) -> int | None:
    return next((place for place, id in enumerate(slot_ids) if id == new.exercise_id and place not in seen), None)


def _figures(each: Prescription) -> tuple[object, ...]:
    return _sets_and_reps(each), each.weight_kg, each.rest_seconds, each.warmup_sets, each.superset, note_of(each)


def _sets_and_reps(each: Prescription) -> tuple[int | None, ...]:
    return each.set_count, each.reps, each.reps_max, each.seconds


def _new_slot(editing: Editing, new: Prescription) -> Json:
    exercise = editing.catalogue.place(new.name).exercise
    raw: Json = {"id": editing.exercise_id(new.name)}
    if exercise and exercise.kind == "cardio" and new.seconds:
        raw |= {"min": 0, "speed": _USUAL_SPEED}
    else:
        raw |= {"mode": "time" if new.seconds else "reps", "weight": 0}
        raw |= {"side": True} if exercise and exercise.one_sided else {}
    _patch(Slot(editing, {}, raw), Prescription(exercise_id=new.exercise_id, name=new.name, set_count=0), new)
    return raw


def _patch(slot: Slot, old: Prescription, new: Prescription) -> None:
    if slot.pyramid and _sets_and_reps(old) != _sets_and_reps(new):
        raise BadInput(f"{new.name} is a pyramid, whose sets and reps can only be edited in openGym.")
    if note_of(new) != note_of(old) and (why := why_too_long(new)):
        raise BadInput(why)
    was, now = _fields(slot, old), _fields(slot, new)
    for key in (key for key in now if now[key] != was[key]):
        if now[key] is None:
            slot.raw.pop(key, None)
        else:
            slot.raw[key] = now[key]
    if new.reps_max and not old.reps_max and not (slot.raw.get("prog") or slot.routine.get("prog")):
        slot.raw["prog"] = "double"  # under the default policy the app would ask for the top of the range every time
    if old.reps_max and not new.reps_max and slot.raw.get("prog") == "double":
        del slot.raw["prog"]  # or the app would make up a range that starts two reps lower


def _fields(slot: Slot, each: Prescription) -> Json:
    """A prescription under the app's names. There, reps are the total of both sides and the top of a range."""
    cardio = slot.mode == "cardio" and each.seconds
    return {
        "mode": "cardio" if cardio else "time" if each.seconds else "reps" if each.reps else None,
        "sets": each.set_count,
        "reps": each.top_reps and each.top_reps * slot.sides,
        "repsMin": each.reps_max and each.reps and each.reps * slot.sides,
        "sec": None if cardio else each.seconds,
        "min": int_if_whole(round(each.seconds / 60, 2)) if cardio and each.seconds else None,
        "weight": slot.gym.load_from_kg(slot.raw, each.weight_kg),
        "restSec": each.rest_seconds,
        "warmupSets": each.warmup_sets or None,
        "sg": each.superset,
        "note": note_of(each),
    }
