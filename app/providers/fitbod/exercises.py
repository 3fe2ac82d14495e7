"""Naming logged exercises.

A logged exercise has two ids from overlapping ranges: `exercise_external_resource_id` joins to a catalogue row's
`external_resource_id`, and `exercise_id` to its `id`. Crossing them names the wrong exercise without any error. The
external ids of a person's own exercises can repeat the catalogue's, too.
"""

from collections.abc import Collection, MutableMapping
from dataclasses import field

from app.errors import Unavailable
from app.providers.fields import dig, identifier, text
from app.providers.fitbod.client import Client
from app.providers.fitbod.listing import Listing
from app.providers.fitbod.resources import RESOURCES
from app.training.values import Json, value


@value
class Ids:
    row: str | None
    external: str | None

    @classmethod
    def logged(cls, entry: Json) -> "Ids":
        return cls(
            row=identifier(entry.get("exercise_id")), external=identifier(entry.get("exercise_external_resource_id"))
        )

    def fits(self, logged: "Ids") -> bool:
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
class Exercise:
    name: str
    ref: str | None
    assisted: bool = False
    ids: Ids | None = None


@value
class Catalogue:
    by_row: dict[str | None, Exercise] = field(default_factory=dict)
    by_external: dict[str | None, Exercise] = field(default_factory=dict)

    def confirmed(self, ids: Ids) -> Exercise | None:
        """The exercise that both ids agree on."""
        found = self.by_external.get(ids.external)
        return found if found is self.by_row.get(ids.row) else None


class Exercises:
    """The names that one sync needs. Each list is fetched at most once, and only if a workout calls for it."""

    def __init__(self, client: Client, account_id: str, catalogues: MutableMapping[str, Catalogue]) -> None:
        self._client = client
        self._account_id = account_id
        self._catalogues = catalogues
        self._catalogue = catalogues.get(account_id, Catalogue())
        self._refetched = False
        self._custom: Catalogue | None = None

    async def learn(self, wanted: Collection[Ids]) -> None:
        if wanted and not self._catalogue.by_row:
            await self._refetch()
        doubtful = [ids for ids in wanted if not self._catalogue.confirmed(ids)]
        if doubtful:
            await self._customs()
        if any(self._is_news(ids) for ids in doubtful):
            await self._refetch()

    def named(self, ids: Ids) -> Exercise:
        return (
            self._catalogue.confirmed(ids)
            or self._own(ids)
            or self._catalogue.by_external.get(ids.external)
            or self._catalogue.by_row.get(ids.row)
            or Exercise(name=f"Fitbod exercise {ids.external or ids.row or 'without an id'}", ref=ids.ref())
        )

    async def rows(self, refs: Collection[str]) -> dict[str, Exercise]:
        """The catalogue's exercises with these refs, by row id. A person's own exercises have none."""
        if not self._catalogue.by_row:
            await self._refetch()
        return {row: each for row, each in self._catalogue.by_row.items() if row and each.ref in refs}

    async def choices(self) -> dict[Ids, str]:
        """The name of every exercise that the person can log."""
        if not self._catalogue.by_row:
            await self._refetch()
        everything = [*self._catalogue.by_row.values(), *(await self._customs()).by_row.values()]
        return {each.ids: each.name for each in everything if each.ids}

    async def _customs(self) -> Catalogue:
        if self._custom is None:
            self._custom = await self._fetch(RESOURCES["custom_exercises"].path, prefix="custom-")
        return self._custom

    def _own(self, ids: Ids) -> Exercise | None:
        return self._custom.by_external.get(ids.external) if self._custom else None

    def _is_news(self, ids: Ids) -> bool:
        if ids.external is None:
            return ids.row is not None and ids.row not in self._catalogue.by_row
        return ids.external not in self._catalogue.by_external and not self._own(ids)

    async def _refetch(self) -> None:
        if self._refetched:
            return
        catalogue = await self._fetch(RESOURCES["exercises"].path)
        if not catalogue.by_row:
            # Going on would replace the name of every stored exercise with a number.
            raise Unavailable("Fitbod sent an empty list of exercises. Try again later; if it lasts, tell the host.")
        self._catalogue = self._catalogues[self._account_id] = catalogue
        self._refetched = True

    async def _fetch(self, path: str, prefix: str = "") -> Catalogue:
        catalogue = Catalogue()
        for item in await Listing(self._client, path).items():
            if name := text(dig(item, "attributes", "name")):
                external = identifier(dig(item, "attributes", "external_resource_id"))
                ids = Ids(row=identifier(dig(item, "id")), external=external)
                assisted = dig(item, "attributes", "is_assisted") is True
                exercise = Exercise(name=name, ref=ids.ref(prefix), assisted=assisted, ids=ids)
                if ids.row:
                    catalogue.by_row[ids.row] = exercise
                if ids.external:
                    catalogue.by_external[ids.external] = exercise
        return catalogue
