"""Whose tokens these are, and the settings of theirs that a coach needs."""

import asyncio
from dataclasses import replace
from datetime import date, timedelta

from app.errors import Unavailable
from app.providers.contract import Account, Secrets
from app.providers.fields import birth_date, dig, identifier, objects, positive, text, zone_name
from app.providers.garmin.client import PROFILE, Client, body_of
from app.providers.garmin.keys import is_key
from app.training.profile import Basics, Sex
from app.training.units import UnitSystem

ATHLETE = "/userprofile-service/userprofile/user-settings"
SETTINGS = "/userprofile-service/userprofile/settings"
_SEXES: dict[str | None, Sex] = {"MALE": "male", "FEMALE": "female"}
_UNITS: dict[str | None, UnitSystem] = {"metric": "metric", "statute_us": "imperial"}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


async def read_account(client: Client, secrets: Secrets) -> Account:
    """Prove new tokens with a real read."""
    reply = await client.send_with(secrets, "GET", PROFILE)
    profile = body_of(reply)
    profile_id = identifier(dig(profile, "profileId"))
    if profile_id is None:
        raise reply.unexpected()
    account = await _account(client, secrets, profile_id, profile)
    client.note_name(account.id, profile)
    return account


async def read_key_account(client: Client, secrets: Secrets, today: date) -> Account:
    """A key opens no profile, so its owner's id is taken from their daily data."""
    week = {"startDate": (today - timedelta(days=7)).isoformat(), "endDate": today.isoformat()}
    days = body_of(await client.send_with(secrets, "GET", "/usersummary-service/v2/dailysummaries", params=week))
    owner = next(filter(None, (identifier(each.get("userProfilePk")) for each in objects(dig(days, "data")))), None)
    if owner is None:
        night = await client.send_with(secrets, "GET", "/sleep-service/sleep/dailySleep", params={"date": str(today)})
        owner = identifier(dig(body_of(night), "userProfilePK"))
    if owner is None:
        raise Unavailable("Garmin took the key, but did not say whose it is. Sync the watch, then try again.")
    return await _account(client, secrets, owner, None)


async def _account(client: Client, secrets: Secrets, profile_id: str, profile: object) -> Account:
    async def optional(path: str) -> object:
        try:
            return (
                None if is_key(secrets) and path == ATHLETE else body_of(await client.send_with(secrets, "GET", path))
            )
        except Unavailable:
            return None

    settings, user = await asyncio.gather(optional(SETTINGS), optional(ATHLETE))
    found = await asyncio.to_thread(basics, profile, settings, user)  # the first call lists the zones on disk
    # China has its own users, whose ids can equal those elsewhere.
    return Account(id=f"{secrets['domain']}:{profile_id}", name=found.name, secrets=secrets, basics=found)


def basics(profile: object, settings: object, user: object = None) -> Basics:
    zone = text(dig(settings, "timeZone"))
    weekday = (text(dig(settings, "firstDayOfWeek", "dayName")) or "").lower()
    return replace(
        athlete(user),
        name=text(dig(profile, "fullName")),
        timezone=zone_name(zone),
        units=_UNITS.get(text(dig(settings, "measurementSystem"))),
        first_weekday=_WEEKDAYS.index(weekday) if weekday in _WEEKDAYS else None,
    )


def athlete(user: object) -> Basics:
    height = positive(dig(user, "userData", "height"))
    return Basics(
        birth_date=birth_date(dig(user, "userData", "birthDate")),
        sex=_SEXES.get(text(dig(user, "userData", "gender"))),
        height_cm=height if height and 80 <= height <= 260 else None,
    )
