from dataclasses import replace

import pytest

from app.training.injuries.waivers import workout_digest
from app.training.planned import Step, Until
from tests.coach.planning.builders import codes, plan, refusals, workout
from tests.coach.publishing.builders import publish, run
from tests.providers.garmin.api.watch.test_payloads import planned


def sent_steps(library):
    [stored] = library.workouts.values()
    return stored["workoutSegments"][0]["workoutSteps"]


async def previewed(chat, sport, steps, **more):
    await plan(chat, workout(1, sport, duration_min=30, steps=steps, **more))
    [shown] = (await chat.call("get_week_plan"))["workouts"]
    assert shown["steps"] == [{"kind": "work", **each} for each in steps]
    [row] = (await chat.call("publish_plan"))["workouts"]
    assert (await publish(chat))["status"] == "saved"
    return row


async def test_a_step_ends_on_calories_a_heart_rate_or_a_power(chat, library):
    row = await previewed(chat, "cycling", [{"until_calories": 150}, {"until_heart_rate": 120}, {"until_power": 200}])
    assert row["reads"][1:] == ["work: until 150 kcal", "work: until above 120 bpm", "work: until above 200 W"]
    assert not row.get("caveats")
    endings = [(each["endCondition"]["conditionTypeId"], each["endConditionValue"]) for each in sent_steps(library)]
    assert endings == [(4, 150), (6, 120), (5, 200)]


async def test_a_step_for_easing_off_ends_below_its_figure_unless_told_otherwise(chat, library):
    steps = [{"kind": kind, "until_heart_rate": 120} for kind in ("warmup", "work", "recovery", "rest", "cooldown")]
    steps += [
        {"until_power": 150, "until_direction": "below"},
        {"kind": "recovery", "until_heart_rate": 130, "until_direction": "above"},
    ]
    row = await previewed(chat, "cycling", steps)
    assert [each["endConditionCompare"] for each in sent_steps(library)] == ["gt", "gt", "lt", "lt", "lt", "lt", "gt"]
    assert row["reads"][-2:] == ["work: until below 150 W", "recovery: until above 130 bpm"]


@pytest.mark.parametrize(("kept", "read"), [("gt", "until above 120"), (None, "until above or below 120")])
async def test_a_direction_that_is_turned_or_lost_fails_the_read_back(chat, library, kept, read):
    library.alter = lambda stored: stored["workoutSegments"][0]["workoutSteps"][0].update(endConditionCompare=kept)
    await plan(chat, workout(1, "cycling", duration_min=30, steps=[{"kind": "recovery", "until_heart_rate": 120}]))
    assert read in await chat.error("publish_plan", dry_run=False)
    assert library.workouts == {}


@pytest.mark.parametrize(("unit", "low", "high"), [("km", 5, 7.5), ("mi", 8.04672, 12.07008)])
async def test_a_speed_goes_in_metres_a_second(chat, library, unit, low, high):
    await chat.call("update_athlete", units="metric" if unit == "km" else "imperial")
    row = await previewed(chat, "cycling", [{"duration_min": 30, "speed": [18, 27]}])
    assert row["reads"][1] == f"work: 30:00, speed 18-27 {unit}/h"
    [step] = sent_steps(library)
    assert (step["targetType"]["workoutTargetTypeId"], step["targetValueOne"], step["targetValueTwo"]) == (5, low, high)


async def test_a_css_offset_is_a_signed_secondary_target(chat, library):
    row = await previewed(chat, "swimming", [{"duration_min": 10, "css_offset": n} for n in (-3, 0, 5)], pool="25m")
    assert row["reads"][1:] == [f"work: 10:00, CSS {n} s" for n in ("-3", "+0", "+5")]
    assert [
        (
            e["targetType"]["workoutTargetTypeId"],
            e["secondaryTargetType"]["workoutTargetTypeId"],
            e["secondaryTargetValueOne"],
        )
        for e in sent_steps(library)
    ] == [(1, 17, -3), (1, 17, 0), (1, 17, 5)]
    assert [each["secondaryTargetValueTwo"] for each in sent_steps(library)] == [0, 0, 0]


async def test_an_offset_that_loses_its_sign_fails_the_read_back(chat, library):
    library.alter = lambda stored: stored["workoutSegments"][0]["workoutSteps"][0].update(secondaryTargetValueOne=3)
    await plan(chat, workout(1, "swimming", steps=[{"duration_min": 10, "css_offset": -3}]))
    assert "CSS +3 s" in await chat.error("publish_plan", dry_run=False)
    assert library.workouts == {}


async def test_a_step_that_makes_no_sense_is_told_why(chat):
    for sport, step, told in [
        ("running", {"duration_min": 5, "until_calories": 50}, "ends on one of"),
        ("running", {"pace": ["6:00", "6:30"], "speed": [15, 16]}, "only one of pace, speed"),
        ("running", {"until_calories": 50, "until_direction": "below"}, "goes with until_heart_rate"),
        ("running", {"speed": [50, 60]}, "km/h"),
        ("cycling", {"speed": [25]}, "[low, high]"),
        ("swimming", {"speed": [2, 3]}, "Give pace or css_offset"),
        ("running", {"css_offset": 0}, "Only a swimming step"),
    ]:
        assert told in await chat.error(
            "update_weekly_plan", workouts=[workout(1, sport, duration_min=20, steps=[step])]
        )


async def test_a_step_of_unknown_length_is_judged_as_a_lap_button_step_is(chat):
    async def refused_alike(**size):
        lap, *others = [
            await refusals(chat, workout(1, steps=[{"duration_min": 5}, {"kind": "work", **ending}], **size))
            for ending in ({}, {"until_calories": 900}, {"until_heart_rate": 100})
        ]
        return bool(lap) and others == [lap, lap]

    assert await refused_alike(duration_min=240)
    await chat.call("save_injury", region="achilles", severity="mild")
    assert await refused_alike()
    assert await refused_alike(duration_min=45)


async def test_the_gate_takes_a_speed_or_a_reading_to_reach_for_fast_running(chat):
    await chat.call("save_injury", region="achilles", severity="mild")
    fast = codes(await refusals(chat, run(1, 15, steps=[{"pace": ["3:45", "4:00"]}])))
    assert fast
    for step in ({"speed": [15, 16]}, {"until_heart_rate": 185}, {"until_power": 400}):
        assert codes(await refusals(chat, run(1, 15, steps=[step]))) == fast
    assert await refusals(chat, workout(1, "walking", steps=[{"duration_min": 15, "speed": [15, 16]}]))
    assert await refusals(chat, workout(1, steps=[{"distance": 3, "speed": [4, 5]}]))  # 40 min
    assert (await plan(chat, run(1, 15, steps=[{"speed": [8, 9]}])))["status"] == "saved"


def test_an_exception_covers_only_the_ending_that_was_approved():
    lap = Step()
    steps = [lap, *(replace(lap, until=Until(gauge="calories", figure=n)) for n in (100, 900))]
    steps += [Step(until=Until(gauge="power", figure=200, direction=each)) for each in (None, "above", "below")]
    assert len({workout_digest(planned("running", each)) for each in steps}) == 6
