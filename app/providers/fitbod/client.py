"""Calls on behalf of one person, each with an access token of the host that it goes to."""

import re
from functools import partial

from app.errors import BadInput, ReconnectNeeded, Unavailable
from app.providers.contract import Access, Clock, Secrets
from app.providers.fields import claims, dig, number
from app.providers.fitbod.edge import Edge, Host, Query
from app.providers.http import NoReply, Reply

REFRESH_TOKEN = "refresh_token"  # its name among the secrets; an access token is stored under its host's name
TOKEN_SHAPE = re.compile(r"[A-Za-z0-9._~+/=-]{1,8192}")

_RENEW_SECONDS_EARLY = 60


class Client:
    def __init__(self, edge: Edge, clock: Clock, access: Access) -> None:
        self._edge = edge
        self._clock = clock
        self._access = access

    async def get(self, host: Host, path: str, query: Query | None = None) -> Reply:
        """A successful reply, or the error that explains why there is none."""
        reply = await self.send("GET", host, path, query=query)
        if not reply.ok:
            raise reply.unexpected()
        return reply

    async def write(self, method: str, path: str, body: object) -> None:
        """No reply to a write is on record, so only the status is read. After `NoReply` it may have been saved."""
        reply = await self.send(method, "nautilus", path, body=body)
        if reply.status >= 500:
            raise NoReply(str(reply.unexpected()))
        if reply.status in (401, 429):
            raise reply.unexpected()
        if not reply.ok:
            raise BadInput(
                f"Fitbod refused the write (HTTP {reply.status}), whose form is untried on a live account. "
                'Pass to="spotter" to keep it here, and tell the host.'
            )

    async def send(
        self, method: str, host: Host, path: str, *, query: Query | None = None, body: object = None
    ) -> Reply:
        """Send a request, and once more with a new access token if the host turns the first one down."""
        media = "application/vnd.api+json" if host == "nautilus" else "application/json"
        token = None
        for _ in range(2):
            token = await self._token(host, rejected=token)
            headers = {"Authorization": f"Bearer {token}", "Accept": media, "Content-Type": media}
            reply = await self._edge.send(
                self._access.account_id, method, host, path, headers=headers, query=query, body=body
            )
            if reply.status != 401:
                break
        return reply

    async def _token(self, host: Host, rejected: str | None) -> str:
        def usable(secrets: Secrets) -> bool:
            return host in secrets and secrets[host] != rejected and not self._expiring(secrets[host])

        return (await self._access.tokens.get(usable, partial(self._mint, host)))[host]

    def _expiring(self, token: str) -> bool:
        # Lifetimes run from an hour to a year, by host. A token that states none serves until it draws a 401.
        expiry = number(claims(token).get("exp"))
        return expiry is not None and expiry - _RENEW_SECONDS_EARLY <= self._clock().timestamp()

    async def _mint(self, host: Host, secrets: Secrets) -> Secrets:
        body = {"refresh_token": secrets[REFRESH_TOKEN]}
        reply = await self._edge.send(self._access.account_id, "POST", host, "/access_token", body=body)
        if reply.status in (401, 422) and host != "nautilus":
            # Only nautilus is known to take every kind of refresh token, so it decides whether the sign-in is over.
            await self._mint("nautilus", secrets)
            raise Unavailable(
                f"Fitbod's {host} service does not accept this sign-in, though workouts can still be read. If it was "
                "made with a pasted token, connecting with a password may help."
            )
        if reply.status in (401, 422):
            raise ReconnectNeeded(
                "Fitbod no longer accepts the saved sign-in, as happens after a year or a change of password."
            )
        token = dig(reply.json(), "access_token") if reply.ok else None
        if not isinstance(token, str) or not TOKEN_SHAPE.fullmatch(token):
            raise reply.unexpected()
        return {**secrets, host: token}
