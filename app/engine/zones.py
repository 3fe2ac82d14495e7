"""Time zones, by the names that people type."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import process

from app.errors import BadInput

_SUGGESTED = 3
_OFFSET = re.compile(r"(?:etc/)?(?:gmt|utc|ut|z)?([+\-\u2212\u2013]?)(\d{1,2})(?:[:.h]?([0-5]\d)|[.,](5|75))?h?")
# Suggested first, as most people would know them.
_WELL_KNOWN = (
    *("Europe/London", "Europe/Berlin", "Europe/Athens", "Europe/Istanbul", "Europe/Moscow", "Atlantic/Reykjavik"),
    *("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "America/Anchorage"),
    *("America/Halifax", "America/Sao_Paulo", "America/Bogota", "America/Mexico_City", "America/Phoenix"),
    *("Africa/Lagos", "Africa/Johannesburg", "Africa/Cairo", "Africa/Nairobi", "Asia/Dubai", "Asia/Karachi"),
    *("Asia/Kolkata", "Asia/Dhaka", "Asia/Bangkok", "Asia/Shanghai", "Asia/Singapore", "Asia/Tokyo"),
    *("Australia/Sydney", "Australia/Brisbane", "Australia/Adelaide", "Pacific/Auckland", "Pacific/Honolulu"),
)


def zone_named(text: str) -> str:
    key = text.strip().lower().replace(" ", "_")
    if key in _zones():
        return _zones()[key]
    if (offset := _offset_in(key)) is not None:
        raise BadInput(f"Give a place, not an offset, so that summer time is followed. {_places_at(offset)}")
    names = [name for name in _zones() if not re.search(r"gmt.?\d", name)]
    nearest = ", ".join(_zones()[match] for match, _, _ in process.extract(key, names, limit=_SUGGESTED))
    raise BadInput(f"That is not a time zone's name, such as Europe/Lisbon. Nearest: {nearest}.")


@cache
def zone_names() -> frozenset[str]:
    """Some systems also list `localtime`, which is the server's own zone and nobody's place."""
    return frozenset(available_timezones() - {"localtime"})


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in zone_names()}


def _offset_in(key: str) -> timedelta | None:
    """As people mean it: GMT+2 is east of Greenwich, though the zone named Etc/GMT+2 is west of it."""
    if not (match := _OFFSET.fullmatch(re.sub(r"[_()]", "", key))):
        return None
    sign, hours, minutes, fraction = match.groups("")
    offset = timedelta(hours=float(f"{hours}.{fraction}"), minutes=int(minutes or 0))
    return offset if sign in ("", "+") else -offset


def _places_at(offset: timedelta) -> str:
    seasons: dict[str, list[str]] = {"all year": [], "in winter": [], "in summer": []}
    for place, (winter, summer) in _offsets().items():
        if offset in (winter, summer):
            seasons["all year" if winter == summer else "in winter" if offset == winter else "in summer"].append(place)
    found = [f"{', '.join(_best_known(places))} {season}" for season, places in seasons.items() if places]
    return (
        f"At that offset: {'; '.join(found)}." if found else "No place is at that one: try a name like Europe/Lisbon."
    )


def _best_known(places: list[str]) -> list[str]:
    return ([each for each in _WELL_KNOWN if each in places] or places)[:_SUGGESTED]


@cache
def _offsets() -> dict[str, list[timedelta]]:
    """Each place's offsets in its winter and its summer."""
    continents = {each.partition("/")[0] for each in _WELL_KNOWN} | {"Indian"}
    days = [datetime(datetime.now(UTC).year, month, 15) for month in (1, 7)]
    places = sorted(each for each in _zones().values() if each.partition("/")[0] in continents)
    return {place: sorted(ZoneInfo(place).utcoffset(day) or timedelta() for day in days) for place in places}
