"""Input past each fixed limit of docs/hosting.md, at a real server whose memory is capped."""

import asyncio
import gzip
import json
import zipfile
import zlib
from datetime import timedelta
from itertools import count

import httpx2
import pytest

from tests.activity_files import START, fit, garmin_export, garmin_summary, zipped
from tests.drills.process import allow_memory
from tests.end_to_end.server import real_server
from tests.faults.asking import HEADERS, ask, message
from tests.faults.outages import FAILURES, WAITS, Line, bomb
from tests.harness import Clock
from tests.loopback import serving
from tests.providers.files.exports import FITBOD_HEADER, HEVY
from tests.standins.opengym import OpenGymServer
from tests.standins.opengym.profile import document

MIB = 1 << 20
SPARE_BYTES = 256 * MIB
USERS = count()


@pytest.fixture(scope="module")
def line():
    return Line(OpenGymServer(Clock()))


@pytest.fixture(scope="module")
async def server(tmp_path_factory, line):
    rates = {"mcp_rate": "100000/minute", "pairing_rate": "100000/minute"}
    async with serving(line) as url, real_server(tmp_path_factory.mktemp("server"), opengym_url=url, **rates) as server:
        yield server


@pytest.fixture
async def browser(server, line):
    """Of a new person. Afterwards the server must still answer them, and not have run out of memory."""
    line.fault, user = None, f"user{next(USERS)}"
    line.app.seed(document(), user)
    async with server.visitor() as browser:
        await browser.pair()
        await browser.fill("/connect/opengym", code=line.app.code(user))
        await browser.upload(HEVY)
        assert not (await ask(browser.http, browser.link, "sync_sources"))[0]
        allow_memory(server, SPARE_BYTES)
        logged = len(server.log.read_text())
        yield browser
        assert not (await ask(browser.http, browser.link, "get_athlete"))[0]
    assert "MemoryError" not in server.log.read_text()[logged:]


async def gibibyte(head=b""):
    yield head
    for _ in range(1024):
        yield b" " * MIB


async def test_a_request_just_over_1_mib_is_refused_and_one_of_exactly_that_is_served(browser):
    call = message("get_athlete", {})
    fitting, over = [
        await browser.http.post(browser.link, content=call.ljust(MIB + n), headers=HEADERS) for n in (0, 1)
    ]
    assert (fitting.status_code, over.status_code) == (200, 413)
    assert "1 MiB" in over.text


async def test_a_request_that_does_not_announce_its_size_is_refused(browser):
    reply = await browser.http.post(browser.link, content=gibibyte(), headers=HEADERS)
    assert (reply.status_code, "1 MiB" in reply.text) == (413, True)


async def test_a_compressed_request_is_not_unpacked(browser):
    packed = zlib.compress(message("get_athlete", {}).encode().ljust(300 * MIB), wbits=31)
    reply = await browser.http.post(browser.link, content=packed, headers=HEADERS | {"Content-Encoding": "gzip"})
    assert reply.status_code == 400


@pytest.mark.parametrize(
    "workouts",
    [[{}] * 250_000, "[" * 900_000, [{"steps": [{"steps": [{}] * 400}] * 400}]],
    ids=["many", "deep", "many within many"],
)
async def test_the_worst_arguments_that_fit_in_a_request_get_a_short_refusal(browser, workouts):
    failed, text = await ask(browser.http, browser.link, "update_weekly_plan", workouts=workouts)
    assert (failed, text[:17], len(text) < 2000) == (True, "Nothing was done.", True)


async def test_a_long_result_is_cut_and_says_how_to_get_the_rest(browser):
    for number in range(40):
        note = {"kind": "decision", "text": f"{number} " + "語" * 490, "reason": "語" * 490}
        assert not (await ask(browser.http, browser.link, "remember", **note))[0]
    _, text = await ask(browser.http, browser.link, "get_coach_memory", kind="decisions")
    assert len(text.encode()) <= 48_000
    assert json.loads(text).keys() & {"truncated", "note"}


async def test_a_csv_file_over_20_mib_is_refused(browser):
    page = await browser.upload(b"a" * (20 * MIB + 1))
    assert (page.status, "larger than 20 MiB" in page.text) == (413, True)


async def test_an_upload_that_does_not_announce_its_size_is_refused(browser):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    reply = await browser.http.post("/import", content=gibibyte(head), headers=kind)
    assert (reply.status_code, "larger than 256 MiB" in reply.text) == (413, True)


def zeros(mebibytes):
    return gzip.compress(fit()) + gzip.compress(bytes(MIB)) * mebibytes


def empty_entries(count):
    return zipped(dict.fromkeys(map(str, range(count)), b""))


def listed_workouts(count):
    starts = (START - timedelta(hours=back) for back in range(count))
    return garmin_export(summaries=[garmin_summary(each) for each in starts])


@pytest.mark.parametrize(
    ("upload", "says"),
    [
        (lambda: fit().ljust(256 * MIB + 1), "larger than 256 MiB"),
        (lambda: zeros(4096), "limit for one file"),
        (lambda: zipped({f"{each}.fit": fit().ljust(30 * MIB) for each in range(3)}), "100 times its size"),
        (lambda: zipped({f"{each}.gz": zeros(60) for each in range(50)}), "100 times its size"),
        (lambda: zipped({"a": zipped({"b": zipped({"c": fit()})})}), "nested too deeply"),
        (lambda: gzip.compress(gzip.compress(fit())), "nested too deeply"),
        (lambda: empty_entries(100_001), "more than 100,000 files"),
        (lambda: zipped(dict.fromkeys("ab", empty_entries(60_000))), "more than 100,000 files"),
        (lambda: listed_workouts(50_001), "more than 50,000 workouts"),
    ],
    ids=["size", "one file", "expansion", "by gzip", "ZIPs", "gzips", "entries", "over two levels", "workouts"],
)
async def test_an_archive_past_a_limit_is_refused_and_stores_nothing(browser, upload, says):
    """The worker inherits the cap."""
    before = await ask(browser.http, browser.link, "list_workouts")

    await browser.upload(upload())

    assert says in (await browser.follow_import()).alert
    assert await ask(browser.http, browser.link, "list_workouts") == before


async def test_the_largest_upload_is_never_whole_in_memory(server, browser):
    allow_memory(server, 64 * MIB)

    await browser.upload(zipped({"run": fit(), "video": bytes(255 * MIB)}, zipfile.ZIP_STORED))

    assert "1 new recording" in (await browser.follow_import()).text


async def test_four_files_of_one_endless_row_are_refused_at_once(server, browser):
    async def upload():
        async with server.visitor() as other:
            return (await (await other.pair()).upload(FITBOD_HEADER + "," * (19 * MIB))).status

    assert await asyncio.gather(*(upload() for _ in range(4))) == [400] * 4


async def test_refused_files_do_not_pile_up_in_memory(browser):
    for _ in range(10):
        assert (await browser.upload(FITBOD_HEADER + "," * (19 * MIB))).status == 400


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        (lambda: FAILURES["huge"], "more than 32 MiB"),
        (lambda: bomb("gzip", 1024), "more than 32 MiB"),
        (lambda: bomb("gzip, gzip", 1024), "Something other than openGym answered"),
    ],
    ids=["plain", "compressed", "compressed twice"],
)
async def test_a_providers_reply_over_32_mib_is_refused(browser, line, fault, says):
    line.fault = fault()
    failed, text = await ask(browser.http, browser.link, "sync_sources")
    assert (failed, says in text) == (True, True), text


async def test_writes_behind_a_silent_provider_are_refused_past_200_and_the_rest_go_on(browser, line):
    """Takes the 20 seconds that a provider has for its reply."""
    line.fault, line.struck = WAITS["slow"], 0
    async with httpx2.AsyncClient(trust_env=False, timeout=120, limits=httpx2.Limits(max_connections=None)) as http:
        stuck = asyncio.create_task(ask(http, browser.link, "log_bodyweight", weight=80, to="opengym"))
        while not line.struck:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        notes = [{"kind": "decision", "text": f"Note {number}", "reason": "Drill"} for number in range(220)]
        answers = await asyncio.gather(*(ask(http, browser.link, "remember", **each) for each in notes))
        assert "did not answer in time" in (await stuck)[1]
    line.fault = None
    refused = [text for failed, text in answers if failed]
    assert refused == ["200 changes are already waiting, so this one was not made. Try it shortly."] * 21
