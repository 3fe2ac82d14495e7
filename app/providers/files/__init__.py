"""The CSV exports of Fitbod, Strong, Hevy and Spotter, as they are written and as spreadsheets save them again."""

from app.providers.files.export import read_export
from app.providers.files.refusals import UnitNeeded

__all__ = ["UnitNeeded", "read_export"]
