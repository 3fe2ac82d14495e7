"""Every source of data: what it is called, what it can take, and how far it is believed. A provider is a row here."""

from collections.abc import Mapping

from app.training.values import value

# A key of SOURCES. It is plain text, because what a newer release has stored may name a source that this one lacks.
type Source = str


@value
class Precedence:
    """Where sources disagree, the one with the lowest figure is believed."""

    measures: int  # a workout's start, duration, distance and heart rate
    sets: int
    words: int  # a workout's name, notes and RPE. This source also gives the workout its id
    body: int  # weigh-ins, sleep, and what a device says of fitness


@value
class SourceInfo:
    title: str
    precedence: Precedence
    offers: str | None = None  # what connecting it brings. None for a source that is no provider
    takes_writes: bool = False  # it can be the `to` of a write
    takes_plans: bool = False  # the plan can be published there
    plans_note: str | None = None  # what must be said whenever it is
    passes_plans_to: Source | None = None  # another such app, to which the person may have linked it
    unofficial: bool = False  # a write is previewed first, and an edit goes there only if it is named
    is_watch: bool = False  # it brings what a watch measured: workouts, sleep and HRV
    counts_sets: bool = False  # a workout's detail may hold the sets that the watch counted


SOURCES: dict[Source, SourceInfo] = {
    "fitbod": SourceInfo(
        title="Fitbod",
        precedence=Precedence(measures=40, sets=20, words=30, body=40),
        offers="Your lifting log",
        takes_writes=True,
        unofficial=True,
    ),
    "garmin": SourceInfo(
        title="Garmin",
        precedence=Precedence(measures=10, sets=50, words=40, body=20),
        offers="Runs, rides, sleep and recovery",
        takes_writes=True,
        takes_plans=True,
        unofficial=True,
        is_watch=True,
        counts_sets=True,
    ),
    "opengym": SourceInfo(
        title="openGym",
        precedence=Precedence(measures=30, sets=10, words=20, body=30),
        offers="Your lifting log",
        takes_writes=True,
        takes_plans=True,
    ),
    "intervals": SourceInfo(
        title="intervals.icu",
        precedence=Precedence(measures=15, sets=60, words=45, body=25),
        offers="Coros, Polar, Suunto and other watches",
        takes_plans=True,
        plans_note="At intervals.icu a workout is on the calendar, and that is all that is known. It passes on the "
        "next 7 days to a device only if the person has switched that on there, and never to a Polar.",
        passes_plans_to="garmin",
        is_watch=True,
    ),
    "spotter": SourceInfo(
        title="Spotter", precedence=Precedence(measures=20, sets=30, words=10, body=10), takes_writes=True
    ),
    "import": SourceInfo(title="imported files", precedence=Precedence(measures=50, sets=40, words=50, body=50)),
}

# Writes go to this app unless the person chooses otherwise. It is also the one with routines and a schedule.
GYM_APP: Source = "opengym"


def title(source: Source) -> str:
    return SOURCES[source].title if source in SOURCES else source


def precedence(source: Source) -> Precedence:
    return SOURCES[source].precedence


def known_only[T](by_source: Mapping[Source, T]) -> dict[Source, T]:
    """For reading what is stored by source. A write must keep the others."""
    return {source: each for source, each in by_source.items() if source in SOURCES}


def providers() -> list[Source]:
    return [source for source, info in SOURCES.items() if info.offers]


def write_targets() -> list[Source]:
    """Spotter itself first."""
    return sorted((each for each in SOURCES if SOURCES[each].takes_writes), key=lambda each: precedence(each).words)


def publish_targets() -> list[Source]:
    return [source for source, info in SOURCES.items() if info.takes_plans]
