"""Which recordings a watch or bike computer made, and how far each kind of its files is believed."""

from dataclasses import replace

from app.training.sources import SOURCES, Precedence, precedence
from app.training.workouts import OWN_APP, Recording, Workout

# For time and heart rate, just behind a live watch and ahead of every log. A GPX has only points to add up.
_MEASURES = {"FIT": 11, "TCX": 12, "GPX": 18}
_WITHOUT_A_FILE = 19  # a row of an account's export, which may have been typed in
_BEHIND_EVERY_LOG = 100  # a watch guesses its sets, and makes up its names


def is_from_device(recording: Recording) -> bool:
    return recording.is_device_file or SOURCES[recording.source].is_watch


def is_from_watch_account(recording: Recording) -> bool:
    """Synced from a watch's service or listed in its export, where the person can correct what the file says."""
    return is_from_device(recording) and recording.app not in _MEASURES and not recording.copy_of


def has_logged_sets(recording: Recording) -> bool:
    """Sets that a person entered, and no watch guessed."""
    return bool(recording.lifts) and not recording.is_device_file


def lacks_logged_sets(workout: Workout) -> bool:
    return workout.sport == "strength" and (not workout.lifts or workout.sets_guessed)


def precedence_of(recording: Recording) -> Precedence:
    if recording.app == OWN_APP:  # a copy, and so behind the file that it was made from
        file = precedence(recording.source)
        return replace(file, measures=file.measures + 1, sets=file.sets + 1, words=file.words + 1)
    if not recording.is_device_file:
        return precedence(recording.source)
    measures = _MEASURES.get(recording.app or "", _WITHOUT_A_FILE)
    last = _BEHIND_EVERY_LOG + measures
    return Precedence(measures=measures, sets=last, words=last, body=last)
