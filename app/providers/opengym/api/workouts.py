"""Logging, correcting and deleting a workout, with all that the app derives from one."""

from collections.abc import Collection, Iterable
from datetime import datetime, time

from app.errors import BadInput
from app.providers.fields import as_dict, objects
from app.providers.opengym.api import entries
from app.providers.opengym.api.document import (
    MAX_NOTE_LENGTH,
    amount,
    id_of,
    int_if_whole,
    milliseconds,
    workout_key,
    workout_order,
)
from app.providers.opengym.api.editing import Editing
from app.providers.opengym.api.gym import target_of
from app.providers.opengym.api.rows import beats, best_load, volume, work_rows
from app.providers.opengym.api.schedule import advance_rotation
from app.providers.opengym.api.slots import History
from app.training.values import Json
from app.training.workouts import Recording, require_finished

# The app needs both times. These are its own defaults for a workout that is entered afterwards.
_USUAL_START = time(18)
_USUAL_MS = 3_600_000

type BestLoads = dict[str, tuple[float, object]]  # an exercise's best load, and the date of it


def refusal_reason(recording: Recording) -> str | None:
    if not recording.lifts:
        return "openGym holds only workouts that list exercises and their sets."
    return _long_notes(recording) or _unfit_lift(recording)


def reason_not_to_change(before: Recording, after: Recording) -> str | None:
    """Only what changes is checked, so whatever the app itself wrote can stay."""
    notes = _long_notes(after) if after.notes != before.notes else None
    return notes or (_unfit_lift(after) if after.lifts != before.lifts else None)


def log_workout(editing: Editing, recording: Recording) -> None:
    if not editing.is_new("workouts"):
        return
    context, day = editing.context, recording.rough_day
    routines = [editing.routine(id) for id in (recording.log.routine_ids if recording.log else ())]
    start, end = _times(editing, recording, recording.clock, round((recording.duration_s or 0) * 1000))
    workout: Json = {
        "id": context.key,
        "d": day.isoformat(),
        "start": start,
        "end": end,
        "routineIds": [each["id"] for each in routines],
        "routineId": routines[0]["id"] if routines else None,
        "name": recording.name or " + ".join(str(each.get("name")) for each in routines) or "Workout",
        "bw": _body_weight(editing, day.isoformat()),
    } | ({"note": recording.notes} if recording.notes else {})
    editing.insert("workouts", workout, workout_order)
    _write_lifts(editing, workout, recording)
    if all(each.get("noProg") for each in workout["entries"]):
        workout["excludeFromProgression"] = True
    if day == context.today and editing.state["workouts"][-1] is workout:
        _raise_bests(editing, workout)
    else:
        workout["_ts"] = editing.stamp
    advance_rotation(editing, workout, context.today, milliseconds(context.now))


def change_workout(editing: Editing, before: Recording, after: Recording) -> None:
    workout = next((each for each in editing.items("workouts") if workout_key(each) == before.key), None)
    if workout is None:
        raise BadInput("This workout has been deleted in openGym. Log it anew if it should be there.")
    held = _bests(editing, [workout])
    if after.name != before.name:
        workout["name"] = after.name
    if after.notes != before.notes:
        workout["note"] = after.notes or ""
    if (after.day, after.clock, after.duration_s) != (before.day, before.clock, before.duration_s):
        _retime(editing, workout, before, after)
    if after.day != before.day:
        _set_prs(editing, workout)
        _reset_bests(editing, held)
    if after.lifts != before.lifts:
        _write_lifts(editing, workout, after)
        _reset_bests(editing, held)
        _raise_bests(editing, workout)


def remove_workouts(editing: Editing, keys: Collection[str]) -> None:
    removed = editing.remove("workouts", lambda each: workout_key(each) in keys)
    _reset_bests(editing, _bests(editing, removed))


def _long_notes(recording: Recording) -> str | None:
    if len(recording.notes or "") > MAX_NOTE_LENGTH:
        return f"openGym keeps notes of up to {MAX_NOTE_LENGTH} characters, and these are longer."
    return None


def _unfit_lift(recording: Recording) -> str | None:
    return next(filter(None, map(entries.refusal_reason, recording.lifts)), None)


def _body_weight(editing: Editing, day: object) -> object:
    return next((each.get("w") for each in editing.items("bodyweight") if each.get("d") == day), None)


def _times(editing: Editing, recording: Recording, clock: time | None, length: int) -> tuple[int, int]:
    day, now = recording.rough_day, milliseconds(editing.context.now)

    def at(wall: time) -> datetime:
        return datetime.combine(day, wall, editing.context.calendar.zone_on(day))

    if clock is None and day == editing.context.today:
        start = max(now - (length or _USUAL_MS), milliseconds(at(time.min)))
        return start, start + length if length else now
    begun = at(_USUAL_START if clock is None else clock)
    require_finished(begun, 0 if clock is None else length / 1000, editing.context.now)
    start = milliseconds(begun)
    return start, start + length if length else min(start + _USUAL_MS, now)


def _retime(editing: Editing, workout: Json, before: Recording, after: Recording) -> None:
    start, end = (round(amount(workout.get(key))) for key in ("start", "end"))
    length = round(after.duration_s * 1000) if after.duration_s and after.duration_s != before.duration_s else 0
    length = length or (max(end - start, 0) if start else 0)
    workout["id"] = workout.get("id") or before.key  # one without an id is known by its times, which now change
    if start and (after.day, after.clock) == (before.day, before.clock):
        workout["end"] = start + length
        return
    workout["start"], workout["end"] = _times(editing, after, after.clock, length)
    if workout.get("bw") == _body_weight(editing, workout.get("d")):  # any other was entered for this workout
        workout["bw"] = _body_weight(editing, after.rough_day.isoformat())
    workout["d"] = after.rough_day.isoformat()
    editing.remove("workouts", lambda each: each is workout)
    editing.insert("workouts", workout, workout_order)


def _write_lifts(editing: Editing, workout: Json, recording: Recording) -> None:
    entries.write_entries(editing, workout, recording.lifts, History(_earlier(editing, workout)))
    _set_prs(editing, workout)
    workout["vol"] = int_if_whole(round(sum(volume(editing, each) for each in workout["entries"]), 2))


def _earlier(editing: Editing, workout: Json) -> list[Json]:
    workouts = editing.items("workouts")
    return workouts[: next(place for place, each in enumerate(workouts) if each is workout)]


def _set_prs(editing: Editing, workout: Json) -> None:
    """Other workouts keep their badges: taking one off would revive a workout that a phone deleted offline."""
    so_far = _bests(editing, _earlier(editing, workout))
    workout["prs"] = [
        id
        for id, (load, _) in _bests(editing, [workout]).items()
        if beats(load, so_far.get(id, (0,))[0], _assisted(editing, workout, id))
    ]


def _bests(editing: Editing, workouts: Iterable[Json]) -> BestLoads:
    bests: BestLoads = {}
    for workout in workouts:
        for entry in objects(workout.get("entries")):
            assisted = editing.assisted(target_of(entry))
            load = best_load(work_rows(entry), assisted)
            if beats(load, bests.get(id_of(entry), (0,))[0], assisted):
                bests[id_of(entry)] = load, workout.get("d")
    return bests


def _assisted(editing: Editing, workout: Json, id: str) -> bool:
    return any(editing.assisted(target_of(each)) for each in objects(workout["entries"]) if id_of(each) == id)


def _raise_bests(editing: Editing, workout: Json) -> None:
    for id, (load, day) in _bests(editing, [workout]).items():
        if beats(load, editing.best_so_far({"id": id}), _assisted(editing, workout, id)):
            _set_best(editing, id, load, day)


def _reset_bests(editing: Editing, lost: BestLoads) -> None:
    """Where a load that has left the history was the best so far, the best that remains takes its place."""
    left = _bests(editing, editing.items("workouts"))
    for id in (id for id, (load, _) in lost.items() if editing.best_so_far({"id": id}) == load):
        if id in left:
            _set_best(editing, id, *left[id])
        else:
            del editing.state["exWeights"][id]


def _set_best(editing: Editing, id: str, load: float, day: object) -> None:
    bests = editing.open_map("exWeights")
    bests[id] = as_dict(bests.get(id)) | {"w": load, "d": day}
