"""The tool list is a contract. After changing it on purpose: UPDATE_SNAPSHOTS=1 ./run test tests/gateway"""

import json
import os
from pathlib import Path

import pytest

from app.gateway.tools import TOOLS

SNAPSHOTS = Path(__file__).parent / "snapshots"


def listed(tool):
    return tool.listing.model_dump(mode="json", by_alias=True, exclude_none=True)


def nodes(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from nodes(child)


@pytest.mark.parametrize("name", TOOLS)
def test_each_tool_matches_its_snapshot(name):
    path = SNAPSHOTS / f"{name}.json"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(json.dumps(listed(TOOLS[name]), indent=1, ensure_ascii=False) + "\n")
    assert listed(TOOLS[name]) == json.loads(path.read_text())


def test_no_tool_has_gone():
    assert {path.stem for path in SNAPSHOTS.glob("*.json")} <= set(TOOLS)


@pytest.mark.parametrize("name", TOOLS)
def test_schemas_are_plain_inline_objects(name):
    schema = listed(TOOLS[name])["inputSchema"]
    assert schema["type"] == "object"
    for node in nodes(schema):
        assert node["type"] in ("object", "array", "string", "number", "integer", "boolean")
        assert not node.keys() & {"$ref", "$defs", "anyOf", "oneOf", "allOf"}


def test_the_whole_list_fits_in_40_kb():
    text = json.dumps([listed(tool) for tool in TOOLS.values()], separators=(",", ":"), ensure_ascii=False)
    assert len(text.encode()) <= 40_000
