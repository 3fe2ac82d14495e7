"""The hosts: tokens, routes, and their unkind habits."""

import asyncio
import itertools
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import jwt
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from app.providers.fitbod.api.hosts import RequestRate
from tests.standins.fitbod import writes
from tests.standins.fitbod.account import FitbodAccount
from tests.standins.fitbod.data import EXERCISES, LISTS, exercise_row

UNPACED = RequestRate(per_second=1e6, burst=1_000_000, block_pauses=(0, 0, 0))
WORKOUTS = "/api/v3/workout_data"

_JOINS = {
    "primary": ("exercise_primary_muscle_groups", "muscle_group", "muscle_groups"),
    "secondary": ("exercise_secondary_muscle_groups", "muscle_group", "muscle_groups"),
    "equipment": ("exercise_equipment", "equipment", "equipment"),
}
_TOKEN_LIFETIMES = {
    "nautilus": timedelta(days=1),
    "metros": timedelta(days=30),
    "billing": timedelta(days=30),
    "blimp": timedelta(days=30),
    "gympulse": timedelta(hours=1),
}
_SIGNING_KEY = "the stand-in signs its tokens with this"


@dataclass
class Call:
    method: str
    service: str
    path: str
    query: dict
    headers: dict = field(repr=False)
    account: FitbodAccount | None  # whose token or password it carried
    body: dict = field(repr=False)


@dataclass
class Hold:
    path: str
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self):
        self.released.set()


class FitbodStandIn:
    def __init__(self, clock=lambda: datetime.now(UTC)):
        self.clock = clock
        self.ids = itertools.count(700_001)
        self.accounts = []
        self.tokens = {}
        self.catalogue = [exercise_row(name, *ids) for name, ids in EXERCISES.items()]
        self.tables = {name: [] for join, _, names in _JOINS.values() for name in (join, names)}
        self._describe(11, primary=["Quadriceps"], secondary=["Glutes"], equipment=["Barbells"])
        self.requests = []
        self.blocks = 0  # how many of the next requests get the edge's HTML 403; `math.inf` for a lasting block
        self.page_cap = 1000
        self.ignores_filter = False
        self.sets_cookies = True
        self.merges_edits = False
        self.after_write = lambda call: None  # runs once a write is saved, and may return another reply
        self.intercept = lambda call: None  # sees each request first, and may return the reply to send
        self._failures = {}
        self._holds = []
        self._last_stamp = datetime.min.replace(tzinfo=UTC)
        self.app = Starlette(routes=[Route("/{service}/{path:path}", self._serve, methods=["GET", "POST", "PUT"])])

    def add_account(self, email="ana@example.com", password="correct horse", *, metric=True, **profile):
        """`profile` takes Fitbod's own fields: first_name, last_name, timezone, dob, gender, height."""
        self.accounts.append(FitbodAccount(self, email, password, profile, metric))
        return self.accounts[-1]

    def list_exercise(self, name, row, external, **anatomy):
        """Add to the catalogue, with lists of `primary`, `secondary` and `equipment`. Returns what `lift` takes."""
        self.catalogue.append(exercise_row(name, row, external))
        self._describe(row, **anatomy)
        return row, external

    def _describe(self, row, **anatomy):
        for part, names in anatomy.items():
            join, relationship, table = _JOINS[part]
            for name in names:
                id = self.row_named(table, name)
                # Both recorded forms of a relationship.
                related = {
                    "exercise": {"data": {"id": row}},
                    relationship: {"links": {"related": f"/api/v3/{table}/{id}"}},
                }
                self.tables[join].append(
                    {"id": str(len(self.tables[join]) + 1), "type": join, "relationships": related}
                )

    def row_named(self, table, name):
        """The id of a muscle group or a kind of equipment, which is added if it is new."""
        rows = self.tables[table]
        if not any(row["attributes"]["name"] == name for row in rows):
            rows.append({"id": str(len(rows) + 1), "type": table, "attributes": {"name": name}})
        return next(row["id"] for row in rows if row["attributes"]["name"] == name)

    @property
    def writes(self):
        return [call for call in self.requests if call.method != "GET" and call.path.startswith("/api/")]

    def fail(self, path=WORKOUTS, status=500, body=None, *, times=float("inf")):
        """Answer requests for a path with this instead. `times=0` ends it."""
        self._failures[path] = [times, status, {"errors": []} if body is None else body]

    def hold(self, path=WORKOUTS):
        """Keep replies for a path waiting until the hold is released."""
        self._holds.append(Hold(path))
        return self._holds[-1]

    def calls(self, path):
        return [call for call in self.requests if call.path == path]

    def stamp(self):
        self._last_stamp = max(self.clock(), self._last_stamp + timedelta(milliseconds=1))
        return self._last_stamp.isoformat(timespec="milliseconds")

    def issue(self, account, use, lifetime):
        expiry = self.clock() + lifetime
        token = jwt.encode({"sub": account.id, "exp": expiry, "jti": str(next(self.ids))}, _SIGNING_KEY)
        self.tokens[token] = (account, use, expiry)
        return token

    async def _serve(self, request):
        service, path = request.path_params["service"], "/" + request.path_params["path"]
        body = await request.json() if request.method != "GET" else {}
        account = self._caller(service, path, request.headers, body)
        call = Call(request.method, service, path, dict(request.query_params), dict(request.headers), account, body)
        self.requests.append(call)
        for hold in self._holds:
            if hold.path == path:
                hold.reached.set()
                await hold.released.wait()
        response = self._unkindness(call) or self._answer(call)
        response.headers["date"] = format_datetime(self.clock().astimezone(UTC), usegmt=True)
        if self.sets_cookies:
            response.set_cookie("visitor", account.id if account else "nobody")
        return response

    def _caller(self, service, path, headers, body):
        if path == "/users/login":
            given = body.get("user")
            return next((a for a in self.accounts if given == {"email": a.email, "password": a.password}), None)
        if path == "/access_token":
            token, wanted = body.get("refresh_token"), "refresh"
        else:
            token, wanted = headers.get("authorization", "").removeprefix("Bearer "), service
        account, use, expiry = self.tokens.get(token, (None, None, None))
        return account if use == wanted and self.clock() < expiry else None

    def _unkindness(self, call):
        if self.blocks > 0 or call.headers.get("user-agent", "").startswith(("curl/", "python-")):
            self.blocks = max(0, self.blocks - 1)
            return HTMLResponse("<html><title>Just a moment...</title>cloudflare</html>", 403)
        if (failure := self._failures.get(call.path)) and failure[0] > 0:
            failure[0] -= 1
            _, status, body = failure
            return HTMLResponse(body, status) if isinstance(body, str) else JSONResponse(body, status)
        return self.intercept(call)

    def _answer(self, call):
        account = call.account
        if account is None:
            return JSONResponse({"meta": {"error": "Auth token is invalid"}}, 401)
        match call.method, call.service, call.path:
            case "POST", "gate-keeper", "/users/login":
                account.refresh_token = self.issue(account, "refresh", timedelta(days=365))
                user = {"id": int(account.id), "email": account.email}
                return JSONResponse(user, 201, {"Authorization": f"Bearer {account.refresh_token}"})
            case "POST", service, "/access_token" if service in _TOKEN_LIFETIMES:
                return JSONResponse({"access_token": self.issue(account, service, _TOKEN_LIFETIMES[service])}, 201)
            case (("POST" | "PUT"), "nautilus", _) if response := self._write(call):
                return self.after_write(call) or response
            case "GET", service, path if service + path in account.documents:
                return JSONResponse(account.documents[service + path])
            case "GET", "nautilus", "/api/v2/workouts":
                return JSONResponse({"data": [], "meta": {"stats": {"total": {"count": len(account.workouts)}}}})
            case "GET", service, path if (data := self._read(account, service, path, call.query)) is not None:
                return JSONResponse({"data": data})
        return Response(status_code=404)

    def _write(self, call):
        data = deepcopy(call.body["data"])
        match call.method, call.path.split("/")[3:]:
            case "POST", ["workout_data"]:
                return writes.create_workout(call.account, data)
            case "PUT", ["workout_data", key]:
                return writes.edit_workout(call.account, key, data, merging=self.merges_edits)
            case "POST", ["gym_equipment"]:
                return writes.add_equipment(call.account, data)
        return None

    def _read(self, account, service, path, query):
        match service, path:
            case "nautilus", "/api/v3/workout_data":
                return self._page(self._workouts(account, query), query)
            case "nautilus", "/api/v3/exercises":
                return self._page(self.catalogue, query)
            case "nautilus", "/api/v3/custom_exercises":
                return self._page(account.custom_exercises, query)
            case "nautilus", _ if (table := path.removeprefix("/api/v3/")) in self.tables:
                return self._page(self.tables[table], query)
            case "nautilus", _ if path.removeprefix("/api/") in LISTS:
                return self._page(account.lists[path.rpartition("/")[2]], query)
            case "nautilus", "/api/v2/user_profiles":
                return {"id": account.id, "type": "user_profiles", "attributes": account.profile}
            case "nautilus", "/api/v2/app_configs":
                return [{"id": account.id, "type": "app_configs", "attributes": account.config}]
            case "metros", "/v1/user":
                return account.streaks
        return None

    def _workouts(self, account, query):
        rows = list(account.workouts.items())
        if (after := query.get("filter[updated_at][gt]")) and not self.ignores_filter:
            after = datetime.fromisoformat(after)
            rows = [(key, row) for key, row in rows if datetime.fromisoformat(row["updated_at"]) > after]
        if query.get("sort") == "-date_performed":
            rows.sort(key=lambda pair: str(pair[1].get("date_performed")), reverse=True)
        return [{"id": key, "type": "workout_data", "attributes": row} for key, row in rows]

    def _page(self, rows, query):
        size = min(int(query.get("page[size]", 20)), self.page_cap)
        start = (int(query.get("page[number]", 1)) - 1) * size
        return rows[start : start + size]
