"""Ordinary plans, saved each Sunday and then followed, are never refused. `plan` raises on a refusal."""

from tests.coach.planning.builders import codes, have_run, lifting, on, plan, sets, workout

# Repeats, then the minutes of running and of walking in each.
RUN_WALK = [(8, 1, 2), (7, 2, 2), (6, 3, 2), (5, 4, 2), (4, 6, 2), (3, 9, 2), (2, 14, 2), (1, 26, 1), (1, 32, 1)]
# Kilometres on Tuesday, Wednesday, Thursday and Sunday.
MARATHON = [
    (5, 5, 5, 11), (5, 6, 5, 13), (5, 6, 5, 9), (5, 7, 5, 15), (5, 8, 5, 17), (5, 8, 5, 12),
    (6, 10, 5, 20), (6, 10, 6, 22), (6, 11, 6, 16), (6, 12, 6, 25), (7, 13, 6, 27), (7, 13, 7, 19),
    (8, 14, 7, 30), (8, 14, 8, 22), (8, 16, 8, 33), (8, 12, 6, 20), (6, 9, 5, 13), (5, 6, 3, 42.2),
]  # fmt: skip


async def test_a_beginners_run_walk_plan_passes_week_by_week(chat, clock):
    clock.advance(days=4)
    found = []
    for week, (times, run, walk) in enumerate(RUN_WALK):
        stroll = {"sport": "walking", "duration_min": 5}
        pair = [{"duration_min": run}, {"kind": "recovery", "sport": "walking", "duration_min": walk}]
        steps = [stroll | {"kind": "warmup"}, {"repeat": times, "steps": pair}, stroll | {"kind": "cooldown"}]
        days = [5 + 7 * week + offset for offset in (0, 2, 5)]
        found += codes(await plan(chat, *(workout(day, steps=steps) for day in days)))
        clock.advance(days=7)
        await have_run(chat, dict.fromkeys(days, (10 + times * (run + walk)) / 6))
    assert found == ["no_recent_history"]


async def test_an_18_week_marathon_build_passes_as_a_program_and_week_by_week(chat, clock):
    await have_run(chat, {n - 7 * back: km for back in range(4) for n, km in ((-1, 5), (0, 5), (1, 4), (4, 10))})
    clock.advance(days=4)
    await chat.call("save_race", name="Marathon", date=on(4 + 7 * 18), sport="running", distance=42.195)
    weeks = [{"week": n, "distance": sum(km), "longest_distance": km[-1]} for n, km in enumerate(MARATHON, 1)]
    program = await chat.call("save_program", goal="Finish", start_date=on(5), sport="running", weeks=weeks)
    found = set(codes(program))
    for week, distances in enumerate(MARATHON):
        runs = dict(zip((5 + 7 * week + offset for offset in (1, 2, 3, 6)), distances, strict=True))
        efforts = ("easy", "tempo", "easy", "race" if week == 17 else "easy")
        planned = [
            workout(day, "run", effort, distance=km) for (day, km), effort in zip(runs.items(), efforts, strict=True)
        ]
        found |= set(codes(await plan(chat, *planned, lifting(9 + 7 * week, sets("back squat", 6, 60)))))
        clock.advance(days=7)
        await have_run(chat, runs)
    assert found == {"run_too_long", "very_long_run", "week_too_big"}
    states = [each["state"] for each in (await chat.call("get_week_plan"))["workouts"] if each["sport"] == "running"]
    assert states == ["done"] * 4
