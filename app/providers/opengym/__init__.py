"""openGym, as the person's own phone uses it. docs/providers/opengym.md gives the evidence for each call."""

from app.providers.opengym.provider import OpenGym

__all__ = ["OpenGym"]
