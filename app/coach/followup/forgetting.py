"""Deleting from the coach's memory."""

from app.coach.followup import decisions, responses
from app.coach.followup.stored import DECISIONS, FORGOTTEN, MOST_NOTES, QUESTIONS, RESPONSES
from app.coach.person import Person
from app.coach.writes import Outcome, save
from app.errors import BadInput
from app.training.values import Json
from app.vault.reading import Draft


async def delete_decision(person: Person, id: str, dry_run: bool) -> Json:
    today = await person.today()

    async def change(draft: Draft) -> Outcome:
        decision = await decisions.find(draft, person.store.person_id, id)
        draft.put(DECISIONS, _without(await draft.read(DECISIONS), id))
        if decision.origin != "chat":
            draft.put(FORGOTTEN, (*await draft.read(FORGOTTEN), id)[-MOST_NOTES:])
        stays = None if decision.origin == "chat" else "Only the note goes. The change itself stays in force."
        return Outcome(id=id, shown={"deletes": decisions.shown(decision, today), "note": stays})

    return await save(person, change, dry_run=dry_run)


async def delete_response(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        response = await responses.find(draft, id)
        draft.put(RESPONSES, _without(await draft.read(RESPONSES), id))
        return Outcome(id=id, shown={"deletes": responses.shown(response)})

    return await save(person, change, dry_run=dry_run)


async def delete_answer(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        questions = await draft.read(QUESTIONS)
        if id not in questions:
            raise BadInput("Nothing is noted under this id. An anomaly is closed with remember, and not deleted.")
        draft.put(QUESTIONS, _without(questions, id))
        note = "Only the note goes. If the anomaly still stands, it is open again."
        return Outcome(id=id, shown={"deletes": {"answer": questions[id].answer or "asked"}, "note": note})

    return await save(person, change, dry_run=dry_run)


def _without[T](notes: dict[str, T], id: str) -> dict[str, T]:
    return {key: each for key, each in notes.items() if key != id}
