from datetime import UTC, date, datetime, time

import pytest

from app.providers.files import UnitNeeded, read_export
from app.training.workouts import Lift, Set
from tests.providers.files.exports import (
    FITBOD,
    FITBOD_HEADER,
    HEVY,
    STRONG,
    STRONG_HEADER,
    fitbod_row,
    read,
    saved,
    strong,
)

LB, MILE = 0.45359237, 1609.344


@pytest.mark.parametrize(("file", "app"), [(FITBOD, "Fitbod"), (STRONG, "Strong"), (HEVY, "Hevy")])
def test_the_header_tells_the_app(file, app):
    export = read_export(file.encode(), "kg")
    assert export.app == app
    assert {(each.source, each.app) for each in export.recordings} == {("import", app)}


def test_fitbod_keeps_equal_sets_and_volume_factors():
    _, gym = read(FITBOD, None)
    assert (gym.key, gym.instant) == ("fitbod:2025-04-14T06:30", datetime(2025, 4, 14, 6, 30, 41, tzinfo=UTC))
    assert (gym.sport, gym.day, gym.duration_s) == ("strength", None, None)
    squat = Set(weight_kg=82.5, reps=5, volume_factor=1)
    assert gym.lifts == (
        Lift(name="Back Squat", sets=(Set(weight_kg=40, reps=5, warmup=True, volume_factor=1), squat, squat)),
        Lift(name="Hammer Curl", sets=(Set(weight_kg=12, reps=10, volume_factor=2),), note="Légère"),
        Lift(name="Assisted Dip", sets=(Set(weight_kg=20, reps=8, volume_factor=0),)),
    )
    assert gym.tonnage_kg == 825 + 240


def test_cardio_takes_its_duration_and_distance_from_its_rows():
    cardio = [read(FITBOD)[0], read(STRONG)[1], read(HEVY)[0]]
    assert [(each.sport, each.duration_s, each.distance_m) for each in cardio] == [
        ("running", 1800.5, 5200),
        ("running", 1800, 5000),
        ("cycling", 2400, 20500),
    ]


NOTES = ["slow, then fast", "a,b,,c", '"heavy', '"heavy" day', 'box 24"', '"ok"', "up 1, 2.5", "one\n\ntwo, three"]


@pytest.mark.parametrize("note", NOTES)
def test_fitbods_unquoted_notes_are_taken_literally(note):
    (workout,) = read(FITBOD_HEADER + fitbod_row(note) * 2 + "\n" + fitbod_row(exercise="Row, wide"))
    done = Set(weight_kg=10, reps=8, volume_factor=4)
    assert workout.lifts == (Lift(name="Lunge", sets=(done, done), note=note), Lift(name="Row, wide", sets=(done,)))


def test_quote_marks_in_two_fitbod_notes_do_not_swallow_the_rows_between():
    (workout,) = read(FITBOD_HEADER + fitbod_row('"low') + fitbod_row() + fitbod_row('box 24"'))
    assert len(workout.lifts[0].sets) == 3


@pytest.mark.parametrize("note", NOTES)
def test_fitbod_notes_that_a_spreadsheet_quoted_are_unquoted(note):
    file = saved(FITBOD_HEADER + fitbod_row(), lambda rows: [rows[0], [*rows[1][:9], note, "4"]])
    assert read(file)[0].lifts[0].note == note


@pytest.mark.parametrize(("cells", "note"), [("slow,then fast,4", "slow, then fast"), ("slow,4,320", "slow")])
def test_a_cell_after_fitbods_last_column_is_a_shifted_multiplier_only_if_it_can_be(cells, note):
    file = FITBOD_HEADER.replace("\n", ",\n") + f"2025-04-14 06:30:41 +0000,Lunge,8,10,0,0,0,0,FALSE,{cells}\n"
    assert read(file)[0].lifts == (Lift(name="Lunge", sets=(Set(weight_kg=10, reps=8, volume_factor=4),), note=note),)


def test_a_fitbod_row_of_2017_stands_for_several_sets():
    file = (
        "Date,Exercise,Sets,Reps,Weight,isWarmup,Note\n"
        "Tue Aug 01 2017 19:15:02 GMT+0100 (BST),Deadlift,1,5,95,true,\n"
        'Tue Aug 01 2017 19:15:02 GMT+0100 (BST),Deadlift,3,5,185,,"hook" grip, chalk\n'
    )
    (workout,) = read(file, "lb")
    assert workout.instant == datetime(2017, 8, 1, 18, 15, 2, tzinfo=UTC)
    sets = (Set(weight_kg=95 * LB, reps=5, warmup=True), *[Set(weight_kg=185 * LB, reps=5)] * 3)
    assert workout.lifts == (Lift(name="Deadlift", sets=sets, note='"hook" grip, chalk'),)
    assert read(file.replace("\n", ",\n"), "lb") == (workout,)
    with pytest.raises(UnitNeeded):
        read(file, None)


def test_strong_keeps_set_kinds_effort_rest_and_notes():
    legs, _ = read(STRONG)
    assert (legs.key, legs.day, legs.clock) == ("strong:2025-04-03T18:05", date(2025, 4, 3), time(18, 5, 41))
    assert (legs.instant, legs.name, legs.notes, legs.duration_s) == (None, "Jambes, été", "Slept\nbadly", 3900)
    sets = (
        Set(weight_kg=40, reps=5, warmup=True),
        Set(weight_kg=82.5, reps=5, rpe=8.5, rest_seconds=150),
        Set(weight_kg=82.5, reps=4, kind="failure"),
        Set(weight_kg=60, reps=8, kind="drop"),
    )
    assert legs.lifts == (Lift(name="Squat (Barbell)", sets=sets, note='Belt; "tight"'),)


def test_unstated_units_are_asked_for_and_pounds_bring_miles():
    with pytest.raises(UnitNeeded, match="kg or lb"):
        read(STRONG, None)
    legs, jog = read(STRONG, "lb")
    assert (legs.lifts[0].sets[0].weight_kg, jog.distance_m) == pytest.approx((40 * LB, 5 * MILE))


@pytest.mark.parametrize(
    "header",
    [
        "Datum,Workout-Name,Dauer,Name der Übung,Reihenfolge festlegen,Gewicht,Wiederh.,Entfernung,Sekunden,Notizen,"
        "Workout-Notizen,RPE",
        "Date,Nom de l’entraînement,Durée,Nom de l'exercice,Ordre de la série,Poids,Réps,Distance,Secondes,Notes,"
        "Notes d'entraînement,RPE",
        "Fecha,Nombre,Duración,Ejercicio,Serie,Peso,Reps,Distancia,Segundos,Notas,Notas del día,RPE",
    ],
)
def test_strongs_translated_headers_are_read(header):
    assert read(STRONG.replace(STRONG_HEADER, header + "\n").replace("Rest Timer", "Ruhezeit")) == read(STRONG)


OLDER = "Date;Workout Name;Exercise Name;Set Order;Weight;Weight Unit;Reps;RPE;Distance;Distance Unit;Seconds;Notes"
V6 = "Workout #;Date;Workout Name;Duration (sec);Exercise Name;Set Order;Weight (kg);Reps"


@pytest.mark.parametrize(
    ("header", "row", "kg", "metres", "duration"),
    [
        (f"{OLDER};Workout Notes;Workout Duration", "@;A;Sled;1;12,5;kg;5;;2;km;0;;;2h", 12.5, 2000, 7200),
        (f"{OLDER};Workout Notes", "@;A;Sled;1;10;lbs;5;;2;mi.;0;;", 10 * LB, 2 * MILE, None),
        (OLDER.replace("RPE;", ""), "@;A;Sled;1;;;5;;;0;", None, None, None),
        (f"{V6};RPE;Distance (meters);Seconds;Notes;Workout Notes", "1;@;A;900;Sled;1;9.5;5;;20;;;", 9.5, 20, 900),
        (f"{V6};Distance (meters);Seconds;Notes;Workout Notes;RPE", "1;@;A;900;Sled;1;9.5;5;20;;;;", 9.5, 20, 900),
        ("Date,Workout Name,Exercise Name,Set Order,kg,Reps,km,Seconds,Notes", "@,A,Sled,0,9,5,2,0,", 9, 2000, None),
        ("Date,Workout Name,Exercise Name,Set Order,lbs,Reps,mi.,Seconds,Notes", "@,A,Sled,0,1,5,1,0,", LB, MILE, None),
    ],
)
@pytest.mark.parametrize("unit", [None, "kg", "lb"])
def test_a_unit_in_a_strong_file_always_wins(header, row, kg, metres, duration, unit):
    (workout,) = read(f"{header}\n{row.replace('@', '2025-04-03 18:05:41')}\n", unit)
    assert workout.lifts[0].sets == (Set(weight_kg=kg, reps=5, distance_m=metres),)
    assert workout.duration_s == duration


def test_a_weight_whose_unit_cell_is_empty_is_asked_about():
    with pytest.raises(UnitNeeded, match="Line 2"):
        read(f"{OLDER}\n2025-04-03 18:05:41;A;Squat;1;50;;5;;;;0;\n", None)


@pytest.mark.parametrize(
    ("cell", "seconds"),
    [("55s", 55), ("35min", 2100), ("2h", 7200), ("264h 1m", 950460), ("1:14:00", 4440), ("", None), ("0s", None)],
)
def test_strong_durations_are_kept_even_when_the_timer_ran_on(cell, seconds):
    assert read(strong({"duration": cell}))[0].duration_s == seconds


def test_a_strong_note_row_is_a_note_and_no_set():
    (workout,) = read(strong({"order": "Note", "weight": "", "reps": "", "note": "Low bar"}, {}))
    assert workout.lifts == (Lift(name="Squat", sets=(Set(weight_kg=50, reps=5),), note="Low bar"),)


def test_hevy_keeps_supersets_set_kinds_effort_and_notes():
    _, pull = read(HEVY, None)
    assert (pull.key, pull.day, pull.clock) == ("hevy:2025-04-14T18:05", date(2025, 4, 14), time(18, 5))
    assert (pull.name, pull.notes, pull.duration_s) == ("Rücken", "Busy gym", 3300)
    rows = (
        Set(weight_kg=30, reps=10, warmup=True),
        Set(weight_kg=52.5, reps=10, rpe=7.5),
        Set(weight_kg=40, reps=8, kind="drop"),
    )
    assert pull.lifts == (
        Lift(name="Row (Cable)", sets=rows, superset="0", note="Seat 4"),
        Lift(name="Push Up", sets=(Set(reps=21, kind="failure"),), superset="0"),
        Lift(name="Plank", sets=(Set(seconds=45),)),
    )


@pytest.mark.parametrize(("weight", "kg"), [("weight_kg", 1), ("weight_lbs", LB)])
@pytest.mark.parametrize(("distance", "metres"), [("distance_km", 1000), ("distance_miles", MILE)])
def test_hevys_two_units_vary_independently(weight, kg, distance, metres):
    spin, pull = read(HEVY.replace("weight_kg", weight).replace("distance_km", distance), "lb")
    assert (pull.lifts[0].sets[0].weight_kg, spin.distance_m) == (30 * kg, 20.5 * metres)


def test_a_workout_across_the_end_of_summer_time_has_no_duration():
    assert read(HEVY.replace("14 Apr 2025, 19:00", "14 Apr 2025, 17:50"))[1].duration_s is None


def test_two_workouts_of_one_minute_stay_two():
    file = FITBOD_HEADER + fitbod_row() + fitbod_row(start="2025-04-14 06:30:02 +0000")
    assert [(each.key, each.instant.second) for each in read(file)] == [
        ("fitbod:2025-04-14T06:30", 2),
        ("fitbod:2025-04-14T06:30#2", 41),
    ]


def test_an_exercise_done_twice_keeps_its_sets_in_the_order_done():
    file = strong(*({"order": order, "reps": reps} for reps, order in enumerate("1212", start=1)))
    assert [each.reps for each in read(file)[0].lifts[0].sets] == [1, 2, 3, 4]


def test_text_is_bounded_and_otherwise_left_alone():
    (workout,) = read(
        strong({"name": "<b>=1+1</b> 🏋", "exercise": "x" * 900, "note": "\0" + "y" * 9000, "notes": "z" * 9000})
    )
    assert (workout.name, workout.notes) == ("<b>=1+1</b> 🏋", "z" * 2000)
    assert (workout.lifts[0].name, workout.lifts[0].note) == ("x" * 200, "y" * 1999)
