"""What each kind of race asks for: the length of its phases, its key workouts, and rough guides to being ready."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, get_args

from app.training.season import rules
from app.training.values import value

type RaceKind = Literal[
    "short_run", "half_marathon", "marathon", "ultra", "road_ride", "stage_mtb",
    "short_triathlon", "half_triathlon", "full_triathlon", "other",
]  # fmt: skip
RACE_KINDS: tuple[RaceKind, ...] = get_args(RaceKind.__value__)

CASUAL_FITNESS = (25, 35)


@value
class Template:
    fitness: tuple[int, int]  # CTL in the race's sport: the least, and the ideal
    key_workouts: Mapping[rules.Phase, tuple[str, ...]]
    longest_min: tuple[int, int] | None = None  # the long workout: early in the base, and at the peak
    taper_weeks: int = rules.TAPER_WEEKS
    peak_weeks: int = rules.PEAK_WEEKS
    build_weeks: int = rules.BUILD_WEEKS
    recovery_weeks: int = rules.RECOVERY_WEEKS

    def long_workout_min(self, phase: rules.Phase) -> tuple[int, int] | None:
        if self.longest_min is None or phase not in _LONG_WORKOUT:
            return None
        early, peak = self.longest_min
        low, high = (5 * round((early + (peak - early) * share) / 5) for share in _LONG_WORKOUT[phase])
        return low, high


@value
class TemplateEdit:
    """The athlete's own version. What is None or empty stays as shipped."""

    taper_weeks: int | None = None
    peak_weeks: int | None = None
    build_weeks: int | None = None
    key_workouts: tuple[str, ...] = ()  # for the build and the peak


type Edits = Mapping[RaceKind, TemplateEdit]

# How far along from the early length to the peak's.
_LONG_WORKOUT: dict[rules.Phase, tuple[float, float]] = {
    "base": (0, 0.5),
    "build": (0.5, 0.85),
    "peak": (0.8, 1),
    "taper": (-0.2, 0.2),
    "maintenance": (0, 0.3),
}


def _phases(base: str, build: str, peak: str, taper: str) -> dict[rules.Phase, tuple[str, ...]]:
    texts: dict[rules.Phase, str] = {"base": base, "build": build, "peak": peak, "taper": taper}
    return {phase: tuple(text.split("; ")) for phase, text in texts.items()}


_RUN_BASE = "long easy run; easy run with 4-6 strides"
_RUN_TAPER = "short easy runs; 10-20 min at race pace, 4 days or more before"
_TRIATHLON = _phases(
    "long easy ride; long easy run; technique swim",
    "ride, then a 15-30 min run; threshold ride or run; swim intervals",
    "race-pace ride into a run, with race food; open-water swim",
    "short efforts at race pace in each sport; transition practice",
)
_SHIPPED: dict[RaceKind, Template] = {
    "short_run": Template(
        fitness=CASUAL_FITNESS,
        longest_min=(40, 75),
        key_workouts=_phases(
            _RUN_BASE, "long easy run; 15-25 min at tempo", "4-6 × 3-4 min at race pace; long easy run", _RUN_TAPER
        ),
    ),
    "half_marathon": Template(
        fitness=(40, 50),
        longest_min=(60, 120),
        key_workouts=_phases(
            _RUN_BASE,
            "long easy run; 20-40 min at tempo, whole or in blocks",
            "long run with its last 20-30 min at race pace; 4-5 × 5 min at threshold",
            _RUN_TAPER,
        ),
    ),
    "marathon": Template(
        fitness=(50, 60),
        longest_min=(80, 180),
        recovery_weeks=2,
        key_workouts=_phases(
            _RUN_BASE,
            "long run with race food; 25-45 min at tempo; midweek run of 60-80 min",
            "long run with 45-75 min at race pace; 30-40 min at tempo",
            _RUN_TAPER,
        ),
    ),
    "ultra": Template(
        fitness=(60, 75),
        longest_min=(90, 240),
        recovery_weeks=2,
        key_workouts=_phases(
            "long easy run on trails; brisk uphill hiking",
            "long runs on two days in a row; hill repeats, with the descents",
            "long run on race terrain, with race kit and food",
            "short easy runs on trails; a few short climbs",
        ),
    ),
    "road_ride": Template(
        fitness=(45, 55),
        longest_min=(90, 240),
        key_workouts=_phases(
            "long easy ride; cadence drills",
            "long ride; 2-3 × 12-20 min just under threshold",
            "long ride with race-like climbs; 4-6 × 4 min above threshold",
            "short easy rides; 3 × 3 min at race effort, 2 days before",
        ),
    ),
    "stage_mtb": Template(
        fitness=(55, 65),
        longest_min=(120, 300),
        recovery_weeks=2,
        key_workouts=_phases(
            "long easy ride; skills on trails",
            "long rides on two days in a row; 3-4 × 10 min climbing at tempo",
            "three long days in a row, with race food and recovery",
            "short easy rides on trails; a few short climbs at race effort",
        ),
    ),
    "short_triathlon": Template(fitness=(50, 60), longest_min=(60, 120), key_workouts=_TRIATHLON),
    "half_triathlon": Template(fitness=(55, 70), longest_min=(90, 210), recovery_weeks=2, key_workouts=_TRIATHLON),
    "full_triathlon": Template(fitness=(65, 80), longest_min=(120, 330), recovery_weeks=2, key_workouts=_TRIATHLON),
    "other": Template(
        fitness=(40, 50),
        key_workouts=_phases(
            "one longer easy workout; technique",
            "one longer workout; one at race effort, in blocks",
            "a rehearsal of the event",
            "short workouts with a little race effort",
        ),
    ),
}


def template(kind: RaceKind, edits: Edits) -> Template:
    shipped, edit = _SHIPPED[kind], edits.get(kind, TemplateEdit())
    own: dict[rules.Phase, tuple[str, ...]] = {"build": edit.key_workouts, "peak": edit.key_workouts}
    return replace(
        shipped,
        taper_weeks=shipped.taper_weeks if edit.taper_weeks is None else edit.taper_weeks,
        peak_weeks=shipped.peak_weeks if edit.peak_weeks is None else edit.peak_weeks,
        build_weeks=shipped.build_weeks if edit.build_weeks is None else edit.build_weeks,
        key_workouts={**shipped.key_workouts, **own} if edit.key_workouts else shipped.key_workouts,
    )
