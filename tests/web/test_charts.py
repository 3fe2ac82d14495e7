import html
import logging
import re
from datetime import date, timedelta

from app.coach.charts import lifting
from app.coach.charts.showing import CHARTS
from app.coach.sample import athlete as sample
from app.providers.intervals.api.wellness import ATTRIBUTION
from tests.standins.garmin import run
from tests.standins.intervals import activity
from tests.web.client import visiting
from tests.web.test_account import MARKUP, SQUATS, act, damage


async def charts(visitor, period="12w", more=""):
    page = await visitor.open(f"/account/charts?period={period}{more}")
    assert page.status == 200
    return page


def html_of(page, id):
    return page.html.partition(f'id="{id}"')[2].partition("</section>")[0]


def table(page, id):
    rows = re.findall(r"<tr>(.*?)</tr>", html_of(page, id))
    return [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in rows]


def drawn(page):
    return {chart.id for chart in CHARTS.values() if "<svg" in html_of(page, chart.id) and table(page, chart.id)}


async def test_a_new_account_is_told_how_to_fill_each_chart(ana):
    assert 'href="/account/charts"' in (await ana.open("/account")).html

    page = await charts(ana)

    for name, chart in CHARTS.items():
        assert (await ana.chat.call("show_chart", chart=name))["note"] in page[chart.id]
    assert 'href="/import"' in html_of(page, "load")


async def test_the_charts_agree_with_the_tools_in_the_persons_units(ana):
    await sample.fill(await ana.chat.person())
    await act(ana, "settings/save", units="imperial")

    page, call = await charts(ana), ana.chat.call

    assert drawn(page) == {each.id for each in CHARTS.values()}
    load = await call("get_training_load")
    assert table(page, "fitness")[1] == ["18 Mar 2026", *(str(load[name]) for name in ("fitness", "fatigue", "form"))]
    for week, (_, *sports) in zip(load["weeks"], table(page, "load")[1:], strict=False):
        assert abs(sum(map(float, sports)) - week["points"]) <= 0.6
    squat = (await call("estimate_1rm", exercise="Back Squat"))["trend"][-1]["one_rep_max"]
    assert f"Barbell Back Squat {squat:.0f} lb" in page["one-rep-max"]
    muscles = (await call("muscle_balance"))["muscles"]
    assert [row[1] for row in table(page, "muscles")[1:]] == [str(each["hard_sets"]) for each in muscles]
    night = (await call("get_recovery"))["days"][0]
    assert abs(float(table(page, "sleep")[1][1]) - night["sleep_hours"]) <= 0.06
    assert table(page, "hrv")[1][1] == str(night["hrv_ms"])
    assert f"{(await call('get_bodyweight'))['latest']['weight']:.1f} lb on" in page["weight"]
    assert "2 of 6 planned workouts done." in page["week"]
    assert table(page, "week")[-1] == ["Sun · Running", "to do", "9.9 mi", ""]


async def test_the_week_tells_done_from_missed_unplanned_and_to_do(ana, clock):
    clock.advance(days=-2)
    easy = {"sport": "running", "intensity": "easy", "duration_min": 30, "purpose": "Base"}
    await ana.chat.call("update_weekly_plan", workouts=[easy | {"date": f"2026-03-{day}"} for day in (16, 18, 22, 23)])
    clock.advance(days=4)
    await ana.chat.call("log_workout", sport="running", date="2026-03-16", duration_min=40)
    await ana.chat.call("log_workout", sport="yoga", date="2026-03-19", duration_min=20)

    page = await charts(ana)

    assert "1 of 3 planned workouts done, plus 1 unplanned." in page["week"]
    assert table(page, "week")[1:] == [
        ["Mon · Running", "done", "30 min", "40 min"],
        ["Wed · Running", "missed", "30 min", ""],
        ["Thu · Yoga", "unplanned", "", "20 min"],
        ["Sun · Running", "to do", "30 min", ""],
    ]


async def test_a_night_without_a_record_has_no_point_and_a_week_without_breaks_the_trend(ana):
    for day in (1, 2, 4, 14, 17, 18):
        await ana.chat.call("check_in", date=f"2026-03-{day:02}", sleep_hours=8)

    page = await charts(ana)

    assert "8 hours on average, over 6 nights." in page["sleep"]
    assert [row[1:] for row in table(page, "sleep")[1:]] == [["8", "8"]] * 6
    assert html_of(page, "sleep").count("<polyline") == 2
    assert drawn(page) == {"sleep"}


async def test_a_workout_of_unknown_length_leaves_its_weeks_load_unknown(ana):
    await ana.chat.call("log_workout", sport="running", date="2026-03-03", duration_min=42, rpe=7)
    await ana.chat.call("log_workout", sport="tennis")

    page = await charts(ana)

    assert table(page, "load") == [
        ["Week of", "Running", "Tennis"],
        ["16 Mar 2026", "0", "unknown"],
        ["9 Mar 2026", "0", "0"],
        ["2 Mar 2026", "70", "0"],
    ]
    assert "not fully known" in page["load"]
    assert "Left out: 1 workout of unknown length." in page["load"]


async def test_sports_that_there_is_no_room_for_are_added_together(ana):
    for day, sport in enumerate(("running", "trail_running", "cycling", "swimming", "rowing", "tennis"), 9):
        await ana.chat.call("log_workout", sport=sport, date=f"2026-03-{day:02}", duration_min=42, rpe=7)

    head, _, week = table(await charts(ana), "load")

    assert dict(zip(head[1:], week[1:], strict=True)) == {
        "Running": "140",
        "Cycling": "70",
        "Swimming": "70",
        "The rest": "140",
    }


async def test_a_longer_period_reaches_older_data(ana):
    await ana.chat.call("log_workout", date="2016-04-01", duration_min=60, exercises=SQUATS)
    await ana.chat.call("log_bodyweight", date="2016-04-01", weight=80)

    assert drawn(await charts(ana, "1y")) == set()
    assert drawn(await charts(ana, "10y")) == {"fitness", "load", "one-rep-max", "weight"}
    assert "Choose one of 12w, 1y, 10y" in (await ana.open("/account/charts?period=ever")).text


async def follow(visitor, page, id):
    return await visitor.open(html.unescape(re.search(r'href="([^"#]+)', html_of(page, id))[1]))


async def test_an_empty_chart_leads_to_the_period_that_has_data(ana):
    await ana.chat.call("log_workout", date="2012-05-03", duration_min=60, exercises=SQUATS)

    page = await charts(ana)

    for id in ("fitness", "load", "one-rep-max", "muscles"):
        assert "nothing to draw in this period. The latest data is from 3 May 2012." in page[id]
        assert "onnect" not in page[id]
    then = await follow(ana, page, "one-rep-max")
    assert drawn(then) == {"fitness", "load", "one-rep-max", "muscles"}
    assert "Back to today" in then.text
    assert "as YYYY-MM-DD" in (await ana.open("/account/charts?end_date=May")).text


async def test_any_lift_can_be_chosen(ana):
    names = ["Back Squat", "Bench Press", "Deadlift", "Overhead Press", "Hammer Curl", "Zorblat"]
    await ana.chat.call(
        "log_workout", exercises=[{"exercise": it, "sets": [{"weight": 30, "reps": 5}]} for it in names]
    )
    page = await charts(ana)
    _, *options = re.findall(r'<option value="([^"]*)">([^<]+)', html_of(page, "one-rep-max"))

    assert (len(table(page, "one-rep-max")[0]), len(options)) == (5, 6)
    for id, name in options[-2:]:
        chosen = await charts(ana, more=f"&exercise={id}")
        assert table(chosen, "one-rep-max") == [["Date", name], ["18 Mar 2026", "35"]]
        assert f'value="{id}" selected' in chosen.html
    unclear = await charts(ana, more="&exercise=qqq")
    assert "not clearly one" in unclear["one-rep-max"]
    assert table(await follow(ana, unclear, "one-rep-max"), "one-rep-max") == table(page, "one-rep-max")


async def test_markup_in_a_name_or_an_exercise_shows_as_text(ana):
    await ana.chat.call("log_workout", name=MARKUP, exercises=[*SQUATS, SQUATS[0] | {"exercise": MARKUP}])

    page = await charts(ana)

    assert "1 workout done. For a plan" in page["week"]
    assert all(MARKUP in page[id] for id in ("week", "one-rep-max", "muscles"))
    assert "<img src=x" not in page.html
    assert "style=" not in page.html


async def test_nobody_sees_anothers_figures(ana):
    await ana.chat.call("log_bodyweight", weight=80)

    async with visiting(ana.spotter) as ben:
        assert (drawn(await charts(ana)), drawn(await charts(await ben.pair()))) == ({"weight"}, set())


async def test_a_fault_costs_only_its_own_chart(ana, monkeypatch, caplog):
    await ana.chat.call("log_workout", duration_min=60, exercises=SQUATS)
    monkeypatch.setattr(lifting, "trend", lambda _: 1 / 0)

    with caplog.at_level(logging.ERROR):
        page = await charts(ana)

    [logged] = caplog.records
    assert f"reference {logged.fields['reference']}" in page["one-rep-max"]
    assert drawn(page) == {"week", "fitness", "load", "muscles"}


async def test_a_damaged_record_costs_only_the_chart_that_needs_it(world, athlete):
    await athlete.chat.call("log_workout", duration_min=60, exercises=SQUATS)
    await athlete.chat.call("log_bodyweight", weight=80)
    await damage(world, athlete, "weigh_ins/spotter/2026")

    async with visiting(world.spotter, cookies=athlete.http.cookies) as later:
        page = await charts(later)

    assert "could not be drawn" in page["weight"]
    assert "damaged" in page["weight"]
    assert drawn(page) == {"week", "fitness", "load", "one-rep-max", "muscles"}


async def test_charts_sync_first_and_name_an_app_that_is_behind(world, athlete):
    runner = world.garmin.add_account()
    await athlete.fill("/connect/garmin", email=runner.email, password=runner.password)
    await world.settle()
    runner.add(run("2026-03-18 06:30"))
    world.clock.advance(hours=1)
    assert "Wed · " in (await charts(athlete))["week"]

    world.garmin.fail("activities/search")
    world.clock.advance(hours=1)
    page = await charts(athlete)

    assert "Garmin did not finish syncing, so some of its data may be missing here." in page.text
    assert "Wed · " in page["week"]


async def test_the_page_opens_on_which_way_each_figure_is_going(ana):
    for week in range(8):
        when = str(date(2026, 1, 20) + timedelta(weeks=week))
        squats = [{"exercise": "back squat", "sets": [{"weight": 100 + 2.5 * week, "reps": 1}]}]
        await ana.chat.call("log_workout", date=when, exercises=squats, duration_min=45)
        await ana.chat.call("log_bodyweight", date=when, weight=84 - week / 2)
    await ana.chat.call("check_in", sleep_hours=7)

    page = await charts(ana)

    assert "back squat 1RM 118 kg up about 18 kg over 8 weeks" in page["glance"]
    assert "Body weight 80.5 kg down about 3.5 kg over 8 weeks" in page["glance"]
    assert "Sleep a night 7 h too few weeks to tell a trend" in page["glance"]
    arrows = dict(re.findall(r'<svg class="(\w+)" viewBox="0 0 24 24".*\s+<a href="#([\w-]+)"', page.html))
    assert (arrows["down"], 'id="glance"' in (await charts(ana, more="&end_date=2020-01-01")).html) == ("weight", False)


async def test_data_that_needs_an_attribution_has_it_on_the_charts_and_on_today(world, athlete):
    account = world.intervals.add_account()
    account.add(activity("2026-03-18 06:30", device_name="Garmin Forerunner 965"))
    account.wellness = {"2026-03-18": {"sleepSecs": 27000, "hrv": 48, "weight": 65}}
    await athlete.chat.connect_intervals(account.key)
    await athlete.chat.call("sync_sources")

    page, today = await charts(athlete), (await athlete.open("/account"))["today"]

    for words, ids in {ATTRIBUTION: ("sleep", "hrv", "weight"), "Forerunner 965": ("week", "fitness", "load")}.items():
        assert [id for id in (*ids, "glance") if words not in page[id]] == []
        assert words in today
    assert (await athlete.chat.call("show_chart", chart="hrv"))["attribution"] == ATTRIBUTION
