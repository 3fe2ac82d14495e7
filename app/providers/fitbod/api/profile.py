"""What Fitbod knows of the person. All of it is optional, so each read that fails costs only its own fields."""

import asyncio
import re
from collections.abc import Iterator

from app.engine.arguments import WEEKDAYS
from app.errors import SpotterError
from app.providers.fields import between, birth_date, identifier, instant, text, zone_name
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.privacy import redact
from app.providers.fitbod.api.resources import records
from app.training.profile import Basics, Sex
from app.training.units import UnitSystem
from app.training.values import Json, value

_TIMEOUT_SECONDS = 5
_READS = ("profile", "app_settings", "streaks")
_WEEKDAYS = {name[:3]: index for index, name in enumerate(WEEKDAYS)}
# How a number would code the sex is not on record, so only words are read.
_SEXES: dict[str, Sex] = {"male": "male", "female": "female"}
_BOOKKEEPING = re.compile(r"id|.*(_id|Id)|links")


@value
class FitbodProfile:
    user_id: str | None
    basics: Basics
    missing: tuple[str, ...]  # the reads that failed


async def read_profile(client: Client) -> FitbodProfile:
    found = await asyncio.gather(*(optional_record(client, name) for name in _READS))
    profile, config, streaks = (each or {} for each in found)
    full_name = " ".join(filter(None, (text(profile.get(part), 50) for part in ("first_name", "last_name"))))
    basics = Basics(
        name=full_name or text(profile.get("username"), 100),
        timezone=zone_name(profile.get("timezone")) or zone_name(streaks.get("timezone")),
        units=_units(config.get("view_as_metric")),
        first_weekday=_WEEKDAYS.get(_lowercase(streaks.get("start_of_week"))[:3]),
        birth_date=birth_date(_lowercase(profile.get("dob"))[:10]),
        sex=_SEXES.get(_lowercase(profile.get("gender"))),
        # The unit is not on record. No height in inches, feet or metres falls in this range.
        height_cm=between(profile.get("height"), 100, 250),
    )
    missing = tuple(name for name, each in zip(_READS, found, strict=True) if each is None)
    return FitbodProfile(user_id=identifier(profile.get("user_id")), basics=basics, missing=missing)


async def optional_record(client: Client, name: str) -> Json | None:
    """None if the read fails or is slow."""
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            return next(iter(await records(client, name)), {})
    except (SpotterError, TimeoutError):
        return None


async def read_injuries(client: Client) -> list[tuple[str | None, str]]:
    """Each injury's id and whatever words it holds. The list was empty when it was captured, so no field is known."""
    rows = await records(client, "injuries")
    return [(identifier(row.get("id")), ", ".join(_words("", redact(row, most=50)))) for row in rows]


def _lowercase(node: object) -> str:
    return (text(node) or "").lower()


def _units(metric: object) -> UnitSystem | None:
    if not isinstance(metric, bool):
        return None
    return "metric" if metric else "imperial"


def _words(name: str, node: object) -> Iterator[str]:
    """Every text in a record that is not an id or a time, and the name of every flag that is set."""
    if isinstance(node, dict):
        for key, each in node.items():
            if not _BOOKKEEPING.fullmatch(key) and key != "relationships":
                yield from _words(key, each)
    elif isinstance(node, list):
        for each in node:
            yield from _words(name, each)
    elif words := name if node is True else node if isinstance(node, str) and not instant(node) else "":
        yield re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words)
