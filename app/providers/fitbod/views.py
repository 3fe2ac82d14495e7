"""What only Fitbod has, read when it is asked for and passed on as it came."""

import re
from functools import partial
from typing import Annotated

from pydantic import Field, WithJsonSchema

from app.engine.access import Access
from app.engine.arguments import Arguments, resolved
from app.engine.connections import using
from app.engine.person import Person
from app.engine.results import LIST_BYTES, compact, rows_that_fit
from app.errors import BadInput
from app.providers.fitbod import FitbodConnector
from app.providers.fitbod.api.privacy import redact
from app.providers.fitbod.api.resources import RESOURCES, FitbodResource, flatten, resource_at
from app.training.choices import choose
from app.training.values import Json

_ALIASES = {
    "strength": "strength_score", "streak": "streaks", "goals": "set_goals", "generator": "generator_settings",
    "settings": "generator_settings", "templates": "routines", "subscriptions": "subscription", "messages": "notices",
}  # fmt: skip
_NOT_BUILT = {
    "routines": "Writing routines to Fitbod is not built: build_routine serves instead. Their parts are in the views "
    "routine_circuits, routine_exercises and routine_sets.",
    "ratings": "Rating an exercise in Fitbod is not built: save_exercise serves instead.",
    "injuries": "Changing injuries in Fitbod is not built: save_injury serves instead.",
    "generator_settings": "Running or setting Fitbod's generator is not built: generate_workout serves instead.",
}
_AS_SENT = "Fields and units are Fitbod's own; its weights are usually kg. Tokens and addresses are withheld."
_LIST_LIMITS = (200, 50, 20, 8, 3)

_View = Annotated[str, resolved(partial(choose, what="view", choices=list(RESOURCES), aliases=_ALIASES))]
_Filter = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True)]


class FitbodQuery(Arguments):
    view: _View | None = None
    filters: Annotated[dict[str, _Filter], Field(max_length=3), WithJsonSchema({"type": "object"})] | None = None
    path: Annotated[str, Field(max_length=500)] | None = None
    cursor: Annotated[str, Field(max_length=6)] | None = None


async def read_fitbod(person: Person, query: FitbodQuery) -> Json:
    if query.cursor and not query.cursor.isdecimal():
        raise BadInput("That is not a cursor of this tool. Pass next_cursor as it came, or leave it out.")
    if (resource := _resource(query)) is None:
        filters = {name: list(each.filters) for name, each in RESOURCES.items() if each.filters}
        return {"views": list(RESOURCES), "filters": filters, "not_built": list(_NOT_BUILT.values())}

    async def read(access: Access) -> list[object]:
        connector = person.services.connectors["fitbod"]
        assert isinstance(connector, FitbodConnector)
        return await connector.api.read(access, resource)

    items = await using(person, "fitbod", read)
    start = int(query.cursor or 0)
    rows = rows_that_fit(map(_row, items[start:]))
    end = start + len(rows)
    note = _AS_SENT if rows else "The list ends before this cursor." if items else "Fitbod has nothing here."
    return {
        "view": query.view,
        "count": len(items),
        "items": rows,
        "next_cursor": str(end) if end < len(items) else None,
        "note": f"{note} {_NOT_BUILT.get(query.view or '', '')}".strip(),
    }


def _resource(query: FitbodQuery) -> FitbodResource | None:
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
    for most in _LIST_LIMITS:
        row = redact(flatten(item), most)
        if isinstance(row, dict) and len(compact(row).encode()) <= LIST_BYTES:
            return row
    return {"note": "This item is too large to show."}
