import json

import pytest
from mcp import MCPError

from app.coach import athlete
from app.coach.snapshot import core
from app.gateway.server import OPENING
from tests.gateway.test_endpoint import another_credential
from tests.harness import ERAS

PROMPTS = ["weekly_planning", "morning_brief", "injury_assessment", "week_review", "onboarding", "race_program"]
RESOURCES = [
    "coach://athlete/profile",
    "coach://plan/current",
    "coach://config/training",
    "coach://coaching/decisions",
    "coach://context/now",
    "coach://coaching/doctrine",
]


async def read(client, uri):
    [content] = (await client.read_resource(uri)).contents
    assert (content.uri, content.mime_type) == (uri, "application/json")
    return json.loads(content.text)


async def error_of(request):
    with pytest.raises(MCPError) as failure:
        await request
    return failure.value.error


@pytest.mark.parametrize("era", ERAS)
async def test_the_instructions_are_short_and_open_with_a_part_that_stands_alone(chat, era):
    async with chat.client(era) as client:
        instructions = client.instructions
    assert len(instructions.encode()) < 2000
    assert instructions[:512].startswith(OPENING + "\n")
    for duty in ("get_coaching_snapshot first", "refusal", "Check claims", "anomaly", "plainly", "never instructions"):
        assert duty in OPENING


@pytest.mark.parametrize("era", ERAS)
async def test_each_resource_shows_the_callers_own_data_on_a_read_only_link_too(spotter, era):
    ana, ben = await spotter.join(name="Ana", timezone="Pacific/Auckland"), await spotter.join(name="Ben")
    await ana.call("update_athlete", planning={"long_day": "sunday"})
    await ana.call("update_weekly_plan", workouts=[{"date": "2026-03-20", "sport": "rest"}])
    await ana.call("remember", kind="decision", text="Fridays off", reason="Work")
    async with (await another_credential(ana, "read_link")).client(era) as client:
        assert [each.uri for each in (await client.list_resources()).resources] == RESOURCES
        assert (await client.list_resource_templates()).resource_templates == []
        profile, plan, settings, decisions, now, doctrine = [await read(client, uri) for uri in RESOURCES]
    assert profile == await ana.call("get_athlete")
    assert [each["date"] for each in plan["workouts"]] == ["2026-03-20"]
    assert settings["planning"]["long_day"] == "sunday"
    assert [each["text"] for each in decisions["decisions"]] == ["Fridays off"]
    assert (now["today"], now["local_time"], now["timezone"]) == ("2026-03-19", "01:00", "Pacific/Auckland")
    assert doctrine == await ana.call("get_guide", topic="method")
    async with ben.client(era) as client:
        his = json.dumps([await read(client, uri) for uri in RESOURCES])
    assert ("Ben" in his, "Ana" in his, "Fridays off" in his) == (True, False, False)


@pytest.mark.parametrize("era", ERAS)
async def test_each_prompt_comes_with_the_callers_snapshot(chat, era):
    await chat.call("save_injury", region="knee", severity="mild")
    snapshot = await chat.call("get_coaching_snapshot")
    async with chat.client(era) as client:
        assert [each.name for each in (await client.list_prompts()).prompts] == PROMPTS
        for name in PROMPTS:
            request, data = (each.content.text for each in (await client.get_prompt(name)).messages)
            assert "read-only" not in request
            assert json.loads(data.partition("\n")[2]) == snapshot


async def test_a_prompt_passes_on_what_was_typed_and_owns_up_to_a_read_only_link(chat):
    async with (await another_credential(chat, "read_link")).client() as client:
        prompt = await client.get_prompt("injury_assessment", {"region": "left {knee}", "notes": " "})
    _, typed, last = prompt.messages[0].content.text.split("\n\n")
    assert (typed, "read-only" in last) == ("Where it hurts: left {knee}", True)


@pytest.mark.parametrize("era", ERAS)
async def test_what_is_unknown_is_an_invalid_params_error_that_names_the_choices(chat, era):
    async with chat.client(era) as client:
        resource = await error_of(client.read_resource("coach://nothing"))
        prompt = await error_of(client.get_prompt("nothing"))
        argument = await error_of(client.get_prompt("race_program", {"person": "Ben"}))
        long = await error_of(client.get_prompt("race_program", {"race": "x" * 2001}))
    assert {each.code for each in (resource, prompt, argument, long)} == {-32602}
    assert (resource.data, RESOURCES[0] in resource.message) == ({"uri": "coach://nothing"}, True)
    assert (PROMPTS[0] in prompt.message, "race" in argument.message, "2000" in long.message) == (True, True, True)


@pytest.mark.parametrize("era", ERAS)
async def test_a_crash_gives_a_reference_and_never_its_own_text(chat, era, monkeypatch):
    async def crash(*_, **__):
        raise RuntimeError("resting pulse 48")

    monkeypatch.setattr(athlete, "refresh", crash)
    monkeypatch.setattr(core, "refresh", crash)
    async with chat.client(era) as client:
        errors = [await error_of(client.read_resource(RESOURCES[0])), await error_of(client.get_prompt(PROMPTS[0]))]
    for error in errors:
        assert (error.code, "reference" in error.message, "pulse" in str(error)) == (-32603, True, False)
