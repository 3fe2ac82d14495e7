"""Garmin's hosts as one ASGI app, with the switches that make it misbehave."""

import json
import math
import re
from datetime import UTC, datetime

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.routing import Router

from tests.standins.garmin.data import Data
from tests.standins.garmin.signin import CLIENT_ID, SignIn
from tests.standins.garmin.state import Call, Fault, Hold, Member

KEY_EXCHANGE = "/personalapitoken-service/personal-api/personal-api-key/token"
_ADDRESS = re.compile(r"(?:/(?P<domain>garmin\.com|garmin\.cn))?/(?P<service>[^/]*)(?P<path>.*)")


class GarminStandIn:
    def __init__(self, clock=lambda: datetime.now(UTC)):
        self.clock = clock
        self.members = []
        self.requests = []
        self.refreshes = 0

        self.limit_sign_ins = False  # 429 for every password and code
        self.limited_emails = set()  # the same, for some accounts
        self.token_host_down = False
        self.page_cap = 100
        self.lose_write_replies = False  # a write is saved, and answered with a 504

        self._faults, self._holds = [], []
        self._sign_in = SignIn(self)
        self._hosts = {
            "sso": Router(self._sign_in.sso_routes()),
            "diauth": Router(self._sign_in.token_routes()),
            "connectapi": Router(Data(self).routes()),
            "personal.connectapi": Router(Data(self).key_routes()),
        }
        self.app = Router(default=self._serve, redirect_slashes=False)

    @staticmethod
    def url(address):
        """The Garmin URL setting. `address + "/{service}"` works too, and then accounts of any domain are found."""
        return address + "/{domain}/{service}"

    def add_account(self, email="ana@example.org", password="garmin-password", **details):
        """See `Member` for the details; `code="123456"` turns MFA on."""
        member = Member(email, password, **{"profile_id": 5001 + len(self.members)} | details)
        self.members.append(member)
        return member

    def tokens_for(self, member):
        """What a sign-in on the person's own computer would give them to paste."""
        access, refresh = self._sign_in.issue(member)
        return json.dumps({"di_token": access, "di_refresh_token": refresh, "di_client_id": CLIENT_ID})

    @property
    def issued_tokens(self):
        return list(self._sign_in.owners)

    def expire_access_tokens(self):
        self._sign_in.access_tokens.clear()

    def revoke_tokens(self):
        """Only a new sign-in will do."""
        self.expire_access_tokens()
        self._sign_in.refresh_tokens.clear()

    def fail(self, fragment, status=500, body=None, *, headers=None, times=math.inf, after=0):
        """Answer so on paths that contain `fragment`, once `after` requests have passed. A text body is HTML."""
        self._faults.append(Fault(fragment, status, body, headers, times, after))

    def hold(self, fragment):
        self._holds.append(Hold(fragment))
        return self._holds[-1]

    def recover(self):
        """End every `fail` and `hold`."""
        for hold in self._holds:
            hold.release()
        self._faults, self._holds = [], []

    def calls(self, fragment="", method=None):
        return [call for call in self.requests if fragment in call.path and method in (None, call.method)]

    async def _serve(self, scope, receive, send):
        request = Request(scope)
        call = Call(
            **_ADDRESS.fullmatch(scope["path"]).groupdict(), method=request.method, params=dict(request.query_params)
        )
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        member = self._sign_in.owners.get(token)
        call.account = member and member.email
        self.requests.append(call)
        for hold in self._holds:
            await hold.pass_through(call.path)

        async def noting_status(message):
            call.status = message.get("status", call.status)
            await send(message)

        inner = scope | {"path": call.path, "state": {"call": call, "member": member}}
        await self._answerer(call, token, member)(inner, receive, noting_status)

    def _answerer(self, call, token, member):
        if fault := next((fault for fault in self._faults if fault.applies(call.path)), None):
            return fault.response()
        if (call.service, call.method, call.path) == ("personal.connectapi", "POST", KEY_EXCHANGE):
            owner = next((each for each in self.members if each.api_key and token == f"ApiKey {each.api_key}"), None)
            return PlainTextResponse(self._sign_in.issue(owner)[0]) if owner else JSONResponse({}, 401)
        if call.service.endswith("connectapi"):
            expiry = self._sign_in.access_tokens.get(token)
            if expiry is None or expiry <= self.clock() or call.domain not in (None, member.domain):
                return JSONResponse({"message": "Token is not active"}, 401)
        return self._hosts.get(call.service, Router())
