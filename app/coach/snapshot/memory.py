"""What the coach remembers, as the chat reads it."""

from typing import Literal

from app.coach.followup import decisions, responses
from app.coach.followup.audit import Audit, audit_plan
from app.coach.injuries.views import all_injuries
from app.coach.planning.situation import refreshed_outlook
from app.coach.proposals import proposing
from app.coach.proposals.automatic import propose_due
from app.engine.arguments import Arguments, Name
from app.engine.person import Person
from app.engine.results import compact, plain, rows_that_fit
from app.records import proposals
from app.records.memory import RESPONSES
from app.training.values import Json

_ROOM_FOR_ONE, _ROOM_FOR_EACH = 36_000, 3000  # bytes


class MemoryQuery(Arguments):
    kind: Literal["decisions", "responses", "anomalies", "proposals", "injuries"] | None = None
    query: Name | None = None


async def get_coach_memory(person: Person, query: MemoryQuery) -> Json:
    outlook = await refreshed_outlook(person)
    await propose_due(person, outlook)
    found = await memory(person, await audit_plan(person, outlook), query)
    nothing = "Nothing matches." if query.query else "Nothing is remembered yet. remember keeps what is worth keeping."
    return {"units": outlook.situation.units, **found, "note": found.get("note") if found else nothing}


async def memory(person: Person, audit: Audit, query: MemoryQuery) -> Json:
    """In each list, what still matters comes first, and then the latest."""
    store, today = person.store, audit.outlook.situation.today
    made = sorted((await decisions.all_decisions(store)).values(), key=lambda each: not each.is_live)
    seen = list((await store.read(RESPONSES)).values())
    held = [*await proposals.pending(store, person.now()), *await proposals.closed(store, person.now())]
    lists = {
        "decisions": [decisions.shown(each, today) for each in made],
        "responses": [responses.shown(each) for each in reversed(seen)],
        "anomalies": audit.all_anomalies(),
        "proposals": [await proposing.shown(person, each) for each in held],
        "injuries": await all_injuries(store),
    }
    wanted = {kind: _matching(rows, query.query) for kind, rows in lists.items() if query.kind in (None, kind)}
    room = _ROOM_FOR_ONE if query.kind else _ROOM_FOR_EACH
    shown = {kind: rows_that_fit(rows, room) for kind, rows in wanted.items()}
    cut = [f"{len(rows) - len(shown[kind])} {kind}" for kind, rows in wanted.items() if rows != shown[kind]]
    found = {kind: rows or None for kind, rows in shown.items()} | {
        "patterns": responses.patterns(seen) if shown.get("responses") else None,
        "note": f"Not shown: {', '.join(cut)}. Narrow it with kind or query." if cut else None,
    }
    return dict(plain(found))


def _matching(rows: list[Json], words: str | None) -> list[Json]:
    wanted = (words or "").casefold().split()
    if not wanted:
        return rows
    return [row for row in rows if all(word in compact(list(plain(row).values())).casefold() for word in wanted)]
