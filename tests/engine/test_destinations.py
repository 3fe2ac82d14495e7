from dataclasses import replace
from functools import partial

import pytest

from app.engine import connections
from app.engine.access import Account
from app.engine.connector import Connector
from app.engine.differences import Difference, differences
from app.engine.writes import Delivery
from app.errors import Conflict, Unavailable
from app.records import recordings
from app.training.workouts import Recording

BENCH = {"exercises": [{"exercise": "bench press", "sets": [{"weight": 60, "reps": 5}]}]}


class App(Connector):
    """Takes workouts that have exercises, has no place for an RPE, and fails as told."""

    def __init__(self, source):
        self.source, self.attempts, self.failures = source, [], []
        self.feeds, self.destinations = (), {Recording: self}

    async def refusal_reason(self, person, workout):
        return None if workout.lifts else "It takes only exercises."

    async def add(self, person, workout, attempt):
        self.attempts.append(attempt)
        if self.failures:
            raise self.failures.pop(0)
        kept = replace(workout, source=self.source, key=attempt.key, rpe=None)
        store = partial(recordings.store, source=self.source, recordings=[kept])
        return Delivery(id=kept.id, store=store, differences=(Difference(path="workouts", after="one more"),))


async def offered(chat, source):
    app = chat.spotter.services.connectors[source] = App(source)
    await connections.connect(await chat.person(), source, Account(id="a", name=None, secrets={"token": "t"}))
    return app


@pytest.fixture
async def app(chat):
    return await offered(chat, "opengym")


async def test_a_connected_gym_app_is_the_default_for_what_it_can_take(chat, app):
    assert (await chat.call("log_workout", **BENCH))["workout"]["sources"] == ["opengym"]
    assert (await chat.call("log_workout", sport="running"))["workout"]["sources"] == ["spotter"]
    assert "only exercises" in await chat.error("log_workout", sport="running", to="opengym")


async def test_the_default_target_can_be_set(chat, app):
    await chat.call("update_athlete", default_target="spotter")
    assert (await chat.call("log_workout", **BENCH))["workout"]["sources"] == ["spotter"]
    assert app.attempts == []


async def test_a_write_to_an_unofficial_app_is_previewed_unless_told_otherwise(chat):
    await offered(chat, "garmin")
    preview = await chat.call("log_workout", **BENCH, to="garmin")
    assert (preview["status"], preview["changes"]) == ("dry_run", [{"path": "workouts", "to": "one more"}])
    assert (await chat.call("list_workouts"))["workouts"] == []
    assert (await chat.call("log_workout", **BENCH, to="garmin", dry_run=False))["status"] == "saved"


async def test_a_repeat_returns_the_first_result_without_another_call(chat, app):
    first, second = await chat.call("log_workout", **BENCH), await chat.call("log_workout", **BENCH)
    assert second == first | {"status": "repeated"}
    assert len(app.attempts) == 1


async def test_a_retry_after_an_unknown_outcome_has_the_same_key_and_looks_first(chat, app):
    app.failures = [Unavailable("No answer.")]
    await chat.error("log_workout", **BENCH)
    await chat.call("log_workout", **BENCH)
    first, second = app.attempts
    assert (first.look_first, second.look_first, second.key) == (False, True, first.key)


async def test_a_conflict_is_handed_to_the_next_try_until_tries_run_out(chat, app):
    app.failures = conflicts = [Conflict(f"Busy {n}.") for n in range(4)]
    expected = [None, *conflicts[:3]]
    assert await chat.error("log_workout", **BENCH) == "Busy 3."
    assert [each.conflict for each in app.attempts] == expected


async def test_what_the_app_has_no_place_for_is_kept_in_spotter(chat, app):
    logged = await chat.call("log_workout", **BENCH, rpe=8)
    assert (await chat.call("get_workout", id=logged["id"]))["rpe"] == 8


@pytest.mark.parametrize(
    ("before", "after", "paths"),
    [
        ({"a": 1, "b": None}, {"a": 1.0}, []),
        ({"l": [{"id": 1}, {"id": 3}]}, {"l": [{"id": 1}, {"id": 2}, {"id": 3}]}, ["l[2]"]),
        ({"l": [{"id": 1}, {"id": 2}]}, {"l": [{"id": 2}, {"id": 1}]}, ["l"]),
        ({"l": [{"w": 1}, {"w": 2}]}, {"l": [{"w": 1}, {"w": 3}]}, ["l[1].w"]),
        ({"l": [{"w": 1}, {"id": 2}]}, {"l": [{"w": 1}, {"id": 5}, {"id": 2}]}, ["l[1]"]),
        ({"l": [{"w": 1}]}, {"l": [{"w": 1}, {"w": 1}]}, ["l"]),
        ({"l": ["a"]}, {"l": ["a", "b"]}, ["l"]),
    ],
)
def test_differences_are_the_smallest_parts_that_changed(before, after, paths):
    assert [each.path for each in differences(before, after)] == paths
