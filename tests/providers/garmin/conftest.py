from datetime import date

import pytest

from app.engine import sync

TODAY = date(2026, 3, 18)


@pytest.fixture
def ana(world):
    return world.garmin.add_account()


@pytest.fixture
async def chat(world, ana):
    """Connected, and nothing read yet."""
    chat = await world.join(garmin=ana)
    world.garmin.requests.clear()
    return chat


@pytest.fixture
def later(world):
    async def later(**span):
        """Let syncs end, move the clock, and count requests afresh."""
        await world.settle()
        world.clock.advance(**span or {"seconds": sync.FRESH_FOR.total_seconds()})
        world.garmin.requests.clear()

    return later


def told(result):
    return " ".join(each["message"] for each in result.get("notices", ()))
