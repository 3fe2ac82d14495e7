"""Garmin's form: an email address and password, or the tokens of `spotter garmin-login`."""

from functools import partial
from typing import cast

from app.coach.person import Services
from app.coach.signing_in import Proof
from app.providers.garmin import DOMAINS, Domain
from app.web.forms import Form


def proof(services: Services, form: Form) -> Proof:
    assert services.garmin
    domain = cast(Domain, form["domain"] or DOMAINS[0])  # the provider refuses any other
    if "tokens" in form.fields and (form["tokens"] or not form["email"]):
        return partial(services.garmin.sign_in_with_tokens, form["tokens"], domain)
    return partial(services.garmin.sign_in, form["email"], form.exactly("password"), domain)
