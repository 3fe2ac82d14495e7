"""The data host. A request gets here only with a live token, whose owner is `request.state.member`."""

from starlette.responses import JSONResponse
from starlette.routing import Route


class Data:
    def __init__(self, garmin):
        self._garmin = garmin

    def routes(self):
        return [
            Route("/userprofile-service/socialProfile", self._profile),
            Route("/userprofile-service/userprofile/settings", self._settings),
            Route("/activitylist-service/activities/search/activities", self._activities),
            Route("/activity-service/activity/{id:int}", self._activity),
        ]

    async def _profile(self, request):
        member = request.state.member
        return JSONResponse(
            {"profileId": member.profile_id, "displayName": f"athlete-{member.profile_id}", "fullName": member.name}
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
        return JSONResponse(found[start : start + limit])

    async def _activity(self, request):
        for each in request.state.member.activities:
            if each.get("activityId") == request.path_params["id"]:
                summary = {name: each.get(name) for name in ("duration", "distance")}
                summary["startTimeLocal"] = _start(each).replace(" ", "T") + ".0"
                return JSONResponse(
                    {"activityId": each["activityId"], "activityTypeDTO": each["activityType"], "summaryDTO": summary}
                )
        return JSONResponse({"message": "HTTP 404 Not Found", "error": "NotFoundException"}, 404)


def _start(activity):
    return activity.get("startTimeLocal") or activity.get("startTimeGMT") or "1990-01-01 00:00:00"
