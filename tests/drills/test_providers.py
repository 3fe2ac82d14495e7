import pytest

from app.training.sources import providers
from tests.faults.test_providers import FAULTS, rides_out


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("source", providers())
async def test_each_fault_at_each_provider(athlete, monkeypatch, source, fault):
    await rides_out(athlete, monkeypatch, source, fault)
