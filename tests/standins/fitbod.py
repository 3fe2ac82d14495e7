"""A stand-in for Fitbod's hosts, each under its own first path segment: `{address}/{service}`.

    fitbod = FitbodStandIn()
    ana = fitbod.add_account("ana@example.com", "secret", timezone="Europe/Lisbon")
    ana.add(workout("2026-03-02T17:05:00Z", lift("Back Squat", did(100, 5), did(100, 5))))

Every value is invented, in the recorded shapes.
"""

import asyncio
import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import jwt
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from app.providers.fitbod import Pace

UNPACED = Pace(per_second=1e6, burst=1_000_000, block_pauses=(0, 0, 0))
WORKOUTS = "/api/v3/workout_data"

# Name: (id, external id). As in the real catalogue, one exercise's id can be another's external id.
EXERCISES = {
    "Back Squat": (11, 12),
    "Barbell Bench Press": (12, 13),
    "Deadlift": (13, 14),
    "Dumbbell Row": (14, 15),
    "Pull Up": (15, 16),
    "Assisted Pull Up": (16, 17),
    "Plank": (17, 18),
    "Running": (18, 19),
    "Walking": (19, 20),
    "Cycling": (20, 21),
    "Rowing": (21, 11),
}

_JOINS = {
    "primary": ("exercise_primary_muscle_groups", "muscle_group", "muscle_groups"),
    "secondary": ("exercise_secondary_muscle_groups", "muscle_group", "muscle_groups"),
    "equipment": ("exercise_equipment", "equipment", "equipment"),
}
_TOKEN_LIFETIMES = {"nautilus": timedelta(days=1), "metros": timedelta(days=30)}
_SIGNING_KEY = "the stand-in signs its tokens with this"


def did(weight=0, reps=0, *, warmup=False, seconds=0, metres=0, **fields):
    """One set, with its weight in kg."""
    return {
        "weight": weight, "reps": reps, "isWarmup": warmup, "is_amrap": False, "restTime": 0, "duration": seconds,
        "distance": 0, "distance_m": metres, "distance_unit": "m", "incline": 0, "resistance": 0, "deletedAt": None,
    } | fields  # fmt: skip


def lift(exercise, *sets, **fields):
    """One logged exercise: a name from `EXERCISES`, or an (id, external id) pair."""
    row, external = EXERCISES[exercise] if isinstance(exercise, str) else exercise
    return {
        "exercise_id": row, "exercise_external_resource_id": external, "notes": "", "deleted": None,
        "theoretical_max": 0.0, "perceived_exertion_rating": 0, "set_breakdown": {"individual_sets": list(sets)},
    } | fields  # fmt: skip


def circuit(*lifts, deleted=False):
    return {"exercise_sets": list(lifts), "deleted": deleted}


def workout(start, *parts, name="Workout", seconds=3600, **fields):
    """A workout's attributes, from its start (a datetime or ISO text) and its lifts and circuits in order."""
    start = datetime.fromisoformat(start) if isinstance(start, str) else start
    for position, entry in enumerate(entry for part in parts for entry in part.get("exercise_sets", [part])):
        entry.setdefault("list_position", position)
    return {
        "workout_name": name, "date_performed": start.astimezone(UTC).isoformat(), "workout_duration": seconds,
        "calories_burned": 0, "source_id": 0, "deleted": False, "workout_finalized": True,
        "exercise_sets": [part for part in parts if "exercise_sets" not in part],
        "circuits": [part for part in parts if "exercise_sets" in part],
    } | fields  # fmt: skip


def imported(start, exercise, *, seconds, metres=0):
    """A run, walk or ride that Fitbod took from the phone's health app."""
    effort = lift(exercise, did(seconds=seconds, metres=metres))
    return workout(start, effort, name=exercise, seconds=seconds, source_id=1)


def exercise_row(name, row, external):
    attributes = {"name": name, "external_resource_id": external, "is_assisted": name.startswith("Assisted")}
    return {"id": str(row), "type": "exercises", "attributes": attributes}


class FitbodAccount:
    def __init__(self, standin, email, password, profile, metric):
        self._standin = standin
        self.id = str(next(standin.ids))
        self.email, self.password = email, password
        self.profile = {"first_name": "Ana", "last_name": "Reis", "timezone": None, "user_id": int(self.id)} | profile
        self.config = {"view_as_metric": metric}
        self.streaks = {"start_of_week": "mon", "timezone": self.profile["timezone"]}
        self.workouts = {}
        self.custom_exercises = []
        self.refresh_token = standin.issue(self, "refresh", timedelta(days=365))

    def add(self, attributes):
        """Log a workout, and return its key."""
        key = str(next(self._standin.ids))
        self.workouts[key] = {"external_id": int(key), "updated_at": self._standin.stamp()} | attributes
        return key

    def edit(self, key, **attributes):
        self.workouts[key] |= {"updated_at": self._standin.stamp()} | attributes

    def delete(self, key):
        """As the app does it: the record stays in the list, flagged."""
        self.edit(key, deleted=True)

    def purge(self, key):
        del self.workouts[key]

    def add_exercise(self, name, row, external):
        """Make a custom exercise, and return the ids that `lift` takes."""
        self.custom_exercises.append(exercise_row(name, row, external))
        return row, external

    def expire_access_tokens(self):
        self._forget(lambda use: use != "refresh")

    def revoke(self):
        """End every token, as a change of password does. The password still gets a new one."""
        self._forget(lambda use: True)

    def _forget(self, doomed):
        tokens = self._standin.tokens
        for token in [token for token, (owner, use, _) in tokens.items() if owner is self and doomed(use)]:
            del tokens[token]


@dataclass
class Call:
    method: str
    service: str
    path: str
    query: dict
    headers: dict = field(repr=False)
    account: FitbodAccount | None  # whose token or password it carried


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
        self.intercept = lambda call: None  # sees each request first, and may return the reply to send
        self._failures = {}
        self._holds = []
        self._last_stamp = datetime.min.replace(tzinfo=UTC)
        self.app = Starlette(routes=[Route("/{service}/{path:path}", self._serve, methods=["GET", "POST"])])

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
                id = str(len(self.tables[table]) + 1)
                self.tables[table].append({"id": id, "type": table, "attributes": {"name": name}})
                # Both recorded forms of a relationship.
                related = {
                    "exercise": {"data": {"id": row}},
                    relationship: {"links": {"related": f"/api/v3/{table}/{id}"}},
                }
                self.tables[join].append({"id": id, "type": join, "relationships": related})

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
        body = await request.json() if request.method == "POST" else {}
        account = self._caller(service, path, request.headers, body)
        call = Call(request.method, service, path, dict(request.query_params), dict(request.headers), account)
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
            case "GET", service, path if (data := self._read(account, service, path, call.query)) is not None:
                return JSONResponse({"data": data})
        return Response(status_code=404)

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
