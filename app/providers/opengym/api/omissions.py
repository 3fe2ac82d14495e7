"""The server puts back most keys that a slot, an entry or a set leaves out, so a removed key is sent as null."""

from collections.abc import Iterator

from app.providers.fields import objects
from app.providers.opengym.api.document import id_of, workout_key
from app.training.values import Json

DROPPABLE = {
    "ex": (
        "id", "sg", "sets", "min", "speed", "mode", "sec", "weight", "bodyweight", "prog", "inc", "deloadFactor",
        "note", "warmupSets", "restSec", "reps", "side", "repsMin", "repsMax", "intensifier",
    ),
    "entries": ("sg", "note", "notePin", "noProg", "topW"),
    "sets": (
        "w", "r", "sec", "min", "km", "dist", "speed", "rir", "rpe", "planSec", "note", "done", "weightOrigin", "at",
        "sides", "type", "drops", "clusters", "warmup",
    ),
}  # fmt: skip


def null_removed_keys(before: Json, after: Json) -> None:
    for name, inner in (("routines", "ex"), ("workouts", "entries")):
        stored = {workout_key(each): each for each in objects(before.get(name))}
        for item in objects(after.get(name)):
            if (was := stored.get(workout_key(item), item)) != item:
                _null_removed(inner, was, item)


def _null_removed(name: str, was: Json, now: Json) -> None:
    for old, new in _pairs(name, objects(was.get(name)), objects(now.get(name))):
        new.update({key: None for key in old if key not in new and key not in DROPPABLE[name]})
        if name == "entries":
            _null_removed("sets", old, new)


def _pairs(name: str, old: list[Json], new: list[Json]) -> Iterator[tuple[Json, Json]]:
    """As the server pairs them: sets by position if there are as many as before, and the rest by exercise."""
    if name == "sets":
        yield from zip(old, new, strict=True) if len(old) == len(new) else ()
        return
    for id in set(map(id_of, new)):
        yield from zip(*([each for each in some if id_of(each) == id] for some in (old, new)), strict=False)
