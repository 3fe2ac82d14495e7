"""From the lifts of a workout to the entries that the app stores."""

from collections.abc import Sequence

from app.providers.fields import objects
from app.providers.opengym import exercises
from app.providers.opengym.document import id_of, ids_in
from app.providers.opengym.editing import Editing, drop_lone_supersets
from app.providers.opengym.gym import Mode, target_of
from app.providers.opengym.omissions import DROPPABLE
from app.providers.opengym.opening import opening
from app.providers.opengym.rows import best_load, done_parts, performed, read_sets, with_drops, work_rows, write_rows
from app.providers.opengym.slots import History, Slot
from app.training.values import Json
from app.training.workouts import Lift, Set

LONGEST_NOTE = 500
_KNOWN_IN_A_ROW = (*DROPPABLE["sets"], "phase", "failure", "side")


def objection(lift: Lift) -> str | None:
    """openGym's sets are all reps, all holds, or all minutes at a speed."""
    sets = lift.sets
    if len(lift.note or "") > LONGEST_NOTE:
        return f"openGym keeps notes of up to {LONGEST_NOTE} characters, and the one on {lift.name} is longer."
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
        id = next((id_of(each) for each in old if editing.exercise(each).name == lift.name), None)
        id = id or editing.exercise_id(lift.name)
        mode = _mode(editing, id, lift)
        slot = _take(slots, [id_of(each.raw) == id and each.mode == mode for each in slots])
        entry = _take(old, [id_of(each) == id and editing.mode(target_of(each)) == mode for each in old])
        entries.append(_filled(editing, entry or _new_entry(editing, id, mode, lift, slot, history), mode, lift))
    drop_lone_supersets(entries)
    workout["entries"] = entries


def _take[T](items: list[T], fitting: list[bool]) -> T | None:
    return items.pop(fitting.index(True)) if True in fitting else None


def _mode(editing: Editing, id: str, lift: Lift) -> Mode:
    if not lift.sets[0].seconds:
        return "reps"
    known = editing.exercise({"id": id})
    paced = (known.body_part == "cardio" and not known.custom) or any(each.distance_m for each in lift.sets)
    return "cardio" if paced and not any(each.weight_kg for each in lift.sets) else "time"


def _new_entry(editing: Editing, id: str, mode: Mode, lift: Lift, slot: Slot | None, history: History) -> Json:
    entry: Json = {"id": id, "sets": [], "topW": None}
    if slot:
        entry |= {"target": opening(slot, history).target, "rid": slot.routine["id"], "planned": slot.planned}
        entry |= {"noProg": True} if slot.routine.get("excludeFromProgression") else {}
        entry |= {"sg": slot.raw["sg"]} if slot.raw.get("sg") else {}
    else:
        entry["target"] = _own_target(editing, id, mode, lift)
    if editing.both_dumbbells(slot.raw if slot else {"id": id}):
        entry["target"] = entry["target"] | {"dbLoad": "total"}
    if custom := next((each for each in editing.items("customEx") if id_of(each) == id), None):
        entry["muscleSnapshot"] = exercises.snapshot(custom)
    return entry


def _own_target(editing: Editing, id: str, mode: Mode, lift: Lift) -> Json:
    """Freestyle work aimed at what its first working set did. A target without reps would count as a miss."""
    groups = with_drops(lift.sets)
    work = [each for each in groups if not each[0].warmup] or groups
    [first] = write_rows(editing, {"id": id}, mode, work[0])
    names = {"r": "reps", "sec": "sec", "w": "weight", "min": "min", "speed": "speed"}
    return {"id": id, "mode": mode, "sets": len(work)} | {names[key]: first[key] for key in names if key in first}


def _filled(editing: Editing, entry: Json, mode: Mode, lift: Lift) -> Json:
    target, old_rows, done = target_of(entry), objects(entry.get("sets")), list(performed(entry))
    had = [_gist(editing, read_sets(editing, target, rows)) for rows in done]
    wanted = with_drops(lift.sets)
    if had != [_gist(editing, sets) for sets in wanted]:
        rows = []
        for place, sets in enumerate(wanted):
            unchanged = had[place : place + 1] == [_gist(editing, sets)]
            rows += done[place] if unchanged else write_rows(editing, target, mode, sets)
        rows += [row for row in old_rows if not done_parts(row)][: max(len(old_rows) - len(rows), 0)]
        if len(rows) == len(old_rows):
            rows = [_in_place_of(*pair) for pair in zip(old_rows, rows, strict=True)]
        entry["sets"] = rows
        entry["topW"] = best_load(work_rows(entry), editing.assisted(target)) or None
    for key, given in (("sg", lift.superset), ("note", lift.note)):
        if given:
            entry[key] = given
        elif old_rows:
            entry.pop(key, None)
    return entry


def _in_place_of(old: Json, row: Json) -> Json:
    return row | {key: each for key, each in old.items() if key not in (*row, *_KNOWN_IN_A_ROW)}


def _gist(editing: Editing, sets: Sequence[Set]) -> list[tuple[object, ...]]:
    """A set as far as the chat sees it and openGym holds it."""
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
