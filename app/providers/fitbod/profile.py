"""What Fitbod knows of the person. All of it is optional, so each read that fails costs only its own fields."""

import asyncio
from datetime import date
from functools import cache
from zoneinfo import available_timezones

from app.errors import SpotterError
from app.providers.fields import dig, identifier, number, text
from app.providers.fitbod.client import Client
from app.providers.fitbod.edge import Host
from app.training.profile import Basics, Sex
from app.training.units import UnitSystem
from app.training.values import Json

_PATIENCE_SECONDS = 5
_WEEKDAYS = {name: index for index, name in enumerate(("mon", "tue", "wed", "thu", "fri", "sat", "sun"))}
# How a number would code the sex is not on record, so only words are read.
_SEXES: dict[str, Sex] = {"male": "male", "female": "female"}


async def read_profile(client: Client) -> tuple[str | None, Basics]:
    """The user's id and basics."""
    profile, config, streaks = await asyncio.gather(
        _record(client, "nautilus", "/api/v2/user_profiles"),
        _record(client, "nautilus", "/api/v2/app_configs"),
        _record(client, "metros", "/v1/user"),
    )
    full_name = " ".join(filter(None, (text(profile.get(part), 50) for part in ("first_name", "last_name"))))
    return identifier(profile.get("user_id")), Basics(
        name=full_name or text(profile.get("username"), 100),
        timezone=_zone(profile.get("timezone")) or _zone(streaks.get("timezone")),
        units=_units(config.get("view_as_metric")),
        first_weekday=_WEEKDAYS.get(_word(streaks.get("start_of_week"))[:3]),
        birth_date=_birth_date(profile.get("dob")),
        sex=_SEXES.get(_word(profile.get("gender"))),
        height_cm=_height_cm(profile.get("height")),
    )


async def _record(client: Client, host: Host, path: str) -> Json:
    """The fields of a single record, which may come alone or as a list of one."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            data = dig((await client.get(host, path)).json(), "data")
    except (SpotterError, TimeoutError):
        return {}
    record = data[0] if isinstance(data, list) and data else data
    fields = dig(record, "attributes") or record
    return fields if isinstance(fields, dict) else {}


def _word(node: object) -> str:
    return (text(node) or "").lower()


_zones = cache(available_timezones)


def _zone(node: object) -> str | None:
    name = text(node)
    return name if name in _zones() else None


def _units(metric: object) -> UnitSystem | None:
    if not isinstance(metric, bool):
        return None
    return "metric" if metric else "imperial"


def _birth_date(node: object) -> date | None:
    try:
        born = date.fromisoformat(_word(node)[:10])
    except ValueError:
        return None
    return born if born.year > 1900 else None


def _height_cm(node: object) -> float | None:
    # The unit is not on record. No height in inches, feet or metres falls in this range.
    height = number(node)
    return height if height is not None and 100 <= height <= 250 else None
