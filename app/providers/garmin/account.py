"""Whose tokens these are, and the settings of theirs that a coach needs."""

import asyncio
from functools import cache
from zoneinfo import available_timezones

from app.errors import Unavailable
from app.providers.contract import Account, Secrets
from app.providers.fields import dig, identifier, text
from app.providers.garmin.client import Client, body_of
from app.training.profile import Basics
from app.training.units import UnitSystem

_UNITS: dict[str | None, UnitSystem] = {"metric": "metric", "statute_us": "imperial"}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_zones = cache(available_timezones)


async def read_account(client: Client, secrets: Secrets) -> Account:
    """Prove new tokens with a real read."""
    reply = await client.send_with(secrets, "GET", "/userprofile-service/socialProfile")
    profile = body_of(reply)
    profile_id = identifier(dig(profile, "profileId"))
    if profile_id is None:
        raise reply.unexpected()
    try:
        settings = body_of(await client.send_with(secrets, "GET", "/userprofile-service/userprofile/settings"))
    except Unavailable:
        settings = None
    found = await asyncio.to_thread(basics, profile, settings)  # the first call lists the zones on disk
    # China has its own users, whose ids can equal those elsewhere.
    return Account(id=f"{secrets['domain']}:{profile_id}", name=found.name, secrets=secrets, basics=found)


def basics(profile: object, settings: object) -> Basics:
    zone = text(dig(settings, "timeZone"))
    weekday = (text(dig(settings, "firstDayOfWeek", "dayName")) or "").lower()
    return Basics(
        name=text(dig(profile, "fullName")),
        timezone=zone if zone in _zones() else None,
        units=_UNITS.get(text(dig(settings, "measurementSystem"))),
        first_weekday=_WEEKDAYS.index(weekday) if weekday in _WEEKDAYS else None,
    )
