"""Restoring exercises, routines and gyms."""

from dataclasses import replace
from itertools import chain

from app.coach.exercises.custom_exercises import MAX_CUSTOM
from app.coach.exercises.own_exercises import MAX_ALIASES
from app.coach.injuries.exercises import guard_restrictions
from app.coach.restoring.merging import Merge, by_source, whole
from app.coach.strength.routine_editing import MAX_ROUTINES
from app.engine.consent import NeedsApproval
from app.pacing import give_way
from app.records.exercises import OWN_EXERCISES, OwnExercises
from app.records.gyms import MAX_GYMS, Gyms
from app.records.routines import APP_ROUTINES, GymAppState
from app.training.exercises import ListedExercise
from app.training.exercises.exercise import Preference
from app.training.exercises.words import words_of
from app.training.routines import Routine
from app.training.schedule import REST
from app.training.sources import GYM_APP, SOURCES, Source
from app.vault.reading import Draft
from app.vault.records import Record

_CUSTOM, _ALIASES = "Custom exercises", "Names for exercises"


async def add_own_exercises(merge: Merge, record: Record[OwnExercises]) -> None:
    """Before the injuries: those of the account decide whether an exercise or a name would free something."""
    ours, theirs = await merge.both(record)
    in_use = {words_of(name) for name in (*ours.aliases, *(each.name for each in ours.custom))}
    ids = {each.id for each in ours.custom}
    custom = [each for each in theirs.custom if each.id in ids or words_of(each.name) not in in_use]
    merge.leave_out(_CUSTOM, len(theirs.custom) - len(custom), "differs")
    for each in [each for each in custom if merge.restricted and each.id not in ids]:
        if await _loosens(merge, replace(ours, custom=(*ours.custom, each))):
            custom.remove(each)
            merge.leave_out(_CUSTOM, 1, "loosens")
    both = replace(ours, custom=merge.add_items(_CUSTOM, ours.custom, custom, MAX_CUSTOM))
    absent = {each.id for each in theirs.custom} - {each.id for each in both.custom}
    aliases = merge.missing(_ALIASES, ours.aliases, theirs.aliases)
    aliases = {name: id for name, id in aliases.items() if words_of(name) not in in_use and id not in absent}
    if aliases and merge.restricted and await _loosens(merge, replace(both, aliases=ours.aliases | aliases)):
        merge.leave_out(_ALIASES, len(aliases), "loosens")
        aliases = {}
    merge.draft.put(record, replace(both, aliases=merge.add(_ALIASES, ours.aliases, aliases, MAX_ALIASES)))


async def add_listed(merge: Merge, record: Record[dict[Source, tuple[ListedExercise, ...]]]) -> None:
    """It says what an exercise loads, so under restrictions that is taken only from the app itself."""
    if not merge.restricted:
        await by_source()(merge, record)


async def add_preferences(merge: Merge, record: Record[dict[str, Preference]]) -> None:
    """A stated 1RM is a limit on what may be planned."""
    ours, theirs = await merge.both(record)
    if not merge.is_new:
        limits = [id for id, each in theirs.items() if each.starting_1rm_kg and id not in ours]
        merge.leave_out("Stated one-rep maxes", len(limits), "loosens")
        theirs = theirs | {id: replace(theirs[id], starting_1rm_kg=None) for id in limits}
        theirs = {id: each for id, each in theirs.items() if each != Preference()}
    merge.draft.put(record, merge.add("Exercise preferences", ours, theirs))


async def add_routines(merge: Merge, record: Record[tuple[Routine, ...]]) -> None:
    ours, theirs = await merge.both(record)
    free = merge.with_free_names("Routines", ours, theirs)
    merge.draft.put(record, merge.add_items("Routines", ours, free, MAX_ROUTINES))


async def add_gym_app_state(merge: Merge, record: Record[GymAppState]) -> None:
    """After the app's routines: it comes only with them, since all that a schedule names must exist."""
    schedule = merge.file.read(record).schedule
    queued = (id for id, _ in schedule.queue.sessions) if schedule.queue else ()
    named = {*chain(*schedule.week.values()), *queued, *(set(schedule.dates.values()) - {REST})}
    held = {each.routine.id for each in (await merge.draft.read(APP_ROUTINES)).get(GYM_APP, ())}
    if merge.takes(GYM_APP) and named <= held and GYM_APP not in await merge.person.store.read(APP_ROUTINES):
        await whole()(merge, record)


async def add_gyms(merge: Merge, record: Record[Gyms]) -> None:
    """Where the account has gyms, its default stays the same."""
    ours, theirs = await merge.both(record)
    free = merge.with_free_names("Gyms", ours.saved, (each for each in theirs.saved if merge.takes(each.source)))
    added = set()
    for source in SOURCES:
        own, offered = ([each for each in gyms if each.source == source] for gyms in (ours.saved, free))
        added |= set(merge.add_items("Gyms", own, offered, MAX_GYMS))
    new = tuple(each for each in free if each in added and not ours.find(each.id or ""))
    if ours.saved:
        passed_over = ours.passed_over | {each.id for each in new if each.id}
        merge.draft.put(record, replace(ours, saved=(*ours.saved, *new), passed_over=passed_over))
    else:
        merge.draft.put(record, replace(theirs, saved=new))


async def _loosens(merge: Merge, exercises: OwnExercises) -> bool:
    await give_way()
    trial = Draft(merge.draft)
    try:
        async with guard_restrictions(merge.person, trial):
            trial.put(OWN_EXERCISES, exercises)
    except NeedsApproval:
        return True
    return False
