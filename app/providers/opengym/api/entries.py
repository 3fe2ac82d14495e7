"""From the lifts of a workout to the entries that the app stores."""

from collections.abc import Sequence

from app.providers.fields import objects
from app.providers.opengym.api import exercises
from app.providers.opengym.api.document import MAX_NOTE_LENGTH, id_of, ids_in
from app.providers.opengym.api.editing import Editing, drop_lone_supersets
from app.providers.opengym.api.gym import Mode, target_of
from app.providers.opengym.api.omissions import DROPPABLE
from app.providers.opengym.api.opening import opening_rows
from app.providers.opengym.api.rows import (
    best_load,
    done_parts,
    performed,
    read_sets,
    with_drops,
    work_rows,
    write_rows,
)
from app.providers.opengym.api.slots import History, Slot
from app.training.values import Json
from app.training.workouts import Lift, Set

_KNOWN_IN_A_ROW = (*DROPPABLE["sets"], "phase", "failure", "side")


def refusal_reason(lift: Lift) -> str | None:
    """openGym's sets are all reps, all holds, or all minutes at a speed."""
    sets = lift.sets
    if len(lift.note or "") > MAX_NOTE_LENGTH:
        return f"openGym keeps notes of up to {MAX_NOTE_LENGTH} characters, and the one on {lift.name} is longer."
    by_reps = all(each.reps is not None and not (each.seconds or each.distance_m) for each in sets)
    timed = all(each.seconds and not each.reps and each.kind != "drop" for each in sets)
    carried = any(each.weight_kg for each in sets) and any(each.distance_m for each in sets)
    if not sets or not (by_reps or timed) or carried:
        return (
            f"openGym cannot hold {lift.name} as given. It needs sets that are all reps with a weight, all seconds "
            "with a weight, or all seconds with a distance."
        )
    return None


def write_entries(editing: Editing, workout: Json, lifts: Sequence[Lift], history: History) -> None:
    """An exercise that the workout already has keeps its entry, and each set that is unchanged keeps its row."""
    old = objects(workout.get("entries"))
    routines = [editing.routines[key] for key in ids_in(workout.get("routineIds")) if key in editing.routines]
    slots = [Slot(editing, routine, slot) for routine in routines for slot in objects(routine.get("ex"))]
    entries = []
    for lift in lifts:
        id = _id_among(editing, lift, [*old, *(each.raw for each in slots)])
        id = id or editing.exercise_id(lift.name, cardio=_covers_distance(lift))
        mode = _mode(editing, id, lift)
        slot = _pop_first(slots, [id_of(each.raw) == id and each.mode == mode for each in slots])
        entry = _pop_first(old, [id_of(each) == id and editing.mode(target_of(each)) == mode for each in old])
        entries.append(_with_sets(editing, entry or _new_entry(editing, id, mode, lift, slot, history), mode, lift))
    drop_lone_supersets(entries)
    workout["entries"] = entries


def _id_among(editing: Editing, lift: Lift, items: Sequence[Json]) -> str | None:
    """A lift can have several ids, and progression goes by the one in this workout or in its routine."""
    known, placement = [editing.exercise(each) for each in items], editing.catalogue.place(lift.name)
    same = [each for each in known if each.name == lift.name]
    if placement.how == "exact":
        same += [each for each in known if editing.placed(each).id == placement.id]
    return same[0].id if same else None


def _covers_distance(lift: Lift) -> bool:
    return any(each.distance_m for each in lift.sets)


def _pop_first[T](items: list[T], fitting: list[bool]) -> T | None:
    return items.pop(fitting.index(True)) if True in fitting else None


def _mode(editing: Editing, id: str, lift: Lift) -> Mode:
    if not lift.sets[0].seconds:
        return "reps"
    known = editing.exercise({"id": id})
    paced = (known.body_part == "cardio" and not known.custom) or _covers_distance(lift)
    return "cardio" if paced and not any(each.weight_kg for each in lift.sets) else "time"


def _new_entry(editing: Editing, id: str, mode: Mode, lift: Lift, slot: Slot | None, history: History) -> Json:
    entry: Json = {"id": id, "sets": [], "topW": None}
    if slot:
        entry |= {"target": opening_rows(slot, history).target, "rid": slot.routine["id"], "planned": slot.planned}
        entry |= {"noProg": True} if slot.routine.get("excludeFromProgression") else {}
        entry |= {"sg": slot.raw["sg"]} if slot.raw.get("sg") else {}
    else:
        entry["target"] = _freestyle_target(editing, id, mode, lift)
    if meaning := editing.dumbbell_load(slot.raw if slot else {"id": id}):
        entry["target"] = entry["target"] | {"dbLoad": meaning}
    if custom := next((each for each in editing.items("customEx") if id_of(each) == id), None):
        entry["muscleSnapshot"] = exercises.snapshot(custom)
    return entry


def _freestyle_target(editing: Editing, id: str, mode: Mode, lift: Lift) -> Json:
    """Without a routine, the target is what the first working set did. One without reps would count as a miss."""
    groups = with_drops(lift.sets)
    work = [each for each in groups if not each[0].warmup] or groups
    [first] = write_rows(editing, {"id": id}, mode, work[0])
    names = {"r": "reps", "sec": "sec", "w": "weight", "min": "min", "speed": "speed"}
    return {"id": id, "mode": mode, "sets": len(work)} | {names[key]: first[key] for key in names if key in first}


def _with_sets(editing: Editing, entry: Json, mode: Mode, lift: Lift) -> Json:
    target, old_rows, done = target_of(entry), objects(entry.get("sets")), list(performed(entry))
    before = [read_sets(editing, target, rows) for rows in done]
    wanted = with_drops(lift.sets)
    places = _unchanged(editing, before, wanted)
    if places != list(range(len(before))):
        rows = []
        for sets, kept in zip(wanted, places, strict=True):
            rows += write_rows(editing, target, mode, sets) if kept is None else done[kept]
        rows += [row for row in old_rows if not done_parts(row)][: max(len(old_rows) - len(rows), 0)]
        if len(rows) == len(old_rows):
            rows = [_keep_unknown_keys(*pair) for pair in zip(old_rows, rows, strict=True)]
        entry["sets"] = rows
        entry["topW"] = best_load(work_rows(entry), editing.assisted(target)) or None
    for key, given in (("sg", lift.superset), ("note", lift.note)):
        if given:
            entry[key] = given
        elif old_rows:
            entry.pop(key, None)
    return entry


def _unchanged(editing: Editing, before: Sequence[Sequence[Set]], wanted: Sequence[Sequence[Set]]) -> list[int | None]:
    """For each wanted set, where it was before, if it is the same. Deleting one moves those after it."""

    def same(old: Sequence[Set], new: Sequence[Set]) -> bool:
        return _figures(editing, old) == _figures(editing, new) and new[0].sides in (None, old[0].sides)

    found = [at if at < len(before) and same(before[at], new) else None for at, new in enumerate(wanted)]
    for place, new in enumerate(wanted):
        if found[place] is None and len(wanted) != len(before):
            found[place] = next((at for at, old in enumerate(before) if at not in found and same(old, new)), None)
    return found


def _keep_unknown_keys(old: Json, row: Json) -> Json:
    return row | {key: each for key, each in old.items() if key not in (*row, *_KNOWN_IN_A_ROW)}


def _figures(editing: Editing, sets: Sequence[Set]) -> list[tuple[object, ...]]:
    """Only the figures that openGym stores, rounded as the chat shows them."""
    return [
        (
            round(editing.from_kg(each.weight_kg), 1),
            each.reps or 0,
            round(each.seconds or 0),
            round(each.distance_m or 0, -1),
            each.warmup,
            each.kind,
            each.rpe,
        )
        for each in sets
    ]
