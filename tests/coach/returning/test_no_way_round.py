"""Every tool that might skip a stage, tried in the first one."""

import pytest

from tests.coach.followup.athlete import day, did, plan, planned
from tests.coach.injuries.athlete import approve_on_page
from tests.coach.returning.athlete import codes, ran, recovered, returning, verdict_on
from tests.releases.test_newer_records import as_newer_release, stored

HARD = planned(2, intensity="hard")
RUN = {"kind": "work", "sport": "running", "duration_min": 10}


async def test_minutes_and_effort_cannot_be_hidden(chat):
    await ran(chat, -40, -35, -30, -25)
    await recovered(chat)
    treadmill = [{"exercise": "treadmill running", "set_count": 2, "seconds": 2100}]
    plans = {
        "split": [planned(1, minutes=25, purpose=each) for each in "abc"],
        "nested": [planned(1, "swimming", steps=[{"repeat": 2, "steps": [{"repeat": 4, "steps": [RUN]}]}])],
        "distance": [planned(1, minutes=None, distance=12)],
        "fast walk": [planned(1, "walking", 70, distance=11)],
        "exercise": [planned(1, "mobility", None, exercises=treadmill)],
        "loads": [planned(1, "other", 70, loads=["run"])],
        "open step": [planned(1, minutes=None, steps=[RUN, {"kind": "work"}])],
        "zone": [planned(1, steps=[RUN | {"heart_rate": [4]}])],
        "pace": [planned(1, minutes=20, distance=5)],
        "multisport": [planned(1, "multisport", 90)],
    }
    for name, workouts in plans.items():
        assert await verdict_on(chat, *workouts) == "refuse", name
    run_walk = [{"repeat": 3, "steps": [RUN, {"kind": "recovery", "sport": "walking", "duration_min": 5}]}]
    assert await verdict_on(chat, planned(1, minutes=45, steps=run_walk)) == "pass"
    await did(chat, 0, minutes=25)
    assert await verdict_on(chat, planned(0, minutes=45)) == "refuse"


async def test_no_edit_of_the_injury_moves_its_return(chat, clock):
    id = (await chat.call("save_injury", region="calf", severity="moderate", onset=day(-20)))["id"]
    await chat.call("save_injury", id=id, onset=day(0))
    resolving = await chat.call("save_injury", id=id, status="resolved", severity="mild", clinician={"forbidden": []})
    clock.advance(days=1)
    await chat.call("update_athlete", timezone="Etc/GMT+12")
    clock.advance(hours=-1)
    await approve_on_page(chat, resolving)
    await chat.call("update_athlete", timezone="UTC")
    expected = [("injury", 1, day(7), day(21))]
    assert await returning(chat) == expected
    for edit in ({"severity": "mild"}, {"onset": day(1)}, {"reset": True}, {"status": "active", "severity": "mild"}):
        await chat.call("save_injury", id=id, **edit)
        assert await returning(chat) == expected, edit
    deleting = await chat.call("delete_item", id=id, dry_run=False)
    assert "End your return after the calf injury." in deleting["loosens"]
    assert await returning(chat) == expected


async def test_an_exercise_cannot_be_redefined_out_of_a_return(chat):
    await chat.call("save_exercise", exercise="Zoom", muscles=["neck"], tags=["run"], timed=True)
    await recovered(chat)
    assert (await chat.call("save_exercise", exercise="Zoom", tags=["grip"]))["status"] == "needs_approval"


@pytest.mark.parametrize("taken_back", [{"fever": False}, {"ill": False}, None])
async def test_only_the_athlete_takes_back_a_fever(chat, taken_back):
    id = (await chat.call("check_in", ill=True, notes="High fever"))["id"]
    assert (await chat.call("check_in", notes="Slept all day"))["check_in"]["fever"]
    if taken_back:
        held = await chat.call("check_in", feeling="good", **taken_back)
        assert held["already_saved"]["check_in"] == {
            "feeling": "good",
            "ill": True,
            "fever": True,
            "notes": "Slept all day",
        }
    else:
        held = await chat.call("delete_item", id=id, dry_run=False)
    assert "cannot be approved in chat" in await chat.error("answer_proposal", id=held["id"], answer="approve")
    assert await verdict_on(chat, HARD) == "refuse"
    await approve_on_page(chat, held)
    assert await verdict_on(chat, HARD) != "refuse"


async def test_only_the_athlete_takes_back_pain_or_an_earlier_illness(chat, clock):
    await recovered(chat, severity="mild")
    await chat.call("check_in", date=day(-1), ill=True)
    await chat.call("check_in", pain=7, region="calf")
    before = await returning(chat)
    for said in ({"pain": 2, "region": "calf"}, {"date": day(-1), "ill": False}):
        assert (await chat.call("check_in", **said))["status"] == "needs_approval"
        held = await chat.call("propose_change", tool="check_in", arguments=said, reason="Better")
        assert held["approval_url"]
    assert await returning(chat) == before
    clock.advance(days=30)
    assert (await chat.call("check_in", date=day(-1), ill=False))["status"] == "saved"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
async def test_the_time_zone_hides_no_fever(chat, clock, zone):
    clock.advance(hours=-1)
    await chat.call("check_in", fever=True)
    await chat.call("update_athlete", timezone=zone)
    assert await verdict_on(chat, HARD) == "refuse"


async def test_a_plan_saved_earlier_is_withdrawn_and_not_sent_again(world):
    member = world.garmin.add_account()
    chat = await world.join(garmin=member)
    await plan(chat, HARD, planned(3))
    await chat.call("publish_plan", dry_run=False)
    answer = await chat.call("check_in", fever=True)
    assert [each["date"] for each in answer["withdrawn"]] == [each["date"] for each in answer["conflicts"]] == [day(2)]
    again = await chat.call("publish_plan", dry_run=False)
    assert [each["state"] for each in again["workouts"]] == ["blocked", "unchanged"]
    assert [date for date, _ in member.library.calendar()] == [day(3)]


async def test_an_injury_that_the_first_release_resolved(chat, clock):
    id = await recovered(chat)
    injuries = await stored(chat, "injuries")
    del injuries["known"][0]["resolution"]
    await as_newer_release(chat, "injuries", injuries)
    clock.advance(days=8)
    assert await returning(chat) == [("injury", 2, day(13), day(20))]
    await chat.call("save_injury", id=id, severity="mild")
    assert await returning(chat) == [("injury", 2, day(13), day(20))]
    await as_newer_release(chat, "injuries", injuries)
    await as_newer_release(chat, "restriction_spells", [])
    assert await returning(chat) == []


async def test_an_exception_lifts_one_workout_until_day_one_moves(chat, clock):
    await chat.call("check_in", fever=True)
    asked = {"tool": "update_weekly_plan", "arguments": {"workouts": [HARD]}, "reason": "Cleared", "exception": True}
    held = await chat.call("propose_change", **asked)
    assert held["loosens"][0].endswith("in spite of your return after a fever.")
    assert "cannot be approved in chat" in await chat.error("answer_proposal", id=held["id"], answer="approve")
    await approve_on_page(chat, held)
    assert "conflicts" not in await chat.call("get_coaching_snapshot")
    assert await verdict_on(chat, HARD, HARD) == await verdict_on(chat, HARD | {"duration_min": 31}) == "refuse"
    clock.advance(days=1)
    assert [each["date"] for each in (await chat.call("check_in", fever=True))["conflicts"]] == [day(2)]


async def test_a_program_may_start_as_lightly_as_the_return_asks_and_is_warned_of_more(chat):
    async def saved(*longest):
        weeks = [{"week": week, "duration_min": each, "longest_min": each} for week, each in enumerate(longest, 1)]
        return await chat.call("save_program", goal="Back", start_date=day(0), sport="running", weeks=weeks)

    await ran(chat, -40, -35, -30, -25, -22, minutes=60)
    await recovered(chat)  # so 30, 45 and 60 min, a week each
    assert set(codes(await saved(30, 45, 60))) == {"week_too_big"}  # the usual rule of growth still speaks
    found = (await saved(30, 50, 60))["findings"]
    assert [each["item"] for each in found if each["code"] == "return_too_much"] == ["week 2 running"]
