"""What a page is: an address, and what answers a look at it or a post to it. Any post is safe to send twice."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.errors import SpotterError
from app.logs import report_crash
from app.web.receipts import AlreadyAnswered, KnownIds
from app.web.refusals import Refusal
from app.web.visits import Site, Visit

type Handler = Callable[[Visit], Awaitable[Response]]


@dataclass(frozen=True)
class Page:
    path: str
    get: Handler
    post: Handler | None = None
    public: bool = False  # also served to a browser that is not signed in
    upload: bool = False  # `post` calls `receive_form` itself, when it has room for the file
    deletes_account: bool = False
    known_ids: KnownIds | None = None

    def route(self, site: Site) -> Route:
        return Route(self.path, partial(self._serve, site), methods=["GET", "POST"] if self.post else ["GET"])

    async def _serve(self, site: Site, request: Request) -> Response:
        visit = Visit(site, request, self.known_ids)
        async with visit.until_answered:
            try:
                response = await self._response(visit)
            except AlreadyAnswered as repeat:
                return repeat.response
            await visit.keep_answer(response)
        return response

    async def _response(self, visit: Visit) -> Response:
        try:
            response = await self._answer(visit)
        except AlreadyAnswered:
            raise
        except SpotterError as error:
            response = visit.refused("error.html", error)
        except Exception:
            response = visit.page("error.html", 500, error=report_crash("page", self.path))
        visit.set_cookies(response)
        if visit.services.oauth and (self.public or visit.waiting_consent):
            # On the way to consent. One response with this header, and a chat takes its popup for closed.
            del response.headers["Cross-Origin-Opener-Policy"]
        return response

    async def _answer(self, visit: Visit) -> Response:
        await visit.identify()
        post = self.post if visit.request.method == "POST" else None
        if post and not self.upload:
            try:
                await visit.receive_form()  # also from a browser that this very post has signed out
            except Refusal:
                if self.public or visit.browser:
                    raise
        if not (self.public or visit.browser):
            sent_again = self.deletes_account and await visit.account_is_gone()
            return visit.page("deleted.html") if sent_again else visit.sign_in_first()
        return await (post or self.get)(visit)


def leads_to(path: str) -> Handler:
    async def redirect(visit: Visit) -> Response:
        return visit.redirect(path)

    return redirect
