"""From a pairing code to an account that a real read has proved."""

import json
import re

from app.engine.access import Account, Clock
from app.errors import SignInRefused, SpotterError, Unavailable
from app.providers.fields import dig, identifier, text, zone_name
from app.providers.opengym.api.client import ApiPath, Server, secrets_of
from app.training.profile import Basics
from app.training.values import Json

_CODE = re.compile(r"[A-HJ-NP-Z2-9]{8}")
_SEPARATORS = re.compile(r"[\W_]")  # and the punctuation that is copied with it
_WHERE = 'On the openGym website, open Settings, then Account, then "Pair the mobile app".'


def code_in(typed: str) -> str | None:
    code = _SEPARATORS.sub("", typed).upper()
    return code if _CODE.fullmatch(code) else None


async def pair(server: Server, clock: Clock, typed: str) -> Account:
    code = code_in(typed)
    if code is None:
        raise SignInRefused(f"A pairing code has 8 letters and digits, and never 0, 1, I or O. {_WHERE}")
    reply, answer = await server.send(ApiPath.REDEEM, body=json.dumps({"code": code}).encode())
    if reply.status == 400:
        raise SignInRefused(f"openGym did not accept that code. A code works once, for 5 minutes. {_WHERE}")
    if reply.status == 404:
        raise Unavailable("This openGym has no pairing. The host should upgrade it, or check SPOTTER_OPENGYM_URL.")
    secrets, account_id = secrets_of(answer, clock), identifier(dig(answer, "user", "id"))
    if not (reply.ok and secrets and account_id):
        raise reply.unexpected()
    try:
        state = (await server.document(secrets["token"])).state or {}
    except SpotterError as error:
        raise Unavailable(f"{error} That code is used up, so make a new one for the next try.") from None
    name = text(dig(answer, "user", "name"), 120)
    return Account(id=account_id, name=name, secrets=secrets, basics=_basics(state, name))


def _basics(state: Json, name: str | None) -> Basics:
    week_start = state.get("weekStart")
    return Basics(
        name=name,
        timezone=zone_name(dig(state, "reminder", "tz")),
        units=("imperial" if state.get("unit") == "lb" else "metric") if state else None,
        first_weekday=(week_start - 1) % 7 if type(week_start) is int else None,
    )
