"""Keeping the core within its size. Other things are cut first; safety is only ever said in fewer words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from app.coach.planning.situation import Outlook
from app.engine.person import Notice
from app.engine.results import compact, plain
from app.training.values import Json

CORE_BYTES = 6000

_LISTS = ("decisions_due", "proposals", "anomalies", "findings")
_CLIPPED: tuple[str, ...] = ("decisions_due", "proposals", "plan", "season")
_TEXTS = ("text", "reason", "outcome", "purpose", "name", "title")
_INJURY_IN_BRIEF = ("id", "region", "side", "severity", "status", "source", "symptoms")
_RETURN_IN_BRIEF = ("cause", "sport", "stage", "stage_ends", "ends")
_TEXT_BYTES, _ATHLETE_BYTES = 160, 600
_NOTE = "Shortened to fit. Whole in: get_athlete, get_coach_memory, get_week_plan, get_training_load, get_recovery."


def shortened(core: Json, outlook: Outlook, notices: Mapping[str, Notice]) -> Json:
    """`core` is plain JSON. The notices that the gateway will add count towards its size."""
    room = CORE_BYTES - _size({"notices": list(notices.values())})
    if _size(core) <= room:
        return core
    whole, core = core, core | {"note": _NOTE}
    for shorter in _shorter_forms(whole, outlook):
        core |= {key: each for key, each in shorter.items() if key in whole or key == "left_out"}
        if _size(core) <= room:
            break
    return core


def _shorter_forms(core: Json, outlook: Outlook) -> Iterator[Json]:
    """Each replaces some keys, the least missed first. The last leave only counts, dates and words of closed lists."""
    clipped = {key: _clipped(core[key]) for key in _CLIPPED if key in core}
    yield clipped
    core = core | clipped
    yield _first(core, 3)
    yield {"last_7_days": [{"date": each["date"], "state": each["state"]} for each in core.get("last_7_days", ())]}
    yield {"conflicts": _dates_by(core.get("conflicts", ()), "sport")}
    yield {"routines_in_conflict": [{"id": each["id"]} for each in core.get("routines_in_conflict", ())]}
    yield {"athlete": _athlete_within(core.get("athlete", {}), _ATHLETE_BYTES)}
    yield {"returning": [_pick(each, *_RETURN_IN_BRIEF) for each in core.get("returning", ())]}
    yield _first(core, 1) | {"season": core.get("season", {}) | {"to_debrief": None}}
    yield _first(core, 0) | {"plan": _pick(core.get("plan", {}), "planned_through", "run_out")}
    # The brief has the limits of all injuries together, and any referral.
    yield {"injuries": [_pick(each, *_INJURY_IN_BRIEF) for each in core.get("injuries", ())]}
    yield {"readiness": _pains_together(core.get("readiness", {}), outlook)}
    yield {
        "injuries": _injuries_together(outlook),
        "routines_in_conflict": [{"count": len(core.get("routines_in_conflict", ()))}],
    }
    yield {"conflicts": [{"dates": sorted({each["date"] for each in core.get("conflicts", ())})}]}
    yield {
        "athlete": _athlete_within(core.get("athlete", {}), _TEXT_BYTES),
        "returning": _strictest_of_each_cause(core),
    }
    yield dict.fromkeys(("season", "profile_gaps", "onboarding", "last_7_days", "load", "suspect_workouts", "uploads"))


def _first(core: Json, count: int) -> Json:
    """So many of each list. Refusals and workouts against an injury that would go stay as their dates."""
    kept: Json = {key: core.get(key, [])[:count] for key in _LISTS}
    kept["sports"] = dict(list(core.get("sports", {}).items())[:count])
    left_out = {key: len(core.get(key, ())) - len(each) or None for key, each in kept.items()}
    refusals = [
        {"code": each["code"], "date": each["item"][:10]}
        for each in core.get("findings", [])[count:]
        if each["level"] == "refuse"
    ]
    breaches = [each for each in core.get("anomalies", [])[count:] if each["kind"] == "against_restriction"]
    kept["findings"] = kept["findings"] + [{"level": "refuse"} | each for each in _dates_by(refusals, "code")]
    kept["anomalies"] = kept["anomalies"] + _dates_by(breaches, "kind")
    return {key: each or None for key, each in kept.items()} | {"left_out": plain(left_out) or None}


def _dates_by(rows: Iterable[Json], key: str) -> list[Json]:
    dates: dict[str, set[str]] = defaultdict(set)
    for each in rows:
        dates[each[key]].add(each["date"])
    return [{key: name, "dates": sorted(days)} for name, days in dates.items()]


def _injuries_together(outlook: Outlook) -> list[Json]:
    gate = outlook.situation.gate
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in gate.injuries:
        places[each.severity, each.status].append(each.name if each.is_stop else each.place)
    rows: list[Json] = [
        {"severity": key[0], "status": key[1], "places": ", ".join(each)} for key, each in places.items()
    ]
    return rows + ([{"unclear": len(gate.unclear)}] if gate.unclear else [])


def _pains_together(readiness: Json, outlook: Outlook) -> Json:
    reasons = outlook.situation.readiness.reasons if outlook.situation.readiness else ()
    said = [each.message for each in reasons if each.effect != "fine" and each.signal != "pain"]
    if pains := sum(each.signal == "pain" for each in reasons):
        said.append(f"Places in pain today: {pains}. The verdict does not clear work that loads them.")
    return _pick(readiness, "verdict", "volume_factor") | {"reasons": said or None}


def _athlete_within(athlete: Json, size: int) -> Json:
    return {key: _within(each, size) if isinstance(each, str) else each for key, each in athlete.items()}


def _strictest_of_each_cause(core: Json) -> list[Json]:
    strictest = {each["cause"]: each for each in reversed(core.get("returning", ()))}
    return [_pick(each, *_RETURN_IN_BRIEF) for each in sorted(strictest.values(), key=lambda each: each["stage"])]


def _pick(row: Json, *keys: str) -> Json:
    return {key: row[key] for key in keys if key in row}


def _clipped(node: Any, key: str = "") -> Any:
    if isinstance(node, dict):
        return {name: _clipped(each, name) for name, each in node.items()}
    if isinstance(node, list):
        return [_clipped(each) for each in node]
    return _within(node, _TEXT_BYTES) if key in _TEXTS else node


def _within(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore") + "…" if len(text.encode()) > size else text


def _size(result: Json) -> int:
    return len(compact(result).encode())
