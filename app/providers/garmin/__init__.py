"""Garmin Connect, through the sign-in that its own apps use. docs/providers/garmin.md has the evidence."""

from app.providers.garmin.hosts import DEFAULT_URL, DOMAINS, Domain
from app.providers.garmin.library import DEFAULT_STRATEGIES, STRATEGIES
from app.providers.garmin.provider import Garmin
from app.providers.garmin.signin import CodeNeeded

__all__ = ["DEFAULT_STRATEGIES", "DEFAULT_URL", "DOMAINS", "STRATEGIES", "CodeNeeded", "Domain", "Garmin"]
