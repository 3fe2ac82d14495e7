"""openGym's form: a pairing code. The host runs that openGym, so a valid code also serves as an invitation."""

from functools import partial

from starlette.responses import Response

from app.coach.person import Services
from app.coach.sources.signing_in import Proof
from app.errors import SpotterError
from app.web import pairing
from app.web.connecting import ProviderPage
from app.web.forms import Form
from app.web.pages import Page
from app.web.refusals import Refusal
from app.web.visits import Visit


def proof(services: Services, form: Form) -> Proof:
    assert services.opengym
    return partial(services.opengym.sign_in, form["code"])


class OpenGymPage(ProviderPage):
    @property
    def pages(self) -> list[Page]:
        return [Page(self.path, self.form, self.submit, public=True), Page(f"{self.path}/status", self.status)]

    async def form(self, visit: Visit) -> Response:
        if visit.browser:
            return await super().form(visit)
        _require_opengym(visit)
        return visit.page("providers/opengym_newcomer.html")

    async def submit(self, visit: Visit) -> Response:
        if visit.browser:
            return await super().submit(visit)
        _require_opengym(visit)
        try:
            await visit.count_attempt()
            joined = await pairing.join_by_code(visit, visit.form["code"])
        except SpotterError as error:
            return visit.refused("providers/opengym_newcomer.html", error)
        return await pairing.welcome(visit, joined)


def _require_opengym(visit: Visit) -> None:
    if visit.services.opengym is None:
        raise Refusal(404, "openGym is switched off on this server. Only the host can switch it on.")
