"""Hashes that release 0.1.0 stored, which follow from the names of classes and fields. A rename must not move them."""

from datetime import date, timedelta

import pytest
from pydantic import create_model

from app.coach.workouts.workout_entry import ExerciseEntry, WorkoutEntry
from app.engine.fingerprints import fingerprint as fingerprint_of
from app.engine.writes import RECEIPTS, Receipt
from app.training.injuries import waivers
from app.training.injuries.waivers import workout_digest
from app.training.planned import PlannedWorkout, Pool, Repeat, Step, StepTarget, Until
from app.training.routines import Prescription
from app.training.values import value

SQUATS = [{"exercise": "squat", "sets": [{"weight": 60, "reps": 5}]}]
CREATES = {
    "baaea1c1332a640d6db9be22c36c71e5": ("log_workout", {"sport": "running", "duration_min": 30, "exercises": SQUATS}),
    "2613281139d9c8ae286c1a2e6642ba5c": (
        "build_routine",
        {"name": "Legs", "exercises": [{"exercise": "squat", "set_count": 3, "reps": 5}]},
    ),
    "32904ddb6806db0aee4bee9a25e2ef71": ("log_bodyweight", {"weight": 80}),
    "acb9e587ceedc6795f4cdb26e1d94545": ("save_exercise", {"exercise": "Sled drag", "muscles": ["quads"]}),
    "f05d1d3d9c4f0d2bc1d6a14490a9c5b9": ("save_race", {"name": "River half", "date": "2026-06-07"}),
    "32346d7ce7ba140133d9d0d81ecd2881": ("remember", {"kind": "decision", "text": "Run less"}),
}


@pytest.mark.parametrize("fingerprint", CREATES, ids=lambda each: CREATES[each][0])
async def test_a_create_from_before_an_upgrade_is_repeated_after_it(chat, clock, fingerprint):
    receipt = Receipt(expires_at=clock() + timedelta(minutes=5), ids=("first",), answer={"id": "first"})

    async def as_it_was_left(draft):
        draft.put(RECEIPTS, {fingerprint: receipt})

    await (await chat.person()).store.change(as_it_was_left)
    tool, arguments = CREATES[fingerprint]
    assert await chat.call(tool, **arguments) == {"id": "first", "status": "repeated"}


def test_an_approved_exception_still_covers_its_workout():
    steps = (
        Step(duration_s=60, targets=(StepTarget(measure="heart_rate", zone=2),)),
        Step(until=Until(gauge="calories", figure=50)),
    )
    workout = PlannedWorkout(
        id="a",
        day=date(2026, 3, 20),
        sport="swimming",
        pool=Pool(length_m=25),
        steps=(Repeat(times=4, steps=steps),),
        exercises=(Prescription(exercise_id="back_squat", name="Back Squat", set_count=3, reps=5),),
    )
    assert workout_digest(workout) == "51dfde927bbf4b68d6e47b4e42631717"


def test_an_argument_added_later_counts_only_when_it_is_given():
    exercise = create_model("ExerciseEntry", __base__=ExerciseEntry, tempo=(str | None, None))
    entry = create_model("WorkoutEntry", __base__=WorkoutEntry, exercises=(list[exercise], ...), wet=(bool, False))
    released, (_, arguments) = next(iter(CREATES.items()))
    assert fingerprint_of(entry(**arguments)) == released
    assert fingerprint_of(entry(**arguments, wet=True)) != released
    assert fingerprint_of(entry(**arguments | {"exercises": [SQUATS[0] | {"tempo": "3-1-1"}]})) != released


def test_a_field_added_later_counts_only_when_it_is_set(monkeypatch):
    @value
    class LaterStep(Step):
        shoes: frozenset[str] = frozenset()

    def digest(step):
        return workout_digest(PlannedWorkout(id="a", day=date(2026, 3, 20), sport="running", steps=(step,)))

    monkeypatch.setitem(waivers._SPELLINGS, LaterStep, waivers._SPELLINGS[Step])
    assert digest(LaterStep(duration_s=60)) == digest(Step(duration_s=60))
    assert digest(LaterStep(duration_s=60, shoes=frozenset({"spikes"}))) != digest(Step(duration_s=60))
