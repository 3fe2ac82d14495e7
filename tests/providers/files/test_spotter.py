"""Spotter's own sets.csv, as release 0.1.0 wrote it and as spreadsheets save it again."""

from datetime import date, time

import pytest

from app.training.workouts import Lift, Set
from tests.activity_files import strava_list, strava_row
from tests.providers.files.exports import read, refusal, saved

HEADER = (
    '\ufeff"date","start_time","workout_id","workout","sources","exercise","set","warmup","kind","weight","unit",'
    '"reps","seconds","distance_m","rpe","superset","note"\r\n'
)
_LEGS = '2025-04-03,"18:00","workout_0123456789ab","\'+Legs","fitbod garmin",'
SETS = HEADER + (
    f'{_LEGS}"Squat",1,"yes",,40,"kg",5,,,,"1","\'-belt;\'=on"\r\n'
    f'{_LEGS}"Squat",2,"no","amrap",82.5,"kg",7,,,8.5,"1","\'-belt;\'=on"\r\n'
    f'{_LEGS}"Plank",1,"no",,,"kg",,45.0,,,,"\'til it hurts"\r\n'
    f'{_LEGS}"Squat",1,"no","rest_pause",100,"lb",0,,,,"1",\r\n'
    '2025-04-14,,"workout_ba9876543210",,"spotter","Running",1,"no",,,"kg",,240.0,804.672,,,\r\n'
)


def respelt(days, clock):
    return SETS.replace("2025-04-03", days[0]).replace("2025-04-14", days[1]).replace("18:00", clock)


def test_every_column_is_read():
    legs, run = read(SETS, unit=None)

    assert (legs.day, legs.clock, legs.name, legs.sport) == (date(2025, 4, 3), time(18), "+Legs", "strength")
    squats = (Set(weight_kg=40, reps=5, warmup=True), Set(weight_kg=82.5, reps=7, kind="amrap", rpe=8.5))
    assert legs.lifts == (
        Lift(name="Squat", sets=squats, superset="1", note="-belt;=on"),
        Lift(name="Plank", sets=(Set(seconds=45),), note="'til it hurts"),
        Lift(name="Squat", sets=(Set(weight_kg=45.359237, reps=0, kind="rest_pause"),), superset="1"),
    )
    assert (run.day, run.clock, run.sport) == (date(2025, 4, 14), None, "running")
    assert (run.duration_s, run.distance_m) == (240, 804.672)


def test_half_a_mile_is_read_with_no_other_decimal_to_go_by():
    assert read(HEADER + SETS.splitlines()[-1].replace("240.0", ""))[0].distance_m == 804.672


@pytest.mark.parametrize(
    "file",
    [
        respelt(("4/3/2025", "4/14/2025"), "6:00:00 PM"),
        respelt(("03/04/25", "14/04/25"), "18:00:00"),
        respelt(("3.4.2025", "14.4.2025"), "18.00"),
        respelt(("3-Apr-25", "14-Apr-25"), "1899-12-30 18:00:00"),
        respelt(("2025-04-03 00:00:00", "2025-04-14 00:00:00"), "18:00"),
        respelt(("45750", "45761"), "0.75"),
        saved(SETS[1:], lambda rows: [[cell.replace(".", ",") for cell in row] for row in rows], delimiter=";"),
        saved(SETS[1:], lambda rows: [["My sets"], [], *(row[::-1] for row in rows)]).encode("utf-16"),
        SETS.replace('"yes"', "TRUE").replace('"no"', "FALSE").replace("rest_pause", "Rest pause"),
        SETS.replace('"1"', "1.0").replace(",5,", ",5.0,"),
        SETS.replace("'+", "+").replace("'-", "-"),
    ],
)
def test_it_reads_the_same_after_a_spreadsheet(file):
    assert read(file) == read(SETS)


def test_rows_copied_to_another_day_or_typed_without_an_id_are_workouts_of_their_own():
    run = SETS.splitlines(keepends=True)[-1]
    typed = run.replace('"workout_ba9876543210",', ",{}")

    found = read(HEADER + run.replace("-14", "-21") + run + typed.format("Early") + typed.format("Late") * 2)

    assert [(each.day.day, each.name, each.distance_m) for each in found] == [
        *((14, None, 804.672), (14, "Early", 804.672), (14, "Late", 1609.344), (21, None, 804.672))
    ]
    assert (found[0].key, len({each.key for each in found})) == (read(SETS)[1].key, 4)


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (
            respelt(("4/3/2025", "4/5/2025"), "18:00"),
            "comes first. Format the column as YYYY-MM-DD.",
        ),
        (SETS.replace("18:00", "evening"), "Line 2, column start_time: it is not a time of day"),
        (SETS.replace("18:00", "25:00"), "Line 2, column start_time: it is not a time of day"),
        (SETS.replace("amrap", "cluster"), "Line 3, column kind: it should be"),
        (SETS.replace('"warmup"', '"mine"'), "no column warmup"),
        (SETS.replace('"workout_id"', '"mine"'), "no column workout_id"),
        (SETS.replace('"lb"', ""), "Line 5 does not state its unit"),
        (SETS[:-20], "cut short"),
        (HEADER, "a header and no workouts"),
        ("date,workout_id,exercise,weight,reps\n2025-04-03,1,Squat,50,5\n", "not a workout export"),
        ("Activity ID,Activity Date,Activity Name\n1,2025-04-03,Run\n", "Upload the whole ZIP file that Strava sent"),
        (strava_list(strava_row(file="activities/1.fit.gz"), delimiter=";"), "the whole ZIP file that Strava sent"),
    ],
)
def test_a_refusal_names_the_cause(file, said):
    assert said in refusal(file, unit=None)
