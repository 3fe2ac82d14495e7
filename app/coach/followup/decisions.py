"""The log of decisions: those told to the coach, each change of phase, and each approved proposal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from app.errors import BadInput
from app.records.injuries import INJURIES
from app.records.memory import DECISIONS, FORGOTTEN, id_seed
from app.records.plan import SEASON
from app.records.profile import PROFILE
from app.records.proposals import PROPOSALS, Proposal
from app.training.followup.notes import Decision, Origin, review_days
from app.training.ids import derived_id
from app.training.season.programs import PhaseSpan
from app.training.values import Json
from app.vault.reading import Reader


async def all_decisions(reader: Reader) -> dict[str, Decision]:
    """By id, the latest first. Those of phases and proposals are derived, and stored only once edited."""
    derived = await derived_decisions(reader, await id_seed(reader))
    found = derived | await reader.read(DECISIONS)
    for id, each in derived.items():
        if each.status == "superseded" and found[id].is_live:
            found[id] = replace(found[id], status="superseded")
    forgotten = await reader.read(FORGOTTEN)
    in_order = sorted(found.values(), key=lambda each: each.day)
    return {each.id: each for each in reversed(in_order) if each.id not in forgotten}


async def derived_decisions(reader: Reader, seed: str) -> dict[str, Decision]:
    calendar, spans = (await reader.read(PROFILE)).calendar, (await reader.read(SEASON)).declared
    approved = [
        (calendar.local(each.answered_at).date(), each)
        for each in await reader.read(PROPOSALS)
        if each.state == "approved" and each.answered_at
    ]
    healed = {each.id for each in (await reader.read(INJURIES)).known if not each.is_open}
    return {each.id: each for each in _derive_decisions(seed, spans, approved, healed)}


async def find(reader: Reader, id: str) -> Decision:
    if found := (await all_decisions(reader)).get(id):
        return found
    raise BadInput("No decision has this id. Take ids from get_coach_memory.")


def shown(decision: Decision, today: date) -> Json:
    return {
        "id": decision.id,
        "date": decision.day,
        "text": decision.text,
        "reason": decision.reason,
        "outcome": decision.outcome,
        "status": decision.status_on(today),
        "review_date": decision.review_on if decision.is_live else None,
        "from": None if decision.origin == "chat" else decision.origin,
    }


def _derive_decisions(
    seed: str, spans: Sequence[PhaseSpan], approved: Sequence[tuple[date, Proposal]], healed: set[str]
) -> Iterator[Decision]:
    def decision(key: str, day: date, origin: Origin, text: str, reason: str | None) -> Decision:
        id, review_on = derived_id("decision", f"{seed}/{key}"), day + timedelta(days=review_days(origin))
        return Decision(id=id, day=day, text=text, reason=reason, review_on=review_on, origin=origin)

    # A phase that came from a proposal is one decision, not two.
    declaring = {(day, each.call.arguments.get("phase")): each for day, each in approved}
    covered = set()
    for span in spans:
        proposal = declaring.get((span.start, span.phase))
        covered.add(proposal and proposal.id)
        text, reason = f"Entered the {span.phase} phase.", span.reason or (proposal.reason if proposal else None)
        made = decision(f"{span.start}/{span.phase}", span.start, "proposal" if proposal else "phase", text, reason)
        yield made if span is spans[-1] else replace(made, status="superseded")
    last_about = {_injury_of(each): each for _, each in approved}
    for day, each in approved:
        if each.id not in covered:
            text = " ".join([f"Approved: {each.title}.", *each.loosens])
            made = decision(each.id, day, "proposal", text, each.reason)
            overtaken = (injury := _injury_of(each)) in healed and last_about[injury] is not each
            yield replace(made, status="superseded") if overtaken else made


def _injury_of(proposal: Proposal) -> str | None:
    return proposal.call.arguments.get("id") if proposal.call.tool == "save_injury" else None
