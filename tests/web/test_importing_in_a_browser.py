"""An archive uploaded from a phone, in Chromium."""

import random
from dataclasses import replace
from datetime import timedelta

from app.engine.upload_limits import SMALL_UPLOAD_BYTES
from app.web import importing
from tests import slow_reader
from tests.activity_files import START, file_id, fit, fit_file, fit_points, garmin_export, gpx, monitoring_fit
from tests.web.browsing import browsing
from tests.web.test_importing_activities import workers

RUNS = [fit(START - timedelta(days=back)) for back in range(12)]
CUT_OFF = fit_file(file_id(), ("sport", {"sport": "cycling"}), *fit_points(START + timedelta(days=1)))
PHOTO = random.Random(1).randbytes(SMALL_UPLOAD_BYTES)
EXPORT = garmin_export([*RUNS, CUT_OFF, gpx()[:200], PHOTO], monitoring=5)


async def sign_up(tab):
    await tab.page.goto("/connect")
    await tab.page.locator("#pairing button").click()
    await tab.page.locator("#link").wait_for()


async def upload(tab, *files):
    await tab.page.goto("/import")
    chosen = [{"name": "export", "mimeType": "application/octet-stream", "buffer": each} for each in files]
    await tab.page.get_by_label("Files").set_input_files(chosen)
    await tab.press("Import")


async def test_an_archive_is_followed_to_its_result_and_removed(clock, monkeypatch, tmp_path):
    async with browsing("phone", clock, monkeypatch, tmp_path) as tab:
        await sign_up(tab)
        await upload(tab, monitoring_fit())
        await tab.check("import-no-workout", "holds no workout")

        with monkeypatch.context() as patch:
            patch.setattr(importing, "_READER", replace(importing._READER, read=slow_reader.read_one_and_hang))
            await upload(tab, EXPORT)
            await tab.check("import-progress", "1 of 21 files read")
        workers()[0].kill()
        await tab.check("import-failed", "could not finish")

        await upload(tab, EXPORT, RUNS[0])
        await tab.check("import-result", "13 new recordings")
        await tab.page.goto("/account#files")
        await tab.check("import-listed", "13 FIT recordings")
        await tab.press("Remove this import")
        await tab.press("Remove its workouts")
        await tab.sees("That import is removed")


async def test_the_progress_moves_on_without_javascript(clock, monkeypatch, tmp_path):
    async with browsing("phone", clock, monkeypatch, tmp_path, java_script_enabled=False) as tab:
        await sign_up(tab)

        await upload(tab, EXPORT)

        await tab.sees("13 new recordings")
        assert "/import/status" in tab.page.url
