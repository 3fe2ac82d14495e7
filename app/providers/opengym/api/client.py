"""The five calls that Spotter makes. A token opens the whole account, so no other route can be named."""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum

from app.engine.access import Access, Clock, Secrets
from app.errors import BadInput, Conflict, NoReply, ReconnectNeeded, Unavailable
from app.providers.fields import instant
from app.providers.http import Http, Reply
from app.providers.opengym.api.document import Document
from app.training.values import Json

TOKEN_SHAPE = re.compile(r"[!-~]{1,2048}")
RENEW_EVERY = timedelta(days=1)
TOO_LARGE = (
    "The person's openGym data would be too large to save (openGym takes 5 MiB, and a proxy in front of it may take "
    'less), so nothing was changed. Pass to="spotter", or the person can delete old workouts in openGym.'
)


class ApiPath(Enum):
    REDEEM = "POST", "/api/pair/redeem"
    ME = "GET", "/api/me"
    REVISION = "GET", "/api/data/rev"
    READ = "GET", "/api/data"
    WRITE = "PUT", "/api/data"


class Stale(Conflict):
    """Another device wrote first. `document` is what it left."""

    def __init__(self, document: Document) -> None:
        super().__init__("Another device kept changing openGym at the same moment, so nothing was changed. Try again.")
        self.document = document


@dataclass(frozen=True)
class Server:
    http: Http
    url: str

    async def send(self, route: ApiPath, *, token: str | None = None, body: bytes | None = None) -> tuple[Reply, Json]:
        """openGym's own answer. Whatever a proxy says in its place, a 401 included, is an error."""
        method, path = route.value
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        reply = await self.http.send("openGym", method, self.url + path, headers=headers, content=body)
        if reply.status == 413:
            raise BadInput(TOO_LARGE)
        answer = reply.json() if reply.body.lstrip().startswith(b"{") else None
        if answer is None:
            raise NoReply(
                f"Something other than openGym answered (HTTP {reply.status}), most likely a proxy or a sign-in page "
                "in front of it. Try again later; if it lasts, the host should check SPOTTER_OPENGYM_URL."
            )
        if reply.status == 401 and token:
            raise ReconnectNeeded("openGym no longer accepts the saved sign-in.")
        if reply.status == 503 and answer.get("error") == "state unreadable":
            raise Unavailable(
                "openGym cannot read this person's data: the file on its server is damaged. Nothing was changed. "
                "Whoever runs openGym can restore it from a backup."
            )
        return reply, answer

    async def document(self, token: str) -> Document:
        reply, answer = await self.send(ApiPath.READ, token=token)
        reply.raise_for_status()
        return _document(reply, answer)


@dataclass(frozen=True)
class Client:
    server: Server
    clock: Clock
    access: Access

    async def document(self) -> Document:
        return await self.server.document(await self._token())

    async def revision(self) -> Json | None:
        """What `Document.revision` would be now, or None on a server too old to say."""
        reply, answer = await self.server.send(ApiPath.REVISION, token=await self._token())
        if reply.status == 404:
            return None
        reply.raise_for_status()
        return {"rev": answer.get("rev"), "wid": answer.get("wid")}

    async def put(self, body: bytes) -> object:
        """The id of the write. `NoReply` means that it may or may not have been stored."""
        reply, answer = await self.server.send(ApiPath.WRITE, token=await self._token(), body=body)
        if reply.status == 409:
            raise Stale(_document(reply, answer))
        if reply.status >= 500:
            raise NoReply(str(reply.unexpected()))
        reply.raise_for_status()
        return answer.get("wid")

    async def _token(self) -> str:
        return (await self.access.tokens.get(self._asked_today, self._renew))["token"]

    def _asked_today(self, secrets: Secrets) -> bool:
        asked = instant(secrets.get("asked_at"))
        return asked is not None and self.clock() - asked < RENEW_EVERY

    async def _renew(self, secrets: Secrets) -> Secrets:
        """The server adds a new token to its answer once the old one is past half its life."""
        reply, answer = await self.server.send(ApiPath.ME, token=secrets["token"])
        reply.raise_for_status()
        return secrets_of(answer, self.clock) or {**secrets, "asked_at": self.clock().isoformat()}


def secrets_of(answer: Json, clock: Clock) -> Secrets | None:
    token = answer.get("token")
    usable = isinstance(token, str) and TOKEN_SHAPE.fullmatch(token)
    return {"token": str(token), "asked_at": clock().isoformat()} if usable else None


def _document(reply: Reply, answer: Json) -> Document:
    state, rev = answer.get("state", ()), answer.get("rev")
    if not isinstance(state, dict | None):
        raise reply.unexpected()
    return Document(state=state, rev=rev if type(rev) is int else None)
