"""Proposals, pending and closed."""

from dataclasses import field, replace
from datetime import datetime, timedelta
from typing import Literal

from app.errors import BadInput
from app.training.values import Json, value
from app.vault.reading import Draft, Reader
from app.vault.records import Record

LASTS, LASTS_IF_AUTOMATIC = timedelta(days=7), timedelta(days=14)
MAX_PENDING = 30
CLOSED_KEPT, KEYS_KEPT = 100, 1000

type ProposalState = Literal["pending", "approved", "rejected", "outdated", "expired"]


@value
class Call:
    """A write tool's call, with its arguments as JSON."""

    tool: str
    arguments: Json
    exception: str | None = None  # as in Approval


@value
class Proposal:
    id: str
    title: str
    call: Call
    made_at: datetime
    expires_at: datetime
    reason: str | None = None
    automatic: bool = False
    loosens: tuple[str, ...] = ()  # if any, only the signed-in page approves it
    preview: Json = field(default_factory=dict)
    basis: str = ""  # a digest of the preview: when a new dry run differs, the proposal is outdated
    state: ProposalState = "pending"
    answered_at: datetime | None = None
    answer: str | None = None  # the reason for a rejection

    def state_at(self, now: datetime) -> ProposalState:
        return "expired" if self.state == "pending" and now >= self.expires_at else self.state


PROPOSALS = Record("proposals", tuple[Proposal, ...])
# What automatic proposals have been raised for.
AUTOMATIC_KEYS = Record("proposal_occasions", tuple[str, ...])


async def pending(reader: Reader, now: datetime) -> list[Proposal]:
    return [each for each in await reader.read(PROPOSALS) if each.state_at(now) == "pending"]


async def closed(reader: Reader, now: datetime) -> list[Proposal]:
    """The latest first."""
    return [each for each in reversed(await reader.read(PROPOSALS)) if each.state_at(now) != "pending"]


async def find(reader: Reader, id: str) -> Proposal:
    if found := next((each for each in await reader.read(PROPOSALS) if each.id == id), None):
        return found
    raise BadInput("No proposal has this id. get_coach_memory lists those that are pending.")


async def put(draft: Draft, proposal: Proposal, now: datetime) -> None:
    every = [*(each for each in await draft.read(PROPOSALS) if each.id != proposal.id), proposal]
    over = [replace(each, preview={}) for each in every if each.state_at(now) != "pending"]
    draft.put(PROPOSALS, (*over[-CLOSED_KEPT:], *(each for each in every if each.state_at(now) == "pending")))


async def store_automatic_key(draft: Draft, key: str) -> None:
    draft.put(AUTOMATIC_KEYS, (*await draft.read(AUTOMATIC_KEYS), key)[-KEYS_KEPT:])
