"""A phone with its own copy, which may be stale, and which merges on a conflict."""

import math
from copy import deepcopy

from tests.standins.opengym import stamps
from tests.standins.opengym.stamps import ABSENT, DATED, ITEMS, LISTS, NO_FIELD, PER_KEY, keyed, own_time

LB_PER_KG = 2.2046226218


class Device:
    def __init__(self, server, user="ana", skew_ms=0):
        self.server, self.profile, self.skew_ms = server, server.profiles[user], skew_ms
        self.state = deepcopy(self.profile.state)

    def edit(self, change):
        """Change the local copy and stamp it, offline. `change` is given the document and the stamp."""
        before = deepcopy(self.state)
        now = max(self.server.now_ms() + self.skew_ms, stamps.highest(before) + 1)
        change(self.state, now)
        stamps.stamp(before, self.state, now)
        self.state["_ts"] = now

    def sync(self):
        self.server.store(self.profile, merge(self.state, self.profile.state), stamped=True)
        self.state = deepcopy(self.profile.state)


def merge(a, b):
    a, b = _in_one_unit(deepcopy(a), deepcopy(b))
    base, other = (b, a) if b.get("_ts", 0) > a.get("_ts", 0) else (a, b)
    merged = {key: each for key, each in deepcopy(other | base).items() if key not in stamps.SERVER_OWNED}
    stamps.unite_stamps(merged, other)
    for name in (name for name in LISTS if name in merged):
        tombstones = merged.get("deleted", {}).get(name, {})
        items = _united(name, base, other)
        merged[name] = [each for key, each in items.items() if tombstones.get(key, 0) < max(own_time(name, each), 1)]
    merged["workouts"].sort(key=lambda each: (each["d"], each.get("start", 0)))
    for name in (name for name in DATED if name in merged):
        merged[name].sort(key=lambda each: each["d"])
    _take_later_settings(merged, base, other)
    _merge_bests(merged, base, other)
    return merged


def _united(name, base, other):
    ours, theirs = keyed(base, name), keyed(other, name)
    order = list(ours | theirs)
    if name == "routines":
        reordered = other.get("edited", {}).get("routineOrder", 0) > base.get("edited", {}).get("routineOrder", 0)
        order, rest = (list(theirs), list(ours)) if reordered else (list(ours), list(theirs))
        for place, key in enumerate(rest):
            if key not in order:
                order.insert(order.index(rest[place - 1]) + 1 if place else 0, key)
    both = ours.keys() & theirs.keys()
    return {key: _item(name, ours[key], theirs[key]) if key in both else (ours | theirs)[key] for key in order}


def _item(name, ours, theirs):
    if name not in ITEMS:
        return theirs if own_time(name, theirs) > own_time(name, ours) else ours
    newer, older = (theirs, ours) if theirs.get("_ts", 0) > ours.get("_ts", 0) else (ours, theirs)
    item = deepcopy(newer)
    for field, when in older.get("_f", {}).items():
        if field not in NO_FIELD and when > newer.get("_f", {}).get(field, 0):
            _assign(item, field, older.get(field, ABSENT))
            item.setdefault("_f", {})[field] = when
    return item


def _assign(into, key, content):
    if content is ABSENT:
        into.pop(key, None)
    else:
        into[key] = content


def _take_later_settings(merged, base, other):
    theirs = stamps.settings(other)
    for key, when in other.get("edited", {}).items():
        if key != "routineOrder" and when > base.get("edited", {}).get(key, 0):
            name, _, inner = key.partition(".")
            into = merged.setdefault(name, {}) if name in PER_KEY else merged
            _assign(into, inner or key, theirs.get(key, ABSENT))


def _merge_bests(merged, base, other):
    bests = merged["exWeights"] = deepcopy(base.get("exWeights", {}))
    for id, best in other.get("exWeights", {}).items():
        if best["w"] > bests.get(id, {"w": 0})["w"]:
            bests[id] = best
    kept = keyed(merged, "workouts")
    for stale, changing in ((base, other), (other, base)):
        touched = [each for key, each in keyed(stale, "workouts").items() if _loads([each]) != _loads([kept.get(key)])]
        for id in {id for id, _, _ in _loads(touched)}:
            candidates = [{"w": load, "d": day} for each, load, day in _loads(kept.values()) if each == id]
            candidates += filter(None, [changing.get("exWeights", {}).get(id)])
            _assign(bests, id, max(candidates, key=lambda each: each["w"], default=ABSENT))


def _loads(workouts):
    return [
        (entry["id"], entry["topW"], workout["d"])
        for workout in filter(None, workouts)
        for entry in workout["entries"]
        if entry.get("topW")
    ]


def _in_one_unit(a, b):
    if a.get("unit", "kg") != b.get("unit", "kg"):
        behind, ahead = sorted((a, b), key=lambda each: (each.get("unitSet") or {}).get("at", 0))
        _convert(behind, ahead["unit"])
        behind.update(unit=ahead["unit"], unitSet=ahead["unitSet"])
    return a, b


def _convert(state, unit):
    def converted(weight, step):
        exact = weight * LB_PER_KG if unit == "lb" else weight / LB_PER_KG
        return round(math.floor(exact / step + 0.5) * step, 2)

    def walk(node, step):
        for key, each in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(each, dict | list):
                walk(each, step)
            elif key in ("w", "weight", "topW") and each:
                node[key] = converted(each, step)

    walk([state["routines"], state["workouts"], state["exWeights"]], 0.5 if unit == "lb" else 0.25)
    walk(state["bodyweight"], 0.1)
    for workout in state["workouts"]:
        rows = [row for entry in workout["entries"] for row in entry["sets"] if row.get("phase") != "warmup"]
        workout["vol"] = sum(row.get("w", 0) * row.get("r", 0) for row in rows if row["done"])
