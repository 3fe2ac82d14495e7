"""The page where a person lets a chat in. It always asks, and only their answer leads to the client's address."""

from typing import Literal

from starlette.responses import Response

from app.coach.account import joining
from app.engine.arguments import Arguments
from app.errors import BadInput
from app.vault import grants
from app.vault.tokens import GrantScope
from app.web.oauth.authorization import AuthorizationRequest, read_request
from app.web.oauth.parameters import OAuthError
from app.web.pages import Page
from app.web.rendering import POLICY_WITHOUT_FORM_ACTION
from app.web.visits import CONSENT_PATH, Visit


class Consent(Arguments):
    decision: Literal["allow", "deny"]
    read_only: bool = False


async def serve(visit: Visit) -> Response:
    posted = visit.request.method == "POST"
    pairs = visit.form.fields.items() if posted else visit.request.query_params.multi_items()
    try:
        request = read_request(visit.services, pairs)
    except (BadInput, OAuthError) as error:  # never a redirect, or anyone could send people anywhere through us
        return visit.refused("consent_refused.html", error)
    if not visit.browser:
        visit.keep_consent_request(request.query)
        return visit.sign_in_first(visit.waiting_consent)
    response = await (_answer(visit, request) if posted else _ask(visit, request))
    # Browsers apply `form-action` to every redirect after the post, and a chat's callback redirects again.
    response.headers["Content-Security-Policy"] = POLICY_WITHOUT_FORM_ACTION
    return response


async def _ask(visit: Visit, request: AuthorizationRequest, status: int = 200, error: str | None = None) -> Response:
    return visit.page(
        "consent.html",
        status,
        error=error,
        request=request,
        here=f"{CONSENT_PATH}?{request.query}",
        person_id=visit.person.store.person_id,
        name=(await joining.readable_profile(visit.person)).name,
    )


async def _answer(visit: Visit, request: AuthorizationRequest) -> Response:
    consent, store = visit.form.read(Consent), visit.person.store
    if consent.decision == "deny":
        outcome = {"error": "access_denied"}
    elif visit.form["person"] not in ("", store.person_id):
        changed = "This browser has since signed in to another account, so nothing was allowed. Check whose it is."
        return await _ask(visit, request, 409, changed)
    else:
        scope: GrantScope = "read" if consent.read_only or request.read_only else "read write"
        code = await grants.create(visit.services.vault, store, request.grant_name, scope, request.code_request)
        outcome = {"code": code}
    visit.keep_consent_request("")
    return visit.redirect(request.answer(visit.services, **outcome))


PAGE = Page(CONSENT_PATH, serve, serve, public=True)
