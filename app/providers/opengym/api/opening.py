"""The rows with which the app opens an exercise: last time's, overwritten by the prescription, after warm-ups."""

import math
from collections.abc import Sequence

from app.providers.fields import as_list, dig, number
from app.providers.opengym.api.document import MAX_SETS, MAX_WARMUPS, amount, id_of, int_if_whole, round_tenth
from app.providers.opengym.api.progression import NextSession, prescribe
from app.providers.opengym.api.rows import work_rows
from app.providers.opengym.api.slots import History, PastSession, Slot
from app.training.values import Json, value

_BARS = {
    "kg": {"barbell": 20, "olympic barbell": 20, "ez barbell": 10, "smith machine": 9, "trap bar": 25},
    "lb": {"barbell": 45, "olympic barbell": 45, "ez barbell": 25, "smith machine": 20, "trap bar": 55},
}


@value
class OpeningRows:
    verdict: NextSession
    rows: tuple[Json, ...]
    target: Json
    weight_source: str
    approximate: bool  # it rests on a rule that no recorded example confirms, or on an exercise that we do not know


def opening_rows(slot: Slot, history: History) -> OpeningRows:
    past = history.of(slot)
    verdict = prescribe(slot, past)
    last = [row for row in work_rows(past[-1].entry) if row.get("done")] if past else []
    count = len(slot.pyramid) or min(max(slot.sets, verdict.sets or 0), MAX_SETS)
    work = [_row(slot, verdict, place, last[min(place, len(last) - 1)] if last else {}) for place in range(count)]
    return OpeningRows(
        verdict=verdict,
        rows=tuple(each for row in (*_warmups(slot, work[0]), *work) for each in _split_sides(slot, row)),
        target=slot.raw | verdict.figures,
        weight_source=_weight_source(slot, verdict, past),
        approximate=_approximate(slot),
    )


def _row(slot: Slot, verdict: NextSession, place: int, last: Json) -> Json:
    def carried(key: str, planned: str) -> float:
        return slot[planned] if slot.policy == "off" else amount(last.get(key)) or slot[planned]

    if slot.mode == "cardio":
        return {"min": slot["min"], "speed": slot["speed"], "done": False}
    weight = _weight(slot, verdict, place, last)
    if slot.mode == "time":
        return {"sec": verdict.sec or carried("sec", "sec"), "w": weight, "done": False}
    if slot.pyramid:
        reps = amount(slot.pyramid[place]) or amount(last.get("r")) or slot["reps"]
    elif verdict.row_reps and place < len(verdict.row_reps):
        reps = verdict.row_reps[place]
    else:
        reps = verdict.reps or (carried("r", "reps") if slot.gym.state.get("startFrom") == "last" else slot["reps"])
    return {"w": weight, "r": reps, "done": False}


def _weight(slot: Slot, verdict: NextSession, place: int, last: Json) -> float:
    before = amount(last.get("w"))
    if slot.pyramid:
        stated = as_list(slot.raw.get("pyramidWeight"))[place : place + 1]
        return amount(stated[0] if stated else None) or before or slot["weight"]
    if verdict.weight is not None:
        weight = verdict.weight
    elif slot.policy == "off":
        weight = slot["weight"] or before
    else:
        weight = before if last else slot.gym.best_so_far(slot.raw) or slot["weight"]
    return max(slot.stepped(weight, -place), slot.step) if slot.raw.get("backoff") and place and weight else weight


def _warmups(slot: Slot, first: Json) -> list[Json]:
    """Each lies halfway from the one before it to the working weight."""
    if slot.mode != "reps":
        return []
    own_bar = number(dig(slot.gym.state, "barWeights", id_of(slot.raw)))
    usual_bar = _BARS[slot.gym.unit].get(slot.gym.exercise(slot.raw).equipment or "", 0)
    bar = usual_bar if own_bar is None else int_if_whole(own_bar)
    rows, weight = [], 0.0
    for _ in range(min(int(slot["warmupSets"]), MAX_WARMUPS)):
        halfway = round_tenth(math.floor((weight + first["w"]) / 2 / slot.step + 1e-9) * slot.step)
        weight = min(max(halfway, bar), first["w"])
        rows.append({"w": weight, "r": first["r"], "done": False, "phase": "warmup", "warmup": True})
    return rows


def _split_sides(slot: Slot, row: Json) -> list[Json]:
    if not slot.raw.get("side") or slot.mode == "cardio":
        return [row]
    if slot.mode == "time":
        return [row | {"side": side} for side in "LR"]
    return [row | {"sides": {side: {"w": row["w"], "r": int_if_whole(row["r"] / 2), "done": False} for side in "LR"}}]


def _weight_source(slot: Slot, verdict: NextSession, past: Sequence[PastSession]) -> str:
    if slot.policy == "off":
        return "routine_plan"
    if verdict.weight is not None:
        return "progression"
    return "last_session" if past else "confirmed_weight" if slot.gym.best_so_far(slot.raw) else "routine_plan"


def _approximate(slot: Slot) -> bool:
    state, known = slot.gym.state, slot.gym.exercise(slot.raw)
    return bool(
        slot.policy == "triple"
        or slot.pyramid
        or any(slot.raw.get(key) for key in ("backoff", "intensifier"))
        or slot.raw.get("dbLoad") in ("each", "total")
        or (slot.assisted and slot["warmupSets"])
        or (known.equipment == "dumbbell" and dig(state, "dumbbells", slot.gym.unit, "weights"))
        or any(dig(state, key, known.id) for key in ("dbLoad", "exUnit", "stackWeights"))
        or any(state.get(key) for key in ("programmes", "lastFrom", "barDefaults"))
        or (known.body_part is None and slot.policy != "off")
    )
