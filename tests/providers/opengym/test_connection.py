import json

import pytest

from app.engine import connections
from app.errors import SignInRefused, Unavailable
from tests.harness import running
from tests.loopback import serving
from tests.standins.opengym.profile import document, workout
from tests.web.client import visiting

ALLOWED = {("POST", "/api/pair/redeem"), ("PUT", "/api/data")} | {
    ("GET", path) for path in ("/api/me", "/api/data", "/api/data/rev")
}


async def test_a_code_is_forgiven_its_case_spaces_and_dashes_but_works_once(spotter, server):
    code = server.code()
    assert (
        await spotter.services.connectors["opengym"].api.sign_in(f" {code[:4].lower()} - {code[4:]} ")
    ).name == "Ana"
    for wrong, message in ((code, "works once"), ("ABCD0123", "never 0, 1")):
        with pytest.raises(SignInRefused, match=message):
            await spotter.services.connectors["opengym"].api.sign_in(wrong)


async def test_a_server_without_pairing_says_so(spotter, server):
    server.version = "1.2.6"
    with pytest.raises(Unavailable, match="no pairing"):
        await spotter.services.connectors["opengym"].api.sign_in("ABCDEFGH")


@pytest.mark.parametrize(("path", "field"), [("/connect/opengym", "code"), ("/connect", "invite")])
async def test_a_valid_code_serves_as_an_invitation(tmp_path, clock, server, path, field):
    async with (
        serving(server) as url,
        running(clock, data_dir=tmp_path, opengym_url=url, signup="invite") as spotter,
        visiting(spotter) as visitor,
    ):
        assert "did not accept that code" in (await visitor.fill(path, **{field: "ABCDEFGH"})).text
        assert "Join with openGym" in (await visitor.open("/connect/opengym")).text
        assert "account key" in (await visitor.fill(path, **{field: server.code()})).text
        assert "Reconnect openGym" in (await visitor.open("/connect/opengym")).text


async def test_signing_out_everywhere_asks_for_a_reconnect_under_the_same_link(spotter, server):
    async with visiting(spotter) as visitor:
        await visitor.pair()
        await visitor.fill("/connect/opengym", code=server.code())
        await visitor.chat.call("list_workouts")
        server.sign_out_everywhere()
        assert "/connect/opengym" in await visitor.chat.error("log_bodyweight", weight=80)
        await visitor.fill("/connect/opengym", code=server.code())
        assert (await visitor.chat.call("log_bodyweight", weight=80))["to"] == "opengym"


async def test_the_token_is_renewed_while_in_use_by_one_call_a_day(chat, server, clock):
    for _ in range(4):
        clock.advance(days=50)
        await chat.call("sync_sources")
        await chat.call("log_bodyweight", weight=81)
    assert server.count("GET", "/api/me") == 4
    assert {call[:2] for call in server.calls} == ALLOWED


async def test_an_unchanged_document_is_not_fetched_again(chat, server, clock):
    await chat.call("log_bodyweight", weight=81)
    reads = server.count("GET", "/api/data")
    clock.advance(minutes=6)
    await chat.call("list_workouts")
    assert (server.count("GET", "/api/data"), server.count("GET", "/api/data/rev")) == (reads, 1)


async def test_only_what_we_use_is_stored_and_disconnecting_forgets_it(chat, monkeypatch):
    sealed, key = [], type((await chat.person()).store.key)
    seal = key.seal
    monkeypatch.setattr(key, "seal", lambda self, plain, *rest: sealed.append(plain) or seal(self, plain, *rest))
    await chat.call("log_bodyweight", weight=81)
    stored = b"".join(sealed)
    assert (b"Push" in stored, b"DOOR-4471" in stored, b"private question" in stored) == (True, False, False)
    await connections.disconnect(await chat.person(), "opengym", keep_history=False)
    assert (await chat.call("list_routines"))["routines"] == (await chat.call("get_bodyweight"))["entries"] == []


async def test_junk_in_the_document_costs_only_itself(chat, server):
    state = server.state()
    state["workouts"] += [{"id": "undated"}, {"id": "odd", "d": "2026-03-13", "entries": [None, {"sets": "none"}]}]
    state["routines"] += [{"id": "new", "name": None, "blocks": []}, {"id": "odd", "ex": [{"id": 25, "sets": "x"}]}]
    state.update(week={"1": "push", "2": ["gone"]}, dayPlan={"soon": 3}, queue=[], exWeights=None, customEx=None)
    assert (await chat.call("list_workouts"))["totals"]["workouts"] == 3
    assert (await chat.call("get_connections"))["connections"][0]["unreadable_items"] == 1
    assert len((await chat.call("list_routines"))["routines"]) == 4
    assert list((await chat.call("get_week_plan"))["gym_schedule"]["weekdays"]) == ["monday"]


@pytest.mark.parametrize("mounted", [False, True])
async def test_an_unknown_exercise_is_reported_unless_the_host_mounts_its_name(tmp_path, clock, server, mounted):
    done = workout("w1", 17, 60)
    done["entries"][0]["id"] = "9876"
    server.seed(document(workouts=[done]))
    entry = {"id": "9876", "name": "zercher scoop", "bodyPart": "upper legs", "equipment": "barbell", "target": "quads"}
    (tmp_path / "9876.json").write_text(json.dumps(entry))
    settings = {"opengym_catalogue": tmp_path} if mounted else {}
    async with serving(server) as url, running(clock, data_dir=tmp_path, opengym_url=url, **settings) as spotter:
        chat = await spotter.join()
        await chat.connect_opengym(server.code())
        [lift] = (await chat.call("get_workout", date="2026-03-17"))["exercises"]
        unknown = (await chat.call("get_connections"))["connections"][0].get("unknown_exercise_ids")
    assert (lift["exercise"], unknown) == (("zercher scoop", None) if mounted else ("exercise 9876", ["9876"]))
