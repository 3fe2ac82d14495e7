"""The page of every app: its form, a code, a wait, a question, and the outcome."""

from dataclasses import dataclass, replace

from starlette.responses import Response

from app.coach.connections.status import ConnectionStatus, status_of
from app.engine import signing_in, sync
from app.engine.connections import CONNECTIONS, SwitchedOff
from app.engine.connector import Connector
from app.engine.person import Person
from app.engine.signing_in import SignInAttempt
from app.errors import SpotterError
from app.records.recordings import Coverage, coverage
from app.training.sources import Source
from app.training.values import value
from app.web import pairing
from app.web.forms import Form
from app.web.pages import Page, leads_to
from app.web.refusals import Refusal
from app.web.visits import Visit

_STAGE_TEMPLATES = {"working": "signing_in.html", "code": "code.html", "other_account": "other_account.html"}


@value
class AppCard:
    """A connection as the pages show it."""

    status: ConnectionStatus
    coverage: Coverage
    switched_off: bool


@dataclass(frozen=True)
class AppPage:
    """Its form is templates/providers/<source>.html, and <source>_newcomer.html for an app that `invites`."""

    connector: Connector

    @property
    def source(self) -> Source:
        return self.connector.source

    @property
    def path(self) -> str:
        return f"/connect/{self.source}"

    @property
    def pages(self) -> list[Page]:
        pages = [
            Page(self.path, self.form, self.submit, public=self.connector.invites, known_ids=self._connection_ids),
            Page(f"{self.path}/status", self.status),
        ]
        if self.connector.allow_writes:
            pages.append(Page(f"{self.path}/writes", leads_to(self.path), self.switch_writes))
        return pages

    async def form(self, visit: Visit) -> Response:
        """The form, unless a sign-in is half done: phones reload the page while people fetch their code."""
        self._require_on(visit)
        if not visit.browser and "member" in visit.request.query_params:
            return visit.sign_in_first()
        if not visit.browser:
            return visit.page(f"providers/{self.source}_newcomer.html")
        attempt = await self._attempt(visit)
        return await self._show(visit, attempt if attempt and attempt.stage != "failed" else None)

    async def status(self, visit: Visit) -> Response:
        self._require_on(visit)
        if attempt := await self._attempt(visit):
            return await self._show(visit, attempt)
        card = await card_of(visit.person, self.source)
        if card.status.state not in ("connected", "importing", "failing"):
            return visit.redirect(self.path)
        return visit.page("connected.html", source=self.source, card=card)

    async def submit(self, visit: Visit) -> Response:
        self._require_on(visit)
        if not visit.browser:  # a member's form, if its sign-in has ended since, must not make a second account
            return visit.sign_in_first() if visit.form["member"] else await self._join(visit)
        if visit.form["answer"] == "cancel":
            await signing_in.cancel(visit.person, self.source)
            return visit.redirect(self.path)
        try:
            await self._advance(visit)
        except SpotterError as error:
            return await self._show(visit, await self._attempt(visit), error)
        attempt = await self._attempt(visit)
        if attempt and attempt.stage == "failed" and not attempt.refused:
            return await self._show(visit, attempt)  # the app's own failure, which is worth sending again
        return visit.redirect(f"{self.path}/status")  # where a reload costs no password, code or try

    async def switch_writes(self, visit: Visit) -> Response:
        assert self.connector.allow_writes
        await self.connector.allow_writes(visit.person, visit.form["writes"] == "on")
        return visit.redirect(f"{self.path}#writes")

    async def _connection_ids(self, person: Person) -> set[str]:
        """Disconnecting changes the id."""
        held = (await person.store.read(CONNECTIONS)).get(self.source)
        return {held.id} if held and held.state == "connected" else set()

    async def _join(self, visit: Visit) -> Response:
        try:
            await visit.count_attempt()
            return await pairing.join_through(visit, self.connector, visit.form["code"])
        except SpotterError as error:
            return visit.refused(f"providers/{self.source}_newcomer.html", error)

    async def _advance(self, visit: Visit) -> None:
        form = visit.form
        if form["answer"] == "replace":
            return await signing_in.replace_account(visit.person, self.source)
        await visit.count_attempt()
        if self._is_second_step(form, await self._attempt(visit)):
            return await signing_in.send_code(visit.person, self.source, form["code"])
        fields = {name: form.exactly(name) if name == "password" else form[name] for name in form.fields}
        return await signing_in.begin(visit.person, self.source, fields)

    def _is_second_step(self, form: Form, waiting: SignInAttempt | None) -> bool:
        if not self.connector.asks_for_code or "code" not in form.fields:
            return False
        alone = not any(form[name] for name in form.fields if name not in ("code", "csrf"))
        return alone or bool(form["code"] and waiting and waiting.challenge)

    def _require_on(self, visit: Visit) -> None:
        if self.source not in visit.services.connectors:
            raise Refusal(404, str(SwitchedOff(self.source)))

    async def _attempt(self, visit: Visit) -> SignInAttempt | None:
        return await signing_in.attempt_at(visit.person, self.source)

    async def _show(self, visit: Visit, attempt: SignInAttempt | None, error: SpotterError | None = None) -> Response:
        template = _STAGE_TEMPLATES.get(attempt.stage if attempt else "", f"providers/{self.source}.html")
        context = {
            "source": self.source,
            "attempt": attempt,
            "connector": self.connector,
            "connection": await status_of(visit.person, self.source),
            "workouts": (await coverage(visit.person.store, self.source)).workouts,
            "typed": Form(attempt.typed) if attempt and not visit.form["email"] else visit.form,
        }
        if attempt and attempt.problem and not error:
            # 424 and not 503: Spotter itself is well, and some proxies replace the page of a 5xx.
            error = Refusal(400 if attempt.refused else 424, attempt.problem)
        if error:
            return visit.refused(template, error, **context)
        return visit.page(template, 409 if attempt and attempt.stage == "other_account" else 200, **context)


async def card_of(person: Person, source: Source) -> AppCard:
    """Someone who is watching a first import keeps it going."""
    status, on = await status_of(person, source), source in person.services.connectors
    if on and (status.state == "importing" or (status.state == "connected" and not status.last_sync)):
        await sync.start(person, source)
        status = replace(status, state="importing")
    return AppCard(status=status, coverage=await coverage(person.store, source), switched_off=not on)


async def apps(visit: Visit) -> Response:
    cards = [await card_of(visit.person, source) for source in visit.services.connectors]
    return visit.page("apps.html", cards=cards, imported=(await coverage(visit.person.store, "import")).workouts)
