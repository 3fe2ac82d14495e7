"""show_chart on the wire: its listing, its view, its arguments and its limits."""

import re
from datetime import date, timedelta

import pytest

from app.coach.charts.showing import CHARTS
from app.records import recordings, wellness
from app.training.recovery.days import Sleep, Wellness
from app.training.workouts import Lift, Recording, Set
from tests.gateway.test_endpoint import another_credential
from tests.harness import ERAS, answer_of
from tests.web.test_account import MARKUP, SQUATS

URI = "ui://spotter/chart-v1.html"
TODAY = date(2026, 3, 18)
START, END = date(2021, 1, 1), date(2021, 3, 31)


def html_of(result):
    return result.meta["spotter/chart"]["html"]


async def lifted(chat, days_back, *names, kg=lambda back: 100):
    """Stored directly, as a sync would: a single of each lift on each day."""
    done = [
        Recording(
            source="spotter",
            key=f"{names[0][:20]}-{number}",
            sport="strength",
            day=TODAY - timedelta(days=back),
            duration_s=3600,
            lifts=tuple(Lift(name=name, sets=(Set(weight_kg=kg(back), reps=1),)) for name in names),
        )
        for number, back in enumerate(days_back)
    ]
    await (await chat.person()).store.change(lambda draft: recordings.store(draft, "spotter", done))


@pytest.mark.parametrize("era", ERAS)
async def test_a_read_only_link_gets_the_tool_its_view_and_a_drawing(chat, era):
    await chat.call("log_bodyweight", weight=80)

    async with (await another_credential(chat, "read_link")).client(era) as client:
        extensions = client.server_capabilities.extensions
        [tool] = [each for each in (await client.list_tools()).tools if each.meta]
        [view] = (await client.read_resource(URI)).contents
        result = await client.call_tool("show_chart", {"chart": "weight"})

    assert extensions == {"io.modelcontextprotocol/ui": {}}
    assert (tool.name, tool.meta) == ("show_chart", {"ui": {"resourceUri": URI}, "ui/resourceUri": URI})
    assert (view.mime_type, view.meta) == ("text/html;profile=mcp-app", {"ui": {"prefersBorder": True}})
    assert view.text.startswith("<!doctype html>")
    assert not re.search(r"https?:|src=|href=|@import|<form|<button|\dd?vh|ui/message", view.text)
    assert (tool.output_schema, result.structured_content) == (None, None)
    assert answer_of(result) == {
        "chart": "weight",
        "summary": "80 kg on 18 Mar 2026. Too few weeks to tell a trend, from 1 weigh-in.",
        "start_date": "2025-12-25",
        "end_date": "2026-03-18",
        "units": {"weight": "kg", "distance": "km"},
        "page": "http://127.0.0.1:8000/account/charts",
    }
    assert all(each in html_of(result) for each in ("<svg", "<pattern", "25 Dec 2025 to 18 Mar 2026"))


@pytest.mark.parametrize(
    ("arguments", "faults"),
    [
        ({"chart": "sleep", "exercise": "squat", "sport": "run"}, ["exercise", "sport"]),
        ({"chart": "week", "start_date": "2026-03-01"}, ["start_date"]),
        ({"chart": "muscles", "end_date": "2026-03-01"}, ["end_date"]),
        ({"chart": "load", "start_date": "2026-03-02", "end_date": "2026-03-01"}, ["start_date"]),
        ({"chart": "hrv", "start_date": "2026-03-19"}, ["start_date"]),
        ({"chart": "fitness", "start_date": "2016-03-17"}, ["start_date"]),
    ],
)
async def test_arguments_that_do_not_fit_the_chart_are_refused_together(chat, arguments, faults):
    assert [each["item"] for each in await chat.findings("show_chart", **arguments)] == faults


async def test_words_are_read_as_chats_send_them_and_never_guessed(chat):
    await chat.call("log_workout", exercises=SQUATS)
    sent = {"chart": "1RM", "exercise": "", "sport": "", "start_date": "2016-03-18", "end_date": "2030-01-01"}

    answer = await chat.call("show_chart", **sent)

    assert (answer["chart"], answer["end_date"]) == ("one_rep_max", "2026-03-18")
    assert "All: week, fitness" in await chat.error("show_chart", chart="pace")
    assert "not clearly one" in await chat.error("show_chart", chart="one_rep_max", exercise="press")


async def test_a_name_stays_text_and_nobody_sees_anothers_chart(spotter):
    ana, ben = await spotter.join(), await spotter.join()
    await ana.call("log_workout", name=MARKUP, exercises=[*SQUATS, SQUATS[0] | {"exercise": MARKUP}])

    for name in ("week", "one_rep_max", "muscles"):
        hers, his = [html_of(await each.result("show_chart", chart=name)) for each in (ana, ben)]
        assert ("&lt;img" in hers, "<img" in hers, "img" in his) == (True, False, False)


async def test_the_most_crowded_charts_keep_to_their_sizes(chat):
    names = [f"{number} {'<🏋' * 100}" for number in range(6)]
    await lifted(chat, range(0, 3650, 70), *names, kg=lambda back: 100 + back % 13)  # every point a lone dot
    await lifted(chat, [0] * 60, "Back Squat", *names)

    for name, chart in CHARTS.items():
        result = await chat.result("show_chart", chart=name, **({"start_date": "2016-03-18"} if chart.takes else {}))
        assert answer_of(result)["summary"]
        assert len(result.content[0].text.encode()) < 2000, name
        assert len(html_of(result).encode()) < 48_000, name


async def days_read(chat, monkeypatch, name, records, function):
    """For the first quarter of 2021, by a person who is cold and whose summaries are stored."""
    await lifted(chat, range(0, 3650, 21), "Back Squat")
    night = Wellness(day=END, hrv_ms=50, sleep=Sleep(asleep_s=28_800))
    store, real, read = (await chat.person()).store, getattr(records, function), []
    await store.change(lambda draft: wellness.store(draft, "garmin", [night]))
    first = await chat.call("show_chart", chart=name, start_date=str(START), end_date=str(END))
    store._cache.clear()
    monkeypatch.setattr(records, function, lambda *given: read.append(given[-2:]) or real(*given))

    assert await chat.call("show_chart", chart=name, start_date=str(START), end_date=str(END)) == first
    assert "note" not in first and read
    return read


@pytest.mark.parametrize(("name", "lead_in_days"), [("sleep", 0), ("hrv", 35)])
async def test_a_bounded_period_reads_only_its_own_nights(chat, monkeypatch, name, lead_in_days):
    for first, last in await days_read(chat, monkeypatch, name, wellness, "between"):
        assert START - timedelta(days=lead_in_days + 4) <= first and last <= END


@pytest.mark.parametrize(("name", "lead_in_days"), [("one_rep_max", 0), ("fitness", 510), ("load", 510)])
async def test_a_bounded_period_opens_only_its_own_year_and_the_latest(chat, monkeypatch, name, lead_in_days):
    needed = [(START - timedelta(days=lead_in_days), date(2021, 12, 31)), (TODAY - timedelta(days=385), TODAY)]
    to_a_months_edge = timedelta(days=34)
    for first, last in await days_read(chat, monkeypatch, name, recordings, "among"):
        assert any(low - to_a_months_edge <= first and last <= high + to_a_months_edge for low, high in needed)
