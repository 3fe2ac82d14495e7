"""Calls on behalf of one person, each with an access token of the host that it goes to."""

import re
from functools import partial

from app.engine.access import Access, Clock, Secrets
from app.errors import BadInput, NoReply, ReconnectNeeded, Unavailable
from app.providers.fields import dig, expires_within
from app.providers.fitbod.api.hosts import Host, Hosts, Query
from app.providers.http import Reply

REFRESH_TOKEN = "refresh_token"  # its name among the secrets; an access token is stored under its host's name
TOKEN_SHAPE = re.compile(r"[A-Za-z0-9._~+/=-]{1,8192}")
_RENEW_EARLY_S = 60  # lifetimes run from an hour to a year, by host


class Client:
    def __init__(self, hosts: Hosts, clock: Clock, access: Access) -> None:
        self._hosts = hosts
        self._clock = clock
        self._access = access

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
            reply = await self._hosts.send(
                self._access.account_id, method, host, path, headers=headers, query=query, body=body
            )
            if reply.status != 401:
                break
        return reply

    async def _token(self, host: Host, rejected: str | None) -> str:
        def usable(secrets: Secrets) -> bool:
            token = secrets.get(host)
            return token is not None and token != rejected and not expires_within(token, _RENEW_EARLY_S, self._clock())

        return (await self._access.tokens.get(usable, partial(self._renew_token, host)))[host]

    async def _renew_token(self, host: Host, secrets: Secrets) -> Secrets:
        body = {"refresh_token": secrets[REFRESH_TOKEN]}
        reply = await self._hosts.send(self._access.account_id, "POST", host, "/access_token", body=body)
        if reply.status in (401, 422) and host != "nautilus":
            # Only nautilus is known to take every kind of refresh token, so it decides whether the sign-in is over.
            await self._renew_token("nautilus", secrets)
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
