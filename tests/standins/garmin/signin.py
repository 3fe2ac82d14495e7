"""The sign-in host (mobile and widget flows) and the token host."""

import secrets
from datetime import timedelta

import jwt
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Route

CLIENT_ID = "GARMIN_CONNECT_MOBILE_ANDROID_DI_2025Q2"
ACCESS_LIFE = timedelta(days=1)


class SignIn:
    def __init__(self, garmin):
        self._garmin = garmin
        self._awaiting_code = {}  # by cookie
        self._tickets = {}
        self.access_tokens = {}
        self.refresh_tokens = {}
        self.owners = {}  # of every token ever issued

    def sso_routes(self):
        return [
            Route("/mobile/sso/en_US/sign-in", self._page),
            Route("/mobile/api/login", self._login, methods=["POST"]),
            Route("/mobile/api/mfa/verifyCode", self._verify_code, methods=["POST"]),
            Route("/portal/api/mfa/verifyCode", self._verify_code, methods=["POST"]),
            Route("/sso/embed", self._page),
            Route("/sso/signin", self._page),
            Route("/sso/signin", self._widget_login, methods=["POST"]),
        ]

    def token_routes(self):
        return [Route("/di-oauth2-service/oauth/token", self._token, methods=["POST"])]

    def issue(self, member):
        expiry = self._garmin.clock() + ACCESS_LIFE
        claims = {"exp": int(expiry.timestamp()), "client_id": CLIENT_ID, "jti": secrets.token_hex(8)}
        access, refresh = jwt.encode(claims, "stand-in" * 4), "refresh-" + secrets.token_hex(16)
        self.access_tokens[access] = expiry
        self.refresh_tokens[refresh] = self.owners[access] = self.owners[refresh] = member
        return access, refresh

    def _member(self, request, email, password):
        call = request.state.call
        call.account = email
        for member in self._garmin.members:
            if (member.email, member.password) == (email.lower(), password) and call.domain in (None, member.domain):
                return member
        return None

    def _limited(self, email):
        return self._garmin.limit_sign_ins or email in self._garmin.limited_emails

    def _ticket(self, member):
        ticket = f"ST-{secrets.token_hex(8)}-sso"
        self._tickets[ticket] = member
        return ticket

    async def _page(self, request):
        response = _html("GARMIN Authentication Application", '<input name="_csrf" value="csrf">')
        response.set_cookie("SESSION", secrets.token_hex(8))
        return response

    async def _login(self, request):
        body = await request.json()
        member = self._member(request, body["username"], body["password"])
        if self._limited(body["username"]) or "SESSION" not in request.cookies:
            return _html("Too Many Requests", status=429)
        if member is None:
            return _outcome("INVALID_USERNAME_PASSWORD", status=401)
        if member.code:
            self._awaiting_code[request.cookies["SESSION"]] = member
            return _outcome("MFA_REQUIRED", customerMfaInfo={"mfaLastMethodUsed": "email"})
        return _outcome("SUCCESSFUL", serviceTicketId=self._ticket(member))

    async def _verify_code(self, request):
        if self._garmin.limit_sign_ins:
            return _html("Too Many Requests", status=429)
        member = self._awaiting_code.get(request.cookies.get("SESSION"))
        if member is None or (await request.json())["mfaVerificationCode"] != member.code:
            return _outcome("FAILED")  # no real refusal is on record; any type but SUCCESSFUL is one
        del self._awaiting_code[request.cookies["SESSION"]]
        request.state.call.account = member.email
        return _outcome("SUCCESSFUL", serviceTicketId=self._ticket(member))

    async def _widget_login(self, request):
        form = await request.form()
        member = self._member(request, form["username"], form["password"])
        if self._limited(form["username"]):
            return _html("Too Many Requests", status=429)
        if member is None:
            return await self._page(request)
        if member.code:
            return _html("Not Implemented", status=501)  # the widget's MFA pages are not on record
        return _html("Success", f'<a href="embed?ticket={self._ticket(member)}"></a>')

    async def _token(self, request):
        if self._garmin.token_host_down:
            return _html("Service Unavailable", status=503)
        form, call = await request.form(), request.state.call
        offered = form.get("refresh_token") or form.get("service_ticket")
        live = self.refresh_tokens if "refresh_token" in form else self._tickets
        if offered not in live or call.domain not in (None, live[offered].domain):
            return JSONResponse({"error": "invalid_grant", "error_description": f"Invalid token: {offered}"}, 400)
        member = live.pop(offered)
        call.account = member.email
        self._garmin.refreshes += "refresh_token" in form
        access, refresh = self.issue(member)
        return JSONResponse({"access_token": access, "refresh_token": refresh})


def _outcome(kind, status=200, **fields):
    return JSONResponse({"serviceTicketId": None, "responseStatus": {"type": kind}} | fields, status)


def _html(title, body="", status=200):
    return HTMLResponse(f"<html><head><title>{title}</title></head><body>{body}</body></html>", status)
