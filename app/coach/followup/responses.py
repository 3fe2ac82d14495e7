"""Responses to training, and the patterns among them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from app.errors import BadInput
from app.records.memory import RESPONSES
from app.training.followup import notes, rules
from app.training.units import rounded
from app.training.values import Json
from app.vault.reading import Reader

_PATTERNS_SHOWN = 20


async def find(reader: Reader, id: str) -> notes.Response:
    if found := (await reader.read(RESPONSES)).get(id):
        return found
    raise BadInput("No response has this id. Take ids from get_coach_memory.")


def shown(response: notes.Response) -> Json:
    return {
        "id": response.id,
        "date": response.day,
        "text": response.stimulus,
        "outcome": response.outcome,
        "tolerated": response.tolerated,
        "load_change_pct": rounded(response.load_change_pct),
        "pattern": response.pattern,
    }


def patterns(responses: Sequence[notes.Response]) -> Json:
    named: dict[str, list[date]] = defaultdict(list)
    for each in responses:
        if each.pattern:
            named[each.pattern].append(each.day)
    commonest = sorted(named.items(), key=lambda each: -len(each[1]))[:_PATTERNS_SHOWN]
    tallies = notes.by_increase(responses)
    needs = f"A tolerated step needs {rules.NUMBERED_RESPONSES} responses with a rise in load_change_pct and tolerated."
    return {
        "responses": len(responses),
        "seen": [{"pattern": name, "times": len(days), "latest": max(days)} for name, days in commonest] or None,
        "by_load_change": tallies or None,
        "tolerated_step": notes.tolerated_increase(tallies),
        "note": None if tallies else needs,
    }
