"""intervals.icu's routes as one ASGI app, with the switches that make it misbehave."""

import math
from base64 import b64encode
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Route, Router

from tests.standins.garmin.state import Fault
from tests.standins.intervals.account import Account

_OWN = "/api/v1/athlete/0"


@dataclass
class Call:
    method: str
    path: str
    params: dict


class IntervalsStandIn:
    def __init__(self):
        self.accounts, self.requests, self._faults = [], [], []
        self.upserts = True  # projects disagree on whether it does so for a key
        self._routes = Router(
            [
                Route(_OWN, _athlete),
                Route(f"{_OWN}/activities", _activities),
                Route("/api/v1/activity/{id}", _activity),
                Route(f"{_OWN}/wellness", _wellness),
                Route(f"{_OWN}/events", _events),
                Route(f"{_OWN}/events/bulk", self._create, methods=["POST"]),
                Route(f"{_OWN}/events/bulk-delete", _delete, methods=["PUT"]),
            ]
        )
        self.app = Router(default=self._serve, redirect_slashes=False)

    def add_account(self, name="Ana Example"):
        self.accounts.append(Account(100_001 + len(self.accounts), name))
        return self.accounts[-1]

    def fail(self, fragment, status=500, body=None, *, headers=None, times=math.inf, after=0):
        """Answer so on paths that contain `fragment`, once `after` requests have passed. A text body is HTML."""
        self._faults.append(Fault(fragment, status, body, headers, times, after))

    def recover(self):
        self._faults = []

    def calls(self, fragment=""):
        return [each for each in self.requests if fragment in each.path]

    def writes(self):
        return [each for each in self.requests if each.method != "GET"]

    async def _serve(self, scope, receive, send):
        request = Request(scope)
        self.requests.append(Call(request.method, scope["path"], dict(request.query_params)))
        given = request.headers.get("authorization", "")
        account = next((each for each in self.accounts if given == _basic(each.key)), None)
        await self._answerer(request, given, account)(scope | {"state": {"account": account}}, receive, send)

    def _answerer(self, request, given, account):
        if fault := next((each for each in self._faults if each.applies(request.url.path)), None):
            return fault.response()
        if request.headers.get("user-agent", "python").lower().startswith("python"):
            return HTMLResponse("<h1>Attention Required! | Cloudflare</h1>", 403)
        if given.startswith("Bearer"):
            return _error(403, "Access denied")
        return self._routes if account else _error(401, "Unauthorized")

    async def _create(self, request):
        account, posted = request.state.account, await request.json()
        if any("T" not in each["start_date_local"] for each in posted):
            return _error(422, "Invalid start date")
        upsert = self.upserts and request.query_params.get("upsert") == "true"
        ids = {each["external_id"]: id for id, each in account.events.items() if upsert and each["external_id"]}
        return JSONResponse([account.add_event(each, ids.get(each.get("external_id"))) for each in posted])


def _basic(key):
    return "Basic " + b64encode(f"API_KEY:{key}".encode()).decode()


def _error(status, reason):
    return JSONResponse({"status": status, "error": reason}, status)


async def _athlete(request):
    account = request.state.account
    return JSONResponse(account.athlete | {"icu_api_key": account.key})


async def _activities(request):
    """A `newest` without a time is that day's midnight, which leaves the day out."""
    query = request.query_params
    if "oldest" not in query:
        return _error(422, "Required parameter 'oldest' is not present")
    every = sorted(request.state.account.activities.values(), key=lambda each: each["start_date_local"], reverse=True)
    found = [each for each in every if query["oldest"] <= each["start_date_local"] <= query.get("newest", "9")]
    found = [{name: fact for name, fact in each.items() if name != "icu_intervals"} for each in found]
    if fields := query.get("fields"):
        found = [{name: each[name] for name in fields.split(",") if each.get(name) is not None} for each in found]
    return JSONResponse(found)


async def _activity(request):
    if (found := request.state.account.activities.get(request.path_params["id"])) is None:
        return _error(404, "Not found")
    if found["source"] == "STRAVA":
        return _error(422, "Cannot read Strava activities via the API")
    return JSONResponse(found if request.query_params.get("intervals") == "true" else found | {"icu_intervals": None})


async def _wellness(request):
    oldest, newest = request.query_params["oldest"], request.query_params["newest"]
    return JSONResponse([each for each in request.state.account.wellness_rows() if oldest <= each["id"] <= newest])


async def _events(request):
    query, events = request.query_params, request.state.account.events.values()
    found = [each for each in events if query["oldest"] <= each["start_date_local"][:10] <= query["newest"]]
    return JSONResponse([each for each in found if query.get("category") in (None, each["category"])])


async def _delete(request):
    events = request.state.account.events
    return JSONResponse({"eventsDeleted": sum(bool(events.pop(each["id"], None)) for each in await request.json())})
