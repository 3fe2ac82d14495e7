"""The two CSV files that a person can download."""

import asyncio
import csv
import io
import random

import pytest

from app.coach.account import spreadsheets
from app.training.formulas import guarded, unguarded
from tests.providers.files.exports import FITBOD_HEADER, fitbod_row
from tests.web.test_account import act

BENCH = [{"exercise": "Bench Press", "sets": [{"weight": 40, "reps": 5, "warmup": True}, {"weight": 100, "reps": 5}]}]


async def download(visitor, name):
    return (await visitor.http.get(f"/account/{name}.csv")).content


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline="")))


def filled(row):
    return {name: cell for name, cell in row.items() if cell and name != "workout_id"}


@pytest.mark.parametrize(
    ("units", "distance", "tonnage"),
    [
        ("metric", {"distance_km": "10"}, {"tonnage_kg": "500"}),
        ("imperial", {"distance_mi": "6.214"}, {"tonnage_lb": "1102.31"}),
    ],
)
async def test_every_workout_has_a_row_in_the_persons_units_with_unknowns_empty(ana, units, distance, tonnage):
    run = {"sport": "running", "start_time": "07:30", "duration_min": 50, "distance": 10, "avg_hr": 151}
    await ana.chat.call("log_workout", date="2025-12-31", notes='Windy, "cold"\nand wet', **run)
    await ana.chat.call("log_workout", date="2026-03-01", name="Push", exercises=BENCH)
    await act(ana, "settings/save", units=units)

    ran, lifted = map(filled, rows_of(await download(ana, "workouts")))

    assert ran == distance | {
        "date": "2025-12-31",
        "start_time": "07:30",
        "sources": "spotter",
        "sport": "running",
        "duration_min": "50",
        "avg_hr_bpm": "151",
        "notes": 'Windy, "cold"\nand wet',
    }
    assert lifted == tonnage | {
        "date": "2026-03-01",
        "workout": "Push",
        "sources": "spotter",
        "sport": "strength",
        "exercises": "Bench Press",
        "working_sets": "1",
    }
    assert 'href="/account/workouts.csv"' in (await ana.open("/account")).html


async def test_no_text_of_a_workout_can_run_as_a_formula(ana):
    lifts = [{"exercise": "@Lift", "sets": [{"reps": 5}]}]
    await ana.chat.call("log_workout", name="=1+1", notes="easy\n-2;+3", exercises=lifts)

    [row] = rows_of(await download(ana, "workouts"))

    assert (row["workout"], row["notes"], row["exercises"]) == ("'=1+1", "easy\n'-2;'+3", "'@Lift")


def test_any_text_is_the_same_once_its_guard_is_off():
    choices = random.Random(1).choices
    texts = ["".join(choices("''=-+@;\t\n \"a", k=length)) for length in range(9) for _ in range(500)]

    assert [each for each in texts if unguarded(guarded(each)) != each] == []


@pytest.mark.parametrize(
    ("zone", "days"),
    [("Pacific/Auckland", ["2025-02-01", "2025-06-01"]), ("America/Denver", ["2025-01-31", "2025-05-31"])],
)
async def test_a_workout_at_the_turn_of_a_month_is_there_once(ana, zone, days):
    starts = ("2025-01-31 23:00:00 +0000", "2025-06-01 01:00:00 +0000")
    await act(ana, "settings/save", timezone=zone)
    await ana.upload(FITBOD_HEADER + "".join(fitbod_row(start=each) for each in starts))

    for name in ("sets", "workouts"):
        assert [row["date"] for row in rows_of(await download(ana, name))] == days


@pytest.mark.parametrize("table", [spreadsheets.sets, spreadsheets.workouts])
async def test_other_work_gets_a_turn_after_every_month(ana, table):
    starts = [f"{year}-{month:02}-15 06:00:00 +0000" for year in range(2021, 2026) for month in range(1, 13)]
    await ana.upload(FITBOD_HEADER + "".join(fitbod_row(start=each) for each in starts))

    making, turns = asyncio.create_task(table(await ana.chat.person())), 0
    while not making.done():
        turns += 1
        await asyncio.sleep(0)

    assert turns >= len(rows_of(making.result())) == 60
