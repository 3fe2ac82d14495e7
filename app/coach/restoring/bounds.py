"""What a value from an export must keep to besides its shape, since the code that reads it counts on that.

What only a tool makes has that tool's bounds. What an app can also send is held only to what apps are.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time
from functools import cache
from typing import Any, get_args
from zoneinfo import available_timezones

from app.coach.planning.step_entry import MAX_DEPTH
from app.coach.planning.weeks import MAX_A_DAY
from app.coach.strength.prescriptions import MAX_EXERCISES
from app.records import activity_imports, imports
from app.records.check_ins import CHECK_INS
from app.records.chunked import Place
from app.records.history import EARLIEST, LATEST
from app.records.memory import DECISIONS, RESPONSES
from app.records.plan import PLAN
from app.records.proposals import Call
from app.records.published import Copy
from app.records.recordings import HISTORY
from app.records.routines import ROUTINES
from app.records.weigh_ins import WEIGH_INS
from app.records.wellness import WELLNESS
from app.training.calendar import Trip, month_of
from app.training.endurance.fitness import Best, DeviceFitness, Predictions
from app.training.endurance.thresholds import Threshold
from app.training.exercises.exercise import Preference
from app.training.followup.notes import Response
from app.training.gyms import Bar, Gym, Stack
from app.training.injuries.assessment import RedFlag
from app.training.injuries.injury import Injury, Restrictions
from app.training.nutrition import NutritionGoal
from app.training.planned import PlannedWorkout, Pool, Repeat, Step, StepTarget, Until, by_day
from app.training.plans.rules import PlanLimits
from app.training.plans.settings import Commitment, GoalBalance, PlanSettings
from app.training.plans.targets import WeeklyTarget
from app.training.plausibility import LONGEST_S
from app.training.profile import Profile
from app.training.programs.program import (
    MAX_STAGES,
    LiftingProgram,
    LiftSetting,
    ProgramDay,
    ProgramSave,
    Scheme,
    SetRow,
)
from app.training.recovery.days import CheckIn, Pain
from app.training.routines import MAX_SETS, MAX_WARMUP_SETS, AppRoutine, NextTime, Prescription
from app.training.schedule import Schedule
from app.training.season.programs import Program, WeekTarget
from app.training.season.races import Race
from app.training.season.rules import PROGRAM_WEEKS
from app.training.season.templates import TemplateEdit
from app.training.shoes import Shoes
from app.training.sources import SOURCES
from app.training.units import KG_PER
from app.training.weights import HEAVIEST_KG, Plate
from app.training.workouts import Recording, Set, SetSide
from app.vault.records import Record

type _Range = tuple[float, float]

_LONGEST_TEXT = 20_000
_ANY: _Range = (0, 1e15)  # as much as is taken from an app
_SIGNED: _Range = (-1e15, 1e15)
_SMALLEST = 1e-30  # apart from zero, so that a quotient stays finite
_WEEKDAY: _Range = (0, 6)
_PERCENT: _Range = (100, 300)
_REPS: _Range = (1, 500)
_WEIGHT: _Range = (0, HEAVIEST_KG)
_zones = cache(available_timezones)

# For a number, and for each number in a list. By the field's name, unless its class has an entry below.
_RANGES: dict[str, _Range] = {"rpe": (0, 10), "warmup_sets": (0, MAX_WARMUP_SETS), "stage": (1, MAX_STAGES)}
_RANGES_IN: dict[type, dict[str, _Range]] = {
    Profile: {"first_weekday": _WEEKDAY, "height_cm": (1, 1000)},
    Shoes: {"limit_m": (1, 1e9)},
    NutritionGoal: {"protein_g_per_kg": (0, 4)},
    CheckIn: {"sleep_s": (0, 86_400), "soreness": (0, 10)},
    Pain: {"level": (0, 10)},
    Response: {"load_change_pct": (-100, 1000)},
    Restrictions: {"run_minutes": (1, 300)},
    Preference: {"rep_range": (1, 100), "starting_1rm_kg": _WEIGHT},
    Set: {"weight_kg": _SIGNED, "rpe": _ANY},  # a file may give assistance as a negative weight
    SetSide: {"weight_kg": _SIGNED},
    Best: {"distance_m": (1, 1e15)},
    Predictions: {"seconds": (1, 1e15)},
    Gym: {"dumbbells_kg": (_SMALLEST, 160), "kettlebells_kg": (_SMALLEST, 100)},
    Bar: {"kg": (0, 60)},
    Plate: {"kg": (0.05, 50), "count": (1, 40)},
    Stack: {"step_kg": (0.01, 25), "top_kg": (0.01, 600)},
    Prescription: {"set_count": (1, 1000)},
    PlannedWorkout: {"duration_s": (0, 48 * 3600), "distance_m": (0, 2e9)},
    Step: {"duration_s": (0, 86_400), "distance_m": (0, 2e8), "reps": (1, 1000)},
    StepTarget: {"low": (-60, 10_000), "high": (-60, 10_000), "zone": (1, 7)},
    Until: {"figure": (1, 9999)},
    Repeat: {"times": (1, 99)},
    Pool: {"length_m": (1, 1000)},
    Race: {"days": (1, 30), "climb_m": (0, 100_000), "altitude_m": (-500, 7000)},
    WeekTarget: {"week": (1, PROGRAM_WEEKS)},
    TemplateEdit: dict.fromkeys(("taper_weeks", "peak_weeks", "build_weeks"), (0, 16)),
    PlanSettings: {"blocked_days": _WEEKDAY, "long_weekday": _WEEKDAY},
    Commitment: {"when": _WEEKDAY, "duration_s": (0, 360_000)},
    WeeklyTarget: {"count": (1, 30)},
    GoalBalance: dict.fromkeys(("race", "fun", "physique"), (0, 100)),
    PlanLimits: {
        **dict.fromkeys(("run_warn_pct", "run_refuse_pct", "week_warn_pct", "week_refuse_pct"), _PERCENT),
        "hard_days_in_row": (1, 7),
        "leg_sets": (1, 40),
    },
    SetRow: {"count": (1, MAX_SETS), "reps": _REPS, "reps_max": _REPS, "seconds": (1, 14_400), "percent": (5, 150)},
    Scheme: {"misses": (1, 20), "deload_pct": (0, 50)},
    LiftSetting: {"weight_kg": _WEIGHT, "increment_kg": _WEIGHT},
}
# How many a list holds.
_LENGTHS_IN: dict[type, dict[str, _Range]] = {
    Profile: {"trips": (0, 100), "shoes": (0, 100)},
    Gym: {"dumbbells_kg": (0, 1000), "kettlebells_kg": (0, 1000), "bars": (0, 10), "plates": (0, 14)},
    Repeat: {"steps": (1, 30)},
    PlannedWorkout: {"steps": (0, 50)},
    PlanSettings: {"targets": (0, 20), "commitments": (0, 50), "blocked_days": (0, 100)},
    Program: {"targets": (1, 1000)},
    LiftingProgram: {"saves": (0, 500)},
    ProgramSave: {"days": (0, 14), "schemes": (0, 20)},
    ProgramDay: {"exercises": (1, MAX_EXERCISES)},
    Scheme: {"sets": (1, 60)},
}


def _is_source(name: str) -> bool:
    return name in SOURCES


def _is_zone(name: str) -> bool:
    return name in _zones()


# What a field must be wherever it occurs and is known.
_FIELD_RULES: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("source", "outlet", "default_target"), _is_source),
    "publish_to": lambda names: all(map(_is_source, names)),
    "timezone": _is_zone,
    "zone": lambda zone: isinstance(zone, int) or _is_zone(zone),  # a step's is a number
    "red_flags": lambda flags: set(flags) <= set(get_args(RedFlag.__value__)),
    "hr_zone_seconds": lambda zones: len(zones) == 5,
}


def _depth(step: Repeat | Step) -> int:
    return 1 + max(map(_depth, step.steps), default=0) if isinstance(step, Repeat) else 1


def _has_its_schemes(program: LiftingProgram) -> bool:
    """After each save, there are days and each of their exercises names a scheme."""
    days: tuple[ProgramDay, ...] = ()
    schemes: tuple[Scheme, ...] = ()
    for save in program.saves:
        days, schemes = save.days or days, save.schemes or schemes
        named = {each.track[1] for day in days for each in day.exercises}
        if not (days and named <= {each.name.casefold() for each in schemes}):
            return False
    return True


def _could_be_logged(recording: Recording) -> bool:
    """What began as an app's keeps that app's figures."""
    if recording.source != "spotter" or recording.copy_of or recording.is_restored:
        return True
    sets = [each for lift in recording.lifts for each in lift.sets]
    return (recording.duration_s or 0) <= LONGEST_S and all(
        0 <= (each.weight_kg or 0) <= HEAVIEST_KG and (each.reps or 0) <= 2000 and (each.rpe or 0) <= 10
        for each in sets
    )


def _on_the_grid(plate: Plate) -> bool:
    """Eighths of a kilogram or a pound, which bounds how many loads a set of plates makes."""
    return any(abs(eighths - round(eighths)) < 1e-6 for eighths in (plate.kg / kg * 8 for kg in KG_PER.values()))


# What must hold between a value's fields, and what to say if it does not.
_RULES: dict[type, tuple[Callable[[Any], object], str]] = {
    Recording: (
        lambda it: (it.day or it.instant) and _could_be_logged(it),
        "a workout has no date, or an absurd figure",
    ),
    Trip: (lambda it: it.start <= it.end, "a trip ends before it starts"),
    Injury: (lambda it: it.id.startswith("injury_"), "an injury has no id"),
    Threshold: (lambda it: it.figure or it.is_own, "a threshold is zero"),
    DeviceFitness: (lambda it: all(len(each) == 5 for each in (it.hr_zone_floors or {}).values()), "zones are missing"),
    Gym: (lambda it: it.id, "a gym has no id"),
    Plate: (_on_the_grid, "a plate has a size that none has"),
    AppRoutine: (lambda it: len(it.slots) == len(it.routine.exercises), "a routine's exercises and rules differ"),
    NextTime: (lambda it: any(not each.warmup for each in it.sets), "an exercise has no working set"),
    Schedule: (lambda it: it.week.keys() <= set(range(7)), "a weekday does not exist"),
    PlannedWorkout: (lambda it: all(_depth(each) <= MAX_DEPTH for each in it.steps), "repeats are nested too deeply"),
    StepTarget: (lambda it: it.zone or None not in (it.low, it.high), "a target has no zone or range"),
    SetRow: (lambda it: it.reps or it.seconds, "a set has no reps or seconds"),
    Scheme: (lambda it: all(it.rows(n + 1) for n in range(it.stage_count)), "a scheme has a stage without sets"),
    LiftingProgram: (_has_its_schemes, "the program lacks days or a scheme"),
    Call: (lambda it: all(isinstance(it.arguments.get(n) or "", str) for n in ("id", "phase")), "an id is not text"),
    # It becomes part of an address at the app.
    Copy: (lambda it: set(it.ref or "").isdisjoint("/?#%") and it.ref != "..", "a published workout has a wrong id"),
}


def _all_in(month: str, days: Iterable[date]) -> bool:
    return all(month_of(day) == month for day in days)


def _fits_its_source(path: Place, chunk: tuple[Recording, ...]) -> bool:
    placed = all((each.source, month_of(each.rough_day)) == path for each in chunk)
    return placed and len({each.key for each in chunk}) == len(chunk)


def _by_own_day(path: Place, chunk: Mapping[date, Any]) -> bool:
    return _all_in(path[-1], chunk) and all(day == each.day for day, each in chunk.items())


def _by_own_id(_: Place, notes: Mapping[str, Any]) -> bool:
    return all(id == each.id for id, each in notes.items())


def _fits_its_month(path: Place, chunk: tuple[PlannedWorkout, ...]) -> bool:
    days = by_day(chunk)
    return _all_in(path[0], days) and all(len(each) <= MAX_A_DAY for each in days.values())


def _are_imported_versions(_: Place, chunk: Mapping[str, Any]) -> bool:
    versions = [(key, each.version.recording) for key, held in chunk.items() for each in held]
    return all(chunk.values()) and all((each.source, each.key) == ("import", key) for key, each in versions)


# Whether what a record holds belongs under its name, and under the keys that it has there.
_BELONGS: dict[Record[Any], Callable[[Place, Any], bool]] = {
    HISTORY.record: _fits_its_source,
    WEIGH_INS.record: lambda path, chunk: all((each.source, str(each.day.year)) == path for each in chunk),
    WELLNESS.record: _by_own_day,
    CHECK_INS.record: _by_own_day,
    PLAN.record: _fits_its_month,
    DECISIONS: _by_own_id,
    RESPONSES: _by_own_id,
    ROUTINES: lambda _, routines: all(each.source == "spotter" for each in routines),
    imports.REPLACED: lambda _, chunk: all(each.recording.source == "import" for each in chunk),
    activity_imports.FILE_VERSIONS: _are_imported_versions,
}


class OutOfBounds(Exception):
    """Its text names the field, and never its value."""


def check(record: Record[Any], path: Place, content: object) -> None:
    _check(content, "a value", _ANY)
    if record in _BELONGS and not _BELONGS[record](path, content):
        raise OutOfBounds("an entry does not belong there")


def _check(node: Any, name: str, allowed: _Range) -> None:
    if isinstance(node, int | float | str | date | time):
        if not _is_within(node, allowed):
            raise OutOfBounds(f"{name} is out of range")
    elif isinstance(node, dict):
        for each in (*node, *node.values()):
            _check(each, name, allowed)
    elif isinstance(node, tuple | list | frozenset):
        for each in node:
            _check(each, name, allowed)
    elif is_dataclass(node):
        _check_fields(node)


def _check_fields(node: Any) -> None:
    for name, allowed, length in _fields_of(type(node)):  # type: ignore[arg-type]  # a class is hashable
        if (held := getattr(node, name)) is None:
            continue
        if length and not length[0] <= len(held) <= length[1]:
            raise OutOfBounds(f"{name} has too few or too many entries")
        _check(held, name, allowed)
        if name in _FIELD_RULES and not _FIELD_RULES[name](held):
            raise OutOfBounds(f"{name} is not one that this release knows")
    if (rule := _RULES.get(type(node))) and not rule[0](node):
        raise OutOfBounds(rule[1])


@cache
def _fields_of(shape: type) -> list[tuple[str, _Range, _Range | None]]:
    ranges = {"arguments": _SIGNED, "preview": _SIGNED, "answer": _SIGNED, "cursor": _SIGNED} | _RANGES
    ranges |= _RANGES_IN.get(shape, {})
    return [(it.name, ranges.get(it.name, _ANY), _LENGTHS_IN.get(shape, {}).get(it.name)) for it in fields(shape)]


def _is_within(node: float | str | date | time, allowed: _Range) -> bool:
    if isinstance(node, str):
        return len(node) <= _LONGEST_TEXT
    if isinstance(node, datetime):
        return node.tzinfo is not None and EARLIEST <= node.date() <= LATEST
    if isinstance(node, date):
        return EARLIEST <= node <= LATEST
    if isinstance(node, time):
        return node.tzinfo is None
    return allowed[0] <= node <= allowed[1] and not 0 < abs(node) < _SMALLEST
