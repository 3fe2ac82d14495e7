import asyncio
import json
from copy import deepcopy

import pytest
from starlette.responses import HTMLResponse, RedirectResponse

from app.errors import NoReply
from app.providers import http
from tests.harness import answer_of
from tests.standins.opengym import Device
from tests.standins.opengym.profile import document
from tests.standins.opengym.server import LARGEST_BYTES, reply

READ, WRITE = ("GET", "/api/data"), ("PUT", "/api/data")


def bench(reps=5):
    return {"exercises": [{"exercise": "bench press", "sets": [{"weight": 60, "reps": reps}]}]}


def rival(server, times):
    phone, left = Device(server), iter(range(times))

    def write():
        if (count := next(left, None)) is not None:
            phone.edit(lambda state, _: state.update(restSec=100 + count))
            phone.sync()

    server.before_put = write


async def test_twenty_concurrent_writes_cause_no_conflict(chat, server):
    async with chat.client() as client:
        results = await asyncio.gather(*(client.call_tool("log_workout", bench(reps)) for reps in range(1, 21)))
    assert {answer_of(each)["status"] for each in results} == {"saved"}
    assert (server.count(*WRITE), server.count(*WRITE, 409), len(server.state()["workouts"])) == (20, 0, 22)


async def test_each_conflict_is_reapplied_to_the_document_that_came_with_it(chat, server):
    await chat.call("list_workouts")
    reads = server.count(*READ)
    rival(server, 3)
    await chat.call("log_workout", **bench())
    assert (server.count(*WRITE, 409), server.count(*READ) - reads) == (3, 2)
    assert (server.state()["restSec"], len(server.state()["workouts"])) == (102, 3)


async def test_when_tries_run_out_nothing_has_changed(chat, server):
    rival(server, 4)
    assert "nothing was changed" in await chat.error("log_workout", **bench())
    assert server.state()["workouts"] == document()["workouts"]
    assert (await chat.call("list_workouts"))["totals"]["workouts"] == 2


async def test_a_time_out_after_the_write_was_stored_is_found_by_reading_back(chat, server, monkeypatch):
    send = http.Http.send

    async def never_answered(self, service, method, url, **options):
        answer = await send(self, service, method, url, **options)
        if method == "PUT":
            raise NoReply("openGym did not answer in time.")
        return answer

    monkeypatch.setattr(http.Http, "send", never_answered)
    assert (await chat.call("log_workout", **bench()))["status"] == "saved"
    assert (await chat.call("log_workout", **bench()))["status"] == "repeated"
    assert len(server.state()["workouts"]) == 3


@pytest.mark.parametrize(
    ("tool", "arguments", "name"),
    [
        ("log_workout", bench(), "workouts"),
        ("build_routine", {"name": "B", "exercises": [{"exercise": "squat", "set_count": 3, "reps": 5}]}, "routines"),
    ],
)
async def test_a_retry_after_an_unknown_outcome_adds_nothing_twice(chat, server, tool, arguments, name):
    outage = HTMLResponse("<h1>Gateway Time-out</h1>", 504)
    server.instead_of_put_reply.append(outage)
    server.before_put = lambda: server.instead[READ].append(outage)
    assert "may or may not be saved" in await chat.error(tool, **arguments)
    assert (await chat.call(tool, **arguments))["status"] == "saved"
    assert (server.count(*WRITE), len(server.state()[name])) == (1, 3)


async def test_a_write_that_does_not_read_back_is_not_reported_as_done(chat, server):
    server.instead[WRITE].append(reply(200, ok=True, rev=2, wid="0" * 16))
    assert "does not show it" in await chat.error("log_workout", **bench())


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (reply(200, state=None, rev=0), "open the app once"),
        (reply(200, state={}, rev=0), "open the app once"),
        (reply(503, error="state unreadable"), "the file on its server is damaged"),
        (HTMLResponse("<h1>Sign in</h1>"), "most likely a proxy"),
        (HTMLResponse("<h1>Sign in</h1>", 401), "most likely a proxy"),
        (RedirectResponse("/sso"), "most likely a proxy"),
    ],
)
async def test_a_bad_read_is_explained_and_never_written_back_or_stored(chat, server, answer, message):
    await chat.call("list_workouts")
    server.instead[READ] += [answer, answer]
    assert message in await chat.error("log_workout", **bench())
    assert message in await chat.error("sync_sources", full=True)
    assert (await chat.call("list_workouts"))["totals"]["workouts"] == 2
    assert server.count(*WRITE) == 0


@pytest.mark.parametrize(("room", "fits"), [(50_000, True), (50, False)])
async def test_a_document_near_the_size_limit_warns_and_then_refuses(chat, server, room, fits):
    size = len(json.dumps(server.state(), separators=(",", ":")))
    server.seed(document(padding="x" * (LARGEST_BYTES - size - room)))
    if fits:
        assert [each["code"] for each in (await chat.call("log_workout", **bench()))["findings"]] == ["nearly_full"]
    else:
        assert "too large" in await chat.error("log_workout", **bench())
    assert server.count(*WRITE) == fits


async def test_half_an_emoji_in_the_document_survives_a_write(chat, server):
    server.seed(document(exNotes={"0025": "cut short \ud83d"}))
    await chat.call("log_workout", **bench())
    assert server.state()["exNotes"] == {"0025": "cut short \ud83d"}


@pytest.mark.parametrize(("version", "older_than"), [("1.3.9", "1.3.10"), ("1.3", "1.3.6")])
async def test_an_older_server_is_only_read_and_says_why(chat, server, version, older_than):
    server.version = version
    server.seed(document())
    before = deepcopy(server.state())
    assert f"older than {older_than}" in await chat.error("log_workout", **bench(), to="opengym")
    assert f"older than {older_than}" in await chat.error("build_routine", id="Push", name="Press")
    assert f"older than {older_than}" in await chat.error("set_gym_schedule", days=[{"day": "mon", "routines": []}])
    assert (await chat.call("log_workout", **bench()))["workout"]["sources"] == ["spotter"]
    assert older_than in (await chat.call("get_connections"))["connections"][0]["read_only"]
    assert server.state() == before


async def test_an_injury_keeps_a_routine_off_the_schedule(chat, server):
    await chat.call("save_injury", region="knee", side="left", severity="severe")
    found = await chat.findings("set_gym_schedule", days=[{"day": "tue", "routines": ["Legs"]}])
    assert "injury_restriction" in [each["code"] for each in found]
    assert server.count(*WRITE) == 0
