"""Getting in: making an account, signing a browser in and out, and recovering a lost account key."""

from starlette.responses import Response

from app.coach.account import joining
from app.engine.connector import Connector
from app.errors import SpotterError
from app.vault.vault import InvitationSpent
from app.web import new_keys
from app.web.new_keys import NewKeys
from app.web.pages import Page, leads_to
from app.web.refusals import Refusal
from app.web.visits import Visit

_JOINED = (
    "This invitation is used or expired, and this browser already has an account, so you need no other. "
    "Ask the host for a new one only if you want a second account."
)


async def home(visit: Visit) -> Response:
    return visit.redirect("/account" if visit.browser else "/connect")


async def pairing_form(visit: Visit) -> Response:
    invite = joining.credential_in(visit.request.query_params.get("invite", ""))
    context = await _pairing_context(visit, invite)
    if invite and context["asks_invite"]:
        return visit.refused("connect.html", Refusal(403, _JOINED) if visit.browser else InvitationSpent(), **context)
    return visit.page("connect.html", **context)


async def pair(visit: Visit) -> Response:
    invite = joining.credential_in(visit.form["invite"])
    try:
        await visit.count_attempt()
        if visit.browser and not visit.form["another"]:
            raise Refusal(409, "This browser already has an account. Open it, or tick the box to make a second one.")
        for connector in visit.services.connectors.values():
            if connector.is_invitation(invite):
                return await join_through(visit, connector, invite)
        newcomer = visit.form.read(joining.Newcomer)
        joined = await joining.join(visit.services, newcomer, await _invitation(visit, invite), visit.device)
    except SpotterError as error:
        return visit.refused("connect.html", error, **await _pairing_context(visit, invite))
    return await _welcome(visit, joined)


async def join_through(visit: Visit, connector: Connector, code: str) -> Response:
    newcomer = visit.form.read(joining.Newcomer)
    return await _welcome(visit, await joining.join_through(visit.services, newcomer, connector, code, visit.device))


async def _welcome(visit: Visit, joined: joining.Joined) -> Response:
    """Sign a new person's browser in, and show their link and account key."""
    await visit.sign_in(joined.browser)
    keys = NewKeys(
        template="welcome.html", link=joined.link, account_key=joined.account_key, held_elsewhere=joined.held_elsewhere
    )
    return await new_keys.show(visit, keys)


async def _invitation(visit: Visit, invite: str) -> str | None:
    if visit.site.open_signup:
        return invite if await visit.services.vault.is_invited(invite) else None
    if not invite:
        raise Refusal(403, "This Spotter is by invitation. Ask the host for one, and paste it here.")
    return invite


async def _pairing_context(visit: Visit, invite: str) -> dict[str, object]:
    invited = await visit.services.vault.is_invited(invite)
    return {
        "invite": invite if invited else None,
        "asks_invite": not (invited or visit.site.open_signup),
        "sources": list(visit.services.connectors),
        "inviting": [source for source, each in visit.services.connectors.items() if each.invites],
    }


async def sign_in_form(visit: Visit) -> Response:
    return visit.page("signin.html", next=_onward(visit))


async def sign_in(visit: Visit) -> Response:
    try:
        await visit.count_attempt()
        await visit.sign_in(await joining.sign_in(visit.services, visit.form["account_key"], visit.device))
    except SpotterError as error:
        return visit.refused("signin.html", error, next=_onward(visit))
    return visit.redirect(_onward(visit))


def _onward(visit: Visit) -> str:
    """The page that was asked for, with its query, if it is one of ours."""
    wanted = visit.form["next"] or visit.request.query_params.get("next") or visit.waiting_consent or ""
    return wanted if wanted.partition("?")[0] in visit.site.paths else "/account"


async def sign_out(visit: Visit) -> Response:
    await visit.sign_out()
    return visit.redirect("/signin")


async def recovery_form(visit: Visit) -> Response:
    return visit.page("recover.html", label=await _label(visit))


async def _label(visit: Visit) -> str | None:
    return await joining.label_of(visit.person) if visit.browser else None


async def recover(visit: Visit) -> Response:
    try:
        await visit.count_attempt()
        account_key = await joining.recover(visit.services, visit.form["link"], visit.form["code"])
    except SpotterError as error:
        return visit.refused("recover.html", error, label=await _label(visit))
    await visit.sign_in(await joining.sign_in(visit.services, account_key, visit.device))
    return await new_keys.show(visit, NewKeys(template="new_key.html", account_key=account_key))


PAGES = [
    Page("/", home, public=True),
    Page("/connect", pairing_form, pair, public=True),
    Page("/signin", sign_in_form, sign_in, public=True),
    Page("/signout", leads_to("/account"), sign_out, public=True),
    Page("/recover", recovery_form, recover, public=True),
]
