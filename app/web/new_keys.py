"""The page that shows a new link or account key, to the browser that made it, until the person has saved it."""

from contextlib import suppress
from dataclasses import field, replace
from typing import Literal

from pydantic import TypeAdapter
from starlette.responses import Response

from app.coach.account import joining
from app.errors import Unavailable
from app.training.ids import new_id
from app.training.sources import Source
from app.training.values import value
from app.vault import browsers
from app.vault.credentials import LINK_KINDS
from app.vault.sealing import digest
from app.web.pages import Handler, Page
from app.web.visits import NEW_KEYS_PATH, Visit


@value
class NewKeys:
    template: Literal["welcome.html", "new_key.html", "new_link.html"]
    link: str | None = field(default=None, repr=False)
    account_key: str | None = field(default=None, repr=False)
    replaced: bool = False  # the link took another's place
    held_elsewhere: Source | None = None  # the app that they joined through, if another account has it


_JSON = TypeAdapter(NewKeys)


async def show(visit: Visit, keys: NewKeys) -> Response:
    """The answer to a post that has made these."""
    assert visit.post
    visit.post.made_keys, id = True, new_id("keys")
    with suppress(Unavailable):
        if await browsers.keep_unsaved(visit.services.vault, visit.sign_in_cookie, id, _JSON.dump_json(keys)):
            return visit.redirect(f"{NEW_KEYS_PATH}?id={id}")
    return await _page(visit, id, keys)  # they could not be kept, so this is the only chance to see them


def saved(onward: str) -> Handler:
    """For the button that says so. A script names no id, and means all."""

    async def forget(visit: Visit) -> Response:
        ids = [id for id in visit.unsaved if visit.form["id"] in ("", id)]
        await browsers.forget_unsaved(visit.services.vault, visit.sign_in_cookie, ids)
        return visit.redirect((visit.form["to_consent"] and visit.waiting_consent) or onward)

    return forget


async def _show_again(visit: Visit) -> Response:
    id = visit.request.query_params.get("id", "")
    if id in visit.unsaved:
        keys = await _still_working(visit, _JSON.validate_json(visit.unsaved[id]))
        if keys.link or keys.account_key:
            return await _page(visit, id, keys)
        await browsers.forget_unsaved(visit.services.vault, visit.sign_in_cookie, [id])
        del visit.unsaved[id]
    return visit.page("keys_gone.html")


async def _still_working(visit: Visit, keys: NewKeys) -> NewKeys:
    held = await visit.services.vault.credentials_of(visit.person.store, (*LINK_KINDS, "account"))

    def working(shown: str | None) -> str | None:
        return shown if shown and digest(shown.rpartition("/")[2]) in {each.digest for each in held} else None

    return replace(keys, link=working(keys.link), account_key=working(keys.account_key))


async def _page(visit: Visit, id: str, keys: NewKeys) -> Response:
    name, label = (await joining.readable_profile(visit.person)).name, await joining.label_of(visit.person)
    return visit.page(keys.template, id=id, new=keys, name=name, label=label, unsaved=None)


PAGE = Page(NEW_KEYS_PATH, _show_again, saved("/account#links"))
