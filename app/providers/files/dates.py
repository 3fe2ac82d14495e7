"""Dates and times, as the apps write them and as spreadsheets format them again."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone
from functools import cache

from babel.dates import get_month_names

from app.providers.files.header import Field, normalize
from app.providers.files.refusals import EXPORT_AGAIN
from app.providers.files.table import CsvRow

_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs hu ro tr ru uk el ca id zh"
_CLOCK = re.compile(
    r"(?P<day>.*?)(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(:(?P<second>\d\d)([.,]\d+)?)?"
    r" *((?P<half>[ap])\.? ?m\.?)?"
    r" *(?P<zone>z|utc|gmt)?((?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?( *\(.*\))?"
)
_DOTTED_CLOCK = re.compile(r"(?<=\d\d )\d\d?(\.\d\d){1,2}$")  # Finnish and Danish: 18.05
# 9月, 9월 and Vietnamese "thg 9". At the end of a date, 月 and 월 are Monday.
_MARKED_MONTH = re.compile(r"(?<!\d)(\d\d?)(?:[月월]| [月월](?=\D*\d))|\b(?:thg|tháng) ?(\d\d?)(?!\d)")
_MARKED_YEAR_FIRST = re.compile(r"\D*\d+ ?[年년]")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_PART_OF_DAY = re.compile(r"0([.,]\d+)?")
_DOTTED_TIME = re.compile(r"\d\d?(\.[0-5]\d){1,2}")
_SERIAL_ZERO = datetime(1899, 12, 30)
_YEARS = range(1970, 2101)
# The apps are younger than 2010: an earlier two-digit "year" is more likely the day of a year-first date.
_SHORT_YEARS = range(10, 70)

_UNREADABLE = "it is not a date and time"
_NO_CLOCK = "the date has no time of day, which is what tells one workout from another"
_DELETE_IT = f"Delete the line if it is a total or a heading. Otherwise: {EXPORT_AGAIN}"


class _Unreadable(Exception):
    """Carries the cause, for whoever knows the line and the column."""


class DateParser:
    """Reads a file's dates. It is given them all, since any one may show whether the day or the month comes first."""

    def __init__(self, cells: Iterable[str]) -> None:
        orders = (_shows_day_first(_with_clock(_plain(cell))) for cell in cells)
        self._day_first = {order for order in orders if order is not None}

    def parse(self, row: CsvRow, field: Field) -> datetime:
        """The time in a cell, with a zone only if the cell has one."""
        return self._parse(row, field, _plain(row.cell(field)), "YYYY-MM-DD HH:MM")

    def parse_apart(self, row: CsvRow, day_field: Field, clock_field: Field) -> tuple[date, time | None]:
        """A date and a time of day that have a column each. The time may be empty."""
        cell = _plain(row.cell(day_field))
        day = self._parse(row, day_field, _with_clock(cell), "YYYY-MM-DD").date()
        try:
            return day, _time_of_day(_plain(row.cell(clock_field)), serial=bool(_SERIAL.fullmatch(cell)))
        except (_Unreadable, ValueError):
            raise row.refusal(clock_field, "it is not a time of day", "Write it as HH:MM, or leave it empty.") from None

    def _parse(self, row: CsvRow, field: Field, cell: str, form: str) -> datetime:
        try:
            moment = self._moment(cell)
        except _Unreadable as cause:
            reformat = f"Format the column as {form}. Otherwise: {EXPORT_AGAIN}"
            fix = _DELETE_IT if str(cause) == _UNREADABLE else reformat
            raise row.refusal(field, str(cause), fix) from None
        except ValueError:
            raise row.refusal(field, "there is no such date or time") from None
        if moment.year not in _YEARS:
            raise row.refusal(field, "the year is impossible")
        return moment

    def parse_or_none(self, cell: str) -> datetime | None:
        try:
            moment = self._moment(_plain(cell))
        except (_Unreadable, ValueError):
            return None
        return moment if moment.year in _YEARS else None

    def _moment(self, cell: str) -> datetime:
        if serial := _SERIAL.fullmatch(cell):
            if not serial[1]:
                raise _Unreadable(_NO_CLOCK)
            return _SERIAL_ZERO + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))
        if parts := _CLOCK.fullmatch(cell):
            return datetime.combine(self._day(parts["day"]), _clock(parts))
        raise _Unreadable(_NO_CLOCK if ":" not in cell and len(re.findall(r"\d+", cell)) in (2, 3) else _UNREADABLE)

    def _day(self, text: str) -> date:
        if marked := _MARKED_MONTH.search(text):
            return _day_of_month(int(marked[1] or marked[2]), text.replace(marked[0], " ", 1))
        match re.findall(r"\d{1,4}", text):
            case [year, month, day] if len(year) == 4:
                return date(int(year), int(month), int(day))
            case [first, second, year]:
                if first.lstrip("0") == second.lstrip("0") or self._is_day_first():
                    return date(_year(year), int(second), int(first))
                return date(_year(year), int(first), int(second))
            case [_, _]:
                return _day_of_month(_month(text), text)
        raise _Unreadable(_UNREADABLE)

    def _is_day_first(self) -> bool:
        if not self._day_first:
            raise _Unreadable("no date in the file shows whether the day or the month comes first")
        if len(self._day_first) > 1:
            raise _Unreadable("some dates in the file have the day first and others the month")
        return True in self._day_first


def _plain(cell: str) -> str:
    cell = unicodedata.normalize("NFKC", cell).casefold() if len(cell) <= 100 else ""
    return _DOTTED_CLOCK.sub(lambda clock: clock[0].replace(".", ":"), cell)


def _with_clock(cell: str) -> str:
    """A date alone, as its midnight."""
    if serial := _SERIAL.fullmatch(cell):
        return cell if serial[1] else f"{cell}.0"
    return cell if ":" in cell else f"{cell} 0:00"


def _time_of_day(cell: str, *, serial: bool) -> time | None:
    """`0.25` is a quarter of a day beside a serial date, and otherwise Finnish for 00:25."""
    if not cell:
        return None
    if _DOTTED_TIME.fullmatch(cell) and not (serial and cell.startswith("0.")):
        cell = cell.replace(".", ":")
    if _PART_OF_DAY.fullmatch(cell):
        return (_SERIAL_ZERO + timedelta(minutes=round(float(cell.replace(",", ".")) * 1440))).time()
    if (parts := _CLOCK.fullmatch(cell)) is None:
        raise _Unreadable(_UNREADABLE)
    return _clock(parts).replace(tzinfo=None)


def _shows_day_first(cell: str) -> bool | None:
    parts = re.match(r"\D*(\d\d?)([^\d:]+)(\d\d?)[^\d:]+\d{2,4}[^\d:]+\d\d?:", cell)
    if parts is None or _MARKED_MONTH.search(cell):
        return None
    if int(parts[3]) > 12:
        return False
    # No country writes the month first between dots.
    return True if int(parts[1]) > 12 or parts[2].strip() == "." else None


def _day_of_month(month: int, text: str) -> date:
    """The date, from text whose only numbers are the day and the year."""
    match re.findall(r"\d{1,4}", text):
        case [year, day] if len(year) == 4 or _MARKED_YEAR_FIRST.match(text):
            return date(_year(year), month, int(day))
        case [day, year]:
            return date(_year(year), month, int(day))
    raise _Unreadable(_UNREADABLE)


def _year(digits: str) -> int:
    if len(digits) > 2:
        return int(digits)
    if int(digits) not in _SHORT_YEARS:
        raise _Unreadable("it is not clear which number is the year")
    return 2000 + int(digits)


def _clock(parts: re.Match[str]) -> time:
    hour = int(parts["hour"])
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    # Dropping a word such as Korean's "afternoon", which stands before the time, would move it by twelve hours.
    if re.search(r"오전|오후|午|\b[ap]m\b", parts["day"]):
        raise _Unreadable(_UNREADABLE)
    zone = None
    if parts["zone"] or parts["sign"]:
        offset = timedelta(hours=int(parts["hours"] or 0), minutes=int(parts["minutes"] or 0))
        zone = timezone(-offset if parts["sign"] == "-" else offset)
    return time(hour, int(parts["minute"]), int(parts["second"] or 0), tzinfo=zone)


def _month(text: str) -> int:
    # From the right, because a weekday comes first and may look like a month: "mar." is Tuesday in French.
    for word in reversed(re.findall(r"[^\W\d_]{2,}", text)):
        for languages in ("en", _LANGUAGES):
            if month := _months(languages).get(normalize(word)):
                return month
    raise _Unreadable("the month's name is not known (with the app set to English, it will be)")


@cache
def _months(languages: str) -> dict[str, int]:
    """The months' names and each way to shorten them that can mean only one month."""
    meanings: defaultdict[str, set[int]] = defaultdict(set)
    for language in languages.split():
        for context in ("format", "stand-alone"):
            for width in ("abbreviated", "wide"):
                for month, name in get_month_names(width, context, language).items():
                    word = normalize(name.split()[-1])
                    for length in range(min(3, len(word)), len(word) + 1):
                        meanings[word[:length]].add(month)
    meanings["mrz"].add(3)  # German Windows
    return {word: months.pop() for word, months in meanings.items() if len(months) == 1}
