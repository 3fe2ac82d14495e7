"""Fitbod's form: an email address and password, or a refresh token."""

from functools import partial

from app.coach.person import Services
from app.coach.signing_in import Proof
from app.web.forms import Form


def proof(services: Services, form: Form) -> Proof:
    assert services.fitbod
    if "refresh_token" in form.fields and (form["refresh_token"] or not form["email"]):
        return partial(services.fitbod.sign_in_with_token, form["refresh_token"])
    return partial(services.fitbod.sign_in, form["email"], form.exactly("password"))
