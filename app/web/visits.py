"""One request from a browser: who is signed in, what they posted, and how to answer."""

import asyncio
import hmac
import re
import secrets
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from app.coach.account.grants import mcp_address
from app.engine.person import Person, Services
from app.errors import SpotterError
from app.rates import PairingLimit
from app.vault import browsers, roster
from app.vault.credentials import BROWSER_LIFE, Unlocked
from app.vault.queue import Queues
from app.vault.sealing import derived_credential, digest, new_credential
from app.web.forms import Arrived, Form, read_form
from app.web.receipts import AlreadyAnswered, KnownIds, Post
from app.web.refusals import Refusal, status_of
from app.web.rendering import HEADERS, render

CONSENT_PATH = "/oauth/authorize"
NEW_KEYS_PATH = "/account/new"
SYNC_WAIT_SECONDS = 1.5  # for all providers together

_SIGN_IN_COOKIE, _FORM_COOKIE, _CONSENT_COOKIE = "spotter", "spotter_form", "spotter_consent"
_COOKIE_LIFE = {_SIGN_IN_COOKIE: BROWSER_LIFE, _FORM_COOKIE: BROWSER_LIFE, _CONSENT_COOKIE: timedelta(minutes=30)}
_NOT_SIGNED_IN = "This browser is not signed in, so nothing was changed. Sign in, then try again."
# The first that fits a User-Agent: Edge also says Chrome, and Chrome also says Safari.
_BROWSERS = {"Edge": "Edg", "Firefox": "Firefox|FxiOS", "Chrome": "Chrome|CriOS", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@dataclass(frozen=True)
class Site:
    services: Services
    open_signup: bool
    pairing_limit: PairingLimit
    paths: frozenset[str]  # of all its pages
    uploads: Queues = field(default_factory=Queues)


class Visit:
    def __init__(self, site: Site, request: Request, known_ids: KnownIds | None) -> None:
        self.site = site
        self.services = site.services
        self.request = request
        self.form = Form()
        self.browser: Unlocked | None = None
        self.unsaved: dict[str, bytes] = {}  # this browser's new links and keys, by id
        self.post: Post | None = None
        self.until_answered = AsyncExitStack()
        self._known_ids = known_ids
        self._person: Person | None = None
        self._secure = site.services.public_url.startswith("https:")
        self._new_cookies: dict[str, str] = {}

    @property
    def person(self) -> Person:
        assert self._person, "only a public page is served without a person"
        return self._person

    def person_in_a_hurry(self) -> Person:
        """For a page that would rather open without a slow app's newest data. The syncs go on."""
        return replace(self.person, wait_deadline=asyncio.get_running_loop().time() + SYNC_WAIT_SECONDS)

    @property
    def sign_in_cookie(self) -> str:
        return self._cookie(_SIGN_IN_COOKIE)

    @property
    def device(self) -> str:
        """Enough for people to tell their own browsers apart."""
        agent = self.request.headers.get("user-agent", "")
        browser = next((name for name, sign in _BROWSERS.items() if re.search(sign, agent)), "Browser")
        return next((f"{browser} on {system}" for system in _SYSTEMS if system in agent), browser)

    @property
    def waiting_consent(self) -> str | None:
        """The address of the consent page that this browser was sent to before it had signed in."""
        query = self._cookie(_CONSENT_COOKIE)
        return f"{CONSENT_PATH}?{query}" if query and self.services.oauth else None

    def keep_consent_request(self, query: str) -> None:
        """In a cookie, so that an invitation opened in another tab finds it. An empty one forgets it."""
        self._new_cookies[_CONSENT_COOKIE] = query

    async def identify(self) -> None:
        if cookie := self.sign_in_cookie:
            self.browser = await self.services.vault.unlock(cookie, ["browser"])
        self.unsaved = await browsers.unsaved(self.services.vault, cookie) if self.browser else {}
        self._person = Person(self.browser.store, self.services) if self.browser else None

    async def sign_in(self, credential: str) -> None:
        await self.sign_out()
        self._new_cookies[_SIGN_IN_COOKIE] = credential
        await self.identify()

    async def sign_out(self) -> None:
        if self.browser:
            await self.services.vault.revoke(self.browser.store, self.browser.digest)
        self.browser = self._person = None
        self.unsaved = {}
        self._new_cookies[_SIGN_IN_COOKIE] = ""

    async def receive_form(self, file_bytes: int = 0, arrived: Arrived = None) -> None:
        """Read what was posted, if it came from one of our own pages in this browser, and has not been answered."""
        headers = self.request.headers
        # Our referrer policy makes browsers send `Origin: null`, so the token decides; the rest only refuses sooner.
        ours = ("null", self.services.public_url, str(self.request.base_url).rstrip("/"))
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") or headers.get("origin", "null") not in ours:
            raise Refusal(403, "This form was sent from another site, so nothing was changed.")
        form = await read_form(self.request, file_bytes, arrived)
        showing = form["csrf"].rpartition(".")[0]
        if not hmac.compare_digest(digest(form["csrf"]), digest(self._form_token(showing))):
            raise Refusal(403, "This form is out of date, so nothing was changed. Allow cookies, and open it again.")
        self.form = form
        await self._stop_a_repeat()
        if file_bytes and not self.browser:  # signed out while its files were arriving
            raise Refusal(403, _NOT_SIGNED_IN)

    async def _stop_a_repeat(self) -> None:
        """The same post at the same moment waits here for the first one's answer, on any replica."""
        vault = self.services.vault
        post = await Post.of(vault, self._cookie(_FORM_COOKIE), self.request.url.path, self.form)
        await self.until_answered.enter_async_context(vault.queues.turn(post.queue))
        if self.browser:
            await self.identify()  # the first may have signed it out
        if self._known_ids and self._person:
            post.known_ids = partial(self._known_ids, self._person)
        if answer := await post.first_answer():
            self.form.close()
            raise AlreadyAnswered(answer)
        self.post = post

    async def account_is_gone(self) -> bool:
        """Whether the form was shown to an account that has been deleted, which leaves no receipt to ask."""
        person_id = self.form["csrf"].rpartition(".")[0].partition("-")[0]
        return bool(person_id) and not await roster.exists(self.services.vault.database, person_id)

    async def count_attempt(self) -> None:
        """Apply the limit on posts that pair or sign in."""
        if wait := self.site.pairing_limit.retry_after(self.request):
            message = f"Too many tries from your network. Try again in {wait} seconds."
            raise Refusal(429, message, {"Retry-After": str(wait)})

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        known = {
            "csrf": self._form_token(self._new_showing()),
            "unsaved": next((f"{NEW_KEYS_PATH}?id={id}" for id in self.unsaved), None),
            "signed_in": self.browser is not None,
            "typed": self.form,
            "oauth_address": mcp_address(self.services) if self.services.oauth else None,
            "waiting_consent": self.waiting_consent,
        }
        return render(template, status, **known | context)

    def refused(self, template: str, error: SpotterError, /, **context: object) -> Response:
        """A form again, with what went wrong."""
        response = self.page(template, status_of(error), error=str(error), **context)
        response.headers.update(error.headers if isinstance(error, Refusal) else {})
        return response

    def redirect(self, path: str) -> Response:
        return RedirectResponse(path, 303, HEADERS)

    def sign_in_first(self, onward: str | None = None) -> Response:
        """For a browser that is not signed in. Afterwards it goes onward, or comes back to this page."""
        url = self.request.url
        onward = onward or (f"{url.path}?{url.query}" if url.query else url.path)
        if self.request.method == "POST":
            return self.page("signin.html", 403, error=_NOT_SIGNED_IN, next=onward)
        return self.redirect("/signin?" + urlencode({"next": onward}, safe="/"))

    async def keep_answer(self, response: Response) -> None:
        if self.post and self.browser:
            await self.post.keep(response, self.browser.digest)

    def set_cookies(self, response: Response) -> None:
        for name, content in self._new_cookies.items():
            age = int(_COOKIE_LIFE[name].total_seconds()) if content else 0
            response.set_cookie(self._named(name), content, age, secure=self._secure, httponly=True, samesite="lax")

    def _new_showing(self) -> str:
        return f"{self.browser.store.person_id if self.browser else ''}-{secrets.token_hex(16)}"

    def _form_token(self, showing: str) -> str:
        """For one showing of a page in this browser. A page from an earlier release, still open, names no showing."""
        if not self._cookie(_FORM_COOKIE):
            self._new_cookies[_FORM_COOKIE] = new_credential()
        cookie = self._cookie(_FORM_COOKIE)
        if not showing:
            return digest(cookie)[:32]
        return f"{showing}.{derived_credential(cookie, digest(showing).encode(), 'form')}"

    def _cookie(self, name: str) -> str:
        return self._new_cookies.get(name, self.request.cookies.get(self._named(name), ""))

    def _named(self, cookie: str) -> str:
        return f"__Host-{cookie}" if self._secure else cookie
