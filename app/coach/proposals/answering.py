"""Approving and rejecting. Both run in the person's write queue."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from app.coach.proposals.proposing import PAGE, perform, preview_call, shown
from app.engine.arguments import Arguments, Id, Text, resolved
from app.engine.consent import Approval, NeedsApproval
from app.engine.person import Person
from app.errors import BadInput, Unavailable
from app.records import proposals
from app.records.proposals import Proposal, ProposalState
from app.training.choices import choose
from app.training.values import Json
from app.vault.reading import Draft

_WORDS = {"approved": "approve", "accept": "approve", "yes": "approve", "rejected": "reject", "no": "reject"}
_AFRESH = "Nothing was changed. If it is still wanted, it must be proposed again."
_CLOSED: dict[ProposalState, str] = {
    "approved": "This proposal was approved and is in force. Undoing it is a new change.",
    "rejected": f"This proposal was rejected. {_AFRESH}",
    "expired": f"This proposal has expired. {_AFRESH}",
    "outdated": f"This proposal is outdated: what it would change is no longer as it was. {_AFRESH}",
}


class Answer(Arguments):
    id: Id
    answer: Annotated[
        Literal["approve", "reject"], resolved(lambda word: choose(word, "answer", ("approve", "reject"), _WORDS))
    ]
    reason: Text | None = None


async def answer_proposal(person: Person, answer: Answer) -> Json:
    """The chat's way to answer, which cannot approve anything that loosens a safety rule."""
    if answer.answer == "reject":
        return await reject(person, answer.id, answer.reason)
    proposal = await proposals.find(person.store, answer.id)
    if proposal.loosens and proposal.state_at(person.now()) == "pending":
        raise BadInput(
            "This loosens a safety rule, so it cannot be approved in chat. Nothing was changed. "
            f"The person can approve it themselves, signed in at {person.page(PAGE)}"
        )
    return await approve(person, answer.id)


async def approve(person: Person, id: str) -> Json:
    """Apply a proposal with its checks run again. For one that loosens anything, only the signed-in page calls this."""
    proposal = await proposals.find(person.store, id)
    if proposal.state == "approved":
        return {"status": "repeated", **await shown(person, proposal)}
    _require_pending(person, proposal)

    async def settle(draft: Draft) -> None:
        await _close(person, draft, id, "approved")

    approval = Approval(granted=frozenset(proposal.loosens), exception=proposal.call.exception, settle=settle)
    try:
        if (await preview_call(person, proposal.call)).basis != proposal.basis:
            raise NeedsApproval
        result = await perform(person, proposal.call, approval, dry_run=False)
    except NeedsApproval:  # for something other than what they saw
        await person.store.change(lambda draft: _close(person, draft, id, "outdated"))
        raise BadInput(_CLOSED["outdated"]) from None
    if (await proposals.find(person.store, id)).state == "pending":  # it repeated a call that had just been made
        with suppress(Unavailable):  # or only an app has stored it, which `result` says
            await person.store.change(settle)
    status = "partial" if result.get("status") == "partial" else "saved"
    return {"status": status, **await shown(person, await proposals.find(person.store, id)), "result": result}


async def reject(person: Person, id: str, reason: str | None) -> Json:
    repeated = (await proposals.find(person.store, id)).state == "rejected"
    if not repeated:
        await person.store.change(lambda draft: _close(person, draft, id, "rejected", reason or None))
    proposal = await proposals.find(person.store, id)
    return {"status": "repeated" if repeated else "saved", **await shown(person, proposal)}


async def _close(person: Person, draft: Draft, id: str, state: ProposalState, reason: str | None = None) -> None:
    proposal = await proposals.find(draft, id)
    _require_pending(person, proposal)
    await proposals.put(draft, replace(proposal, state=state, answered_at=person.now(), answer=reason), person.now())


def _require_pending(person: Person, proposal: Proposal) -> None:
    if (state := proposal.state_at(person.now())) != "pending":
        raise BadInput(_CLOSED[state])
