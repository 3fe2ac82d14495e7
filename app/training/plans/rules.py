"""Every threshold of the plan's checks. All are our convention, except where a source is named."""

from dataclasses import fields

from app.training.exercises import Muscle
from app.training.planned import Intensity
from app.training.sports import Sport
from app.training.values import value

HORIZON_DAYS = 21


@value
class PlanLimits:
    """The limits that an athlete can move. For each, higher is looser."""

    # A run, against the longest of the 30 days before it. Frandsen 2025 found more injuries from 110% on.
    run_warn_pct: int = 110
    run_refuse_pct: int = 130
    # A week's time in a sport, against the highest of the four weeks before it.
    week_warn_pct: int = 115
    week_refuse_pct: int = 150
    hard_days_in_row: int = 2
    leg_sets: int = 6  # this many hard sets are heavy leg work

    def looser_than(self, other: "PlanLimits") -> list[str]:
        return [each.name for each in fields(self) if getattr(self, each.name) > getattr(other, each.name)]


# Length. A run is refused only when it is also this far beyond its reference.
RUN_REFUSE_BEYOND_M = 3000
OTHER_SPORT_WARN = 1.3
REFERENCE_LEAD_DAYS = 6  # a planned workout is a reference for those this long after it
NEW_SPORT_WARN_S, NEW_RUN_REFUSE_S = 30 * 60, 60 * 60
NEW_SPORT_START_S = 25 * 60  # what is advised where there is no history
SHORT_SHARE, SHORT_FROM_S = 0.6, 20 * 60

# Weeks. Running is refused only when it is also this far beyond the highest week.
WEEK_REFUSE_BEYOND_S = 90 * 60
STARTER_WEEK_S = 90 * 60  # stands for the highest week of someone who has none: three half hours
FIRST_MONTH_DAYS, FIRST_MONTH_WEEK_S = 30, 60 * 60  # the guide's week for a beginner passes, whatever they have missed

LIFT_REFUSE = 1.1  # of the estimated 1RM
ONE_REP_MAX_DAYS = 180

HARD: frozenset[Intensity] = frozenset({"tempo", "threshold", "hard", "race"})
GENTLE_SPORTS: frozenset[Sport] = frozenset({"mobility", "rehab"})  # their size is not judged
RESTFUL_SPORTS: frozenset[Sport] = GENTLE_SPORTS | {"walking", "yoga", "pilates"}  # fit for the day after a race
ENDURANCE_SPORTS: tuple[Sport, ...] = ("running", "cycling", "swimming", "rowing")

# Lifting against running.
LEG_MUSCLES: frozenset[Muscle] = frozenset({"quads", "hamstrings", "glutes", "calves"})
EASY_SET_RPE = 5  # a set rated this or lower is not a hard set
NEAR_MAX_SHARE, NEAR_MAX_SETS = 0.85, 3  # so few sets are heavy when they are so near the 1RM
LONG_RUN_S = 90 * 60  # always a key run
WEEKS_LONG_RUN_S = 60 * 60  # a key run when it is the longest of its week
SWAP_WITHIN_DAYS = 3

# Weekly targets.
TARGET_MET, TARGET_OVER = 0.8, 1.5
STANDING_MISS_WEEKS, STANDING_MISS_MET = 4, 2

# The week's volume, against the mean of the last four. Bosquet 2007 found a cut of 41 to 60% the best taper.
VOLUME_RISING_RATIO, VOLUME_BUILD, VOLUME_TAPER, VOLUME_RECOVERY = 0.85, 1.1, 0.5, 0.5
CAPPED_RUNS_A_WEEK = 3  # under an injury's cap, which asks for a day between runs
RETURNING_DAYS_A_WEEK = 6  # from the second stage of a return
