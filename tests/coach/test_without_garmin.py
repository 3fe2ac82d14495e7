"""People with only files, only intervals.icu or nothing get whole answers and only advice that they can follow."""

import io
import json
from datetime import UTC, datetime, timedelta

import pytest

from app.providers.files.activities import read_upload
from app.records import activity_imports
from app.training.file_versions import FileVersion
from tests.activity_files import file_id, fit, fit_file, fit_set, gpx, session, tcx
from tests.coach.followup.athlete import day, did, plan, planned, snapshot
from tests.harness import PUBLIC_URL
from tests.providers.files.exports import FITBOD
from tests.standins.intervals import activity, stub

pytestmark = pytest.mark.anyio

TOUR = [
    ("get_coaching_snapshot", {"sections": ["recovery", "sleep", "load"]}),
    ("get_recovery", {"start_date": day(-20)}),
    ("get_training_load", {}),
    ("get_personal_records", {}),
    ("get_week_brief", {}),
    ("get_trend", {"metric": "hrv"}),
    ("list_workouts", {}),
    ("sync_sources", {}),
    ("get_guide", {"topic": "onboarding"}),
]


def morning(offset):
    return datetime(2026, 3, 18, 7, tzinfo=UTC) + timedelta(days=offset)


async def upload(chat, *files):
    read = [each.recording for data in files for file in read_upload(io.BytesIO(data)) for each in file.activities]
    person, versions = await chat.person(), [FileVersion(recording=each) for each in read]
    await person.store.change(lambda draft: activity_imports.add(draft, versions, person.now()))


async def everything_said(chat):
    return " ".join([(await chat.result(tool, **arguments)).content[0].text for tool, arguments in TOUR]).lower()


async def test_files_alone_give_load_zones_records_and_readiness(world):
    chat = await world.join(threshold_hr=165)
    await upload(chat, *(make(start=morning(-n)) for n in range(1, 30, 3) for make in (fit, tcx, gpx)))
    await chat.call("check_in", feeling="very_tired", sleep_hours=7)

    load = await chat.call("get_training_load")
    assert load["last_28_days"]["workouts_by_method"] == {"heart_rate": 9}
    assert load["intensity_28_days"]["percent"]["moderate"] == 100
    assert (await chat.call("get_personal_records"))["distances"][0]["time"] == "30:00"
    assert (await snapshot(chat))["readiness"]["verdict"] == "ease"
    said = await everything_said(chat)
    assert [word for word in ("garmin", "body battery", "connect an app", "connecting it") if word in said] == []
    assert "uploaded files bring no sleep or hrv" in said


async def test_intervals_alone_gives_load_zones_and_readiness(world):
    ana = world.intervals.add_account()
    ana.add(*(activity(f"{day(-n)}T07:00", average_heartrate=140) for n in range(1, 30, 3)))
    ana.wellness = {day(-n): {"sleepSecs": 8 * 3600, "hrv": 55, "restingHR": 50 if n else 60} for n in range(30)}
    chat = await world.join(intervals=ana)
    await chat.call("sync_sources")

    seen = await snapshot(chat)
    assert seen["readiness"]["reasons"] == ["Resting heart rate is 60, usually 50."]
    assert (await chat.call("get_training_load"))["last_28_days"]["workouts_by_method"] == {"heart_rate": 9}
    assert "running" in (await chat.call("get_athlete"))["zones"]["heart_rate"]
    said = (await everything_said(chat)).replace("may come from garmin", "")
    assert [word for word in ("garmin", "body battery", "sleep stages", '"uploads"') if word in said] == []


async def test_a_day_whose_workout_is_withheld_is_no_rest_day(world):
    ana = world.intervals.add_account()
    ana.add(activity(f"{day(-3)}T07:00"))
    chat = await world.join(intervals=ana)
    await chat.call("sync_sources")
    assert (await snapshot(chat))["last_7_days"][-2]["state"] == "rest"
    ana.add(stub(f"{day(-1)}T07:00"))
    await chat.call("sync_sources")
    assert (await snapshot(chat))["last_7_days"][-2]["state"] == "unknown"


async def test_an_uploaded_triathlon_and_its_legs_at_intervals_are_one_workout(world):
    legs = [("Swim", "swimming", 0, 30, 1500), ("Ride", "cycling", 32, 70, 40_000), ("Run", "running", 104, 50, 10_000)]
    ana, sessions = world.intervals.add_account(), []
    for kind, sport, after_min, minutes, metres in legs:
        start = morning(-2) + timedelta(minutes=after_min)
        ana.add(activity(f"{start:%Y-%m-%dT%H:%M}", kind, minutes, distance=metres))
        sessions.append(session(start, sport, minutes * 60, metres))
    chat = await world.join(intervals=ana)
    await upload(chat, fit_file(file_id(), *sessions))

    listed = await chat.call("list_workouts")
    [race] = listed["workouts"]
    assert (race["sport"], race["duration_min"], race["sources"]) == ("multisport", 150, ["import", "intervals"])
    assert [each["distance"] for each in listed["by_sport"].values()] == [40, 10, 1.5]
    await chat.call("delete_item", id=race["id"], dry_run=False)
    assert (await chat.call("list_workouts"))["workouts"] == []


async def test_a_newcomer_is_offered_only_what_the_host_has_switched_on(chat):
    said = await everything_said(chat)
    assert f"files at {PUBLIC_URL}/account" in said
    assert [word for word in ("garmin", "connect an app", "connecting it") if word in said] == []


async def test_a_newcomer_is_offered_a_watch_where_there_is_one(world):
    assert "connecting it at" in (await (await world.join()).call("get_recovery"))["note"]


async def test_a_lifting_apps_file_does_not_pass_for_a_watchs(world):
    chat = await world.join()
    await chat.import_file(FITBOD)
    assert "connecting it at" in (await chat.call("get_recovery"))["note"]

    await upload(chat, fit())

    assert "Uploaded files bring no sleep" in (await chat.call("get_recovery"))["note"]


async def test_days_after_the_last_upload_are_not_missed(chat, clock):
    await upload(chat, *(fit(start=morning(-n)) for n in (0, 3, 6)))
    await plan(chat, planned(1), planned(3))
    assert "uploads" not in await snapshot(chat)
    clock.advance(days=4)

    async def states():
        return [each["state"] for each in (await chat.call("get_compliance_report"))["workouts"]]

    behind = await snapshot(chat)
    assert (await states(), "anomalies" in behind) == (["unconfirmed", "unconfirmed"], False)
    assert f"up to {day(0)}" in behind["uploads"]
    assert behind["uploads"] in (await chat.call("get_training_load"))["note"]
    assert behind["uploads"] == (await chat.call("get_week_brief"))["uploads"]

    await upload(chat, fit(start=morning(3)))
    assert (await states(), "uploads" in await snapshot(chat)) == (["done", "missed"], False)


async def test_someone_who_has_gone_over_to_logging_is_not_asked_for_files(chat):
    await upload(chat, fit(start=morning(-9)))
    await did(chat, -5, "strength")
    assert "uploads" in await snapshot(chat)
    await did(chat, -4)
    assert "uploads" not in await snapshot(chat)


async def test_a_file_without_a_sport_is_asked_about(chat):
    await upload(chat, tcx(start=morning(-1), sport="Other", distance_m=1500))
    assert "names no sport: 1" in (await chat.call("get_training_load"))["note"]
    [swim] = (await chat.call("list_workouts"))["workouts"]
    await chat.call("log_workout", id=swim["id"], sport="swimming")
    assert "names no sport" not in json.dumps(await chat.call("get_training_load"))
    assert "timezone" in await chat.error("log_workout", id=swim["id"], start_time="09:00")


async def test_a_watchs_guessed_sets_set_no_record_until_they_are_confirmed(chat):
    await upload(chat, fit(start=morning(-1), sport="training", sub_sport="strength_training", sets=[fit_set()]))
    [row] = (await chat.call("list_workouts"))["workouts"]
    workout, records = await chat.call("get_workout", id=row["id"]), await chat.call("get_personal_records")
    assert (workout["working_sets"], records["lifts"]) == (1, [])
    assert "guess" in workout["watch_note"]
    assert "any that the watch counted: confirm" in records["note"]
    assert "without recorded sets" in (await chat.call("muscle_balance"))["note"]

    await chat.call("log_workout", id=row["id"], exercises=workout["exercises"])
    assert (await chat.call("get_personal_records"))["lifts"][0]["heaviest"]["weight"] == 60
    assert "watch_note" not in await chat.call("get_workout", id=row["id"])
