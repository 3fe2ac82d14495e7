"""Fitbod's form: an email address and password, or a refresh token. And its switch for writes."""

from functools import partial

from starlette.responses import Response

from app.coach.fitbod import permission
from app.coach.person import Services
from app.coach.sources.signing_in import Proof
from app.web.forms import Form
from app.web.pages import Page, leads_to
from app.web.visits import Visit


def proof(services: Services, form: Form) -> Proof:
    assert services.fitbod
    if "refresh_token" in form.fields and (form["refresh_token"] or not form["email"]):
        return partial(services.fitbod.sign_in_with_token, form["refresh_token"])
    return partial(services.fitbod.sign_in, form["email"], form.exactly("password"))


async def _switch_writes(visit: Visit) -> Response:
    await permission.allow(visit.person, visit.form["writes"] == "on")
    return visit.redirect("/connect/fitbod#writes")


PAGES = [Page("/connect/fitbod/writes", leads_to("/connect/fitbod"), _switch_writes)]
