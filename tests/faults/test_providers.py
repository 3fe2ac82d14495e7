"""One provider misbehaves. The drill of the same name tries every fault on each."""

import asyncio

import pytest
from starlette.middleware.gzip import GZipMiddleware

from app.engine import sync
from app.providers import http
from app.training.sources import providers, title
from tests.faults.calls import EVERYTHING
from tests.faults.outages import FAILURES, SHAPES, WAITS

FAULTS = WAITS | FAILURES | SHAPES
STUCK_S = 120


async def history(athlete):
    """What the providers have brought, as the chat sees it."""
    workouts = await athlete.call("list_workouts", **EVERYTHING)
    body, recovery = await athlete.call("get_bodyweight"), await athlete.call("get_recovery")
    routines, profile = await athlete.call("list_routines"), await athlete.call("get_athlete")
    return {
        "workouts": workouts["workouts"],
        "weigh_ins": body["entries"],
        "days": recovery["days"],
        "routines": [each["id"] for each in routines["routines"]],
        "gyms": [each["id"] for each in profile["gyms"]],
    }


async def rides_out(athlete, monkeypatch, source, fault):
    before = await history(athlete)
    await athlete.later(minutes=10)
    athlete.lines[source].fault = FAULTS[fault]
    with monkeypatch.context() as patch:
        if fault in WAITS:
            _impatient(patch, source)
        async with asyncio.timeout(STUCK_S):
            await athlete.ask("sync_sources", {"source": source, "full": True})
            during = await history(athlete)
            await athlete.world.settle()
            states = {each["source"]: each for each in (await athlete.call("get_connections"))["connections"]}

    assert athlete.lines[source].struck
    for name in before:
        assert during[name] == before[name], name
    assert {(states[each]["state"], states[each]["data_age_min"]) for each in providers() if each != source} == {
        ("connected", 0)
    }
    if fault not in SHAPES:
        assert states[source]["state"] == "failing"

    athlete.lines[source].fault = None
    await athlete.later(minutes=10)
    assert (await athlete.call("sync_sources", source=source))["status"] == "saved"


def _impatient(patch, source):
    """Only this provider's requests get a short limit, so that a busy machine cannot fail the others."""
    send, seconds = http.Http.send, http.REQUEST_SECONDS

    async def hurried(self, service, *request, **options):
        patch.setattr(http, "REQUEST_SECONDS", 0.1 if service == title(source) else seconds)
        return await send(self, service, *request, **options)

    patch.setattr(http.Http, "send", hurried)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("fitbod", "cut off"),
        ("fitbod", "renamed below 5"),
        ("garmin", "renamed below 2"),
        ("intervals", "empty list"),
        ("opengym", "bomb"),
        ("opengym", "renamed below 1"),
        ("opengym", "renamed below 4"),
    ],
)
async def test_a_bad_reply_erases_nothing_and_leaves_the_other_sources_fresh(athlete, monkeypatch, source, fault):
    await rides_out(athlete, monkeypatch, source, fault)


async def test_a_read_does_not_outwait_its_patience_with_a_provider_that_hangs(athlete, monkeypatch):
    monkeypatch.setattr(sync, "READ_WAIT_S", 0)
    before = await athlete.call("list_workouts", **EVERYTHING)
    await athlete.later(minutes=10)
    athlete.world.garmin.hold("/activitylist-service")
    during = await athlete.call("list_workouts", **EVERYTHING)
    athlete.world.garmin.recover()
    assert during["workouts"] == before["workouts"]
    assert {each["source"]: each["state"] for each in during["notices"]}["garmin"] == "late"


async def test_a_compressed_reply_is_read(athlete):
    athlete.lines["opengym"].fault = lambda app, *exchange: GZipMiddleware(app, minimum_size=0)(*exchange)
    assert (await athlete.call("sync_sources", source="opengym", full=True))["status"] == "saved"
