"""How sections make one page, and how their forms are answered."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from starlette.responses import Response

from app.coach.account import joining
from app.errors import Damaged, SpotterError
from app.records import recordings
from app.training.values import Json
from app.vault.store import PersonGone
from app.web import new_keys
from app.web.pages import Page, leads_to
from app.web.receipts import KnownIds
from app.web.visits import Visit


@dataclass(frozen=True)
class Action:
    """A form that posts to /account/SECTION/NAME. Unless `do` answers with a page, the section then says `done`."""

    name: str
    do: Callable[[Visit], Awaitable[Response | None]]
    done: str = ""
    queued: bool = True  # not for credentials: a leaked link that keeps the queue busy must not delay its own end
    deletes_account: bool = False
    known_ids: KnownIds | None = None


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    load: Callable[[Visit], Awaitable[Json]] | None = None  # its template sees this as `it`; it may say `hidden`
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class AccountPage:
    sections: Sequence[Section]

    @property
    def pages(self) -> list[Page]:
        actions = [
            Page(
                f"/account/{section.id}/{action.name}",
                leads_to("/account"),
                partial(self._act, section, action),
                deletes_account=action.deletes_account,
                known_ids=action.known_ids,
            )
            for section in self.sections
            for action in section.actions
        ]
        return [Page("/account", self._show, new_keys.saved("/account")), *actions]

    async def _show(self, visit: Visit) -> Response:
        said = visit.request.query_params.get("done")
        done = {each.id: act.done for each in self.sections for act in each.actions if said == f"{each.id}.{act.name}"}
        return visit.page("account.html", done=done, failed=None, **await self._context(visit, done))

    async def _act(self, section: Section, action: Action, visit: Visit) -> Response:
        try:
            answer = await (visit.person.queued(lambda: action.do(visit)) if action.queued else action.do(visit))
        except PersonGone:
            raise
        except SpotterError as error:
            failed = f"{section.id}.{action.name}"
            context = await self._context(visit, [section.id])
            return visit.refused("account.html", error, done={}, failed=failed, **context)
        return answer or visit.redirect(f"/account?done={section.id}.{action.name}#{section.id}")

    async def _context(self, visit: Visit, answered: Collection[str]) -> Json:
        """A section whose form has just been `answered` is never hidden."""
        sources: list[str] = []
        with suppress(Damaged):
            sources += await recordings.months(visit.person.store)
        loaded = [(section, await _loaded(section, visit)) for section in self.sections]
        return {
            "profile": await joining.readable_profile(visit.person),
            "sources": sources,
            "sections": [(section, it) for section, it in loaded if section.id in answered or not it.get("hidden")],
        }


async def _loaded(section: Section, visit: Visit) -> Json:
    """A damaged record costs only its own section, so that links can still be revoked and data exported."""
    try:
        return await section.load(visit) if section.load else {}
    except Damaged as error:
        return {"damaged": str(error)}
