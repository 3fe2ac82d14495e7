"""Telling the person of the activities that intervals.icu lists but withholds."""

from collections import Counter

from app.engine.person import Person

_CURES = {
    "strava": "Strava lets none of its activities be passed on: link the watch's own service at intervals.icu, "
    "or upload Strava's export at {upload}",
    "garmin": "Garmin's are no longer passed on: upload Garmin's export or the activities' files at {upload}",
    "other": "Their source does not let them be passed on: upload their files at {upload}",
}


def explained(person: Person, stubs: Counter[str], which: str = "") -> str:
    """How many there are, and the cure for each source."""
    cures = "; ".join(cure for source, cure in _CURES.items() if stubs[source]).format(upload=person.page("/import"))
    count = stubs.total()
    return f"intervals.icu withholds {count} {which}{'activity' if count == 1 else 'activities'}. {cures}"
