"""Making a proposal: preview a call, and store it with what the preview showed."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, ValidationError

from app.coach.proposals.calls import proposable
from app.engine.arguments import Arguments, Name, Text
from app.engine.consent import Approval, NeedsApproval
from app.engine.person import Person
from app.engine.results import compact, plain
from app.errors import BadInput, SpotterError
from app.records import proposals
from app.training.ids import new_id
from app.training.values import Json, value
from app.vault.reading import Draft

_FOR_THE_CHAT = ("status", "next")
_INCIDENTAL = ("id", "revision", "findings", "note")
_LONGEST_CALL = 100_000  # characters
PAGE = "/approvals"


class ProposalEntry(Arguments):
    tool: Name
    arguments: dict[str, Any]
    reason: Annotated[Text, Field(min_length=1)]
    exception: bool = False
    dry_run: bool = False


@value
class CallPreview:
    preview: Json
    loosens: tuple[str, ...]
    basis: str


async def propose_change(person: Person, entry: ProposalEntry, arguments: Json) -> Json:
    """`arguments` are the entry's, as the gateway has repaired them for their tool."""
    call = proposals.Call(tool=entry.tool, arguments=arguments, exception=entry.reason if entry.exception else None)
    if not (tool := proposable(call.tool)).at_once:
        if not (urgent := {name: each for name, each in tool.never_held.items() if arguments.get(name) == each}):
            return await _propose(person, call, entry.reason, dry_run=entry.dry_run)
        stopped = NeedsApproval()
        stopped.done = await perform(person, replace(call, arguments=urgent), None, dry_run=entry.dry_run)
        if arguments.keys() <= {*urgent, "dry_run"}:
            return stopped.done
        return await propose_for_approval(person, call, stopped, dry_run=entry.dry_run, reason=entry.reason)
    try:
        return await perform(person, call, None, dry_run=entry.dry_run)
    except NeedsApproval as held:
        return await propose_for_approval(person, call, held, dry_run=entry.dry_run, reason=entry.reason)


async def propose_for_approval(
    person: Person, call: proposals.Call, stopped: NeedsApproval, *, dry_run: bool, reason: str | None = None
) -> Json:
    """Answer a call that stopped because it would loosen a safety rule."""
    call = replace(call, arguments=stopped.rest or call.arguments)
    try:
        return await _propose(person, call, reason, dry_run=dry_run) | {"already_saved": stopped.done or None}
    except SpotterError as error:
        if not stopped.done:
            raise
        note = f"The rest is neither in force nor waiting for approval. {error}"
        return {"status": "partial", "already_saved": stopped.done, "note": note}


async def propose_automatically(person: Person, key: str, call: proposals.Call, *, title: str, reason: str) -> None:
    """Propose something of Spotter's own accord, once for each `key` whatever the answer. Not inside a draft.

    If the call would be refused just now, nothing is raised, and a later try may succeed.
    """
    [raised] = await person.store.read_each([proposals.AUTOMATIC_KEYS])
    if not isinstance(raised, tuple) or key in raised:  # if that is damaged, anything might be a repeat
        return
    try:
        previewed = await preview_call(person, call)
    except BadInput:
        return
    proposal = _proposal(person, call, reason, previewed)
    proposal = replace(proposal, title=title, automatic=True, expires_at=person.now() + proposals.LASTS_IF_AUTOMATIC)

    async def keep(draft: Draft) -> None:
        room = len(await proposals.pending(draft, person.now())) < proposals.MAX_PENDING
        if room and key not in await draft.read(proposals.AUTOMATIC_KEYS):
            await proposals.store_automatic_key(draft, key)
            await proposals.put(draft, proposal, person.now())

    await person.store.change(keep)


async def preview_call(person: Person, call: proposals.Call) -> CallPreview:
    approval = Approval(exception=call.exception)
    answer = await perform(person, call, approval, dry_run=True)
    preview = {key: each for key, each in answer.items() if key not in _FOR_THE_CHAT}
    if replaces := proposable(call.tool).replaces:
        preview |= plain({"replaces": await replaces(person, _request(call, dry_run=True))})
    loosens = tuple(dict.fromkeys(approval.asked))
    change = compact([_without(preview, {*_INCIDENTAL, *proposable(call.tool).incidental}), loosens])
    return CallPreview(preview=preview, loosens=loosens, basis=hashlib.sha256(change.encode()).hexdigest())


async def perform(person: Person, call: proposals.Call, approval: Approval | None, *, dry_run: bool) -> Json:
    write = proposable(call.tool).write
    return dict(plain(await write(replace(person, approval=approval), _request(call, dry_run=dry_run))))


async def shown(person: Person, proposal: proposals.Proposal) -> Json:
    """A proposal in brief, for any result that lists them."""
    calendar, state = (await person.profile()).calendar, proposal.state_at(person.now())
    return {
        "id": proposal.id,
        "title": proposal.title,
        "state": state,
        "reason": proposal.reason,
        "loosens": proposal.loosens or None,
        "automatic": proposal.automatic or None,
        "expires": calendar.local(proposal.expires_at).date() if state == "pending" else None,
        "approval_url": person.page(PAGE) if state == "pending" and proposal.loosens else None,
        "answered": proposal.answered_at and calendar.local(proposal.answered_at).date(),
        "answer": proposal.answer,
    }


async def pending_shown(person: Person) -> list[Json]:
    return [await shown(person, each) for each in await proposals.pending(person.store, person.now())]


def _request(call: proposals.Call, *, dry_run: bool) -> Arguments:
    try:
        return proposable(call.tool).arguments.model_validate(call.arguments | {"dry_run": dry_run})
    except ValidationError:
        raise BadInput(f"These are not valid arguments for {call.tool}. Propose the change afresh.") from None


async def _propose(person: Person, call: proposals.Call, reason: str | None, *, dry_run: bool) -> Json:
    call = replace(call, arguments={name: each for name, each in call.arguments.items() if name != "dry_run"})
    if len(compact(call.arguments)) > _LONGEST_CALL:
        raise BadInput("This change is too large to hold. Propose it in parts.")
    previewed = await preview_call(person, call)
    if call.exception and not previewed.loosens:
        raise BadInput("Nothing here needs an exception. Call again without it, or just save the change.")
    if dry_run:
        note = "Without dry_run this is held until the person approves it."
        return {"status": "dry_run", "loosens": previewed.loosens or None, "preview": previewed.preview, "next": note}
    fresh = _proposal(person, call, reason, previewed)
    proposal = await person.store.change(lambda draft: _keep(draft, fresh))
    alike = [each for each in await proposals.closed(person.store, person.now()) if each.call == call]
    rejected = next((each for each in alike if each.state == "rejected"), None)
    return {
        "status": "needs_approval",
        **await shown(person, proposal),
        "preview": proposal.preview,
        "rejected_before": rejected and (rejected.answer or "No reason was given."),
        "next": "This is not in force. Only the person can approve it, signed in at approval_url: give them that."
        if proposal.loosens
        else "This is not in force. Show it to the person, then give their answer to answer_proposal.",
    }


def _proposal(person: Person, call: proposals.Call, reason: str | None, previewed: CallPreview) -> proposals.Proposal:
    return proposals.Proposal(
        id=new_id("proposal"),
        title=proposable(call.tool).title,
        call=call,
        made_at=person.now(),
        expires_at=person.now() + proposals.LASTS,
        reason=reason,
        loosens=previewed.loosens,
        preview=previewed.preview,
        basis=previewed.basis,
    )


async def _keep(draft: Draft, new: proposals.Proposal) -> proposals.Proposal:
    """The same change proposed again is the same proposal."""
    for each in await proposals.pending(draft, new.made_at):
        if each.call == new.call:
            if each.basis == new.basis:
                return each
            await proposals.put(draft, replace(each, state="outdated"), new.made_at)
    if len(await proposals.pending(draft, new.made_at)) >= proposals.MAX_PENDING:
        raise BadInput(f"{proposals.MAX_PENDING} proposals are waiting already. Have some answered first.")
    await proposals.put(draft, new, new.made_at)
    return new


def _without(node: Any, keys: Collection[str]) -> Any:
    if isinstance(node, dict):
        return {key: _without(each, keys) for key, each in node.items() if key not in keys}
    return [_without(each, keys) for each in node] if isinstance(node, list) else node
