"""GPX: tracks of points, and no totals."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from app.engine.access import ImportedActivity
from app.providers.fields import between, decimal, instant, positive, text
from app.providers.files.activities.formats import NoWorkout
from app.providers.files.activities.points import TrackBuilder, measures_of
from app.providers.files.activities.sessions import RecordedSession, activities_of
from app.providers.files.activities.xml_files import Node
from app.training.activity_types import sport_of_type
from app.training.sports import Sport

_OLD_STRAVA_TYPES: dict[str, Sport] = {"1": "cycling", "9": "running"}


def read_gpx(nodes: Iterable[Node]) -> list[ImportedActivity]:
    found: list[ImportedActivity] = []
    track, about, point = TrackBuilder(), dict[str, str](), dict[str, str]()
    for node in nodes:
        match node.path[1:]:
            case ("trk", "trkseg", "trkpt", *_, name):
                point.setdefault(name, node.text)
            case ("trk", "trkseg", "trkpt"):
                _add(track, node.attributes, point)
                point = {}
            case ("trk", "trkseg"):
                track.end_segment()
            case ("trk", name):
                about[name] = node.text
            case ("trk",):
                found += _activities(track, about)
                track, about = TrackBuilder(), {}
    if not found:
        raise NoWorkout("It is a route or a track without times, not a workout that was done.")
    return found


def _add(track: TrackBuilder, attributes: Mapping[str, str], point: Mapping[str, str]) -> None:
    latitude = between(decimal(attributes.get("lat")), -90, 90)
    longitude = between(decimal(attributes.get("lon")), -180, 180)
    # Indoors, and before a fix, some devices write 0, 0.
    if latitude is not None and longitude is not None and (latitude or longitude):
        track.move_to((latitude, longitude))
    if time := instant(point.get("time")):
        heart_rate = positive(decimal(point.get("hr") or point.get("heartrate")))
        track.add(time.timestamp(), heart_rate, decimal(point.get("power")))


def _activities(track: TrackBuilder, about: Mapping[str, str]) -> list[ImportedActivity]:
    measures = replace(measures_of(track.points), name=text(about.get("name")))
    if not measures.duration_s:
        return []
    word = about.get("type", "")
    session = RecordedSession(
        start=datetime.fromtimestamp(track.points[0].time, UTC),
        sport=_OLD_STRAVA_TYPES.get(word) or sport_of_type(word) or "other",
        measures=measures,
    )
    return activities_of("GPX", [session])
