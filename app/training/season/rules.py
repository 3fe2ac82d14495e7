"""Every threshold of the season and of programs. All are our convention, except where a source is named."""

from typing import Literal, get_args

type Phase = Literal["base", "build", "peak", "taper", "recovery", "maintenance"]
type Priority = Literal["A", "B", "C", "D"]

PHASES: tuple[Phase, ...] = get_args(Phase.__value__)

# Counted back from a race. Bosquet 2007 found two weeks the best taper.
TAPER_WEEKS, PEAK_WEEKS, BUILD_WEEKS = 2, 2, 4
RECOVERY_WEEKS = 1
# For a phase that was declared without an end, and is not in the draft. Maintenance has none.
USUAL_WEEKS: dict[Phase, int] = {"base": 12, "build": BUILD_WEEKS, "peak": PEAK_WEEKS, "taper": 2, "recovery": 2}
OVERDUE_DAYS = 7
DEBRIEF_WITHIN_DAYS = 30
LIGHT_AROUND_RACE_DAYS = 7

PRIORITY_WEIGHT: dict[Priority, int] = {"A": 4, "B": 3, "C": 2, "D": 1}
NEARNESS_WEIGHT = {14: 4, 28: 3, 56: 2}  # by the days to go; beyond them, 1

BIG_CLIMB_M, HIGH_ALTITUDE_M = 1000, 1500

PROGRAM_WEEKS = 52
PROGRAM_START_WITHIN_DAYS = 90
FIRST_WEEK_SHARE = 0.6  # of capacity
CLAIM_TOLERANCE = 0.25
LONG_RUN_WARN_S, LONG_RUN_REFUSE_S = 180 * 60, 360 * 60
EASIER_WEEK_EVERY, EASIER_SHARE = 5, 0.9  # of the week before

RACE_SLACK, RACE_WARMUP_M = 1.1, 5000  # how much longer than a registered race its day may be
