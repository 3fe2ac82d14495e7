"""Our writes, mixed with those of two phones that edit offline, have wrong clocks and merge late."""

import json
from datetime import date, timedelta
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import BadInput
from app.providers.opengym.api import editing, routines, workouts
from app.providers.opengym.api.document import Document, routine_id
from app.providers.opengym.api.editing import Context
from app.providers.opengym.api.writing import prepare
from app.records.exercises import built_in_catalogue
from app.training.calendar import Calendar
from app.training.routines import Prescription, Routine
from app.training.workouts import Lift, Recording, Set
from tests.harness import Clock
from tests.standins.opengym import Device, OpenGymServer
from tests.standins.opengym.profile import document, workout
from tests.standins.opengym.stamps import keyed

DAY_MS = 86_400_000
CONTENT = {"workouts": "name", "routines": "name", "bodyweight": "w"}
SQUAT = Prescription(exercise_id="back-squat", name="Barbell Back Squat", set_count=3, reps=5)
STEPS = st.tuples(
    st.sampled_from(["we", "we", 0, 1]),
    st.sampled_from(["add", "edit", "delete", "sync"]),
    st.sampled_from(list(CONTENT)),
    st.integers(0, 5),
)


def send(server, operation, key="k"):
    profile = server.profiles["ana"]
    context = Context(key=key, now=server.clock(), calendar=Calendar(), catalogue=built_in_catalogue())
    prepared = prepare(Document(state=profile.state, rev=profile.rev), operation, context, {})
    server.store(profile, json.loads(prepared.body)["state"], stamped=False)


def our_operation(action, name, key, content, pick):
    if name == "bodyweight":
        weigh_in = partial(editing.set_weigh_in, day=date.fromisoformat(key), kg=content)
        return partial(editing.remove_weigh_ins, keys=[key]) if action == "delete" else weigh_in
    if name == "routines":
        before, after = (Routine(id=routine_id(key), name=each) for each in ("", content))
        return {
            "add": partial(routines.add_routine, routine=Routine(id="", name=content, exercises=(SQUAT,))),
            "edit": partial(routines.change_routine, before=before, after=after),
            "delete": partial(routines.remove_routines, ids=[routine_id(key)]),
        }[action]
    lifts, day = (Lift(name="bench press", sets=(Set(weight_kg=90, reps=5),)),), date(2026, 3, 18 - 2 * pick)
    before, after = (
        Recording(source="opengym", key=key, sport="strength", day=day, name=each, lifts=lifts)
        for each in ("", content)
    )
    return {
        "add": partial(workouts.log_workout, recording=after),
        "edit": partial(workouts.change_workout, before=before, after=after),
        "delete": partial(workouts.remove_workouts, keys=[key]),
    }[action]


def on_the_phone(action, name, key, content, state, now):
    if action == "add":
        new = {"workouts": workout(key, 11, 50), "routines": {"id": key, "ex": []}, "bodyweight": {"d": key}}
        state[name].append(new[name])
    item = keyed(state, name)[key]
    if action == "delete":
        state[name].remove(item)
    else:
        item.update({CONTENT[name]: content} | ({"t": now} if name == "bodyweight" else {}))


@settings(max_examples=300)
@given(st.lists(STEPS, min_size=4, max_size=20), st.integers(-3 * DAY_MS, 3 * DAY_MS))
def test_no_write_of_ours_is_lost_and_nothing_deleted_comes_back(steps, skew_ms):
    server = OpenGymServer(Clock())
    server.seed(document())
    phones = [Device(server), Device(server, skew_ms=skew_ms)]
    acts = {}  # for each item: who wrote it, by which clock, and what (None for a deletion)
    for count, (who, action, name, pick) in enumerate(steps):
        server.clock.advance(minutes=1)
        keys = list(keyed(server.state() if who == "we" else phones[who].state, name))
        if action == "sync" or not (keys or action == "add"):
            phones[pick % 2].sync()
            continue
        fresh = str(date(2026, 1, 1) + timedelta(days=count)) if name == "bodyweight" else f"new{count}"
        key = fresh if action == "add" else keys[pick % len(keys)]
        content = 50 + count if name == "bodyweight" else f"name {count}"
        if who == "we":
            send(server, our_operation(action, name, key, content, pick), key)
        else:
            phones[who].edit(partial(on_the_phone, action, name, key, content))
        stamp = (server.state() if who == "we" else phones[who].state)["_ts"]
        acts.setdefault((name, key), []).append((who, stamp, None if action == "delete" else content))
    for phone in (*phones, *phones):
        phone.sync()
    for (name, key), history in acts.items():
        found = keyed(server.state(), name).get(key, {}).get(CONTENT[name])
        ours = [(stamp, content) for who, stamp, content in history if who == "we"]
        since, expected = ours[-1] if ours else history[-1][1:]
        later = [content for who, stamp, content in history if who != "we" and stamp >= since]
        assert found in (expected, *later), (name, key, history)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda state: state["workouts"][0].update(entries=[]), "workouts.entries"),
        (lambda state: state["routines"][0]["ex"][0].update(sets="3"), "routines.ex.sets"),
        (lambda state: state["week"].update({"2": []}), "week.2"),
        (lambda state: state.update(unit="lb"), "unit"),
    ],
)
def test_a_write_that_would_break_the_app_is_not_sent(damage, named):
    server = OpenGymServer(Clock())
    server.seed(document())
    with pytest.raises(BadInput, match=f"Check: {named}"):
        send(server, lambda editing: damage(editing.state))
