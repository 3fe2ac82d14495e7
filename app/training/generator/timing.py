"""Fitting exercises into the time there is, and putting them in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from app.training.exercises import MUSCLE_GROUPS
from app.training.generator.dosing import DosedExercise, SessionPart, seconds_for, warmup_sets
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import area_of
from app.training.routines import Prescription
from app.training.values import value

# The most exercises, working sets, and working sets for one muscle.
_VOLUME_LIMITS = {"beginner": (7, 18, 8), "intermediate": (8, 25, 11), "advanced": (10, 30, 14)}
_ORDER: dict[SessionPart, int] = {"main": 0, "secondary": 1, "accessory": 2, "preventive": 5}
_ARMS_ORDER, _TRUNK_ORDER = 3, 4
_CHANGEOVER_SECONDS = 15
_HEAVY_REPS, _HEAVY_REST = 6, 180


@value
class SessionExercise:
    dosed: DosedExercise
    part: SessionPart
    reason: str
    trunk: bool = False
    leads: bool = False  # it works the one muscle that was asked for, so it comes before bigger lifts

    @property
    def prescription(self) -> Prescription:
        return self.dosed.prescription

    @property
    def heavy(self) -> bool:
        return bool(self.prescription.weight_kg) and (self.prescription.top_reps or 99) <= _HEAVY_REPS

    def changed(self, prescription: Prescription) -> "SessionExercise":
        return replace(self, dosed=replace(self.dosed, prescription=prescription))


@value
class SessionPace:
    most_sets: int = 5
    most_rest: int = 300
    most_warmups: int = 5
    supersets: bool = False


_PACES = (
    SessionPace(),
    SessionPace(most_sets=3, most_rest=90, most_warmups=3, supersets=True),
    SessionPace(most_sets=2, most_rest=60, most_warmups=1, supersets=True),
)


def fit_to_time(
    wanted: Sequence[SessionExercise], preventive: Sequence[SessionExercise], minutes: float, lifter: Lifter
) -> tuple[list[SessionExercise], SessionPace]:
    """The most needed exercises that fit, at the most restful pace that leaves none of the first four out."""

    def fits(items: Sequence[SessionExercise], pace: SessionPace) -> bool:
        return minutes_for(arrange(items, pace, lifter), minutes) <= minutes

    first = wanted[:4]
    pace = next((each for each in _PACES if fits([*first, *preventive], each)), _PACES[-1])
    chosen = [wanted[0]]
    for item in (*wanted[1:3], *preventive[:1], *wanted[3:4], *preventive[1:], *wanted[4:]):
        if fits([*chosen, item], pace) and (item.part == "preventive" or _within_limits([*chosen, item], lifter)):
            chosen.append(item)
    return chosen, pace


def arrange(items: Sequence[SessionExercise], pace: SessionPace, lifter: Lifter) -> list[SessionExercise]:
    """Big lifts first and the trunk last, so that it is fresh for them. With warm-up sets, at this pace."""
    warm: set[str] = set()
    paced = []
    for each in sorted(items, key=_position):
        written, warmups = each.prescription, warmup_sets(each.dosed, warm, lifter)
        # A heavy lift keeps enough rest and warming up, however short the time.
        most_rest = max(pace.most_rest, _HEAVY_REST) if each.heavy else pace.most_rest
        most_warmups = max(pace.most_warmups, 3) if each.heavy else pace.most_warmups
        sets, rest = min(written.set_count, pace.most_sets), min(written.rest_seconds or 0, most_rest)
        written = replace(written, set_count=sets, rest_seconds=rest, warmup_sets=min(warmups, most_warmups))
        paced.append(each.changed(written))
        if each.dosed.exercise.compound:
            warm.add(area_of(each.dosed.exercise))
    return _pair_supersets(paced) if pace.supersets else paced


def warmup_minutes(minutes: float) -> int:
    return 5 if minutes > 30 else 3 if minutes >= 15 else 2


def minutes_for(items: Sequence[SessionExercise], minutes: float) -> float:
    return warmup_minutes(minutes) + sum(seconds_for(each.prescription, each.dosed.exercise) for each in items) / 60


def _position(item: SessionExercise) -> int:
    if item.leads:
        return -1
    if item.part != "accessory":
        return _ORDER[item.part]
    arms = set(item.dosed.exercise.primary) <= set(MUSCLE_GROUPS["arms"])
    return _TRUNK_ORDER if item.trunk else _ARMS_ORDER if arms else _ORDER[item.part]


def _within_limits(items: Sequence[SessionExercise], lifter: Lifter) -> bool:
    exercises, sets, sets_a_muscle = _VOLUME_LIMITS[lifter.experience]
    counted = [each for each in items if each.part != "preventive"]
    by_muscle = Counter[str]()
    for each in counted:
        by_muscle.update(dict.fromkeys(each.dosed.exercise.primary[:1], each.prescription.set_count))
    total = sum(each.prescription.set_count for each in counted)
    return len(counted) <= exercises and total <= sets and max(by_muscle.values(), default=0) <= sets_a_muscle


def _pair_supersets(items: Sequence[SessionExercise]) -> list[SessionExercise]:
    left, labels = list(items), iter(ascii_uppercase)
    done: list[SessionExercise] = []
    while left:
        first = left.pop(0)
        if left and _can_superset(first, left[0]):
            second, label = left.pop(0), next(labels)
            sets = min(first.prescription.set_count, second.prescription.set_count)
            one = replace(first.prescription, superset=label, set_count=sets, rest_seconds=_CHANGEOVER_SECONDS)
            done += [first.changed(one), second.changed(replace(second.prescription, superset=label, set_count=sets))]
        else:
            done.append(first)
    return done


def _can_superset(first: SessionExercise, second: SessionExercise) -> bool:
    """Neither is heavy, neither tires what the other needs, and they do not need the same bar."""
    one, other = first.dosed.exercise, second.dosed.exercise
    shared = {*one.primary} & {*other.primary, *other.secondary} | {*other.primary} & {*one.secondary}
    heavy = any(each.heavy or each.prescription.top_set for each in (first, second))
    return not (heavy or shared or "barbell" in one.equipment & other.equipment)
