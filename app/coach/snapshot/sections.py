"""What a snapshot adds on request. Each is the short form of another tool's answer."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta
from typing import Annotated

from app.coach.endurance import load_views
from app.coach.followup import responses
from app.coach.followup.audit import Audit
from app.coach.followup.report import balance_shown
from app.coach.planning.season_views import priority_shown
from app.coach.planning.week_views import pair_shown
from app.coach.planning.workout_entry import WorkoutConverter
from app.coach.recovery import recovery_views
from app.coach.recovery.diary import stored_diary
from app.coach.snapshot import memory
from app.coach.strength import lift_trends, muscle_balance
from app.coach.workouts import workout_views
from app.engine.arguments import resolved
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.records.gyms import gyms_of
from app.records.memory import RESPONSES
from app.training.choices import choose
from app.training.values import Json

_RECENT_DAYS = 14
_ROOM = 6000  # bytes for a list, so that all sections together fit in a result


async def build_sections(names: Iterable[str], person: Person, audit: Audit) -> Json:
    return {name: await _SECTIONS[name](person, audit) for name in dict.fromkeys(names)}


async def _plan(person: Person, audit: Audit) -> Json:
    outlook, situation = audit.outlook, audit.outlook.situation
    pairs = audit.between(situation.calendar.week_start(situation.today), outlook.planned_through or situation.today)
    converter = WorkoutConverter(situation, await gyms_of(person.store), situation.units)
    return _listed("workouts", [pair_shown(each, outlook, converter) for each in pairs], "get_week_plan")


async def _workouts(_: Person, audit: Audit) -> Json:
    recent, units = reversed(audit.outlook.load.workouts_of_last(_RECENT_DAYS)), audit.outlook.situation.units
    return _listed("workouts", [workout_views.row(each, units) for each in recent], "list_workouts")


async def _load(_: Person, audit: Audit) -> Json:
    load = audit.outlook.load
    return {
        "weeks": load_views.weeks(load)[::-1] or None,
        "intensity_28_days": load.split and load_views.split_shown(load.split),
        "note": " ".join(load_views.remarks(load)) or None,
    }


async def _recovery(person: Person, audit: Audit) -> Json:
    situation = audit.outlook.situation
    diary = await stored_diary(person.store, situation.today)
    days = [situation.today - timedelta(days=back) for back in range(7)]
    rows = [recovery_views.row(diary, day) for day in days if day in diary.measured or day in diary.check_ins]
    return recovery_views.baselines(diary, situation.calendar) | _listed("days", rows, "get_recovery")


async def _sleep(person: Person, audit: Audit) -> Json:
    whole = await _recovery(person, audit)
    nights = [{key: each[key] for key in ("date", "sleep_hours", "sleep_score")} for each in whole["days"] or ()]
    known = [each for each in nights if each["sleep_hours"] is not None]
    return (whole["sleep"] or {}) | _listed("nights", known, "get_recovery")


async def _strength(person: Person, _: Audit) -> Json:
    trends = await lift_trends.estimate_1rm(person, lift_trends.TrendQuery())
    week = await muscle_balance.muscle_balance(person, muscle_balance.BalanceQuery(period="week"))
    lists = {key: rows_that_fit(each, _ROOM // 3) for key, each in trends.items() if isinstance(each, list)}
    return lists | {"muscles_7_days": week["muscles"] or None, "note": trends.get("note") or "estimate_1rm has more."}


async def _memory(person: Person, audit: Audit) -> Json:
    return await memory.memory(person, audit, memory.MemoryQuery()) or {"note": "Nothing is remembered yet."}


async def _goal_balance(_: Person, audit: Audit) -> Json:
    return balance_shown(audit.outlook)


async def _patterns(person: Person, _: Audit) -> Json:
    return responses.patterns(list((await person.store.read(RESPONSES)).values()))


async def _sport_priority(_: Person, audit: Audit) -> Json:
    situation = audit.outlook.situation
    return priority_shown(situation.season, situation.today) or {"note": "No race is entered."}


def _listed(name: str, rows: list[Json], tool: str) -> Json:
    shown = rows_that_fit(rows, _ROOM)
    more = f"{tool} has {len(rows) - len(shown)} more." if len(shown) < len(rows) else None
    return {name: shown or None, "note": more if rows else f"None lately. {tool} takes other dates."}


_SECTIONS: dict[str, Callable[[Person, Audit], Awaitable[Json]]] = {
    "plan": _plan,
    "workouts": _workouts,
    "load": _load,
    "sleep": _sleep,
    "recovery": _recovery,
    "strength": _strength,
    "memory": _memory,
    "goal_balance": _goal_balance,
    "patterns": _patterns,
    "sport_priority": _sport_priority,
}
_WORDS = {"full_plan": "plan", "load_trends": "load", "activities": "workouts", "lifting": "strength"}

SectionName = Annotated[str, resolved(lambda word: choose(word, "section", list(_SECTIONS), _WORDS))]
