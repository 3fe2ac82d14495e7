"""The ordinary tests live through one random mix of changes. These are more."""

import pytest

from tests.coach.test_summaries import live


@pytest.mark.parametrize("seed", range(1, 7))
async def test_no_mix_of_changes_leaves_a_stale_answer(world, seed, monkeypatch):
    await live(seed, world, monkeypatch)
