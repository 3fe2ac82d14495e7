"""The view under the official host bridge. With SCREENSHOTS=folder, every chart is saved in both themes."""

import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from app.coach.charts.showing import CHARTS
from app.coach.sample import athlete as sample
from app.gateway.charts import view
from tests.gateway.host import hosting
from tests.gateway.test_show_chart import lifted
from tests.web.browsing import PATIENCE_MS
from tests.web.test_account import MARKUP, SQUATS

DARK, LIGHT = "rgb(30, 32, 35)", "rgb(255, 253, 248)"


@pytest.fixture
async def host():
    async with hosting(view().text) as host:
        yield host
        assert host.faults == []


async def test_the_view_shows_the_best_that_each_kind_of_chat_lets_through(host, chat):
    await chat.call("log_bodyweight", weight=80)
    plot, summary = host.main.locator(".plot"), (await chat.call("show_chart", chart="weight"))["summary"]

    await host.open(chat)
    assert await host.main.inner_text() == "Your charts are also on your Spotter account page."
    await host.show(chart="weight")
    assert (await plot.count(), host.calls) == (1, [])
    assert await host.background() == DARK
    await host.set_theme("light")
    assert await host.background() == LIGHT
    assert await host.page.evaluate("bridge.teardownResource({})") == {}

    await host.open(chat)
    await host.show(chart="weight", start_date="2026-03-01", strip_meta=True)
    await expect(host.main).to_contain_text("1 Mar 2026 to 18 Mar 2026", timeout=PATIENCE_MS)
    assert await plot.count() == 1
    await host.show(chart="weight", strip_meta=True)
    assert host.calls == [("show_chart", {"chart": "weight", "start_date": "2026-03-01"})]

    await host.open(chat, server_tools=False)
    await host.show(chart="weight", strip_meta=True)
    assert (await host.main.inner_text(), host.calls) == (summary, [])

    await host.open(chat)
    await host.show(chart="weight", sport="running")
    assert await host.main.inner_text() == "sport: weight does not take it. Leave it out. It is for load."
    await host.show(chart="one_rep_max", exercise=MARKUP)
    assert f'"{MARKUP}" is not clearly one' in await host.main.inner_text()
    await host.page.evaluate("bridge.sendToolCancelled({})")
    await host.ping()
    assert (await host.main.inner_text(), host.calls) == ("This chart was cancelled.", [])

    await chat.call("log_workout", exercises=[SQUATS[0] | {"exercise": MARKUP}])
    for strip_meta in (False, True):
        await host.open(chat, server_tools=False)
        await host.show(chart="one_rep_max", strip_meta=strip_meta)
        assert MARKUP in await host.main.inner_text()
        assert (await host.main.locator("img").count(), await plot.count()) == (0, not strip_meta)

    await host.open(chat)
    await host.main.evaluate("postMessage({jsonrpc: '2.0', method: 'ui/notifications/tool-cancelled'}, '*')")
    await host.ping()
    assert "account page" in await host.main.inner_text()  # it listens only to the chat


async def test_every_chart_fits_a_phone_and_offers_nothing_to_press(host, spotter):
    athlete, newcomer = await spotter.join(), await spotter.join()
    await sample.fill(await athlete.person())

    for who, chat in (("sample", athlete), ("empty", newcomer)):
        await host.open(chat)
        for name in CHARTS:
            await host.show(chart=name)
            height = await host.height()
            await save(host, f"{who}-{name}")
            assert 40 < height <= 500, name
            assert await host.main.locator(".plot, .bars").count() == (chat is athlete)
            assert await host.main.locator("a, button, form, input, select").count() == 0


async def test_a_crowded_chart_stays_within_500_px_and_says_when_its_list_is_cut(host, chat):
    lifts = ["Bench Press", "Pull-Up", "Barbell Row", "Shrug", "Deadlift", "Lateral Raise", "Face Pull", "Hammer Curl"]
    lifts += ["Crunch", "Russian Twist", "Hanging Leg Raise", "Hip Abduction", "Back Squat", "Standing Calf Raise"]
    await lifted(chat, range(40, 900, 40), *(f"Lift {number} {'with a long name ' * 3}" for number in range(4)))
    await lifted(chat, [10], *lifts)
    await host.open(chat)

    async def rows_in_sight(name, **arguments):
        await host.show(chart=name, **arguments)
        assert await host.height() <= 500, name
        await save(host, f"crowded-{name}")
        rows = host.main.locator(".bars li")
        seen = await rows.locator("visible=true").count()
        assert ("The whole list is on" in await host.main.inner_text()) == (seen < await rows.count())
        return seen

    await rows_in_sight("one_rep_max", start_date="2020-01-01", end_date="2026-02-28")
    assert await rows_in_sight("muscles") == len((await chat.call("muscle_balance"))["muscles"]) > 18
    for number in range(20):
        await chat.call("log_workout", sport="walking", name=f"Walk {number}", duration_min=20 + 5 * number)
    assert 10 <= await rows_in_sight("week") < 20
    await host.page.evaluate("document.querySelector('iframe').style.width = '200px'")
    await expect(host.main.locator(".bars li").nth(11)).to_be_hidden(timeout=PATIENCE_MS)


async def save(host, name):
    if folder := os.environ.get("SCREENSHOTS"):
        for theme in ("light", "dark"):
            await host.set_theme(theme)
            await host.page.locator("iframe").screenshot(path=Path(folder) / f"chat-{theme}-{name}.png")
