"""The one reading of each lift's history, whichever app recorded it and however that app spells it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from datetime import date, timedelta
from itertools import zip_longest

from app.training.duplicates import without_duplicates
from app.training.exercise_names import is_assisted
from app.training.exercises import Catalogue, Exercise, Placement
from app.training.strength.doubts import Doubt, find_doubts
from app.training.strength.loads import moved_kg, tonnage_factor
from app.training.strength.one_rep_max import SAME_KG, least_max
from app.training.values import value
from app.training.workouts import Lift, Set, Workout

BREAK = timedelta(days=42)  # after this long away, a lift starts afresh
IN_TRAINING = timedelta(days=90)  # a lift that was not done for longer has been given up
LOOK_BACK = timedelta(days=365)
_LIGHT_DAY = 0.85  # of the two workouts before
_WARM_UP = 0.75  # of the top weight


@value
class Performance:
    """One exercise in one workout, without the sets that are marked as warm-ups."""

    workout_id: str
    day: date
    sets: tuple[Set, ...]  # those that are believed
    doubts: tuple[Doubt, ...] = ()  # the others
    tonnage_kg: float = 0  # of them all
    confirmed: tuple[Set, ...] = ()  # by the person, and so never in doubt

    @property
    def all_sets(self) -> tuple[Set, ...]:
        return (*self.sets, *(each.set for each in self.doubts))

    @property
    def unconfirmed(self) -> tuple[Set, ...]:
        """Large changes that have not been repeated."""
        return tuple(each.set for each in self.doubts if each.kind == "large_change")


@value
class LiftLog:
    """A lift's workouts of some days, before any is judged. A summary leaves out those that change no answer."""

    placement: Placement  # of the latest
    names: dict[str, int]  # how often each was used, the earliest first
    logged: tuple[Performance, ...]
    left_out: int = 0
    estimates_left_out: tuple[date, ...] = ()  # the days of those among them that have a set for a 1RM
    # The meaning of its weights has changed with its name, so what was left out may matter after all.
    unreliable: bool = False


type LiftLogs = dict[str, LiftLog]  # by exercise id, the earliest first


@value
class LiftHistory:
    placement: Placement
    names: tuple[str, ...]  # as the person logged it: the most used first, and of equals the earliest
    logged: tuple[Performance, ...]  # every workout that is not left out, oldest first
    # Those that show where the lift stands: no light day, and none whose top set is in doubt.
    performances: tuple[Performance, ...] = ()
    # Workouts of the days asked about that a summary only counted, and those of them that have a set for a 1RM.
    left_out: int = 0
    estimates_left_out: int = 0

    @property
    def id(self) -> str:
        return self.placement.id

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def workout_count(self) -> int:
        return len(self.logged) + self.left_out

    @property
    def latest(self) -> Performance:
        return self.performances[-1]

    @property
    def exercise(self) -> Exercise | None:
        return self.placement.exercise

    @property
    def assisted(self) -> bool:
        return is_assisted_lift(self.placement)

    def only(self, keep: Callable[[Performance], bool]) -> "LiftHistory | None":
        """These workouts alone, with light days judged among them. None if there is none."""
        kept = tuple(filter(keep, self.logged))
        return _with_performances(replace(self, logged=kept)) if kept else None


def lift_histories(workouts: Iterable[Workout], catalogue: Catalogue) -> dict[str, LiftHistory]:
    """By exercise id, from workouts that are given oldest first. Each has a performance to go by."""
    lifts = logged_lifts(without_duplicates(list(workouts), catalogue), catalogue)
    return {id: lift for id, lift in lifts.items() if lift.performances}


def logged_lifts(workouts: Iterable[Workout], catalogue: Catalogue) -> dict[str, LiftHistory]:
    """The same, and also possible duplicates and the lifts whose every set is in doubt. Never a watch's guesses."""
    return {id: history_of(log) for id, log in lift_logs(workouts, catalogue).items()}


def lift_logs(workouts: Iterable[Workout], catalogue: Catalogue, ids: Container[str] | None = None) -> LiftLogs:
    """Of these lifts, or of all."""
    done: dict[str, list[Performance]] = defaultdict(list)
    names: dict[str, dict[str, int]] = defaultdict(dict)
    placements: dict[str, Placement] = {}
    for workout in (each for each in workouts if not each.sets_guessed):
        today: dict[str, list[Lift]] = defaultdict(list)
        for lift in workout.lifts:
            placement = catalogue.place(lift)
            id = placement.id
            if (ids is None or id in ids) and any(map(_counts, lift.sets)):
                placements[id] = placement
                name = placement.name if lift.name == id else lift.name
                names[id][name] = names[id].get(name, 0) + 1
                today[id].append(lift)
        for id, lifts in today.items():
            done[id].append(_performance(workout, id, lifts, catalogue))
    return {id: LiftLog(placement=each, names=names[id], logged=tuple(done[id])) for id, each in placements.items()}


def history_of(log: LiftLog) -> LiftHistory:
    return _with_performances(with_doubts(log))


def with_doubts(log: LiftLog) -> LiftHistory:
    """Without `performances`, which records and doubts do not need."""
    logged = log.logged
    if not is_assisted_lift(log.placement):
        found = find_doubts([each.sets for each in logged], [each.confirmed for each in logged], log.placement.exercise)
        logged = tuple(_doubting(done, doubts) if doubts else done for done, doubts in zip(logged, found, strict=True))
    return LiftHistory(
        placement=log.placement,
        names=tuple(sorted(log.names, key=lambda name: -log.names[name])),
        logged=logged,
        left_out=log.left_out,
        estimates_left_out=len(log.estimates_left_out),
    )


def is_assisted_lift(placement: Placement) -> bool:
    return placement.exercise.assisted if placement.exercise else is_assisted(placement.name)


def is_no_light_day(history: LiftHistory, done: Performance, before: Performance) -> bool:
    """Whatever came earlier than the workout just before, as long as neither of the two has a set in doubt."""
    return done.day - before.day > BREAK or _moved(history, done) >= _LIGHT_DAY * _moved(history, before) - SAME_KG


def lifting_days(workouts: Iterable[Workout]) -> list[date]:
    """A day for each workout that was lifting, whether or not its sets are known."""
    return [each.day for each in workouts if each.sport == "strength" or any(each.working_sets())]


def top_sets(history: LiftHistory, done: Performance) -> list[Set]:
    """The sets at a workout's hardest weight. Lighter ones lead up to them or back off from them."""
    straight = [each for each in done.sets if each.reps and each.kind != "drop"] or done.sets
    hardest = (min if history.assisted else max)(each.weight_kg or 0 for each in straight)
    return [each for each in straight if abs((each.weight_kg or 0) - hardest) <= SAME_KG]


def has_one_top_set(history: LiftHistory, done: Performance) -> bool:
    """Whether its weight was reached in only one of several sets, and so is too much for them all."""
    return len(top_sets(history, done)) == 1 < sum(each.kind != "drop" for each in done.sets)


def set_count(history: LiftHistory, done: Performance) -> int:
    """The top sets or, around a single one, every set that is neither a drop set nor an unmarked warm-up."""
    top = top_sets(history, done)
    if len(top) > 1:
        return len(top)
    first, least = done.sets.index(top[0]), _WARM_UP * _moved(history, done)
    ramp = [each for each in done.sets[:first] if moved_kg(history.exercise, each.weight_kg or 0) >= least]
    return sum(each.kind != "drop" for each in (*ramp, *done.sets[first:]))


def standard_tonnage_kg(lift: Lift, catalogue: Catalogue) -> float:
    """The same for the same sets from every source. For an unknown exercise the source's own has to do."""
    if (exercise := catalogue.place(lift).exercise) is None:
        return lift.tonnage_kg
    lifted = sum([(each.weight_kg or 0) * (each.reps or 0) for each in lift.sets if not each.warmup])
    return lifted * tonnage_factor(exercise)


def _performance(workout: Workout, id: str, lifts: list[Lift], catalogue: Catalogue) -> Performance:
    return Performance(
        workout_id=workout.id,
        day=workout.day,
        sets=tuple([each for lift in lifts for each in lift.sets if _counts(each)]),
        tonnage_kg=sum([standard_tonnage_kg(lift, catalogue) for lift in lifts]),
        confirmed=tuple([each for lift in workout.confirmed if catalogue.place(lift).id == id for each in lift.sets]),
    )


def _counts(each: Set) -> bool:
    """A hold or a carry is work too, though it has no reps."""
    return not each.warmup and bool(each.reps or each.seconds or each.distance_m)


def _doubting(done: Performance, doubts: list[Doubt]) -> Performance:
    doubted = [each.set for each in doubts]
    return replace(done, sets=tuple(each for each in done.sets if each not in doubted), doubts=tuple(doubts))


def _with_performances(history: LiftHistory) -> LiftHistory:
    believed = [(each, _moved(history, each)) for each in history.logged if each.sets]
    kept: list[tuple[Performance, float]] = []
    for (done, kg), following in zip_longest(believed, believed[1:]):
        # What is left beside a doubted set may be no more than its warm-up.
        if done.doubts and kept and kg <= kept[-1][1]:
            continue
        if len(kept) >= 2 and done.day - kept[-1][0].day <= BREAK:
            light = _LIGHT_DAY * min(before for _, before in kept[-2:]) - SAME_KG
            twice_running = following is not None and following[1] < light
            if kg < light and not twice_running and not _as_strong(history, done, kept[-1][0]):
                continue
        kept.append((done, kg))
    return replace(history, performances=tuple(each for each, _ in kept))


def _as_strong(history: LiftHistory, done: Performance, other: Performance) -> bool:
    """Less weight for so many more reps is no light day."""

    def best(one: Performance) -> float:
        kg = _moved(history, one)
        return max(least_max(replace(each, weight_kg=kg)) for each in top_sets(history, one))

    return best(done) >= best(other)


def _moved(history: LiftHistory, done: Performance) -> float:
    return moved_kg(history.exercise, top_sets(history, done)[0].weight_kg or 0)
