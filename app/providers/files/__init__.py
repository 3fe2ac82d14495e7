"""The CSV exports of Fitbod, Strong and Hevy, as the apps write them and as spreadsheets save them again."""

from app.providers.files.export import read_export
from app.providers.files.refusals import UnitNeeded

__all__ = ["UnitNeeded", "read_export"]
