"""What logging and listing a workout say beyond what was sent."""

import pytest

from tests.coach.lifting import by, did, log, verdicts

FITBOD = (
    "Date,Exercise,Reps,Weight(kg),Duration(s),Distance(m),Incline,Resistance,isWarmup,Note,multiplier\n"
    + "2026-03-09 10:00:00 +0000,Dumbbell Bench Press,10,24.0,0.0,0.0,0.0,0.0,false,,2.0\n" * 2
)


async def test_standard_tonnage_is_the_same_from_every_source(chat):
    await chat.import_file(FITBOD)
    logged = await log(chat, "03-16", did("dumbbell bench press", 24, 10, 2))
    listed = await chat.call("list_workouts")
    shown = [logged["workout"], *listed["workouts"], listed["totals"]]
    tonnages = [(each["tonnage"], each.get("tonnage_standard")) for each in shown]
    assert tonnages == [(480, 960), (480, 960), (960, None), (1440, 1920)]
    assert by("muscle", (await chat.call("muscle_balance"))["muscles"])["chest"]["tonnage"] == 1920


async def test_a_nickname_does_not_rename_a_lift(chat):
    assert "understood" not in await log(chat, "03-09", did("Barbell Bench Press", 80, 5))
    assert (await log(chat, "03-12", did("bench", 80, 5)))["understood"] == {"bench": "Barbell Bench Press"}
    assert (await chat.call("estimate_1rm"))["lifts"][0]["exercise"] == "Barbell Bench Press"
    await log(chat, "03-16", did("bench", 80, 5))
    assert (await chat.call("estimate_1rm"))["lifts"][0]["exercise"] == "bench"


async def test_a_correction_names_the_exercises_that_it_removes(chat):
    logged = await log(chat, "03-16", did("squat", 100, 5), did("Barbell Row", 60, 8))
    corrected = await chat.call("log_workout", id=logged["id"], exercises=[did("Back Squat", 105, 5)])
    assert corrected["removed_exercises"] == ["Barbell Row"]
    assert "removed_exercises" not in await chat.call("log_workout", id=logged["id"], rpe=7)


async def test_rows_have_a_pace_and_the_names_of_exercises(chat):
    run = await chat.call("log_workout", date="2026-03-15", sport="running", distance=10, duration_min=55)
    await log(chat, "03-16", did("squat", 100, 5), did("Barbell Row", 60, 8), did("squat", 80, 8))
    lifted, ran = (await chat.call("list_workouts"))["workouts"]
    assert lifted["exercise_names"] == ["squat", "Barbell Row"]
    assert ran["pace"] == (await chat.call("get_workout", id=run["id"]))["pace"] == "5:30/km"


@pytest.mark.parametrize("exercise", ["Farmer carry", "sled push", "Yoke walk"])
async def test_a_carry_in_kilometres_is_refused(chat, exercise):
    carry = [{"exercise": exercise, "sets": [{"weight": 32, "distance": 40}]}]
    [finding] = await chat.findings("log_workout", exercises=carry)
    assert (finding["code"], "distance_unit" in finding["fix"]) == ("impossible_value", True)
    assert (await chat.call("log_workout", exercises=carry, distance_unit="m"))["status"] == "saved"


async def test_a_run_tells_its_record_or_is_questioned(chat):
    async def run(day, minutes):
        return await chat.call("log_workout", date=f"2026-03-{day}", sport="running", distance=10, duration_min=minutes)

    assert "records" not in await run(10, 58)
    faster = await run(13, 52)
    assert by("race", faster["records"])["10k"]["time"] == "52:00"
    assert (await chat.call("get_workout", id=faster["id"]))["records"] == faster["records"]
    assert verdicts((await run(16, 28))["findings"]) == [("warn", "large_change")]


async def test_a_symptom_in_the_notes_draws_a_question_and_is_logged(chat):
    worried = await chat.call("log_workout", sport="running", duration_min=30, notes="Chest pain on the hill")
    calm = await chat.call("log_workout", sport="yoga", duration_min=30, notes="No chest pain today")
    assert (worried["status"], [each["code"] for each in worried["findings"]]) == ("saved", ["ask_red_flags"])
    assert "findings" not in calm
