"""The two things that can be entered by hand: a weigh-in and an activity. Neither write has an idempotency key."""

from datetime import UTC, date, datetime, timedelta

from app.errors import BadInput, NoReply, Unavailable
from app.providers.garmin.api import listing
from app.providers.garmin.api.body import read_weigh_ins
from app.providers.garmin.api.client import ACTIVITY, Client, body_of
from app.providers.garmin.api.recordings import is_left_out, read_activity, type_key_of
from app.providers.garmin.api.series import EVERY_WEIGH_IN, WEIGHT_RANGE
from app.training.body import WeighIn
from app.training.sports import Sport
from app.training.values import Json
from app.training.workouts import Recording

_UNREADABLE = (
    "Garmin sent that day in a form that Spotter does not understand, so it cannot tell whether this is there already. "
    "Repeat the same call later: Spotter looks before it sends. If it lasts, tell the host."
)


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
    def __init__(self, client: Client) -> None:
        self._client = client

    async def weigh_ins_on(self, day: date) -> list[WeighIn]:
        reply = await self._client.send("GET", f"{WEIGHT_RANGE}/{day}/{day}", params=EVERY_WEIGH_IN)
        found = [] if reply.status == 204 else read_weigh_ins(body_of(reply))
        if found is None:
            raise Unavailable(_UNREADABLE)
        return found

    async def activities_around(self, day: date) -> list[Recording]:
        dates = {"startDate": str(day - timedelta(days=1)), "endDate": str(day + timedelta(days=1))}
        reply = await self._client.send("GET", listing.PATH, params={"start": 0, "limit": listing.PAGE_SIZE, **dates})
        page = [] if reply.status == 204 else body_of(reply)
        if not isinstance(page, list):
            raise Unavailable(_UNREADABLE)
        found = [read_activity(each) for each in page if not is_left_out(each, self._client.profile_id)]
        if None in found:
            raise Unavailable(_UNREADABLE)
        return list(filter(None, found))

    async def add_weigh_in(self, body: Json) -> None:
        await self._post("/weight-service/user-weight", body)

    async def add_activity(self, body: Json) -> None:
        await self._post(ACTIVITY, body)

    async def _post(self, path: str, body: Json) -> None:
        """No reply to these is on record, so only the status is read."""
        reply = await self._client.send("POST", path, json=body)
        if reply.status >= 500:
            raise NoReply(str(reply.unexpected()))  # it may have been saved all the same
        if not reply.ok:
            raise BadInput(
                f"Garmin refused it (HTTP {reply.status}) and saved nothing. Leave out 'to' to keep it here."
            )


def _stamp(at: datetime) -> str:
    return f"{at:%Y-%m-%dT%H:%M:%S}.000"
