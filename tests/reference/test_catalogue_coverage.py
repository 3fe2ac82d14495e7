"""The catalogue against real exports and two public lists. Run with -s for the figures in docs/strength.md."""

import json
from collections import Counter

import pytest

from app.providers.files import read_export
from app.records.exercises import built_in_catalogue
from app.training.workouts import Lift
from tests.needs import reference

CATALOGUE = built_in_catalogue()


def public_list(name):
    return json.loads(reference(f"data/{name}.json").read_text(encoding="utf-8"))


def exported_lifts(pattern):
    exports = (read_export(path.read_bytes(), "kg") for path in sorted(reference("samples/csv").glob(pattern)))
    return [lift for export in exports for recording in export.recordings for lift in recording.lifts]


def outcome(lift):
    placed = CATALOGUE.place(lift)
    return placed.how if placed.exercise and placed.exercise.primary else "unplaced"


@pytest.mark.parametrize("pattern", ["*.csv", "fitbod*.csv", "strong*.csv", "hevy*.csv"])
def test_at_least_95_percent_of_working_sets_are_placed_on_muscles(pattern):
    sets = Counter(outcome(lift) for lift in exported_lifts(pattern) for each in lift.sets if each.is_working)
    print(pattern, dict(sets))  # noqa: T201
    assert sets["unplaced"] / sets.total() <= 0.05


def test_the_three_apps_agree_on_the_everyday_lifts():
    logged = [
        {CATALOGUE.place(lift).id for lift in exported_lifts(f"{app}*.csv")} for app in ("fitbod", "strong", "hevy")
    ]
    assert {"dumbbell-bench-press", "dumbbell-curl", "barbell-row", "lat-pulldown"} <= set.intersection(*logged)


def test_every_opengym_id_exists_and_belongs_to_one_row():
    ours = Counter(id for each in CATALOGUE.exercises for id in each.opengym_ids)
    assert ours.keys() <= {row["id"] for row in public_list("opengym-exercises")}
    assert max(ours.values()) == 1


def test_a_row_uses_the_equipment_of_its_opengym_exercise():
    ours = {
        "barbell": {"barbell"},
        "dumbbell": {"dumbbells"},
        "kettlebell": {"kettlebell"},
        "cable": {"cable", "lat_pulldown_machine", "cable_row_machine"},
        "smith machine": {"smith_machine"},
    }
    theirs = {row["id"]: ours.get(row["equipment"]) for row in public_list("opengym-exercises")}
    compared = [each for each in CATALOGUE.exercises if theirs.get(each.opengym)]
    assert compared
    assert [each.id for each in compared if not each.equipment & theirs[each.opengym]] == []


@pytest.mark.parametrize("name", ["opengym-exercises", "free-exercise-db"])
def test_most_of_a_public_list_is_placed_on_muscles(name):
    rows = Counter(outcome(Lift(name=row["name"], ref=f"opengym:{row['id']}")) for row in public_list(name))
    print(name, dict(rows))  # noqa: T201
    assert rows["unplaced"] / rows.total() <= 0.2
