"""The workout library and the calendar. Like Garmin, it obeys ids, rewrites keys, and accepts nonsense in silence."""

from collections import defaultdict
from itertools import count

from garminconnect.exercises import EXERCISES
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

_NAMES = defaultdict(set)
for _row in EXERCISES:
    _NAMES[_row["category"]].add(_row["exercise"])


def _numbered(keys):
    return dict(enumerate(keys.split(), 1))


_KEYS = {
    "sportType": _numbered(
        "running cycling other swimming strength_training cardio_training yoga pilates hiit multi_sport mobility"
    ),
    "stepType": _numbered("warmup cooldown interval recovery rest repeat other main"),
    "conditionType": _numbered(
        "lap.button time distance calories power heart.rate iterations fixed.rest fixed.repetition reps"
    ),
    "workoutTargetType": _numbered("no.target power.zone cadence heart.rate.zone speed.zone pace.zone")
    | {17: "swim.css.offset"},
    "strokeType": _numbered("any_stroke backstroke breaststroke drill fly free individual_medley"),
    "equipmentType": _numbered("fins kickboard paddles pull_buoy snorkel"),
    "unit": {1: "meter", 230: "yard", 8: "kilogram", 9: "pound"},
}
_ids = count(900_001)


class UnknownCategory(Exception):
    pass


def as_stored(node):
    if isinstance(node, list):
        return [as_stored(each) for each in node]
    if not isinstance(node, dict):
        return node
    for prefix, keys in _KEYS.items():
        if f"{prefix}Id" in node:  # anything else inside, such as a target's bounds, is lost
            return {f"{prefix}Id": node[f"{prefix}Id"], f"{prefix}Key": keys.get(node[f"{prefix}Id"])}
    stored = {name: as_stored(each) for name, each in node.items()}
    if node.get("type") == "RepeatGroupDTO" and node.get("endCondition", {}).get("conditionTypeId") != 7:
        stored["numberOfIterations"] = None
    if node.get("type") == "ExecutableStepDTO":
        stored = {
            "strokeType": {"strokeTypeId": 0},
            "equipmentType": {"equipmentTypeId": 0},
            "zoneNumber": None,
            # It means something only beside a heart rate or a power. Other steps may carry one all the same.
            "endConditionCompare": None if node.get("endCondition", {}).get("conditionTypeId") in (5, 6) else "gt",
        } | stored
        if "category" in node and node["category"] not in _NAMES:
            raise UnknownCategory
        if node.get("exerciseName") not in _NAMES.get(node.get("category"), ()):
            stored["exerciseName"] = None
    return stored


class Library:
    """One account's. Tests may use it as the person would use Garmin Connect."""

    def __init__(self):
        self.workouts = {}
        self.entries = {}  # a schedule id, to a date and a workout's id
        self.alter = None  # called with each workout as it is stored

    def add(self, body):
        id = next(_ids)
        self.workouts[id] = as_stored(body) | {"workoutId": id}
        if self.alter:
            self.alter(self.workouts[id])
        return id

    def schedule(self, id, day):
        self.entries[entry := next(_ids)] = (str(day), id)
        return entry

    def unschedule(self, id):
        self.entries = {entry: held for entry, held in self.entries.items() if held[1] != id}

    def calendar(self):
        """Dates and names. An entry outlives its workout, since what Garmin does with it is not on record."""
        return sorted((day, self.workouts.get(id, {}).get("workoutName", "?")) for day, id in self.entries.values())


def routes(garmin):
    async def listing(request):
        start, limit = int(request.query_params["start"]), min(int(request.query_params["limit"]), garmin.page_cap)
        newest = list(reversed(request.state.member.library.workouts.values()))[start : start + limit]
        return JSONResponse([{key: each[key] for key in each if key != "workoutSegments"} for each in newest])

    return [
        Route("/workout-service/workouts", listing),
        Route("/workout-service/workout", _create, methods=["POST"]),
        Route("/workout-service/workout/{id:int}", _workout, methods=["GET", "DELETE"]),
        Route("/workout-service/schedule/{id:int}", _schedule, methods=["POST", "DELETE"]),
        Route("/calendar-service/year/{year:int}/month/{month:int}", _month),
    ]


async def _create(request):
    library = request.state.member.library
    try:
        return JSONResponse(library.workouts[library.add(await request.json())])
    except UnknownCategory:
        return Response(status_code=400)


async def _workout(request):
    workouts, id = request.state.member.library.workouts, request.path_params["id"]
    if id not in workouts:
        return Response(status_code=404)
    if request.method == "GET":
        return JSONResponse(workouts[id])
    del workouts[id]
    return Response(status_code=204)


async def _schedule(request):
    library, id = request.state.member.library, request.path_params["id"]
    if request.method == "DELETE":
        return Response(status_code=204 if library.entries.pop(id, None) else 404)
    if id not in library.workouts:
        return Response(status_code=404)
    return JSONResponse({"workoutScheduleId": library.schedule(id, (await request.json())["date"])})


async def _month(request):
    month = f"{request.path_params['year']}-{request.path_params['month'] + 1:02}"  # January is 0
    items = [
        {"id": entry, "itemType": "workout", "date": day, "workoutId": id}
        for entry, (day, id) in request.state.member.library.entries.items()
        if day.startswith(month)
    ]
    return JSONResponse({"calendarItems": [{"id": 1, "itemType": "weight", "date": f"{month}-01"}, *items]})
