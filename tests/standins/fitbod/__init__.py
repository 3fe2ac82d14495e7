"""A stand-in for Fitbod's hosts, each under its own first path segment: `{address}/{service}`.

    fitbod = FitbodStandIn()
    ana = fitbod.add_account("ana@example.com", "secret", timezone="Europe/Lisbon")
    ana.add(workout("2026-03-02T17:05:00Z", lift("Back Squat", did(100, 5), did(100, 5))))

Every value is invented, in the recorded shapes.
"""

from tests.standins.fitbod.data import EXERCISES, circuit, did, exercise_row, imported, lift, metric, workout
from tests.standins.fitbod.server import UNPACED, WORKOUTS, FitbodStandIn

__all__ = [
    "EXERCISES",
    "UNPACED",
    "WORKOUTS",
    "FitbodStandIn",
    "circuit",
    "did",
    "exercise_row",
    "imported",
    "lift",
    "metric",
    "workout",
]
