"""Measured days and check-ins, looked up backwards from one day."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta

from app.training.recovery.check_ins import CheckIn
from app.training.recovery.days import Wellness

SHORTEST_NAP_S = 15 * 60  # our convention
LOOKBACK_DAYS = 35  # no rule reads further back


class Diary:
    def __init__(self, today: date, measured: Iterable[Wellness] = (), check_ins: Iterable[CheckIn] = ()) -> None:
        self.today = today
        self.measured = {each.day: each for each in measured}
        self.check_ins = {each.day: each for each in check_ins}

    def on(self, day: date) -> Wellness:
        return self.measured.get(day) or Wellness(day=day)

    def days(self, count: int, *, skipping: int = 0) -> list[date]:
        """So many days, oldest first, that end `skipping` days before today."""
        return [self.today - timedelta(days=back) for back in reversed(range(skipping, skipping + count))]

    def figures(self, figure: Callable[[Wellness], float | None], count: int, *, skipping: int = 0) -> list[float]:
        """Those that are known. No pulse, HRV or sleep score is zero, so a zero is not a measurement either."""
        return [known for day in self.days(count, skipping=skipping) if (known := figure(self.on(day)))]

    def night_s(self, day: date) -> float | None:
        said = self.check_ins.get(day)
        return said.sleep_s if said and said.sleep_s is not None else self.on(day).sleep.asleep_s or None

    def slept_s(self, day: date) -> float | None:
        """The night that ended on this day, and the day's naps."""
        night, naps = self.night_s(day), self.on(day).sleep.nap_s or 0
        return None if night is None else night + (naps if naps >= SHORTEST_NAP_S else 0)

    def hours_slept(self, count: int, *, skipping: int = 0) -> list[float]:
        return [known / 3600 for day in self.days(count, skipping=skipping) if (known := self.slept_s(day)) is not None]
