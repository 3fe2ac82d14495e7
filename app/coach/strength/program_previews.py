"""A day of the lifting program, as the chat sees it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from itertools import takewhile

from app.coach.history import add_notices
from app.coach.strength.gym_entry import gym_assumption
from app.coach.strength.prescriptions import shown
from app.coach.strength.situation import lift_limits_on
from app.engine.person import Person
from app.engine.sync import refresh
from app.errors import BadInput
from app.records import plan
from app.records.gyms import gym_of
from app.records.injury_gate import gate_of
from app.records.lifting_program import first_weights_of, forecast_of, replay_of
from app.training.findings import Finding
from app.training.gyms import Gym
from app.training.injuries.gate import InjuryGate
from app.training.planned import PlannedWorkout
from app.training.plans.lifts import weight_findings
from app.training.programs.prescribing import PrescribedDay, prescribe_day
from app.training.programs.replay import Replay
from app.training.strength.history import LOOK_BACK
from app.training.units import rounded
from app.training.values import Json

_NOTHING_LEFT = "Nothing of this day is left. Name another as program_day: the program moves on from the day done."


async def preview_program_day(person: Person, name: str, day: date, gym_name: str | None) -> Json:
    """On a later date, it is as if the program days that are planned before it will be done."""
    replayed, today = await _refreshed_replay(person), await person.today()
    gate, gym, day = await gate_of(person.store, person.now()), await gym_of(person.store, gym_name), max(day, today)
    earlier = [each for each in await plan.between(person.store, today, day) if each.day < day]
    ahead = await forecast_of(person.store, earlier, today, gate)
    standing = ahead.standing if ahead else replayed.standing
    if (program_day := standing.day_named(name)) is None:
        raise _no_such_day(replayed)
    prescribed = prescribe_day(program_day, standing, await first_weights_of(person.store, today), day, gym, gate)
    done = [each.program_day for each in replayed.workouts if each.day == day]
    note = f"They have already done {done[-1]} today." if done else None
    return await _answer(person, prescribed, day, gym, gate, [note, _before_start(replayed, day)])


async def preview_planned_day(person: Person, workout: PlannedWorkout, name: str, gym_name: str | None) -> Json:
    """The same as the plan shows. One whose date is over is shown as it would be today."""
    today = await person.today()
    if workout.day < today:
        return await preview_program_day(person, name, today, gym_name)
    replayed, gate = await _refreshed_replay(person), await gate_of(person.store, person.now())
    gym, planned = await gym_of(person.store, gym_name), await plan.between(person.store, today, workout.day)
    up_to_it = [*takewhile(lambda each: each.id != workout.id, planned), workout]
    ahead = await forecast_of(person.store, up_to_it, today, gate, gym)
    if ahead is None or workout.id not in ahead.days:
        raise _no_such_day(replayed)
    logged = any(each.day == workout.day for each in replayed.workouts)
    note = 'A program day is already logged today. program_day "next" shows the one after it.' if logged else None
    notes = [note, _before_start(replayed, workout.day)]
    return {"id": workout.id} | await _answer(person, ahead.days[workout.id], workout.day, gym, gate, notes)


def left_out_shown(left_out: Iterable[Finding]) -> list[Json] | None:
    return [{"exercise": each.item, "reason": each.message} for each in left_out] or None


async def _refreshed_replay(person: Person) -> Replay:
    await refresh(person, "workouts", "body")
    today = await person.today()
    if (replayed := await replay_of(person.store, today)) is None:
        raise BadInput("No lifting program is saved. save_program saves one, and get_guide has lifting_programs.")
    await add_notices(person, min(replayed.program.start, today - LOOK_BACK), today)
    return replayed


def _no_such_day(replayed: Replay) -> BadInput:
    names = ", ".join(each.name for each in replayed.standing.days)
    return BadInput(f"The lifting program has no such day. Give program_day as next, or one of: {names}.")


def _before_start(replayed: Replay, day: date) -> str | None:
    start = replayed.program.start
    return f"The program starts on {start}, and an earlier workout does not count." if day < start else None


async def _answer(
    person: Person, prescribed: PrescribedDay, day: date, gym: Gym, gate: InjuryGate, notes: list[str | None]
) -> Json:
    catalogue, units, exercises = gate.catalogue, gate.units, prescribed.exercises
    limits = await person.store.derived(lift_limits_on, await person.today())
    heaviest = {each.exercise_id: each for each in sorted(exercises, key=lambda each: each.weight_kg or 0)}
    too_heavy = [replace(each, level="warn") for each in weight_findings(heaviest.values(), limits, catalogue, units)]
    cautions = replace(gate, today=max(day, gate.today)).exercises(exercises)
    assumption = gym_assumption(gym, filter(None, (catalogue.get(id) for id in heaviest)))
    pass_over = None if exercises or gate.stopped else _NOTHING_LEFT
    return {
        "units": units,
        "program_day": prescribed.day.name,
        "gym": gym.name if gym.id else None,
        "exercises": [
            shown(each.prescription, catalogue, gym, units)
            | {"percent": rounded(each.percent, 2), "reason": each.reason}
            for each in prescribed.entries
        ],
        "left_out": left_out_shown(prescribed.left_out),
        "findings": [*too_heavy, *cautions, *gate.questions()] or None,
        "note": " ".join(filter(None, [*notes, pass_over, assumption])) or None,
    }
