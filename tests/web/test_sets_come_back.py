"""Spotter's own sets.csv, uploaded again."""

import re

import pytest

from tests.providers.files.exports import FITBOD, FITBOD_HEADER, HEVY, STRONG, fitbod_row, saved
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run
from tests.standins.opengym.profile import document
from tests.web.client import visiting
from tests.web.test_account import act
from tests.web.test_spreadsheets import BENCH, download, rows_of

EVERYTHING = [
    {
        "exercise": "Back Squat",
        "notes": '=SUM(A1)\n-belt; "tight", légère',
        "sets": [
            {"weight": 41.25, "reps": 5, "warmup": True},
            {"weight": 102.5, "reps": 5, "rpe": 8.5, "kind": "amrap"},
            {"weight": 120, "reps": 0, "kind": "failure"},
        ],
    },
    {"exercise": "Farmer’s Walk", "superset": "+A", "notes": "'tis", "sets": [{"weight": 30, "distance": 0.5}]},
    {"exercise": "Plank", "superset": "+A", "notes": "'=mine", "sets": [{"seconds": 45.5}, {"seconds": 60}]},
    {"exercise": "Back Squat", "sets": [{"weight": 60, "reps": 9, "kind": "drop"}, {"reps": 3, "kind": "rest_pause"}]},
]
ROWS = [{"exercise": "Barbell Row", "sets": [{"weight": 60, "reps": 8}]}]
LOGS = [
    {"date": "2026-03-01", "name": "-Legs", "exercises": EVERYTHING},
    {"date": "2026-03-01", "name": "Push", "exercises": BENCH},
    {"date": "2026-03-01", "name": "Push again", "exercises": BENCH},
    {"date": "2026-03-13", "start_time": "18:00", "name": "A", "exercises": BENCH},
    {"date": "2026-03-13", "start_time": "18:00", "name": "B", "exercises": BENCH},
    {"date": "2026-03-13", "start_time": "18:00", "name": "B", "exercises": ROWS},
    {"date": "2026-03-14", "start_time": "00:00", "exercises": ROWS},
]


async def log_all(visitor, logs=LOGS):
    for each in logs:
        await visitor.chat.call("log_workout", **each)
    return await download(visitor, "sets")


def sets_in(file):
    return [row | {"workout_id": "", "sources": ""} for row in rows_of(file)]


async def count(visitor):
    return len(rows_of(await download(visitor, "workouts")))


def counts(page):
    return [int(page[each].split()[1]) for each in ("new", "changed", "unchanged")]


@pytest.fixture
async def bo(spotter):
    async with visiting(spotter) as visitor:
        yield await visitor.pair()


@pytest.mark.parametrize("units", ["metric", "imperial"])
async def test_a_new_account_exports_the_same_sets_and_the_old_one_takes_them_as_known(ana, bo, units):
    for each in (ana, bo):
        await act(each, "settings/save", units=units)
    for each in (FITBOD, HEVY, STRONG):
        await ana.upload(each, unit="kg")
    file = await log_all(ana)

    assert counts(await bo.upload(file)) == [await count(ana), 0, 0]

    again, total = await download(bo, "sets"), await count(ana)
    assert sets_in(again) == sets_in(file)
    for visitor, upload in ((ana, file), (ana, again), (bo, file), (bo, again)):
        assert counts(await visitor.upload(upload)) == [0, 0, total]
        assert await count(visitor) == total
    assert await download(ana, "sets") == file


async def test_text_and_figures_come_back_as_they_were_typed(ana, bo):
    await bo.upload(await log_all(ana, LOGS[:1]))

    async def shown(visitor):
        [row] = rows_of(await download(visitor, "workouts"))
        found = await visitor.chat.call("get_workout", id=row["workout_id"])
        return found["name"], found.get("start_time"), found["exercises"]

    name, start, exercises = await shown(bo)
    assert (name, start, exercises) == await shown(ana)
    assert (name, start) == ("-Legs", None)
    assert [each.get("notes") for each in exercises] == [each.get("notes") for each in EVERYTHING]


@pytest.mark.parametrize("apps_first", [True, False])
@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo"])
async def test_beside_the_same_apps_no_workout_is_doubled_or_swallowed(world, athlete, apps_first, zone):
    lifter, runner = world.fitbod.add_account(), world.garmin.add_account()
    lifter.add(workout("2026-03-02T17:05:00Z", lift("Deadlift", did(140, 3))))
    runner.add(run("2026-03-04 05:30"))
    world.opengym.seed(document())

    async def connect(visitor):
        await visitor.chat.connect_fitbod(lifter.email, lifter.password)
        await visitor.chat.connect_garmin(runner.email, runner.password)
        await visitor.chat.connect_opengym(world.opengym.code())
        await world.settle()
        await visitor.upload(HEVY)

    await connect(athlete)
    listed = rows_of(await download(athlete, "workouts"))
    lifted, ran = (next(row for row in listed if row["sources"] == each) for each in ("fitbod", "garmin"))
    await athlete.chat.call("log_workout", id=ran["workout_id"], exercises=BENCH)
    own = {"date": lifted["date"], "start_time": lifted["start_time"], "exercises": ROWS, "to": "spotter"}
    logged = (await athlete.chat.call("log_workout", **own))["workout"]
    await athlete.chat.call("log_workout", id=logged["id"], split=True)
    file, total = await download(athlete, "sets"), await count(athlete)
    await act(athlete, "data/delete", account_key=athlete.account_key)

    async with visiting(world.spotter) as anew:
        await anew.pair(timezone=zone)
        for step in (connect, lambda visitor: visitor.upload(file))[:: 1 if apps_first else -1]:
            await step(anew)

        assert await count(anew) == total
        sets = [(row["exercise"], row["weight"], row["reps"]) for row in rows_of(await download(anew, "sets"))]
    assert sorted(sets) == sorted((row["exercise"], row["weight"], row["reps"]) for row in rows_of(file))


async def test_the_apps_own_file_outranks_the_copy(ana, bo):
    await ana.upload(FITBOD)
    await bo.upload(await download(ana, "sets"))

    for each in (ana, bo):
        await each.upload(FITBOD.replace("82.5", "85.0").replace("5200.0", "5300.0"))

    for name in ("sets", "workouts"):
        assert await download(bo, name) == await download(ana, name)


async def test_a_deleted_workout_of_a_file_stays_deleted(ana):
    await ana.upload(HEVY)
    file = await download(ana, "sets")
    await ana.chat.call("delete_item", id=rows_of(file)[0]["workout_id"], dry_run=False)

    assert counts(await ana.upload(file)) == [0, 0, 2]
    assert await count(ana) == 1


async def test_a_later_export_changes_what_was_corrected_even_under_another_id_and_can_be_removed(ana, bo):
    file = (await log_all(ana, LOGS[3:4])).decode()
    await bo.upload(file)
    later = file.replace(",100,", ",105,").replace(rows_of(file.encode())[0]["workout_id"], "workout_0123456789ab")

    assert counts(await bo.upload(later)) == [0, 1, 0]
    assert [row["weight"] for row in rows_of(await download(bo, "sets"))] == ["40", "105"]

    for _ in range(2):
        await act(bo, "files/remove")
    assert await count(bo) == 0


async def test_the_list_of_workouts_says_what_to_upload_instead(ana, bo):
    await log_all(ana, LOGS[:1])
    file = (await download(ana, "workouts")).decode("utf-8-sig")

    for each in (file, "My training\n" + saved(file.upper(), delimiter=";")):
        page = await bo.upload(each)

        assert (page.status, await count(bo)) == (400, 0)
        assert "Upload spotter.json" in page.alert
        assert "spotter-sets.csv" in page.alert


async def tonnages(visitor):
    return [row["tonnage_kg"] for row in rows_of(await download(visitor, "workouts"))]


async def test_fitbods_multiplier_still_counts_in_tonnage_after_a_move(ana, bo):
    await ana.upload(FITBOD_HEADER + fitbod_row(exercise="Dumbbell Lunge"))  # 8 reps of 10 kg, four times

    await bo.upload(await download(ana, "sets"))

    assert await tonnages(bo) == await tonnages(ana) == ["320"]


async def test_an_apps_own_multipliers_stand_when_it_is_connected_after_a_move(world, athlete):
    world.opengym.seed(document())
    await athlete.chat.connect_opengym(world.opengym.code())
    await world.settle()
    file, before = await download(athlete, "sets"), await tonnages(athlete)
    await act(athlete, "data/delete", account_key=athlete.account_key)
    tripled = re.sub(rb",[\d.]+\r\n", b",3\r\n", file)

    async with visiting(world.spotter) as anew:
        await (await anew.pair()).upload(tripled)
        assert await tonnages(anew) != before
        await anew.chat.connect_opengym(world.opengym.code())
        await world.settle()
        assert await tonnages(anew) == before
