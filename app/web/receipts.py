"""A post that comes again gets its first answer, and does nothing."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import TypeAdapter
from starlette.responses import Response

from app.engine.person import Person
from app.errors import SpotterError, Unavailable
from app.vault import browsers
from app.vault.sealing import derived_credential, digest
from app.vault.vault import Vault
from app.web.forms import Form

# The ids of the things that a post adds to. Its answer is no longer true once one of them has been removed.
type KnownIds = Callable[[Person], Awaitable[set[str]]]

_ANSWER = TypeAdapter(tuple[int, list[tuple[bytes, bytes]], bytes, set[str]])  # status, headers, body and known ids


class AlreadyAnswered(Exception):
    """Not a `SpotterError`, so that no page takes it for a refusal."""

    def __init__(self, response: Response) -> None:
        super().__init__()
        self.response = response


@dataclass
class Post:
    """One form from one showing of a page, as it was filled in. Each showing has a `csrf` token of its own."""

    vault: Vault
    secret: str = field(repr=False)
    page: str = field(repr=False)
    known_ids: Callable[[], Awaitable[set[str]]] | None = None
    made_keys: bool = False

    @classmethod
    async def of(cls, vault: Vault, cookie: str, path: str, form: Form) -> "Post":
        files = await asyncio.to_thread(_hashes_of_files, form) if form.files else []
        sent = json.dumps([path, sorted(form.fields.items()), files])
        return cls(vault, derived_credential(cookie, sent.encode(), "post"), form["csrf"])

    @property
    def queue(self) -> str:
        return f"forms/{digest(self.secret)}"

    async def first_answer(self) -> Response | None:
        if (receipt := await browsers.receipt_of(self.vault, self.secret)) is None:
            return None
        status, headers, body, listed = _ANSWER.validate_json(receipt)
        if not listed <= await self._listed():
            return None
        response = Response(body, status)
        response.raw_headers = headers
        return response

    async def keep(self, response: Response, browser: str) -> None:
        """A refusal changed nothing, so it may be tried again.

        A page that goes on to send something else is answered afresh: on, off and on again must end as on.
        """
        if response.status_code >= 400:
            return
        listed = await self._listed()
        answer = _ANSWER.dump_json((response.status_code, response.raw_headers, bytes(response.body), listed))
        with suppress(Unavailable):  # the change is made, and its answer must still arrive
            await browsers.keep_receipt(
                self.vault, self.secret, answer, browser=browser, page=self.page, lasting=self.made_keys
            )

    async def _listed(self) -> set[str]:
        with suppress(SpotterError):  # the post itself says what is wrong
            return await self.known_ids() if self.known_ids else set()
        return set()


def _hashes_of_files(form: Form) -> list[str]:
    hashes = []
    for each in form.files:
        whole = hashlib.sha256()
        while chunk := each.file.read(1 << 20):
            whole.update(chunk)
        each.file.seek(0)
        hashes.append(whole.hexdigest())
    return hashes
