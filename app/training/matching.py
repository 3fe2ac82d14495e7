"""Which recordings are the same workout. docs/history.md states the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from itertools import islice

from app.training.calendar import Calendar
from app.training.devices import has_logged_sets, is_from_device
from app.training.plausibility import is_too_long
from app.training.sports import Sport, family
from app.training.workouts import Recording

OVERLAP_ACROSS_SOURCES = 0.5  # of the shorter
OVERLAP_IN_ONE_SOURCE = 0.9  # of the longer
NEAR_START_S = 15 * 60
SAME_START_S = 60
DURATION_TOLERANCE, CLOSE_TOLERANCE = 0.25, 0.05
JOINED_WITHIN_DAYS = 1
FARTHEST_ZONE_S = 14 * 3600
ZONE_SLACK_S = 3 * 60
GYM_VISIT_SPORTS: frozenset[Sport] = frozenset({"hiit", "other"})  # what a watch may call lifting
_NEIGHBOURS = 20  # bounds the work on a file that puts thousands of workouts in one hour
_MAX_COMPARED = 10  # of a workout's recordings from one origin, which bounds the work on countless copies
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
    sport: Sport  # as corrected
    families: frozenset[Sport]  # as recorded and as corrected, since a copy may come under either
    group: "Group" = field(init=False)
    maybe_same: list["Placed"] = field(default_factory=list)

    @classmethod
    def of(cls, recording: Recording, calendar: Calendar, corrected: Sport | None = None) -> "Placed":
        day, clock = recording.rough_day, recording.clock
        if recording.instant is not None and (recording.day is None or clock is None):
            local = calendar.local(recording.instant)
            if recording.day in (None, local.date()):  # else the person was in some other zone
                day, clock = local.date(), local.time()
        sport = corrected or recording.sport
        runaway = is_too_long(sport, recording.distance_m, recording.duration_s)
        duration_s, families = recording.duration_s or None, frozenset((family(recording.sport), family(sport)))
        placed = cls(recording, recording.id, day, clock, None if runaway else duration_s, sport, families)
        placed.group = Group(members=[placed], sample=[placed])
        return placed

    def local_start(self) -> float | None:
        return None if self.clock is None else (datetime.combine(self.day, self.clock) - _EPOCH).total_seconds()

    def utc_start(self) -> float | None:
        return None if self.recording.instant is None else self.recording.instant.timestamp()


@dataclass(eq=False, slots=True)
class Group:
    """The recordings of one workout."""

    members: list[Placed]
    sample: list[Placed]  # the first of each origin, by which the rules judge it: all, unless a source repeats itself
    splits: frozenset[tuple[str, str]] = frozenset()  # ids: a member, and what the person split from it

    @property
    def first(self) -> Placed:
        return self.members[0]

    def is_kept_apart_from(self, other: "Group") -> bool:
        return any((theirs, ours) in other.splits for ours, theirs in self.splits)


def match(
    recordings: Iterable[Recording], calendar: Calendar, joined: Pairs, apart: Pairs, sports: Mapping[str, Sport]
) -> list[Group]:
    """Group recordings into workouts. What the person joined, split or named the sport of outranks the rules."""
    placed = sorted(
        (Placed.of(each, calendar, sports.get(each.id) if sports else None) for each in recordings),
        key=lambda each: each.id,
    )
    by_id = {each.id: each for each in placed}
    splits: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for one, other in apart:
        splits[one].append((one, other))
        splits[other].append((other, one))
    for each in placed if apart else ():
        each.group.splits = frozenset(splits[each.id])
    copies = [(each.id, each.recording.copy_of) for each in placed if each.recording.copy_of]
    for one, other in [*joined, *copies]:
        a, b = by_id.get(one), by_id.get(other)
        # Once an edit has moved them days apart they are two, or the count would depend on the range asked for.
        if a and b and abs((a.day - b.day).days) <= JOINED_WITHIN_DAYS and (one, other) not in splits[one]:
            _join(a, b)
    _match_by_clock(placed)
    _match_by_day(placed)
    _doubt_other_zones(placed)
    _doubt_unknown_sports(placed)
    return [each.group for each in placed if each.group.first is each]


def _match_by_clock(placed: list[Placed]) -> None:
    pairs = dict.fromkeys([*_nearby(placed, Placed.utc_start), *_nearby(placed, Placed.local_start)])
    scored = [(score, a, b) for a, b in pairs if (score := _time_match(a, b))]
    # Known sports first, so that an unknown one cannot tie a run to a ride.
    for _, a, b in sorted(scored, key=lambda each: (not _same_sport(each[1], each[2]), -each[0])):
        if a.group is b.group or a.group.is_kept_apart_from(b.group) or not (_same_sport(a, b) or _sports_agree(a, b)):
            continue
        if _can_join(a, b):
            _join(a, b)
        elif a.recording.origin == b.recording.origin:
            _mark_maybe_same(a, b)


def _nearby(placed: list[Placed], start_of: Callable[[Placed], float | None]) -> Iterator[tuple[Placed, Placed]]:
    """Pairs that may be of one sport, where the second starts before the first is over."""
    timed = sorted(((start, each) for each in placed if (start := start_of(each)) is not None), key=lambda x: x[0])
    for index, (start, a) in enumerate(timed):
        for later, b in timed[index + 1 : index + 1 + _NEIGHBOURS]:
            if later - start > max(a.duration_s or 0, NEAR_START_S):
                break
            if _same_sport(a, b) or _is_unknown_copy(a, b) or _is_unknown_copy(b, a):
                yield a, b


def _same_sport(a: Placed, b: Placed) -> bool:
    return bool(a.families & b.families) or _is_gym_visit(a, b) or _is_gym_visit(b, a) or _is_relabelled(a, b)


def _is_relabelled(a: Placed, b: Placed) -> bool:
    """Whether one is a file, and the other the same recording under the sport that the person gave it in an app."""
    one, other = a.recording, b.recording
    if not (one.is_device_file or other.is_device_file) or not (is_from_device(one) and is_from_device(other)):
        return False
    if {a.sport, b.sport} & {"multisport", "other"} or (gap := gap_s(a, b)) is None or abs(gap) > SAME_START_S:
        return False
    as_long = bool(a.duration_s and b.duration_s) and about_as_long(a.duration_s, b.duration_s, CLOSE_TOLERANCE)
    return as_long and (_as_far(a, b) or not (one.distance_m or other.distance_m))


def _is_gym_visit(watch: Placed, log: Placed) -> bool:
    """Whether a watch's cardio or HIIT could be this lifting. A cross-trainer has a distance, and is not."""
    part = watch.recording
    could_be = watch.sport in GYM_VISIT_SPORTS and (watch.sport == "hiit" or not part.distance_m)
    return (
        could_be
        and part.source != "spotter"
        and not has_logged_sets(part)
        and log.sport == "strength"
        and has_logged_sets(log.recording)
    )


def _is_unknown_copy(unknown: Placed, known: Placed) -> bool:
    """Whether a recording without a sport, such as a swim's TCX, began with this one."""
    if not _is_unknown(unknown) or (gap := gap_s(unknown, known)) is None or abs(gap) > SAME_START_S:
        return False
    # A first leg begins with its triathlon, and a warm-up on the cross-trainer with the lifting log.
    if known.sport == "multisport" or (known.sport == "strength" and unknown.recording.distance_m):
        return about_as_long(unknown.duration_s, known.duration_s)
    return True


def _is_unknown(placed: Placed) -> bool:
    return placed.sport == "other" and not has_logged_sets(placed.recording)


def _sports_agree(a: Placed, b: Placed) -> bool:
    """Whether the two groups have no known sports that differ."""
    ones, others = ([each for each in side.group.sample if not _is_unknown(each)] for side in (a, b))
    return not (ones and others) or any(_same_sport(one, other) for one in ones for other in others)


def _time_match(a: Placed, b: Placed) -> float:
    """Above 0 if the two are one workout by their times; higher is a better fit."""
    if (gap := gap_s(a, b)) is None:
        return 0
    if a.duration_s is None or b.duration_s is None:
        if a.recording.origin == b.recording.origin:
            # The same export twice, once from a spreadsheet that dropped the seconds.
            return float(abs(gap) < 60 and bool(a.recording.lifts) and a.recording.lifts == b.recording.lifts)
        return 1 / (2 + abs(gap) / 60) if abs(gap) <= NEAR_START_S else 0
    overlap = min(a.duration_s, gap + b.duration_s) - max(0, gap)
    shorter, longer = sorted((a.duration_s, b.duration_s))
    # Two files of one format may be a watch's and a bike computer's, each with pauses of its own.
    in_one_source = a.recording.origin == b.recording.origin and not a.recording.is_device_file
    needed = OVERLAP_IN_ONE_SOURCE * longer if in_one_source else OVERLAP_ACROSS_SOURCES * shorter
    return overlap / longer if overlap >= needed else 0


def gap_s(a: Placed, b: Placed) -> float | None:
    """Seconds from one start to the other: in UTC where both know it, which holds on any trip."""
    for start_of in (Placed.utc_start, Placed.local_start):
        first, second = start_of(a), start_of(b)
        if first is not None and second is not None:
            return second - first
    return None


def _can_join(a: Placed, b: Placed) -> bool:
    """One source may appear twice in a workout only if two devices recorded it. Two logged in chat stay two."""
    return all(
        one.recording.source != "spotter" and _time_match(one, other)
        for one in a.group.sample
        for other in b.group.sample
        if one.recording.origin == other.recording.origin
    )


def _match_by_day(placed: list[Placed]) -> None:
    """Without a clock time, only a sole candidate of about the same length is the same workout."""
    days: dict[tuple[date, str], list[Placed]] = defaultdict(list)
    for each in placed:
        if each.group.first is each:
            for sport in sorted(each.families):
                days[each.day, sport].append(each)
    for workouts in days.values():
        for a in islice((each for each in workouts if _untimed(each)), _NEIGHBOURS):
            candidates = _candidates(a, workouts)
            lengths = [_duration_s(each) for each in (a, *candidates)]
            sure = len(candidates) == 1 and all(lengths) and about_as_long(lengths[0], lengths[1])
            if sure and len(_candidates(candidates[0], workouts)) == 1:
                _join(a, candidates[0])
            else:
                for b in candidates:
                    _mark_maybe_same(a, b)


def _candidates(a: Placed, workouts: list[Placed]) -> list[Placed]:
    """The day's other workouts that could be this one, for all that is known of their lengths."""
    groups = {
        b.group: b
        for b in workouts
        if (_untimed(a) or _untimed(b))
        and _may_be_one(a, b)
        and (about_as_long(_duration_s(a), _duration_s(b)) or _as_far(a, b))
    }
    return list(groups.values())


def _doubt_other_zones(placed: list[Placed]) -> None:
    """Workouts as long as each other and whole hours apart may be one, of which a source has the wrong time zone."""
    timed = sorted(((start, each) for each in placed if (start := each.local_start())), key=lambda x: x[0])
    for index, (start, a) in enumerate(timed):
        for later, b in timed[index + 1 : index + 1 + _NEIGHBOURS]:
            if later - start > FARTHEST_ZONE_S + ZONE_SLACK_S:
                break
            hours = round((later - start) / 3600)
            shifted = hours and abs(later - start - hours * 3600) <= ZONE_SLACK_S
            if shifted and _alike(a, b) and _may_be_one(a, b) and not (_knows_utc(a) and _knows_utc(b)):
                _mark_maybe_same(a, b)


def _knows_utc(placed: Placed) -> bool:
    """A device's own clock is in no zone. What writes a TCX or GPX can give it the wrong one."""
    parts = (each.recording for each in placed.group.sample)
    return any(part.instant and is_from_device(part) and part.app in (None, "FIT") for part in parts)


def _doubt_unknown_sports(placed: list[Placed]) -> None:
    """A file without a sport may be a workout that the person logged with a rough time, or with none."""
    files = [each for each in placed if each.recording.is_device_file and all(map(_is_unknown, each.group.sample))]
    logs: dict[date, list[Placed]] = defaultdict(list)
    for each in placed if files else ():
        if each.sport != "multisport" and not any(is_from_device(other.recording) for other in each.group.sample):
            logs[each.day].append(each)
    for a in files:
        for b in logs[a.day][:_NEIGHBOURS]:
            as_long = a.duration_s and b.duration_s and about_as_long(a.duration_s, b.duration_s)
            lifting = b.sport == "strength" and a.recording.distance_m
            if as_long and not lifting and (_untimed(b) or _time_match(a, b)) and _may_be_one(a, b):
                _mark_maybe_same(a, b)


def _may_be_one(a: Placed, b: Placed) -> bool:
    return _origins(a).isdisjoint(_origins(b)) and not a.group.is_kept_apart_from(b.group)


def _alike(a: Placed, b: Placed) -> bool:
    timed = bool(a.duration_s and b.duration_s)
    return timed and _same_sport(a, b) and about_as_long(a.duration_s, b.duration_s, CLOSE_TOLERANCE)


def _origins(placed: Placed) -> set[tuple[str, str | None]]:
    return {each.recording.origin for each in placed.group.sample}


def _untimed(placed: Placed) -> bool:
    return all(each.clock is None for each in placed.group.sample)


def _duration_s(placed: Placed) -> float | None:
    return next((each.duration_s for each in placed.group.sample if each.duration_s), None)


def _as_far(a: Placed, b: Placed) -> bool:
    """People remember how far they went better than how long it took."""
    one, other = a.recording.distance_m, b.recording.distance_m
    return bool(one and other) and about_as_long(one, other, CLOSE_TOLERANCE)


def about_as_long(one: float | None, other: float | None, tolerance: float = DURATION_TOLERANCE) -> bool:
    """As far as is known."""
    return one is None or other is None or abs(one - other) <= tolerance * max(one, other)


def _join(a: Placed, b: Placed) -> None:
    """Into one group, with the members of `a` first. Only those of the smaller group move."""
    head, tail = a.group, b.group
    if head is tail:
        return
    sample, splits = _sample([*head.sample, *tail.sample]), head.splits | tail.splits
    if len(head.members) >= len(tail.members):
        kept, moved = head, tail
        kept.members.extend(moved.members)
    else:
        kept, moved = tail, head
        kept.members[:0] = moved.members
    kept.sample, kept.splits = sample, splits
    for each in moved.members:
        each.group = kept


def _sample(members: list[Placed]) -> list[Placed]:
    if len(members) <= _MAX_COMPARED:
        return members
    sample, seen = [], Counter[tuple[str, str | None]]()
    for each in members:
        seen[each.recording.origin] += 1
        if seen[each.recording.origin] <= _MAX_COMPARED:
            sample.append(each)
    return sample


def _mark_maybe_same(a: Placed, b: Placed) -> None:
    a.maybe_same.append(b)
    b.maybe_same.append(a)
