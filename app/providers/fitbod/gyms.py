"""Fitbod's gyms among the person's own. A sync applies what changed in Fitbod, so edits made here stay."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from app.errors import BadInput
from app.providers.fitbod.api.gyms import ListedGym
from app.records.gyms import GYMS, MAX_GYMS
from app.records.profile import PROFILE
from app.training.exercises import Equipment, equipment_named
from app.training.gyms import BAR_OF_LOAD, Gym
from app.training.ids import derived_id
from app.training.units import WeightUnit
from app.vault.reading import Draft
from app.vault.records import Record

AS_LISTED = Record("fitbod_gyms", dict[str, Gym])  # by id, as of the last sync
_MAX_UNPLACED = 100


def gym_id(listed: ListedGym) -> str:
    return derived_id("gym", f"fitbod:{listed.key}")


def equipment_of(name: str) -> Equipment | None:
    with suppress(BadInput):
        return equipment_named(name)
    return None


async def store(draft: Draft, listed: Sequence[ListedGym]) -> None:
    await draft.drop_if_damaged(AS_LISTED)
    gyms, before = await draft.read(GYMS), await draft.read(AS_LISTED)
    usual = (await draft.read(PROFILE)).display_units.weight
    now = {gym_id(each): _gym(each, usual) for each in listed[:MAX_GYMS]}
    saved = [each for each in gyms.saved if each.source != "fitbod"]
    for id, theirs in now.items():
        ours = gyms.find(id)
        if ours or id not in before:  # otherwise it was deleted here
            gym = _merged(ours, before.get(id, theirs), theirs) if ours else theirs
            saved.append(replace(gym, name=_free(gym.name, saved)))
    draft.put(GYMS, replace(gyms, saved=tuple(saved)))
    draft.put(AS_LISTED, now)


def _gym(listed: ListedGym, usual: WeightUnit) -> Gym:
    meanings = {name: equipment_of(name) for name in listed.equipment.values()}
    held: set[Equipment] = {each for each in meanings.values() if each}
    return Gym(
        id=gym_id(listed),
        name=listed.name,
        source="fitbod",
        unit=listed.unit or usual,
        equipment=frozenset(held if held.isdisjoint(BAR_OF_LOAD.values()) else held | {"plates"}),
        unplaced=tuple(sorted(name for name, meaning in meanings.items() if not meaning)[:_MAX_UNPLACED]),
    )


def _merged(ours: Gym, was: Gym, now: Gym) -> Gym:
    return replace(
        ours,
        name=ours.name if now.name == was.name else now.name,
        unit=ours.unit if now.unit == was.unit or ours.plates else now.unit,
        equipment=(ours.equipment - (was.equipment - now.equipment)) | (now.equipment - was.equipment),
        unplaced=now.unplaced,
    )


def _free(name: str, others: Iterable[Gym]) -> str:
    taken = {each.name.casefold() for each in others}
    names = (name if n == 0 else f"{name} (Fitbod)" if n == 1 else f"{name} (Fitbod {n})" for n in count())
    return next(each for each in names if each.casefold() not in taken)
