import pytest

from app.training.recovery.days import Sleep, Wellness
from tests.coach.lifting import by, did, import_lifts, log
from tests.coach.recovery.test_recovery import watch_says
from tests.coach.trends.athlete import MONDAYS, SIX_WEEKS, run, series, values
from tests.training.load.workouts import ago


@pytest.mark.parametrize("units", ["metric", "imperial"])
async def test_six_weeks_of_benching_agree_with_the_other_tools(spotter, units):
    chat = await spotter.join(units=units)
    for week, day in enumerate(MONDAYS):
        await log(chat, day, did("bench press", 45, 10, warmup=True), did("bench press", 90 + 3 * week, 10, 4))
    best = await series(chat, "one_rep_max", exercise="bench press", **SIX_WEEKS)
    assert (values(best), best["trend"], best["slope"]) == ([120, 124, 128, 132, 136, 140], "rising", 4)
    assert best["overall"] == {"value": 140, "n": 6}
    tonnage = await series(chat, "tonnage", exercise="bench press", **SIX_WEEKS)
    assert values(tonnage) == [3600, 3720, 3840, 3960, 4080, 4200]
    assert values(await series(chat, "hard_sets", muscle="triceps", **SIX_WEEKS)) == [2] * 6
    muscles = (await chat.call("muscle_balance", **SIX_WEEKS))["muscles"]
    for metric in ("hard_sets", "tonnage"):
        found = (await chat.call("get_trend", metric=metric, **SIX_WEEKS))["series"]
        assert {each["name"]: each["overall"]["value"] for each in found} == {
            it["muscle"]: it[metric] for it in muscles
        }


async def test_a_deload_is_named_as_no_loss_of_strength(chat):
    for day, weight in zip(MONDAYS, [100, 102, 104, 106, 80, 108], strict=True):
        await log(chat, day, did("squat", weight, 5, 3))
    found = await series(chat, "one_rep_max", exercise="squat")
    assert found["trend"] == "no_clear_change"
    assert found["note"].endswith("can hide a rise. The latest: 2026-03-02.")


async def test_a_typo_is_judged_by_the_whole_history_and_makes_no_1rm(chat):
    usual = {back: [did("Squat (Barbell)", 90, 10)] for back in (200, 207, 214)}
    await import_lifts(chat, usual | {5: [did("Squat (Barbell)", 90, 10), did("Squat (Barbell)", 400, 10)]})
    assert values(await series(chat, "one_rep_max", exercise="squat")) == [120]
    assert "may be typos: Squat (Barbell) on 2026-03-13" in (await series(chat, "tonnage", exercise="squat"))["note"]
    [workout] = (await chat.call("get_trend", metric="sets", exercise="squat", start_date="2026-03-01"))["workouts"]
    assert workout["sets"] == (await chat.call("get_workout", id=workout["id"]))["exercises"][0]["sets"]
    assert ["doubtful" in each for each in workout["sets"]] == [False, True]


async def test_lifting_without_its_sets_is_not_a_week_of_none(chat):
    await log(chat, "03-02", did("squat", 100, 5, 3))
    await chat.call("log_workout", date="2026-03-10", sport="strength", duration_min=50)
    found = await series(chat, "hard_sets", muscle="quads", **SIX_WEEKS)
    assert (values(found), "without recorded sets" in found["note"]) == ([3], True)


async def test_a_possible_duplicate_counts_once_until_it_is_split(chat):
    await import_lifts(chat, {2: [did("Bench Press (Barbell)", 80, 5, 4)]})
    both = did("bench press", 80, 5, 3), did("squat", 100, 5, 2)
    logged = await log(chat, "03-16", *both, start_time="10:00", duration_min=60)

    async def counts():
        balance = await chat.call("muscle_balance")
        muscles = by("muscle", balance["muscles"])
        return [
            balance["workouts"],
            (await series(chat, "workouts"))["overall"]["value"],
            muscles["chest"]["hard_sets"],
            (await series(chat, "hard_sets", muscle="chest"))["overall"]["value"],
            (await chat.call("get_trend", metric="sets", exercise="bench press"))["totals"]["working_sets"],
            muscles["quads"]["hard_sets"],
            "count once: 1" in balance.get("note", ""),
        ]

    assert await counts() == [1, 1, 4, 4, 4, 2, True]
    await chat.call("log_workout", id=logged["id"], split=True)
    assert await counts() == [2, 2, 7, 7, 7, 2, False]


async def test_a_run_told_twice_adds_its_distance_once(chat):
    await chat.call("update_athlete", shoes=[{"name": "Pegasus", "start_date": "2026-01-01"}])
    for clock, distance in (("08:00", 10), ("08:05", 9.8)):
        await run(chat, "03-10", distance, start_time=clock, duration_min=55, avg_hr=150)
    for metric, value in (("distance", 10), ("pace_at_hr", 330)):
        found = await series(chat, metric)
        assert (found["overall"]["value"], found["overall"]["n"], "count once: 1" in found["note"]) == (value, 1, True)
    assert (await chat.call("get_trend", metric="shoes"))["shoes"] == [{"name": "Pegasus", "distance": 10, "runs": 1}]


async def test_every_set_comes_newest_first_in_pages_of_40(chat):
    await import_lifts(chat, {20 * n: [did("Squat (Barbell)", 100, 5, 2)] for n in range(1, 46)})
    first = await chat.call("get_trend", metric="sets", exercise="squat")
    second = await chat.call("get_trend", metric="sets", cursor=first["next_cursor"])
    assert first["totals"] == second["totals"] == {"workouts": 45, "working_sets": 90}
    assert (len(first["workouts"]), "next_cursor" in second) == (40, False)
    days = [each["date"] for each in first["workouts"] + second["workouts"]]
    assert days == [str(ago(20 * n)) for n in range(1, 46)]
    for metric in ("sets", "one_rep_max"):
        none = await chat.call("get_trend", metric=metric, exercise="squat", start_date="2026-03-01")
        assert f"only on other dates, from {ago(900)} to {ago(20)}" in none["note"]


async def lift_after(chat, nights):
    """Every other day, a single after so many hours of sleep."""
    await import_lifts(chat, {2 * n + 1: [did("Squat (Barbell)", kg, 1)] for n, (_, kg) in enumerate(nights)})
    slept = (Wellness(day=ago(2 * n + 1), sleep=Sleep(asleep_s=hours * 3600)) for n, (hours, _) in enumerate(nights))
    await watch_says(chat, *slept)
    return await chat.call("get_trend", metric="sleep_vs_lifting")


@pytest.mark.parametrize(
    ("nights", "link", "r", "short", "long"),
    [
        ([(6, 98), (7, 100), (8, 102)] * 4, "better_with_more_sleep", 1, -2, 1),
        ([(6, 102), (7, 100), (8, 98)] * 4, "worse_with_more_sleep", -1, 2, -1),
        ([(6, 100), (7, 100), (8, 100)] * 4, "no_clear_link", None, 0, 0),
    ],
)
async def test_sleep_against_lifting(chat, nights, link, r, short, long):
    answer = await lift_after(chat, nights)
    assert (answer["n"], answer["link"], answer.get("r")) == (12, link, r)
    assert answer["under_7h"] == {"n": 4, "performance_pct": short}
    assert answer["from_7h"] == {"n": 8, "performance_pct": long}
    assert "not a cause" in answer["note"]


async def test_nine_nights_show_nothing_however_well_they_fit(chat):
    answer = await lift_after(chat, [(6, 98), (7, 100), (8, 102)] * 3)
    assert (answer["n"], answer["link"]) == (9, "too_few")
    assert not answer.keys() & {"r", "under_7h", "from_7h"}
