from collections import defaultdict
from typing import get_args

import pytest
from garminconnect.exercises import EXERCISES

from app.records.exercises import built_in_catalogue
from app.training.exercises.catalogue import parse_families
from app.training.exercises.movements import MOVEMENTS
from app.training.exercises.vocabulary import EQUIPMENT, MUSCLES, REGIONS, Family
from app.training.exercises.words import words_of

CATALOGUE = built_in_catalogue()
ROWS = CATALOGUE.exercises


def ids(rows):
    return [row.id for row in rows]


def test_every_row_states_its_muscles_load_and_tags():
    assert ids(row for row in ROWS if not row.primary or row.load is None or row.tags is None) == []
    assert ids(row for row in ROWS if set(row.primary) & set(row.secondary)) == []


def test_no_two_rows_answer_to_the_same_words():
    owners = defaultdict(set)
    for row in ROWS:
        for name in (row.id, row.name, *row.aliases):
            owners[words_of(name)].add(row.id)
    assert [each for each in owners.values() if len(each) > 1] == []


def test_every_id_name_and_alias_finds_its_own_row():
    assert [name for row in ROWS for name in (row.id, row.name, *row.aliases) if CATALOGUE.require(name) != row] == []


def test_every_garmin_pair_is_one_that_garmin_lists():
    valid = {(each["category"], each["exercise"]) for each in EXERCISES}
    assert [(row.id, row.garmin) for row in ROWS if row.garmin and row.garmin not in valid] == []


def test_every_staple_lift_can_be_shown_on_a_watch():
    assert ids(row for row in ROWS if row.trains_muscle and row.staple >= 2 and not row.garmin) == []


def test_variants_and_inference_models_name_other_rows():
    assert [each for row in ROWS for each in row.easier + row.harder if CATALOGUE.get(each) in (None, row)] == []
    assert [model for _, model in MOVEMENTS if not CATALOGUE.get(model)] == []


def test_the_closed_lists_hold_nothing_unused():
    assert {row.family for row in ROWS} == set(get_args(Family.__value__))
    assert {each for row in ROWS for each in row.primary} == set(MUSCLES)
    assert {each for row in ROWS for each in row.equipment} == set(EQUIPMENT)
    assert {each for row in ROWS for each in row.protects} == set(REGIONS)


def test_whatever_takes_a_weight_has_a_first_guess_at_it():
    weighed = [row for row in ROWS if row.load not in ("bodyweight", "band", "medicine_ball")]
    assert ids(row for row in weighed if not (row.ratio or row.assisted or row.timed)) == []
    assert ids(row for row in ROWS if row.ratio and not (row in weighed and row.ratio <= 1.5)) == []


# Written apart from the data: an injury to one of these muscles must stop the work that is aimed at it.
STOPPED_BY = {
    ("calves", "shins"): {"run", "fast_run", "jump", "calf_load"},
    ("quads",): {"run", "fast_run", "jump", "knee_load"},
    ("hamstrings", "glutes", "adductors", "abductors", "hip_flexors"): {"jump", "hinge", "knee_load"},
    ("chest", "lats", "upper_back", "front_delts", "side_delts", "rear_delts"): {"overhead", "press", "pull"},
    ("biceps", "triceps", "forearms"): {"press", "pull", "grip"},
}


@pytest.mark.parametrize(("muscles", "tags"), STOPPED_BY.items())
def test_work_aimed_at_a_muscle_carries_a_tag_of_its_region(muscles, tags):
    aimed = [row for row in ROWS if row.kind not in ("mobility", "cardio") and set(row.primary) & set(muscles)]
    assert aimed
    assert ids(row for row in aimed if not row.tags & tags) == []


@pytest.mark.parametrize(
    ("name", "tags"),
    [
        ("box jump", {"jump", "calf_load", "knee_load"}),
        ("burpee", {"jump", "calf_load", "press"}),
        ("jump rope", {"jump", "calf_load"}),
        ("treadmill", {"run"}),
        ("sprints", {"run", "fast_run"}),
        ("power clean", {"jump", "hinge", "spine_load", "grip"}),
        ("barbell row", {"hinge", "spine_load", "pull"}),
        ("pull-up", {"overhead", "pull", "grip"}),
        ("hanging leg raise", {"overhead", "grip"}),
        ("dumbbell lunge", {"knee_load", "grip"}),
        ("swimming", {"overhead", "pull"}),
    ],
)
def test_tags_cover_what_an_exercise_loads_on_the_way(name, tags):
    assert tags <= CATALOGUE.require(name).tags


def test_gentle_work_is_known_to_load_nothing():
    assert CATALOGUE.require("dead bug").tags == frozenset()


def test_a_row_overrides_its_familys_defaults():
    text = '[defaults]\ntimed = true\ntags = ["grip"]\n[a]\nname = "A"\n[b]\nname = "B"\ntags = []'
    first, second = parse_families({"carry": text})
    assert (first.family, first.timed, first.tags, second.tags) == ("carry", True, {"grip"}, frozenset())


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        ({"carry": '[a]\nname = "A"\ntag = ["grip"]'}, "unknown keys: tag"),
        ({"carry": '[a]\nname = "A"\ntags = ["gripp"]'}, "gripp"),
        ({"carry": '[a]\nname = "A"', "neck": '[a]\nname = "B"'}, "already in carry"),
    ],
)
def test_a_slip_in_the_data_is_refused(texts, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_families(texts)
