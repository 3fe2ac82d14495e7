"""The page where the person, and never their chat, approves what loosens a safety rule."""

import re
from datetime import date
from typing import Any

from starlette.responses import Response

from app.coach.proposals import answering
from app.coach.proposals.proposing import PAGE, shown
from app.coach.publishing import withdrawals
from app.engine.person import Person
from app.errors import SpotterError
from app.records import proposals
from app.training.findings import Refused
from app.training.injuries.words import PLAIN
from app.training.values import Json
from app.vault.store import PersonGone
from app.web.pages import Page
from app.web.visits import Visit

_EARLIER_SHOWN = 10
_ON_ONE_LINE = 3  # facts
_FOR_THE_CHAT = ("id", "units", "revision", "findings", "note", "about", "warmups", "plates_per_side", "plates", "bar")
_LABELS = {"changed": "Changes", "replaces": "In place of", "injury": "The injury afterwards", "set_count": "Sets"}
_HEADINGS = ("date", "exercise", "name", "kind", "sport")  # what names an entry of a list

# A label, then text or further rows.
type PreviewRow = tuple[str, str | list[PreviewRow]]


async def approvals(visit: Visit) -> Response:
    done = visit.request.query_params.get("done")
    return visit.page("approvals.html", done=done, causes=[], **await _context(visit.person))


async def answer(visit: Visit) -> Response:
    person = visit.person
    try:
        given = visit.form.read(answering.Answer)
        if given.answer == "approve":
            await person.queued(lambda: _approve(person, given.id))
        else:
            await person.queued(lambda: answering.reject(person, given.id, given.reason))
    except PersonGone:
        raise
    except Refused as refusal:
        causes = [f"{each.item}: {each.message}" for each in refusal.findings if each.level == "refuse"]
        error = "This no longer passes Spotter’s checks, so nothing was changed."
        return visit.page("approvals.html", 400, error=error, done=None, causes=causes, **await _context(person))
    except SpotterError as error:
        return visit.refused("approvals.html", error, done=None, causes=[], **await _context(person))
    return visit.redirect(f"{PAGE}?done={given.answer}")


async def _approve(person: Person, id: str) -> None:
    await withdrawals.after_write(person, await answering.approve(person, id))


async def _context(person: Person) -> Json:
    earlier = (await proposals.closed(person.store, person.now()))[:_EARLIER_SHOWN]
    return {
        "pending": [await _card(person, each) for each in await proposals.pending(person.store, person.now())],
        "earlier": [await shown(person, each) for each in earlier],
    }


async def _card(person: Person, proposal: proposals.Proposal) -> Json:
    warnings = [each for each in proposal.preview.get("findings", []) if each["level"] == "warn"]
    return await shown(person, proposal) | {
        "rows": _rows(proposal.preview, proposal.preview.get("units", {})),
        "warnings": [each["message"] for each in warnings],
    }


def _rows(shown: Json, units: Json) -> list[PreviewRow]:
    """A preview is written for the chat. This lays out any of them for a person."""
    rows = [(_label(key), _content(key, each, units)) for key, each in shown.items() if key not in _FOR_THE_CHAT]
    return [(label, content) for label, content in rows if content]


def _content(key: str, node: Any, units: Json) -> str | list[PreviewRow]:
    if isinstance(node, list) and any(isinstance(each, dict) for each in node):
        return [_entry(number, each, units) for number, each in enumerate(node, 1)]
    if isinstance(node, list):
        return ", ".join(str(PLAIN.get(each, each) if key == "forbidden" else each) for each in node)
    if not isinstance(node, dict):
        return _text(key, node, units)
    if node and node.keys() <= {"from", "to"} and not any(isinstance(each, dict | list) for each in node.values()):
        return " → ".join(_text(key, node.get(side, "not set"), units) for side in ("from", "to"))
    return _rows(node, units)


def _entry(number: int, entry: Json, units: Json) -> PreviewRow:
    heading = next((key for key in _HEADINGS if key in entry), "")
    title = f"{entry['repeat']} times" if "repeat" in entry else _text(heading, entry.get(heading, number), units)
    rows = _rows({key: each for key, each in entry.items() if key not in (heading, "repeat")}, units)
    if len(rows) == 1:  # its one fact needs no label
        return title, rows[0][1]
    if len(rows) <= _ON_ONE_LINE and all(isinstance(content, str) for _, content in rows):
        return title, ", ".join(f"{label.lower()}: {content}" for label, content in rows)
    return title, rows


def _text(key: str, fact: object, units: Json) -> str:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if key == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", str(fact)):
        return f"{date.fromisoformat(str(fact)):%a %d %b %Y}"
    return f"{fact} {'min' if key.endswith('_min') else units.get(key, '')}".strip()


def _label(key: str) -> str:
    return _LABELS.get(key) or key.removesuffix("_min").replace("_", " ").capitalize()


PAGES = [Page(PAGE, approvals, answer)]
