"""Where the lifter stands is never stored: it is replayed from the history, so a correction changes what follows."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import reduce

from app.training.exercises import Catalogue
from app.training.gyms import Gym
from app.training.programs.program import LiftingProgram, ProgramDay, ProgramSave
from app.training.programs.results import Lifted, LiftsDone, WorkoutResult
from app.training.programs.standing import Standing
from app.training.values import value


@value
class ProgramWorkout(Lifted):
    """A workout that was one of the program's days."""

    done_as: ProgramDay
    before: Standing

    @property
    def program_day(self) -> str:
        return self.done_as.name

    @property
    def result(self) -> WorkoutResult:
        """Judged anew, since few are ever shown."""
        return self.before.judge(self.done_as, self.lifts)


@value
class Replay:
    program: LiftingProgram
    standing: Standing
    workouts: tuple[ProgramWorkout, ...] = ()  # oldest first
    saves_left: tuple[ProgramSave, ...]  # those that the standing does not have yet

    @classmethod
    def start(cls, program: LiftingProgram, catalogue: Catalogue, gym: Gym) -> "Replay":
        return cls(program=program, standing=Standing(catalogue=catalogue, gym=gym), saves_left=program.saves)

    def after(self, lifted: Iterable[Lifted]) -> "Replay":
        """These come oldest first, and none from before the program's start."""
        return reduce(Replay._after_one, lifted, self)

    def on(self, today: date) -> "Replay":
        """Under the latest save."""
        return self._with_saves(until=date.max, day=today)

    def _with_saves(self, until: date, day: date) -> "Replay":
        standing = reduce(Standing.with_save, (each for each in self.saves_left if each.since <= until), self.standing)
        left = tuple(each for each in self.saves_left if each.since > until)
        return replace(self, standing=standing.on(day), saves_left=left)

    def _after_one(self, lifted: Lifted) -> "Replay":
        then = self._with_saves(until=lifted.day, day=lifted.day)
        if (found := _which_day(then.standing, lifted.lifts)) is None:
            return then
        day, result = found
        done = ProgramWorkout(
            workout_id=lifted.workout_id, day=lifted.day, lifts=lifted.lifts, done_as=day, before=then.standing
        )
        standing = then.standing.after(day, result, lifted.lifts, lifted.day)
        return replace(then, standing=standing, workouts=(*then.workouts, done))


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
