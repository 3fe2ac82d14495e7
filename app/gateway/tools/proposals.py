"""Tools for changes that wait for the person's answer."""

from app.coach.person import Person
from app.coach.proposals import answering, holding
from app.coach.proposals.kinds import kind_of
from app.gateway.schemas import parse, repaired, schema_of
from app.gateway.tool import writes
from app.training.values import Json


@writes(destructive=False, idempotent=True)
async def propose_change(person: Person, entry: holding.ProposalEntry) -> Json:
    """Hold a write tool's exact call for the person's answer, with a preview. Tool "progression" takes {exercise}.
    With exception, asks them to allow an update_weekly_plan workout refused for injury or size."""
    model = kind_of(entry.tool).arguments
    schema = schema_of(model)
    parse(model, schema, entry.arguments)
    return await holding.propose_change(person, entry, repaired(entry.arguments, schema))


@writes(destructive=True, idempotent=True, open_world=True)
async def answer_proposal(person: Person, answer: answering.Answer) -> Json:
    """Give the person's own answer. Approval applies the exact change, once. One that loosens safety can only be
    rejected here."""
    return await answering.answer_proposal(person, answer)
