"""Exercise names in other languages, read as English. docs/strength.md explains the rules and the data."""

from app.training.languages.translation import in_english, readings

__all__ = ["in_english", "readings"]
