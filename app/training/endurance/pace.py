"""Times and paces as athletes write them."""

import re

from app.errors import BadInput
from app.training.sports import Sport, family
from app.training.units import METRES_PER, Units


def seconds_of(text: str) -> float:
    """Read `M:SS` or `H:MM:SS`."""
    match = re.fullmatch(r"(?:([0-9]{1,2}):(?=[0-5][0-9]:))?([0-9]{1,3}):([0-5][0-9])", text.strip())
    seconds = (
        sum(int(part or 0) * each for part, each in zip(match.groups(), (3600, 60, 1), strict=True)) if match else 0
    )
    if not seconds:
        raise BadInput("Give a time above zero as M:SS or H:MM:SS, such as 4:50, without a unit.")
    return seconds


def show_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def pace_unit(sport: Sport, units: Units) -> tuple[float, str] | None:
    """The metres that a sport's pace is counted over, and their name. None for a sport that goes by speed."""
    if sport == "swimming":
        return (100 * METRES_PER["yd"], "100yd") if units.distance in ("mi", "yd") else (100, "100m")
    if sport == "rowing":
        return 500, "500m"
    return (METRES_PER[units.distance], units.distance) if family(sport) in ("running", "walking") else None


def show_pace(speed: float | None, sport: Sport, units: Units) -> str | None:
    """Such as `4:50/km`, `1:45/100m` or `28.4 km/h`."""
    if not speed:
        return None
    if unit := pace_unit(sport, units):
        return f"{show_time(unit[0] / speed)}/{unit[1]}"
    return f"{speed * 3600 / METRES_PER[units.distance]:.1f} {units.distance}/h"
