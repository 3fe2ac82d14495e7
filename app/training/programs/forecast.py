"""The plan's program days, each as if the earlier ones will be done as they are prescribed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from app.training.gyms import Gym
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout
from app.training.programs.prescribing import PrescribedDay, prescribe_day
from app.training.programs.program import TrackKey
from app.training.programs.replay import Replay
from app.training.programs.results import LiftDone, LiftsDone
from app.training.programs.standing import Standing
from app.training.routines import Prescription
from app.training.values import value
from app.training.workouts import Set


@value
class Forecast:
    days: Mapping[str, PrescribedDay]  # by planned workout. One that names no day of the program is missing
    standing: Standing  # after them all

    def filled(self, workout: PlannedWorkout) -> PlannedWorkout:
        """With nothing left it holds the day as written, so that the plan's checks can say what is in the way."""
        if (found := self.days.get(workout.id)) is None:
            return workout.as_stored()
        exercises = found.exercises or found.as_written
        return replace(workout, name=found.day.name, exercises=exercises, left_out=found.left_out)


def forecast(
    replayed: Replay,
    first_kg: Mapping[TrackKey, float],
    plan: Sequence[PlannedWorkout],
    gym_of: Callable[[PlannedWorkout], Gym],
    gate: InjuryGate,
) -> Forecast:
    """`plan` is from today on, in order. A day that is already logged keeps what it asked for."""
    standing, days, logged = replayed.standing, {}, list(replayed.workouts)
    for workout in plan:
        if workout.program_day is None:
            continue
        if done := next((each for each in logged if each.day == workout.day), None):
            logged = [each for each in logged if each is not done]
        then = done.before if done else standing
        if (day := then.day_named(workout.program_day)) is None:
            continue
        days[workout.id] = prescribe_day(day, then, first_kg, workout.day, gym_of(workout), gate)
        if not done and workout.day >= replayed.program.start:
            standing, lifts = standing.on(workout.day), _as_done(days[workout.id].exercises)
            standing = standing.after(day, standing.judge(day, lifts), lifts, workout.day)
    return Forecast(days=days, standing=standing)


def _as_done(exercises: Sequence[Prescription]) -> LiftsDone:
    lifts: dict[str, LiftDone] = {}
    for each in exercises:
        before = lifts[each.exercise_id].sets if each.exercise_id in lifts else ()
        sets = (Set(weight_kg=each.weight_kg, reps=each.top_reps, seconds=each.seconds),) * each.set_count
        lifts[each.exercise_id] = LiftDone(name=each.name, sets=before + sets)
    return lifts
