import pytest

from tests.faults.athlete import SOURCES
from tests.faults.test_providers import FAULTS, rides_out


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("source", SOURCES)
async def test_each_fault_at_each_provider(athlete, monkeypatch, source, fault):
    await rides_out(athlete, monkeypatch, source, fault)
