"""Every threshold of follow-up and memory. All are our convention."""

from app.training.load.series import RatioBand

FOLLOWED_DAYS = 28  # anomalies and adherence look back this far, today included
RAISED_DAYS = 14  # the snapshot stops raising an anomaly this old

OFF_PLAN = 0.3  # a workout this much longer or shorter than planned, or than a cap, is an anomaly
SLIGHT_S = 15 * 60  # an unplanned workout shorter than this is not worth a question
HABIT_WORKOUTS = 3  # a sport done so often and never planned is their own affair
PLAN_COVERS_DAYS = 7

REVIEW_DAYS, PROPOSAL_REVIEW_DAYS = 7, 14
REVIEW_RAISED_DAYS = 28  # the snapshot stops raising a review this overdue

# The tolerated step in load.
NUMBERED_RESPONSES, GROUP_CASES, GROUP_SUCCESS = 8, 3, 0.8
SMALL_STEP_PCT, MEDIUM_STEP_PCT = 10, 20

# The score. Each table gives the points from a figure upwards.
WEIGHTS = {"progress": 40, "health": 30, "adherence": 20, "learning": 10}
AT_TARGET = 100
BY_SHARE_OF_PACE = {1: 90, 0.7: 70, 0: 50}
HEALTHY, PER_ACTIVE_INJURY, PER_IMPROVING_INJURY = 90, 20, 10
PER_RATIO: dict[RatioBand | None, int] = {"rising": 15, "spike": 30}
BY_SHARE_DONE = {0.9: 95, 0.75: 80, 0.6: 65, 0: 50}
BY_RESPONSES = {10: 80, 5: 65, 1: 50, 0: 30}

# The hour at which each part of the day begins.
MORNING, AFTERNOON, EVENING, NIGHT = 4, 12, 18, 22
