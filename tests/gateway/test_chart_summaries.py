"""What show_chart says, which is all that some chats will show."""

from datetime import time, timedelta

import pytest

from app.coach.charts.showing import CHARTS
from app.records import wellness
from app.training.recovery.days import Sleep, Wellness
from tests.activity_files import fit
from tests.coach.body.test_bodyweight import from_app, scale
from tests.coach.test_without_garmin import morning, upload
from tests.gateway.test_show_chart import TODAY, html_of, lifted
from tests.harness import answer_of
from tests.web.providers import with_every_provider


async def summary(chat, chart, **arguments):
    return (await chat.call("show_chart", chart=chart, **arguments))["summary"]


async def weighed(chat, days_back, kg):
    given = (scale(key=str(back), day=TODAY - timedelta(days=back), weight_kg=kg(back)) for back in days_back)
    await from_app(chat, "garmin", *given)


async def measured(chat, nights, **figures):
    days = [
        Wellness(day=TODAY - timedelta(days=back), **{name: each(back) for name, each in figures.items()})
        for back in range(nights)
    ]
    await (await chat.person()).store.change(lambda draft: wellness.store(draft, "garmin", days))


@pytest.mark.parametrize(
    ("days_back", "kg", "said"),
    [
        (range(0, 84, 7), lambda back: 80 + back / 14, "Down about 5 kg over 11 weeks, from 12 weigh-ins."),
        (range(0, 84, 7), lambda back: 80 + back % 14 / 7, "No clear change over 11 weeks, from 12 weigh-ins."),
        ((0, 30, 60), lambda back: 80 + back / 6, "Too few weeks to tell a trend, from 3 weigh-ins."),
        (
            range(15),
            lambda back: 80 - back / 14,
            "Up about 0.5 kg a week since 4 Mar 2026, though it is early to tell, from 15 weigh-ins.",
        ),
    ],
)
async def test_weight_says_which_way_by_how_much_and_from_how_many(chat, days_back, kg, said):
    await chat.call("update_athlete", nutrition={"goal_weight": 78})
    await weighed(chat, days_back, kg)

    result = await chat.result("show_chart", chart="weight")

    assert answer_of(result)["summary"] == f"80 kg on 18 Mar 2026, 2 kg above your goal of 78 kg. {said}"
    assert "Goal" in html_of(result)


async def test_a_change_over_years_is_the_one_between_its_ends(chat):
    await weighed(chat, range(7, 1100, 7), lambda back: 90 if back > 300 else 80 if back < 100 else 75 + back / 20)

    assert "Down about 10 kg over 3 years" in await summary(chat, "weight", start_date="2020-01-01")


async def test_a_day_with_two_weigh_ins_has_one_weight_in_every_tool(chat):
    early, late = scale(clock=time(7), weight_kg=80), scale(key="2", clock=time(21), weight_kg=82)
    await from_app(chat, "garmin", scale(key="0", day=TODAY - timedelta(days=9), weight_kg=84), early, late)

    answer, trend = await chat.call("get_bodyweight"), await chat.call("get_trend", metric="bodyweight")

    assert (await summary(chat, "weight")).startswith("81 kg on 18 Mar 2026.")
    assert (answer["latest"]["weight"], answer["latest"]["mean_of_weigh_ins"], answer["trend"]["change"]) == (81, 2, -3)
    assert [each["weight"] for each in answer["entries"]] == [84, 80, 82]
    assert trend["series"][0]["points"][-1]["value"] == 81


async def test_sleep_and_hrv_give_their_trend_and_hrv_its_normal_band(chat):
    await measured(chat, 84, sleep=lambda back: Sleep(asleep_s=25_200 + 60 * back), hrv_ms=lambda back: 50 + back / 7)

    hrv = await chat.result("show_chart", chart="hrv")

    sleep = "7.7 hours on average, over 84 nights. Down about 70 min a night over 11 weeks."
    assert await summary(chat, "sleep") == sleep
    assert answer_of(hrv)["summary"] == (
        "50 ms over the last week, which is low for you (52 to 54). Down about 10 ms over 11 weeks, from 84 nights."
    )
    assert '<polygon class="band"' in html_of(hrv)


async def test_a_few_nights_have_no_normal_band(chat):
    await measured(chat, 5, hrv_ms=lambda back: 50 + back)

    result = await chat.result("show_chart", chart="hrv")

    assert answer_of(result)["summary"] == "50 ms on 18 Mar 2026. Too few weeks to tell a trend, from 5 nights."
    assert "band" not in html_of(result)


async def test_the_main_lifts_keep_a_weekly_squat_among_more_frequent_and_heavier_lifts(chat):
    often = ("Bench Press", "Overhead Press", "Barbell Row", "Romanian Deadlift", "Leg Press", "Hammer Curl")
    await lifted(chat, range(1, 84, 2), *often, kg=lambda _: 140)
    await lifted(chat, range(0, 84, 14), "Front Squat", kg=lambda back: 60)
    await lifted(chat, [4], "Deadlift", kg=lambda _: 200)

    said = await summary(chat, "one_rep_max")

    assert [each.partition(":")[0] for each in said.split(". ")] == ["Front Squat", *sorted(often[:3])]
    assert await summary(chat, "one_rep_max", exercise="deadlift") == (
        "Deadlift: 200 kg, too few weeks to tell a trend, from 1 workout."
    )


async def test_a_lifts_trend_is_get_trends_and_a_light_day_does_not_hide_its_best(chat):
    await lifted(chat, range(0, 84, 7), "Back Squat", kg=lambda back: 130 - back / 3.5 if back else 90)

    [series] = (await chat.call("get_trend", metric="one_rep_max", exercise="back squat"))["series"]

    assert (series["trend"], series["slope"]) == ("rising", 2)
    assert await summary(chat, "one_rep_max") == (
        "Back Squat: 90 kg (best 128), up about 20 kg over 11 weeks, from 12 workouts."
    )


@pytest.mark.parametrize(
    ("exercise", "why"),
    [("back squat", "You have logged Front Squat"), ("pull-up", "body weight"), ("assisted pull-up", "is help")],
)
async def test_a_lift_without_a_one_rep_max_says_why(chat, exercise, why):
    await lifted(chat, [1], "Front Squat", "Pull-Up", "Assisted Pull-Up", kg=lambda _: 20)

    assert why in (await chat.call("show_chart", chart="one_rep_max", exercise=exercise))["note"]


async def test_sets_of_unknown_exercises_alone_are_named(chat):
    await lifted(chat, [1], "Zorblat")

    assert "their muscles: Zorblat." in (await chat.call("show_chart", chart="muscles"))["note"]


async def test_load_keeps_one_sport_and_fitness_claims_nothing_from_a_short_history(chat):
    for week in range(7):
        day = str(TODAY - timedelta(weeks=week))
        await chat.call("log_workout", sport="trail_running", date=day, duration_min=42 * (8 - week), rpe=1)
    await chat.call("log_workout", sport="cycling", duration_min=42, rpe=7)

    assert await summary(chat, "load", sport="run") == (
        "80 points of running so far this week. "
        "A whole week averages 45. Weekly load: up about 50 points over 6 weeks, from 7 workouts."
    )
    assert "Running is 83% of the load." in await summary(chat, "load")
    assert "too little to tell a trend" in await summary(chat, "fitness", end_date="2026-03-01")


async def test_past_fitness_is_get_training_loads(chat):
    await lifted(chat, [*range(900, 1500, 9), *range(800, 900, 2), 3], "Back Squat")
    end = str(TODAY - timedelta(days=800))

    load, said = await chat.call("get_training_load", end_date=end), await summary(chat, "fitness", end_date=end)

    assert f"fitness was {round(load['fitness'])}, fatigue {round(load['fatigue'])} and" in said
    assert "Fitness is up " in said


async def test_an_empty_period_gives_the_dates_that_have_data(chat):
    await weighed(chat, [3000, 2000], lambda _: 80)

    result = await chat.result("show_chart", chart="weight")

    answer = answer_of(result)
    assert answer["note"] == "There is nothing to draw in this period. The latest data is from 25 Sep 2020."
    assert answer["note"] in html_of(result)
    assert (await summary(chat, "weight", **answer["dates_with_data"])).startswith("80 kg on 25 Sep 2020")


async def test_without_any_app_switched_on_none_is_advised(chat):
    load, hrv = [await chat.call("show_chart", chart=name) for name in ("load", "hrv")]

    assert "Import files from your watch or lifting app, or tell your chat" in load["note"]
    assert load["pages"] == {"Import a file": "http://127.0.0.1:8000/import"}
    assert "This server takes no sleep or HRV from a watch." in hrv["note"]


async def test_only_apps_that_bring_the_data_and_are_not_connected_are_advised(clock, monkeypatch, tmp_path):
    async with with_every_provider(clock, monkeypatch, data_dir=tmp_path) as world:
        chat, lifter = await world.spotter.join(), world.fitbod.add_account()
        await chat.connect_fitbod(lifter.email, lifter.password)
        await world.settle()

        sleep, lifts = [(await chat.call("show_chart", chart=name))["note"] for name in ("sleep", "one_rep_max")]

    assert ("Connect Garmin" in sleep, "Fitbod" in sleep, "openGym" in sleep) == (True, False, False)
    assert "None has come from Fitbod so far. Connect openGym on your account page, import" in lifts


async def test_someone_with_files_or_a_watch_is_advised_as_the_other_tools_advise_them(world):
    uploader, wearer = await world.join(), await world.join(intervals=world.intervals.add_account())
    await upload(uploader, fit(start=morning(-1)))
    await wearer.call("sync_sources")

    for chat, why, unwanted in (
        (uploader, "files bring no sleep", "Connect"),
        (wearer, "from intervals.icu", "Garmin"),
    ):
        said = {name: str(await chat.call("show_chart", chart=name) | {"attribution": None}) for name in CHARTS}
        assert [name for name, each in said.items() if unwanted in each] == []
        assert all(why in each for each in (said["sleep"], said["hrv"], (await chat.call("get_recovery"))["note"]))


@pytest.mark.parametrize("chart", ["fitness", "load"])
async def test_days_after_the_last_upload_are_not_passed_off_as_rest(chat, chart):
    await upload(chat, fit(start=morning(-20)), fit(start=morning(-9)))

    now, then = [await chat.call("show_chart", chart=chart, end_date=str(morning(-n).date())) for n in (0, 12)]

    assert "uploaded up to 9 Mar 2026" in now["notes"][-1]
    assert "uploaded" not in str(then)


async def test_a_change_is_never_larger_than_the_figures_allow(chat):
    for week in range(6, 13):
        await chat.call(
            "log_workout", sport="running", date=str(TODAY - timedelta(weeks=week)), duration_min=420, rpe=1
        )

    assert "Weekly load: down about 100 points over 12 weeks" in await summary(chat, "load")


async def test_a_days_workouts_of_one_sport_are_named_once(chat):
    for minutes in (20, 90):
        await chat.call("log_workout", sport="walking", duration_min=minutes)

    assert (await summary(chat, "week")).endswith("Unplanned: Wed walking (2 times).")
