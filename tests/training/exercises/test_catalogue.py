import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import BadInput
from app.records.exercises import built_in_catalogue
from app.training.exercises import Exercise, ListedExercise
from app.training.exercises.vocabulary import equipment_named, muscle_named, muscles_named
from app.training.workouts import Lift

CATALOGUE = built_in_catalogue()
place = CATALOGUE.place


def ids(exercises):
    return [each.id for each in exercises]


@pytest.mark.parametrize(
    ("exercise_id", "names"),
    [
        ("bench-press", ["Barbell Bench Press", "Bench Press (Barbell)", "bench press", "BB benchpress"]),
        ("back-squat", ["Back Squat", "Squat (Barbell)", "squats"]),
        ("deadlift", ["deadlift", "Deadlift (Barbell)", "Dead Lifts"]),
        ("plank", ["plank", " Plank (Bodyweight) "]),
        ("dumbbell-curl", ["Dumbbell Bicep Curl", "Bicep Curl (Dumbbell)", "DB curls", "dumbell biceps curl"]),
        ("dumbbell-shoulder-press", ["Overhead Press (Dumbbell)", "Shoulder Press (Dumbbell)", "db OHP"]),
        ("pull-up", ["Pull Up", "pull-ups", "PULLUPS"]),
        ("machine-fly", ["Machine Fly", "Butterfly (Pec Deck)", "Pec Deck (Machine)", "machine flyes"]),
        ("face-pull", ["Face Pull", "Face Pull (Cable)", "facepulls"]),
        ("farmers-carry", ["Farmers Carries", "Farmer’s Walk"]),
    ],
)
def test_every_spelling_of_a_lift_is_that_lift(exercise_id, names):
    assert {(place(name).how, place(name).id) for name in names} == {("exact", exercise_id)}


@pytest.mark.parametrize(
    "names",
    [
        ["Bench Press", "Incline Bench Press", "Decline Bench Press", "Bench Press (Dumbbell)", "Bench Press (Band)"],
        ["Pull Up", "Pull Up (Assisted)", "Pull Up (Weighted)", "Pull Up (Band)", "Chin Up"],
        ["Squat", "Squat (Bodyweight)", "Squat (Smith Machine)", "Squat (Machine)", "Tempo Squat", "Squat 2"],
        ["Low to High Cable Fly", "High to Low Cable Fly", "Cable Fly", "Cable Reverse Fly"],
        ["Face Pull", "Face Pull (Band)", "Face Pull (Dumbbell)"],
        ["Hip Abduction", "Hip Adduction"],
        ["Rowing Machine", "Machine Row"],
        ["Bench Press", "Bench Pres"],
        ["Жим лёжа", "Присед", "💪", "🏋", "ベンチ", "ペンチ"],
    ],
)
def test_different_lifts_never_merge(names):
    assert len({place(name).id for name in names}) == len(names)


def test_a_sources_id_outranks_its_name():
    assert place(Lift(name="air bike", ref="opengym:0003")).id == "bicycle-crunch"
    assert place(Lift(name="air bike", ref="fitbod:0003")).id == "air-bike"


@pytest.mark.parametrize(
    ("name", "muscle"),
    [
        ("Single Leg Cable Leg Curl", "hamstrings"),
        ("Kneeling Single Leg Curl", "hamstrings"),
        ("Band Seated Hip Internal Rotation", "abductors"),
        ("Incline Bench Pull", "upper_back"),
        ("Cable Wrist Curl", "forearms"),
        ("Incline Cable Curl", "biceps"),
        ("Single Leg Press Calf Raise", "calves"),
        ("Single Arm Band Reverse Fly", "rear_delts"),
        ("Single Arm Machine Chest Press", "chest"),
        ("Seated Tricep Bench Stretch", "triceps"),
    ],
)
def test_a_name_outside_the_catalogue_is_inferred_from_its_movement(name, muscle):
    placed = place(name)
    assert (placed.how, placed.exercise.primary[0]) == ("inferred", muscle)
    assert CATALOGUE.get(placed.id) is None


def test_an_inferred_lift_keeps_one_id_however_it_is_written():
    placed = place("Kettlebell Bench Press")
    assert place("Bench Presses (KB)").id == place(placed.id).id == placed.id
    assert (placed.exercise.load, placed.exercise.equipment) == ("kettlebell", {"kettlebell", "bench"})


@pytest.mark.parametrize(
    ("name", "tags"),
    [
        ("Lunge with Bicep Curl", {"knee_load", "pull", "grip"}),
        ("Jumping Pull Up", {"jump", "calf_load", "overhead"}),
        ("Overhead Walking Lunge", {"overhead", "knee_load"}),
        ("Deficit Jefferson Curl", {"hinge", "spine_load"}),
        ("Standing Hip Curl", {"hinge"}),
        ("Push Up to Sprint", {"run", "fast_run", "press"}),
    ],
)
def test_inferred_tags_cover_every_part_of_the_name(name, tags):
    assert tags <= place(name).exercise.tags


@pytest.mark.parametrize("name", ["Hammy Curl", "Runing Curl", "Deep Calf Stretch"])
def test_tags_stay_unknown_when_the_name_leaves_room_for_doubt(name):
    assert place(name).how == "inferred"
    assert place(name).exercise.tags is None


@pytest.mark.parametrize(
    ("name", "likely"),
    [("row", "Barbell Row"), ("curl", "Dumbbell Curl"), ("press", "Bench Press"), ("bnech press", "Bench Press")],
)
def test_an_unclear_name_is_refused_with_candidates(name, likely):
    assert place(name).how == "unknown"
    with pytest.raises(BadInput, match=f"Nearest: .*{likely}"):
        CATALOGUE.require(name)


def test_an_inferred_name_is_not_good_enough_for_a_plan():
    with pytest.raises(BadInput, match="Nearest: Barbell Back Squat"):
        CATALOGUE.require("Tempo Back Squat")


@pytest.mark.parametrize("name", ["xyzzy", "", "   "])
def test_nonsense_has_no_candidates(name):
    assert (place(name).exercise, CATALOGUE.candidates(name)) == (None, [])


def test_a_persons_own_names_come_first_and_stay_theirs():
    custom = Exercise(id="custom-1", name="Deadlift", primary=("glutes",))
    own = CATALOGUE.with_own(custom=[custom], aliases={"Squats": "goblet-squat", "my pull": "custom-1"})
    assert [own.place(name).id for name in ("squat", "deadlifts", "My Pull")] == ["goblet-squat", *["custom-1"] * 2]
    assert own.place("deadlift").exercise.tags is None
    assert custom in own.search("deadlift")
    assert (place("squat").id, place("my pull").how) == ("back-squat", "unknown")


def test_a_catalogue_id_keeps_its_meaning_under_an_alias_of_the_same_words():
    own = CATALOGUE.with_own(aliases={"Back Squat": "low-bar-squat"})
    assert (own.place("Back Squat").id, own.place("back-squat").id) == ("low-bar-squat", "back-squat")


def test_a_providers_catalogue_comes_after_ours_and_before_inference():
    listed = CATALOGUE.with_listed(
        [
            ListedExercise(name="Deadlift", primary=("Neck",)),
            ListedExercise(name="Cable Squat", primary=("Glutes", "Aura"), secondary=("Calves",), equipment=("Cable",)),
            ListedExercise(name="Moon Lever", ref="fitbod:7", primary=("Abs",)),
        ]
    )
    squat = listed.place("Squat (Cable)")
    assert listed.place("Deadlift") == place("Deadlift")
    assert (squat.how, squat.id, squat.exercise.primary) == ("listed", place("Cable Squat").id, ("glutes",))
    assert {"knee_load", "calf_load"} <= squat.exercise.tags
    by_ref = listed.place(Lift(name="?", ref="fitbod:7")).exercise
    assert (by_ref.name, by_ref.primary, by_ref.tags) == ("Moon Lever", ("abs",), None)


def test_search_keeps_to_what_the_gym_has():
    found = ids(CATALOGUE.search(muscles=["chest"], at_hand={"dumbbells", "incline_bench"}))
    assert {"dumbbell-bench-press", "dumbbell-incline-bench-press", "push-up"} <= set(found)
    assert not {"bench-press", "dumbbell-decline-bench-press", "dumbbell-curl"} & set(found)


def test_search_by_text_equipment_and_preventive_use():
    assert ids(CATALOGUE.search("romanian"))[0] == "romanian-deadlift"
    assert ids(CATALOGUE.search("swing", using="kettlebell")) == ["kettlebell-swing", "single-arm-kettlebell-swing"]
    assert "eccentric-heel-drop" in ids(CATALOGUE.search(protects="achilles", family="calf"))


def test_everyday_words_for_muscles_and_equipment():
    assert (muscle_named("Pecs"), muscles_named("quadriceps")) == ("chest", ("quads",))
    assert muscles_named("arms") == ("biceps", "triceps", "forearms")
    assert [equipment_named(word) for word in ("Squat Rack", "leg press", "TRX")] == [
        "rack",
        "leg_press_machine",
        "suspension_trainer",
    ]
    with pytest.raises(BadInput, match="Nearest: kettlebell"):
        equipment_named("ketlebel")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=30) | st.lists(st.sampled_from([each.name for each in CATALOGUE.exercises])).map(" ".join))
def test_any_text_is_placed_and_only_an_exact_match_has_a_catalogue_id(name):
    placed = place(name)
    assert (CATALOGUE.get(placed.id) is not None) == (placed.how == "exact")
    assert (placed.exercise is None) == (placed.how == "unknown")


def test_a_slip_in_every_word_still_names_the_nearest():
    assert CATALOGUE.candidates("benchh pres")[0].id == "bench-press"
