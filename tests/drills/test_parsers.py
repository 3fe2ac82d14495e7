import pytest

from app.training.sources import providers
from tests.faults.test_parsers import scramble


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("source", providers())
async def test_each_provider_with_scrambled_replies(athlete, source, seed):
    await scramble(athlete, source, seed)
