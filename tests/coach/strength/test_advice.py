"""What the generator and a preview advise, beside the plan, the gyms and the gate."""

import random

import pytest

from tests.coach.lifting import by, did, import_lifts, log, planned, ramp

SQUAT = {"exercise": "squat", "set_count": 3, "reps": 5}
ROW = {"exercise": "barbell row", "set_count": 3, "reps": 8, "weight": 50}
LIFTS = {
    "squat": 100, "bench press": 70, "deadlift": 130, "overhead press": 40, "barbell row": 60, "leg press": 180,
    "lat pulldown": 55, "leg extension": 140, "dumbbell bench press": 26, "dumbbell curl": 12.5, "goblet squat": 24,
    "weighted pull up": 10, "dip": 15, "assisted pull up": 25, "push up": 0,
}  # fmt: skip


async def test_a_preview_shows_the_planned_workout_with_the_weights_that_it_lacks(chat):
    await log(chat, "03-14", did("squat", 100, 5, 3), did("barbell row", 60, 8, 3))
    [saved] = (await chat.call("update_weekly_plan", workouts=[planned(SQUAT, ROW, date="2026-03-23")]))["workouts"]
    preview = await chat.call("preview_session", date="2026-03-23")
    assert (preview["id"], [each["weight"] for each in preview["exercises"]]) == (saved["id"], [100, 50])
    assert await chat.call("preview_session", id=saved["id"]) == preview
    assert "exercises" not in await chat.call("preview_session")


async def test_a_preview_says_when_few_sets_had_the_weight_and_leaves_mobility_alone(chat):
    for day in ("03-10", "03-14"):
        await log(chat, day, ramp("squat", (80, 5), (90, 5), (100, 5), (100, 4)), did("foam roll quads", 0, 8, 2))
    rolling = {"exercise": "foam roll quads", "set_count": 2, "reps": 8}
    await chat.call("build_routine", name="Legs", exercises=[SQUAT | {"set_count": 4}, rolling])
    await log(chat, "03-16", ramp("squat", (80, 5), (90, 5), (100, 5), (100, 5)))
    squat, rolled = (await chat.call("preview_session", id="Legs"))["exercises"]
    assert ("Only 2 sets were at that weight" in squat["reason"], rolled["reps"]) == (True, 8)


async def test_editing_a_routine_names_the_exercises_that_it_removes(chat):
    routine = await chat.call("build_routine", name="Day", exercises=[SQUAT, ROW])
    edited = await chat.call("build_routine", id=routine["id"], exercises=[SQUAT])
    assert ("removed_exercises" in routine, edited["removed_exercises"]) == (
        False,
        [routine["exercises"][1]["exercise"]],
    )


async def test_a_staged_return_caps_a_generated_or_planned_lift_and_warns_of_a_routines(chat):
    await import_lifts(chat, {ago: [ramp("squat", (80, 5), (90, 5), (100, 5))] for ago in (12, 8)})
    await chat.call("build_routine", name="Legs", exercises=[SQUAT])
    for day in ("2026-03-15", "2026-03-16"):
        await chat.call("check_in", date=day, fever=True)

    async def heaviest(**request):
        row = (await chat.call("generate_workout", focus="quads", **request))["exercises"][0]
        return row["exercise"], row.get("top_set", row)["weight"]

    assert await heaviest(date="2026-03-19") == ("Barbell Back Squat", 80)
    assert await heaviest(date="2026-03-21") == ("Barbell Back Squat", 90)
    await chat.call("update_weekly_plan", workouts=[planned(SQUAT)])
    assert (await chat.call("preview_session", date="2026-03-19"))["exercises"][0]["weight"] == 80
    routine = await chat.call("preview_session", id="Legs")
    assert routine["exercises"][0]["top_set"]["weight"] == 102.5
    assert [(each["level"], each["code"]) for each in routine["findings"]] == [("warn", "return_too_much")]


async def test_a_blocked_run_eases_nothing(chat):
    run = {"date": "2026-03-20", "sport": "running", "intensity": "hard", "purpose": "Speed", "duration_min": 30}
    await chat.call("update_weekly_plan", workouts=[run])
    assert "hard run" in str(await chat.call("generate_workout", focus="legs", date="2026-03-19"))
    await chat.call("save_injury", region="calf", severity="moderate")
    assert "hard run" not in str(await chat.call("generate_workout", focus="legs", date="2026-03-19"))


@pytest.mark.parametrize("gym", ["full_gym", "hotel_gym", "garage_gym", "bodyweight"])
async def test_a_true_beginner_gets_little_and_light(spotter, gym):
    chat = await spotter.join(experience="beginner", sex="female")
    await chat.call("log_bodyweight", weight=55)
    await chat.call("save_gym", equipment=[gym])
    rows = (await chat.call("generate_workout"))["exercises"]
    assert sum(each["set_count"] for each in rows) <= 18
    assert max(each.get("weight", 0) for each in rows) <= 40
    assert not by("exercise", rows).keys() & {"Push Up", "Pull Up", "Chin Up", "Negative Pull Up", "Dip"}
    assert "findings" not in await chat.call("update_weekly_plan", workouts=[planned(*rows)])


def untidy_history(rng):
    """Ramps, light days, long sets, slips and breaks."""

    def sets(name):
        kg = round(LIFTS[name] * rng.choice([1, 1, 1, 1.05, 0.6, 0.3, 2.2]) * 2) / 2
        reps = rng.choice([1, 3, 5, 5, 8, 12, 20])
        return rng.choice([did(name, kg, reps, 3), ramp(name, (kg / 2, reps), (kg * 0.8, reps), (kg, reps))])

    days = rng.sample(range(1, rng.choice([30, 250])), 10)
    return {ago: [sets(name) for name in rng.sample(sorted(LIFTS), 7)] for ago in days}


@pytest.mark.parametrize("seed", range(12))
async def test_what_is_advised_is_never_refused(spotter, seed):
    rng = random.Random(seed)
    chat = await spotter.join(
        experience=["beginner", "advanced", None][seed % 3], units=rng.choice(["metric", "imperial"])
    )
    await chat.call("build_routine", name="All", exercises=[SQUAT | {"exercise": name} for name in LIFTS])
    if seed % 4:
        await import_lifts(chat, untidy_history(rng))
    if rng.random() < 0.5:
        await chat.call("log_bodyweight", weight=rng.choice([42, 80, 130]), weight_unit="kg")
    if rng.random() < 0.5:
        await chat.call("save_gym", equipment=["full_gym"], dumbbells=[4, 10, 22], weight_unit="kg")
    if rng.random() < 0.4:
        await chat.call("save_injury", region=rng.choice(["shoulder", "knee", "elbow"]), severity="mild")
    advice = [await chat.call("preview_session", id="All")]
    for goal in ("general", rng.choice(["strength", "hypertrophy", "endurance"])):
        advice.append(await chat.call("generate_workout", goal=goal, experience="advanced", duration_min=90))
    for each in advice:
        rows = [row for row in each["exercises"] if not row["reason"].startswith("Not possible")]
        routine = await chat.call("build_routine", name="Next", exercises=rows, dry_run=True)
        await chat.call("update_weekly_plan", workouts=[planned(*rows, date="2026-03-18")], dry_run=True)
        assert [row.get("weight") for row in routine["exercises"]] == [row.get("weight") for row in rows]


async def test_a_first_gym_is_the_default_only_if_it_allows_most_recent_lifts(chat):
    await log(chat, "03-10", did("squat", 100, 5), did("bench press", 80, 5), did("dumbbell curl", 12, 10))
    hotel = await chat.call("save_gym", name="Hotel", equipment=["hotel_gym"])
    assert ("default" in hotel["gym"], "the assumed full gym stays" in hotel["note"]) == (False, True)
    assert "gym" not in await chat.call("generate_workout")
    assert (await chat.call("save_gym", name="Club", equipment=["full_gym"]))["gym"]["default"]
    assert "default" not in (await chat.call("save_gym", name="Hotel", add=["barbell", "rack", "plates"]))["gym"]
    assert (await chat.call("save_gym", name="Hotel", default=True))["gym"]["default"]
