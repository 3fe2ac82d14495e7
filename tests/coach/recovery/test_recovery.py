import json
from datetime import UTC, datetime
from functools import partial

import pytest

from app.records import wellness
from app.training.recovery.days import BodyBattery, Sleep, Wellness
from tests.training.load.workouts import TODAY, ago

NIGHT = Sleep(asleep_s=8 * 3600, deep_s=5400, light_s=16_200, rem_s=7200, awake_s=600, score=85)


async def watch_says(chat, *days):
    await (await chat.person()).store.change(partial(wellness.store, source="garmin", days=days))


def full_day(day):
    battery = BodyBattery(at_waking=80, highest=85, lowest=20)
    return Wellness(
        day=day, sleep=NIGHT, hrv_ms=60, resting_hr=50, stress=25, steps=9000, readiness=70, body_battery=battery
    )


async def test_with_nothing_known_the_verdict_is_unknown(chat):
    answer = await chat.call("get_recovery")
    assert (answer["readiness"]["verdict"], answer["days"]) == ("unknown", [])
    assert "volume_factor" not in answer["readiness"]
    assert "check_in" in answer["note"]


async def test_recovery_time_of_1530_minutes_is_shown_as_25_and_a_half_hours(chat):
    await watch_says(chat, Wellness(day=TODAY, recovery_s=1530 * 60))
    assert (await chat.call("get_recovery"))["days"] == [{"date": "2026-03-18", "recovery_hours": 25.5}]


async def test_14_nights_are_14_short_rows(chat):
    await watch_says(chat, *(full_day(ago(back)) for back in range(40)))
    answer = await chat.call("get_recovery", start_date=str(ago(13)))
    assert [each["date"] for each in answer["days"]] == [str(ago(back)) for back in range(14)]
    assert (answer["averages"]["sleep_hours"], answer["hrv"]["status"]) == (8, "normal")
    assert len(json.dumps(answer)) < 4000


async def test_a_year_is_cut_and_says_how_to_go_on(chat):
    await watch_says(chat, *(full_day(ago(back)) for back in range(366)))
    answer = await chat.call("get_recovery", start_date=str(ago(365)))
    assert f"end at {ago(len(answer['days']))}" in answer["note"]
    assert "at most 366" in await chat.error("get_recovery", start_date=str(ago(366)))


async def test_bedtimes_are_on_the_persons_clock(spotter):
    chat = await spotter.join(timezone="Australia/Brisbane")
    await watch_says(chat, Wellness(day=TODAY, sleep=Sleep(bed_at=datetime(2026, 3, 17, 12, 30, tzinfo=UTC))))
    assert (await chat.call("get_recovery"))["days"][0]["bed_time"] == "22:30"


async def test_check_ins_alone_catch_three_hours_after_two_good_nights(chat):
    for back in (2, 1):
        await chat.call("check_in", date=str(ago(back)), sleep_hours=8)
    today = (await chat.call("check_in", sleep_hours=3, feeling="Fine"))["readiness"]
    assert (today["verdict"], today["volume_factor"]) == ("ease", 0.7)
    assert "3.0 h last night" in today["reasons"][0]
    assert (await chat.call("get_recovery"))["sleep"]["now"] == "not_ready"


async def test_a_later_check_in_adds_to_the_day_and_corrects_what_it_names(chat):
    first = await chat.call("check_in", ill=True, sleep_hours=8, pain=4, region="knee", side="left")
    assert (first["readiness"]["verdict"], first["readiness"]["volume_factor"]) == ("rest", 0)
    await chat.call("check_in", pain=2, region="Achilles")
    last = await chat.call("check_in", ill=False, pain=0, region="knee", side="left")
    assert (last["id"], last["readiness"]["verdict"]) == (first["id"], "go")
    assert last["check_in"] == {
        "sleep_hours": 8,
        "ill": False,
        "pain": [{"region": "knee", "side": "left", "level": 0}, {"region": "achilles", "level": 2}],
    }


async def test_todays_verdict_does_not_bind_tomorrow(chat, clock):
    await chat.call("check_in", feeling="exhausted")
    clock.advance(days=1)
    assert (await chat.call("get_recovery"))["readiness"]["verdict"] == "unknown"


async def test_a_dry_run_shows_the_verdict_and_saves_nothing(chat):
    assert (await chat.call("check_in", ill=True, dry_run=True))["readiness"]["verdict"] == "rest"
    assert (await chat.call("get_recovery"))["days"] == []


async def test_a_check_in_can_be_deleted(chat):
    id = (await chat.call("check_in", ill=True))["id"]
    await chat.call("delete_item", id=id, dry_run=False)
    assert (await chat.call("get_recovery"))["days"] == []
    for gone in (id, "checkin_", "checkin_nonsense"):
        assert "No check-in has this id" in await chat.error("delete_item", id=gone)


async def test_rpe_rates_the_days_only_workout_and_asks_when_there_are_two(chat):
    lift = (await chat.call("log_workout", sport="strength", duration_min=75))["id"]
    await chat.call("check_in", rpe=7)
    assert (await chat.call("get_workout", id=lift))["load"] == {"points": 125, "method": "effort", "hard": True}
    run = (await chat.call("log_workout", sport="running", duration_min=30))["id"]
    assert run in await chat.error("check_in", rpe=3)
    assert (await chat.call("check_in", rpe=3, workout_id=run))["workout"]["sport"] == "running"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "Give feeling"),
        ({"feeling": "good", "pain": 6}, "region"),
        ({"pain": 6, "region": "zzz"}, "Nearest"),
        ({"feeling": "tried"}, "Nearest: tired"),
        ({"sleep_hours": 480}, "sleep_hours"),
        ({"feeling": "good", "date": "2026-03-19"}, "2026-03-18"),
        ({"feeling": "good", "rpe": 5}, "no workout"),
    ],
)
async def test_a_bad_check_in_is_explained_and_saves_nothing(chat, arguments, words):
    assert words in await chat.error("check_in", **arguments)
    assert (await chat.call("get_recovery"))["days"] == []


async def test_half_a_year_by_the_week_is_short(chat):
    await watch_says(chat, *(full_day(ago(back)) for back in range(180)))
    [block] = (await chat.result("get_recovery", start_date=str(ago(179)), weekly=True)).content
    answer = json.loads(block.text)
    assert len(block.text.encode()) < 8000
    assert [each["date"] for each in answer["days"]] == [str(ago(back)) for back in range(14)]
    means = {"sleep_hours": 8, "sleep_score": 85, "hrv_ms": 60, "resting_hr": 50, "stress": 25, "steps": 9000}
    assert answer["weeks"][:2] == [{"start_date": str(ago(2)), "days": 3} | means, {"start_date": str(ago(9))} | means]
    assert len(answer["weeks"]) == 27
