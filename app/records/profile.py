"""The athlete's profile."""

from app.training.profile import Profile
from app.vault.records import Record

PROFILE = Record("profile", Profile)
