"""A person's gyms, and which of them a request means."""

from app.errors import BadInput
from app.records.profile import PROFILE
from app.training.gyms import Gym
from app.training.units import WeightUnit
from app.training.values import value
from app.vault.reading import Reader
from app.vault.records import Record

MAX_GYMS = 12  # from each source


@value
class Gyms:
    saved: tuple[Gym, ...] = ()
    default_id: str | None = None
    passed_over: frozenset[str] = frozenset()  # the ids of those that do not become the default by being first

    def find(self, name_or_id: str) -> Gym | None:
        key = name_or_id.casefold()
        return next((gym for gym in self.saved if key in (gym.id, gym.name.casefold())), None)

    def require(self, name_or_id: str) -> Gym:
        if gym := self.find(name_or_id):
            return gym
        names = ", ".join(gym.name for gym in self.saved) or "none"
        raise BadInput(f"No gym has this name or id. Saved gyms: {names}. Use one of them, or add it with save_gym.")

    def default(self, unit: WeightUnit) -> Gym:
        fitting = (gym for gym in self.saved if gym.id not in self.passed_over)
        first = min(fitting, key=lambda gym: gym.source != "spotter", default=Gym.assumed(unit))
        return self.find(self.default_id or "") or first


GYMS = Record("gyms", Gyms)


async def gyms_of(reader: Reader) -> Gyms:
    """Every gym that the person can choose. All reading goes through here."""
    return await reader.read(GYMS)


async def gym_of(reader: Reader, name_or_id: str | None = None) -> Gym:
    """The gym that is named, else the default one, else an assumed full gym (whose `id` is None)."""
    gyms = await gyms_of(reader)
    return gyms.require(name_or_id) if name_or_id else gyms.default((await reader.read(PROFILE)).display_units.weight)
