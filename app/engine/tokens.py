"""Renewing a provider's tokens. The old pair may work only once, so the new one must outlive a failing database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Protocol

from app.engine.access import Secrets
from app.engine.background import Background
from app.errors import ReconnectNeeded, SpotterError
from app.vault.queue import Queues
from app.vault.store import PersonGone

log = logging.getLogger(__name__)

SAVE_AGAIN_S = 1


@dataclass(frozen=True, repr=False)
class Renewal:
    spent: Secrets
    new: Secrets

    def follows(self, stored: Secrets) -> bool:
        """None are stored if another replica has tried the spent ones meanwhile, and given the sign-in up."""
        return not stored or stored == self.spent


class StoredSecrets(Protocol):
    """Where one connection's secrets are saved."""

    async def catch_up(self) -> None: ...

    async def read(self) -> Secrets: ...

    async def rewrite(self) -> None:
        """Save them again as they are, which proves that the database takes a write."""

    async def save(self, renewal: Renewal) -> None:
        """It does nothing if the connection has ended, or the renewal no longer `follows` what is stored."""


@dataclass
class RotatingTokens:
    """`Tokens` for one connection."""

    name: str  # of its queue
    stored: StoredSecrets
    queues: Queues
    background: Background
    unsaved: dict[str, Renewal]  # everyone's, by `name`
    refused: Secrets | None = field(default=None, repr=False)  # what the provider would not renew

    async def get(self, usable: Callable[[Secrets], bool], renew: Callable[[Secrets], Awaitable[Secrets]]) -> Secrets:
        secrets = await self._newest()
        return secrets if usable(secrets) else await self.background.shielded(self._renew(usable, renew))

    async def _newest(self) -> Secrets:
        waiting, secrets = self.unsaved.get(self.name), await self.stored.read()
        if waiting and waiting.follows(secrets):
            return waiting.new
        if not secrets:  # dropped by a concurrent call that found the sign-in dead
            self.refused = secrets
            raise ReconnectNeeded
        return secrets

    async def _renew(
        self, usable: Callable[[Secrets], bool], renew: Callable[[Secrets], Awaitable[Secrets]]
    ) -> Secrets:
        async with self.queues.turn(self.name):
            await self.stored.catch_up()
            if usable(secrets := await self._newest()):
                return secrets
            if waiting := self.unsaved.get(self.name):
                await self._save(waiting)
            await self.stored.rewrite()
            try:
                renewal = Renewal(spent=secrets, new=await renew(secrets))
            except ReconnectNeeded:
                self.refused = secrets
                raise
            await self._keep(renewal)
            return await self._newest()

    async def _keep(self, renewal: Renewal) -> None:
        self.unsaved[self.name] = renewal
        await self._try_to_save(renewal)
        if self.unsaved.get(self.name) is renewal:
            log.warning("renewed tokens are kept in memory until the database takes them")
            self.background.start(self._save_later(renewal), must_finish=True)

    async def _save_later(self, renewal: Renewal) -> None:
        while self.unsaved.get(self.name) is renewal:
            await asyncio.sleep(SAVE_AGAIN_S)
            await self._try_to_save(renewal)

    async def _try_to_save(self, renewal: Renewal) -> None:
        """Only the end of the account gives them up: no error is worth the only copy."""
        try:
            await self._save(renewal)
        except PersonGone:
            self._forget(renewal)
        except SpotterError:
            pass
        except Exception:
            log.exception("saving renewed tokens crashed")

    async def _save(self, renewal: Renewal) -> None:
        await self.stored.catch_up()
        await self.stored.save(renewal)
        self._forget(renewal)

    def _forget(self, renewal: Renewal) -> None:
        if self.unsaved.get(self.name) is renewal:
            del self.unsaved[self.name]
