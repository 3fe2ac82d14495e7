import json

import pytest

from app.gateway.tools import TOOLS
from tests.coach.planning.builders import on, plan, workout
from tests.coach.publishing.builders import bench, publish, run, states, writes
from tests.gateway.test_tool_list import listed
from tests.standins import garmin as recorded
from tests.web.client import visiting


def test_the_tool_keeps_to_its_budget():
    assert len(json.dumps(listed(TOOLS["publish_plan"]), separators=(",", ":"))) <= 700


async def test_the_default_is_a_dry_run_that_shows_the_watch_in_the_persons_units(world, chat):
    await chat.call("update_athlete", units="imperial")
    steps = [{"repeat": 2, "steps": [{"distance": 1, "pace": ["8:00", "8:20"]}, {"kind": "rest"}]}]
    await plan(chat, workout(1, steps=steps))
    [row] = (await chat.call("publish_plan"))["workouts"]
    assert (row["state"], row["name"], "payload" in row) == ("to_publish", "training: 2 × 1 mi", False)
    assert row["reads"] == ["running", "2 times:", "  work: 1 mi, pace 8:00-8:20/mi", "  rest: until the lap button"]
    [row] = (await chat.call("publish_plan", payloads=True))["workouts"]
    assert row["payload"]["sportType"]["sportTypeId"] == 1
    assert writes(world) == []
    assert "published" not in (await chat.call("get_week_plan"))["workouts"][0]


async def test_an_unchanged_week_makes_no_outside_write(world, lifter, gym, library):
    await plan(lifter, run(1), bench(2), {"date": on(3), "sport": "rest"}, run(15))
    assert (await publish(lifter))["status"] == "saved"
    assert library.calendar() == [(on(1), "Easy"), (on(2), "Bench"), (on(15), "Easy")]
    before = writes(world), gym.count("PUT", "/api/data")
    await plan(lifter, run(1), bench(2))
    assert [state for *_, state in states(await publish(lifter))] == ["unchanged"] * 4
    assert (writes(world), gym.count("PUT", "/api/data")) == before


async def test_only_what_changed_is_sent_and_it_is_created_before_the_old_one_goes(world, chat, library):
    library.schedule(library.add({"workoutName": "Mine", "description": "[Spotter 0123456789abcdef]"}), on(1))
    await plan(chat, run(1), run(3))
    await publish(chat)
    world.garmin.requests.clear()
    await plan(chat, run(1, 35, "Longer"))
    shown = [each["published"] for each in (await chat.call("get_week_plan"))["workouts"]]
    assert shown == [{"garmin": "out_of_date"}, {"garmin": "published"}]
    assert states(await publish(chat)) == [("19", "garmin", "published"), ("21", "garmin", "unchanged")]
    assert writes(world) == [("POST", "workout"), ("POST", "schedule"), ("DELETE", "schedule"), ("DELETE", "workout")]
    assert library.calendar() == [(on(1), "Longer"), (on(1), "Mine"), (on(3), "Easy")]
    await plan(chat, *(await chat.call("get_week_plan"))["workouts"])


async def test_a_retry_after_failed_scheduling_makes_one_workout_and_one_entry(world, chat, library):
    await plan(chat, run(1))
    world.garmin.fail("/workout-service/schedule", times=1)
    assert json.loads(await chat.error("publish_plan", dry_run=False))["status"] == "failed"
    assert states(await publish(chat)) + states(await publish(chat)) == [
        ("19", "garmin", "published"),
        ("19", "garmin", "unchanged"),
    ]
    assert (len(library.workouts), len(library.entries), writes(world).count(("POST", "workout"))) == (1, 1, 1)


@pytest.mark.parametrize("new", [run(1, 35, "Longer"), workout(1, "yoga", duration_min=20)])
async def test_a_failed_upload_leaves_the_old_copy(world, chat, library, new):
    await plan(chat, run(1))
    await publish(chat)
    await plan(chat, new)
    world.garmin.fail("/workout-service/workout", 400, times=1)
    assert states(json.loads(await chat.error("publish_plan", dry_run=False))) == [("19", "garmin", "failed")]
    await chat.call("get_athlete")
    assert library.calendar() == [(on(1), "Easy")]


async def test_a_workout_that_reads_back_differently_never_reaches_the_calendar(chat, library):
    await plan(chat, workout(1, steps=[{"duration_min": 30, "heart_rate": [135, 150]}]))
    library.alter = lambda stored: stored["workoutSegments"][0]["workoutSteps"][0].update(targetValueTwo=None)
    assert "heart rate 135-0 bpm" in await chat.error("publish_plan", dry_run=False)
    assert (library.workouts, library.entries) == ({}, {})


async def test_partial_is_not_success(chat, library):
    await plan(chat, run(1), workout(2, "cycling", steps=[{"duration_min": 20, "power": [2], "cadence": [85, 95]}]))
    answer = await publish(chat)
    assert (answer["status"], states(answer)[1]) == ("partial", ("20", "garmin", "unsupported"))
    assert "Step 1 targets power and cadence" in answer["workouts"][1]["note"]
    assert library.calendar() == [(on(1), "Easy")]
    assert "unsupported" in await chat.error("publish_plan", start_date=on(2), dry_run=False)


async def test_past_days_are_never_sent_or_withdrawn(chat, library, clock):
    await plan(chat, run(0), run(1), run(3))
    await publish(chat, end_date=on(0))
    clock.advance(days=2)
    answer = await publish(chat, start_date=on(0))
    assert (states(answer), answer["note"]) == ([("21", "garmin", "published")], "Past days are left as they are.")
    assert states(await publish(chat, start_date=on(0), withdraw=True)) == [("21", "garmin", "withdrawn")]
    assert (library.calendar(), len(library.workouts)) == ([(on(0), "Easy")], 1)
    assert "Past days" in await chat.error("publish_plan", end_date=on(1), withdraw=True)


async def test_a_workout_that_left_the_plan_is_withdrawn_and_one_that_moved_follows(chat, library):
    await plan(chat, run(1), run(3, 40, "Long"))
    await publish(chat)
    await plan(chat, {"date": on(1), "sport": "rest"}, {"date": on(3), "sport": "rest"}, run(4, 40, "Long"))
    assert [each["date"] for each in (await chat.call("get_week_plan"))["published_but_unplanned"]] == [on(1)]
    assert states(await chat.call("publish_plan")) == [("19", "garmin", "to_withdraw"), ("22", "garmin", "to_publish")]
    await publish(chat)
    assert (library.calendar(), len(library.workouts)) == ([(on(4), "Long")], 1)


@pytest.mark.parametrize("from_library_too", [False, True])
async def test_a_copy_that_the_person_deleted_is_noticed(chat, library, from_library_too):
    await plan(chat, run(1))
    await publish(chat)
    library.entries.clear()
    if from_library_too:
        library.workouts.clear()
    [row] = (await publish(chat))["workouts"]
    assert (row["state"], row["note"]) == ("published", "Its copy had been deleted in Garmin.")
    assert (library.calendar(), len(library.workouts)) == ([(on(1), "Easy")], 1)


async def test_a_moved_copy_is_still_ours_and_a_further_day_is_the_persons(chat, library):
    await plan(chat, run(1), run(3, name="Again"))
    await publish(chat)
    moved, repeated = library.workouts
    library.unschedule(moved)
    library.schedule(moved, on(2))
    library.schedule(repeated, on(6))
    assert (await publish(chat))["workouts"][0]["note"] == f"The person moved it to {on(2)}."
    assert "stays there" in (await publish(chat, withdraw=True))["workouts"][1]["note"]
    assert (library.calendar(), list(library.workouts)) == ([(on(6), "Again")], [repeated])


async def test_the_person_chooses_the_targets(lifter):
    await plan(lifter, bench(1))
    await lifter.call("update_athlete", publish_to=["opengym"])
    assert states(await publish(lifter)) == [("19", "opengym", "published")]
    assert states(await publish(lifter, to=["garmin"])) == [("19", "garmin", "published")]
    assert [to for _, to, _ in states(await publish(lifter, withdraw=True))] == ["garmin", "opengym"]
    await lifter.call("update_athlete", publish_to=[])
    assert len(states(await lifter.call("publish_plan"))) == 2


async def test_with_nowhere_or_nothing_to_publish_it_says_so(world, chat):
    assert "/account" in await (await world.join()).error("publish_plan")
    assert "/connect/opengym" in await chat.error("publish_plan", to=["opengym"])
    assert "garmin" in await chat.error("publish_plan", to=["fitbod"])
    assert (await publish(chat))["note"] == "Nothing to publish is planned for these days."


async def test_the_workout_that_the_watch_followed_outranks_the_guess_by_duration(chat, member, library, clock):
    await plan(chat, run(1, 20, "Short"), run(1, 40, "Long"))
    await publish(chat)
    _, long = library.workouts
    member.add(recorded.run(f"{on(1)} 07:00", minutes=21, workoutId=long))
    clock.advance(days=1)
    rows = (await chat.call("get_week_plan"))["workouts"]
    assert [(each["name"], each["state"]) for each in rows] == [("Short", "planned"), ("Long", "done")]


async def test_an_approved_progression_reaches_the_watch(chat, library):
    lifts = [{"exercise": "barbell bench press", "sets": [{"weight": 60, "reps": 5}] * 3}]
    for offset in (-5, -2):
        await chat.call("log_workout", date=on(offset), sport="strength", exercises=lifts)
    await plan(chat, bench(1))
    await publish(chat)
    change = {"tool": "progression", "arguments": {"exercise": "barbell bench press"}, "reason": "It is due."}
    await chat.call("answer_proposal", id=(await chat.call("propose_change", **change))["id"], answer="approve")
    await chat.call("save_exercise", exercise="barbell bench press", cues=["Bend the bar"])
    await publish(chat)
    [stored] = library.workouts.values()
    step = stored["workoutSegments"][0]["workoutSteps"][0]["workoutSteps"][0]
    assert (step["weightValue"], step["description"]) == (62.5, "Barbell Bench Press. Bend the bar")


async def test_a_copy_that_the_person_also_did_on_an_earlier_day_stays_on_that_day(chat, library, clock):
    await plan(chat, run(3))
    await publish(chat)
    library.schedule(*library.workouts, on(1))
    clock.advance(days=2)
    await publish(chat, withdraw=True)
    assert library.calendar() == [(on(1), "Easy")]


async def test_a_workout_that_became_unsupported_does_not_leave_its_old_version_on_the_watch(chat, library):
    await plan(chat, workout(1, "cycling", steps=[{"duration_min": 20, "power": "Z4"}]))
    await publish(chat)
    await plan(chat, workout(1, "cycling", steps=[{"duration_min": 20, "power": ["z2"], "heart_rate": "zone 2"}]))
    answer = await publish(chat)
    assert (answer["status"], [state for *_, state in states(answer)]) == ("partial", ["unsupported", "withdrawn"])
    assert library.workouts == {}


async def test_a_zone_is_understood_as_a_coach_writes_it(chat):
    steps = [{"duration_min": 5, "power": "Z4"}, {"duration_min": 5, "heart_rate": ["zone 2"]}]
    await plan(chat, workout(1, "cycling", steps=steps))
    [row] = (await chat.call("publish_plan"))["workouts"]
    assert row["reads"][1:] == ["work: 5:00, power zone 4", "work: 5:00, heart rate zone 2"]


async def test_the_page_warns_that_disconnecting_leaves_the_copies(world, member):
    async with visiting(world.spotter) as browser:
        await (await browser.pair()).chat.connect_garmin(member.email, member.password)
        page = await browser.open("/account")
    assert ["withdraw them first" in page[section] for section in ("apps", "data")] == [True, True]


@pytest.mark.parametrize(("named", "shown"), [({}, "5k speed: 5 × 500 m"), ({"name": "Track night"}, "Track night")])
async def test_the_watch_shows_the_purpose_and_main_set_unless_a_name_is_given(chat, library, named, shown):
    steps = [{"repeat": 5, "steps": [{"distance": 0.5}, {"kind": "recovery", "duration_min": 2}]}]
    await plan(chat, workout(1, intensity="hard", purpose="5k speed", steps=steps, **named))
    await publish(chat)
    assert library.calendar() == [(on(1), shown)]
