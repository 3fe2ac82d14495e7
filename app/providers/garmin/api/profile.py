"""Whose tokens these are, and the settings of theirs that a coach needs."""

import asyncio
from dataclasses import replace
from datetime import date, timedelta

from app.engine.access import Account, Secrets
from app.engine.arguments import WEEKDAYS
from app.errors import Blocked, Unavailable
from app.providers.fields import between, birth_date, dig, identifier, objects, text, zone_name
from app.providers.garmin.api.client import SOCIAL_PROFILE, Server, body_of
from app.providers.garmin.api.keys import is_key
from app.providers.garmin.api.library import UPLOAD_EXPORT
from app.training.profile import Basics, Sex
from app.training.units import UnitSystem

ATHLETE = "/userprofile-service/userprofile/user-settings"
SETTINGS = "/userprofile-service/userprofile/settings"
_SEXES: dict[str | None, Sex] = {"MALE": "male", "FEMALE": "female"}
_UNITS: dict[str | None, UnitSystem] = {"metric": "metric", "statute_us": "imperial"}


async def read_account(server: Server, secrets: Secrets) -> Account:
    """Prove new tokens with a real read."""
    reply = await server.send_with(secrets, "GET", SOCIAL_PROFILE)
    if reply.status == 403:
        raise Blocked(
            "Garmin accepted the sign-in, but blocks this server from reading your data (HTTP 403). Your password is "
            "not at fault, and no other sign-in lifts a block. Try in a few hours; if it lasts, tell the host. "
            f"Garmin's official route is a Personal API key, on a server that you run yourself. {UPLOAD_EXPORT}"
        )
    profile = body_of(reply)
    profile_id = identifier(dig(profile, "profileId"))
    if profile_id is None:
        raise reply.unexpected()
    account = await _account(server, secrets, profile_id, profile)
    server.remember_name(account.id, profile)
    return account


async def read_key_account(server: Server, secrets: Secrets, today: date) -> Account:
    """A key cannot read the profile, so its owner's id is taken from their daily data."""
    week = {"startDate": (today - timedelta(days=7)).isoformat(), "endDate": today.isoformat()}
    days = body_of(await server.send_with(secrets, "GET", "/usersummary-service/v2/dailysummaries", params=week))
    owner = next(filter(None, (identifier(each.get("userProfilePk")) for each in objects(dig(days, "data")))), None)
    if owner is None:
        night = await server.send_with(secrets, "GET", "/sleep-service/sleep/dailySleep", params={"date": str(today)})
        owner = identifier(dig(body_of(night), "userProfilePK"))
    if owner is None:
        raise Unavailable("Garmin took the key, but did not say whose it is. Sync the watch, then try again.")
    return await _account(server, secrets, owner, None)


async def _account(server: Server, secrets: Secrets, profile_id: str, profile: object) -> Account:
    async def optional(path: str) -> object:
        if path == ATHLETE and is_key(secrets):
            return None
        try:
            return body_of(await server.send_with(secrets, "GET", path))
        except Unavailable:
            return None

    settings, user = await asyncio.gather(optional(SETTINGS), optional(ATHLETE))
    found = await asyncio.to_thread(basics, profile, settings, user)  # the first call lists the zones on disk
    # China has its own users, whose ids can equal those elsewhere.
    return Account(id=f"{secrets['domain']}:{profile_id}", name=found.name, secrets=secrets, basics=found)


def basics(profile: object, settings: object, user: object = None) -> Basics:
    weekday = (text(dig(settings, "firstDayOfWeek", "dayName")) or "").lower()
    return replace(
        read_athlete(user),
        name=text(dig(profile, "fullName")),
        timezone=zone_name(dig(settings, "timeZone")),
        units=_UNITS.get(text(dig(settings, "measurementSystem"))),
        first_weekday=WEEKDAYS.index(weekday) if weekday in WEEKDAYS else None,
    )


def read_athlete(user: object) -> Basics:
    return Basics(
        birth_date=birth_date(dig(user, "userData", "birthDate")),
        sex=_SEXES.get(text(dig(user, "userData", "gender"))),
        height_cm=between(dig(user, "userData", "height"), 80, 260),
    )
