"""Files that look like an export of sets and are none, and what to upload instead."""

import re
from collections.abc import Iterable

from app.errors import BadInput
from app.providers.files.refusals import FROM_A_WATCH

_STRAVA_FILE = re.compile(r'[,;\t]"?activities/\d+\.(fit|gpx|tcx)', re.IGNORECASE)  # the same in every language
_STRAVA_LIST = (
    "This is activities.csv from Strava's export, which only lists the workouts. "
    "Upload the whole ZIP file that Strava sent, without unpacking it."
)
_OWN_WORKOUTS = (
    "This is Spotter's list of workouts, which has no sets and cannot be imported. Upload spotter.json "
    "(Download everything) to bring back every workout, or spotter-sets.csv (Download every set) for the lifting alone."
)


def refuse_lists(normalized_names: Iterable[str]) -> None:
    names = set(normalized_names)
    if names >= {"workoutid", "sport", "workingsets"} and "exercise" not in names:
        raise BadInput(_OWN_WORKOUTS)
    if names >= {"activityid", "activitydate"}:
        raise BadInput(_STRAVA_LIST)


def unknown_file(text: str) -> BadInput:
    if _STRAVA_FILE.search(text):
        return BadInput(_STRAVA_LIST)
    return BadInput(
        "This is not a workout export from Fitbod, Strong or Hevy, nor Spotter's own sets: no header row has the "
        "column isWarmup (Fitbod), Set Order (Strong), exercise_title (Hevy) or workout_id (Spotter). "
        f"Upload the CSV file of one of these apps, with its header row. {FROM_A_WATCH}"
    )
