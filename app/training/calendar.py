"""The person's own days. The server's zone plays no part."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from app.training.values import value

DAY = timedelta(days=1)


@value
class Trip:
    start: date
    end: date
    zone: str


@value
class Calendar:
    zone: str = "UTC"
    trips: tuple[Trip, ...] = ()
    first_weekday: int = 0  # Monday, as in `date.weekday()`

    def zone_on(self, day: date) -> ZoneInfo:
        return ZoneInfo(next((trip.zone for trip in self.trips if trip.start <= day <= trip.end), self.zone))

    def local(self, instant: datetime) -> datetime:
        """The instant on the clock of wherever the person was."""
        for trip in self.trips:
            there = instant.astimezone(ZoneInfo(trip.zone))
            if trip.start <= there.date() <= trip.end:
                return there
        return instant.astimezone(ZoneInfo(self.zone))

    def week_start(self, day: date) -> date:
        return day - timedelta(days=(day.weekday() - self.first_weekday) % 7)


def month_of(day: date) -> str:
    """Such as `2026-03`. It is part of the names of stored records, and sorts by date."""
    return day.isoformat()[:7]
