from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.providers.fitbod.api.exercises import FitbodExercise
from app.providers.fitbod.api.recordings import read_recording
from app.training.workouts import Lift, Recording, Set
from tests.standins.fitbod import circuit, did, imported, lift, workout

START = "2026-03-02T17:05:00Z"


@pytest.fixture
def read(ana, copy):
    async def through_a_sync(attributes):
        key = ana.add(attributes)
        await copy.sync()
        return copy.recordings[key]

    return through_a_sync


async def test_a_workout_is_read_in_si_units_with_unrecorded_values_unknown(read):
    squat = lift("Back Squat", did(60, 8, warmup=True), did(61.23497, 5, restTime=90, is_amrap=True), notes=" Belt ")
    parts = squat, lift("Pull Up", did(0, 9)), lift("Plank", did(seconds=45))
    recording = await read(workout(START, *parts, name="Legs", seconds=3300, calories_burned=290.5))
    squats = Set(weight_kg=60, reps=8, warmup=True), Set(weight_kg=61.23497, reps=5, rest_seconds=90, kind="amrap")
    assert recording == Recording(
        source="fitbod",
        key=recording.key,
        sport="strength",
        instant=datetime(2026, 3, 2, 17, 5, tzinfo=UTC),
        name="Legs",
        duration_s=3300,
        calories=290.5,
        lifts=(
            Lift(name="Back Squat", ref="fitbod:12", note="Belt", sets=squats),
            Lift(name="Pull Up", ref="fitbod:16", sets=(Set(reps=9),)),
            Lift(name="Plank", ref="fitbod:18", sets=(Set(seconds=45),)),
        ),
    )


async def test_circuits_become_supersets_in_their_place(read):
    first = circuit(lift("Pull Up", did(0, 5)), lift("Dumbbell Row", did(20, 5)))
    second = circuit(lift("Deadlift", did(90, 5)), lift("Plank", did(seconds=30)))
    recording = await read(workout(START, first, lift("Back Squat", did(80, 5)), second))
    assert [(each.name, each.superset) for each in recording.lifts] == [
        ("Pull Up", "1"), ("Dumbbell Row", "1"), ("Back Squat", None), ("Deadlift", "2"), ("Plank", "2"),
    ]  # fmt: skip


async def test_deleted_workouts_circuits_exercises_and_sets_are_left_out(read, ana, copy):
    ana.add(workout(START, lift("Deadlift", did(1, 1)), deleted=True))
    recording = await read(
        workout(
            START,
            circuit(lift("Pull Up", did(2, 1)), deleted=True),
            circuit(lift("Dumbbell Row", did(3, 1), deleted=True), lift("Deadlift", did(100, 1))),
            lift("Plank", did(4, 1), deleted=True),
            lift("Back Squat", did(5, 1, deletedAt=START), did(80, 1)),
            lift("Barbell Bench Press", set_breakdown=None),
        )
    )
    assert [(each.name, each.superset) for each in recording.lifts] == [("Deadlift", None), ("Back Squat", None)]
    assert recording.tonnage_kg == 180
    assert len(copy.recordings) == 1


async def test_assistance_is_kept_but_is_not_tonnage(read):
    recording = await read(workout(START, lift("Assisted Pull Up", did(30, 8))))
    assert recording.lifts[0].sets == (Set(weight_kg=30, reps=8, volume_factor=0),)


@pytest.mark.parametrize("exercise", ["Running", "Walking", "Cycling", "Rowing"])
async def test_imported_cardio_has_its_sport_and_distance(read, exercise):
    recording = await read(imported(START, exercise, seconds=1500, metres=5000))
    assert (recording.sport, recording.distance_m, recording.duration_s) == (exercise.lower(), 5000, 1500)


async def test_a_warm_up_run_leaves_a_lifting_session_without_a_distance(read):
    run = lift("Running", did(seconds=300, distance=800))
    recording = await read(workout(START, run, lift("Back Squat", did(80, 5)), seconds=0))
    assert (recording.sport, recording.distance_m, recording.duration_s) == ("strength", None, None)
    assert recording.lifts[0].sets[0].distance_m == 800


def named(ids):
    return FitbodExercise(name="Back Squat", ref=None)


@pytest.mark.parametrize(
    ("title", "sport"),
    [
        ("Outdoor Run", "running"),
        ("Tennis", "tennis"),
        ("Traditional Strength Training", "strength"),
        ("Golf", "other"),
    ],
)
def test_an_import_without_exercises_takes_its_sport_from_its_title(title, sport):
    assert read_recording("1", workout(START, name=title, source_id=1), named).sport == sport


def slots(node):
    """Every place in a document that holds a value."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from slots(child)


@given(st.data())
def test_junk_in_any_fields_gives_a_sound_recording_or_none(data):
    attributes = workout(START, lift("Deadlift", did(90, 5)), circuit(lift("Plank", did(seconds=9))), source_id=1)
    junk = st.sampled_from([None, True, -1, 0.2, 10**400, float("nan"), "", "\ud800", [], [None], {}, {"a": 1}])
    for node, key in data.draw(st.lists(st.sampled_from(list(slots(attributes))), min_size=1, max_size=6)):
        node[key] = data.draw(junk)
    if recording := read_recording("1", attributes, named):
        assert recording.instant == datetime(2026, 3, 2, 17, 5, tzinfo=UTC)
        assert (recording.tonnage_kg or 0) in (0, 1, 450)
        assert all(each.reps in (None, 5) for lifted in recording.lifts for each in lifted.sets)
