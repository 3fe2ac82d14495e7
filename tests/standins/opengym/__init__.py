"""openGym's server, which stamps for a client that does not, and a phone that merges as the app does."""

from tests.standins.opengym.device import Device
from tests.standins.opengym.server import OpenGymServer

__all__ = ["Device", "OpenGymServer"]
