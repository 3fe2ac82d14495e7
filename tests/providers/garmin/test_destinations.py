import pytest

from tests.standins.garmin import run, weigh_in

RUN = {"sport": "running", "date": "2026-03-17", "start_time": "07:30", "duration_min": 45, "distance": 8}
FOR_REAL = {"to": "garmin", "dry_run": False}
WRITES = [("log_workout", RUN, "activities"), ("log_bodyweight", {"weight": 71.4}, "weigh_ins")]


async def workouts(chat):
    await chat.call("sync_sources")
    return (await chat.call("list_workouts"))["workouts"]


async def weights(chat):
    await chat.call("sync_sources")
    return (await chat.call("get_bodyweight"))["entries"]


@pytest.mark.parametrize(("tool", "arguments", "held"), WRITES)
async def test_it_is_a_dry_run_unless_told_otherwise(world, chat, tool, arguments, held):
    result = await chat.call(tool, **arguments, to="garmin")
    assert (result["status"], bool(result["changes"])) == ("dry_run", True)
    assert not world.garmin.calls(method="POST")
    assert await workouts(chat) == await weights(chat) == []


@pytest.mark.parametrize(("tool", "arguments", "held"), WRITES)
async def test_after_a_lost_reply_it_is_found_and_not_sent_again(world, chat, ana, tool, arguments, held):
    world.garmin.lose_write_replies = True
    assert "HTTP 504" in await chat.error(tool, **arguments, **FOR_REAL)
    assert (await chat.call(tool, **arguments, **FOR_REAL))["status"] == "saved"
    assert (await chat.call(tool, **arguments, **FOR_REAL))["status"] == "repeated"
    assert len(getattr(ana, held)) == len([*await workouts(chat), *await weights(chat)]) == 1


@pytest.mark.parametrize(("status", "said"), [(400, "refused"), (200, "does not show it")])
@pytest.mark.parametrize(("tool", "arguments", "held"), WRITES)
async def test_what_was_not_read_back_is_not_saved(world, chat, tool, arguments, held, status, said):
    world.garmin.fail("/user-weight" if held == "weigh_ins" else "/activity-service/activity", status)
    assert said in await chat.error(tool, **arguments, **FOR_REAL)
    assert await workouts(chat) == await weights(chat) == []


async def test_a_workout_comes_back_as_one_with_all_that_garmin_has_no_place_for(chat, ana):
    await chat.call("update_athlete", timezone="America/New_York")
    saved = await chat.call("log_workout", **RUN, rpe=6, avg_hr=150, name="Hills & <stairs>", **FOR_REAL)
    [sent] = ana.activities
    assert (sent["activityName"], sent["duration"], sent["distance"]) == ("Hills & <stairs>", 2700, 8000)
    assert (sent["startTimeLocal"], sent["startTimeGMT"]) == ("2026-03-17 07:30:00", "2026-03-17 11:30:00")
    [shown] = await workouts(chat)
    assert (shown["id"], shown["sources"], shown["avg_hr"]) == (saved["id"], ["garmin", "spotter"], 150)


async def test_a_copy_stays_joined_after_a_correction_and_goes_with_a_deletion(chat):
    saved = await chat.call("log_workout", **RUN, **FOR_REAL)
    await chat.call("log_workout", id=saved["id"], start_time="19:00", duration_min=20, distance=4)
    [shown] = await workouts(chat)
    assert (shown["start_time"], shown["duration_min"]) == ("19:00", 20)
    assert "count twice" in await chat.error("log_workout", id=saved["id"], date="2026-03-01")
    assert (await chat.call("delete_item", id=saved["id"], dry_run=False))["hidden"] == ["garmin"]
    assert await workouts(chat) == []


async def test_without_a_start_time_it_says_which_it_chose(chat, ana):
    result = await chat.call("log_workout", sport="rehab", duration_min=30, **FOR_REAL)
    assert "11:30" in result["findings"][0]["message"]
    assert ana.activities[0]["activityType"]["typeKey"] == "other"
    assert [each["sport"] for each in await workouts(chat)] == ["rehab"]


async def test_what_the_watch_recorded_is_not_sent_a_second_time(chat, ana):
    ana.add(run("2026-03-17 07:33"))
    assert "already has a running workout at 07:33" in await chat.error("log_workout", **RUN, **FOR_REAL)
    assert len(ana.activities) == 1


async def test_a_workout_that_garmin_changed_is_reported_and_not_sent_again(world, chat, ana):
    world.garmin.lose_write_replies = True
    await chat.error("log_workout", **RUN, **FOR_REAL)
    ana.activities[0]["distance"] = 8.0
    assert "another distance" in await chat.error("log_workout", **RUN, **FOR_REAL)
    assert len(ana.activities) == 1


async def test_what_garmin_cannot_take_is_refused(chat):
    assert "duration_min" in await chat.error("log_workout", sport="running", distance=5, **FOR_REAL)
    assert "without a weight" in await chat.error("log_bodyweight", body_fat_pct=20, **FOR_REAL)


async def test_a_weigh_in_comes_back_as_one_and_keeps_its_body_fat(chat, ana):
    saved = await chat.call("log_bodyweight", weight=160, weight_unit="lb", body_fat_pct=18, **FOR_REAL)
    assert [each["weight"] for each in ana.weigh_ins] == [pytest.approx(72_575)]
    [shown] = await weights(chat)
    assert (shown["id"], shown["weight"], shown["body_fat_pct"]) == (saved["id"], 72.57, 18)


async def test_sending_a_weigh_in_corrects_that_days_own(chat):
    await chat.call("log_bodyweight", weight=71)
    await chat.call("log_bodyweight", weight=72, **FOR_REAL)
    assert [(each["weight"], each["sources"]) for each in await weights(chat)] == [(72, ["garmin", "spotter"])]


async def test_a_weigh_in_that_garmin_has_is_not_sent(chat, ana):
    ana.weigh_ins.append(weigh_in("2026-03-18 06:40", 71.4))
    result = await chat.call("log_bodyweight", weight=71.4, **FOR_REAL)
    assert (result["findings"][0]["code"], len(ana.weigh_ins)) == ("already_there", 1)


@pytest.mark.parametrize("body", [{"moved": []}, [{"activity": {"id": 1}}]])
@pytest.mark.parametrize(("tool", "arguments", "held"), WRITES)
async def test_a_day_that_cannot_be_read_is_not_taken_for_an_empty_one(world, chat, ana, tool, arguments, held, body):
    world.garmin.lose_write_replies = True
    await chat.error(tool, **arguments, **FOR_REAL)
    for path in ("/weight/range", "/activitylist-service"):
        world.garmin.fail(path, 200, body)
    assert "cannot tell whether this is there already" in await chat.error(tool, **arguments, **FOR_REAL)
    assert len(getattr(ana, held)) == 1


@pytest.mark.parametrize(("tool", "arguments", "held"), WRITES)
async def test_a_day_with_no_content_is_an_empty_one(world, chat, tool, arguments, held):
    for path in ("/weight/range", "/activitylist-service"):
        world.garmin.fail(path, 204)
    assert (await chat.call(tool, **arguments, to="garmin"))["status"] == "dry_run"
