"""A whole session, or a substitute for one exercise. The same lifter and request always give the same answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.errors import BadInput
from app.training.exercises import Exercise
from app.training.generator import patterns
from app.training.generator.choosing import Choice, rank
from app.training.generator.dosing import LiftingGoal, SessionPart, prescribe
from app.training.generator.lifter import Lifter
from app.training.generator.patterns import Focus, Pattern
from app.training.generator.recovery import freshest, hard_effort_nearby, tired_muscles
from app.training.generator.timing import (
    SessionExercise,
    SessionPace,
    arrange,
    fit_to_time,
    minutes_for,
    warmup_minutes,
)
from app.training.recovery.readiness import VOLUME
from app.training.values import value

MAX_PREVENTIVE = 2
_MAX_SUBSTITUTES = 4


@value
class SessionRequest:
    goal: LiftingGoal | None = None  # None: general fitness, with each known lift in the rep range that it has
    focus: tuple[Focus, ...] = ()
    split: str | None = None
    minutes: float = 45
    avoid: frozenset[str] = frozenset()


@value
class Session:
    name: str
    items: tuple[SessionExercise, ...]
    minutes: int
    warmup_minutes: int
    reasons: tuple[str, ...]


def _require_no_stop(lifter: Lifter) -> None:
    if lifter.limits.stopped:
        raise BadInput("All training is stopped until a doctor has cleared it, so there is no workout to give.")


def generate(request: SessionRequest, lifter: Lifter) -> Session:
    _require_no_stop(lifter)
    focuses, reasons = request.focus, []
    if not focuses:
        focus, why = freshest(request.split, lifter)
        focuses, reasons = (focus,), [why]
    wanted = patterns.patterns_for(focuses)
    effort = hard_effort_nearby(lifter)
    if effort and any(each.for_legs for each in wanted):
        wanted = _with_less_leg_work(wanted)
        reasons.append(f"Leg work is eased for the {effort}.")
    elif _outgrew_squats(wanted, request, lifter):
        swapped = {patterns.SQUAT: patterns.LUNGE, patterns.LUNGE: patterns.SQUAT}
        wanted = [swapped.get(each, each) for each in wanted]
    items, unfilled = _fill_patterns(wanted, request, lifter)
    if not items:
        raise BadInput(
            f"Nothing for this focus is possible at {lifter.gym.name}, given dislikes, exclusions and injuries. "
            "Choose another focus or gym, or add equipment such as a band or dumbbells with save_gym."
        )
    chosen, pace = fit_to_time(items, list(_preventive(items, request, lifter)), request.minutes, lifter)
    session = arrange(_cut_back(chosen, pace, request, lifter) if lifter.volume < 1 else chosen, pace, lifter)
    minutes = round(minutes_for(session, request.minutes))
    if unfilled:
        reasons.append(f"No {' or '.join(unfilled)}: the gym, dislikes or an injury leave none.")
    if pace != SessionPace():
        reasons.append("To fit the time, rests are shorter, and there may be fewer sets and some supersets.")
    if lifter.volume < 1:
        reasons.append("It is cut back for today's readiness. For a routine to keep, give a later date.")
    elif minutes < 0.75 * request.minutes:
        enough = "more sets would tire more than they train at this level and focus"
        reasons.append(f"It ends early: {'little else is possible' if unfilled else enough}.")
    return Session(
        name=patterns.title_of(focuses),
        items=tuple(session),
        minutes=minutes,
        warmup_minutes=warmup_minutes(request.minutes),
        reasons=tuple(reasons),
    )


def substitutes(old: Exercise, request: SessionRequest, lifter: Lifter) -> list[SessionExercise]:
    """What could take one exercise's place, best first: its own family, then other work for its main muscle."""
    _require_no_stop(lifter)
    part: SessionPart = "accessory" if not old.compound else "main" if old.staple == 3 else "secondary"
    alike = [
        each
        for each in lifter.catalogue.exercises
        if each.trains_muscle == old.trains_muscle and each.kind in (old.kind, "strength") and each.id != old.id
    ]
    related = [each for each in alike if set(each.primary) & set(old.primary)]
    tiers = (
        [each for each in related if each.family == old.family and each.primary[0] == old.primary[0]],
        [each for each in related if each.compound == old.compound],
        related,
    )
    as_heavy = {each.id for each in related if old.ratio and (each.ratio or 0) >= old.ratio / 2}
    found: dict[str, Choice] = {}
    for tier in tiers:
        avoid = {old.id, *request.avoid, *found}
        for choice in rank(tier, part, request.goal, lifter, avoid=avoid, favours=as_heavy):
            found[choice.dosed.exercise.id] = choice
    if not found:
        raise BadInput(f"Nothing at {lifter.gym.name} can stand in for {old.name}. Leave it out, or try another gym.")
    items = [_item(each, f"In place of {old.name}", part, request, lifter) for each in found.values()]
    return [arrange([each], SessionPace(), lifter)[0] for each in items[:_MAX_SUBSTITUTES]]


def _cut_back(
    chosen: list[SessionExercise], pace: SessionPace, request: SessionRequest, lifter: Lifter
) -> list[SessionExercise]:
    """Without the least needed exercises, down to the share of a usual day's sets that readiness allows."""
    most_sets = lifter.volume * _sets_in(generate(request, replace(lifter, volume=1)).items)
    while len(chosen) > 1 and _sets_in(arrange(chosen, pace, lifter)) > most_sets:
        chosen = chosen[:-1]
    return chosen


def _sets_in(items: Sequence[SessionExercise]) -> int:
    return sum(each.prescription.set_count for each in items)


def _with_less_leg_work(wanted: Sequence[Pattern]) -> list[Pattern]:
    """Three leg exercises at most, and no lunges unless they are among the first two: they leave legs sorest."""
    legs = [each for each in wanted if each.for_legs]
    kept = [each for index, each in enumerate(legs) if index < 2 or each != patterns.LUNGE][:3]
    return [each for each in wanted if each in kept or not each.for_legs]


def _outgrew_squats(wanted: Sequence[Pattern], request: SessionRequest, lifter: Lifter) -> bool:
    """With no weight worth lifting, a trained person gets more from one leg at a time, if there is time."""
    if lifter.experience == "beginner" or request.minutes < 20 or not {patterns.SQUAT, patterns.LUNGE} <= set(wanted):
        return False
    best = _best_choice(patterns.SQUAT, "main", (), request, lifter)
    return best is not None and (best.dosed.exercise.id == "bodyweight-squat" or best.dosed.target.fit < 0.5)


def _fill_patterns(
    wanted: Sequence[Pattern], request: SessionRequest, lifter: Lifter
) -> tuple[list[SessionExercise], list[str]]:
    """An exercise for each pattern that has one, and the names of the leading patterns that have none."""
    items: list[SessionExercise] = []
    unfilled = []
    one_muscle = [len(focus) for focus in request.focus] == [1]
    compounds = [each for each in wanted if each.role == "compound"]
    main = [] if one_muscle and wanted[0].role != "compound" else compounds[:2]
    for index, first_choice in enumerate(wanted):
        is_main = first_choice in main or (first_choice == patterns.HINGE and request.goal == "strength")
        for pattern in filter(None, (first_choice, patterns.FALLBACKS.get(first_choice))):
            part: SessionPart = "accessory" if pattern.role != "compound" else "main" if is_main else "secondary"
            if choice := _best_choice(pattern, part, items, request, lifter):
                item = _item(choice, pattern.name.capitalize(), part, request, lifter)
                items.append(replace(item, trunk=pattern.role == "trunk", leads=one_muscle and index == 0))
                break
        else:
            if index < 4 and not any(first_choice.fits(each.dosed.exercise) for each in items):
                unfilled.append(first_choice.name)
    return items, unfilled


def _best_choice(
    pattern: Pattern, part: SessionPart, taken: Sequence[SessionExercise], request: SessionRequest, lifter: Lifter
) -> Choice | None:
    done = [each.dosed.exercise for each in taken]
    # A second exercise of one pattern must feel different, which takes other equipment.
    used = {each.equipment for each in done if pattern.fits(each)}
    candidates = [
        each
        for each in lifter.catalogue.exercises
        if pattern.fits(each)
        and each.equipment not in used
        and each.kind in ("strength", "rehab")
        and (each.compound == (pattern.role == "compound") or pattern.role == "trunk")
    ]
    avoid = {*request.avoid, *(each.id for each in done)}
    choices = rank(candidates, part, request.goal, lifter, avoid=avoid, favours=pattern.favours)
    if any(map(_loads_back, done)) and pattern.family == "horizontal_pull":
        choices.sort(key=lambda each: -each.score + _loads_back(each.dosed.exercise))
    return next(iter(choices), None)


def _loads_back(exercise: Exercise) -> bool:
    return exercise.load == "barbell" and "spine_load" in (exercise.tags or ())


def _item(choice: Choice, purpose: str, part: SessionPart, request: SessionRequest, lifter: Lifter) -> SessionExercise:
    each, ease = choice.dosed, ""
    if (effort := hard_effort_nearby(lifter)) and not patterns.LEGS.isdisjoint(each.exercise.primary):
        ease = f" Eased for the {effort}."
    elif tired := tired_muscles(lifter).intersection(each.exercise.primary[:1]):
        ease = f" Eased: {min(tired).replace('_', ' ')} had hard work today or yesterday."
    elif lifter.volume <= VOLUME["ease"]:
        ease = " Eased for today's readiness."
    if ease:
        each = prescribe(each.exercise, part, request.goal, lifter, eased=True)
    return SessionExercise(dosed=each, part=part, reason=f"{purpose}: {choice.why}.{ease} {each.target.reason}")


def _preventive(taken: Sequence[SessionExercise], request: SessionRequest, lifter: Lifter) -> Iterator[SessionExercise]:
    avoid = {*request.avoid, *(each.dosed.exercise.id for each in taken)}
    count = 0
    for region in dict.fromkeys(lifter.limits.preventive):
        candidates = [each for each in lifter.catalogue.search(protects=region) if each.kind in ("rehab", "strength")]
        if count < MAX_PREVENTIVE and (choices := rank(candidates, "preventive", None, lifter, avoid=avoid)):
            avoid.add(choices[0].dosed.exercise.id)
            count += 1
            reason = f"Preventive work, after the {region} injury. Keep it slow and free of pain."
            yield SessionExercise(dosed=choices[0].dosed, part="preventive", reason=reason)
