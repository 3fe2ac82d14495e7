"""What Garmin serves by range of dates: where each figure is, and how many days one request may cover."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date, timedelta

from app.errors import Unavailable
from app.providers.garmin.api import days
from app.providers.garmin.api.body import read_weigh_ins
from app.providers.garmin.api.client import Client
from app.training.body import WeighIn
from app.training.recovery.days import Wellness
from app.training.values import value

WEIGHT_RANGE, EVERY_WEIGH_IN = "/weight-service/weight/range", {"includeAll": "true"}
# Longer ranges are on record for some paths, but this one is within every limit that is known.
MAX_RANGE_DAYS = 28
YEAR = 365
SHORT_NIGHT_S = 6.5 * 3600
NAP_NIGHTS = timedelta(days=3)
NAP_WAIT_S = 3

type _Reader = Callable[[object], list[Wellness]]


@value
class DailySeries[T]:
    name: str  # in plain words; stored in cursors
    longest: int  # days to a request
    read: Callable[[date, date], Awaitable[T]]


class RangeReader:
    def __init__(self, client: Client, today: date) -> None:
        self._client = client
        self._today = today

    async def recovery(self) -> list[DailySeries[list[Wellness]]]:
        """The figures that this connection can read, those that decide the day's verdict first."""
        hrv = self._in_path("HRV", "/hrv-service/hrv/daily", days.read_hrv, YEAR)
        others = [
            self._in_query(
                "Body Battery", "/wellness-service/wellness/bodyBattery/reports/daily", days.read_body_battery
            ),
            self._in_path("stress", "/usersummary-service/stats/stress/daily", days.read_stress),
            self._in_path("steps", "/usersummary-service/stats/steps/daily", days.read_steps),
        ]
        if await self._client.uses_api_key():
            return [
                self._in_query("sleep", "/sleep-service/sleep/dailySleepSummariesByDate", days.read_nights),
                hrv,
                self._in_query("resting heart rate", "/usersummary-service/v2/dailysummaries", days.read_summaries),
                *others,
            ]
        return [
            DailySeries(name="sleep", longest=MAX_RANGE_DAYS, read=self._sleep),
            hrv,
            DailySeries(name="resting heart rate", longest=MAX_RANGE_DAYS, read=self._resting_hr),
            self._in_path("readiness", "/metrics-service/metrics/trainingreadiness", days.read_readiness),
            *others,
        ]

    def weight(self) -> DailySeries[list[WeighIn] | None]:
        async def read(start: date, end: date) -> list[WeighIn] | None:
            return read_weigh_ins(await self._client.get(f"{WEIGHT_RANGE}/{start}/{end}", EVERY_WEIGH_IN))

        return DailySeries(name="weight", longest=YEAR, read=read)

    def _in_path(
        self, name: str, path: str, reader: _Reader, longest: int = MAX_RANGE_DAYS
    ) -> DailySeries[list[Wellness]]:
        async def read(start: date, end: date) -> list[Wellness]:
            return reader(await self._client.get(f"{path}/{start}/{end}"))

        return DailySeries(name=name, longest=longest, read=read)

    def _in_query(self, name: str, path: str, reader: _Reader) -> DailySeries[list[Wellness]]:
        async def read(start: date, end: date) -> list[Wellness]:
            return reader(await self._client.get(path, {"startDate": str(start), "endDate": str(end)}))

        return DailySeries(name=name, longest=MAX_RANGE_DAYS, read=read)

    async def _resting_hr(self, start: date, end: date) -> list[Wellness]:
        query = {"fromDate": str(start), "untilDate": str(end), "metricId": "60"}
        body = await self._client.get_by_name("/userstats-service/wellness/daily", query)
        return days.read_resting_hr(body)

    async def _sleep(self, start: date, end: date) -> list[Wellness]:
        """Naps come only with one night's large reply, so they are read where they could change the verdict."""
        nights = days.read_sleep(await self._client.get(f"/sleep-service/stats/sleep/daily/{start}/{end}"))
        recent = (each for each in nights if timedelta(0) <= self._today - each.day < NAP_NIGHTS)
        short = {each.day for each in recent if (each.sleep.asleep_s or 0) < SHORT_NIGHT_S}
        return nights + [each for found in await asyncio.gather(*map(self._with_naps, short)) for each in found]

    async def _with_naps(self, day: date) -> list[Wellness]:
        with suppress(Unavailable, TimeoutError):  # the night itself is already known
            async with asyncio.timeout(NAP_WAIT_S):
                body = await self._client.get("/sleep-service/sleep/dailySleepData", {"date": str(day)})
                return days.read_night(body)
        return []
