"""Making a proposal: rehearse a call, and keep it with what the rehearsal showed."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, ValidationError

from app.coach.arguments import Arguments, Name, Text
from app.coach.person import Person
from app.coach.proposals import stored
from app.coach.proposals.consent import Approval, NeedsApproval
from app.coach.proposals.kinds import kind_of
from app.coach.proposals.stored import Call, Proposal
from app.coach.results import compact, plain
from app.coach.writes import new_id
from app.errors import BadInput
from app.training.values import Json, value
from app.vault.reading import Draft

_FOR_THE_CHAT = ("status", "next")
_INCIDENTAL = ("id", "revision", "findings", "note")
_LONGEST_CALL = 100_000  # characters


class ProposalEntry(Arguments):
    tool: Name
    arguments: dict[str, Any]
    reason: Annotated[Text, Field(min_length=1)]
    exception: bool = False
    dry_run: bool = False


@value
class Rehearsal:
    preview: Json
    loosens: tuple[str, ...]
    basis: str


async def propose_change(person: Person, entry: ProposalEntry, arguments: Json) -> Json:
    """`arguments` are the entry's, as the door has repaired them for their tool."""
    call = Call(tool=entry.tool, arguments=arguments, exception=entry.reason if entry.exception else None)
    if not kind_of(call.tool).at_once:
        return await _propose(person, call, entry.reason, dry_run=entry.dry_run)
    try:
        return await perform(person, call, None, dry_run=entry.dry_run)
    except NeedsApproval as stopped:
        return await hold(person, call, stopped, dry_run=entry.dry_run, reason=entry.reason)


async def hold(person: Person, call: Call, stopped: NeedsApproval, *, dry_run: bool, reason: str | None = None) -> Json:
    """Answer a call that stopped because it would loosen a safety rule."""
    call = replace(call, arguments=stopped.rest or call.arguments)
    return await _propose(person, call, reason, dry_run=dry_run) | {"already_saved": stopped.done or None}


async def raise_automatically(person: Person, occasion: str, call: Call, *, title: str, reason: str) -> None:
    """Propose something of Spotter's own accord, once for each `occasion` whatever the answer. Not inside a draft.

    If the call would be refused just now, nothing is raised, and a later try may succeed.
    """
    [raised] = await person.store.read_each([stored.OCCASIONS])
    if not isinstance(raised, tuple) or occasion in raised:  # if that is damaged, anything might be a repeat
        return
    try:
        rehearsal = await rehearse(person, call)
    except BadInput:
        return
    proposal = _proposal(person, call, reason, rehearsal)
    proposal = replace(proposal, title=title, automatic=True, expires_at=person.now() + stored.LASTS_IF_AUTOMATIC)

    async def keep(draft: Draft) -> None:
        room = len(await stored.pending(draft, person.now())) < stored.MOST_PENDING
        if room and occasion not in await draft.read(stored.OCCASIONS):
            await stored.note_occasion(draft, occasion)
            await stored.put(draft, proposal, person.now())

    await person.store.change(keep)


async def rehearse(person: Person, call: Call) -> Rehearsal:
    approval = Approval(exception=call.exception)
    answer = await perform(person, call, approval, dry_run=True)
    preview = {key: each for key, each in answer.items() if key not in _FOR_THE_CHAT}
    if replaces := kind_of(call.tool).replaces:
        preview |= plain({"replaces": await replaces(person, _request(call, dry_run=True))})
    loosens = tuple(dict.fromkeys(approval.asked))
    change = compact([_without(preview, {*_INCIDENTAL, *kind_of(call.tool).incidental}), loosens])
    return Rehearsal(preview=preview, loosens=loosens, basis=hashlib.sha256(change.encode()).hexdigest())


async def perform(person: Person, call: Call, approval: Approval | None, *, dry_run: bool) -> Json:
    write = kind_of(call.tool).write
    return dict(plain(await write(replace(person, approval=approval), _request(call, dry_run=dry_run))))


def _request(call: Call, *, dry_run: bool) -> Arguments:
    try:
        return kind_of(call.tool).arguments.model_validate(call.arguments | {"dry_run": dry_run})
    except ValidationError:
        raise BadInput(f"These are not valid arguments for {call.tool}. Propose the change afresh.") from None


async def _propose(person: Person, call: Call, reason: str | None, *, dry_run: bool) -> Json:
    call = replace(call, arguments={name: each for name, each in call.arguments.items() if name != "dry_run"})
    if len(compact(call.arguments)) > _LONGEST_CALL:
        raise BadInput("This change is too large to hold. Propose it in parts.")
    rehearsal = await rehearse(person, call)
    if call.exception and not rehearsal.loosens:
        raise BadInput("Nothing here needs an exception. Call again without it, or just save the change.")
    if dry_run:
        note = "Without dry_run this is held until the person approves it."
        return {"status": "dry_run", "loosens": rehearsal.loosens or None, "preview": rehearsal.preview, "next": note}
    fresh = _proposal(person, call, reason, rehearsal)
    proposal = await person.store.change(lambda draft: _keep(draft, fresh))
    alike = [each for each in await stored.closed(person.store, person.now()) if each.call == call]
    rejected = next((each for each in alike if each.state == "rejected"), None)
    return {
        "status": "needs_approval",
        **await stored.shown(person, proposal),
        "preview": proposal.preview,
        "rejected_before": rejected and (rejected.answer or "No reason was given."),
        "next": "This is not in force. Only the person can approve it, signed in at approval_url: give them that."
        if proposal.loosens
        else "This is not in force. Show it to the person, then give their answer to answer_proposal.",
    }


def _proposal(person: Person, call: Call, reason: str | None, rehearsal: Rehearsal) -> Proposal:
    return Proposal(
        id=new_id("proposal"),
        title=kind_of(call.tool).title,
        call=call,
        made_at=person.now(),
        expires_at=person.now() + stored.LASTS,
        reason=reason,
        loosens=rehearsal.loosens,
        preview=rehearsal.preview,
        basis=rehearsal.basis,
    )


async def _keep(draft: Draft, new: Proposal) -> Proposal:
    """The same change proposed again is the same proposal."""
    for each in await stored.pending(draft, new.made_at):
        if each.call == new.call:
            if each.basis == new.basis:
                return each
            await stored.put(draft, replace(each, state="outdated"), new.made_at)
    if len(await stored.pending(draft, new.made_at)) >= stored.MOST_PENDING:
        raise BadInput(f"{stored.MOST_PENDING} proposals are waiting already. Have some answered first.")
    await stored.put(draft, new, new.made_at)
    return new


def _without(node: Any, keys: Collection[str]) -> Any:
    if isinstance(node, dict):
        return {key: _without(each, keys) for key, each in node.items() if key not in keys}
    return [_without(each, keys) for each in node] if isinstance(node, list) else node
