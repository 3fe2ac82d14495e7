import json

import pytest
from starlette.responses import Response

from app.engine.results import MAX_RESULT_BYTES
from app.providers.fitbod.api.resources import RESOURCES


async def test_every_view_is_listed_and_reads_its_recorded_path(world, lifter):
    assert (await lifter.call("read_fitbod"))["views"] == list(RESOURCES)
    for view, resource in RESOURCES.items():
        filters = {"filters": {"id": 1}} if view == "workout_summaries" else {}
        assert (await lifter.call("read_fitbod", view=view, **filters))["view"] == view
        assert (world.fitbod.requests[-1].service, world.fitbod.requests[-1].path) == (resource.host, resource.path)


async def test_unknown_fields_pass_through(account, lifter):
    row = account.put("workout_templates", odd={"deep": [1, False]})
    answer = await lifter.call("read_fitbod", view="routines")
    assert answer["items"] == [{"odd": {"deep": [1, False]}, "id": row["id"]}]
    assert "not built: build_routine" in answer["note"]
    assert (await lifter.call("read_fitbod", view="strength score"))["items"][0]["overall_strength"] == 61.5
    assert (await lifter.call("read_fitbod", view="workout_count"))["items"] == [{"total": {"count": 0}}]
    assert "nothing here" in (await lifter.call("read_fitbod", view="notices"))["note"]


@pytest.mark.parametrize(
    "arguments", [{"view": "devices"}, {"path": "nautilus/api/v2/devices"}, {"path": "/api/v2/devices"}]
)
async def test_tokens_and_addresses_never_reach_the_chat(account, lifter, arguments):
    account.put(
        "devices", make="Acme", push_token="short", ip="here", extra=[{"x": account.refresh_token}, "192.0.2.7"]
    )
    [device] = (await lifter.call("read_fitbod", **arguments))["items"]
    assert device | {"id": ""} == {"id": "", "make": "Acme", "extra": [{"x": "[withheld]"}, "[withheld]"]}


async def test_a_long_list_is_paged_within_the_result_limit(world, account, lifter):
    world.fitbod.page_cap = 40
    ids = [account.put("block_data", words="é " * 400)["id"] for _ in range(90)]
    seen, cursor = [], {}
    while cursor is not None:
        result = await lifter.result("read_fitbod", view="blocks", **cursor)
        assert len(result.content[0].text.encode()) <= MAX_RESULT_BYTES
        answer = json.loads(result.content[0].text)
        seen += [each["id"] for each in answer["items"]]
        cursor = {"cursor": answer["next_cursor"]} if "next_cursor" in answer else None
    assert seen == ids


async def test_one_huge_item_is_cut_and_says_so(account, lifter):
    account.documents["metros/v1/user/set_goals"] = {"history": [{"words": "ab " * 300}] * 1000}
    [item] = (await lifter.call("read_fitbod", view="set_goals"))["items"]
    assert item["history"][-1] == "[980 more]"


async def test_filters_become_the_recorded_parameters(world, lifter):
    await lifter.call("read_fitbod", view="starting_values", filters={"age": 30, "height": "180"})
    assert world.fitbod.requests[-1].query.items() >= {"filter[age]": "30", "filter[height]": "180"}.items()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"view": "streeks"}, "Nearest: streaks"),
        ({"view": "streaks", "filters": {"age": 1}}, "filters are: none"),
        ({"view": "streaks", "path": "metros/v1/user"}, "not both"),
        ({"view": "streaks", "cursor": "-1"}, "not a cursor"),
        ({"path": "nautilus/access_token"}, "never read"),
        ({"path": "metros/v1/../access_token"}, "plain path"),
    ],
)
async def test_bad_requests_are_explained_and_send_nothing(world, lifter, arguments, words):
    world.fitbod.requests.clear()
    assert words in await lifter.error("read_fitbod", **arguments)
    assert world.fitbod.requests == []


async def test_a_path_that_fitbod_lacks_is_the_callers_to_fix(lifter):
    assert "no such path" in await lifter.error("read_fitbod", path="metros/v1/nothing")


async def test_without_a_connection_the_page_is_named(world):
    assert "/connect/fitbod" in await (await world.join()).error("read_fitbod", view="streaks")


@pytest.mark.parametrize(("view", "host"), [("subscription", "billing"), ("clubs", "gympulse")])
async def test_one_host_refusing_the_sign_in_costs_only_its_own_reads(world, account, lifter, view, host):
    world.fitbod.intercept = lambda call: Response(status_code=401) if call.service == host else None
    assert f"{host} service does not accept" in await lifter.error("read_fitbod", view=view)
    assert (await lifter.call("read_fitbod", view="profile"))["count"] == 1
    account.revoke()
    assert "reconnect" in await lifter.error("read_fitbod", view=view)


async def test_a_filter_that_cannot_be_used_says_why(lifter):
    assert "is a number" in await lifter.error("read_fitbod", view="starting_values", filters={"gender": "male"})
    assert "belong to a view" in await lifter.error("read_fitbod", filters={"age": 30})
