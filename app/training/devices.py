"""Which recordings a watch or bike computer made, and how far each kind of its files is believed."""

from app.training.sources import SOURCES, Precedence, precedence
from app.training.workouts import Recording

# For time and heart rate, just behind a live watch and ahead of every log. A GPX has only points to add up, and a
# row of Strava's without a file was typed in.
_MEASURES = {"FIT": 11, "Garmin": 12, "TCX": 13, "GPX": 18, "Strava": 19}
_BEHIND_EVERY_LOG = 100  # a watch guesses its sets, and makes up its names


def is_from_device(recording: Recording) -> bool:
    return recording.is_device_file or SOURCES[recording.source].is_watch


def has_logged_sets(recording: Recording) -> bool:
    """Sets that a person entered, and no watch guessed."""
    return bool(recording.lifts) and not recording.is_device_file


def precedence_of(recording: Recording) -> Precedence:
    if not (recording.is_device_file and recording.app):
        return precedence(recording.source)
    measures = _MEASURES[recording.app]
    last = _BEHIND_EVERY_LOG + measures
    return Precedence(measures=measures, sets=last, words=last, body=last)
