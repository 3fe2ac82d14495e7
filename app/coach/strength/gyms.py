"""A person's gyms, and which of them a request means."""

from collections.abc import Iterable

from app.coach.person import PROFILE
from app.errors import BadInput
from app.training.exercises import Exercise
from app.training.gyms import PRESETS, Gym
from app.training.units import Units, WeightUnit
from app.training.values import Json, value
from app.vault.reading import Reader
from app.vault.records import Record

MOST_GYMS = 12  # from each source
_SIZES = {"dumbbell": "dumbbells", "dumbbells": "dumbbells", "kettlebell": "kettlebells", "stack": "machines"}


@value
class Gyms:
    saved: tuple[Gym, ...] = ()
    default_id: str | None = None

    def find(self, name_or_id: str) -> Gym | None:
        key = name_or_id.casefold()
        return next((gym for gym in self.saved if key in (gym.id, gym.name.casefold())), None)

    def require(self, name_or_id: str) -> Gym:
        if gym := self.find(name_or_id):
            return gym
        names = ", ".join(gym.name for gym in self.saved) or "none"
        raise BadInput(f"No gym has this name or id. Saved gyms: {names}. Use one of them, or add it with save_gym.")

    def default(self, unit: WeightUnit) -> Gym:
        first = min(self.saved, key=lambda gym: gym.source != "spotter", default=Gym.assumed(unit))
        return self.find(self.default_id or "") or first


GYMS = Record("gyms", Gyms)


async def gyms_of(reader: Reader) -> Gyms:
    """Every gym that the person can choose. All reading goes through here."""
    return await reader.read(GYMS)


async def gym_of(reader: Reader, name_or_id: str | None = None) -> Gym:
    """The gym that is named, else the default one, else an assumed full gym (whose `id` is None)."""
    gyms = await gyms_of(reader)
    return gyms.require(name_or_id) if name_or_id else gyms.default((await reader.read(PROFILE)).display_units.weight)


async def shown_gyms(reader: Reader) -> list[Json] | None:
    gyms, default = await gyms_of(reader), await gym_of(reader)
    return [{"id": gym.id, **shown_gym(gym, gym == default)} for gym in gyms.saved] or None


def shown_gym(gym: Gym, is_default: bool) -> Json:
    """The arguments of save_gym, in the unit on the gym's own labels."""
    show = Units(weight=gym.unit).show_weight
    full = PRESETS["full_gym"]
    listed = ["full_gym", *sorted(gym.equipment - full)] if full <= gym.equipment else [*sorted(gym.equipment)]
    return {
        "name": gym.name,
        "default": is_default or None,
        "weight_unit": gym.unit,
        "source": None if gym.source == "spotter" else gym.source,
        "equipment": listed or ["bodyweight"],
        "unplaced_equipment": gym.unplaced or None,
        "dumbbells": gym.dumbbells_kg and [show(kg) for kg in gym.dumbbells_kg],
        "kettlebells": gym.kettlebells_kg and [show(kg) for kg in gym.kettlebells_kg],
        "bars": [{"equipment": bar.kind, "weight": show(bar.kg)} for bar in gym.bars] or None,
        "plates": gym.plates and [{"weight": show(plate.kg), "count": plate.count} for plate in gym.plates],
        "machines": [
            {"equipment": each.machine, "step": show(each.step_kg), "max": show(each.top_kg)} for each in gym.stacks
        ]
        or None,
    }


def assumption(gym: Gym, exercises: Iterable[Exercise]) -> str | None:
    """What had to be assumed of the gym for these exercises."""
    if gym.id is None:
        return f"No gym is saved, so a full gym with the usual {gym.unit} weights is assumed. Ask, then save_gym."
    weights = ((each, gym.weights_for(each)) for each in exercises if gym.allows(each))
    unsized = sorted({_SIZES.get(each.load or "", "plates") for each, found in weights if found and found.assumed})
    if not unsized:
        return None
    return f"The usual {gym.unit} sizes are assumed for: {', '.join(unsized)}. save_gym takes the real ones."
