import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from app.errors import BadInput
from app.providers.files import read_export
from tests.providers.files.exports import (
    FITBOD,
    FITBOD_HEADER,
    HEVY,
    HEVY_HEADER,
    STRONG,
    STRONG_HEADER,
    read,
    refusal,
    saved,
    strong,
)


def zipped(name):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(name, STRONG)
    return out.getvalue()


WRONG_FILES = {
    "workbook": zipped("xl/workbook.xml"),
    "Unpack it": zipped("strong.csv"),
    "PDF": b"%PDF-1.7",
    "is empty": b"\xef\xbb\xbf\r\n",
    "Strong export has a header and no workouts": STRONG_HEADER,
    "Hevy export has a header and no workouts": HEVY_HEADER + ",,,\n",
    "not a workout export from Fitbod, Strong or Hevy": "Date,Exercise,Sets,Reps,Weight,Note\n2025-04-03,Row,3,5,50,\n",
    "has no column Reps": STRONG.replace("Reps", "Count"),
    "has no column exercise_title": HEVY.replace("exercise_title", "lift"),
    "more than one column for weight": HEVY.replace('"rpe"', '"weight_lbs"'),
    "larger than 20 MiB": b"x" * (20 * 2**20 + 1),
    "more than 1,000,000 lines": STRONG + "\n" * 1_000_000,
    "more than 500,000 sets": "Date,Exercise,Sets,Reps,Weight,isWarmup\n" + "2017-08-01 19:15Z,Row,100,5,9,\n" * 5001,
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_each_wrong_file_has_its_own_message(cause):
    assert cause in refusal(WRONG_FILES[cause])


@pytest.mark.parametrize(
    "file",
    [FITBOD[:-5], FITBOD[:-30], STRONG[:-12], STRONG[: STRONG.index("badly")], HEVY[:-9], HEVY.encode("utf-16")[:-1]],
)
def test_a_truncated_file_is_refused(file):
    assert "cut short" in refusal(file)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"weight": "-77"}, "Weight: the number is negative"),
        ({"weight": "77777"}, "Weight: the number is too large"),
        ({"weight": "7e777"}, "Weight: the number is too large"),
        ({"weight": "NaN"}, "Weight: it is not a number"),
        ({"weight": "12. Mai"}, "Weight: it is not a number"),
        ({"weight": "22.679.645.471"}, "Weight: it is not a number"),
        ({"weight": "1,125"}, 'Weight: the "," could mark decimals or thousands'),
        ({"seconds": "1.200"}, 'Seconds: the "." could mark decimals or thousands'),
        ({"distance": "1.200", "weight": "2,5"}, 'Distance: the "." could mark decimals or thousands'),
        ({"distance": "77777"}, "Distance: the number is too large"),
        ({"reps": "7.5"}, "Reps: it should be a whole number"),
        ({"rpe": "77"}, "RPE: the number is too large"),
        ({"exercise": " "}, "Exercise Name: the exercise has no name"),
        ({"order": "Q"}, "Set Order: the row holds a set"),
        ({"date": "2025-04-04 10:00", "duration": "ages"}, "Duration: it should be a duration"),
        ({"date": "03/04/2025 18:05"}, "Date: no date in the file shows whether the day or the month comes first"),
        ({"date": "2025-04-03"}, "Date: the date has no time of day"),
        ({"date": "46115"}, "Date: the date has no time of day"),
        ({"date": "2025-02-30 18:05"}, "Date: there is no such date"),
        ({"date": "0001-01-01 00:00"}, "Date: the year is impossible"),
        ({"date": "26/04/03 18:05"}, "Date: it is not clear which number is the year"),
        ({"date": "3 Xyz 2025, 18:05"}, "Date: the month's name is not known"),
        ({"date": "2025-04-03 오후 6:05"}, "Date: it is not a date and time"),
        ({"date": "Total"}, "Date: it is not a date and time. Delete the line"),
    ],
)
def test_a_bad_cell_is_named_by_line_and_column_and_never_quoted(cells, message):
    said = refusal(strong({"note": "two\nlines"}, cells))
    assert said.startswith(f"Line 4, column {message}")
    assert not any(cell in said for cell in cells.values() if len(cell) > 1)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (strong({"date": "14/04/2025 18:05"}, {"date": "04/15/2025 18:05"}), "day first and others the month"),
        (FITBOD.replace(" +0000", ""), "Line 2, column Date: the time has lost its +0000"),
        (FITBOD.replace("true", "maybe"), "Line 2, column isWarmup"),
        (saved(FITBOD).replace("Légère,2.0", "Légère,"), "Line 5, column multiplier: it is empty"),
        (HEVY.replace("dropset", "cluster"), "Line 4, column set_type"),
        (HEVY.replace("14 Apr 2025, 19:00", "13 Apr 2025, 19:00"), "Line 2, column end_time: the workout ends before"),
        (HEVY.replace("52.5", "52,5"), "Line 3: the header has 14 columns and this row has 15"),
        (HEVY.replace('"Plank"', '"Plank"s'), "Line 6: a quote mark is out of place"),
        (HEVY + HEVY, "Line 8, column start_time"),
    ],
    ids=range(9),
)
def test_what_is_ambiguous_or_impossible_is_refused(file, message):
    assert message in refusal(file)


PIECES = [
    "",
    ",",
    ";",
    '"',
    "\n",
    "\0",
    "-",
    "9" * 30,
    "1e999",
    "²",
    "٣",
    "+9999",
    "1,000",
    "1.000",
    ":",
    "W",
    "\ufeff",
]
damage = st.one_of(st.sampled_from(PIECES).map(str.encode), st.binary(max_size=4))


@st.composite
def damaged_exports(draw):
    data = draw(st.sampled_from([FITBOD, STRONG, HEVY])).encode(draw(st.sampled_from(["utf-8"] * 5 + ["utf-16"])))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from(range(len(data))))
        data = data[:at] + draw(damage) + data[at + draw(st.integers(0, 6)) :]
    return data


@hypothesis_settings(max_examples=500)
@given(st.one_of(st.binary(), damaged_exports()), st.sampled_from([None, "kg", "lb"]))
def test_any_bytes_give_an_export_or_a_refusal(data, unit):
    try:
        recordings = read_export(data, unit).recordings
    except BadInput as refused:
        assert str(refused).endswith(".")
    else:
        assert len({each.key for each in recordings}) == len(recordings) > 0


@pytest.mark.parametrize("row", ["," * 250_001, ',,,"\n"' * 50_000], ids=["one line", "many lines"])
def test_an_endless_row_is_refused(row):
    with pytest.raises(BadInput, match=r"Line 2: .* 250,000 characters"):
        read(FITBOD_HEADER + row)
