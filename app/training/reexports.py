"""Knowing a workout again in a later export, whose wall-clock times follow the zone that the phone was in."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from math import isclose
from typing import NamedTuple

from app.training.workouts import Lift, Recording, Set

MAX_SHIFT = timedelta(hours=14)
_QUARTER_HOUR = 15
# An app that was switched to other units rounds its figures anew.
_WEIGHT_TOLERANCE_KG = 0.05
_DISTANCE_TOLERANCE = 0.01
_NEIGHBOURS = 10  # bounds the work on a file of thousands of equal workouts

type Versions = Mapping[str, Sequence[Recording]]  # by key, as each file had it, the latest first


class _Candidate(NamedTuple):
    """A stored workout that an arriving one may be. Of two with one shift, the lesser fits better."""

    shift: timedelta
    edited: bool
    age: int  # of the version that fits
    gap: timedelta  # the shift to the second
    arriving: str
    stored: str


def with_known_keys(arriving: Sequence[Recording], stored: Versions) -> list[Recording]:
    """A file's recordings, each under the key that its workout already has, if it has one."""
    keys = _match(arriving, stored)
    taken = set(keys.values())
    used = {*stored, *(each.key for each in arriving)}
    for key in (each.key for each in arriving if each.key in taken and each.key not in keys):
        # Its key belongs to a workout that began then in another zone.
        keys[key] = next(free for number in count(2) if (free := f"{key}#{number}") not in used)
        used.add(keys[key])
    return [replace(each, key=keys[each.key]) if each.key in keys else each for each in arriving]


def stored_twice(files: Sequence[Collection[str]], stored: Versions) -> list[list[str]]:
    """The keys of each workout that has several, the latest file's last. `files` has their keys, oldest file first."""
    groups: dict[str, list[str]] = {}
    seen: set[str] = set()
    for keys in files:
        new = [stored[key][-1] for key in sorted(keys) if key in stored and key not in seen]
        gone = {
            first: [version for key in group for version in stored[key]]
            for first, group in groups.items()
            if not any(key in keys for key in group)
        }
        firsts = _match(new, gone)
        for each in new:
            groups.setdefault(firsts.get(each.key, each.key), []).append(each.key)
        seen.update(keys)
    several = (group for group in groups.values() if len(group) > 1)
    return [_by_latest_file(group, files) for group in several if not _in_one_file(group, files)]


def same_sets(one: Sequence[Lift], other: Sequence[Lift]) -> bool:
    distances = (
        isclose(a.distance_m or 0, b.distance_m or 0, rel_tol=_DISTANCE_TOLERANCE) for a, b in _pairs(one, other)
    )
    return _counts(one) == _counts(other) and not weights_differ(one, other) and all(distances)


def weights_differ(one: Sequence[Lift], other: Sequence[Lift]) -> bool:
    return any(abs((a.weight_kg or 0) - (b.weight_kg or 0)) > _WEIGHT_TOLERANCE_KG for a, b in _pairs(one, other))


def _in_one_file(group: list[str], files: Sequence[Collection[str]]) -> bool:
    return any(sum(key in keys for key in group) > 1 for keys in files)


def _by_latest_file(group: list[str], files: Sequence[Collection[str]]) -> list[str]:
    return sorted(group, key=lambda key: [key in keys for keys in reversed(files)])


def _match(arriving: Sequence[Recording], stored: Versions) -> dict[str, str]:
    """Arriving keys to stored ones.

    A zone moves a whole file, so the shift that explains most workouts goes first. Moved by 13 hours, Monday's workout
    is nearer to an equal one of Tuesday than to itself.
    """
    candidates = list(_candidates(arriving, stored)) if stored else []
    fitting = {(each.shift, each.age, each.arriving) for each in candidates}
    explained = Counter((shift, age) for shift, age, _ in fitting)
    keys: dict[str, str] = {}
    taken: set[str] = set()
    for each in sorted(candidates, key=lambda each: (-explained[each.shift, each.age], abs(each.shift), each)):
        if each.arriving not in keys and each.stored not in taken:
            keys[each.arriving] = each.stored
            taken.add(each.stored)
    return keys


class _Version(NamedTuple):
    start: datetime
    age: int
    key: str
    recording: Recording


def _candidates(arriving: Sequence[Recording], stored: Versions) -> Iterator[_Candidate]:
    """Those that began at the same time, whatever was edited since, and equal ones that a zone could have moved."""
    by_start: defaultdict[Hashable, list[_Version]] = defaultdict(list)
    by_outline: defaultdict[Hashable, list[_Version]] = defaultdict(list)
    for version in sorted(_versions(stored), key=lambda each: each.start):
        by_start[version.recording.app, version.start].append(version)
        by_outline[_outline(version.recording, version.start)].append(version)
    for each, start in _with_starts(arriving):
        alike = by_outline.get(_outline(each, start), [])
        at = bisect(alike, start, key=lambda version: version.start)
        for version in alike[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]:
            shift = start.replace(second=0) - version.start.replace(second=0)  # spreadsheets drop seconds
            if abs(shift) <= MAX_SHIFT and same_sets(each.lifts, version.recording.lifts):
                yield _Candidate(shift, False, version.age, abs(start - version.start), each.key, version.key)
        for version in by_start.get((each.app, start), [])[:_NEIGHBOURS]:
            yield _Candidate(timedelta(), True, version.age, timedelta(), each.key, version.key)


def _versions(stored: Versions) -> Iterator[_Version]:
    for key, versions in stored.items():
        for age, (each, start) in enumerate(_with_starts(versions)):
            yield _Version(start, age, key, each)


def _with_starts(recordings: Iterable[Recording]) -> Iterator[tuple[Recording, datetime]]:
    """Only those with nothing but a wall-clock time. An instant is the same in every zone."""
    for each in recordings:
        if each.instant is None and each.day is not None and each.clock is not None:
            yield each, datetime.combine(each.day, each.clock)


def _outline(recording: Recording, start: datetime) -> Hashable:
    """What another zone and other units leave exactly as it was."""
    return recording.app, recording.name, start.minute % _QUARTER_HOUR, _counts(recording.lifts)


def _counts(lifts: Sequence[Lift]) -> Hashable:
    return tuple((lift.name, tuple((each.reps, each.seconds) for each in lift.sets)) for lift in lifts)


def _pairs(one: Sequence[Lift], other: Sequence[Lift]) -> Iterator[tuple[Set, Set]]:
    """Each set beside the one in its place in the same exercise, where that has as many."""
    for a, b in zip(one, other, strict=False):
        if a.name == b.name and len(a.sets) == len(b.sets):
            yield from zip(a.sets, b.sets, strict=True)
