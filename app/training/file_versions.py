"""One workout from the versions that several activity files have of it: the watch's own, an export's, a cut-off one."""

from collections.abc import Sequence
from dataclasses import fields, replace

from app.training.endurance.detail import Detail
from app.training.values import value
from app.training.workouts import Measures, Recording

_FIGURES = tuple(each.name for each in fields(Measures) if each.name != "name")


@value
class FileVersion:
    recording: Recording
    detail: Detail = Detail()
    cut_off: bool = False


def combine(versions: Sequence[FileVersion]) -> FileVersion:
    """The one that knows most, with its gaps filled from the others. The last of `versions` wins a tie."""
    if len(versions) == 1:
        return versions[0]
    best, *others = sorted(versions, key=_knowledge)[::-1]
    recording, detail = best.recording, best.detail
    for other in others:
        if not other.cut_off:  # its figures are of a part of the workout
            recording, detail = filled(recording, other.recording), filled(detail, other.detail)
    # A name comes from an account's export, which also has the sport as the person corrected it.
    named = [each.recording for each in reversed(versions) if each.recording.name]
    sports = (each.sport for each in (*named, recording, *(each.recording for each in others)))
    sport = next((each for each in sports if each != "other"), recording.sport)
    return replace(
        best, recording=replace(recording, name=named[0].name if named else None, sport=sport), detail=detail
    )


def _knowledge(version: FileVersion) -> tuple[bool, float, int, int]:
    """Greater for one that knows more. Of two that are cut off, that is the longer."""
    recording = version.recording
    reached = (recording.duration_s or 0) if version.cut_off else 0
    return (
        not version.cut_off,
        reached,
        sum(bool(getattr(recording, name)) for name in _FIGURES),
        len(version.detail.laps),
    )


def filled[T: (Recording, Detail)](known: T, other: T) -> T:
    """`known`, with whatever is unknown or empty in it taken from `other`."""
    gaps = (each.name for each in fields(known) if getattr(known, each.name) in (None, ()))
    return replace(known, **{name: getattr(other, name) for name in gaps})
