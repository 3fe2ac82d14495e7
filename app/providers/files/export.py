"""From an uploaded file to recordings: all of them, or none."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from app.errors import BadInput
from app.providers.files import fitbod, hevy, strong
from app.providers.files.dates import Dates
from app.providers.files.drafts import Draft
from app.providers.files.encoding import decode
from app.providers.files.header import App, find_header
from app.providers.files.refusals import EXPORT_AGAIN, SPLIT_IT
from app.providers.files.table import Row, Table
from app.training.sports import sport_of_exercises
from app.training.units import WeightUnit
from app.training.values import value
from app.training.workouts import Recording

MAX_SETS = 500_000
MAX_WORKOUTS = 50_000

# Each adds a row to its workout, and says how many sets or rests the row stood for.
_READERS: dict[App, Callable[[Row, Draft], int]] = {
    "Fitbod": fitbod.read_row,
    "Strong": strong.read_row,
    "Hevy": hevy.read_row,
}


@value
class Export:
    app: str  # "Fitbod", "Strong" or "Hevy"
    recordings: tuple[Recording, ...]  # oldest first


def read_export(data: bytes, unit: WeightUnit | None) -> Export:
    """Read a whole export. `unit` counts only where the file states none; with `lb`, such distances are miles.

    Raises UnitNeeded if it would count and is None, and BadInput for whatever is ambiguous or impossible.
    """
    text = decode(data)
    header = find_header(text)
    table = (fitbod.FitbodTable if header.app == "Fitbod" else Table)(text, header, unit)
    dates = Dates(_date_cells(table))
    drafts = _gather(table, dates)
    if not drafts:
        raise BadInput(f"This {header.app} export has a header and no workouts. Log one in the app, and export again.")
    return Export(app=header.app, recordings=tuple(_recordings(header.app, drafts, dates)))


def _date_cells(table: Table) -> set[str]:
    cells: set[str] = set()
    for row in table:
        cells.update((row.cell("start"), row.cell("end")))
        _check_size(workouts=len(cells) // 2)
    return cells


def _gather(table: Table, dates: Dates) -> dict[datetime, Draft]:
    """Rows by their start. Equal rows are equal sets, so none is ever dropped as a repeat."""
    read_row = _READERS[table.header.app]
    starts: dict[str, datetime] = {}
    drafts: dict[datetime, Draft] = {}
    sets = 0
    for row in table:
        cell = row.cell("start")
        if cell not in starts:
            starts[cell] = _start(table.header.app, row, dates)
        if (draft := drafts.get(starts[cell])) is None:
            draft = drafts[starts[cell]] = Draft(row)
        draft.describe(row)
        sets += read_row(row, draft)
        _check_size(workouts=len(drafts), sets=sets)
    return drafts


def _check_size(workouts: int, sets: int = 0) -> None:
    if sets > MAX_SETS or workouts > MAX_WORKOUTS:
        raise BadInput(f"The file has more than {MAX_SETS:,} sets or {MAX_WORKOUTS:,} workouts. {SPLIT_IT}")


def _start(app: App, row: Row, dates: Dates) -> datetime:
    """An instant for Fitbod, and a wall-clock time for the others."""
    start = dates.read(row, "start")
    if app != "Fitbod":
        return start.replace(tzinfo=None)
    if start.tzinfo is None:
        raise row.refusal("start", "the time has lost its +0000, so it could be UTC or local time", EXPORT_AGAIN)
    return start.astimezone(UTC)


def _recordings(app: App, drafts: dict[datetime, Draft], dates: Dates) -> Iterator[Recording]:
    seen: Counter[str] = Counter()
    for start in sorted(drafts):
        # Spreadsheets drop seconds, so a key has none. Later workouts of the same minute are numbered.
        minute = f"{app.lower()}:{start:%Y-%m-%dT%H:%M}"
        seen[minute] += 1
        key = minute if seen[minute] == 1 else f"{minute}#{seen[minute]}"
        draft = drafts[start]
        yield _recording(app, key, start, draft, draft.duration_s or _until_end(draft.first, start, dates))


def _until_end(row: Row, start: datetime, dates: Dates) -> float | None:
    if not row.cell("end"):
        return None
    seconds = (dates.read(row, "end").replace(tzinfo=None) - start).total_seconds()
    # When the clocks go back, a real workout can end up to an hour "before" it began.
    if seconds < -3600:
        raise row.refusal("end", "the workout ends before it starts")
    return seconds if seconds > 0 else None


def _recording(app: App, key: str, start: datetime, draft: Draft, duration_s: float | None) -> Recording:
    lifts = tuple(lift.finish() for lift in draft.lifts.values() if lift.sets or lift.notes)
    sport = sport_of_exercises(lifts)
    # A watch times the run itself, not how long the app was open.
    cardio = [] if sport == "strength" else [each for lift in lifts for each in lift.sets]
    return Recording(
        source="import",
        app=app,
        key=key,
        sport=sport,
        instant=start if start.tzinfo else None,
        day=None if start.tzinfo else start.date(),
        clock=None if start.tzinfo else start.time(),
        name=draft.name,
        notes=draft.notes,
        duration_s=sum(each.seconds or 0 for each in cardio) or duration_s,
        distance_m=sum(each.distance_m or 0 for each in cardio) or None,
        lifts=lifts,
    )
