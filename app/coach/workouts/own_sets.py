"""Spotter's own sets.csv coming back: to the account that it left, or to one with the same apps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice

from app.coach.history import each_month
from app.engine.access import Export
from app.records import history
from app.records.months import CORRECTIONS
from app.training.matching import NEAR_START_S
from app.training.reexports import Versions, same_sets, with_known_keys
from app.training.workouts import Recording, Workout, recording_id
from app.vault.reading import Draft

# These bound the work on a file that puts thousands of workouts in one hour.
_NEIGHBOURS = 20
_MAX_PAIRS = 10_000


async def to_store(draft: Draft, export: Export, stored: Versions) -> list[Recording]:
    """The file's workouts, less those that the account has from elsewhere or has deleted.

    The others are joined to the ids that they had, which an app gives them again once it is connected.
    """
    held = await _held(draft, [each for each in export.recordings if each.key not in stored], export.ids)
    arriving = [each for each in export.recordings if each.key not in held]
    keyed = _with_known_keys(arriving, stored)
    ids = {each.key: known.id for each, known in zip(arriving, keyed, strict=True)}
    named = held | ids
    joined = ((ids[key], id) for key, id in export.ids.items() if key in ids)
    apart = ((named[a], named[b]) for a, b in _close_together(export.recordings) if a in ids or b in ids)
    await _correct(draft, joined, islice(apart, _MAX_PAIRS))
    return keyed


async def _correct(draft: Draft, joined: Iterable[tuple[str, str]], apart: Iterable[tuple[str, str]]) -> None:
    """What the person has said of a pair stands."""
    old = await draft.read(CORRECTIONS)
    said = {frozenset(pair) for pair in (*old.joined, *old.apart)}
    joins, splits = (tuple(pair for pair in pairs if frozenset(pair) not in said) for pairs in (joined, apart))
    if joins or splits:
        draft.put(CORRECTIONS, replace(old, joined=old.joined + joins, apart=old.apart + splits))


async def _held(draft: Draft, arriving: Sequence[Recording], ids: Mapping[str, str]) -> dict[str, str]:
    """By key, the id under which the account has a workout: the one in the file, or another with its start and sets."""
    by_id = {ids[each.key]: each for each in arriving if each.key in ids}
    by_start: defaultdict[tuple[date, time | None], list[Recording]] = defaultdict(list)
    for each in arriving:
        by_start[_minute(each.rough_day, each.clock)].append(each)
    listed = {*ids.values(), *(recording_id("import", key) for key in ids)}
    held = {by_id[id].key: id for id in by_id.keys() & (await draft.read(CORRECTIONS)).hidden}
    unlisted = []
    async for first, last in each_month(draft):
        for workout in await history.between(draft, first, last):
            parts = {part.id for part in workout.parts}
            held |= {by_id[id].key: id for id in parts & by_id.keys() if not _would_gain(workout, by_id[id])}
            if listed.isdisjoint(parts) and _minute(workout.day, workout.clock) in by_start:
                unlisted.append(workout)
    for workout in unlisted:
        free = (each for each in by_start[_minute(workout.day, workout.clock)][:_NEIGHBOURS] if each.key not in held)
        if twin := next((each for each in free if _has_the_sets(workout, each)), None):
            held[twin.key] = workout.id
    return held


def _would_gain(workout: Workout, recording: Recording) -> bool:
    """A watch brings its workout again, but not the sets that the person added to it."""
    return (not workout.lifts or workout.sets_guessed) and not _has_the_sets(workout, recording)


def _has_the_sets(workout: Workout, recording: Recording) -> bool:
    return same_sets(recording.lifts, [lift for lift in workout.lifts if lift.sets])


def _minute(day: date, clock: time | None) -> tuple[date, time | None]:
    return day, clock and time(clock.hour, clock.minute)


def _with_known_keys(arriving: Sequence[Recording], stored: Versions) -> list[Recording]:
    """An id changes when a better source joins its workout. Only then does a start tell which workout it is."""
    keys = {each.key for each in arriving}
    new = [each for each in arriving if each.key not in stored]
    gone = {key: versions for key, versions in stored.items() if key not in keys}
    keyed = {each.key: known for each, known in zip(new, with_known_keys(new, gone), strict=True)}
    return [keyed.get(each.key, each) for each in arriving]


def _close_together(workouts: Sequence[Recording]) -> Iterator[tuple[str, str]]:
    """The keys of those that would be taken for one by their starts, though the file has them as two."""
    timed = sorted((datetime.combine(each.rough_day, each.clock), each.key) for each in workouts if each.clock)
    for at, (start, key) in enumerate(timed):
        near = timed[at + 1 : at + 1 + _NEIGHBOURS]
        yield from ((key, other) for later, other in near if later - start <= timedelta(seconds=NEAR_START_S))
