"""What every write shares: one shape of answer, dry runs, and receipts that make a repeated call harmless."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import field, replace
from datetime import datetime, timedelta
from typing import Literal

from app.engine.arguments import Arguments
from app.engine.differences import Difference
from app.engine.fingerprints import fingerprint
from app.engine.person import Person
from app.engine.results import plain
from app.errors import Conflict, SpotterError
from app.training.findings import Finding
from app.training.values import Json, value
from app.vault.queue import reapply
from app.vault.reading import Draft, Reader
from app.vault.records import Record

log = logging.getLogger(__name__)

_COPY_FOLLOWS = (
    "The app has confirmed this change, but Spotter could not store it: its own copy follows at the next sync. "
    "What only Spotter keeps, such as an RPE, is missing until the same call is repeated, which is safe. "
    "If this happens again, tell the host."
)
REPEAT_WINDOW = timedelta(minutes=10)
INTENT_LASTS = timedelta(hours=1)  # a provider that went silent may take longer than that window to come back

type WriteStatus = Literal["saved", "dry_run", "repeated", "partial", "needs_approval", "pending"]


@value
class Outcome:
    id: str | None = None
    shown: Json = field(default_factory=dict)  # the rest of the answer
    findings: tuple[Finding, ...] = ()
    status: WriteStatus = "saved"
    touched: tuple[str, ...] = ()  # other ids that this write changed or deleted

    def answer(self, status: WriteStatus | None = None) -> Json:
        answer = {"status": status or self.status, "id": self.id, **self.shown, "findings": self.findings or None}
        return dict(plain(answer))


@value
class Receipt:
    expires_at: datetime
    ids: tuple[str, ...]
    answer: Json  # empty while the write is only intended, and `ids` then holds the key that was chosen


@value
class Intent:
    """What is recorded before a request's first outside call."""

    key: str
    ids: tuple[str, ...] = ()  # a later write to any of these ends it


@value
class Attempt:
    """One try at a write to a provider."""

    key: str  # for whatever the write creates; the same in every retry of the request
    dry_run: bool = False  # run every check, and send nothing
    look_first: bool = False  # an earlier try may have arrived: look for it before sending again
    conflict: Conflict | None = None  # what turned the last try down, which may carry the newer document


@value
class Delivery:
    """A write that was read back from the provider and found to match, or what a dry run would send."""

    id: str  # Spotter's id for the thing
    store: Callable[[Draft], Awaitable[None]]  # makes our own copy show it
    differences: tuple[Difference, ...] = ()
    findings: tuple[Finding, ...] = ()
    reached_app: bool = True  # not if there turned out to be nothing to ask of any
    partial: bool = False  # the app took only some of it, and the findings say which


type Deliver = Callable[[Attempt], Awaitable[Delivery]]
type BeforeCommit = Callable[[Draft, Outcome], Awaitable[None]]

RECEIPTS = Record("receipts", dict[str, Receipt], expendable=True)
_before_commit: ContextVar[BeforeCommit | None] = ContextVar("before_commit", default=None)


@contextmanager
def before_commit(step: BeforeCommit | None) -> Iterator[None]:
    """Within this block, `save` and `send` end their draft with this step."""
    token = _before_commit.set(step)
    try:
        yield
    finally:
        _before_commit.reset(token)


async def save(
    person: Person,
    change: Callable[[Draft], Awaitable[Outcome]],
    *,
    dry_run: bool = False,
    creates: Arguments | None = None,
) -> Json:
    """Make a change to our own records, whole or not at all. Pass the request as `creates` if it makes a new thing."""
    request = fingerprint(creates) if creates else None

    async def apply(draft: Draft) -> Json:
        receipts = await _receipts(person, draft)
        if not dry_run and (answer := _repeated(receipts, request)):
            return answer
        outcome = await change(draft)
        if dry_run:
            return outcome.answer("dry_run") | ({"id": None} if creates else {})
        if person.approval and person.approval.settle:
            await person.approval.settle(draft)
        if step := _before_commit.get():
            await step(draft, outcome)
        draft.put(RECEIPTS, _after(receipts, outcome, request, person.now()))
        return outcome.answer()

    return await person.store.change(apply, dry_run=dry_run)


async def send(
    person: Person,
    deliver: Deliver,
    conclude: Callable[[Draft, str], Awaitable[Outcome]],
    *,
    dry_run: bool = False,
    creates: Arguments | None = None,
    intent: Intent | None = None,
) -> Json:
    """Make a change at a provider, then in our own copy. `creates` is as for `save`.

    `deliver` makes the outside calls, and runs again if it raises `Conflict`. `conclude` is given the thing's id, in a
    draft that already shows the change.
    """
    intent = intent or Intent(key=secrets.token_hex(8))
    attempt = Attempt(key=intent.key, dry_run=dry_run)
    if creates and not dry_run:
        if answer := await repeated(person, creates):
            return answer
        attempt = await _intend(person, fingerprint(creates), intent)
    delivery = await _delivered(deliver, attempt)

    async def change(draft: Draft) -> Outcome:
        await delivery.store(draft)
        outcome = await conclude(draft, delivery.id)
        changes = [{"path": each.path, "from": each.before, "to": each.after} for each in delivery.differences]
        shown = outcome.shown | ({"changes": changes} if dry_run and changes else {})
        status = "partial" if delivery.partial else outcome.status
        return replace(outcome, status=status, shown=shown, findings=(*outcome.findings, *delivery.findings))

    try:
        return await save(person, change, dry_run=dry_run, creates=creates)
    except SpotterError as error:
        if dry_run or not delivery.reached_app:
            raise
        log.warning("confirmed write not stored", extra={"fields": {"cause": type(error).__name__}})
        shown = {"note": _COPY_FOLLOWS}
        return Outcome(id=delivery.id or None, shown=shown, findings=delivery.findings, status="partial").answer()


async def repeated(person: Person, request: Arguments) -> Json | None:
    """The answer that this very request has just had."""
    return _repeated(await _receipts(person, person.store), fingerprint(request))


async def intended_key(person: Person, request: Arguments) -> str | None:
    """The key of an earlier try of this request, whose outcome is unknown."""
    receipt = (await _receipts(person, person.store)).get(fingerprint(request))
    return receipt.ids[0] if receipt and not receipt.answer else None


async def _intend(person: Person, request: str, intent: Intent) -> Attempt:
    """Record the key before anything is sent, or take up that of a try whose outcome is unknown."""

    async def apply(draft: Draft) -> Attempt:
        receipts = await _receipts(person, draft)
        key = receipts[request].ids[0] if request in receipts else intent.key
        receipt = Receipt(expires_at=person.now() + INTENT_LASTS, ids=(key, *intent.ids), answer={})
        draft.put(RECEIPTS, {**receipts, request: receipt})
        return Attempt(key=key, look_first=request in receipts)

    return await person.store.change(apply)


async def _delivered(deliver: Deliver, attempt: Attempt) -> Delivery:
    async def once() -> Delivery:
        nonlocal attempt
        try:
            return await deliver(attempt)
        except Conflict as conflict:
            attempt = replace(attempt, conflict=conflict)
            raise

    return await reapply(once)


def _repeated(receipts: dict[str, Receipt], request: str | None) -> Json | None:
    answer = receipts[request].answer if request in receipts else None
    return {**answer, "status": "repeated"} if answer else None


async def _receipts(person: Person, reader: Reader) -> dict[str, Receipt]:
    stored = await reader.read(RECEIPTS)
    return {request: receipt for request, receipt in stored.items() if receipt.expires_at > person.now()}


def _after(receipts: dict[str, Receipt], outcome: Outcome, request: str | None, now: datetime) -> dict[str, Receipt]:
    """A thing that has been changed or deleted may be created again, so its receipt goes."""
    ids = {*outcome.touched, *filter(None, [outcome.id])}
    kept = {key: receipt for key, receipt in receipts.items() if ids.isdisjoint(receipt.ids)}
    if request:
        kept[request] = Receipt(expires_at=now + REPEAT_WINDOW, ids=tuple(ids), answer=outcome.answer())
    return kept
