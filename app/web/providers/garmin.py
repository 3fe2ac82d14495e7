"""Garmin's form: an email address and password, the tokens of `spotter garmin-login`, or a Personal API key."""

from functools import partial
from typing import cast

from app.coach.person import Services
from app.coach.sources.signing_in import Proof
from app.providers.garmin import DOMAINS, Domain
from app.web.forms import Form


def proof(services: Services, form: Form) -> Proof:
    assert services.garmin
    domain = cast(Domain, form["domain"] or DOMAINS[0])  # the provider refuses any other
    if "api_key" in form.fields and (form["api_key"] or not (form["email"] or form["tokens"])):
        return partial(services.garmin.sign_in_with_key, form["api_key"])
    if "tokens" in form.fields and (form["tokens"] or not form["email"]):
        return partial(services.garmin.sign_in_with_tokens, form["tokens"], domain)
    return partial(services.garmin.sign_in, form["email"], form.exactly("password"), domain)
