"""Telling a file's format from its first bytes, since names mislead."""

import re
from typing import Literal

type Format = Literal["zip", "gzip", "fit", "xml", "garmin_summaries"]

HEAD_BYTES = 512

# Strava puts spaces before the XML declaration, where a parser allows none.
LEADING_SPACE = re.compile(rb"(\xef\xbb\xbf|\s)*")
_XML = re.compile(rb"<(\?xml|!--|!DOCTYPE gpx|(\w+:)?(gpx|TrainingCenterDatabase)\b)")
_SUMMARIES = re.compile(rb'\[\s*\{\s*"summarizedActivitiesExport"')


class Unreadable(Exception):
    """One file cannot be read. Its text is the cause, and quotes nothing from the file."""


class NoWorkout(Exception):
    """One file is sound, but nobody did it. Its text says what it is."""


def format_of(head: bytes) -> Format | None:
    if head[8:12] == b".FIT":
        return "fit"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    letters = head.translate(None, b"\x00\xfe\xff")  # enough of UTF-16 to know it by
    start = LEADING_SPACE.sub(b"", letters, count=1)
    if _XML.match(start):
        return "xml"
    return "garmin_summaries" if _SUMMARIES.match(start) else None
