import pytest

from app.training.recovery.days import Sleep, Wellness
from tests.coach.recovery.test_recovery import watch_says
from tests.coach.trends.athlete import MONDAYS, SIX_WEEKS, run, series, values
from tests.training.load.workouts import ago

BOTH_UNITS = pytest.mark.parametrize("units", ["metric", "imperial"])


@BOTH_UNITS
@pytest.mark.parametrize(
    ("weeks", "trend", "slope"),
    [
        ([20, 24, 22, 27, 29, 31], "rising", 2.14),
        ([31, 29, 27, 22, 24, 20], "falling", -2.14),
        ([20, 31, 22, 29, 24, 27], "no_clear_change", None),
    ],
)
async def test_the_worked_weeks(spotter, units, weeks, trend, slope):
    chat = await spotter.join(units=units)
    for day, distance in zip(MONDAYS, weeks, strict=True):
        await run(chat, day, distance)
    found = await series(chat, "distance", **SIX_WEEKS)
    assert (values(found), found["trend"], found.get("slope")) == (weeks, trend, slope)
    assert (found["overall"], found["note"]) == ({"value": 153, "per_week": 25.5, "n": 6}, "")
    cut = await series(chat, "distance", start_date="2026-02-03")
    assert [each.get("partial", False) for each in cut["points"]] == [True, *[False] * 5, True]
    assert (cut["trend"], "slope" in cut) == ("too_few", False)


async def test_ranges_of_different_lengths_compare_by_the_week_and_only_from_three_workouts(chat):
    for day in ("01-05", "01-12", "01-19", "01-26"):
        await run(chat, day, 20)
    for day, distance in zip(MONDAYS, [20, 24, 22, 27, 29, 31], strict=True):
        await run(chat, day, distance)
    found = await series(chat, "distance", **SIX_WEEKS, compare_start_date="2026-01-05", compare_end_date="2026-02-01")
    assert (found["compared"], found["change_pct"]) == ({"value": 80, "per_week": 20, "n": 4}, 27.5)
    found = await series(chat, "distance", **SIX_WEEKS, compare_start_date="2025-01-01", compare_end_date="2026-02-01")
    assert found["change_pct"] == 27.5  # the year before the records was not one of rest
    found = await series(chat, "distance", **SIX_WEEKS, compare_start_date="2026-01-05", compare_end_date="2026-01-18")
    assert (found["compared"]["n"], "change_pct" in found) == (2, False)
    assert (await series(chat, "distance", by="month", start_date="2026-01-01"))["points"] == [
        {"date": "2026-01-01", "value": 80, "n": 4},
        {"date": "2026-02-01", "value": 93, "n": 4},
        {"date": "2026-03-01", "value": 60, "n": 2, "partial": True},
    ]


async def test_a_week_off_is_zero_and_an_unknown_distance_is_not(chat):
    await run(chat, "02-17", 10)
    await run(chat, "03-03", None, duration_min=30)
    await run(chat, "03-10", 8)
    found = await series(chat, "distance")
    weeks = {each["date"][5:]: each["value"] for each in found["points"]}
    assert weeks == {"02-16": 10, "02-23": 0, "03-09": 8, "03-16": 0}
    assert "left out: 1." in found["note"]
    assert "records begin on 2026-02-17" in found["note"]


async def test_weeks_of_zeros_make_no_trend_and_a_long_gap_in_the_records_is_named(chat):
    await run(chat, "01-01", 10)
    await run(chat, "03-10", 10)
    for sport in ("running", "swimming"):
        found = await series(chat, "workouts", sport=sport)
        assert found["trend"] == "too_few"
        assert "recorded from about 2026-01-02 to 2026-03-09." in found["note"]
    assert "recorded from" not in (await series(chat, "workouts", start_date="2026-03-02"))["note"]


async def test_a_suspect_figure_is_left_out_but_its_workout_counts(chat):
    header = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds"
    rows = [f"2026-03-0{day} 08:00:00,Gym,{time},Squat (Barbell),1,100,5,0,0" for day, time in ((2, "1h"), (5, "40h"))]
    await chat.import_file("\n".join([header, *rows]), "kg")
    found = await series(chat, "duration_min")
    assert (found["overall"]["value"], found["overall"]["n"]) == (60, 1)
    assert "A suspect figure counts as unknown, the latest on 2026-03-05" in found["note"]
    assert (await series(chat, "workouts"))["overall"]["value"] == 2


@pytest.mark.parametrize(
    ("units", "scale", "value", "pace"), [("metric", 1, 338.4, "5:38"), ("imperial", 2, 676.9, "11:17")]
)
async def test_the_worked_pace_at_a_heart_rate(spotter, units, scale, value, pace):
    chat = await spotter.join(units=units)
    await run(chat, "03-09", 10, duration_min=55 * scale, avg_hr=150)
    await run(chat, "03-10", 10, duration_min=57.5 * scale, avg_hr=141)
    await run(chat, "03-11", 10, duration_min=80, avg_hr=145, sport="trail running")
    await run(chat, "03-12", 2, duration_min=19, avg_hr=145)
    await run(chat, "03-13", 5, duration_min=35, avg_hr=156)
    await run(chat, "03-14", 5, duration_min=35)
    found = await series(chat, "pace_at_hr", heart_rate=145)
    assert (found["overall"], found["trend"]) == ({"value": value, "pace": pace, "n": 2}, "too_few")
    assert all(each in found["note"] for each in ("falling is faster", "Heat and hills", "left out: 1"))
    assert (await chat.call("get_trend", metric="pace_at_hr"))["heart_rate"] == 150


@BOTH_UNITS
async def test_body_weight_is_the_mean_of_the_weeks_that_have_one(spotter, units):
    chat = await spotter.join(units=units)
    for day, weight in (("2025-12-30", 152), ("2026-01-02", 151), ("2026-03-10", 149)):
        await chat.call("log_bodyweight", date=day, weight=weight)
    found = await series(chat, "bodyweight")
    assert (values(found), found["overall"]) == ([151.5, 149], {"value": 150.67, "n": 3})


async def test_recovery_figures_come_from_the_watch_and_from_check_ins(chat):
    days = (Wellness(day=ago(n), sleep=Sleep(asleep_s=7 * 3600), hrv_ms=40 + n, resting_hr=50) for n in range(3, 45))
    await watch_says(chat, *days)
    await chat.call("check_in", sleep_hours=5)
    hrv = await series(chat, "hrv")
    assert (hrv["trend"], hrv["slope"], hrv["overall"]) == ("falling", -7, {"value": 63.5, "n": 42})
    assert (await series(chat, "resting_hr"))["trend"] == "no_clear_change"
    assert values(await series(chat, "sleep_hours")) == [*[7] * 6, 5]


@pytest.mark.parametrize("metric", ["hard_sets", "distance", "hrv", "bodyweight", "pace_at_hr"])
async def test_nothing_recorded_is_no_series(chat, metric):
    answer = await chat.call("get_trend", metric=metric)
    assert (answer["series"], "No such figure" in answer["note"]) == ([], True)


async def test_words_are_read_as_people_write_them(chat):
    await run(chat, "03-10", 5)
    found = await series(chat, "Distance", by="Monthly", sport="Run", cursor="")
    assert found == await series(chat, "distance", by="month")


async def test_over_400_points_are_refused_with_the_way_out(chat):
    await chat.call("log_workout", date="2016-03-01", sport="yoga")
    assert "the most is 400: set by to month" in await chat.error(
        "get_trend", metric="workouts", start_date="1900-01-01"
    )
    assert len(values(await series(chat, "workouts", start_date="1900-01-01", by="month"))) == 121


async def test_every_fault_of_a_call_is_named_at_once(chat):
    faults = {
        "sport": "running",
        "start_date": "2026-03-02",
        "end_date": "2026-02-02",
        "compare_end_date": "2026-01-01",
    }
    findings = await chat.findings("get_trend", metric="one_rep_max", exercise="zzyzx", **faults)
    assert [(each["code"], each["item"]) for each in findings] == [
        ("unused_argument", "sport"),
        ("dates_out_of_order", "start_date"),
        ("missing_argument", "compare_start_date"),
        ("unknown_exercise", "exercise"),
    ]
    assert all(each["fix"] for each in findings)

    error = await chat.error("get_trend", metric="one_rep_max", by="day", weeks=4, compare_start_date="May", **faults)
    named = (" by: ", "weeks: unknown argument", "Give a real date", " sport: ", " exercise: ", "Swap them")
    assert [each for each in named if each not in error] == []
    assert "both its dates" not in error
    assert "pace_at_hr" in await chat.error("get_trend", metric="{pace}")
    assert "still to come" in await chat.error("get_trend", metric="hrv", start_date="2026-03-19")
    assert "next_cursor" in await chat.error("get_trend", metric="sets", cursor="nonsense")
