"""No export with one strange value crashes the import, or any read afterwards."""

import json

import pytest

from tests.faults.exports import another_server, export_of
from tests.faults.test_restoring import survives_scrambling
from tests.web.browsing import browsing
from tests.web.test_in_a_browser import shown_link


@pytest.mark.parametrize("first", range(0, 400, 100))
async def test_scrambled_exports(athlete, tmp_path, first):
    async with another_server(athlete, tmp_path) as server:
        await survives_scrambling(athlete, server, range(first, first + 100))


async def test_the_result_page_in_a_browser(athlete, clock, monkeypatch, tmp_path):
    export = json.dumps(await export_of(athlete.browser) | {"damaged_records": 1}).encode()
    async with browsing("phone", clock, monkeypatch, tmp_path) as tab:
        for state, words in (("restored", "Your data is back"), ("restored-in-use", "Nothing in this account")):
            await tab.page.context.clear_cookies()
            await tab.page.goto("/")
            await tab.press("Make my link")
            if state == "restored-in-use":
                await (await shown_link(tab)).call("log_bodyweight", weight=70)
            await tab.page.goto("/import")
            await tab.page.set_input_files("#file", {"name": "spotter.json", "mimeType": "text/json", "buffer": export})
            await tab.press("Import")
            await tab.check(state, words)
