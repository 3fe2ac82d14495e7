"""A slot, which is one exercise of a routine, and its past sessions, as the progression rules see them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from app.providers.fields import as_dict, as_list, identifier, objects, text
from app.providers.opengym.api.document import MAX_SETS, amount, id_of, round_half_up, round_tenth, routines_of
from app.providers.opengym.api.gym import GymDocument, Mode, target_of
from app.providers.opengym.api.rows import best_load, done_parts, work_rows
from app.training.values import Json, value

_POLICIES: dict[Mode, tuple[str, ...]] = {
    "reps": ("linear", "greyskull", "double", "triple"),
    "time": ("time",),
    "cardio": (),
}
_BIG_STEPS = ("upper legs", "lower legs", "back")
_LOADED = (
    "barbell", "ez barbell", "olympic barbell", "trap bar", "dumbbell", "kettlebell", "clubbell", "macebell", "cable",
    "leverage machine", "smith machine", "sled machine", "weighted",
)  # fmt: skip
_PLAN_KEYS: dict[Mode, tuple[str, ...]] = {
    "reps": ("sets", "reps", "repsMin", "setsMax", "weight"),
    "time": ("sets", "sec", "weight"),
    "cardio": ("sets",),
}


@dataclass(frozen=True)
class Slot:
    gym: GymDocument
    routine: Json
    raw: Json

    def __getitem__(self, key: str) -> float:
        return amount(self.raw.get(key))

    @cached_property
    def mode(self) -> Mode:
        return self.gym.mode(self.raw)

    @property
    def policy(self) -> str:
        chosen = text(self.raw.get("prog")) or text(self.routine.get("prog")) or "linear"
        barred = self.pyramid or self.routine.get("excludeFromProgression")
        return chosen if chosen in _POLICIES[self.mode] and not barred else "off"

    @property
    def pyramid(self) -> list[object]:
        return as_list(self.raw.get("pyramid"))[:MAX_SETS] if self.mode == "reps" else []

    @property
    def sets(self) -> int:
        return min(max(int(self["sets"]), 1), MAX_SETS)

    @property
    def assisted(self) -> bool:
        return self.gym.assisted(self.raw)

    @property
    def unloaded(self) -> bool:
        return self.gym.bodyweight(self.raw) or self.assisted or self.gym.exercise(self.raw).equipment not in _LOADED

    @property
    def step(self) -> float:
        """What one progression adds: weight, or seconds for timed work."""
        if self["inc"] > 0:
            return self["inc"]
        if self.mode == "time":
            return 5
        small = 5 if self.gym.unit == "lb" else 2.5
        return 2 * small if self.gym.exercise(self.raw).body_part in _BIG_STEPS else small

    @property
    def sides(self) -> int:
        return 2 if self.raw.get("side") else 1

    @property
    def planned(self) -> Json:
        return {key: self.raw[key] for key in _PLAN_KEYS[self.mode] if self.raw.get(key) is not None}

    def rep_range(self, of: Json | None = None) -> tuple[int, int]:
        """Bottom and top: of this slot, or of an earlier target."""
        top = amount((of or self.raw).get("reps")) or 10
        bottom = amount((of or self.raw).get("repsMin")) or max(top - 2, 1)
        low, high = (math.ceil(each / self.sides) * self.sides for each in (bottom, top))
        return low, high if low < high else low + self.sides

    def snap(self, load: float) -> float:
        return round_tenth(round_half_up(load / self.step) * self.step)

    def stepped(self, load: float, steps: int) -> float:
        """That many steps harder, which for assisted work is less weight. A load off the grid stays off it."""
        moved = max(load + (-steps if self.assisted else steps) * self.step, 0)
        return self.snap(moved) if abs(load - self.snap(load)) <= 0.1 + 1e-9 else round_tenth(moved)


@value
class PastSession:
    """One earlier session of a slot's exercise, judged against what was prescribed that day."""

    entry: Json
    target: Json
    borrowed: bool  # from another routine, since this one has none
    load: float
    achieved: tuple[float, ...]  # reps or seconds of each judged row; 0 where it was not done
    goal: float
    hit: bool

    @property
    def low(self) -> float:
        return min(self.achieved, default=0)

    @property
    def planned(self) -> Json:
        return as_dict(self.entry.get("planned"))


class History:
    """The entries that count for progression, by exercise."""

    def __init__(self, workouts: Iterable[Json]) -> None:
        self._by_exercise: dict[str, list[list[tuple[str | None, Json]]]] = defaultdict(list)
        for workout in (each for each in workouts if not each.get("excludeFromProgression")):
            entries = objects(workout.get("entries"))
            unmarked = None if any(each.get("rid") for each in entries) else next(iter(routines_of(workout)), None)
            found: dict[str, list[tuple[str | None, Json]]] = defaultdict(list)
            for entry in entries:
                if not entry.get("noProg") and any(map(done_parts, work_rows(entry))):
                    found[id_of(entry)].append((identifier(entry.get("rid")) or unmarked, entry))
            for id, owned in found.items():
                self._by_exercise[id].append(owned)

    def of(self, slot: Slot) -> list[PastSession]:
        """Oldest first."""
        workouts, key = self._by_exercise.get(id_of(slot.raw), []), id_of(slot.routine)
        own = [mine[0] for owned in workouts if (mine := [entry for owner, entry in owned if owner == key])]
        entries = own or [owned[0][1] for owned in workouts]
        same_mode = (each for each in entries if slot.gym.mode(target_of(each)) == slot.mode)
        return [_past_session(slot, each, borrowed=not own) for each in same_mode]


def plan_key(planned: Json) -> list[float]:
    """What makes two plans the same. The weight is no part of it."""
    return [amount(planned.get(key)) for key in ("sets", "reps", "repsMin", "sec", "setsMax")]


def _past_session(slot: Slot, entry: Json, *, borrowed: bool) -> PastSession:
    target, timed = as_dict(entry.get("target")) or slot.raw, slot.mode == "time"
    wanted = int(amount(target.get("sets"))) * (2 if timed and target.get("side") else 1)
    rows = work_rows(entry)[: wanted if entry.get("target") and wanted > 0 else None]
    achieved = tuple(amount(row.get("sec" if timed else "r")) if row.get("done") else 0 for row in rows)
    goal = amount(target.get("sec" if timed else "reps"))
    aims: Sequence[float] = [amount(each) for each in as_list(target.get("rowReps"))] or [goal] * len(rows)
    reached = all(done >= aim for done, aim in zip(achieved, aims, strict=False))
    hit = goal > 0 and len(rows) >= wanted and reached
    load = best_load(rows, slot.assisted)
    return PastSession(entry=entry, target=target, borrowed=borrowed, load=load, achieved=achieved, goal=goal, hit=hit)
