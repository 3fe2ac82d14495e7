"""Where the lifter stands is never stored: it is replayed from the history, so a correction changes what follows."""

from collections.abc import Sequence
from datetime import date

from app.training.duplicates import without_duplicates
from app.training.exercises import Catalogue
from app.training.gyms import Gym
from app.training.programs.program import LiftingProgram, ProgramDay, ProgramSave
from app.training.programs.results import LiftsDone, WorkoutResult, lifts_by_workout
from app.training.programs.standing import Standing
from app.training.values import value
from app.training.workouts import Workout


@value
class ProgramWorkout:
    """A workout that was one of the program's days."""

    workout_id: str
    day: date
    program_day: str
    result: WorkoutResult
    before: Standing


@value
class Replay:
    program: LiftingProgram
    standing: Standing  # today, under the latest save
    workouts: tuple[ProgramWorkout, ...]  # oldest first


def replay(program: LiftingProgram, workouts: Sequence[Workout], catalogue: Catalogue, gym: Gym, today: date) -> Replay:
    """`workouts` come oldest first. Those from before the start only help to tell which sets are doubtful."""
    lifts, saves = lifts_by_workout(without_duplicates(workouts, catalogue), catalogue), list(program.saves)
    standing, done = Standing(catalogue=catalogue, gym=gym), []
    for workout in (each for each in workouts if each.day >= program.start and each.id in lifts):
        standing = _with_saves(standing, [each for each in saves if each.since <= workout.day]).on(workout.day)
        saves = [each for each in saves if each.since > workout.day]
        if found := _which_day(standing, lifts[workout.id]):
            day, result = found
            done.append(
                ProgramWorkout(
                    workout_id=workout.id, day=workout.day, program_day=day.name, result=result, before=standing
                )
            )
            standing = standing.after(day, result, lifts[workout.id], workout.day)
    return Replay(program=program, standing=_with_saves(standing, saves).on(today), workouts=tuple(done))


def _with_saves(standing: Standing, saves: Sequence[ProgramSave]) -> Standing:
    for each in saves:
        standing = standing.with_save(each)
    return standing


def _which_day(standing: Standing, logged: LiftsDone) -> tuple[ProgramDay, WorkoutResult] | None:
    """The most exercises in common, then the most sets met, then the soonest due."""
    common = [(day, count) for day in standing.due if (count := _in_common(day, logged))]
    most = max((count for _, count in common), default=0)
    judged = [(day, standing.judge(day, logged)) for day, count in common if count == most]
    return max(judged, key=lambda each: each[1].sets_met, default=None)


def _in_common(day: ProgramDay, logged: LiftsDone) -> int:
    """0 unless the workout has the day's first exercise, or half of them."""
    ids = {each.exercise_id for each in day.exercises}
    count = len(ids & logged.keys())
    return count if day.exercises[0].exercise_id in logged or 2 * count >= len(ids) else 0
