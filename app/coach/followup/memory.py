"""What the coach remembers, as the chat reads it."""

from typing import Literal

from app.coach.arguments import Arguments, Name
from app.coach.followup import decisions, responses
from app.coach.followup.audit import Audit, audit
from app.coach.followup.occasions import raise_due
from app.coach.followup.stored import RESPONSES
from app.coach.injuries.views import all_injuries
from app.coach.person import Person
from app.coach.planning.situation import outlook
from app.coach.proposals import stored as proposals
from app.coach.results import compact, fitting, plain
from app.training.values import Json

_ROOM_FOR_ONE, _ROOM_FOR_EACH = 36_000, 3000  # bytes


class MemoryQuery(Arguments):
    kind: Literal["decisions", "responses", "anomalies", "proposals", "injuries"] | None = None
    query: Name | None = None


async def get_coach_memory(person: Person, query: MemoryQuery) -> Json:
    now = await outlook(person)
    await raise_due(person, now)
    found = await memory(person, await audit(person, now), query)
    nothing = "Nothing matches." if query.query else "Nothing is remembered yet. remember keeps what is worth keeping."
    return {"units": now.situation.units, **found, "note": found.get("note") if found else nothing}


async def memory(person: Person, checked: Audit, query: MemoryQuery) -> Json:
    """In each list, what still matters comes first, and then the latest."""
    store, today = person.store, checked.now.situation.today
    made = sorted((await decisions.decisions(store, store.person_id)).values(), key=lambda each: not each.is_live)
    seen = list((await store.read(RESPONSES)).values())
    held = [*await proposals.pending(store, person.now()), *await proposals.closed(store, person.now())]
    lists = {
        "decisions": [decisions.shown(each, today) for each in made],
        "responses": [responses.shown(each) for each in reversed(seen)],
        "anomalies": checked.every(),
        "proposals": [await proposals.shown(person, each) for each in held],
        "injuries": await all_injuries(store),
    }
    wanted = {kind: _matching(rows, query.query) for kind, rows in lists.items() if query.kind in (None, kind)}
    shown = {kind: fitting(rows, _ROOM_FOR_ONE if query.kind else _ROOM_FOR_EACH) for kind, rows in wanted.items()}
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
