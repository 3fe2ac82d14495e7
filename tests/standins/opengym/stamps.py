"""What the server does to a document that is PUT, and how the app stamps its own changes."""

import json
from copy import deepcopy

ITEMS = ("routines", "workouts", "customEx", "equipProfiles", "gymCards")
DATED = ("bodyweight", "measurements")
LISTS = (*ITEMS, *DATED, "favEx")
PER_KEY = ("week", "dayPlan", "exNotes", "barWeights")
SELF_STAMPED = ("dbLoad", "dumbbells", "dayNotes", "plates", "loadKind", "balanceOverrides")
SERVER_OWNED = ("_rev", "_wid", "_wids")
NO_SETTING = {*LISTS, *SELF_STAMPED, *SERVER_OWNED, "exWeights", "unit", "unitSet", "resetAt", "resetIds", "active"}
NO_SETTING |= {"_ts", "edited", "deleted", "undone"}
NO_FIELD = ("id", "_ts", "_f", "_u")
ABSENT = object()

_DROPPABLE = {
    "top": "showRir",
    "routines": "excludeFromProgression",
    "ex": "id sg sets min speed mode sec weight bodyweight prog inc deloadFactor note warmupSets restSec reps side "
    "repsMin repsMax intensifier",
    "customEx": "media url",
    "workouts": "media note name bw prs vol routineIds",
    "entries": "sg note notePin noProg topW",
    "sets": "w r sec min km dist speed rir rpe planSec note done weightOrigin at sides type drops clusters warmup",
}


def key_of(name, item):
    if name == "favEx":
        return item
    return item["d"] if name in DATED else item.get("id") or f"{item.get('d')}|{item.get('start')}"


def keyed(state, name):
    return {key_of(name, item): item for item in state.get(name) or []}


def own_time(name, item):
    if name == "favEx":
        return 0
    times = ("t",) if name in DATED else ("_ts", "end", "start") if name == "workouts" else ("_ts",)
    return next((item[each] for each in times if item.get(each)), 0)


def highest(state):
    stamps = [state.get("_ts", 0), (state.get("unitSet") or {}).get("at", 0), *state.get("edited", {}).values()]
    stamps += [each for tombstones in state.get("deleted", {}).values() for each in tombstones.values()]
    for item in (each for name in (*ITEMS, *DATED) for each in state.get(name) or []):
        stamps += [item.get("_ts", 0), item.get("t", 0), *item.get("_f", {}).values()]
    return max(map(abs, stamps))


def settings(state):
    """Each setting and each day of a plan, under the name that `edited` gives it."""
    flat = {key: each for key, each in state.items() if key not in NO_SETTING and key not in PER_KEY}
    return flat | {f"{name}.{key}": each for name in PER_KEY for key, each in (state.get(name) or {}).items()}


def unite_stamps(into, other):
    for key, stamp in other.get("edited", {}).items():
        into.setdefault("edited", {})[key] = max(stamp, into.get("edited", {}).get(key, 0))
    for name, tombstones in other.get("deleted", {}).items():
        ours = into.setdefault("deleted", {}).setdefault(name, {})
        for key, stamp in tombstones.items():
            ours[key] = max(stamp, ours.get(key, 0), key=lambda each: (abs(each), -each))


def stamp(before, after, now):
    """Stamp in `after` whatever differs from `before`."""
    for name in LISTS:
        old, new = keyed(before, name), keyed(after, name)
        for key in old.keys() - new.keys():
            after.setdefault("deleted", {}).setdefault(name, {})[key] = max(now, own_time(name, old[key]) + 1)
        for key, item in new.items() if name in ITEMS else ():
            _stamp_item(name, old.get(key), item, now)
    old, new = settings(before), settings(after)
    changed = [key for key in old | new if _text(old.get(key, ABSENT)) != _text(new.get(key, ABSENT))]
    first, second = keyed(before, "routines"), keyed(after, "routines")
    if [key for key in first if key in second] != [key for key in second if key in first]:
        changed.append("routineOrder")
    for key in changed:
        after.setdefault("edited", {})[key] = now


def stored_after(stored, sent, now, *, base_rev_sent, stamped):
    """The document that the server keeps, and by how much its revision moves."""
    state = {key: each for key, each in deepcopy(sent).items() if key != "active"}
    if stored is None:
        return state, 1
    now = max(now, highest(stored) + 1, highest(state) + 1)
    unite_stamps(state, stored)
    put_back = not stamped and _restore_all(stored, state)
    if base_rev_sent and not stamped:
        stamp(stored, state, now)
        for name, key in put_back or ():
            if name in ITEMS:
                keyed(state, name)[key]["_ts"] = now
    for name, tombstones in state.get("deleted", {}).items():
        for key, item in keyed(state, name).items():
            if tombstones.get(key, 0) >= max(own_time(name, item), 1):
                tombstones[key] = -max(now, tombstones[key] + 1)
    return state, 2 if put_back else 1


def _text(node):
    """As JavaScript serialises it: key order counts, and 60.0 is 60."""
    if node is ABSENT:
        return None
    return json.dumps(json.loads(json.dumps(node), parse_float=lambda f: int(float(f)) if f.endswith(".0") else f))


def _stamp_item(name, old, item, now):
    if old is None:
        if name != "workouts":
            item.setdefault("_ts", now)
        return
    fields = [key for key in old | item if key not in NO_FIELD]
    if changed := [key for key in fields if _text(old.get(key, ABSENT)) != _text(item.get(key, ABSENT))]:
        item["_ts"] = now
        item["_f"] = item.get("_f", {}) | dict.fromkeys(changed, now)


def _restore_all(stored, state):
    put_back = [("top", None)] if _restore("top", stored, state, skip=(*SERVER_OWNED, "_ts")) else []
    for name in ITEMS:
        old = keyed(stored, name)
        put_back += [(name, key) for key, item in keyed(state, name).items() if _restore(name, old.get(key, {}), item)]
    return put_back


def _restore(place, old, new, skip=()):
    missing = [key for key in old if key not in new and key not in (*_DROPPABLE.get(place, "").split(), *skip)]
    new.update({key: deepcopy(old[key]) for key in missing})
    inner = {"routines": "ex", "workouts": "entries", "entries": "sets"}.get(place)
    olds, news = list(old.get(inner) or []), new.get(inner) or []
    if inner == "sets":
        pairs = list(zip(olds, news, strict=True)) if len(olds) == len(news) else []
    else:
        pairs = []
        for each in news:
            if twin := next((one for one in olds if one.get("id") == each.get("id")), None):
                olds.remove(twin)
                pairs.append((twin, each))
    return any([*(_restore(inner, *pair) for pair in pairs), missing])
