import json

import pytest

from app.providers.intervals.api.activities import read_activity
from tests.standins.intervals import activity, stub

EVERYTHING = {"start_date": "2000-01-01"}


async def dates(chat):
    return [each["date"] for each in (await chat.call("list_workouts", **EVERYTHING))["workouts"]]


async def synced(chat, **arguments):
    [source] = (await chat.call("sync_sources", **arguments))["sources"]
    return source


async def test_the_first_import_crosses_empty_years_and_later_syncs_read_only_the_last_weeks(world, ana, chat):
    days = ["2026-03-18", "2026-02-01", "2026-01-31", "2025-02-01", "2025-01-31", "2012-06-01"]
    ana.add(*(activity(f"{day} 09:00") for day in days), activity("2026-03-18 10:00", "Transition", 2))
    await synced(chat)
    assert await dates(chat) == days

    world.intervals.requests.clear()
    world.clock.advance(days=90)
    ana.add(activity("2026-03-10 09:00"))  # uploaded late, while the person was away
    assert "2026-03-10" in await dates(chat)
    assert world.intervals.calls("/activities")[0].params["oldest"] == "2026-02-01"


async def test_an_import_that_breaks_off_goes_on_where_it_was(world, ana, chat):
    ana.add(*(activity(f"{year}-03-01 09:00") for year in (2026, 2025, 2024)))
    world.intervals.fail("/activities", after=2)
    await chat.error("sync_sources")
    world.intervals.recover()
    world.intervals.requests.clear()
    world.clock.advance(minutes=1)
    assert len(await dates(chat)) == 3
    assert "2025-02-01" not in [each.params["oldest"] for each in world.intervals.calls("/activities")]


async def test_a_deleted_activity_goes_and_a_moved_one_stays(ana, chat):
    last, moved, old = activity("2026-03-10 09:00"), activity("2025-06-01 09:00"), activity("2025-05-01 09:00")
    ana.add(last, moved, old, activity("2025-04-01 09:00"))
    await synced(chat)
    del ana.activities[last["id"]]
    await synced(chat)
    assert await dates(chat) == ["2025-06-01", "2025-05-01", "2025-04-01"]
    del ana.activities[old["id"]]
    ana.add(activity("2026-03-01 09:00", id=moved["id"]))
    await synced(chat)
    assert await dates(chat) == ["2026-03-01", "2025-04-01"]


@pytest.mark.parametrize("reply", [[], [{"activity_id": "i1"}], [None]])
async def test_a_list_that_is_wrongly_empty_or_has_no_ids_deletes_nothing(world, ana, chat, reply):
    ana.add(activity("2026-03-10 09:00"))
    await synced(chat)
    world.intervals.fail("/activities", 200, reply)
    await synced(chat)
    assert await dates(chat) == ["2026-03-10"]


async def test_stubs_are_counted_once_with_their_cure_and_keep_a_stored_copy(ana, chat):
    run = activity("2026-03-10 09:00", source="GARMIN_CONNECT")
    ana.add(run, stub("2024-03-03 19:00"), stub("2025-12-31 19:00"))
    old = await synced(chat)
    assert (old["withheld"]["activities"], old["workouts"], "unreadable_items" in old) == (2, 1, False)
    assert "upload Strava's export at http://127.0.0.1:8000/import" in old["withheld"]["note"]
    assert "notices" not in await chat.call("list_workouts")

    ana.add(stub("2026-03-10 09:00", "GARMIN_CONNECT", id=run["id"]))
    await synced(chat)
    shown = {each["source"]: each for each in (await chat.call("get_connections"))["connections"]}["intervals"]
    assert (shown["state"], shown["withheld"]["activities"]) == ("connected", 3)
    listed = await chat.call("list_workouts")
    assert [each["date"] for each in listed["workouts"]] == ["2026-03-10"]
    assert "1 recent activity. Garmin's are no longer passed on" in listed["notices"][0]["message"]

    ana.activities.clear()
    assert "withheld" not in await synced(chat)


async def test_a_workout_shows_its_figures_its_laps_and_that_garmin_recorded_it(ana, chat):
    laps = [{"type": "WORK", "moving_time": 240, "distance": 1000, "average_heartrate": 171}, {"type": "RECOVERY"}]
    zones = [600, 1200, 600, 300, 120, 120, 60]
    garmin = {"source": "GARMIN_CONNECT", "device_name": "Forerunner 265"}
    ana.add(activity("2026-03-10 09:00", icu_intervals=laps, icu_hr_zone_times=zones, icu_rpe=7, **garmin))
    [listed] = (await chat.call("list_workouts"))["workouts"]
    shown = await chat.call("get_workout", id=listed["id"])
    assert listed["attribution"] == shown["attribution"] == "Garmin Forerunner 265"
    assert (shown["duration_min"], shown["distance"], shown["rpe"]) == (50, 8.5, 7)
    assert (shown["hr_zone_min"], "garmin_load" in shown) == ([10, 20, 10, 5, 5], False)
    assert "4:00/km" in json.dumps(shown["laps"]) and "recovery" in json.dumps(shown["laps"])


@pytest.mark.parametrize(
    ("source", "device", "shown"),
    [
        ("GARMIN_CONNECT", None, "Garmin"),
        ("UPLOAD", "GARMIN FR265", "GARMIN FR265"),
        ("COROS", "COROS PACE 3", None),
    ],
)
def test_only_what_came_from_garmin_is_attributed(source, device, shown):
    assert read_activity(activity("2026-03-10 09:00", source=source, device_name=device)).attribution == shown


@pytest.mark.parametrize("zones", [[1, 2, 3], [1] * 6, [1, 2, None, 4, 5, 6], [0] * 7])
def test_zones_that_cannot_be_placed_are_unknown(zones):
    assert read_activity(activity("2026-03-10 09:00", icu_hr_zone_times=zones)).hr_zone_seconds is None


async def test_lifting_entered_with_only_a_date_joins_the_logged_sets(ana, chat):
    ana.add(activity("2026-03-10 00:00", "WeightTraining", 60, source="MANUAL", utc_offset_h=1))
    squats = [{"exercise": "back squat", "sets": [{"weight": 80, "reps": 5}]}]
    await chat.call("log_workout", date="2026-03-10", start_time="18:00", duration_min=60, exercises=squats)
    [one] = (await chat.call("list_workouts"))["workouts"]
    assert (one["sources"], one["start_time"], one["working_sets"]) == (["intervals", "spotter"], "18:00", 1)
