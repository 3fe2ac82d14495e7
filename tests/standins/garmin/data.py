"""The data host. A request gets here only with a live token, whose owner is `request.state.member`."""

from datetime import datetime
from itertools import chain

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.standins.garmin import wellness, workouts
from tests.standins.garmin.activities import TYPES, activity
from tests.standins.garmin.figures import weigh_in

_NO_DETAIL = {
    "splits": {"lapDTOs": []},
    "hrTimeInZones": [],
    "powerTimeInZones": [],
    "exerciseSets": {"exerciseSets": None},
}


class Data:
    def __init__(self, garmin):
        self._garmin = garmin

    def routes(self):
        return [
            Route("/userprofile-service/socialProfile", self._profile),
            Route("/activity-service/activity", self._add_activity, methods=["POST"]),
            Route("/weight-service/user-weight", self._add_weigh_in, methods=["POST"]),
            *(Route(f"/activity-service/activity/{{id:int}}/{part}", self._detail) for part in _NO_DETAIL),
            *self._on_both_hosts(),
            *wellness.SIGNED_IN,
            *workouts.routes(self._garmin),
        ]

    def key_routes(self):
        return [*self._on_both_hosts(), *wellness.BY_KEY]

    def _on_both_hosts(self):
        return [
            Route("/userprofile-service/userprofile/settings", self._settings),
            Route("/activitylist-service/activities/search/activities", self._activities),
            Route("/activity-service/activity/{id:int}", self._activity),
        ]

    async def _profile(self, request):
        member = request.state.member
        return JSONResponse(
            {"profileId": member.profile_id, "displayName": member.display_name, "fullName": member.name}
        )

    async def _settings(self, request):
        member = request.state.member
        first_day = member.first_day and {"dayName": member.first_day}
        return JSONResponse({"timeZone": member.zone, "measurementSystem": member.units, "firstDayOfWeek": first_day})

    async def _activities(self, request):
        query = request.query_params
        first, last = query.get("startDate", "0000"), query.get("endDate", "9999")
        found = [each for each in request.state.member.activities if first <= _start(each)[:10] <= last]
        found.sort(key=_start, reverse=True)
        start, limit = int(query["start"]), min(int(query["limit"]), self._garmin.page_cap)
        owner = {"ownerId": request.state.member.profile_id}  # unless an item names another, or None
        return JSONResponse([owner | each for each in found[start : start + limit]])

    async def _activity(self, request):
        member, id = request.state.member, request.path_params["id"]
        for each in chain(member.activities, *member.children.values()):
            if each.get("activityId") == id:
                summary = {name: each.get(name) for name in ("duration", "distance")}
                summary["startTimeLocal"] = _start(each).replace(" ", "T") + ".0"
                summary["directWorkoutRpe"] = member.details.get(id, {}).get("rpe")
                metadata = {"childIds": [child["activityId"] for child in member.children.get(id, ())]}
                parts = {"activityTypeDTO": each["activityType"], "summaryDTO": summary, "metadataDTO": metadata}
                return JSONResponse({"activityId": id, **parts})
        return JSONResponse({"message": "HTTP 404 Not Found", "error": "NotFoundException"}, 404)

    async def _detail(self, request):
        part = request.url.path.rpartition("/")[2]
        return JSONResponse(request.state.member.details.get(request.path_params["id"], {}).get(part, _NO_DETAIL[part]))

    async def _add_activity(self, request):
        body = await request.json()
        summary, type_key = body["summaryDTO"], body["activityTypeDTO"]["typeKey"]
        if type_key not in TYPES:
            return Response(status_code=400)
        fields = {"activityName": body["activityName"], "manualActivity": True}
        fields |= {name: summary[name] for name in ("duration", "distance")}
        zone = body["timeZoneUnitDTO"]["unitKey"]
        request.state.member.add(activity(type_key, summary["startTimeLocal"], zone=zone, **fields))
        return self._written()

    async def _add_weigh_in(self, request):
        body = await request.json()
        kg = body["value"] * {"kg": 1, "lbs": 0.45359237}[body["unitKey"]]
        request.state.member.weigh_ins.append(weigh_in(datetime.fromisoformat(body["dateTimestamp"]), kg))
        return self._written()

    def _written(self):
        """No reply to a write is on record, so it has no body to rely on."""
        return Response(status_code=504 if self._garmin.lose_write_replies else 204)


def _start(activity):
    return activity.get("startTimeLocal") or activity.get("startTimeGMT") or "1990-01-01 00:00:00"
