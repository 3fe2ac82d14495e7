"""Finding a logged exercise in Fitbod's catalogue: its name, muscles and equipment.

A logged exercise has two ids from overlapping ranges: `exercise_external_resource_id` joins to a catalogue row's
`external_resource_id`, and `exercise_id` to its `id`. Crossing them names the wrong exercise without any error. The
external ids of a person's own exercises can repeat the catalogue's, too.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, MutableMapping
from dataclasses import field

from app.errors import Unavailable
from app.providers.fields import dig, identifier, text
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.listing import Listing, attribute, key_of
from app.providers.fitbod.api.resources import RESOURCES
from app.training.exercises import ListedExercise
from app.training.values import Json, value


@value
class ExerciseIds:
    row: str | None
    external: str | None

    @classmethod
    def logged(cls, entry: Json) -> "ExerciseIds":
        return cls(
            row=identifier(entry.get("exercise_id")), external=identifier(entry.get("exercise_external_resource_id"))
        )

    def matches(self, logged: "ExerciseIds") -> bool:
        """A logged exercise may lack either id."""
        return (
            any((logged.row, logged.external))
            and logged.row in (None, self.row)
            and logged.external in (None, self.external)
        )

    def ref(self, prefix: str = "") -> str | None:
        if self.external:
            return f"fitbod:{prefix}{self.external}"
        return f"fitbod:{prefix}row-{self.row}" if self.row else None


@value
class FitbodExercise:
    name: str
    ref: str | None
    assisted: bool = False
    ids: ExerciseIds | None = None


@value
class ExerciseList:
    by_row: dict[str | None, FitbodExercise] = field(default_factory=dict)
    by_external: dict[str | None, FitbodExercise] = field(default_factory=dict)

    def confirmed(self, ids: ExerciseIds) -> FitbodExercise | None:
        """The exercise that both ids agree on."""
        found = self.by_external.get(ids.external)
        return found if found is self.by_row.get(ids.row) else None


class ExerciseNames:
    """The names that one sync needs. Each list is fetched at most once, and only if a workout calls for it."""

    def __init__(self, client: Client, account_id: str, catalogues: MutableMapping[str, ExerciseList]) -> None:
        self._client = client
        self._account_id = account_id
        self._catalogues = catalogues
        self._catalogue = catalogues.get(account_id, ExerciseList())
        self._refetched = False
        self._custom: ExerciseList | None = None

    async def load(self, wanted: Collection[ExerciseIds]) -> None:
        """Fetch whatever `find` needs in order to name these."""
        if wanted and not self._catalogue.by_row:
            await self._refetch()
        unconfirmed = [ids for ids in wanted if not self._catalogue.confirmed(ids)]
        if unconfirmed:
            await self._load_custom()
        if any(self._is_unknown(ids) for ids in unconfirmed):
            await self._refetch()

    def find(self, ids: ExerciseIds) -> FitbodExercise:
        return (
            self._catalogue.confirmed(ids)
            or self._find_custom(ids)
            or self._catalogue.by_external.get(ids.external)
            or self._catalogue.by_row.get(ids.row)
            or FitbodExercise(name=f"Fitbod exercise {ids.external or ids.row or 'without an id'}", ref=ids.ref())
        )

    async def rows(self, refs: Collection[str]) -> dict[str, FitbodExercise]:
        """The catalogue's exercises with these refs, by row id. A person's own exercises have none."""
        if not self._catalogue.by_row:
            await self._refetch()
        return {row: each for row, each in self._catalogue.by_row.items() if row and each.ref in refs}

    async def loggable(self) -> dict[ExerciseIds, str]:
        """The name of every exercise that the person can log."""
        if not self._catalogue.by_row:
            await self._refetch()
        everything = [*self._catalogue.by_row.values(), *(await self._load_custom()).by_row.values()]
        return {each.ids: each.name for each in everything if each.ids}

    async def _load_custom(self) -> ExerciseList:
        if self._custom is None:
            self._custom = await self._fetch(RESOURCES["custom_exercises"].path, prefix="custom-")
        return self._custom

    def _find_custom(self, ids: ExerciseIds) -> FitbodExercise | None:
        return self._custom.by_external.get(ids.external) if self._custom else None

    def _is_unknown(self, ids: ExerciseIds) -> bool:
        if ids.external is None:
            return ids.row is not None and ids.row not in self._catalogue.by_row
        return ids.external not in self._catalogue.by_external and not self._find_custom(ids)

    async def _refetch(self) -> None:
        if self._refetched:
            return
        catalogue = await self._fetch(RESOURCES["exercises"].path)
        if not catalogue.by_row:
            # Going on would replace the name of every stored exercise with a number.
            raise Unavailable("Fitbod sent an empty list of exercises. Try again later; if it lasts, tell the host.")
        self._catalogue = self._catalogues[self._account_id] = catalogue
        self._refetched = True

    async def _fetch(self, path: str, prefix: str = "") -> ExerciseList:
        catalogue = ExerciseList()
        for item in await Listing(self._client, path).items():
            if name := text(attribute(item, "name")):
                external = identifier(attribute(item, "external_resource_id"))
                ids = ExerciseIds(row=key_of(item), external=external)
                assisted = attribute(item, "is_assisted") is True
                exercise = FitbodExercise(name=name, ref=ids.ref(prefix), assisted=assisted, ids=ids)
                if ids.row:
                    catalogue.by_row[ids.row] = exercise
                if ids.external:
                    catalogue.by_external[ids.external] = exercise
        return catalogue


async def describe(client: Client, rows: Mapping[str, FitbodExercise]) -> list[ListedExercise]:
    """Muscles and equipment from Fitbod's catalogue. No filter is known, so each table is read whole.

    `rows` are by their id in the catalogue, which is what its tables join on.
    """
    if not rows:
        return []
    muscles = await _read_names(client, "muscle_groups")
    primary = await _read_join(client, "primary_muscles", "muscle_group", muscles, rows)
    secondary = await _read_join(client, "secondary_muscles", "muscle_group", muscles, rows)
    equipment_names = await _read_names(client, "equipment")
    equipment = await _read_join(client, "exercise_equipment", "equipment", equipment_names, rows)
    return [
        ListedExercise(
            name=each.name, ref=each.ref, primary=primary[row], secondary=secondary[row], equipment=equipment[row]
        )
        for row, each in rows.items()
        if primary[row]
    ]


async def _read_table(client: Client, name: str) -> list[object]:
    items = await Listing(client, RESOURCES[name].path).items()
    if not items:
        raise Unavailable("Fitbod sent an empty part of its catalogue. Try again later.")
    return items


async def _read_names(client: Client, table: str) -> dict[str, str]:
    return {
        id: name
        for item in await _read_table(client, table)
        if (id := key_of(item)) and (name := text(attribute(item, "name")))
    }


async def _read_join(
    client: Client, table: str, relationship: str, names: Mapping[str, str], rows: Collection[str]
) -> dict[str, tuple[str, ...]]:
    joined: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for item in await _read_table(client, table):
        row, name = _related_id(item, "exercise"), names.get(_related_id(item, relationship))
        if name and row in rows:
            joined[row] += (name,)
    return joined


def _related_id(item: object, name: str) -> str:
    """A relationship comes as an id, or as a link that ends in one."""
    relationship = dig(item, "relationships", name)
    link = text(dig(relationship, "links", "related")) or ""
    return identifier(dig(relationship, "data", "id")) or link.rpartition("/")[2]
