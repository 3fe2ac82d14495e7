"""Someone with no history follows the guide's first month, and then the week's brief for half a year."""

from tests.coach.planning.builders import codes, on

RUN_MIN, LIFT_MIN = {2: 1, 3: 1.5, 4: 2}, {1: 20, 2: 20, 3: 22, 4: 25}


async def do_week(chat, clock, workouts):
    """Saves it, does it at 8:00 a km, and returns the findings."""
    found = (await chat.call("update_weekly_plan", workouts=workouts)).get("findings", [])
    clock.advance(weeks=1)
    for each in workouts:
        minutes = each.get("duration_min", 20)
        lifted = [
            {
                "exercise": lift["exercise"],
                "sets": [{key: lift[key] for key in ("reps", "seconds", "weight") if key in lift}] * lift["set_count"],
            }
            for lift in each.get("exercises", ())
        ]
        done = {"exercises": lifted} if lifted else {"distance": minutes / 8 if each["sport"] == "running" else None}
        await chat.call("log_workout", date=each["date"], sport=each["sport"], duration_min=minutes, **done)
    return found


async def test_a_first_month_draws_no_warning_and_half_a_year_builds_on_it(chat, clock):
    clock.advance(days=4)  # a Sunday
    assert "beginner" in (await chat.call("get_week_brief"))["note"]
    walk, run_walk, full_body = (await chat.call("get_guide", topic="beginner"))["workouts"]
    for week in range(1, 5):
        if week > 1:
            run, recovery = run_walk["steps"][1]["steps"]
            run["duration_min"], recovery["duration_min"] = RUN_MIN[week], 3 - RUN_MIN[week]
        generated = await chat.call("generate_workout", duration_min=20, focus=["full_body"])
        lifting = (
            full_body | {"duration_min": LIFT_MIN[week]} | ({"exercises": generated["exercises"]} if week > 2 else {})
        )
        days = [walk if week == 1 else run_walk, lifting] * 2 + [walk if week == 1 else run_walk]
        assert await do_week(chat, clock, [each | {"date": on(week * 7 - 2 + n)} for n, each in enumerate(days)]) == []

    weekly_min = []
    for week in range(5, 27):
        await chat.call("check_in", feeling="good", sleep_hours=8)
        [running] = [each for each in (await chat.call("get_week_brief"))["sports"] if each["sport"] == "running"]
        weekly_min.append(running.get("target_up_to", running["target"])["duration_min"])
        run = {"sport": "running", "intensity": "easy", "purpose": "base", "duration_min": round(weekly_min[-1] / 3, 1)}
        assert codes(await do_week(chat, clock, [run | {"date": on(week * 7 + n)} for n in (-2, 0, 3)])) == []
    assert weekly_min[-1] > 1.5 * weekly_min[0]


async def test_a_missed_workout_leaves_the_first_month_within_reach(chat, clock):
    await chat.call("update_athlete", experience="beginner")
    walk, _, full_body = (await chat.call("get_guide", topic="beginner"))["workouts"]

    async def week_after_one_of_each(today):
        for sport in ("walking", "strength"):
            await chat.call("log_workout", date=on(today), sport=sport, duration_min=20)
        days = [each | {"date": on(today + 5 + n)} for n, each in enumerate([walk, full_body] * 2 + [walk])]
        return codes(await chat.call("update_weekly_plan", workouts=days, dry_run=True))

    assert await week_after_one_of_each(0) == []
    assert "get_guide's beginner" in (await chat.call("get_week_brief", start_date=on(5)))["note"]
    clock.advance(weeks=5)
    assert await week_after_one_of_each(35) == ["week_too_big"] * 2
    assert "note" not in await chat.call("get_week_brief", start_date=on(40))


async def test_a_first_generated_workout_points_to_the_guides_length(chat):
    assert "duration_min 20" in (await chat.call("generate_workout"))["note"]
    for asked in ({"duration_min": 20}, {"experience": "intermediate"}):
        assert "note" not in await chat.call("generate_workout", **asked)
