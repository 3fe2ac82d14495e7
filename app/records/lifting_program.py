"""The lifting program with every save since its start, and what follows from it and the history."""

from collections.abc import Sequence
from datetime import date

from app.records import history, plan
from app.records.exercises import catalogue_of
from app.records.gyms import gym_of, gyms_of
from app.records.lifter import stored_lifter
from app.training.gyms import Gym
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout
from app.training.programs.forecast import Forecast, forecast
from app.training.programs.prescribing import first_weights
from app.training.programs.program import LiftingProgram, TrackKey
from app.training.programs.replay import Replay, replay
from app.training.strength.history import LOOK_BACK
from app.vault.reading import Reader
from app.vault.records import Record

LIFTING_PROGRAM = Record("lifting_program", LiftingProgram)


async def replay_of(reader: Reader, today: date) -> Replay | None:
    """None without a program. It reads the last year, or from the program's start, and never the years before."""
    return await reader.derived(_replay_on, today) if (await reader.read(LIFTING_PROGRAM)).saves else None


async def first_weights_of(reader: Reader, today: date) -> dict[TrackKey, float]:
    return await reader.derived(_first_weights_on, today)


async def forecast_of(
    reader: Reader, workouts: Sequence[PlannedWorkout], today: date, gate: InjuryGate, gym: Gym | None = None
) -> Forecast | None:
    """For planned workouts from today on, in order. With `gym`, the last of them is done there."""
    if (replayed := await replay_of(reader, today)) is None:
        return None
    gyms = await gyms_of(reader)

    def gym_for(workout: PlannedWorkout) -> Gym:
        return (gym if workout is workouts[-1] else None) or gyms.find(workout.gym_id or "") or replayed.standing.gym

    return forecast(replayed, await first_weights_of(reader, today), workouts, gym_for, gate)


async def filled(
    reader: Reader, workouts: Sequence[PlannedWorkout], today: date, gate: InjuryGate
) -> list[PlannedWorkout]:
    """The same workouts, with each program day's name and exercises."""
    found = await forecast_of(reader, workouts, today, gate) if any(each.program_day for each in workouts) else None
    return [found.filled(each) for each in workouts] if found else list(workouts)


async def plan_ahead(reader: Reader, today: date, gate: InjuryGate) -> list[PlannedWorkout]:
    """The plan from today on, as whatever shows, judges or sends it must read it."""
    return await filled(reader, await plan.between(reader, today), today, gate)


async def _replay_on(reader: Reader, today: date) -> Replay:
    program = await reader.read(LIFTING_PROGRAM)
    workouts = await history.between(reader, min(program.start, today - LOOK_BACK), today)
    return replay(program, workouts, await catalogue_of(reader), await gym_of(reader), today)


async def _first_weights_on(reader: Reader, today: date) -> dict[TrackKey, float]:
    standing = (await reader.derived(_replay_on, today)).standing
    if all(standing.weight_kg(key) is not None for key in standing.in_use):
        return {}
    workouts = await history.between(reader, today - LOOK_BACK, today)
    return first_weights(standing, await stored_lifter(reader, workouts, standing.gym, today))
