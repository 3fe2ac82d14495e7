"""The routes of openGym's API that a paired device uses."""

import json
import secrets
from collections import defaultdict
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from tests.standins.opengym.stamps import stored_after

DAY_MS = 86_400_000
TOKEN_MS = 90 * DAY_MS
CODE_MS = 300_000
LARGEST_BYTES = 5 << 20


@dataclass
class Profile:
    state: dict | None = None
    rev: int = 0
    generation: int = 0


def reply(status, **body):
    return Response(json.dumps(body), status, {"Cache-Control": "no-store"}, "application/json")


class OpenGymServer:
    """`version` is "current", "1.3.9" (no write ids), "1.3" (no revisions either) or "1.2.6" (no pairing)."""

    def __init__(self, clock, version="current"):
        self.clock, self.version = clock, version
        self.profiles = defaultdict(Profile)
        self.codes, self.tokens = {}, {}
        self.calls = []  # method, path and status
        self.before_put = None  # called ahead of each PUT, to play a rival writer
        self.instead = defaultdict(list)  # by method and path: replies that take the server's place, each once
        self.instead_of_put_reply = []  # the same, but after the write has been stored

    def now_ms(self):
        return int(self.clock().timestamp() * 1000)

    def seed(self, state, user="ana"):
        self.profiles[user] = Profile(generation=self.profiles[user].generation, rev=self.profiles[user].rev)
        self.store(self.profiles[user], state, stamped=True)

    def state(self, user="ana"):
        return self.profiles[user].state

    def code(self, user="ana"):
        code = "".join(secrets.choice("ABCDEFGHJKLMNPQRSTUVWXYZ23456789") for _ in range(8))
        self.codes = {each: held for each, held in self.codes.items() if held[0] != user}
        self.codes[code] = user, self.now_ms() + CODE_MS
        return code

    def sign_out_everywhere(self, user="ana"):
        self.profiles[user].generation += 1

    def count(self, method, path, status=None):
        return sum(call[:2] == (method, path) and status in (None, call[2]) for call in self.calls)

    def store(self, profile, sent, *, stamped, base_rev_sent=True):
        old = profile.state or {}
        state, step = stored_after(profile.state, sent, self.now_ms(), base_rev_sent=base_rev_sent, stamped=stamped)
        profile.state, profile.rev = state, profile.rev + step
        if self.version == "current":
            earlier = [*old.get("_wids", []), *filter(None, [old.get("_wid")])]
            state.update(_rev=profile.rev, _wids=earlier[-50:], _wid=secrets.token_hex(8))

    async def __call__(self, scope, receive, send):
        if scope["type"] == "http":
            request = Request(scope, receive)
            route, body = (request.method, request.url.path), await request.body()
            answer = self.instead[route].pop(0) if self.instead[route] else self._answer(route, request, body)
            self.calls.append((*route, answer.status_code))
            await answer(scope, receive, send)

    def _answer(self, route, request, body):
        if route == ("POST", "/api/pair/redeem") and self.version != "1.2.6":
            return self._redeem(json.loads(body))
        routes = {("GET", "/api/me"): self._me, ("GET", "/api/data"): self._read, ("PUT", "/api/data"): self._write}
        if self.version in ("current", "1.3.9"):
            routes["GET", "/api/data/rev"] = self._revision
        if route not in routes:
            return reply(404, error="not found")
        user, expiry, generation = self.tokens.get(request.headers.get("authorization", "")[7:], (None, 0, 0))
        if expiry <= self.now_ms() or generation != self.profiles[user].generation:
            return reply(401, error="not signed in")
        return routes[route](user=user, expiry=expiry, request=request, body=body)

    def _token(self, user):
        expiry, generation = self.now_ms() + TOKEN_MS, self.profiles[user].generation
        token = f"{user}:{expiry}:{generation}.{secrets.token_urlsafe(16)}"
        self.tokens[token] = user, expiry, generation
        return token

    def _redeem(self, body):
        user, expiry = self.codes.pop(body["code"].strip().upper(), (None, 0))
        if expiry <= self.now_ms():
            return reply(400, error="invalid or expired code", code="pair-invalid")
        return reply(200, token=self._token(user), user={"id": user, "name": user.title(), "admin": False})

    def _me(self, user, expiry, **_):
        renewed = {"token": self._token(user)} if expiry - self.now_ms() < TOKEN_MS / 2 else {}
        return reply(200, user={"id": user, "name": user.title(), "admin": False}, **renewed)

    def _revision(self, user, **_):
        wid = (self.state(user) or {}).get("_wid")
        return reply(200, rev=self.profiles[user].rev, **({"wid": wid} if wid else {}))

    def _read(self, user, **_):
        return reply(200, state=self.state(user), **({} if self.version == "1.3" else {"rev": self.profiles[user].rev}))

    def _write(self, user, request, body, **_):
        if len(body) > LARGEST_BYTES:
            return reply(413, error="body too large")
        if request.headers.get("content-type") != "application/json":
            return reply(415, error="content-type must be application/json")
        if self.before_put:
            self.before_put()
        sent, profile = json.loads(body), self.profiles[user]
        wid = (profile.state or {}).get("_wid")
        if "baseRev" in sent and (sent["baseRev"], sent.get("baseWid", wid)) != (profile.rev, wid):
            return reply(409, error="conflict", rev=profile.rev, state=profile.state)
        rev = profile.rev + 1
        self.store(profile, sent["state"], stamped=sent.get("stamped") is True, base_rev_sent="baseRev" in sent)
        if self.instead_of_put_reply:
            return self.instead_of_put_reply.pop(0)
        return reply(200, ok=True, ts=sent["state"].get("_ts"), rev=rev, wid=profile.state.get("_wid"))
