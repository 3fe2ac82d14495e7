"""The worker of a real server: stopped in the middle of an export, and installed from a wheel."""

import asyncio
import random
from datetime import timedelta

import psutil
import pytest

from app.engine.upload_limits import SMALL_UPLOAD_BYTES
from tests.activity_files import START, fit, garmin_export
from tests.end_to_end.server import call, real_server
from tests.hosting.installing import copy_sources, serving_installed
from tests.hosting.test_installing import from_a_wheel
from tests.web.test_importing_activities import counts

RUNS = 60


@pytest.fixture(scope="module")
def export():
    runs = [fit(START - timedelta(days=back), records=3600) for back in range(RUNS)]
    return garmin_export([*runs, random.Random(1).randbytes(SMALL_UPLOAD_BYTES)])


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["kill", "stop"])
async def test_the_worker_dies_with_the_server_and_uploading_again_finishes(tmp_path, export, ending):
    async with real_server(tmp_path) as server, server.visitor() as friend:
        await friend.pair()
        address = (await friend.upload(export)).response.url
        [worker] = psutil.Process(server.pid).children()
        worker.suspend()  # so that it cannot have ended by finishing

        await getattr(server, ending)()
        if ending == "kill":
            worker.resume()
        async with asyncio.timeout(2):
            while not is_gone(worker):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        await server.start()

        assert "stopped or restarted" in (await friend.open(address)).alert
        assert (await call(friend.link, "list_workouts"))["workouts"] == []
        await friend.upload(export)
        assert counts(await friend.follow_import()) == [RUNS, 0, 1, 0]
        assert (await call(friend.link, "list_workouts"))["totals"]["workouts"] == RUNS
    assert b"runner@example.org" not in server.on_disk()
    assert "crashed" not in server.log.read_text()


async def test_an_installed_spotter_finds_its_worker(tmp_path):
    command = from_a_wheel(copy_sources(tmp_path), tmp_path)
    async with serving_installed(command, tmp_path) as server, server.visitor() as friend:
        await friend.pair()

        assert counts(await friend.upload(fit())) == [1, 0, 0, 0]
