import asyncio
import json
import re
from functools import partial

import pytest

from app.coach.connections.shapes import masked_path, shape
from tests.loopback import address_of, listening_socket
from tests.standins.fitbod import did, lift, metric, workout
from tests.standins.garmin import run


@pytest.fixture
def doctor(command):
    return partial(command, "doctor")


@pytest.fixture
async def ana(world):
    account = world.fitbod.add_account(dob="1990-01-02")
    account.add(workout("2026-03-16T17:00:00Z", lift("Back Squat", did(123.5, 5)), name="Secret legs"))
    account.measure(metric("Weight", 81.25, "kg"))
    account.put("devices", push_token="tok-tok", ip="192.0.2.7")
    member = world.garmin.add_account(display_name="speedy")
    member.add(run("2026-03-17 07:00"))
    member.wear(world.clock().date(), days=3)
    return await world.join(fitbod=account, garmin=member), account, member


async def test_every_read_is_tried_and_only_shapes_are_printed(world, doctor, ana):
    chat, _, member = ana
    result = await doctor(chat.key)
    assert result.exit_code == 0, result.output
    for line in (
        "ok     fitbod subscription",
        "data[].attributes.exercise_sets[].set_breakdown.individual_sets[].weight: number",
        "/hrv-service/hrv/daily/<date>/<date> -> 200",
        "/activity-service/activity/<id>/splits -> 200",
        "/calendar-service/year/<id>/month/<id> -> 200",
        "/personalrecord/prs/<name> -> 200",
    ):
        assert line in result.output
    report = result.output.rpartition("\n\n")[0]
    assert not re.search(r"\d{3}|\d\.\d", re.sub(r"-> \d+", "", report))
    for private in ("Secret", "Squat", "Ana", "Reis", "example.com", "tok-tok", chat.key, member.display_name):
        assert private not in result.output
    assert {each.method for each in world.fitbod.requests if each.path.startswith(("/api", "/v"))} == {"GET"}


async def test_a_failed_read_exits_1_and_costs_only_itself(world, doctor, ana):
    world.fitbod.fail("/blimps", 500, {"errors": [{"detail": "about ana@example.com"}]})
    world.garmin.fail("/splits", 404)
    result = await doctor(ana[0].key)
    assert result.exit_code == 1
    assert "Failed: fitbod notices, garmin activities." in result.output
    assert "errors[].detail: string" in result.output
    assert "example.com" not in result.output


async def test_a_token_that_rotates_during_the_check_is_the_servers_own(world, doctor, ana):
    world.clock.advance(days=2)
    result, synced = await asyncio.gather(doctor(ana[0].key), ana[0].call("sync_sources", source="garmin"))
    assert (result.exit_code, synced["sources"][0]["state"]) == (0, "connected")
    world.clock.advance(days=2)
    assert (await doctor(ana[0].key)).exit_code == 0


async def test_a_dead_sign_in_is_one_failure_without_the_servers_address(doctor, ana):
    ana[1].revoke()
    result = await doctor(ana[0].key)
    assert (result.exit_code, "Failed: fitbod sign-in." in result.output) == (1, True)
    assert "reconnect at /connect/fitbod" in result.output


async def test_each_wrong_link_is_explained_and_never_repeated(world, doctor):
    with listening_socket() as sock:
        closed = address_of(sock)
    key = (await world.join()).key
    for arguments, words in [
        ({}, "Set SPOTTER_LINK"),
        ({"link": key}, "Set SPOTTER_LINK"),
        ({"key": key[::-1]}, "This link is unknown"),
        ({"link": f"{closed}/mcp/{key}"}, "did not answer"),
        ({"key": key}, "connected no app"),
    ]:
        result = await doctor(**arguments)
        assert (result.exit_code, words in result.output, key in result.output) == (1, True, False)


def test_types_are_joined_over_items_and_replies():
    bodies = [b'[{"a":1,"b":{}},{"a":null,"zone1Floor":[]}]', b'[{"a":1.5}]', b"<html>"]
    assert shape(bodies, ()) == [
        "(whole reply): not JSON", "[].a: integer | null | number", "[].b: empty object", "[].zone1Floor: empty list",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ({"2026-03-02": 1}, "t.<date>: integer"),
        ({"3412345678": {"x": 1}}, "t.<id>.x: integer"),
        ({"mf3k2a": 1, "abcdefg": 1}, "t.<key>: integer"),
        ({"Bench Press": 1}, "t.<key>: integer"),
        ({"Chest": 1}, "t.<key>: integer"),
        ({"bo": {"x": 1}, "cy": {"x": 2}}, "t.<key>.x: integer"),
        ({"ana": 1}, "t.<key>: integer"),
        ({"legday": 1}, "t.<key>: integer"),
    ],
)
def test_keys_that_are_data_are_masked(table, line):
    lines = shape([json.dumps({"t": table, "routines": [{"id": "legday"}]}).encode()], {"ana"})
    assert line in lines
    assert not any(key in each for key in table for each in lines)


def test_paths_lose_their_host_query_ids_dates_and_names():
    url = "https://gym.example.org/api/v3/runner%20bo/12/2026-03-02/a@b/plain?token=1"
    assert masked_path(url, {"runner bo"}) == "/api/v3/<name>/<id>/<date>/<key>/plain"
