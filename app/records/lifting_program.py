"""The lifting program with every save since its start, and what follows from it and the history."""

from collections.abc import Sequence
from datetime import date, timedelta

from app.pacing import paced
from app.records import history, plan
from app.records.exercises import catalogue_of
from app.records.gyms import gym_of, gyms_of
from app.records.lifter import stored_lifter
from app.records.lifts import lifts_between
from app.training.gyms import Gym
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout
from app.training.programs.forecast import Forecast, forecast
from app.training.programs.prescribing import first_weights
from app.training.programs.program import LiftingProgram, TrackKey
from app.training.programs.replay import Replay
from app.training.programs.results import Lifted, lifted_in
from app.training.strength.history import LOOK_BACK
from app.vault.reading import Reader
from app.vault.records import Record

LIFTING_PROGRAM = Record("lifting_program", LiftingProgram)

_STILL_CHANGING = timedelta(days=14)  # a new workout within these days replays only them


async def replay_of(reader: Reader, today: date) -> Replay | None:
    """None without a program. It reads the last year, or from the program's start, and never the years before."""
    if not (await reader.read(LIFTING_PROGRAM)).saves:
        return None
    return await reader.derived(_replay_on, today, size=lambda replayed: 2000 * len(replayed.workouts))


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
    """Workouts from before the program only help to tell which sets are doubtful."""
    start = (await reader.read(LIFTING_PROGRAM)).start
    lifts = await lifts_between(reader, min(start, today - LOOK_BACK), today)
    lifted = lifted_in(await history.condensed(reader, start, today), lifts.values())
    settled = [each for each in lifted if each.day < today - _STILL_CHANGING]
    begun = await reader.derived_from(_replay_of, _replay_of, settled)
    return begun.after(lifted[len(settled) :]).on(today)


async def _replay_of(reader: Reader, lifted: list[Lifted]) -> Replay:
    program, catalogue = await reader.read(LIFTING_PROGRAM), await catalogue_of(reader)
    replayed = Replay.start(program, catalogue, await gym_of(reader))
    async for each in paced(lifted):
        replayed = replayed.after([each])
    return replayed


async def _first_weights_on(reader: Reader, today: date) -> dict[TrackKey, float]:
    standing = replayed.standing if (replayed := await replay_of(reader, today)) else None
    if standing is None or all(standing.weight_kg(key) is not None for key in standing.in_use):
        return {}
    return first_weights(standing, await stored_lifter(reader, standing.gym, today, today))
