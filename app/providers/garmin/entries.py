"""The two things that can be entered by hand: a weigh-in and an activity. Neither write has an idempotency key."""

from datetime import UTC, date, datetime, timedelta

from app.errors import BadInput
from app.providers.contract import Access
from app.providers.fields import objects
from app.providers.garmin import listing
from app.providers.garmin.client import ACTIVITY, Client
from app.providers.garmin.recordings import read_activity
from app.providers.garmin.series import Ranges
from app.providers.garmin.sports import type_key_of
from app.providers.http import NoReply
from app.training.body import WeighIn
from app.training.sports import Sport
from app.training.values import Json
from app.training.workouts import Recording


def weigh_in_body(at: datetime, weight_kg: float) -> Json:
    return {
        "date": at.date().isoformat(),
        "dateTimestamp": _stamp(at),
        "gmtTimestamp": _stamp(at.astimezone(UTC)),
        "unitKey": "kg",
        "value": round(weight_kg, 3),
        "sourceType": "MANUAL",
    }


def activity_body(at: datetime, sport: Sport, name: str, duration_s: float, distance_m: float | None) -> Json:
    """`at` is in a named zone, which Garmin needs besides the wall time."""
    return {
        "activityName": name,
        "activityTypeDTO": {"typeKey": type_key_of(sport)},
        "timeZoneUnitDTO": {"unitKey": str(at.tzinfo)},
        "accessControlRuleDTO": {"typeId": 2, "typeKey": "private"},
        "metadataDTO": {"autoCalcCalories": True},
        "summaryDTO": {"startTimeLocal": _stamp(at), "duration": duration_s, "distance": round(distance_m or 0, 1)},
    }


class Entries:
    def __init__(self, client: Client, access: Access) -> None:
        self._client = client
        self._access = access

    async def weigh_ins_on(self, day: date) -> list[WeighIn]:
        return await Ranges(self._client, self._access, day).weight().read(day, day) or []

    async def activities_around(self, day: date) -> list[Recording]:
        dates = {"startDate": str(day - timedelta(days=1)), "endDate": str(day + timedelta(days=1))}
        page = await self._client.get(self._access, listing.PATH, {"start": 0, "limit": listing.PAGE_SIZE, **dates})
        return list(filter(None, map(read_activity, objects(page))))

    async def add_weigh_in(self, body: Json) -> None:
        await self._post("/weight-service/user-weight", body)

    async def add_activity(self, body: Json) -> None:
        await self._post(ACTIVITY, body)

    async def _post(self, path: str, body: Json) -> None:
        """No reply to these is on record, so only the status is read."""
        reply = await self._client.send(self._access, "POST", path, json=body)
        if reply.status >= 500:
            raise NoReply(str(reply.unexpected()))  # it may have been saved all the same
        if not reply.ok:
            raise BadInput(
                f"Garmin refused it (HTTP {reply.status}) and saved nothing. Leave out 'to' to keep it here."
            )


def _stamp(at: datetime) -> str:
    return f"{at:%Y-%m-%dT%H:%M:%S}.000"
