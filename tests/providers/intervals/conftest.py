import pytest


@pytest.fixture
def ana(world):
    return world.intervals.add_account()


@pytest.fixture
async def chat(world, ana):
    return await world.join(intervals=ana)
