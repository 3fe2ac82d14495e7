"""Our rules and operations, and the stand-in itself, against what openGym's own logic produced."""

import json
from datetime import UTC, date, datetime, time

import pytest

from app.providers.opengym.api import editing, schedule, workouts
from app.providers.opengym.api.document import routine_id
from app.providers.opengym.api.editing import Context, Editing
from app.providers.opengym.api.gym import GymDocument
from app.providers.opengym.api.opening import opening_rows
from app.providers.opengym.api.routines import remove_routines
from app.providers.opengym.api.slots import History, Slot
from app.records.exercises import built_in_catalogue
from app.training.calendar import Calendar
from app.training.schedule import REST
from app.training.workouts import AppLog, Lift, Recording, Set
from tests.needs import reference
from tests.standins.opengym.device import merge
from tests.standins.opengym.stamps import stored_after


def vectors(name):
    return json.loads(reference(f"samples/opengym/{name}-vectors.json").read_text())


@pytest.mark.parametrize("place", range(46))
def test_progression_prescribes_what_the_app_does(place):
    vector = vectors("progression")[place]
    gym = GymDocument(vector["state"], built_in_catalogue(), {})
    routine = gym.routines[vector["routine_id"]]
    slot = Slot(gym, routine, routine["ex"][0])
    opened = opening_rows(slot, History(gym.items("workouts")))
    assert {
        "prescription": {"policy": slot.policy, "kind": opened.verdict.kind, **opened.verdict.figures},
        "sets": list(opened.rows),
        "target": opened.target,
        "planned": slot.planned,
    } == vector["expected"], vector["name"]


@pytest.mark.parametrize("place", range(30))
def test_the_stand_in_stamps_as_the_server_does(place):
    vector = vectors("server-stamp")[place]
    flags = {name: vector[name] for name in ("base_rev_sent", "stamped")}
    stored = stored_after(vector["stored"], vector["sent"], vector["server_now"], **flags)
    assert stored == (vector["expected"], vector["rev_step"]), vector["name"]


@pytest.mark.parametrize("place", range(27))
def test_the_stale_device_merges_as_the_app_does(place):
    vector = vectors("merge")[place]
    assert merge(vector["a"], vector["b"]) == vector["expected"], vector["name"]


def bench(kg, day, *routines):
    sets = Set(weight_kg=20, reps=5, warmup=True), Set(weight_kg=kg, reps=5)
    lifts, log = (Lift(name="bench press", sets=sets),), AppLog(routine_ids=tuple(map(routine_id, routines)))
    return Recording(source="spotter", key="", sport="strength", day=day, clock=time(10), lifts=lifts, log=log)


TODAY = date(2026, 10, 14)
NEW_WEEK = {0: [], 1: [routine_id("ra")], 2: [routine_id("rb")]}
OPERATIONS = {
    "delete routine": lambda gym: remove_routines(gym, [routine_id("ra")]),
    "set week while rotation runs": lambda gym: schedule.set_weekdays(gym, NEW_WEEK, TODAY),
    "rest override": lambda gym: schedule.set_date(gym, date(2026, 10, 16), REST),
    "delete workout": lambda gym: workouts.remove_workouts(gym, ["w2"]),
    "correct weigh-in": lambda gym: editing.set_weigh_in(gym, date(2026, 10, 5), 81.1),
    "delete weigh-in": lambda gym: editing.remove_weigh_ins(gym, ["2026-10-05"]),
    "log workout today": lambda gym: workouts.log_workout(gym, bench(65, TODAY, "rb")),
    "workout completes rotation pass": lambda gym: workouts.log_workout(gym, bench(65, TODAY, "rb")),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_changes_what_the_app_changes(name):
    [vector] = [each for each in vectors("stamp") if each["name"] == name]
    now = datetime.fromtimestamp(vector["now"] / 1000, UTC)
    gym = Editing(vector["before"], {}, Context(key="w3", now=now, calendar=Calendar(), catalogue=built_in_catalogue()))
    OPERATIONS[name](gym)
    if "workout " in name:
        # The vector's bench press carries the id of a routine that does not list it. Ours is freestyle work.
        del vector["after"]["workouts"][-1]["entries"][0]["rid"]
    assert gym.state == vector["after"]
