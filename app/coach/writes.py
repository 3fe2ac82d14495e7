"""What every write shares: one shape of answer, dry runs, and receipts that make a repeated call harmless."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import field
from datetime import datetime, timedelta
from typing import Literal

from app.coach.arguments import Arguments
from app.coach.person import Person
from app.coach.results import plain
from app.training.findings import Finding
from app.training.values import Json, value
from app.vault.records import Record
from app.vault.store import Draft

REPEAT_WINDOW = timedelta(minutes=10)

type Status = Literal["saved", "dry_run", "repeated", "partial", "needs_approval", "pending"]


@value
class Outcome:
    id: str | None = None
    shown: Json = field(default_factory=dict)  # the rest of the answer
    findings: tuple[Finding, ...] = ()
    status: Status = "saved"
    touched: tuple[str, ...] = ()  # other ids that this write changed or deleted

    def answer(self, status: Status | None = None) -> Json:
        answer = {"status": status or self.status, "id": self.id, **self.shown, "findings": self.findings or None}
        return dict(plain(answer))


@value
class Receipt:
    expires_at: datetime
    ids: tuple[str, ...]
    answer: Json


RECEIPTS = Record("receipts", dict[str, Receipt])


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(6)}"


async def save(
    person: Person,
    change: Callable[[Draft], Awaitable[Outcome]],
    *,
    dry_run: bool = False,
    creates: Arguments | None = None,
) -> Json:
    """Make a change to our own records, whole or not at all. Pass the request as `creates` if it makes a new thing."""
    request = _fingerprint(creates) if creates else None

    async def apply(draft: Draft) -> Json:
        receipts = await _receipts(person, draft)
        if request in receipts and not dry_run:
            return {**receipts[request].answer, "status": "repeated"}
        outcome = await change(draft)
        if dry_run:
            return outcome.answer("dry_run") | ({"id": None} if creates else {})
        draft.put(RECEIPTS, _after(receipts, outcome, request, person.now()))
        return outcome.answer()

    return await person.store.change(apply, dry_run=dry_run)


def _fingerprint(request: Arguments) -> str:
    arguments = request.model_dump_json(exclude={"dry_run"})
    return hashlib.sha256(f"{type(request).__name__}{arguments}".encode()).hexdigest()[:32]


async def _receipts(person: Person, draft: Draft) -> dict[str, Receipt]:
    [stored] = await draft.read_each([RECEIPTS])
    if not isinstance(stored, dict):  # damaged receipts must not block every write
        return {}
    return {request: receipt for request, receipt in stored.items() if receipt.expires_at > person.now()}


def _after(receipts: dict[str, Receipt], outcome: Outcome, request: str | None, now: datetime) -> dict[str, Receipt]:
    """A thing that has been changed or deleted may be created again, so its receipt goes."""
    ids = {*outcome.touched, *filter(None, [outcome.id])}
    kept = {key: receipt for key, receipt in receipts.items() if ids.isdisjoint(receipt.ids)}
    if request:
        kept[request] = Receipt(expires_at=now + REPEAT_WINDOW, ids=tuple(ids), answer=outcome.answer())
    return kept
