"""What the plan's tools say, as a coach would read it."""

import pytest

from tests.coach.planning.builders import be_a_runner, codes, have_run, lifting, on, plan, refusals, sets, workout
from tests.providers.files.exports import FITBOD
from tests.training.plans.builders import day

INTERVALS = [
    {"kind": "warmup", "duration_min": 15},
    {"repeat": 5, "steps": [{"distance": 0.5}, {"kind": "recovery", "duration_min": 2}]},
    {"kind": "cooldown", "duration_min": 10},
]


async def planned(chat, **dates):
    return (await chat.call("get_week_plan", **dates))["workouts"]


async def test_untimed_lifting_counts_by_its_sets(chat):
    rows = [f"{day(-n)} 18:00:00 +0000,Back Squat,5,60,0,0,0,0,false,,1" for n in range(2, 28, 2) for _ in range(18)]
    await chat.import_file("\n".join([FITBOD.splitlines()[0], *rows, *[rows[0].replace(on(-2), on(-27))] * 18]))
    await chat.call("log_workout", sport="strength", date=on(-1), duration_min=45)
    await chat.call("update_athlete", planning={"weekly_targets": [{"sports": ["strength"], "duration_min": 45}]})
    [strength] = (await chat.call("get_week_brief", start_date=on(5)))["sports"]
    assert strength["usual_week"] == {"duration_min": 169, "estimated": True}
    assert codes(await plan(chat, *(workout(n, "strength", duration_min=55) for n in (5, 7, 9)))) == []
    [target] = (await chat.call("get_compliance_report"))["weekly_targets"]
    assert target["done"] == {"count": 2, "duration_min": 90, "estimated": True}
    assert "duration_min" not in (await chat.call("get_workout", date=on(-2)))


@pytest.mark.parametrize(
    ("steps", "whole"),
    [
        ([{"duration_min": 5}, {"distance": 7}], {"duration_min": 44, "distance": 7.9, "estimated": True}),
        (INTERVALS, {"duration_min": 49, "distance": 8.9, "estimated": True}),
        ([{"duration_min": 5}, {"duration_min": 35}], {"duration_min": 40}),
    ],
)
async def test_part_of_a_workout_is_never_shown_as_the_whole(chat, steps, whole):
    await chat.call("log_workout", sport="running", date=on(-3), distance=10, duration_min=55)
    await plan(chat, workout(0, steps=steps))
    snapshot, report = await chat.call("get_coaching_snapshot"), await chat.call("get_compliance_report")
    for row in (snapshot["plan"]["today"][0], report["workouts"][0]):
        assert {key: row[key] for key in ("duration_min", "distance", "estimated") if key in row} == whole
    assert f"{whole['duration_min']} min" in " ".join(snapshot["brief"])


async def test_the_past_plan_can_be_read_a_week_at_a_time(chat, clock):
    await be_a_runner(chat)
    await plan(chat, workout(0, steps=INTERVALS))
    [written] = await planned(chat)
    clock.advance(days=1)
    assert (await planned(chat, start_date=on(0), end_date=on(6)))[0]["steps"] == written["steps"]
    assert "steps" not in (await planned(chat, start_date=on(0), end_date=on(7)))[0]


async def test_a_replaced_list_names_what_it_lost(chat):
    await plan(chat, lifting(1, sets("back squat", 3, 40), sets("barbell row", 3, 30)))
    [row] = (await plan(chat, lifting(1, sets("back squat", 3, 40))))["workouts"]
    assert (row["change"], row["removed_exercises"]) == ("changed", ["Barbell Row"])


async def test_a_moved_workout_keeps_its_id_and_joins_the_day(chat):
    await be_a_runner(chat)
    await plan(
        chat, workout(1, steps=INTERVALS), workout(1, "yoga", duration_min=20), workout(2, "walking", duration_min=20)
    )
    run, yoga, walk = await planned(chat)
    for _ in range(2):
        await chat.call("update_weekly_plan", moves=[{"id": run["id"], "date": on(2)}])
        assert await planned(chat) == [yoga, walk, run | {"date": on(2), "weekday": "friday"}]


async def test_a_move_takes_the_place_of_rest_and_two_can_swap(chat):
    await plan(chat, workout(1, duration_min=20), workout(2, "yoga", duration_min=20), {"date": on(3), "sport": "rest"})
    run, yoga, _ = await planned(chat)
    await chat.call("update_weekly_plan", moves=[{"id": run["id"], "date": on(3)}, {"id": yoga["id"], "date": on(1)}])
    assert [(each["id"], each["date"]) for each in await planned(chat)] == [(yoga["id"], on(1)), (run["id"], on(3))]


async def test_a_move_meets_every_check(chat):
    await be_a_runner(chat)
    await plan(chat, workout(1, distance=8), workout(4, distance=12))
    before = short, _ = await planned(chat)
    moves = {
        "run_too_long": (short["id"], on(4)),
        "in_the_past": (short["id"], on(-1)),
        "unknown_workout": ("x", on(2)),
    }
    for code, (id, to) in moves.items():
        assert code in codes(await chat.findings("update_weekly_plan", moves=[{"id": id, "date": to}]))
    assert await planned(chat) == before
    assert "workouts, or moves" in await chat.error("update_weekly_plan")


async def test_moving_a_missed_workout_leaves_its_day_as_it_was_planned(chat, clock):
    [missed] = (await plan(chat, workout(0, duration_min=20)))["workouts"]
    clock.advance(days=1)
    for _ in range(2):
        await chat.call("update_weekly_plan", moves=[{"id": missed["id"], "date": on(2)}])
        assert [(each["date"], each["state"]) for each in await planned(chat)] == [
            (on(0), "missed"),
            (on(2), "planned"),
        ]


async def test_one_finding_is_worded_once(chat):
    await chat.call("save_gym", name="Hotel", equipment=["hotel_gym"], default=True)
    saved = await plan(chat, *(lifting(n, sets("barbell back squat", 3, 40)) for n in range(1, 5)))
    first, *others = [each for each in saved["findings"] if each["code"] == "missing_equipment"]
    assert "barbell" in first["message"]
    assert [each["message"] for each in others] == [f"As for {first['item']}."] * 3


@pytest.mark.parametrize("history", [{}, {-2: 3.5, -5: 3, -9: 3}, {-2: 20, -9: 19}])
async def test_the_briefs_long_workout_draws_no_warning(chat, history):
    await have_run(chat, history)
    await chat.call("save_race", name="Half", date=on(98), sport="running", distance=21.1)
    brief = await chat.call("get_week_brief", start_date=on(5))
    assert brief["phase_long_workout_min"] == [60, 90]
    assert brief["long_workout_min"] == {0: [25, 25], 3: [23, 23], 2: [60, 90]}[len(history)]
    assert set(codes(await plan(chat, workout(11, duration_min=brief["long_workout_min"][1])))) <= {"below_capacity"}
    assert history != {-2: 3.5, -5: 3, -9: 3} or codes(await refusals(chat, workout(11, duration_min=60))) == [
        "run_too_long"
    ]


async def test_a_new_target_is_no_standing_miss(chat, clock):
    await be_a_runner(chat)
    yoga = {"sports": ["yoga"], "count": 2}

    async def misses():
        return ["standing_miss" in each for each in (await chat.call("get_week_brief"))["weekly_targets"]]

    await chat.call("update_athlete", planning={"weekly_targets": [yoga]})
    assert await misses() == [False]
    clock.advance(weeks=4)
    await chat.call("update_athlete", planning={"weekly_targets": [yoga, {"sports": ["swimming"], "count": 1}]})
    assert await misses() == [True, False]


@pytest.mark.parametrize("sport", ["rowing", "cycling"])
async def test_a_few_minutes_of_a_sport_allow_no_less_than_none(chat, sport):
    await chat.call("log_workout", sport=sport, date=on(-8), duration_min=3)
    [row] = (await chat.call("get_week_brief"))["sports"]
    assert (row["longest_warns_over"], row["week_warns_over_min"]) == ({"duration_min": 30}, 30)
    assert codes(await plan(chat, workout(1, sport, duration_min=25))) == []
    assert codes(await plan(chat, workout(1, sport, duration_min=40))) == ["workout_too_long", "week_too_big"]


async def test_the_brief_says_how_much_of_the_week_is_done(chat):
    await be_a_runner(chat)
    [this], [following] = [(await chat.call("get_week_brief", start_date=on(n)))["sports"] for n in (0, 5)]
    assert (this["target"]["distance"], this["done"]) == (26, {"duration_min": 36, "distance": 6})
    assert "done" not in following


@pytest.mark.parametrize(("last_before", "minutes"), [(-200, 60), (-50, 60), (-45, 15)])
async def test_the_weeks_of_a_long_break_do_not_water_down_the_target(chat, last_before, minutes):
    await have_run(chat, {last_before: 5, -7: 5, -4: 5})
    [running] = (await chat.call("get_week_brief"))["sports"]
    assert running["usual_week"]["duration_min"] == minutes
