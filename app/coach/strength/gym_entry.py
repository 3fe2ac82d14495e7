"""A gym as the chat sends and sees it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal, get_args

from pydantic import Field

from app.engine.arguments import AS_TEXT, Arguments, Id, Name, WeightUnitName, resolved
from app.errors import BadInput
from app.records.gyms import gym_of, gyms_of
from app.training.choices import choose
from app.training.exercises import Equipment, Exercise, equipment_named
from app.training.findings import Finding, refusal
from app.training.gyms import PRESETS, Bar, BarKind, Gym, Stack
from app.training.units import KG_PER, Units, WeightUnit
from app.training.values import Json
from app.training.weights import Plate
from app.vault.reading import Reader

_PRESET_WORDS = {
    **dict.fromkeys(("full", "gym", "commercial_gym", "large_gym", "everything", "all"), "full_gym"),
    **dict.fromkeys(("garage", "barbell_gym"), "garage_gym"),
    "hotel": "hotel_gym",
    **dict.fromkeys(("body_weight", "bodyweight_only", "none", "nothing", "no_equipment", "mat"), "bodyweight"),
}
_BARS: tuple[BarKind, ...] = get_args(BarKind.__value__)
_LIGHTEST_KG = 0.1
_HEAVIEST_KG = {
    "dumbbells": 160,
    "kettlebells": 100,
    "bars": 60,
    "plates": 50,
    "machines.step": 25,
    "machines.max": 600,
}
_PLATE_GRID = 0.125  # of the labelled unit; it also bounds how many different loads a set of plates makes

_Names = Annotated[list[Name], Field(max_length=120)]
_Sizes = Annotated[list[float], Field(max_length=120)]

_SIZES = {"dumbbell": "dumbbells", "dumbbells": "dumbbells", "kettlebell": "kettlebells", "stack": "machines"}


def _bar_named(word: str) -> BarKind:
    return choose(equipment_named(word), "bar", _BARS, {})


class BarEntry(Arguments):
    equipment: Annotated[BarKind, resolved(_bar_named), AS_TEXT] = "barbell"
    weight: float


class PlateEntry(Arguments):
    weight: float
    count: Annotated[int, Field(ge=1, le=40)]


class MachineEntry(Arguments):
    equipment: Annotated[Equipment, resolved(equipment_named), AS_TEXT] | None = None
    step: float
    max: float | None = None


class GymEntry(Arguments):
    id: Id | None = None
    name: Name | None = None
    equipment: _Names | None = None
    add: _Names | None = None
    remove: _Names | None = None
    dumbbells: _Sizes | None = None
    kettlebells: _Sizes | None = None
    bars: Annotated[list[BarEntry], Field(max_length=10)] | None = None
    plates: Annotated[list[PlateEntry], Field(max_length=14)] | None = None
    machines: Annotated[list[MachineEntry], Field(max_length=40)] | None = None
    weight_unit: WeightUnitName | None = None
    default: bool = False
    to: Literal["spotter", "fitbod"] | None = None
    dry_run: bool | None = None


def meanings_of(entry: GymEntry) -> tuple[dict[str, frozenset[Equipment]], list[Finding]]:
    """What each name in the entry stands for."""
    meanings: dict[str, frozenset[Equipment]] = {}
    findings: list[Finding] = []
    for word in dict.fromkeys([*(entry.equipment or ()), *(entry.add or ()), *(entry.remove or ())]):
        try:
            meanings[word] = _meaning(word)
        except BadInput as error:
            message, _, choices = str(error).partition(" All: ")
            fix = None if findings else f"Leave it out, or use a preset ({', '.join(PRESETS)}) or one of: {choices}"
            findings.append(refusal("unknown_equipment", word, message, fix))
    return meanings, findings


def check_sizes(entry: GymEntry, unit: WeightUnit) -> list[Finding]:
    sizes = {
        "dumbbells": entry.dumbbells or [],
        "kettlebells": entry.kettlebells or [],
        "bars": [each.weight for each in entry.bars or ()],
        "plates": [each.weight for each in entry.plates or ()],
        "machines.step": [each.step for each in entry.machines or ()],
        "machines.max": [each.max for each in entry.machines or () if each.max is not None],
    }
    show = Units(weight=unit).show_weight
    problems = [
        (f"{what} {size:g}", f"This must be from {show(_LIGHTEST_KG)} to {show(_HEAVIEST_KG[what])} {unit}.")
        for what, given in sizes.items()
        for size in given
        if not _LIGHTEST_KG <= size * KG_PER[unit] <= _HEAVIEST_KG[what]
    ]
    problems += [
        (f"plates {size:g}", f"Give what its label says. Nearest: {round(size * 4) / 4:g} {unit}.")
        for size in sizes["plates"]
        if 0 < size < 1000 and size % _PLATE_GRID
    ]
    problems += [
        (f"machines.max {each.max:g}", "A machine's max cannot be less than its step.")
        for each in entry.machines or ()
        if each.max is not None and 0 < each.max < each.step
    ]
    fix = "Check it and weight_unit."
    return [refusal("impossible_value", item, text, fix) for item, text in problems]


def apply_entry(gym: Gym, entry: GymEntry, meanings: dict[str, frozenset[Equipment]], unit: WeightUnit) -> Gym:
    """Each list that is given replaces the old one. Giving sizes says that the gym has the thing."""

    def named(words: list[str] | None) -> frozenset[Equipment]:
        return frozenset().union(*(meanings[word] for word in words or ()))

    gym = _with_sizes(gym, entry, unit)
    sized: dict[Equipment, list[float] | None] = {"dumbbells": entry.dumbbells, "kettlebell": entry.kettlebells}
    held = set(gym.equipment if entry.equipment is None else named(entry.equipment)) | named(entry.add)
    held |= {name for name, sizes in sized.items() if sizes}
    held |= {bar.equipment for bar in entry.bars or ()}
    held |= {each.equipment for each in entry.machines or () if each.equipment}
    held -= named(entry.remove) | {name for name, sizes in sized.items() if sizes == []}
    plates = gym.plates or (None if "plates" in held and entry.plates is None else gym.plates)
    if "plates" in named(entry.remove):
        plates = ()
    has_plates = bool(plates) if plates is not None else not held.isdisjoint({"plates", *_BARS})
    return replace(
        gym,
        name=entry.name or gym.name,
        equipment=frozenset(held | {"plates"} if has_plates else held - {"plates"}),
        dumbbells_kg=gym.dumbbells_kg if "dumbbells" in held else None,
        kettlebells_kg=gym.kettlebells_kg if "kettlebell" in held else None,
        bars=tuple(bar for bar in gym.bars if bar.kind in held),
        plates=plates,
        stacks=tuple(each for each in gym.stacks if each.machine is None or each.machine in held),
    )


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


def gym_assumption(gym: Gym, exercises: Iterable[Exercise]) -> str | None:
    """What had to be assumed of the gym for these exercises."""
    if gym.id is None:
        assumed = f"a full gym with the usual {gym.unit} weights is assumed"
        return f"No gym is saved as the default, so {assumed}. Ask, then save_gym."
    weights = ((each, gym.weights_for(each)) for each in exercises if gym.allows(each))
    unsized = sorted({_SIZES.get(each.load or "", "plates") for each, found in weights if found and found.assumed})
    if not unsized:
        return None
    return f"The usual {gym.unit} sizes are assumed for: {', '.join(unsized)}. save_gym takes the real ones."


def _meaning(word: str) -> frozenset[Equipment]:
    try:
        return PRESETS[choose(word, "preset", list(PRESETS), _PRESET_WORDS)]
    except BadInput:
        return frozenset({equipment_named(word)})


def _with_sizes(gym: Gym, entry: GymEntry, unit: WeightUnit) -> Gym:
    per = KG_PER[unit]
    if entry.dumbbells is not None:
        gym = replace(gym, dumbbells_kg=tuple(size * per for size in sorted(set(entry.dumbbells))))
    if entry.kettlebells is not None:
        gym = replace(gym, kettlebells_kg=tuple(size * per for size in sorted(set(entry.kettlebells))))
    if entry.bars is not None:
        gym = replace(gym, bars=tuple(Bar(kind=each.equipment, kg=each.weight * per) for each in entry.bars))
    if entry.plates is not None:
        sizes = sorted({each.weight for each in entry.plates}, reverse=True)
        counts = {size: sum(each.count for each in entry.plates if each.weight == size) for size in sizes}
        gym = replace(gym, unit=unit, plates=tuple(Plate(kg=size * per, count=n) for size, n in counts.items()))
    if entry.machines is not None:
        stacks = (
            Stack(machine=m.equipment, step_kg=m.step * per, top_kg=m.max and m.max * per) for m in entry.machines
        )
        gym = replace(gym, stacks=tuple(stacks))
    return gym
