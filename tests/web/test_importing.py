import tempfile

import pytest

from app.coach.workouts.imports import MAX_UPLOAD_BYTES
from tests.providers.files.exports import FITBOD, FITBOD_HEADER, STRONG, fitbod_row


async def stored(visitor):
    return len((await visitor.chat.call("list_workouts"))["workouts"])


async def test_the_unit_is_asked_for_only_when_the_file_does_not_say(ana):
    assert "unit" not in (await ana.open("/import")).inputs
    asked = await ana.upload(STRONG)
    assert (asked.status, "unit" in asked.inputs, await stored(ana)) == (400, True, 0)

    page = await ana.send("/import", files={"file": ("strong.csv", STRONG)}, unit="lb")

    assert "2 new workouts" in page.text
    assert await stored(ana) == 2


@pytest.mark.parametrize(
    ("file", "fields", "said"),
    [
        ("", {}, "empty"),
        ("a,b\n1,2\n", {}, "Fitbod"),
        (FITBOD[:-25], {}, "cut short"),
        (STRONG, {"unit": "st"}, "Unit"),
    ],
)
async def test_a_bad_upload_names_its_cause_and_imports_nothing(ana, file, fields, said):
    page = await ana.upload(file, **fields)

    assert (page.status, await stored(ana)) == (400, 0)
    assert said in page.alert


async def test_a_form_without_a_file_asks_for_one(ana):
    assert "Choose the CSV file" in (await ana.fill("/import")).alert


@pytest.mark.parametrize("excess", [1, 1 << 20])
async def test_a_file_over_the_limit_is_refused(ana, excess):
    page = await ana.upload(b"x" * (MAX_UPLOAD_BYTES + excess))

    assert (page.status, "20 MiB" in page.alert) == (413, True)


async def test_a_large_upload_never_touches_the_disk(ana, monkeypatch):
    spilled = []
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda file: spilled.append(file))

    page = await ana.upload(FITBOD_HEADER + fitbod_row(note="n" * 1500) * 1000)

    assert (page.status, spilled) == (200, [])
