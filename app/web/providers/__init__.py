"""Each provider's page: a module here that reads its form, and a template of the same name in templates/providers/."""

from app.web.connecting import ProviderPage
from app.web.providers import fitbod, garmin, opengym

PROVIDER_PAGES = [
    ProviderPage("fitbod", fitbod.proof),
    ProviderPage("garmin", garmin.proof),
    opengym.OpenGymPage("opengym", opengym.proof),
]
