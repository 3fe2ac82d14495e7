"""Writing to the coach's memory, and deleting from it."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated, Literal, get_args

from pydantic import Field

from app.coach.followup import decisions, responses
from app.coach.followup.audit import audit_plan
from app.coach.planning.situation import stored_outlook
from app.engine.arguments import Arguments, Day, Id, Name, resolved
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records.memory import DECISIONS, FORGOTTEN, MAX_NOTES, QUESTIONS, RESPONSES, Question
from app.training.choices import choose
from app.training.followup.notes import Decision, DecisionStatus, Response, review_days
from app.training.ids import new_id
from app.training.values import Json
from app.vault.reading import Draft

PATTERNS = (
    "volume_tolerance", "intensity_tolerance", "impact_tolerance", "recovery_speed", "sleep_sensitivity",
    "early_start_sensitivity", "needs_schedule",
)  # fmt: skip

_DECISION_STATUSES: dict[str, DecisionStatus] = {each: each for each in get_args(DecisionStatus.__value__)}
_STATUSES = (*_DECISION_STATUSES, "asked", "resolved")
_STATUS_WORDS = {"done": "completed", "canceled": "cancelled", "review": "needs_review", "answered": "resolved"}
_FIELDS = {
    "decision": ("text", "reason", "outcome", "status", "review_date"),
    "response": ("text", "outcome", "tolerated", "load_change_pct", "pattern"),
    "anomaly": ("status", "text"),
}
_UNKNOWN = "No {} has this id. Take ids from get_coach_memory."

_Words = Annotated[str, Field(max_length=1000)]


class Note(Arguments):
    kind: Literal["decision", "response", "anomaly"] | None = None
    id: Id | None = None
    text: _Words | None = None
    reason: _Words | None = None
    outcome: _Words | None = None
    status: Annotated[str, resolved(lambda word: choose(word, "status", _STATUSES, _STATUS_WORDS))] | None = None
    review_date: Day | None = None
    tolerated: bool | None = None
    load_change_pct: Annotated[float, Field(ge=-100, le=1000)] | None = None
    pattern: Name | None = None
    dry_run: bool = False


async def remember(person: Person, note: Note) -> Json:
    savers = {"decision": _save_decision, "response": _save_response, "anomaly": _save_answer}
    return await savers[_kind_of(note)](person, note)


async def delete_decision(person: Person, id: str, dry_run: bool) -> Json:
    today = await person.today()

    async def change(draft: Draft) -> Outcome:
        decision = await decisions.find(draft, id)
        draft.put(DECISIONS, _without(await draft.read(DECISIONS), id))
        if decision.origin != "chat":
            draft.put(FORGOTTEN, (*await draft.read(FORGOTTEN), id)[-MAX_NOTES:])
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


def _kind_of(note: Note) -> str:
    kind = note.id.partition("_")[0] if note.id else note.kind
    if kind is None or (kind == "anomaly" and not note.id):
        raise BadInput("Give kind decision or response for a new note, or the id of a decision, response or anomaly.")
    if kind not in _FIELDS or note.kind not in (None, kind):
        raise BadInput(_UNKNOWN.format(note.kind or "decision, response or anomaly"))
    given = note.model_dump(exclude_none=True, exclude={"kind", "id", "dry_run"})
    if not given or given.keys() - _FIELDS[kind]:
        raise BadInput(
            f"Nothing was done. For this {kind}, give some of these and no others: {', '.join(_FIELDS[kind])}."
        )
    return kind


async def _save_decision(person: Person, note: Note) -> Json:
    today = await person.today()
    if note.status and note.status not in _DECISION_STATUSES:
        raise BadInput(f"A decision's status is one of: {', '.join(_DECISION_STATUSES)}.")
    if note.review_date and note.review_date < today:
        raise BadInput(f"review_date is before today ({today}).")

    async def change(draft: Draft) -> Outcome:
        old = await decisions.find(draft, note.id) if note.id else None
        decision = _edited(old or _new_decision(note, today), note, today)
        draft.put(DECISIONS, _with_note(await draft.read(DECISIONS), decision.id, decision))
        saved = await decisions.find(draft, decision.id)
        return Outcome(id=decision.id, shown={"decision": decisions.shown(saved, today) | {"id": None}})

    return await save(person, change, dry_run=note.dry_run, creates=None if note.id else note)


def _new_decision(note: Note, today: date) -> Decision:
    if not (note.text and note.reason):
        raise BadInput("A new decision needs text (what was decided) and reason.")
    return Decision(id=new_id("decision"), day=today, text=note.text, review_on=today + timedelta(review_days("chat")))


def _edited(decision: Decision, note: Note, today: date) -> Decision:
    """Making a decision active again, or giving it a new date, restarts its review period."""
    postponed = note.review_date and decision.is_live
    status = _DECISION_STATUSES[note.status] if note.status else "active" if postponed else decision.status
    restarts = note.status == "active" and decision.status_on(today) != "active"
    review_on = today + timedelta(days=review_days(decision.origin)) if restarts else decision.review_on
    return replace(
        decision,
        reason=decision.reason if note.reason is None else note.reason or None,  # empty text clears it
        outcome=decision.outcome if note.outcome is None else note.outcome or None,
        text=note.text or decision.text,
        status=status,
        review_on=note.review_date or review_on,
    )


async def _save_response(person: Person, note: Note) -> Json:
    today = await person.today()
    if not note.id and not (note.text and note.outcome):
        raise BadInput("A new response needs text (the training) and outcome (how they responded).")
    given = note.model_dump(include={"tolerated", "load_change_pct", "pattern"}, exclude_none=True)
    if note.pattern and (key := re.sub(r"[\s-]+", "_", note.pattern.lower())) in PATTERNS:
        given["pattern"] = key

    async def change(draft: Draft) -> Outcome:
        new = Response(id=new_id("response"), day=today, stimulus="", outcome="")
        old = await responses.find(draft, note.id) if note.id else new
        response = replace(old, **given, stimulus=note.text or old.stimulus, outcome=note.outcome or old.outcome)
        draft.put(RESPONSES, _with_note(await draft.read(RESPONSES), response.id, response))
        return Outcome(id=response.id, shown={"response": responses.shown(response) | {"id": None}})

    return await save(person, change, dry_run=note.dry_run, creates=None if note.id else note)


async def _save_answer(person: Person, note: Note) -> Json:
    if note.status not in (None, "asked", "resolved") or (note.status == "asked") == bool(note.text):
        raise BadInput("For an anomaly give status asked, or the person's own answer as text, which resolves it.")
    outlook = await stored_outlook(person.store, person.now())
    audit, id = await audit_plan(person, outlook), note.id or ""
    if id not in audit.anomalies and id not in audit.questions:
        raise BadInput(f"{_UNKNOWN.format('anomaly')} Later data may have explained it, and then it needs no answer.")

    async def change(draft: Draft) -> Outcome:
        questions = await draft.read(QUESTIONS)
        asked = questions.get(id) or Question(anomaly=audit.anomalies[id], asked_on=outlook.situation.today)
        questions = questions | {id: replace(asked, answer=note.text or asked.answer)}
        questions = dict(list(questions.items())[-MAX_NOTES:])
        draft.put(QUESTIONS, questions)
        correct = "If they did do it, log_workout puts that on record." if asked.anomaly.kind == "missed" else None
        shown = replace(audit, questions=questions).shown(id) | {"id": None}
        return Outcome(id=id, shown={"anomaly": shown, "next": correct})

    return await save(person, change, dry_run=note.dry_run)


def _with_note[T](notes: dict[str, T], id: str, note: T) -> dict[str, T]:
    if id not in notes and len(notes) >= MAX_NOTES:
        raise BadInput(f"{MAX_NOTES} such notes are kept at most. Delete an old one with delete_item first.")
    return notes | {id: note}


def _without[T](notes: dict[str, T], id: str) -> dict[str, T]:
    return {key: each for key, each in notes.items() if key != id}
