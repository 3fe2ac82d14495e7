"""Whatever the guide, the prompts and the instructions name must exist."""

import re
from importlib.resources import files

import pytest

from app.coach.guide.topics import GROUPS, topics
from app.engine.results import compact
from app.gateway.prompts import PROMPTS
from app.gateway.server import INSTRUCTIONS
from app.gateway.tools import TOOLS
from app.records.exercises import built_in_catalogue
from app.training.exercises import REGIONS
from app.training.season.templates import RACE_KINDS
from app.training.sports import SPORTS


def arguments_in(schema):
    for name, each in schema.get("properties", {}).items():
        yield name
        yield from arguments_in(each.get("items", each))


NAMES = {*TOOLS, *(name for tool in TOOLS.values() for name in arguments_in(tool.listing.input_schema))}


async def test_every_tool_and_argument_that_is_named_exists(chat):
    guide = [compact(await chat.call("get_guide", topic=name)) for name in topics()]
    texts = " ".join([*guide, *(each.request for each in PROMPTS.values())])
    named = {*re.findall(r"`([^`]+)`", texts), *re.findall(r"\w+_\w+", INSTRUCTIONS)}
    assert len(named) > 30
    assert named - NAMES == set()


@pytest.mark.parametrize("region", REGIONS)
def test_rehabilitation_is_work_that_the_catalogue_lists_for_that_region(region):
    for dose in topics()[region].content["rehab"]:
        exercise = built_in_catalogue().require(dose["exercise"])
        assert (exercise.name, exercise.timed) == (dose["exercise"], "seconds" in dose)
        assert region in exercise.protects


def test_every_sport_and_kind_of_race_is_covered_and_every_pointer_leads_to_a_topic():
    contents = [each.content for each in topics().values()]
    assert set(SPORTS) <= set(topics())
    assert {kind for each in contents for kind in each.get("kinds", ())} == set(RACE_KINDS) - {"other"}
    assert {region for each in contents for region in each.get("often_hurts", ())} <= set(REGIONS)


def test_every_data_file_is_read():
    assert {each.name for each in (files("app.coach.guide") / "data").iterdir()} == {f"{each}.toml" for each in GROUPS}
