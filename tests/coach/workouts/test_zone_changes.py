"""An instant and a wall clock are one workout in one zone only."""

import random

from tests.providers.files.exports import FITBOD_HEADER, HEVY_HEADER, fitbod_row

HOURS = {"UTC": 6, "Asia/Tokyo": 15, "Asia/Dubai": 10, "Pacific/Auckland": 18}  # at 06:00 UTC in June


async def record_twice(chat, day, zone):
    start = f"{day} Jun 2025, {HOURS[zone]:02}"
    await chat.import_file(FITBOD_HEADER + fitbod_row(start=f"2025-06-{day} 06:00:00 +0000"))
    await chat.import_file(f'{HEVY_HEADER}"A","{start}:00","{start}:50","","Bench Press",,"",0,"normal",50,3,,,\n')


async def history_in(chat, zone):
    await chat.call("update_athlete", timezone=zone)
    return (await chat.call("list_workouts", start_date="2025-06-01", end_date="2025-06-30"))["workouts"]


async def test_a_zone_shows_what_it_showed_before_whatever_came_between(chat):
    for day, zone in zip((10, 14, 18, 22), HOURS, strict=True):
        await record_twice(chat, day, zone)
    first = {}

    for zone in random.Random(1).choices(list(HOURS), k=18):
        found = await history_in(chat, zone)
        assert found == first.setdefault(zone, found)

    assert len({len(each) for each in first.values()}) > 1


async def test_what_was_recorded_while_away_stays_one_workout_at_home(chat):
    await record_twice(chat, 10, "UTC")
    await history_in(chat, "Asia/Tokyo")
    await record_twice(chat, 14, "Asia/Tokyo")

    assert len(await history_in(chat, "UTC")) == 2
