"""The athlete's second watch, which reaches Spotter through intervals.icu."""

from tests.coach.followup.athlete import day
from tests.standins.intervals import activity, stub


async def connect_intervals(athlete):
    account = athlete.world.intervals.add_account()
    laps = [{"type": "WORK", "moving_time": 600, "distance": 2000, "average_heartrate": 150}]
    account.add(activity(f"{day(-9)} 12:00", "Rowing", 20, icu_intervals=laps, icu_hr_zone_times=[240] * 5))
    account.add(activity(f"{day(-12)} 12:00", "Walk", 20), activity("2025-11-02 12:00", "Hike"), stub("2025-10-01"))
    account.wellness = {day(-back): {"sleepSecs": 27000, "hrv": 50, "weight": 80.2} for back in (-1, 12)}
    await athlete.chat.connect_intervals(account.key)
