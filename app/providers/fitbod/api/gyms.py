"""The person's gyms and what stands in them, in Fitbod's own words; and adding to one."""

from app.errors import Unavailable
from app.providers.fields import identifier, text
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.profile import optional_record
from app.providers.fitbod.api.resources import RESOURCES, records
from app.training.units import WeightUnit
from app.training.values import Json, value


@value
class ListedGym:
    key: str
    name: str
    equipment: dict[str, str]  # names, by id
    unit: WeightUnit | None  # None unless all its equipment agrees


class FitbodGyms:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._types: dict[str, str] | None = None

    async def types(self) -> dict[str, str]:
        """The name of every kind of equipment that Fitbod knows, by id."""
        if self._types is None:
            rows = await records(self._client, "equipment")
            self._types = {id: name for row in rows if (id := identifier(row.get("id"))) and (name := _name(row))}
        if not self._types:
            raise Unavailable("Fitbod sent an empty list of equipment. Try again later.")
        return self._types

    async def listed(self) -> list[ListedGym]:
        """The gym that is chosen in the app comes first."""
        gyms = await records(self._client, "gyms")
        if not gyms:
            return []
        rows, types = await records(self._client, "gym_equipment"), await self.types()
        config = await optional_record(self._client, "app_settings") if len(gyms) > 1 else None
        current = identifier((config or {}).get("current_gym_id"))
        return [
            _gym(gym, [row for row in rows if _id(row, "gym_id") == _id(gym, "id")], types)
            for gym in sorted(gyms, key=lambda gym: _id(gym, "id") != current)
        ]

    async def add(self, body: Json) -> None:
        await self._client.write("POST", RESOURCES["gym_equipment"].path, body)


def equipment_body(gym: ListedGym, equipment_id: str) -> Json:
    """No name here is on record for a write. docs/providers/fitbod.md says what each is inferred from."""
    related = {
        "gym": {"data": {"type": "gyms", "id": gym.key}},
        "equipment": {"data": {"type": "equipment", "id": equipment_id}},
    }
    attributes = {"is_metric": gym.unit == "kg"} if gym.unit else {}
    return {"data": {"type": "gym_equipment", "attributes": attributes, "relationships": related}}


def _gym(gym: Json, rows: list[Json], types: dict[str, str]) -> ListedGym:
    metric = {row["is_metric"] for row in rows if isinstance(row.get("is_metric"), bool)}
    ids = [_id(row, "equipment_id") for row in rows]
    return ListedGym(
        key=_id(gym, "id"),
        name=_name(gym) or "Fitbod gym",
        equipment={id: types.get(id, f"Fitbod equipment {id}") for id in ids},
        unit=None if len(metric) != 1 else "kg" if metric.pop() else "lb",
    )


def _name(row: Json) -> str:
    return " ".join((text(row.get("name"), 100) or "").split())


def _id(row: Json, name: str) -> str:
    if (id := identifier(row.get(name))) is None:
        # Skipping the row would show a gym as lacking what it has.
        raise Unavailable("Fitbod sent gyms in a form that Spotter does not understand. Tell the host.")
    return id
