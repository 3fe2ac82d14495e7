"""What Fitbod knows of the person. All of it is optional, so each read that fails costs only its own fields."""

import asyncio

from app.errors import SpotterError
from app.providers.fields import birth_date, identifier, number, text, zone_name
from app.providers.fitbod.client import Client
from app.providers.fitbod.resources import records
from app.training.profile import Basics, Sex
from app.training.units import UnitSystem
from app.training.values import Json, value

_PATIENCE_SECONDS = 5
_READS = ("profile", "app_settings", "streaks")
_WEEKDAYS = {name: index for index, name in enumerate(("mon", "tue", "wed", "thu", "fri", "sat", "sun"))}
# How a number would code the sex is not on record, so only words are read.
_SEXES: dict[str, Sex] = {"male": "male", "female": "female"}


@value
class Profile:
    user_id: str | None
    basics: Basics
    missing: tuple[str, ...]  # the reads that failed


async def read_profile(client: Client) -> Profile:
    found = await asyncio.gather(*(optional_record(client, name) for name in _READS))
    profile, config, streaks = (each or {} for each in found)
    full_name = " ".join(filter(None, (text(profile.get(part), 50) for part in ("first_name", "last_name"))))
    basics = Basics(
        name=full_name or text(profile.get("username"), 100),
        timezone=zone_name(profile.get("timezone")) or zone_name(streaks.get("timezone")),
        units=_units(config.get("view_as_metric")),
        first_weekday=_WEEKDAYS.get(_word(streaks.get("start_of_week"))[:3]),
        birth_date=birth_date(_word(profile.get("dob"))[:10]),
        sex=_SEXES.get(_word(profile.get("gender"))),
        height_cm=_height_cm(profile.get("height")),
    )
    missing = tuple(name for name, each in zip(_READS, found, strict=True) if each is None)
    return Profile(user_id=identifier(profile.get("user_id")), basics=basics, missing=missing)


async def optional_record(client: Client, name: str) -> Json | None:
    """None if the read fails or is slow."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return next(iter(await records(client, name)), {})
    except (SpotterError, TimeoutError):
        return None


def _word(node: object) -> str:
    return (text(node) or "").lower()


def _units(metric: object) -> UnitSystem | None:
    if not isinstance(metric, bool):
        return None
    return "metric" if metric else "imperial"


def _height_cm(node: object) -> float | None:
    # The unit is not on record. No height in inches, feet or metres falls in this range.
    height = number(node)
    return height if height is not None and 100 <= height <= 250 else None
