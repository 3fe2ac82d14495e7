"""Which recordings are the same workout. docs/history.md states the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from itertools import islice

from app.training.calendar import Calendar
from app.training.sports import Sport, family
from app.training.workouts import Recording

OVERLAP_ACROSS_SOURCES = 0.5  # of the shorter
OVERLAP_IN_ONE_SOURCE = 0.9  # of the longer
NEAR_START_S = 15 * 60
DURATION_TOLERANCE = 0.25
LONGEST_LIFTING_S = 6 * 3600  # beyond this, a timer was left running
JOINED_WITHIN_DAYS = 1
_NEIGHBOURS = 20  # bounds the work on a file that puts thousands of workouts in one hour
_EPOCH = datetime(1970, 1, 1)

type Pairs = Sequence[tuple[str, str]]


@dataclass(eq=False, slots=True)
class Placed:
    """A recording on the person's calendar, and the group that it is in so far."""

    recording: Recording
    id: str
    day: date
    clock: time | None
    duration_s: float | None
    families: frozenset[Sport]  # as recorded and as corrected, since a copy may come under either
    group: list["Placed"] = field(default_factory=list)
    doubts: list["Placed"] = field(default_factory=list)

    @classmethod
    def of(cls, recording: Recording, calendar: Calendar, corrected: Sport | None = None) -> "Placed":
        day, clock = recording.rough_day, recording.clock
        if recording.instant is not None and (recording.day is None or clock is None):
            local = calendar.local(recording.instant)
            if recording.day in (None, local.date()):  # else the person was in some other zone
                day, clock = local.date(), local.time()
        runaway = recording.sport == "strength" and (recording.duration_s or 0) > LONGEST_LIFTING_S
        families = frozenset((family(recording.sport), family(corrected or recording.sport)))
        placed = cls(recording, recording.id, day, clock, None if runaway else recording.duration_s or None, families)
        placed.group.append(placed)
        return placed

    @property
    def origin(self) -> tuple[str, str | None]:
        return self.recording.source, self.recording.app

    def on_wall(self) -> float | None:
        return None if self.clock is None else (datetime.combine(self.day, self.clock) - _EPOCH).total_seconds()

    def in_utc(self) -> float | None:
        return None if self.recording.instant is None else self.recording.instant.timestamp()


def match(
    recordings: Iterable[Recording], calendar: Calendar, joined: Pairs, apart: Pairs, sports: Mapping[str, Sport]
) -> list[list[Placed]]:
    """Group recordings into workouts. What the person joined, split or named the sport of outranks the rules."""
    placed = sorted(
        (Placed.of(each, calendar, sports.get(each.id) if sports else None) for each in recordings),
        key=lambda each: each.id,
    )
    by_id = {each.id: each for each in placed}
    separate = {frozenset(pair) for pair in apart}
    copies = [(each.id, each.recording.copy_of) for each in placed if each.recording.copy_of]
    for one, other in [*joined, *copies]:
        a, b = by_id.get(one), by_id.get(other)
        # Once an edit has moved them days apart they are two, or the count would depend on the range asked for.
        if a and b and abs((a.day - b.day).days) <= JOINED_WITHIN_DAYS and frozenset((one, other)) not in separate:
            _unite(a, b)
    _match_by_clock(placed, separate)
    _match_by_day(placed, separate)
    return [each.group for each in placed if each.group[0] is each]


def _match_by_clock(placed: list[Placed], separate: set[frozenset[str]]) -> None:
    pairs = dict.fromkeys([*_nearby(placed, Placed.in_utc), *_nearby(placed, Placed.on_wall)])
    scored = [(score, a, b) for a, b in pairs if (score := _likeness(a, b))]
    for _, a, b in sorted(scored, key=lambda each: -each[0]):
        if _split(a, b, separate):
            continue
        if _can_share(a, b):
            _unite(a, b)
        elif a.origin == b.origin:
            _doubt(a, b)


def _nearby(placed: list[Placed], start_of: Callable[[Placed], float | None]) -> Iterator[tuple[Placed, Placed]]:
    """Pairs of one sport where the second starts before the first is over."""
    timed = sorted(((start, each) for each in placed if (start := start_of(each)) is not None), key=lambda x: x[0])
    for index, (start, a) in enumerate(timed):
        for later, b in timed[index + 1 : index + 1 + _NEIGHBOURS]:
            if later - start > max(a.duration_s or 0, NEAR_START_S):
                break
            if a.families & b.families:
                yield a, b


def _likeness(a: Placed, b: Placed) -> float:
    """Above 0 if the two are one workout by their times; higher is a better fit."""
    if (gap := _gap(a, b)) is None:
        return 0
    if a.duration_s is None or b.duration_s is None:
        if a.origin == b.origin:
            # The same export twice, once from a spreadsheet that dropped the seconds.
            return float(abs(gap) < 60 and bool(a.recording.lifts) and a.recording.lifts == b.recording.lifts)
        return 1 / (2 + abs(gap) / 60) if abs(gap) <= NEAR_START_S else 0
    overlap = min(a.duration_s, gap + b.duration_s) - max(0, gap)
    shorter, longer = sorted((a.duration_s, b.duration_s))
    needed = OVERLAP_IN_ONE_SOURCE * longer if a.origin == b.origin else OVERLAP_ACROSS_SOURCES * shorter
    return overlap / longer if overlap >= needed else 0


def _gap(a: Placed, b: Placed) -> float | None:
    """Seconds from one start to the other: in UTC where both know it, which holds on any trip."""
    for start_of in (Placed.in_utc, Placed.on_wall):
        first, second = start_of(a), start_of(b)
        if first is not None and second is not None:
            return second - first
    return None


def _can_share(a: Placed, b: Placed) -> bool:
    """A source appears twice in a workout only as two devices on one outing. Two things told to us stay two."""
    return all(
        one.recording.source != "spotter" and _likeness(one, other)
        for one in a.group
        for other in b.group
        if one.origin == other.origin
    )


def _match_by_day(placed: list[Placed], separate: set[frozenset[str]]) -> None:
    """Without a clock time, only a sole candidate of about the same length is the same workout."""
    days: dict[tuple[date, str], list[Placed]] = defaultdict(list)
    for each in placed:
        if each.group[0] is each:
            for sport in sorted(each.families):
                days[each.day, sport].append(each)
    for workouts in days.values():
        for a in islice((each for each in workouts if _untimed(each)), _NEIGHBOURS):
            rivals = _rivals(a, workouts, separate)
            sure = len(rivals) == 1 and _length(a) and _length(rivals[0])
            if sure and len(_rivals(rivals[0], workouts, separate)) == 1:
                _unite(a, rivals[0])
            else:
                for b in rivals:
                    _doubt(a, b)


def _rivals(a: Placed, workouts: list[Placed], separate: set[frozenset[str]]) -> list[Placed]:
    """The day's other workouts that could be this one, for all that is known of their lengths."""
    origins = {each.origin for each in a.group}
    groups = {
        id(b.group): b
        for b in workouts
        if (_untimed(a) or _untimed(b))
        and origins.isdisjoint(each.origin for each in b.group)
        and not _split(a, b, separate)
        and _about_as_long(_length(a), _length(b))
    }
    return list(groups.values())


def _untimed(placed: Placed) -> bool:
    return all(each.clock is None for each in placed.group)


def _length(placed: Placed) -> float | None:
    return next((each.duration_s for each in placed.group if each.duration_s), None)


def _about_as_long(one: float | None, other: float | None) -> bool:
    return one is None or other is None or abs(one - other) <= DURATION_TOLERANCE * max(one, other)


def _split(a: Placed, b: Placed, separate: set[frozenset[str]]) -> bool:
    return any(frozenset((one.id, other.id)) in separate for one in a.group for other in b.group)


def _unite(a: Placed, b: Placed) -> None:
    if a.group is not b.group:
        a.group.extend(b.group)
        for each in b.group:
            each.group = a.group


def _doubt(a: Placed, b: Placed) -> None:
    a.doubts.append(b)
    b.doubts.append(a)
