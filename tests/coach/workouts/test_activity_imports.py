"""What uploads of activity files leave in the history. The worker is left out here: tests/web has it."""

import io
import random
from datetime import timedelta

import pytest

from app.coach.workouts import imports
from app.providers.files.activities import read_upload
from app.records import activity_imports, history
from app.records import imports as csv_imports
from app.training.file_versions import FileVersion
from tests.activity_files import START, file_id, fit, fit_file, fit_points, garmin_export, garmin_summary, gpx
from tests.providers.files.exports import strong
from tests.releases.write import contents
from tests.standins.garmin import run
from tests.web.client import visiting

FULL = fit(laps=3, total_calories=400, max_heart_rate=180, utc_offset_h=1)
BARE = fit(avg_hr=None, laps=0)
NAMED = garmin_export([BARE], [garmin_summary(name="Hill loop", type_key="trail_running")])


def cut_off(minutes):
    return fit_file(file_id(), *fit_points(duration_s=minutes * 60, distance_m=minutes * 150, heart_rate=120))


async def add(chat, data):
    person = await chat.person()
    versions = [
        FileVersion(recording=each.recording, detail=each.detail, cut_off=file.outcome == "cut_off")
        for file in read_upload(io.BytesIO(data))
        for each in file.activities
    ]
    return (await person.store.change(lambda draft: activity_imports.add(draft, versions, person.now()))).made


async def only_workout(chat):
    [listed] = (await chat.call("list_workouts"))["workouts"]
    return await chat.call("get_workout", id=listed["id"])


async def stored(chat):
    return await contents((await chat.person()).store)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
async def test_copies_of_one_file_give_all_that_any_knows_in_any_order(chat, order):
    copies = [FULL, BARE, NAMED, cut_off(10)]
    for at in order:
        await add(chat, copies[at])

    workout = await only_workout(chat)

    assert (workout["name"], workout["sport"]) == ("Hill loop", "trail_running")
    assert (workout["duration_min"], workout["avg_hr"], len(workout["laps"])) == (30, 150, 3)


async def test_a_repeat_stores_nothing_even_after_another_version(chat):
    files = [FULL, NAMED, fit(laps=3, total_calories=410, max_heart_rate=181)]
    for each in files:
        await add(chat, each)
    before = await stored(chat)

    for each in (*files, BARE, cut_off(10)):
        await add(chat, each)

    assert await stored(chat) == before


async def test_a_cut_off_file_gives_way_to_a_longer_one_and_lends_no_figure_to_a_whole_one(chat):
    for minutes in (10, 20, 5):
        await add(chat, cut_off(minutes))
    assert (await only_workout(chat))["duration_min"] == 20

    await add(chat, BARE)

    workout = await only_workout(chat)
    assert (workout["duration_min"], workout.get("avg_hr")) == (30, None)


async def test_the_laps_come_from_the_file_that_has_them_and_go_with_it(chat):
    await add(chat, gpx())
    made = await add(chat, FULL)
    assert len((await only_workout(chat))["laps"]) == 3

    await imports.remove_import(await chat.person(), made.id)

    assert "laps" not in await only_workout(chat)


async def test_a_file_has_the_laps_that_its_synced_copy_lacks(world):
    chat, runner = await world.spotter.join(), world.garmin.add_account()
    runner.add(run("2026-03-10 07:00", km=5, minutes=30))
    await chat.connect_garmin(runner.email, runner.password)
    await add(chat, FULL)

    workout = await only_workout(chat)

    assert (workout["sources"], len(workout["laps"])) == (["garmin", "import"], 3)


@pytest.mark.parametrize("list_first", [True, False])
async def test_an_export_in_parts_has_each_workout_once_under_its_corrected_sport(chat, list_first):
    parts = [FULL, garmin_export(summaries=[garmin_summary(name="Hill loop", type_key="hiking")])]
    for each in reversed(parts) if list_first else parts:
        await add(chat, each)

    workout = await only_workout(chat)

    assert (workout["name"], workout["sport"], len(workout["laps"])) == ("Hill loop", "hiking", 3)


@pytest.mark.parametrize(
    ("file", "sports"),
    [
        ({}, ["running"]),
        ({"distance_m": 15_000}, ["cycling", "running"]),
        ({"duration_s": 1500}, ["cycling", "running"]),
        ({"start": START + timedelta(minutes=2)}, ["cycling", "running"]),
    ],
)
async def test_a_file_is_its_synced_copy_of_another_sport_only_if_all_else_agrees(world, file, sports):
    chat, runner = await world.spotter.join(), world.garmin.add_account()
    runner.add(run("2026-03-10 07:00", km=5, minutes=30))
    await chat.connect_garmin(runner.email, runner.password)

    await add(chat, fit(sport="cycling", **file))

    assert sorted(each["sport"] for each in (await chat.call("list_workouts"))["workouts"]) == sports


@pytest.mark.parametrize("seed", range(2))
async def test_removing_an_import_puts_back_exactly_what_was_there(chat, seed):
    dice, person, listed = random.Random(seed), await chat.person(), []
    at_midnight = START.replace(month=2, day=28, hour=23, minute=30)  # its local day is in the next month
    files = [FULL, BARE, NAMED, cut_off(10), gpx(), fit(at_midnight), fit(at_midnight, utc_offset_h=2, laps=2)]
    files.append(garmin_export([BARE, files[-1]], [garmin_summary(START - timedelta(days=40))]))
    empty = await stored(chat)

    for _ in range(14):
        if listed and dice.random() < 0.35:
            await imports.remove_import(person, listed.pop(dice.randrange(len(listed))).id)
            continue
        file, before = dice.choice(files), await stored(chat)
        if (made := await add(chat, file)).added or made.changed:
            await imports.remove_import(person, made.id)
            assert await stored(chat) == before
            listed.append(await add(chat, file))
        else:
            assert await stored(chat) == before
    for made in dice.sample(listed, len(listed)):
        await imports.remove_import(person, made.id)

    assert await stored(chat) == empty


async def test_someone_who_uploads_every_run_meets_no_limit_and_can_reach_the_oldest(spotter, clock, monkeypatch):
    monkeypatch.setattr(csv_imports, "MAX_IMPORTS", 2)
    async with visiting(spotter) as ana:
        await ana.pair()
        for back in range(25, 0, -1):
            clock.advance(minutes=1)
            await add(ana.chat, fit(START - timedelta(days=back), records=2))
        assert (await ana.upload(strong({}), unit="kg")).status == 200

        pages = [await ana.open(f"/account?files={page}") for page in ("x", 2, 3)]
        assert [len(each.hidden("/account/files/remove")) for each in pages] == [10, 10, 6]
        assert "1 Strong workout" in pages[0]["files"]
        await ana.send("/account/files/remove", **pages[-1].hidden("/account/files/remove")[-1])

        runs = (await ana.chat.call("list_workouts", sport="running", limit=50))["workouts"]
    assert (len(runs), runs[-1]["date"]) == (24, "2026-02-14")


async def test_the_rules_for_csv_files_leave_a_watchs_files_alone(chat):
    for hours in (0, 3):  # as alike as one workout exported in two zones
        await add(chat, fit(START + timedelta(hours=hours), utc_offset_h=1))
    for day in ("2026-03-09", "2026-03-11"):
        await chat.import_file(strong({"date": f"{day} 18:00:00"}), "kg")
    store = (await chat.person()).store

    assert len(await history.between(store, history.EARLIEST, history.LATEST)) == 4
    assert len(await csv_imports.versions_around(store, [START.date()])) == 2
