"""Fitbod, through the private API of its phone app. docs/providers/fitbod.md gives the evidence for each call."""

from app.providers.fitbod.edge import DEFAULT_USER_AGENT, Pace
from app.providers.fitbod.provider import Fitbod

__all__ = ["DEFAULT_USER_AGENT", "Fitbod", "Pace"]
