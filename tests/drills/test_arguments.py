import pytest

from app.gateway.tools import TOOLS
from tests.faults.test_arguments import bombard


@pytest.mark.parametrize("tool", TOOLS)
async def test_each_tool_with_arguments_drawn_from_its_schema(athlete, tool, record_property):
    worked = await bombard(athlete, [tool], rounds=60)
    record_property("worked", worked[tool])
    assert worked[tool], "no call got past validation"
