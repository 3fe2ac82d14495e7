"""A hundred people with a year each, and accounts of their own at the providers."""

from contextlib import asynccontextmanager

from app.engine.connections import CONNECTIONS
from tests.benchmarks.apps import PROVIDERS
from tests.benchmarks.people import look_around, one_and_ten

PEOPLE = 100
_WITH_INTERVALS = 20  # it allows the whole server only a few requests a second


@asynccontextmanager
async def hundred(rig):
    """Yields them as members, in step with their providers. The server has seen none of them."""
    async with one_and_ten(rig) as (original, _):
        await look_around(original)
        members = await original.copies(PEOPLE)
        for number, member in enumerate(members):
            member.apps = original.apps.twin(f"person{number}")
            await (await member.offline_chat.person()).store.change(_forget_whose_accounts)
            providers = [each for each in PROVIDERS if each != "intervals" or number % (PEOPLE // _WITH_INTERVALS) == 0]
            await member.apps.connect(member.offline_chat, providers)
        yield members


async def _forget_whose_accounts(draft):
    """So that other accounts can be connected, and the history stays."""
    draft.put(CONNECTIONS, {})
