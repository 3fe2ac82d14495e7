import pytest

from app.providers.fitbod import permission


@pytest.fixture
def account(world):
    return world.fitbod.add_account()


@pytest.fixture
async def lifter(world, account):
    return await world.join(fitbod=account)


@pytest.fixture
async def writer(lifter):
    await permission.allow(await lifter.person(), True)
    return lifter
