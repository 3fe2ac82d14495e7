"""A file that has been through a spreadsheet or an editor gives the same workouts."""

import re
import unicodedata
from datetime import UTC, date, datetime, time

import pytest
from babel.dates import get_month_names

from tests.providers.files.exports import FITBOD, FITBOD_HEADER, HEVY, STRONG, fitbod_row, read, saved, strong


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def decimal_comma(cell):
    return cell.replace(".", ",") if re.fullmatch(r"[\d.]+", cell) else cell


SAVES = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with tabs": lambda text: saved(text, delimiter="\t").encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Mac Roman": lambda text: text.replace("\n", "\r").encode("mac_roman"),
    "encoded twice": lambda text: text.encode().decode("cp1252").encode("utf-8-sig"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last line end": str.rstrip,
    "sep line": lambda text: "sep=;\n" + saved(text, delimiter=";"),
    "decimal commas": lambda text: saved(text, each_cell(decimal_comma), delimiter=";"),
    "quoted decimal commas": lambda text: saved(text, each_cell(decimal_comma)),
    "whole numbers": lambda text: saved(text, each_cell(lambda cell: cell.removesuffix(".0"))),
    "German booleans": lambda text: saved(text).replace("true", "WAHR").replace("false", "FALSCH"),
    "title rows": lambda text: 'My "log,,\n\nTable 1\n' + text,
    "blank rows": lambda text: saved(text, lambda rows: [*rows[:2], [], [""] * 9, [" "], *rows[2:], [""] * 20]),
    "reversed columns": lambda text: saved(text, lambda rows: [row[::-1] for row in rows]),
    "extra columns": lambda text: saved(text, lambda rows: [["mine", *row, "7", ""] for row in rows]),
    "header case": lambda text: saved(text, lambda rows: [[f"{name.upper()} " for name in rows[0]], *rows[1:]]),
    "last empty cells dropped": lambda text: re.sub(r",+\r", "\r", saved(text)),
    "workouts interleaved": lambda text: saved(text, lambda rows: [*rows[:2], rows[-1], *rows[2:-1]]),
}


@pytest.mark.parametrize("file", [FITBOD, STRONG, HEVY], ids=["Fitbod", "Strong", "Hevy"])
@pytest.mark.parametrize("how", SAVES)
def test_a_file_saved_again_reads_the_same(file, how):
    assert read(SAVES[how](file)) == read(file)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Größe – “Übung” à l’épaule", "cp1252"),
        ("Elevação", "cp1252"),
        ("Día de piernas", "cp1252"),
        ("Knäböj", "cp1252"),
        ("90° hold", "cp1252"),
        ("½ rep × 3", "cp1252"),
        ("£5 €", "cp1252"),
        ("Mike’s day", "cp1252"),
        ("Тренировка ног", "cp1251"),
        ("脚のトレーニング", "cp932"),
    ],
)
def test_windows_code_pages_are_told_apart(name, encoding):
    assert read(strong({"name": name}).encode(encoding))[0].name == name


@pytest.mark.parametrize("how", ["Windows-1252", "encoded twice", "CRLF"])
def test_a_long_files_only_accent_may_be_in_its_last_row(how):
    file = strong(*[{"notes": "x" * 1000}] * 300, {"exercise": "Rückenstrecker"})
    assert read(SAVES[how](file))[0].lifts[-1].name == "Rückenstrecker"


def test_a_header_a_date_and_a_last_letter_that_were_encoded_twice_are_read():
    file = strong({"date": "3 März 2025, 18:05", "name": "Voilà"}).replace("Exercise Name", "Name der Übung")
    (workout,) = read(SAVES["encoded twice"](file))
    assert (workout.day, workout.name, workout.lifts[0].name) == (date(2025, 3, 3), "Voilà", "Squat")


def test_reversed_rows_keep_numbered_sets_in_order():
    reversed_pull = read(saved(HEVY, lambda rows: [rows[0], *rows[:0:-1]]))[1]
    assert set(reversed_pull.lifts) == set(read(HEVY)[1].lifts)


def test_autocorrected_punctuation_makes_no_second_exercise():
    (workout,) = read(strong({"exercise": "Farmer’s\xa0Walk – Heavy"}, {"exercise": "Farmer's Walk - Heavy"}))
    assert [lift.name for lift in workout.lifts] == ["Farmer's Walk - Heavy"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("4/3/2025 18:05", "4/14/2025 7:00"),
        ("03/04/2025 18:05", "14/04/2025 07:00"),
        ("4/3/25 6:05\u202fPM", "4/14/25, 7:00 a.m."),
        ("03.04.25 18:05", "14.04.2025 07:00:59"),
        ("3.4.2025 18.05", "14.4.2025 7.00.59"),
        ("2025/04/03 18:05", "2025-04-14T07:00:59.000"),
        ("03-Apr-25 18:05:41", "Apr 14, 2025, 7:00 AM"),
        ("3 de abril de 2025, 18:05", "mar. 14 avr. 2025 07:00"),
        ("45750.75395", "45761,29235"),
    ],
)
def test_reformatted_dates_keep_their_keys(first, second):
    assert [each.key for each in read(strong({"date": first}, {"date": second}))] == [each.key for each in read(STRONG)]


@pytest.mark.parametrize(("cell", "day"), [("4/4/2025 12:10 AM", 4), ("03.04.2025 00:10", 3)])
def test_a_lone_date_that_can_mean_only_one_day_is_read(cell, day):
    (workout,) = read(strong({"date": cell}))
    assert (workout.day, workout.clock) == (date(2025, 4, day), time(0, 10))


@pytest.mark.parametrize("cell", ["2025-04-14 05:30:41 PM +0000", "2025-04-14T17:30:41Z", "2025-04-14 12:30:41 -05:00"])
def test_fitbods_instant_is_the_same_however_it_is_written(cell):
    (workout,) = read(FITBOD_HEADER + fitbod_row(start=cell))
    assert (workout.key, workout.instant) == ("fitbod:2025-04-14T17:30", datetime(2025, 4, 14, 17, 30, 41, tzinfo=UTC))


LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs hu ro tr ru uk el ca id"


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_month_names_are_read_in_the_apps_language(language):
    names = get_month_names("abbreviated", locale=language).values()
    workouts = read(strong(*({"date": f"9 {name} 2025, 18:05"} for name in names)))
    assert [each.day for each in workouts] == [date(2025, month, 9) for month in range(1, 13)]


@pytest.mark.parametrize(
    ("cell", "other", "kg"),
    [
        ("1,125", "2,5", 1.125),
        ("1,125", "2.5", 1125),
        ("1.125", "2", 1.125),
        ("1,125.5", "2", 1125.5),
        ("1.125,5", "2", 1125.5),
    ],
)
def test_other_numbers_show_whether_a_mark_is_decimal(cell, other, kg):
    assert read(strong({"weight": cell}, {"weight": other}))[0].lifts[0].sets[0].weight_kg == kg
