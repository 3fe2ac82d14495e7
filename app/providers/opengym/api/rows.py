"""A logged entry's rows: the sets that they stand for, and the figures that the app derives from them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from app.providers.fields import between, dig, objects, positive
from app.providers.opengym.api.document import amount, int_if_whole, round_half_up
from app.providers.opengym.api.gym import GymDocument, Mode, target_of
from app.training.values import Json
from app.training.workouts import Set, SetSide

_HARDEST = 10
_LOWEST_RPE = 6  # an easier set can only be stored as reps in reserve


def is_warmup(row: Json) -> bool:
    return row["phase"] == "warmup" if row.get("phase") else bool(row.get("warmup"))


def work_rows(entry: Json) -> list[Json]:
    return [row for row in objects(entry.get("sets")) if not is_warmup(row)]


def done_parts(row: Json) -> list[Json]:
    """The row, or each side of it, where it was performed."""
    sides = objects([dig(row, "sides", "L"), dig(row, "sides", "R")])
    return [part for part in sides or [row] if part.get("done")]


def best_load(rows: Iterable[Json], assisted: bool) -> float:
    loads = [load for row in rows for part in done_parts(row) if (load := amount(part.get("w"))) > 0]
    return (min if assisted else max)(loads, default=0)


def beats(load: float, other: float, assisted: bool) -> bool:
    return load > 0 and (other <= 0 or (load < other if assisted else load > other))


def volume(gym: GymDocument, entry: Json) -> float:
    lifted = [part for row in work_rows(entry) for part in (*done_parts(row), *_drops(row))]
    total = sum(amount(part.get("w")) * amount(part.get("r")) for part in lifted)
    return total * (2 if gym.pair_of_dumbbells(target_of(entry)) else 1)


def performed(entry: Json) -> Iterator[list[Json]]:
    """The rows of each set that was done: one, or two for a hold on each side."""
    rows = [row for row in objects(entry.get("sets")) if done_parts(row)]
    while rows:
        size = 2 if [row.get("side") for row in rows[:2]] == ["L", "R"] else 1
        yield rows[:size]
        del rows[:size]


def read_sets(gym: GymDocument, slot: Json, rows: Sequence[Json]) -> list[Set]:
    """A set and then its drops. One with two sides has the better side's figures, and the tonnage of both."""
    row = rows[0]
    parts = [part for each in rows for part in done_parts(each)]
    best = max(parts, key=lambda part: (amount(part.get("w")), amount(part.get("r")), amount(part.get("sec"))))
    factor = 0 if gym.assisted(slot) else 2 if gym.pair_of_dumbbells(slot) or gym.both_dumbbells(slot) else 1
    minutes, speed = positive(row.get("min")), positive(row.get("speed"))
    side = _side(gym, slot, best)
    main = Set(
        weight_kg=side.weight_kg,
        reps=side.reps,
        seconds=minutes * 60 if minutes else side.seconds,
        distance_m=minutes and speed and minutes * speed * 1000 / 60,
        warmup=is_warmup(row),
        kind="failure" if row.get("failure") else "rest_pause" if row.get("type") == "restpause" else None,
        rpe=_rpe(row),
        volume_factor=factor,
    )
    if len(parts) == 2:
        both, one = (sum(amount(each.get("w")) * amount(each.get("r")) for each in some) for some in (parts, [best]))
        sides = _side(gym, slot, parts[0]), _side(gym, slot, parts[1])
        main = replace(main, sides=sides, volume_factor=factor * (both / one if one else 2))
    drops = [_side(gym, slot, each) for each in _drops(row)]
    drop = Set(kind="drop", warmup=main.warmup, volume_factor=factor)
    return [main, *(replace(drop, weight_kg=each.weight_kg, reps=each.reps) for each in drops)]


def with_drops(sets: Iterable[Set]) -> list[list[Set]]:
    """Each set together with the drops that follow it."""
    groups: list[list[Set]] = []
    for each in sets:
        if each.kind == "drop" and groups:
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def write_rows(gym: GymDocument, slot: Json, mode: Mode, sets: Sequence[Set]) -> list[Json]:
    """The rows for a set and its drops."""
    main, *drops = sets
    weight, seconds = gym.load_from_kg(slot, main.weight_kg), main.seconds or 0
    marks = ({"phase": "warmup"} if main.warmup else {}) | _effort(gym, main)
    if mode == "cardio":
        speed = round((main.distance_m or 0) / seconds * 3.6, 2)
        return [{"min": int_if_whole(round(seconds / 60, 2)), "speed": int_if_whole(speed), "done": True, **marks}]
    if mode == "time":
        row = {"sec": int_if_whole(seconds), "w": weight, "done": True, **marks}
        return [row | {"side": side} for side in "LR"] if slot.get("side") else [row]
    row = {"w": weight, "r": main.reps or 0, "done": True}
    if slot.get("side"):
        sides = main.sides or (main, main)
        left, right = (row | {"w": gym.load_from_kg(slot, each.weight_kg), "r": each.reps or 0} for each in sides)
        row = {**row, "r": sum(each.reps or 0 for each in sides), "sides": {"L": left, "R": right}}
    if drops:
        lighter = [{"w": gym.load_from_kg(slot, each.weight_kg), "r": each.reps} for each in drops]
        marks |= {"type": "dropset", "drops": lighter}
    return [row | marks]


def _drops(row: Json) -> list[Json]:
    return objects(row.get("drops")) if done_parts(row) else []


def _side(gym: GymDocument, slot: Json, part: Json) -> SetSide:
    reps = positive(part.get("r"))
    return SetSide(
        weight_kg=gym.load_to_kg(slot, part.get("w")),
        reps=round_half_up(reps) if reps else None,
        seconds=positive(part.get("sec")),
    )


def _rpe(row: Json) -> float | None:
    if (reserve := between(row.get("rir"), 0, _HARDEST)) is not None:
        return _HARDEST - reserve
    return positive(row.get("rpe")) or (_HARDEST if row.get("failure") else None)


def _effort(gym: GymDocument, each: Set) -> Json:
    marks: Json = {"failure": True} if each.kind == "failure" else {}
    if each.rpe is None:
        return marks
    rpe = int_if_whole(round_half_up(each.rpe * 2) / 2)
    as_reserve = gym.state.get("effort") == "rir" or rpe < _LOWEST_RPE
    return marks | ({"rir": int_if_whole(_HARDEST - rpe)} if as_reserve else {"rpe": rpe})
