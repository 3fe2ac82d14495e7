"""TCX: laps with totals, and their points."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from app.engine.access import ImportedActivity
from app.providers.fields import decimal, instant, positive
from app.providers.files.activities.formats import NoWorkout, Unreadable
from app.providers.files.activities.points import TrackBuilder, measures_of
from app.providers.files.activities.sessions import NOTHING_RECORDED, RecordedSession, activities_of, combined, lap_of
from app.providers.files.activities.xml_files import Node
from app.training.endurance.detail import Lap
from app.training.sports import Sport
from app.training.values import overlaid
from app.training.workouts import Measures

_SPORTS: dict[str, Sport] = {"running": "running", "biking": "cycling"}
_LAPS = ("lap", "transition")


def read_tcx(nodes: Iterable[Node]) -> list[ImportedActivity]:
    found: list[ImportedActivity] = []
    sessions: list[RecordedSession] = []
    reader, has_activity = _SessionReader(), False
    for node in nodes:
        if "activities" not in node.path:  # a course has laps and points too
            continue
        name = node.path[-1]
        reader.read(node)
        if name in ("activity", "transition"):
            sport = _SPORTS.get(node.attributes.get("Sport", "").lower(), "other") if name == "activity" else None
            sessions += reader.finish(sport)
            reader, has_activity = _SessionReader(), True
        if name == "multisportsession" or (name == "activity" and "multisportsession" not in node.path):
            found += activities_of("TCX", sessions)
            sessions = []
    if not found and has_activity:
        raise Unreadable(NOTHING_RECORDED)
    if not found:
        raise NoWorkout("It is a course or a planned workout, not one that was done.")
    return found


class _SessionReader:
    def __init__(self) -> None:
        self._track = TrackBuilder()
        self._starts: list[str] = []
        self._totals: list[Measures] = []
        self._laps: list[Lap] = []
        self._lap: dict[str, str] = {}
        self._point: dict[str, str] = {}

    def read(self, node: Node) -> None:
        *_, parent, name = node.path
        if name == "trackpoint":
            self._end_point()
        elif name in _LAPS:
            self._starts.append(node.attributes.get("StartTime", ""))
            self._end_lap()
        else:
            fields = self._point if "trackpoint" in node.path else self._lap
            fields.setdefault(parent if name == "value" else name, node.text)

    def finish(self, sport: Sport | None) -> list[RecordedSession]:
        """None without a start. The activity's `Id` is none, since it may be cut to the minute."""
        start = next(filter(None, map(instant, self._starts)), None)
        if start is None and self._track.points:
            start = datetime.fromtimestamp(self._track.points[0].time, UTC)
        if start is None:
            return []
        measures = overlaid(measures_of(self._track.points), combined(self._totals))
        return [RecordedSession(start=start, sport=sport, measures=measures, laps=tuple(self._laps))]

    def _end_point(self) -> None:
        point, self._point = self._point, {}
        self._track.read_odometer(_measure(point, "distancemeters"))
        if time := instant(point.get("time")):
            self._track.add(time.timestamp(), _measure(point, "heartratebpm"), decimal(point.get("watts")))

    def _end_lap(self) -> None:
        lap, self._lap = self._lap, {}
        totals = Measures(
            duration_s=_measure(lap, "totaltimeseconds"),
            distance_m=_measure(lap, "distancemeters"),
            calories=_measure(lap, "calories"),
            avg_hr=_measure(lap, "averageheartratebpm"),
            max_hr=_measure(lap, "maximumheartratebpm"),
        )
        self._totals.append(totals)
        self._laps.append(replace(lap_of(totals), kind="rest" if lap.get("intensity") == "Resting" else None))


def _measure(fields: dict[str, str], name: str) -> float | None:
    return positive(decimal(fields.get(name)))
