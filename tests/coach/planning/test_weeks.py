import math

import pytest

from app.coach.proposals.answering import approve
from app.records import plan as stored_plan
from app.training.planned import Pool, Step, StepTarget
from tests.coach.planning.builders import be_a_runner, codes, have_lifted, lifting, on, plan, refusals, sets, workout

INTERVALS = [
    {"kind": "warmup", "duration_min": 10, "heart_rate": [2]},
    {
        "repeat": 2,
        "steps": [
            {
                "repeat": 3,
                "steps": [{"kind": "work", "distance": 0.4, "pace": ["4:50", "5:10"], "cadence": [170, 180]}],
            },
            {"kind": "recovery", "duration_min": 0.33, "sport": "walking"},
        ],
    },
    {"kind": "cooldown", "pace": ["z1"]},
]


async def week(chat, **query):
    return (await chat.call("get_week_plan", **query))["workouts"]


async def test_every_fault_comes_back_at_once_and_nothing_is_saved(chat):
    await be_a_runner(chat)
    found = await refusals(
        chat,
        workout(0, distance=5),
        workout(1, distance=5, purpose=""),
        workout(2, "cycling"),
        lifting(3, sets("sqwat thing", 3, 50)),
        workout(6, distance=17),
        workout(7, steps=[{"duration_min": 5, "heart_rate": [150]}]),
        workout(22, "yoga", duration_min=20),
    )
    expected = [
        "missing_purpose",
        "missing_size",
        "run_too_long",
        "too_far_ahead",
        "unclear_workout",
        "unknown_exercise",
    ]
    assert sorted(codes(found)) == expected
    assert await week(chat) == []


async def test_saving_one_day_leaves_the_other_six_and_their_ids(chat):
    first = await plan(chat, *(workout(n, "mobility", duration_min=20) for n in range(7)))
    second = await plan(chat, workout(2, "mobility", duration_min=30), {"date": on(3), "sport": "Rest day"})
    before, after = [each["id"] for each in first["workouts"]], await week(chat)
    assert [each["id"] == id for each, id in zip(after, before, strict=True)] == [True] * 3 + [False] + [True] * 3
    assert [each["change"] for each in second["workouts"]] == ["changed", "added"]
    assert [each["id"] for each in second["removed"]] == [before[3]]


async def test_a_dry_run_changes_nothing_a_stale_revision_is_refused_and_a_retry_is_not(chat):
    run = workout(1, duration_min=20)
    assert (await plan(chat, run, dry_run=True))["status"] == "dry_run"
    assert await week(chat) == []
    saved, retried = await plan(chat, run, revision=0), await plan(chat, run, revision=0)
    assert (saved["revision"], retried["revision"], retried["workouts"][0]["change"]) == (1, 1, "unchanged")
    assert codes(await refusals(chat, workout(1, duration_min=25), revision=0)) == ["stale_revision"]


@pytest.mark.parametrize("units", ["metric", "imperial"])
async def test_a_plan_that_is_read_can_be_sent_back_unchanged(spotter, units):
    chat = await spotter.join(units=units)
    swim = [
        {"repeat": 4, "steps": [{"distance": 100, "stroke": "free", "gear": "pull_buoy", "pace": ["1:50", "2:00"]}]}
    ]
    ride = [{"duration_min": 20, "power": [240, 260]}, {"kind": "recovery", "power": [1]}]
    await plan(
        chat,
        workout(0, intensity="threshold", steps=INTERVALS, start_time="07:00", hills=True),
        workout(1, "swim", steps=swim, pool="25yd", distance_unit="yd"),
        workout(2, "indoor cycling", "threshold", steps=ride, ftp_test=True),
        lifting(3, sets("bench press", 5, 95) | {"notes": "elbows in", "rest_seconds": 120}),
        workout(4, "other", duration_min=20, loads="grip,pull", up_to=True),
    )
    read = await week(chat)
    assert read[0]["steps"] == INTERVALS
    assert read[2]["indoor"] is read[2]["ftp_test"] is True
    assert {each["change"] for each in (await plan(chat, *read))["workouts"]} == {"unchanged"}


async def test_steps_are_stored_in_si_units_and_metres_leave_the_pace_per_mile(spotter):
    chat = await spotter.join(units="imperial")
    await chat.call("update_athlete", planning={"pool": "25yd"})
    await plan(
        chat,
        workout(0, distance_unit="m", steps=[{"distance": 400, "pace": ["8:00", "7:00"]}]),
        workout(1, "swimming", duration_min=20),
    )
    run, swim = await stored_plan.between((await chat.person()).store)
    assert run.steps == (
        Step(distance_m=400, targets=(StepTarget(measure="pace", low=1609.344 / 480, high=1609.344 / 420),)),
    )
    assert swim.pool == Pool(length_m=22.86, yards=True)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"sport": "swimming", "distance": 1500}, "distance_unit"),
        ({"sport": "swimming", "pool": "25m", "steps": [{"distance": 25}]}, "distance_unit"),
        ({"sport": "rest", "duration_min": 30}, "A rest day has no"),
        ({"sport": "runing", "duration_min": 30}, "Nearest: running"),
        ({"distance": 10, "duration_min": 5}, "in that time"),
        ({"duration_min": -5}, "duration_min"),
        ({"steps": [{"duration_min": 5, "distance": 1}]}, "ends on one of"),
        ({"sport": "ride", "steps": [{"repeat": 99, "steps": [{"duration_min": 60}]}]}, "Check the repeats"),
        ({"steps": [{"repeat": 3}]}, "A repeat has"),
        ({"steps": [{"repeat": 2, "steps": [{"repeat": 2, "steps": [{"minutes": 5}]}]}]}, "minutes is not an argument"),
        ({"steps": [{"repeat": 2, "steps": [{"repeat": 2, "steps": [{"repeat": 2, "steps": [{}]}]}]}]}, "two deep"),
        ({"steps": [{"duration_min": 5, "pace": ["4:50"]}]}, "two believable times"),
        ({"steps": [{"duration_min": 5, "pace": ["fast", "slow"]}]}, "M:SS"),
        ({"steps": [{"duration_min": 5, "stroke": "fly"}]}, "swimming step"),
        ({"duration_min": 20, "ftp_test": True}, "FTP test is a ride"),
        ({"duration_min": 20, "gym": "Nowhere"}, "No gym has this name"),
    ],
)
async def test_a_workout_that_makes_no_sense_says_why(chat, given, said):
    assert said in await chat.error("update_weekly_plan", workouts=[workout(1) | given])


async def test_a_plan_wholly_in_the_past_is_refused_and_past_days_are_never_rewritten(chat, clock):
    await plan(chat, workout(0, duration_min=20))
    clock.advance(days=1)
    assert codes(await refusals(chat, workout(0, duration_min=25))) == ["in_the_past"]
    assert codes(await plan(chat, {"date": on(0), "sport": "rest"}, workout(2, duration_min=20))) == ["in_the_past"]
    assert [each["state"] for each in await week(chat)] == ["missed", "planned"]


async def test_late_in_the_evening_in_honolulu_todays_run_is_not_yet_missed(spotter, clock):
    chat = await spotter.join(timezone="Pacific/Honolulu")
    await plan(chat, workout(0, duration_min=20))
    clock.advance(hours=20, minutes=50)
    assert (await week(chat))[0]["state"] == "planned"
    clock.advance(hours=2)
    assert (await week(chat))[0]["state"] == "missed"


async def test_a_run_is_unconfirmed_until_every_source_has_synced(world, clock):
    chat = await world.join(fitbod=world.fitbod.add_account())
    await plan(chat, workout(0, duration_min=20))
    await world.settle()
    world.fitbod.blocks = math.inf
    clock.advance(days=1)
    assert (await week(chat))[0]["state"] == "unconfirmed"
    world.fitbod.blocks = 0
    clock.advance(minutes=1)
    assert (await week(chat))[0]["state"] == "missed"


@pytest.mark.parametrize(
    "forbidden",
    [
        *(workout(1, word, duration_min=20) for word in ("jog", "fartlek", "hill_run", "parkrun", "forest_running")),
        workout(
            1, "cycling", steps=[{"repeat": 2, "steps": [{"repeat": 2, "steps": [{"sport": "run", "distance": 1}]}]}]
        ),
        lifting(1, sets("standing calf raise", 3, 20)),
        workout(1, "other", duration_min=20, loads=""),
    ],
)
async def test_the_gate_stops_whatever_loads_an_injury(chat, forbidden):
    await chat.call("save_injury", region="achilles", severity="moderate")
    assert codes(await refusals(chat, forbidden))[0].startswith("injury_")


async def test_a_fartlek_or_hill_run_called_easy_is_still_fast_running(chat):
    await chat.call("save_injury", region="achilles", severity="mild")
    for word in ("fartlek", "hill run"):
        assert codes(await refusals(chat, workout(1, word, duration_min=20))) == ["injury_restriction"]


async def test_a_new_injury_blocks_the_plan_and_yesterdays_run_does_not_block_its_correction(chat, clock):
    await plan(chat, *(workout(n, duration_min=20) for n in (0, 1, 3)))
    clock.advance(days=1)
    await chat.call("log_workout", sport="running", duration_min=20)
    await chat.call("save_injury", region="achilles", severity="moderate")
    assert [each["state"] for each in await week(chat)] == ["missed", "done", "blocked"]
    assert codes(await refusals(chat, workout(1, duration_min=22))) == ["injury_restriction"]
    await plan(chat, workout(0, duration_min=20), workout(1, duration_min=20), workout(3, "swim", duration_min=20))
    assert [each["state"] for each in await week(chat)] == ["missed", "done", "planned"]


async def test_a_second_run_is_blocked_once_the_first_has_used_up_the_days_cap(chat):
    await chat.call("save_injury", region="achilles", severity="mild")
    await plan(chat, workout(0, duration_min=20), workout(0, duration_min=10))
    await chat.call("log_workout", sport="running", duration_min=26)
    assert [each["state"] for each in await week(chat)] == ["done", "blocked"]


async def test_a_deleted_misrecording_stops_counting_as_capacity(chat):
    await be_a_runner(chat)
    wrong = await chat.call("log_workout", date=on(-9), sport="running", distance=35, duration_min=210)
    await plan(chat, workout(6, distance=30))
    await chat.call("delete_item", id=wrong["id"], dry_run=False)
    [first, *_] = (await chat.call("get_week_plan"))["findings"]
    assert (first["level"], first["code"]) == ("refuse", "run_too_long")


async def test_sets_logged_after_the_plan_was_saved_raise_the_leg_finding(chat):
    await be_a_runner(chat)
    assert codes(await plan(chat, workout(1, intensity="tempo", distance=8), workout(2, distance=9))) == []
    await have_lifted(chat, 0, back_squat=(4, 100), leg_press=(3, 160))
    [finding] = (await chat.call("get_week_plan"))["findings"]
    assert "7 hard leg sets" in finding["message"]
    assert finding["fix"] == "Swap this run with the easy run of 2026-03-20."
    assert codes(await refusals(chat, lifting(5, sets("back squat", 1, 130, reps=1)))) == ["lift_too_heavy"]


async def test_a_long_run_listed_as_an_exercise_is_still_a_run(chat):
    await be_a_runner(chat)
    treadmill = {"exercise": "treadmill run", "set_count": 2, "seconds": 3600}
    assert codes(await refusals(chat, lifting(6, treadmill))) == ["run_too_long"]


async def test_illness_refuses_hard_work_today(chat):
    await chat.call("check_in", ill=True)
    assert codes(await refusals(chat, workout(0, intensity="hard", duration_min=20))) == ["not_ready"]


async def test_an_exception_is_the_athletes_to_approve_and_covers_one_workout_as_written(chat):
    await be_a_runner(chat)
    long = workout(6, distance=20)
    held = await chat.call(
        "propose_change",
        tool="update_weekly_plan",
        arguments={"workouts": [long]},
        reason="A friend visits",
        exception=True,
    )
    assert "cannot be approved in chat" in await chat.error("answer_proposal", id=held["id"], answer="approve")
    assert codes(await refusals(chat, long)) == ["run_too_long"]
    await approve(await chat.person(), held["id"])
    assert [each["level"] for each in (await chat.call("get_week_plan"))["findings"]] == ["warn"]
    for changed in ([long | {"distance": 21}], [long, long], [workout(7, distance=20)]):
        assert "run_too_long" in codes(await refusals(chat, *changed))


async def test_an_exception_to_an_injury_is_not_available_when_it_is_severe(chat):
    injury = await chat.call("save_injury", region="knee", severity="moderate")
    ask = {"tool": "update_weekly_plan", "reason": "Wedding run", "exception": True}
    held = await chat.call("propose_change", arguments={"workouts": [workout(1, duration_min=20)]}, **ask)
    await approve(await chat.person(), held["id"])
    assert (await week(chat))[0]["state"] == "planned"
    await chat.call("save_injury", id=injury["id"], severity="severe")
    assert (await week(chat))[0]["state"] == "blocked"
    refused = await chat.findings("propose_change", arguments={"workouts": [workout(2, duration_min=20)]}, **ask)
    assert refused[0]["code"] == "injury_restriction"


async def test_a_planned_workout_is_deleted_by_its_id(chat):
    run, stretch = (await plan(chat, workout(1, duration_min=20), workout(1, "mobility", duration_min=10)))["workouts"]
    await chat.call("delete_item", id=run["id"])
    assert len(await week(chat)) == 2
    await chat.call("delete_item", id=run["id"], dry_run=False)
    assert [each["id"] for each in await week(chat)] == [stretch["id"]]
    assert "No planned workout" in await chat.error("delete_item", id=run["id"])
