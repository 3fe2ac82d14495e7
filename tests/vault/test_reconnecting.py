"""Connections that died while they were idle."""

import asyncio

import pytest

from app.errors import Unavailable
from tests.loopback import relayed


async def read(vault):
    return await vault.count_people()


async def write(vault):
    async with vault.queues.turn("ana"):
        await vault.create_person(None, ["link"])


@pytest.mark.parametrize("first", [read, write])
async def test_nothing_fails_or_doubles_after_the_connections_are_lost(open_vault, new_postgres, first):
    async with relayed(new_postgres()) as (address, forget):
        vault = await open_vault(address)
        await asyncio.gather(write(vault), *(read(vault) for _ in range(4)))
        forget()
        await asyncio.gather(*(first(vault) for _ in range(3)))
        forget()
        await vault.create_person(None, ["link"])
        assert await read(vault) == (5 if first is write else 2)
        await vault.aclose()


@pytest.mark.parametrize("first", [read, write])
async def test_a_database_that_stays_away_is_explained(open_vault, new_postgres, first):
    async with relayed(new_postgres()) as (address, forget):
        vault = await open_vault(address)
        await write(vault)
    forget()
    with pytest.raises(Unavailable, match="database failed"):
        await first(vault)
