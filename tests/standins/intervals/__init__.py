"""A stand-in for intervals.icu's API.

intervals = IntervalsStandIn()
ana = intervals.add_account()
ana.add(activity("2026-03-09 06:30"), stub("2026-03-10 18:00"))
ana.wellness["2026-03-18"] = {"sleepSecs": 27000, "hrv": 48, "restingHR": 52}
async with serving(intervals.app) as url:
    ...  # connect with ana.key
"""

from tests.standins.intervals.account import activity, stub
from tests.standins.intervals.server import IntervalsStandIn

__all__ = ["IntervalsStandIn", "activity", "stub"]
