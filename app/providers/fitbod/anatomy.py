"""The muscles and equipment of exercises in Fitbod's catalogue. No filter is known, so each table is read whole."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from app.errors import Unavailable
from app.providers.fields import dig, identifier, text
from app.providers.fitbod.client import Client
from app.providers.fitbod.exercises import Exercise
from app.providers.fitbod.listing import Listing
from app.providers.fitbod.resources import RESOURCES
from app.training.exercises import ListedExercise


async def describe(client: Client, rows: Mapping[str, Exercise]) -> list[ListedExercise]:
    """`rows` are by their id in the catalogue, which is what its tables join on."""
    if not rows:
        return []
    muscles = await _names(client, "muscle_groups")
    primary = await _joined(client, "primary_muscles", "muscle_group", muscles, rows)
    secondary = await _joined(client, "secondary_muscles", "muscle_group", muscles, rows)
    equipment = await _joined(client, "exercise_equipment", "equipment", await _names(client, "equipment"), rows)
    return [
        ListedExercise(
            name=each.name, ref=each.ref, primary=primary[row], secondary=secondary[row], equipment=equipment[row]
        )
        for row, each in rows.items()
        if primary[row]
    ]


async def _table(client: Client, name: str) -> list[object]:
    items = await Listing(client, RESOURCES[name].path).items()
    if not items:
        raise Unavailable("Fitbod sent an empty part of its catalogue. Try again later.")
    return items


async def _names(client: Client, table: str) -> dict[str, str]:
    return {
        id: name
        for item in await _table(client, table)
        if (id := identifier(dig(item, "id"))) and (name := text(dig(item, "attributes", "name")))
    }


async def _joined(
    client: Client, table: str, relationship: str, names: Mapping[str, str], rows: Collection[str]
) -> dict[str, tuple[str, ...]]:
    joined: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for item in await _table(client, table):
        row, name = _related(item, "exercise"), names.get(_related(item, relationship))
        if name and row in rows:
            joined[row] += (name,)
    return joined


def _related(item: object, name: str) -> str:
    """A relationship comes as an id, or as a link that ends in one."""
    relationship = dig(item, "relationships", name)
    link = text(dig(relationship, "links", "related")) or ""
    return identifier(dig(relationship, "data", "id")) or link.rpartition("/")[2]
