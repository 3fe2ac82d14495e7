"""The document as training values. Whatever is not read here, gym cards and coach chat included, is never kept."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

from app.providers.fields import NOTE_LENGTH, as_dict, as_list, identifier, objects, positive, text
from app.providers.opengym.api.document import (
    MAX_WARMUPS,
    amount,
    day_of,
    id_of,
    ids_in,
    round_half_up,
    routine_id,
    routines_of,
    workout_key,
)
from app.providers.opengym.api.gym import GymDocument, target_of
from app.providers.opengym.api.measurements import read_measurements
from app.providers.opengym.api.opening import opening_rows
from app.providers.opengym.api.rows import done_parts, performed, read_sets, volume
from app.providers.opengym.api.schedule import read_schedule
from app.providers.opengym.api.slot_notes import with_note
from app.providers.opengym.api.slots import History, Slot
from app.training.body import WeighIn
from app.training.exercises import ListedExercise
from app.training.routines import AppRoutine, AppSlot, NextTime, Prescription, Routine
from app.training.schedule import Schedule
from app.training.values import Json, value
from app.training.workouts import AppLog, Lift, PlannedLift, Recording, Set, sport_of_exercises

_LATEST_MS = 7e12  # the year 2191


@value
class Contents:
    recordings: tuple[Recording, ...]
    unreadable: tuple[str, ...]  # the keys of workouts without a date
    weights: tuple[WeighIn, ...]
    measurements: tuple[WeighIn, ...]
    goal_weight_kg: float | None
    routines: tuple[AppRoutine, ...]
    schedule: Schedule
    listed: tuple[ListedExercise, ...]  # exercises in use that our own catalogue lacks
    unknown_ids: tuple[str, ...]
    unreadable_keys: frozenset[str]  # keys that gave nothing, although the document does not say that they are empty


def read_contents(gym: GymDocument) -> Contents:
    workouts = gym.items("workouts")
    recordings = {workout_key(each): _recording(gym, each) for each in workouts}
    history, in_use = History(workouts), gym.in_use()
    done = tuple(filter(None, recordings.values()))
    weights = tuple(filter(None, (_weigh_in(gym, each) for each in gym.items("bodyweight"))))
    measurements = tuple(filter(None, map(read_measurements, gym.items("measurements"))))
    goal_kg = gym.to_kg(gym.state.get("targetW"))
    read = {
        "workouts": done,
        "bodyweight": weights,
        "measurements": measurements,
        "routines": gym.routines,
        "targetW": goal_kg,
    }
    return Contents(
        recordings=done,
        unreadable=tuple(key for key, each in recordings.items() if each is None),
        weights=weights,
        measurements=measurements,
        goal_weight_kg=goal_kg,
        routines=tuple(_routine(gym, each, history) for each in gym.routines.values()),
        schedule=read_schedule(gym),
        listed=tuple(each.listing for each in in_use if gym.placed(each).how != "exact" and each.listing.primary),
        unknown_ids=tuple(each.id for each in in_use if each.unnamed),
        unreadable_keys=frozenset(
            name for name in read if not read[name] and gym.state.get(name, ...) not in (None, [], 0)
        ),
    )


def _recording(gym: GymDocument, workout: Json) -> Recording | None:
    day, start, end = day_of(workout.get("d")), amount(workout.get("start")), amount(workout.get("end"))
    if day is None:
        return None
    entries = objects(workout.get("entries"))
    lifts = tuple(lift for entry in entries if (lift := _lift(gym, entry)).sets)
    sport = sport_of_exercises(lifts)
    metres = sum(each.distance_m or 0 for lift in lifts for each in lift.sets)
    return Recording(
        source="opengym",
        key=workout_key(workout),
        sport=sport,
        day=day,
        instant=datetime.fromtimestamp(start / 1000, UTC) if 0 < start < _LATEST_MS else None,
        name=text(workout.get("name")),
        duration_s=(end - start) / 1000 if 0 < start < end else None,
        distance_m=metres if metres and sport != "strength" else None,
        notes=text(workout.get("note"), NOTE_LENGTH),
        lifts=lifts,
        log=AppLog(
            routine_ids=tuple(map(routine_id, routines_of(workout))),
            body_weight_kg=gym.to_kg(workout.get("bw")),
            records=tuple(gym.exercise({"id": each}).name for each in ids_in(workout.get("prs"))),
            volume_kg=gym.to_kg(sum(volume(gym, entry) for entry in entries)),
            aims=tuple(_planned_lift(gym, entry) for entry in entries),
        ),
    )


def _lift(gym: GymDocument, entry: Json) -> Lift:
    known, target = gym.exercise(entry), target_of(entry)
    return Lift(
        name=known.name,
        ref=known.ref,
        sets=tuple(each for rows in performed(entry) for each in read_sets(gym, target, rows)),
        superset=identifier(entry.get("sg")),
        note=text(entry.get("note"), NOTE_LENGTH),
    )


def _planned_lift(gym: GymDocument, entry: Json) -> PlannedLift:
    target = target_of(entry)
    return PlannedLift(
        name=gym.exercise(entry).name,
        set_count=_whole(target.get("sets")),
        reps=_whole(amount(target.get("reps")) / (2 if target.get("side") else 1)),
        seconds=positive(target.get("sec")) or positive(amount(target.get("min")) * 60),
        weight_kg=gym.load_to_kg(target, target.get("weight")),
        skipped_sets=sum(not done_parts(row) for row in objects(entry.get("sets"))),
    )


def _weigh_in(gym: GymDocument, entry: Json) -> WeighIn | None:
    day, kg = day_of(entry.get("d")), gym.to_kg(entry.get("w"))
    return WeighIn(source="opengym", key=entry["d"], day=day, weight_kg=kg) if day and kg else None


def _routine(gym: GymDocument, raw: Json, history: History) -> AppRoutine:
    slots = [Slot(gym, raw, each) for each in objects(raw.get("ex"))]
    tags = Counter(identifier(each.raw.get("sg")) for each in slots)
    exercises = tuple(
        each if tags[each.superset] > 1 else replace(each, superset=None) for each in map(read_prescription, slots)
    )
    name = text(raw.get("name")) or "Routine"
    return AppRoutine(
        routine=Routine(id=routine_id(id_of(raw)), name=name, source="opengym", exercises=exercises),
        slots=tuple(_app_slot(each, history) for each in slots),
        progression=text(raw.get("prog")) or "linear",
        excluded=bool(raw.get("excludeFromProgression")),
        starts_from_last=gym.state.get("startFrom") == "last",
        icon=text(raw.get("emoji"), 40),
    )


def read_prescription(slot: Slot) -> Prescription:
    """Where a slot lacks a figure, the app's own default stands."""
    known = slot.gym.exercise(slot.raw)
    top, bottom = _whole((slot["reps"] or 10) / slot.sides), _whole(slot["repsMin"] / slot.sides)
    ranged = bool(top and bottom and bottom < top)
    seconds = {"reps": 0, "time": slot["sec"] or 45, "cardio": (slot["min"] or 20) * 60}[slot.mode]
    lift = Prescription(
        exercise_id=slot.gym.placed(known).id,
        name=known.name,
        set_count=len(slot.pyramid) or slot.sets,
        reps=None if seconds else bottom if ranged else top,
        reps_max=top if ranged and not seconds else None,
        seconds=_whole(seconds),
        weight_kg=slot.gym.load_to_kg(slot.raw, slot["weight"]),
        rest_seconds=_whole(slot["restSec"]),
        warmup_sets=min(_whole(slot["warmupSets"]) or 0, MAX_WARMUPS),
        superset=identifier(slot.raw.get("sg")),
    )
    return with_note(lift, text(slot.raw.get("note"), NOTE_LENGTH))


def _app_slot(slot: Slot, history: History) -> AppSlot:
    timed = slot.mode == "time"
    return AppSlot(
        ref=slot.gym.exercise(slot.raw).ref,
        progression=slot.policy,
        next_time=_next_time(slot, history),
        per_side=slot.sides == 2,
        step_kg=None if timed else slot.gym.load_to_kg(slot.raw, slot["inc"]),
        step_seconds=positive(slot["inc"]) if timed else None,
        deload_factor=positive(slot["deloadFactor"]),
        rep_ceiling=positive(slot["repsMax"] / slot.sides),
        set_ceiling=positive(slot["setsMax"]),
        speed_m_per_s=positive(slot["speed"] / 3.6),
        pyramid=_pyramid(slot),
    )


def _next_time(slot: Slot, history: History) -> NextTime:
    opened = opening_rows(slot, history)
    as_done = {"sets": [_done(row) for row in opened.rows]}
    return NextTime(
        kind=opened.verdict.kind,
        reason=opened.verdict.why,
        sets=tuple(each for rows in performed(as_done) for each in read_sets(slot.gym, slot.raw, rows)),
        weight_source=opened.weight_source,
        reps_both_sides=positive(opened.rows[-1].get("r")) if slot.sides == 2 else None,
        approximate=opened.approximate,
    )


def _done(row: Json) -> Json:
    return row | {"done": True, "sides": {side: _done(each) for side, each in as_dict(row.get("sides")).items()}}


def _pyramid(slot: Slot) -> tuple[Set, ...]:
    weights, rests = (dict(enumerate(as_list(slot.raw.get(key)))) for key in ("pyramidWeight", "pyramidRest"))
    return tuple(
        Set(
            reps=_whole(reps),
            kind="amrap" if reps == "max" else None,
            weight_kg=slot.gym.load_to_kg(slot.raw, weights.get(place)),
            rest_seconds=positive(rests.get(place)),
        )
        for place, reps in enumerate(slot.pyramid)
    )


def _whole(node: object) -> int | None:
    return round_half_up(positive(node) or 0) or None
