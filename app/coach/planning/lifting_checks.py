"""Every check of a lifting program, as a save would leave it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from app.coach.strength.prescriptions import MAX_EXERCISES, dose_findings, heaviest_kg, superset_findings
from app.training.exercises import Exercise
from app.training.findings import Finding, refusal
from app.training.plans.lifts import weight_findings
from app.training.plans.situation import Situation
from app.training.programs.prescribing import prescribe_day, prescription_of
from app.training.programs.program import NEXT, LiftSetting, ProgramDay, Scheme
from app.training.programs.standing import Standing
from app.training.units import Units, rounded

_TRAINING_MAX = 0.9  # of the 1RM
_LARGEST_INCREMENT_KG = 25


def check_lifting(
    standing: Standing, lifts: Sequence[LiftSetting], situation: Situation, units: Units
) -> list[Finding]:
    """`lifts` are those of this save, which `standing` already has."""
    found = [*_repeats("day", (each.name for each in standing.days))]
    found += _repeats("scheme", (each.name for each in standing.schemes))
    found += [finding for each in standing.schemes for finding in _of_scheme(each, standing)]
    found += [finding for each in standing.days for finding in _of_day(each, standing)]
    found += _of_lifts(lifts, standing, units)
    found += _of_weights(lifts, standing, situation, units)
    for day in (each for each in standing.days if _can_be_prescribed(each, standing)):
        found += prescribe_day(day, standing, {}, situation.today, standing.gym, situation.gate).left_out
    return found + situation.gate.questions()


def _repeats(kind: str, names: Iterable[str]) -> Iterator[Finding]:
    given = list(names)
    counts = Counter(each.casefold() for each in given)
    for name in {each.casefold(): each for each in given if counts[each.casefold()] > 1}.values():
        yield refusal("unclear_sets", f"{kind} {name}", "This name is used twice.", f"Give each {kind} its own.")


def _of_scheme(scheme: Scheme, standing: Standing) -> Iterator[Finding]:
    for number, row in enumerate(scheme.sets, 1):
        label = Exercise(id="", name=f"scheme {scheme.name}, row {number}")
        yield from dose_findings(prescription_of(row, label, None, standing.gym), label)
    stages = {each.stage for each in scheme.sets if each.stage}
    if gaps := sorted(set(range(1, max(stages, default=0))) - stages):
        message = f"No row has stage {', '.join(map(str, gaps))}."
        yield refusal("unclear_sets", f"scheme {scheme.name}", message, "Number the stages from 1, without gaps.")


def _of_day(day: ProgramDay, standing: Standing) -> Iterator[Finding]:
    item, schemes = f"day {day.name}", {each.name.casefold() for each in standing.schemes}
    if day.name.casefold() == NEXT:
        yield refusal("unclear_sets", item, f'"{NEXT}" stands for whichever day is due.', "Give it another name.")
    counts = Counter(each.track for each in day.exercises)
    for each in day.exercises:
        if each.track[1] not in schemes:
            yield _unknown_scheme(f"{item}: {each.name}", each.scheme, standing)
        if counts[each.track] > 1:
            message, fix = "It is in this day twice under one scheme.", "Put all its sets in the scheme, or use two."
            yield refusal("unclear_sets", f"{item}: {each.name}", message, fix)
    if (entries := _most_entries(day, standing)) > MAX_EXERCISES:
        message = f"Its exercises have {entries} rows of sets between them, and a workout holds {MAX_EXERCISES}."
        yield refusal("unclear_sets", item, message, "Join equal sets with count, or split the day.")
    labels = [each.superset for each in day.exercises]
    yield from (replace(each, item=f"{item}: {each.item}") for each in superset_findings(labels))


def _unknown_scheme(item: str, name: str, standing: Standing) -> Finding:
    names = ", ".join(each.name for each in standing.schemes) or "none"
    return refusal("unknown_scheme", item, f'No scheme is named "{name}".', f"Add it to schemes, which has: {names}.")


def _of_lifts(lifts: Sequence[LiftSetting], standing: Standing, units: Units) -> Iterator[Finding]:
    slots = [each.track for day in standing.days for each in day.exercises]
    schemes = {each.name.casefold() for each in standing.schemes}
    counts = Counter(each.key for each in lifts)
    for each in lifts:
        exercise = standing.catalogue.require(each.exercise_id)
        item = f"lifts: {exercise.name}"
        if each.scheme and each.scheme.casefold() not in schemes:
            yield _unknown_scheme(item, each.scheme, standing)
        elif not any(map(each.covers, slots)):
            message = f"No day has this exercise{f' under {each.scheme}' if each.scheme else ''}."
            yield refusal("unclear_sets", item, message, "Name it as days does, or leave the row out.")
        if counts[each.key] > 1:
            yield refusal("unclear_sets", item, "It has two rows.", "Give one, or name a different scheme in each.")
        stages = [track.scheme.stage_count for key, track in standing.in_use.items() if each.covers(key)]
        if stages and (each.stage or 1) > max(stages):
            yield refusal("unclear_sets", item, f"It has no stage {each.stage}.", f"Give 1 to {max(stages)}.")
        figures = (
            ("weight", each.weight_kg, heaviest_kg(exercise)),
            ("increment", each.increment_kg, _LARGEST_INCREMENT_KG),
        )
        for name, kg, most in figures:
            if kg is not None and not 0 <= kg <= most:
                message = f"The {name} must be from 0 to {units.say_weight(most)}. Assistance is positive too."
                yield refusal("impossible_value", item, message, "Check it and weight_unit.")


def _of_weights(
    lifts: Sequence[LiftSetting], standing: Standing, situation: Situation, units: Units
) -> Iterator[Finding]:
    limits = situation.lift_limits
    for key, track in standing.in_use.items():
        kg, exercise = standing.weight_kg(key), track.exercise
        given = any(each.weight_kg and each.covers(standing.leader(key)) for each in lifts)
        if kg is None and track.scheme.uses_percent:
            yield _missing_max(exercise, track.scheme, limits.one_rep_max_kg.get(exercise.id), units)
        elif kg and given and 0 < kg <= heaviest_kg(exercise):
            top = prescription_of(max(track.scheme.sets, key=lambda each: each.share), exercise, kg, standing.gym)
            yield from weight_findings([top], limits, standing.catalogue, units)


def _missing_max(exercise: Exercise, scheme: Scheme, one_rep_max_kg: float | None, units: Units) -> Finding:
    fix = "Ask for it, and give it as weight in lifts."
    if one_rep_max_kg:
        offer = rounded(units.show_weight(one_rep_max_kg * _TRAINING_MAX))
        fix = f"Give it as weight in lifts: {_TRAINING_MAX:.0%} of the estimated 1RM is {offer} {units.weight}."
    return refusal(
        "missing_training_max", exercise.name, f"{scheme.name} has percent, so it needs a training max.", fix
    )


def _most_entries(day: ProgramDay, standing: Standing) -> int:
    schemes = (standing.tracks[each.track].scheme for each in day.exercises if each.track in standing.tracks)
    return sum(max(len(each.rows(stage)) for stage in range(1, each.stage_count + 1)) for each in schemes)


def _can_be_prescribed(day: ProgramDay, standing: Standing) -> bool:
    """A day that is refused for its shape or its figures is not tried against the gate."""
    tracks = [standing.tracks.get(each.track) for each in day.exercises]
    return _most_entries(day, standing) <= MAX_EXERCISES and all(
        track and track.scheme.rows(track.stage) and 0 <= (track.weight_kg or 0) <= heaviest_kg(track.exercise)
        for track in tracks
    )
