"""`app.providers.contract.Tokens` in memory, for testing a provider without a vault."""

import asyncio

from app.engine.access import Access


class MemoryTokens:
    def __init__(self, secrets):
        self.secrets = secrets
        self._lock = asyncio.Lock()

    async def get(self, usable, renew):
        async with self._lock:
            if not usable(self.secrets):
                self.secrets = await renew(self.secrets)
            return self.secrets


def access_to(account):
    return Access(account_id=account.id, tokens=MemoryTokens(account.secrets))
