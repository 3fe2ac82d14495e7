"""Activity files and archives at /import, through the real worker."""

import asyncio
import gzip
import os
import random
import tempfile
import zipfile
from dataclasses import replace
from datetime import timedelta

import psutil
import pytest
from sqlalchemy import func, select

from app.coach.workouts import upload_jobs
from app.engine import upload_limits, worker
from app.engine.upload_limits import SMALL_UPLOAD_BYTES
from app.records.uploads import UPLOADS, UploadProgress
from app.vault.tables import records
from app.web import importing
from app.web.forms import MAX_FILES
from tests import slow_reader
from tests.activity_files import (
    LATITUDE,
    START,
    file_id,
    fit,
    fit_file,
    fit_points,
    fit_set,
    gpx,
    monitoring_fit,
    tcx,
    zipped,
)
from tests.harness import running
from tests.providers.files.exports import FITBOD, STRONG
from tests.releases.write import contents
from tests.web.client import visiting
from tests.without_a_worker import decode_here

LARGE = zipped({"run": fit(), "photo": random.Random(1).randbytes(SMALL_UPLOAD_BYTES)}, zipfile.ZIP_STORED)
MULTIPART = {"content-type": "multipart/form-data; boundary=x"}


def days_ago(count):
    return START - timedelta(days=count)


def counts(page):
    return [int(page[each].split(" file")[0].split()[-1]) for each in ("added", "known", "no-workout", "unreadable")]


async def workouts(visitor):
    return (await visitor.chat.call("list_workouts"))["workouts"]


async def stored(visitor):
    return await contents((await visitor.chat.person()).store)


def workers():
    return [each for each in psutil.Process().children() if worker.__name__ in each.cmdline()]


def nameless_files():
    return sum(each.stat().st_nlink == 0 for each in os.scandir("/dev/fd") if each.is_file())


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.fixture
def stuck(monkeypatch):
    """The worker reads one file, and then no more."""
    monkeypatch.setattr(importing, "_READER", replace(importing._READER, read=slow_reader.read_one_and_hang))


async def test_several_files_are_each_counted_and_a_bad_one_costs_only_itself(ana, clock, monkeypatch):
    cut = fit_file(file_id(), ("sport", {"sport": "cycling"}), *fit_points(days_ago(3)))
    archive = zipped({"a": fit(), "b": gzip.compress(tcx(start=days_ago(1))), "c": monitoring_fit(), "d": cut})
    bad = [gpx()[:200], "a,b\n1,2\n", fit(clock.now + timedelta(days=3))]

    page = await ana.upload(archive, fit(), gpx(start=days_ago(2)), FITBOD, *bad)

    assert (page.status, counts(page), len(await workouts(ana))) == (200, [5, 1, 1, 3], 6)
    assert "6 new recordings" in page.text
    assert ("in the future" in page["unreadable"], "Fitbod" in page["unreadable"]) == (True, True)
    assert "Cycling, 7 Mar 2026" in page["cut-off"]
    assert str(LATITUDE)[:5] not in str(await stored(ana))

    before = await stored(ana)
    decode_here(monkeypatch)
    assert counts(await ana.upload(archive, FITBOD)) == [0, 4, 1, 0]
    assert await stored(ana) == before


async def test_the_chat_sees_a_files_laps_zones_and_sets(ana):
    lifting = fit(days_ago(1), "training", distance_m=None, sub_sport="strength_training", sets=[fit_set()] * 3)
    await ana.upload(fit(laps=4, time_in_hr_zone=(60, 120, 600, 900, 120)), lifting)

    run, gym = [await ana.chat.call("get_workout", id=each["id"]) for each in await workouts(ana)]

    assert (len(run["laps"]), run["hr_zone_min"]) == (4, [1, 2, 10, 15, 2])
    assert "Squat" in str(gym)


@pytest.mark.parametrize(
    ("file", "said"),
    [(monitoring_fit(), "holds no workout"), (fit()[:30], "cannot be read"), (zipped({}), "is empty")],
    ids=["no workout", "unreadable", "empty"],
)
async def test_a_single_file_without_a_workout_is_refused(ana, file, said, monkeypatch):
    decode_here(monkeypatch)
    before = await stored(ana)

    page = await ana.upload(file)

    assert (page.status, said in page.alert, await stored(ana)) == (400, True, before)


async def test_a_missing_unit_is_asked_for_before_anything_is_stored(ana):
    asked = await ana.upload(fit(), STRONG)
    assert (asked.status, "unit" in asked.inputs, await workouts(ana)) == (400, True, [])

    assert counts(await ana.upload(FITBOD, STRONG, unit="kg")) == [2, 0, 0, 0]


async def test_an_upload_past_a_limit_stores_none_of_its_files(ana, monkeypatch):
    before, open_files = await stored(ana), nameless_files()

    nested = await ana.upload(FITBOD, LARGE, zipped({"a": zipped({"b": zipped({"c": fit()})})}))
    many = await ana.upload(*[fit()] * (MAX_FILES + 1))
    monkeypatch.setattr(worker, "MAX_DECODED_BYTES", 4096)
    laps = await ana.upload(FITBOD, fit(), fit(days_ago(1), laps=200))

    assert (nested.status, "nested too deeply" in nested.alert) == (400, True)
    assert (many.status, "100 files" in many.alert) == (413, True)
    assert (laps.status, "workouts and laps" in laps.alert) == (400, True)
    assert (await stored(ana), nameless_files(), workers()) == (before, open_files, [])


async def test_a_large_upload_goes_on_in_the_background_and_leaves_no_file(ana):
    open_files = nameless_files()

    page = await ana.upload(LARGE)

    assert page.path == "/import/status"
    assert counts(await ana.follow_import()) == [1, 0, 1, 0]
    assert (len(await workouts(ana)), nameless_files(), workers()) == (1, open_files, [])
    assert "is imported" in (await ana.open("/import")).text


async def test_a_large_upload_holds_up_only_other_large_ones_and_goes_with_its_account(
    spotter, ana, stuck, monkeypatch
):
    monkeypatch.setattr(upload_jobs, "REPORT_EVERY_S", 0.1)
    open_files = nameless_files()
    page = await ana.upload(LARGE)
    assert ("of 2 files read" in page["progress"], 'http-equiv="refresh"' in page.html) == (True, True)
    assert "still being imported" in (await ana.open("/import")).text
    assert "2 new workouts" in (await ana.upload(FITBOD)).text
    async with visiting(spotter) as bo:
        await bo.pair()
        assert (await bo.open(page.response.url)).path == "/import"
        second = await bo.upload(LARGE)
        assert (second.status, "one large upload at a time" in second.alert) == (503, True)

        for each in (ana, bo):
            await each.open("/account")
            await each.send("/account/data/delete", account_key=each.account_key)
    await until(lambda: not spotter.services.uploads.in_background)

    assert await spotter.services.vault.database.rows(select(func.count()).select_from(records)) == [(0,)]
    assert (workers(), nameless_files()) == ([], open_files)
    spotter.services.uploads.refuse_a_second_large()


async def test_a_worker_that_takes_too_long_is_ended(ana, stuck, monkeypatch):
    monkeypatch.setattr(importing, "SMALL_UPLOAD_SECONDS", 0.3)

    page = await ana.upload(fit(), fit(days_ago(1)))

    assert (page.status, "took more than" in page.alert, await workouts(ana), workers()) == (400, True, [], [])


async def test_a_worker_that_dies_is_reported(ana, stuck):
    await ana.upload(LARGE)

    workers()[0].kill()

    assert "could not finish reading" in (await ana.follow_import()).alert
    assert await workouts(ana) == []


async def test_after_a_restart_the_page_says_so(tmp_path, clock, stuck):
    async with running(clock, data_dir=tmp_path) as spotter, visiting(spotter) as ana:
        await ana.pair()
        address, cookies = (await ana.upload(LARGE)).response.url, ana.http.cookies
    assert workers() == []

    async with running(clock, data_dir=tmp_path) as spotter, visiting(spotter, cookies=cookies) as ana:
        assert "stopped or restarted" in (await ana.open(address)).alert
        assert "stopped or restarted" in (await ana.open("/import")).text


async def test_another_replicas_import_counts_as_stopped_only_once_it_is_silent(spotter, ana, clock, monkeypatch):
    async def begin(draft):
        draft.put(UPLOADS, (UploadProgress(id="upload_1", seen_at=clock.now, files=9, files_read=4),))

    await (await ana.chat.person()).store.change(begin)
    monkeypatch.setattr(spotter.services.vault.database, "is_shared", True)

    assert "4 of 9 files read" in (await ana.open("/import/status"))["progress"]
    clock.advance(minutes=2)
    assert "stopped or restarted" in (await ana.open("/import/status")).alert


async def silent_upload(visitor):
    """Returns once its body has begun to arrive."""
    begun = asyncio.Event()

    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
        begun.set()
        await asyncio.Event().wait()

    task = asyncio.create_task(visitor.http.post("/import", content=body(), headers=MULTIPART))
    await begun.wait()
    return task


async def test_silent_uploads_hold_up_neither_the_next_nor_any_write(ana):
    silent = [await silent_upload(ana) for _ in range(5)]

    assert "2 new workouts" in (await ana.upload(FITBOD)).text
    await ana.chat.call("log_bodyweight", weight=80)

    assert [each.cancel() for each in silent] == [True] * 5


async def test_an_upload_that_outgrows_the_room_is_refused_and_gives_it_back(ana, monkeypatch):
    monkeypatch.setattr(upload_limits, "MAX_HELD_BYTES", 200_000)
    assert "busy with other uploads" in (await ana.upload(FITBOD + "\n" * 100_000)).alert
    assert "2 new workouts" in (await ana.upload(FITBOD)).text


async def test_one_person_cannot_take_all_the_room_for_uploads(spotter, ana, monkeypatch):
    monkeypatch.setattr(upload_limits, "MAX_HELD", 4)
    monkeypatch.setattr(upload_limits, "WAIT_SECONDS", 0.05)
    silent = [await silent_upload(ana) for _ in range(2)]
    async with visiting(spotter) as bo, visiting(spotter) as cy:
        await bo.pair()
        await cy.pair()
        assert [(await each.upload(FITBOD)).status for each in (ana, bo)] == [503, 200]
        silent += [await silent_upload(bo) for _ in range(2)]
        assert "busy with other uploads" in (await cy.upload(FITBOD)).alert

        monkeypatch.setattr(upload_limits, "WAIT_SECONDS", 120)
        waiting = asyncio.create_task(cy.upload(FITBOD))
        await asyncio.sleep(0.05)
        for each in silent:
            each.cancel()
        assert (await waiting).status == 200


async def test_only_two_small_uploads_are_at_work_at_once(spotter, monkeypatch):
    at_work, most, real = [], 0, importing.imports.import_file

    async def counted(*arguments):
        nonlocal most
        at_work.append(None)
        most = max(most, len(at_work))
        await asyncio.sleep(0.1)
        at_work.pop()
        return await real(*arguments)

    async def upload():
        async with visiting(spotter) as visitor:
            return (await (await visitor.pair()).upload(FITBOD)).status

    monkeypatch.setattr(importing.imports, "import_file", counted)

    assert await asyncio.gather(*(upload() for _ in range(5))) == [200] * 5
    assert most <= upload_limits.MAX_AT_WORK


async def test_a_full_disk_is_explained(ana, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", full)

    page = await ana.upload(LARGE)

    assert (page.status, "no room" in page.alert) == (503, True)


@pytest.mark.parametrize(
    ("file", "cause"),
    [("a,b\n1,2\n", "not a workout export"), (bytes(range(256)) * 4, "not text"), (b"\x89PNG\r\n", "picture")],
    ids=["another table", "binary", "picture"],
)
async def test_a_file_of_no_known_kind_names_the_formats_of_a_watch(ana, file, cause):
    said = (await ana.upload(file)).alert

    assert (cause in said, "must be a FIT, TCX or GPX file" in said) == (True, True)


async def test_two_files_of_one_run_are_not_called_two_workouts(ana, monkeypatch):
    decode_here(monkeypatch)

    page = await ana.upload(fit(), gpx())

    assert ("2 new recordings" in page.text, "new workout" in page.text, len(await workouts(ana))) == (True, False, 1)
    assert "2 FIT, GPX recordings" in (await ana.open("/account"))["files"]
