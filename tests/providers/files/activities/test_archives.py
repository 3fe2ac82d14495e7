import gzip
import io
import pickle
import random
import struct
import zipfile
from io import BytesIO

import pytest

from app.errors import BadInput
from app.providers.files.activities import archives, check_upload, is_activity_upload, upload
from tests.activity_files import (
    LATITUDE,
    fit,
    fit_set,
    garmin_export,
    garmin_summary,
    gpx,
    strava_export,
    strava_list,
    strava_row,
    tcx,
    zipped,
)
from tests.providers.files.activities.reading import outcomes, read, recordings

MIB = 1 << 20
FILES = {
    "fit": fit(sport="hiit", sets=[fit_set()], records=5, utc_offset_h=1),
    "tcx": tcx(points=3),
    "gpx": gpx(points=3),
}
ARCHIVES = {
    "garmin": garmin_export([FILES["fit"]], [garmin_summary()], monitoring=1),
    "strava": strava_export(strava_list(strava_row()), FILES),
    "stored": zipped({"in.zip": zipped(FILES, zipfile.ZIP_STORED)}, zipfile.ZIP_STORED),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_goes_by_its_content_in_any_wrapper(name):
    data, packed = FILES[name], gzip.compress(FILES[name])
    wrapped = [
        packed,
        zipped({"photo.jpg": data, "folder/": b"", "__MACOSX/._photo.jpg": data}),
        zipped({"a.fit": zipped({"b.zip": packed})}),
        zipped({"a": zipped({"b": data}, zipfile.ZIP_STORED)}, zipfile.ZIP_STORED),
    ]

    for each in wrapped:
        assert is_activity_upload(BytesIO(each))
        assert (check_upload(BytesIO(each)), read(each)) == (1, read(data))


@pytest.mark.parametrize(
    "data", [b"", b"Date,Exercise\n", b"<My lifts>\nDate,Exercise\n", zipped({"a": "", "xl/workbook.xml": ""})]
)
def test_tables_and_workbooks_go_the_other_way(data):
    assert not is_activity_upload(BytesIO(data))


@pytest.mark.parametrize("data", [zipped({"strong.csv": "Date\n"}), gzip.compress(b"Date\n")])
def test_a_packed_table_is_to_be_unpacked(data):
    assert "Unpack it" in read(data)[0].reason


def test_a_gzipped_file_of_another_kind_is_not_called_a_table():
    assert read(gzip.compress(b"\x01\x02\x03"))[0].reason.startswith("It is not a FIT, TCX or GPX file.")


def test_a_bad_file_costs_only_itself():
    locked = bytearray(zipped({"a": fit()}))
    locked[6] = locked[locked.index(b"PK\x01\x02") + 8] = 1
    bad = {
        "cut.zip": zipped({"a": fit()})[:-30],
        "cut.gz": gzip.compress(gpx())[:-30],
        "locked.zip": bytes(locked),
        "bzip.zip": zipped({"a": fit()}, zipfile.ZIP_BZIP2),
    }

    found = read(zipped({**bad, "notes.txt": "hello", "run": fit()}))

    assert [each.outcome for each in found] == ["unreadable"] * 4 + ["no_workout", "read"]
    assert "password" in found[2].reason


def test_a_file_past_its_own_limit_costs_only_itself(monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 2000)

    assert outcomes(zipped({"a": gpx(), "b": gzip.compress(gpx()), "c": fit()})) == ["unreadable"] * 2 + ["read"]


@pytest.mark.parametrize(
    "data",
    [
        zipped({"a": fit(), "b": zipped({"c": zipped({"d": fit()})})}),
        gzip.compress(gzip.compress(fit())),
        zipped({"a": gzip.compress(zipped({"b": fit()}))}),
    ],
    ids=["zip", "gzip", "both"],
)
def test_deeper_nesting_is_refused(data):
    with pytest.raises(BadInput, match="a ZIP in a ZIP"):
        check_upload(BytesIO(data))


@pytest.mark.parametrize("pack", [lambda data: zipped({"a": data}), gzip.compress], ids=["zip", "gzip"])
def test_an_upload_that_unpacks_to_too_much_is_refused(pack):
    packed = pack(b"<gpx>" + bytes(33 * MIB))

    assert check_upload(BytesIO(packed)) == 1
    with pytest.raises(BadInput, match="more than 64 MiB"):
        check_upload(BytesIO(zipped({"a": packed, "b": packed})))


def test_entries_are_counted_over_all_levels_whatever_the_archive_declares(monkeypatch):
    monkeypatch.setattr(archives, "MAX_ENTRIES", 10)
    five = zipped(dict.fromkeys("abcde", b""))
    lying = bytearray(zipped(dict.fromkeys("abcdefghijk", b"")))
    lying[-14:-10] = struct.pack("<HH", 1, 1)

    assert check_upload(BytesIO(zipped({"a": five}))) == 5
    for data in (zipped({"a": five, "b": five}), lying):
        with pytest.raises(BadInput, match="more than 10 files"):
            check_upload(BytesIO(data))


def test_too_many_workouts_are_refused(monkeypatch):
    monkeypatch.setattr(upload, "MAX_WORKOUTS", 2)

    with pytest.raises(BadInput, match="more than 2 workouts"):
        read(zipped(FILES))


@pytest.mark.parametrize("data", [*FILES.values(), *ARCHIVES.values()], ids=[*FILES, *ARCHIVES])
def test_no_position_serial_number_or_file_name_comes_out(data):
    shown = repr(read(data))

    assert recordings(data)
    for private in (f"{LATITUDE:.2f}", str(round(LATITUDE * 2**31 / 180))[:6], "987654321", "example.org"):
        assert private not in shown


@pytest.mark.parametrize("data", [*FILES.values(), *ARCHIVES.values()], ids=[*FILES, *ARCHIVES])
def test_a_cut_or_scrambled_file_gives_an_outcome_or_a_refusal(data):
    chance = random.Random(1)
    for _ in range(120):
        broken = bytearray(data[: chance.choice([len(data), chance.randrange(1, len(data))])])
        for _ in range(chance.choice([0, 1, 3, 20])):
            broken[chance.randrange(len(broken))] = chance.randrange(256)
        try:
            check_upload(BytesIO(broken))
            found = read(broken)
        except BadInput:
            continue

        assert pickle.loads(pickle.dumps(found)) == found
        assert all(each.activities or each.reason for each in found)


def test_tiny_files_do_not_make_an_inner_zip_unpack_again_and_again():
    class Counted(io.BytesIO):
        taken = 0

        def read(self, size=-1):
            self.taken += len(data := super().read(size))
            return data

    noise = random.Random(1)
    upload = Counted(zipped({"inner": zipped({str(each): noise.randbytes(400) for each in range(2000)})}))

    assert check_upload(upload) == 2000
    assert upload.taken < 20 * len(upload.getvalue())
