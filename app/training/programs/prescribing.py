"""What a program day asks for on a date, in a gym. The injury gate has the last word."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from app.training.exercises import Exercise
from app.training.findings import Finding, refused, warning
from app.training.generator.lifter import Lifter
from app.training.generator.targets import target_for
from app.training.gyms import Gym
from app.training.injuries.gate import InjuryGate
from app.training.programs.loading import loadable, share_of, sizes
from app.training.programs.program import DayExercise, ProgramDay, SetRow, TrackKey
from app.training.programs.standing import Standing
from app.training.programs.tracks import BREAK_CUT_PCT, Track
from app.training.routines import MAX_SETS, Prescription
from app.training.sentences import capitalized
from app.training.strength.history import BREAK
from app.training.units import Units, rounded
from app.training.values import value

_STAND_IN = "It is left out for now. generate_workout with replace finds a stand-in."


@value
class Entry:
    """A run of equal sets."""

    prescription: Prescription
    percent: float | None = None
    reason: str | None = None


@value
class PrescribedDay:
    day: ProgramDay
    entries: tuple[Entry, ...]
    left_out: tuple[Finding, ...]  # each one's item is the exercise's name
    as_written: tuple[Prescription, ...]  # before the gym and the gate had their say

    @property
    def exercises(self) -> tuple[Prescription, ...]:
        return tuple(each.prescription for each in self.entries)


def first_weights(standing: Standing, lifter: Lifter) -> dict[TrackKey, float]:
    """The generator's, for the tracks that have none yet."""
    found = {}
    for key, track in standing.in_use.items():
        if standing.weight_kg(key) is None:
            row = max(track.scheme.rows(track.stage), key=lambda each: each.share)
            reps = (row.reps, row.reps_max or row.reps) if row.reps else None
            found[key] = target_for(track.exercise, reps, lifter, row.count).weight_kg
    return {key: kg for key, kg in found.items() if kg}


def prescribe_day(
    day: ProgramDay, standing: Standing, first_kg: Mapping[TrackKey, float], on: date, gym: Gym, gate: InjuryGate
) -> PrescribedDay:
    standing, gate = standing.on(on), replace(gate, today=max(on, gate.today))
    kept: list[list[Entry]] = []
    left_out, written = [], list[Prescription]()
    for slot in day.exercises:
        track, leader = standing.tracks[slot.track], standing.leader(slot.track)
        own_kg = standing.tracks[leader].weight_kg
        entries = _entries(slot, track, first_kg.get(leader) if own_kg is None else own_kg, gym)
        written += [replace(each.prescription, superset=None) for each in entries]
        entries[0] = replace(entries[0], reason=_reason(track, standing.tracks[leader], gate.units))
        entries = _within_caps(entries, gate.catalogue.get(slot.exercise_id) or track.exercise, gym, gate)
        session = [each.prescription for lift in (*kept, entries) for each in lift]
        if obstacle := _obstacle(track.exercise, session, gym, gate):
            left_out.append(obstacle)
        else:
            kept.append(entries)
    return PrescribedDay(
        day=day, entries=_in_order(kept), left_out=tuple(dict.fromkeys(left_out)), as_written=tuple(written)
    )


def prescription_of(row: SetRow, exercise: Exercise, track_kg: float | None, gym: Gym) -> Prescription:
    kg = None if track_kg is None else loadable(share_of(track_kg, row.share, exercise), exercise, gym)
    return Prescription(
        exercise_id=exercise.id,
        name=exercise.name,
        set_count=row.count,
        reps=row.reps,
        reps_max=None if row.reps_max == row.reps else row.reps_max,
        seconds=row.seconds,
        weight_kg=kg or None,
        amrap=row.amrap,
        rpe=row.rpe,
    )


def _entries(slot: DayExercise, track: Track, kg: float | None, gym: Gym) -> list[Entry]:
    entries = []
    for row in track.scheme.rows(track.stage):
        each = prescription_of(row, track.exercise, kg, gym)
        each = replace(each, rest_seconds=slot.rest_seconds, superset=slot.superset)
        entries.append(Entry(prescription=each, percent=row.percent))
    first = replace(entries[0].prescription, warmup_sets=slot.warmup_sets, notes=slot.notes)
    return [replace(entries[0], prescription=first), *entries[1:]]


def _reason(track: Track, leader: Track, units: Units) -> str:
    scheme = track.scheme
    if leader.weight_kg:
        kind = "a training max" if scheme.uses_percent else "a working weight"
        basis = f"from {'assistance' if track.exercise.assisted else kind} of {units.say_weight(leader.weight_kg)}"
    elif leader.weight_kg is None and not (track.exercise.bodyweight or track.exercise.load == "band"):
        basis = "starting from a first guess: the heaviest set that is logged becomes the working weight"
    else:
        basis = "as the program has it"
    stage = f"Stage {track.stage} of {scheme.stage_count}, " if scheme.stage_count > 1 else ""
    said = [f"{stage}{basis}." if stage else f"{capitalized(basis)}."]
    if leader.weight_kg and leader.cut_by == "break":
        said.append(f"It is {BREAK_CUT_PCT}% easier after more than {BREAK.days} days away.")
    if leader.weight_kg and leader.cut_by == "misses":
        said.append(f"It is a deload of {rounded(leader.scheme.deload_pct)}% after missed sets.")
    if track.misses:
        said.append(f"Misses in a row: {track.misses} of {scheme.misses}.")
    return " ".join(said)


def _within_caps(entries: list[Entry], exercise: Exercise, gym: Gym, gate: InjuryGate) -> list[Entry]:
    if gate.allows_amrap(exercise, gate.today):  # so neither a cap nor a return covers it
        return entries
    limited = []
    for each in entries:
        kg = _capped_kg(each.prescription.weight_kg, exercise, gym, gate)
        percent = each.percent if kg == each.prescription.weight_kg else None
        limited.append(
            replace(each, prescription=replace(each.prescription, weight_kg=kg, amrap=False), percent=percent)
        )
    cause = "An injury" if gate.is_capped(exercise) else "The staged return"
    pairs = [(old.prescription, new.prescription) for old, new in zip(entries, limited, strict=True)]
    remarks = {
        f"{cause} caps the weight, and a lighter day counts as no miss.": any(
            a.weight_kg != b.weight_kg for a, b in pairs
        ),
        "Go light, and stop at pain.": any(a.weight_kg and not b.weight_kg for a, b in pairs),
        "No amrap for now: stop at these reps.": any(a.amrap for a, _ in pairs),
    }
    reason = " ".join([entries[0].reason or "", *(text for text, applies in remarks.items() if applies)])
    return [replace(limited[0], reason=reason), *limited[1:]]


def _capped_kg(kg: float | None, exercise: Exercise, gym: Gym, gate: InjuryGate) -> float | None:
    """None where no weight is known to be within the cap."""
    if exercise.assisted:
        before = [each.get(exercise.id, 0) for each in gate.working_kg.values() if gate.is_capped(exercise)]
        return max([kg or 0, *before]) or None
    returning = gate.return_cap(exercise, gate.today)
    limits = [each for each in (gate.most_kg(exercise), returning and returning[0]) if each is not None]
    if kg is None or kg <= min(limits, default=kg):
        return kg
    weights = sizes(kg, exercise, gym)
    return weights.at_most(min(limits)) if weights else min(limits) or None


def _obstacle(exercise: Exercise, session: Sequence[Prescription], gym: Gym, gate: InjuryGate) -> Finding | None:
    """`session` ends with this exercise, and what comes before it has passed."""
    if gate.catalogue.get(exercise.id) is None:
        return warning("unknown_exercise", exercise.name, "This exercise has been deleted.", "Save days without it.")
    if refusals := refused(gate.exercises(session) if gate.injuries else ()):
        fix = "Rest, and urge medical care." if gate.stopped else _STAND_IN
        return warning("injury_restriction", exercise.name, refusals[0].message, fix)
    if gym.id and (missing := gym.lacks(exercise)):
        return warning(
            "missing_equipment", exercise.name, f"{gym.name} has no {', '.join(sorted(missing))}.", _STAND_IN
        )
    return None


def _in_order(lifts: Sequence[Sequence[Entry]]) -> tuple[Entry, ...]:
    """A superset takes the last entry of each of its exercises. Their earlier entries come before it."""
    ordered: list[Entry] = []
    for _, run in groupby(enumerate(lifts), key=lambda each: each[1][0].prescription.superset or each[0]):
        together = [_joined(entries) for _, entries in run]
        alone = [each for entries in together for each in (entries[:-1] if len(together) > 1 else entries)]
        ordered += [replace(each, prescription=replace(each.prescription, superset=None)) for each in alone]
        ordered += [entries[-1] for entries in together if len(together) > 1]
    return tuple(ordered)


def _joined(entries: Sequence[Entry]) -> list[Entry]:
    """Neighbours that ask for the same become one entry."""
    joined = [entries[0]]
    for each in entries[1:]:
        last, count = joined[-1].prescription, joined[-1].prescription.set_count + each.prescription.set_count
        same = replace(last, set_count=each.prescription.set_count, warmup_sets=0, notes=None) == each.prescription
        if same and each.percent == joined[-1].percent and count <= MAX_SETS:
            joined[-1] = replace(joined[-1], prescription=replace(last, set_count=count))
        else:
            joined.append(each)
    return joined
