"""What openGym prescribes next for a slot. The app stores none of it, and works it out from history each time."""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from app.providers.fields import as_list, dig
from app.providers.opengym.api.document import amount, round_tenth
from app.providers.opengym.api.slots import PastSession, Slot, plan_key
from app.training.values import Json, value

_STALL_LIMIT = 3
_MAX_BODYWEIGHT_SETS = 6
_MAX_TRIPLE_SETS = 10
_DELOAD = 0.9
_FELL_SHORT = "A set fell short last time."
_STALLED = "Three misses in a row."


@value
class NextSession:
    """In the document's unit. A figure that is None is left as the opening rows have it."""

    kind: Literal["off", "first", "hold", "up", "deload"]
    why: str
    weight: float | None = None
    reps: float | None = None
    sets: int | None = None
    sec: float | None = None
    row_reps: tuple[float, ...] | None = None

    @property
    def figures(self) -> Json:
        """Under the names that a target gives them."""
        row_reps = self.row_reps and list(self.row_reps)
        named = {"weight": self.weight, "reps": self.reps, "sets": self.sets, "sec": self.sec, "rowReps": row_reps}
        return {name: figure for name, figure in named.items() if figure is not None}


def prescribe(slot: Slot, past: Sequence[PastSession]) -> NextSession:
    if slot.policy == "off":
        return NextSession(kind="off", why="Progression is off, so the routine's own figures apply.")
    if not past:
        return NextSession(kind="first", why="It has not been logged yet, so the routine's own figures apply.")
    last = past[-1]
    if plan_key(last.planned) != plan_key(slot.planned) if last.planned else last.borrowed:
        return _replanned(slot, last)
    stalled = _stalls(slot, past) >= (1 if slot.policy == "greyskull" else _STALL_LIMIT)
    if slot.mode == "time":
        return _timed(slot, last, stalled)
    if not last.load and slot.unloaded:
        return _by_reps(slot, last)
    if not last.load:
        return NextSession(kind="hold", why="No weight was logged last time.", weight=slot["weight"] or None)
    return _triple(slot, last, stalled) if slot.policy == "triple" else _by_weight(slot, last, stalled)


def _stalls(slot: Slot, past: Sequence[PastSession]) -> int:
    """Misses in a row at this load and plan. Under double progression, more reps than before is no miss."""
    last = past[-1]
    run = list(takewhile(lambda each: each.load == last.load, reversed(past)))
    for count, each in enumerate(run):
        earlier = [before.low for before in run[count + 1 :]]
        improved = slot.policy == "double" and earlier and each.low > max(earlier)
        if each.hit or improved or plan_key(each.planned) != plan_key(last.planned):
            return count
    return len(run)


def _replanned(slot: Slot, last: PastSession) -> NextSession:
    why = "The plan has changed since last time, so it starts again from here."
    new_weight = slot["weight"] if 0 < slot["weight"] != amount(last.planned.get("weight")) else None
    if slot.mode == "time":
        return NextSession(kind="hold", why=why, weight=new_weight, sec=slot["sec"])
    weight = new_weight or last.load or (0 if slot.unloaded else slot["weight"])
    reps = slot["reps"]
    if slot.policy in ("double", "triple"):
        reps = slot.rep_range()[0] if new_weight else _next_reps(slot, last.low)
    return NextSession(kind="hold", why=why, weight=weight, reps=reps)


def _timed(slot: Slot, last: PastSession, stalled: bool) -> NextSession:
    if last.hit:
        return NextSession(kind="up", why="Every set lasted its time.", sec=last.goal + slot.step)
    if stalled:
        grid = Slot(slot.gym, slot.routine, slot.raw | {"inc": 5, "assisted": False})
        return NextSession(kind="deload", why=_STALLED, sec=_plain_deload(grid, last.goal))
    return NextSession(kind="hold", why=_FELL_SHORT, sec=last.goal)


def _by_reps(slot: Slot, last: PastSession) -> NextSession:
    grown = int(amount(last.target.get("sets"))) if last.planned else 0
    sets = grown if grown > slot.sets else None
    if not last.hit:
        return NextSession(kind="hold", why=_FELL_SHORT, weight=0, reps=last.goal, sets=sets)
    if not 0 < slot["repsMax"] <= last.goal:
        return NextSession(kind="up", why="Every set was made.", weight=0, reps=last.goal + slot.sides, sets=sets)
    more = (sets or slot.sets) + 1
    if more > _MAX_BODYWEIGHT_SETS:
        why = "Reps and sets are at their ceiling: add weight, or take a harder variant."
        return NextSession(kind="hold", why=why, weight=0, reps=last.goal, sets=sets)
    reps = min(slot["reps"], slot["repsMax"])
    return NextSession(kind="up", why="The rep ceiling was reached, so a set is added.", weight=0, reps=reps, sets=more)


def _by_weight(slot: Slot, last: PastSession, stalled: bool) -> NextSession:
    double, (bottom, top) = slot.policy == "double", slot.rep_range()
    if double and last.hit and last.low >= top:
        why = "Every set reached the top of the range."
        return NextSession(kind="up", why=why, weight=slot.stepped(last.load, 1), reps=bottom)
    if not double and last.hit:
        doubled = slot.policy == "greyskull" and last.achieved[-1] >= 2 * last.goal
        why = "The last set doubled its goal." if doubled else "Every set was made."
        return NextSession(kind="up", why=why, weight=slot.stepped(last.load, 2 if doubled else 1))
    if stalled:
        return _deload(slot, last)
    if double:
        why = "Reps climb to the top of the range before the weight does."
        return NextSession(kind="hold", why=why, weight=last.load, reps=_next_reps(slot, last.low))
    return NextSession(kind="hold", why=_FELL_SHORT, weight=last.load)


def _triple(slot: Slot, last: PastSession, stalled: bool) -> NextSession:
    bottom, top = slot.rep_range()
    aims = [amount(each) for each in as_list(last.target.get("rowReps"))] or [last.goal] * slot.sets
    restart = (bottom,) * slot.sets
    if stalled:
        weight = _plain_deload(slot, last.load)
        return NextSession(kind="deload", why=_STALLED, weight=weight, reps=bottom, row_reps=restart)
    if last.hit and min(aims) < top:
        aims = [_next_reps(slot, each) for each in aims]
    elif last.hit and len(aims) < min(slot["setsMax"], _MAX_TRIPLE_SETS):
        aims.append(bottom)
    elif last.hit:
        why = "Reps and sets are at their top."
        return NextSession(kind="up", why=why, weight=slot.stepped(last.load, 1), reps=bottom, row_reps=restart)
    why = "Reps climb, then sets, then the weight." if last.hit else _FELL_SHORT
    return NextSession(kind="hold", why=why, weight=last.load, reps=aims[0], sets=len(aims), row_reps=tuple(aims))


def _next_reps(slot: Slot, reps: float) -> float:
    bottom, top = slot.rep_range()
    return min(max(reps + slot.sides, bottom), top)


def _deload(slot: Slot, last: PastSession) -> NextSession:
    why = _FELL_SHORT if slot.policy == "greyskull" else _STALLED
    plain = (
        slot.policy == "greyskull"
        or slot.assisted
        or slot.gym.bodyweight(slot.raw)
        or dig(slot.raw, "intensifier", "type") == "restpause"
        or amount(last.target.get("weight")) <= 0
        or last.goal <= 0
    )
    if plain:
        bottom = slot.rep_range()[0] if slot.policy == "double" else None
        return NextSession(kind="deload", why=why, weight=_plain_deload(slot, last.load), reps=bottom)
    weight, reps = _estimated_deload(slot, last)
    return NextSession(kind="deload", why=why, weight=weight, reps=reps, sets=slot.sets)


def _plain_deload(slot: Slot, load: float) -> float:
    if slot.assisted:
        return slot.stepped(load, -1)
    lighter = slot.snap(_DELOAD * load)
    return max(lighter if lighter < load else slot.snap(load - slot.step), slot.step)


def _estimated_deload(slot: Slot, last: PastSession) -> tuple[float, float]:
    """The weight and reps whose one-rep max is nearest a share of the missed target's."""

    def factor(reps: float) -> float:
        return 1 + reps / slot.sides / 30

    share = slot["deloadFactor"] if 0.5 <= slot["deloadFactor"] <= 0.95 else _DELOAD
    aim = round_tenth(round_tenth(amount(last.target.get("weight")) * factor(last.goal)) * share)
    options = []
    for reps in _rep_options(slot, last):
        steps = aim / factor(reps) / slot.step
        around = {round_tenth(math.floor(steps) * slot.step), round_tenth(math.ceil(steps) * slot.step)}
        options += [(weight, reps) for weight in around if 0 < weight < last.load]
        options += [(last.load, reps)] if reps < last.goal else []

    def distance(option: tuple[float, float]) -> tuple[float, float, float]:
        weight, reps = option
        return round_tenth(abs(round_tenth(weight * factor(reps)) - aim)), abs(reps - last.goal), -weight

    return min(options, key=distance, default=(last.load, last.goal))


def _rep_options(slot: Slot, last: PastSession) -> Sequence[float]:
    if slot.policy != "double" or not amount(last.target.get("repsMin")):
        return [last.goal]
    bottom, top = slot.rep_range(last.target)
    highest = top if last.goal < bottom else min(top, int(last.goal))
    return range(highest, bottom - 1, -slot.sides)[:100]
