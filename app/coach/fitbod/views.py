"""What only Fitbod has, read when it is asked for and passed on as it came."""

import re
from functools import partial
from typing import Annotated

from pydantic import Field, WithJsonSchema

from app.coach.arguments import Arguments, resolved
from app.coach.person import Person
from app.coach.results import LIST_BYTES, compact, fitting
from app.coach.sources.connections import using
from app.errors import BadInput
from app.providers.contract import Access
from app.providers.fitbod.privacy import passed_on
from app.providers.fitbod.resources import RESOURCES, Resource, flat, resource_at
from app.training.sports import choose
from app.training.values import Json

_WORDS = {
    "strength": "strength_score", "streak": "streaks", "goals": "set_goals", "generator": "generator_settings",
    "settings": "generator_settings", "templates": "routines", "subscriptions": "subscription", "messages": "notices",
}  # fmt: skip
_INSTEAD = {
    "routines": "Writing routines to Fitbod is not built: build_routine serves instead. Their parts are in the views "
    "routine_circuits, routine_exercises and routine_sets.",
    "ratings": "Rating an exercise in Fitbod is not built: save_exercise serves instead.",
    "injuries": "Changing injuries in Fitbod is not built: save_injury serves instead.",
    "generator_settings": "Running or setting Fitbod's generator is not built: generate_workout serves instead.",
}
_AS_SENT = "Fields and units are Fitbod's own; its weights are usually kg. Tokens and addresses are withheld."
_WIDTHS = (200, 50, 20, 8, 3)

_Filter = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True)]


class FitbodQuery(Arguments):
    view: Annotated[str, resolved(partial(choose, what="view", choices=list(RESOURCES), aliases=_WORDS))] | None = None
    filters: Annotated[dict[str, _Filter], Field(max_length=3), WithJsonSchema({"type": "object"})] | None = None
    path: Annotated[str, Field(max_length=500)] | None = None
    cursor: Annotated[str, Field(max_length=6)] | None = None


async def read_fitbod(person: Person, query: FitbodQuery) -> Json:
    if query.cursor and not query.cursor.isdecimal():
        raise BadInput("That is not a cursor of this tool. Pass next_cursor as it came, or leave it out.")
    if (resource := _resource(query)) is None:
        filters = {name: list(each.filters) for name, each in RESOURCES.items() if each.filters}
        return {"views": list(RESOURCES), "filters": filters, "not_built": list(_INSTEAD.values())}

    async def read(access: Access) -> object:
        assert person.services.fitbod
        return await person.services.fitbod.read(access, resource)

    found = await using(person, "fitbod", read)
    items = found if isinstance(found, list) else [found] if found else []
    start = int(query.cursor or 0)
    rows = fitting(map(_row, items[start:]))
    end = start + len(rows)
    note = _AS_SENT if rows else "The list ends before this cursor." if items else "Fitbod has nothing here."
    return {
        "view": query.view,
        "count": len(items),
        "items": rows,
        "next_cursor": str(end) if end < len(items) else None,
        "note": f"{note} {_INSTEAD.get(query.view or '', '')}".strip(),
    }


def _resource(query: FitbodQuery) -> Resource | None:
    if query.path and (query.view or query.filters):
        raise BadInput("Give a view with its filters, or a path with its own query, but not both.")
    if query.filters and not query.view:
        raise BadInput("filters belong to a view: give that too. Without arguments, this tool lists both.")
    if not all(re.fullmatch(r"[0-9.,]+", each) for each in (query.filters or {}).values()):
        raise BadInput("A filter is a number, or numbers between commas. How Fitbod numbers the genders is not known.")
    if query.view == "workout_summaries" and not query.filters:
        raise BadInput('This view needs Fitbod\'s workout ids, as in the view streaks: filters {"id": "1,2"}.')
    if query.view:
        return RESOURCES[query.view].filtered(query.filters or {})
    return resource_at(query.path) if query.path else None


def _row(item: object) -> Json:
    """As much of one item as fits in a result."""
    for most in _WIDTHS:
        row = passed_on(flat(item), most)
        if isinstance(row, dict) and len(compact(row).encode()) <= LIST_BYTES:
            return row
    return {"note": "This item is too large to show."}
