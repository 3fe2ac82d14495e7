"""The steps that every provider's page shares: the form, a code, a wait, a question, and the outcome."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.responses import Response

from app.coach.person import Person, Services
from app.coach.sources import signing_in, status, sync
from app.coach.sources.connections import TITLES
from app.coach.sources.signing_in import Attempt, Proof
from app.coach.workouts import recordings
from app.errors import SpotterError
from app.training.values import Json
from app.training.workouts import Source
from app.web.forms import Form
from app.web.pages import Page
from app.web.refusals import Refusal
from app.web.visits import Visit

_KEPT_FIELDS = ("email", "domain")
_STAGE_TEMPLATES = {"working": "signing_in.html", "code": "code.html", "other_account": "other_account.html"}


@dataclass(frozen=True)
class ProviderPage:
    source: Source
    proof: Callable[[Services, Form], Proof]

    @property
    def path(self) -> str:
        return f"/connect/{self.source}"

    @property
    def pages(self) -> list[Page]:
        return [Page(self.path, self.form, self.submit), Page(f"{self.path}/status", self.status)]

    async def form(self, visit: Visit) -> Response:
        """The form, unless a sign-in is half done: phones reload the page while people fetch their code."""
        attempt = await self._attempt(visit)
        return await self._show(visit, attempt if attempt and attempt.stage != "failed" else None)

    async def status(self, visit: Visit) -> Response:
        if attempt := await self._attempt(visit):
            return await self._show(visit, attempt)
        state = await progress_of(visit.person, self.source)
        if state["state"] not in ("connected", "importing", "failing"):
            return visit.redirect(self.path)
        return visit.page("connected.html", source=self.source, state=state)

    async def submit(self, visit: Visit) -> Response:
        waiting = await self._attempt(visit)
        if visit.form["answer"] == "cancel":
            await signing_in.cancel(visit.person, self.source)
            return visit.redirect(self.path)
        try:
            await self._advance(visit, waiting)
        except SpotterError as error:
            return await self._show(visit, await self._attempt(visit), error)
        attempt = await self._attempt(visit)
        if attempt is None or attempt.stage == "working":
            return visit.redirect(f"{self.path}/status")
        return await self._show(visit, attempt)

    async def _advance(self, visit: Visit, waiting: Attempt | None) -> None:
        form = visit.form
        if form["answer"] == "replace":
            return await signing_in.replace_account(visit.person, self.source)
        await visit.count_attempt()
        if self._answers_challenge(form, waiting):
            return await signing_in.send_code(visit.person, form["code"])
        typed = {name: form[name][:254] for name in _KEPT_FIELDS if form[name]}
        return await signing_in.begin(visit.person, self.source, self.proof(visit.services, form), typed)

    def _answers_challenge(self, form: Form, waiting: Attempt | None) -> bool:
        """Whether `code` is the second step of a sign-in. Only Garmin has one."""
        if self.source != "garmin" or "code" not in form.fields:
            return False
        alone = not any(form[name] for name in form.fields if name not in ("code", "csrf"))
        return alone or bool(form["code"] and waiting and waiting.challenge)

    async def _attempt(self, visit: Visit) -> Attempt | None:
        if self.source not in visit.services.sources:
            raise Refusal(404, f"{TITLES[self.source]} is switched off on this server. Only the host can switch it on.")
        return await signing_in.attempt_at(visit.person, self.source)

    async def _show(self, visit: Visit, attempt: Attempt | None, error: SpotterError | None = None) -> Response:
        template = _STAGE_TEMPLATES.get(attempt.stage if attempt else "", f"providers/{self.source}.html")
        context = {
            "source": self.source,
            "attempt": attempt,
            "garmin_api_keys": bool(visit.services.garmin and visit.services.garmin.takes_api_keys),
            "state": await status.state_of(visit.person, self.source),
            "typed": Form(attempt.typed) if attempt and not visit.form["email"] else visit.form,
        }
        if attempt and attempt.problem and not error:
            # 424 and not 503: Spotter itself is well, and some proxies replace the page of a 5xx.
            error = Refusal(400 if attempt.refused else 424, attempt.problem)
        if error:
            return visit.refused(template, error, **context)
        return visit.page(template, 409 if attempt and attempt.stage == "other_account" else 200, **context)


async def progress_of(person: Person, source: Source) -> Json:
    """A connection's state for a page. Someone who is watching a first import keeps it going."""
    state = await status.state_of(person, source)
    if state["state"] == "importing" or (state["state"] == "connected" and not state["last_sync"]):
        await sync.start(person, source)
        return state | {"state": "importing"}
    return state


async def apps(visit: Visit) -> Response:
    states = [await progress_of(visit.person, source) for source in visit.services.sources]
    imported = await recordings.coverage(visit.person.store, "import")
    return visit.page("apps.html", states=states, imported=imported["workouts"])
