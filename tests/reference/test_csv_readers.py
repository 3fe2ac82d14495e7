"""Real exports give the totals that were worked out for them independently."""

import pytest

from app.providers.files import UnitNeeded, read_export
from tests.needs import reference

SAMPLES = [
    "fitbod_kg_2025.csv",
    "fitbod_legacy_2017.csv",
    "fitbod_mixed_2023.csv",
    "fitbod_resaved_2020.csv",
    "hevy_kg_2025.csv",
    "hevy_kg_2026.csv",
    "hevy_lb_2026.csv",
    "strong_comma_10col_2026.csv",
    "strong_comma_de_2025.csv",
    "strong_comma_kg_2021.csv",
    "strong_comma_lb_2025.csv",
    "strong_semicolon_units_2018.csv",
    "strong_semicolon_v6_2025.csv",
]


def expected(name):
    """A sample's row in the table of totals, by column."""
    totals = reference("samples/csv/SOURCES.md").read_text().partition("## Expected totals")[2]
    rows = [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in totals.splitlines() if "|" in line]
    return next(dict(zip(rows[0], row, strict=True)) for row in rows if row[0] == name)


def sample(name):
    return reference(f"samples/csv/{name}").read_bytes()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_real_export_gives_every_expected_total(name):
    want = expected(name)
    export = read_export(sample(name), None if want["Unit"] == "in file" else want["Unit"])
    workouts = export.recordings
    sets = [each for workout in workouts for lift in workout.lifts for each in lift.sets]
    counts = {
        "workouts": len({workout.id for workout in workouts}),
        "strength_workouts": sum(any(workout.working_sets()) for workout in workouts),
        "warmup_sets": sum(each.warmup for each in sets),
        "working_sets": sum(each.is_working for each in sets),
        "other_sets": sum(not each.warmup and not each.reps for each in sets),
    }
    tonnages = {
        "tonnage_kg": sum(workout.tonnage_kg or 0 for workout in workouts),
        "tonnage_plain_kg": sum((each.weight_kg or 0) * each.reps for each in sets if each.is_working),
    }

    assert export.app.lower() == name.partition("_")[0]
    assert len(sample(name).splitlines()) - 1 == int(want["Rows"])
    assert counts == {column: int(want[column]) for column in counts}
    assert tonnages == pytest.approx({column: float(want[column]) for column in tonnages}, abs=0.1)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_unit_is_asked_for_only_where_the_file_states_none(name):
    if expected(name)["Unit"] == "in file":
        assert read_export(sample(name), "lb") == read_export(sample(name), "kg") == read_export(sample(name), None)
    else:
        with pytest.raises(UnitNeeded):
            read_export(sample(name), None)
