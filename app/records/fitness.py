"""Where thresholds, and what devices say of the athlete, are kept."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from app.training.endurance.fitness import DeviceFitness, SportThresholds
from app.training.endurance.thresholds import Threshold, Thresholds
from app.training.sources import SOURCES, Source, known_only, precedence
from app.training.sports import Sport
from app.vault.reading import Draft, Reader
from app.vault.records import Record

DEVICES = Record("device_fitness", dict[Source, DeviceFitness])
THRESHOLDS = Record("thresholds", tuple[Threshold, ...])

KEPT_OF_A_KIND = 400  # for each source; the oldest go first


async def thresholds(reader: Reader) -> Thresholds:
    return Thresholds(each for each in await reader.read(THRESHOLDS) if each.source in SOURCES)


async def device(reader: Reader) -> DeviceFitness:
    devices = known_only(await reader.read(DEVICES))
    best_last = sorted(devices, key=lambda source: -precedence(source).body)
    return reduce(DeviceFitness.updated, (devices[source] for source in best_last), DeviceFitness())


async def held_by(reader: Reader, source: Source) -> dict[Sport, SportThresholds]:
    return (await reader.read(DEVICES)).get(source, DeviceFitness()).by_sport or {}


async def store(draft: Draft, source: Source, fitness: DeviceFitness, reported: Iterable[Threshold] = ()) -> None:
    """Take what a device says now. Date a threshold as the device does, else today: only a change is kept."""
    await draft.drop_if_damaged(DEVICES)
    devices = await draft.read(DEVICES)
    draft.put(DEVICES, devices | {source: devices.get(source, DeviceFitness()).updated(fitness)})
    for each in reported:
        held = Thresholds(old for old in await draft.read(THRESHOLDS) if old.source == source)
        latest = held.entry(each.kind, each.since)
        if each.figure > 0 and not (latest and latest.figure == each.figure and latest.since <= each.since):
            await add_threshold(draft, replace(each, source=source))


async def add_threshold(draft: Draft, new: Threshold) -> None:
    """A second one of the same kind, source and day corrects the first."""
    stored = await draft.read(THRESHOLDS)
    others = [each for each in stored if (each.kind, each.source) != (new.kind, new.source)]
    alike = {each.since: each for each in (*stored, new) if (each.kind, each.source) == (new.kind, new.source)}
    draft.put(THRESHOLDS, (*others, *(alike[day] for day in sorted(alike)[-KEPT_OF_A_KIND:])))


async def forget(draft: Draft, source: Source) -> None:
    await draft.drop_if_damaged(DEVICES)
    draft.put(DEVICES, {name: each for name, each in (await draft.read(DEVICES)).items() if name != source})
    draft.put(THRESHOLDS, tuple(each for each in await draft.read(THRESHOLDS) if each.source != source))
