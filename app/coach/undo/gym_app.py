"""The part of an undo that concerns openGym."""

from dataclasses import replace
from functools import partial
from itertools import combinations

from app.engine import destinations
from app.engine.person import Person
from app.engine.writes import Deliver
from app.records.undos import Undo
from app.records.versions import SourceCopy, Version
from app.training.body import WeighIn
from app.training.calendar import Calendar
from app.training.findings import Finding, Refused, refusal, warning
from app.training.matching import Placed
from app.training.sources import GYM_APP, title
from app.training.values import overlaid
from app.training.workouts import Recording


def deleted_there(undo: Undo) -> bool:
    return bool(undo.before.copies_in(GYM_APP)) and not undo.after.copies_in(GYM_APP)


def as_spotters_own(undo: Undo) -> Undo:
    """For a copy that the app has deleted. The app gives no way to bring one back under its own id."""
    before, corrections = undo.before, undo.before.corrections
    # Two of Spotter's own recordings are one workout only on request.
    joined = (*corrections.joined, *combinations(sorted(undo.scope.workout_ids), 2))
    own = Version(
        recordings=tuple(each.restored() if each.source == GYM_APP else each for each in before.recordings),
        corrections=replace(corrections, joined=joined),
        weigh_ins=_one_weigh_in(before),
        hidden_weigh_ins=before.hidden_weigh_ins,
        routines=tuple(replace(each, source="spotter") for each in before.routines),
    )
    return replace(undo, before=own)


async def delivery(person: Person, undo: Undo, now: Version) -> Deliver | None:
    """What puts the app's copy back as it was, or takes out one that the change added."""
    before, present = undo.before.copies_in(GYM_APP), now.copies_in(GYM_APP)
    changed = next((each for id, each in present.items() if each != before.get(id)), None)
    if changed is None:
        return None
    editor = await destinations.editor(person, type(changed), GYM_APP)
    if not isinstance(editor, destinations.Remover):
        why = await destinations.refusal_reason(person, changed, GYM_APP)
        message = f"This change is in {title(GYM_APP)}, where Spotter cannot write now."
        raise Refused([refusal("cannot_undo", changed.id, message, why)])
    if (earlier := before.get(changed.id)) is None:
        return partial(editor.remove, person, [changed])
    if isinstance(earlier, WeighIn) and not earlier.weight_kg:
        message = f"{title(GYM_APP)} had only measurements for that day, and its weight cannot be taken out alone."
        raise Refused([refusal("cannot_undo", changed.id, message, "Correct it with log_bodyweight, or in the app.")])
    calendar = (await person.profile()).calendar
    return partial(editor.change, person, _with_clock(changed, calendar), _with_clock(earlier, calendar))


def lost_settings(undo: Undo) -> list[Finding]:
    """The app drops its own settings for an exercise that is taken out, and Spotter holds no copy of them."""
    before, after = (_exercise_names(each.only(GYM_APP)) for each in (undo.before, undo.after))
    message = f"It returns without what only {title(GYM_APP)} knew of it, such as its progression or its targets."
    return [warning("not_kept", name, message, "Check it in the app.") for name in before if name not in after]


def _exercise_names(version: Version) -> list[str]:
    done = [each.name for recording in version.recordings for each in recording.lifts]
    return [*done, *(each.name for routine in version.routines for each in routine.exercises)]


def _one_weigh_in(version: Version) -> tuple[WeighIn, ...]:
    """Spotter keeps one a day, so where it had its own, that takes what only the app knew."""
    ours = next((each for each in version.weigh_ins if each.source == "spotter"), None)
    theirs = (each for each in version.weigh_ins if each.source == GYM_APP)
    return tuple(overlaid(each, ours) if ours else replace(each, source="spotter", key=each.id) for each in theirs)


def _with_clock(copy: SourceCopy, calendar: Calendar) -> SourceCopy:
    """The app tells an instant, and is told a wall clock."""
    return replace(copy, clock=Placed.of(copy, calendar).clock) if isinstance(copy, Recording) else copy
