"""Where the lifter stands in a program, and how a save or a workout changes that."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from datetime import date

from app.training.exercises import Catalogue, Exercise
from app.training.gyms import Gym
from app.training.programs.loading import loadable, share_of
from app.training.programs.program import NEXT, DayExercise, ProgramDay, ProgramSave, Scheme, SetRow, TrackKey
from app.training.programs.results import (
    AskedSet,
    ExerciseResult,
    LiftDone,
    LiftsDone,
    WorkoutResult,
    heaviness,
    result_of,
    with_partners,
)
from app.training.programs.tracks import Track
from app.training.strength.one_rep_max import SAME_KG
from app.training.values import value

_PERCENT_LEEWAY_KG = 2.5  # under the exact figure, since lifters round differently


@value
class Standing:
    catalogue: Catalogue
    gym: Gym  # the default one, by whose weights a workout is judged
    days: tuple[ProgramDay, ...] = ()
    schemes: tuple[Scheme, ...] = ()
    # Those that the days no longer hold are kept too, in case they come back.
    tracks: Mapping[TrackKey, Track] = field(default_factory=dict)
    last_day: str | None = None

    @property
    def due(self) -> tuple[ProgramDay, ...]:
        """The days, from the next one on."""
        done = (place for place, each in enumerate(self.days, 1) if each.name.casefold() == self.last_day)
        start = next(done, 0)
        return self.days[start:] + self.days[:start]

    @property
    def next_day(self) -> str:
        return self.due[0].name

    @property
    def in_use(self) -> dict[TrackKey, Track]:
        """In the order of the days."""
        keys = (each.track for day in self.days for each in day.exercises)
        return {key: self.tracks[key] for key in keys if key in self.tracks}

    def day_named(self, name: str) -> ProgramDay | None:
        return next((each for each in self.due if name.casefold() in (NEXT, each.name.casefold())), None)

    def leader(self, key: TrackKey) -> TrackKey:
        """The track whose weight this one goes by: itself, unless it follows another."""
        if not self.tracks[key].follows:
            return key
        same_lift = {other: each for other, each in self.in_use.items() if other[0] == key[0]}
        return min(same_lift, key=lambda other: same_lift[other].follows)

    def weight_kg(self, key: TrackKey) -> float | None:
        return self.tracks[self.leader(key)].weight_kg

    def on(self, day: date) -> "Standing":
        return replace(self, tracks={key: each.on(day) for key, each in self.tracks.items()})

    def with_save(self, save: ProgramSave) -> "Standing":
        new = replace(self.on(save.since), days=save.days or self.days, schemes=save.schemes or self.schemes)
        schemes, tracks = {each.name.casefold(): each for each in new.schemes}, dict(new.tracks)
        settings = sorted(save.lifts, key=lambda each: each.scheme is not None)  # one that names a scheme wins
        for key, slot in {each.track: each for day in new.days for each in day.exercises}.items():
            if scheme := schemes.get(key[1]):
                exercise = self.catalogue.get(slot.exercise_id) or Exercise(id=slot.exercise_id, name=slot.name)
                tracks[key] = tracks.get(key, Track(exercise=exercise, scheme=scheme)).under(scheme)
                for setting in (each for each in settings if each.covers(key)):
                    tracks[key] = tracks[key].with_setting(setting, save.since)
        return replace(new, tracks=tracks)

    def judge(self, day: ProgramDay, logged: LiftsDone) -> WorkoutResult:
        """The workout, taken as this day. An exercise's tracks share its logged sets."""
        results: dict[TrackKey, ExerciseResult] = {}
        for id in {each.exercise_id for each in day.exercises}:
            results |= self._judge_exercise([each for each in day.exercises if each.exercise_id == id], logged.get(id))
        return WorkoutResult.of([results[each.track] for each in day.exercises], logged)

    def after(self, day: ProgramDay, result: WorkoutResult, logged: LiftsDone, done_on: date) -> "Standing":
        tracks = dict(self.tracks)
        for slot, each in zip(day.exercises, result.exercises, strict=True):
            if (lift := logged.get(slot.exercise_id)) and each.result != "lighter":
                track = replace(tracks[slot.track], weight_kg=self._weight_lifted(slot.track, each, lift))
                tracks[slot.track] = track.after(each.result, done_on, self.gym)
        return replace(self, tracks=tracks, last_day=day.name.casefold())

    def _judge_exercise(self, slots: Sequence[DayExercise], lift: LiftDone | None) -> dict[TrackKey, ExerciseResult]:
        exercise = self.tracks[slots[0].track].exercise
        asked = [(slot.track, each) for slot in slots for each in self._asked(slot.track, lift)]
        paired = with_partners([each for _, each in asked], lift, exercise.assisted)
        results = {}
        for slot in slots:
            sets = tuple(each for (key, _), each in zip(asked, paired, strict=True) if key == slot.track)
            results[slot.track] = ExerciseResult(
                exercise_id=exercise.id, name=exercise.name, scheme=slot.scheme, result=result_of(sets, lift), sets=sets
            )
        return results

    def _asked(self, key: TrackKey, lift: LiftDone | None) -> list[AskedSet]:
        track, kg = self.tracks[key], self.weight_kg(key)
        first_kg = _first_weight(track, lift) if kg is None else None
        rows = track.scheme.rows(track.stage)
        highest, asked = max(each.share for each in rows), []
        for row in rows:
            one = _asked_set(row, first_kg or kg, track.exercise, self.gym)
            if first_kg and row.percent is None:  # it was lifted, whatever the gym is thought to have
                one = replace(one, weight_kg=first_kg)
            asked += [replace(one, decides=row.share == highest)] * row.count
        return asked

    def _weight_lifted(self, key: TrackKey, result: ExerciseResult, lift: LiftDone) -> float | None:
        """The track's weight before its progress: that of a first workout, or a heavier one than was asked for."""
        track = self.tracks[key]
        if track.weight_kg is None:
            return _first_weight(track, lift)
        highest = max(track.scheme.rows(track.stage), key=lambda each: each.share)
        if track.scheme.progress != "workout" or highest.percent is not None:
            return track.weight_kg
        assisted, deciding = track.exercise.assisted, [each for each in result.sets if each.decides]
        heavier = [
            each.done.weight_kg
            for each in deciding
            if each.done and each.done.weight_kg is not None and each.done not in lift.unconfirmed
            if heaviness(each.done.weight_kg - (each.weight_kg or 0), assisted) > SAME_KG
        ]
        return (max if assisted else min)(heavier) if len(heavier) == len(deciding) else track.weight_kg


def _first_weight(track: Track, lift: LiftDone | None) -> float | None:
    weights = [each.weight_kg for each in lift.sets if each.weight_kg and each not in lift.unconfirmed] if lift else []
    return (min if track.exercise.assisted else max)(weights, default=None)


def _asked_set(row: SetRow, track_kg: float | None, exercise: Exercise, gym: Gym) -> AskedSet:
    asked = AskedSet(weight_kg=None, reps=row.reps, reps_max=row.reps_max, seconds=row.seconds, rpe=row.rpe)
    if track_kg is None:
        return asked
    exact = share_of(track_kg, row.share, exercise)
    kg = loadable(exact, exercise, gym)
    leeway = _PERCENT_LEEWAY_KG + heaviness(kg - exact, exercise.assisted) if row.percent else 0
    return replace(asked, weight_kg=kg, leeway_kg=max(leeway, SAME_KG))
