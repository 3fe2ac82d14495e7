"""Real activity files give their known figures all the way from the import page to the history."""

import gzip
from datetime import datetime

import pytest

from app.records import history
from tests.activity_files import zipped
from tests.reference.test_activity_readers import expected, near, sample
from tests.releases.write import contents
from tests.web.client import visiting
from tests.web.test_importing_activities import counts, workouts
from tests.without_a_worker import decode_here


def gzipped(data):
    return data if data.startswith(b"\x1f\x8b") else gzip.compress(data)


@pytest.fixture
async def ana(spotter):
    async with visiting(spotter) as visitor:
        yield await visitor.pair(units="metric")


async def merged(visitor):
    return await history.between((await visitor.chat.person()).store, history.EARLIEST, history.LATEST)


async def assert_stored(visitor, name, want):
    start, app = datetime.fromisoformat(want["start"]), name.removesuffix(".gz")[-3:].upper()
    parts = [part for each in await merged(visitor) for part in each.parts]
    [found] = [each for each in parts if (each.instant, each.app) == (start, app)]
    assert found.sport == want["sport"], name
    for figure in want.keys() & {"duration_s", "distance_m", "avg_hr", "hr_zone_seconds"}:
        assert getattr(found, figure) == near(want, figure), (name, figure)
    assert found.tonnage_kg == pytest.approx(want.get("sets", {}).get("tonnage_kg"), abs=1), name
    return found


async def test_each_sample_alone(spotter, monkeypatch):
    decode_here(monkeypatch)
    for number, (name, want) in enumerate(expected().items(), 1):
        async with visiting(spotter, f"127.0.0.{number}") as visitor:
            page = await (await visitor.pair()).upload(sample(name))
        if not want["workouts"]:
            assert (page.status, "holds no workout" in page.alert, await workouts(visitor)) == (400, True, []), name
            continue
        assert (counts(page), "cut off" in page.text) == ([1, 0, 0, 0], "cut_off" in name), name
        shown = await visitor.chat.call("get_workout", id=(await assert_stored(visitor, name, want)).id)
        assert len(shown.get("laps", ())) == want["laps"], name


@pytest.mark.parametrize("first", ["gzipped", "in one ZIP"])
async def test_all_samples_at_once_and_then_again_the_other_way(ana, first, monkeypatch):
    if first == "gzipped":  # the ZIP goes through the real worker
        decode_here(monkeypatch)
    files = {name: sample(name) for name in expected()}
    ways = {"gzipped": [gzipped(each) for each in files.values()], "in one ZIP": [zipped(files)]}
    real = {name: want for name, want in expected().items() if want["workouts"]}
    store = (await ana.chat.person()).store

    assert counts(await ana.upload(*ways.pop(first))) == [len(real), 0, 2, 0]

    for name, want in real.items():
        await assert_stored(ana, name, want)
    assert len(await merged(ana)) == len(real) - 1  # one run is there as TCX and as GPX
    decode_here(monkeypatch)
    before, [again] = await contents(store), ways.values()
    assert counts(await ana.upload(*again)) == [0, len(real), 2, 0]
    assert await contents(store) == before


async def test_stravas_export_names_its_run(ana, monkeypatch):
    decode_here(monkeypatch)
    names = ("activities.csv", "activities/12866632127.fit.gz")

    page = await ana.upload(zipped({each: sample(f"strava_export/{each}") for each in names}))

    assert (counts(page), [each["name"] for each in await workouts(ana)]) == ([1, 0, 0, 0], ["Laufen Landal Park"])
