"""Writing the history: logging a workout, correcting one, and deleting one."""

from dataclasses import replace
from datetime import date
from functools import partial
from itertools import combinations, product

from app.coach.endurance.distance_records import run_remarks
from app.coach.strength.routines import find_routine
from app.coach.workouts import workout_entry
from app.coach.workouts import workout_views as views
from app.coach.workouts.logged_lifts import lifts_in
from app.coach.workouts.set_edits import EditedSets, edit_sets
from app.coach.workouts.workout_entry import WorkoutEntry, check_values
from app.engine import destinations
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Deliver, Intent, Outcome, intended_key, repeated, save, send
from app.errors import BadInput
from app.records import history, recordings
from app.records.exercises import catalogue_of
from app.records.months import CORRECTIONS
from app.records.profile import PROFILE
from app.training.findings import Finding, raise_if_refused, warning
from app.training.ids import derived_id, new_id
from app.training.injuries.notes import ask_red_flags
from app.training.matching import JOINED_WITHIN_DAYS
from app.training.merging import Amendment
from app.training.shoes import check_shoes_name
from app.training.sources import SOURCES, Source, title
from app.training.values import Json
from app.training.workouts import AppLog, Lift, Recording, Workout, sport_of_exercises
from app.vault.reading import Draft

_HIDDEN = "Hidden copies stay in their own app or file, where deleting is not built, and do not show here again."
_EDITED_ALREADY = (
    "This very edit was just made, so it was not made again. If another set should change, name it as listed here; "
    "if that makes the same call, send the whole list as exercises."
)
_ARRIVED = warning(
    "already_there",
    "edit_sets",
    "The sets have changed in the app since this call first went unanswered, so the edit was not sent again.",
    "Check the sets listed here.",
)


async def log_workout(person: Person, entry: WorkoutEntry) -> Json:
    today = await person.today()
    if entry.date and entry.date > today:
        raise BadInput(f"That date is still to come: it is {today} for this person. Only finished workouts are logged.")
    units = (await person.profile()).display_units
    facts = (await workout_entry.with_custom_names(person.store, entry)).facts(units)
    if entry.edit_sets and (entry.id is None or entry.exercises):
        raise BadInput("edit_sets changes sets of a logged workout: give its id, and leave out exercises.")
    if entry.id is None:
        return await _add(person, entry, facts, today)
    if entry.routine_id:
        raise BadInput("routine_id is for a new workout. To change it, delete the workout and log it again.")
    if not (entry.join or entry.split):
        return await _correct(person, entry.id, entry, facts)
    if facts.stated() or entry.date or entry.start_time or entry.edit_sets or (entry.join and entry.split):
        raise BadInput("Send join or split alone with the id, and other corrections in a call of their own.")
    return await _join_or_split(person, entry.id, entry)


async def delete_workout(person: Person, id: str, dry_run: bool) -> Json:
    workout = await history.find(person.store, id)
    copies = {source: [part for part in workout.parts if part.source == source] for source in workout.sources}
    deliver, reached = await destinations.removal(person, Recording, copies)
    removed = [source for source in copies if source == "spotter" or source in reached]
    others = [part for part in workout.parts if part.source not in removed]

    async def conclude(draft: Draft, _: str) -> Outcome:
        await recordings.store(draft, "spotter", deleted=[part.key for part in copies.get("spotter", ())])
        corrections = await draft.read(CORRECTIONS)
        amended = {key: each for key, each in corrections.amended.items() if key not in _ids(workout)}
        hidden = corrections.hidden | {part.id for part in others}
        draft.put(CORRECTIONS, replace(corrections, hidden=hidden, amended=amended))
        await _confirm(draft, workout, ())
        units = (await draft.read(PROFILE)).display_units
        shown = {
            "units": units,
            "workout": views.row(workout, units),
            "removed": removed or None,
            "hidden": sorted({part.source for part in others}) or None,
            "note": _HIDDEN if others else None,
        }
        return Outcome(id=workout.id, shown=shown, touched=_ids(workout))

    return await send(person, deliver, conclude, dry_run=dry_run)


async def correct_here(draft: Draft, workout: Workout, facts: Amendment, **move: object) -> None:
    """Change our own recording and overrule the others, without writing to any provider."""
    changes: Json = facts.stated() | move
    ours = [replace(part, **changes) for part in workout.parts if part.source == "spotter"]
    await recordings.store(draft, "spotter", ours)
    await _keep_joined(draft, workout, facts)
    if len(ours) < len(workout.parts) or workout.id in (await draft.read(CORRECTIONS)).amended:
        await _amend(draft, workout.id, facts.stated())


async def _add(person: Person, entry: WorkoutEntry, facts: Amendment, today: date) -> Json:
    if entry.join or entry.split:
        raise BadInput("join and split change an existing workout: give its id too.")
    if not facts.sport and not facts.lifts:
        raise BadInput("Say what was done: give a sport, or exercises. For a routine too, list the sets.")
    day = entry.date or today
    sport = sport_of_exercises(facts.lifts)
    blank = Recording(source="spotter", key=new_id("log"), sport=sport, day=day, clock=entry.start_time)
    recording = replace(blank, **facts.stated())
    raise_if_refused(await check_values(person.store, recording, recording.sport))
    route = await destinations.route(person, recording, entry.to, entry.dry_run)
    if entry.routine_id:
        recording = await _from_routine(person, recording, entry.routine_id, route.to)

    async def keep(draft: Draft) -> Outcome:
        await recordings.store(draft, "spotter", [recording])
        return await _outcome(draft, recording.id, in_full=route.dry_run)

    async def conclude(draft: Draft, id: str) -> Outcome:
        await _store_unsent_facts(draft, id, facts)
        return await _outcome(draft, id, in_full=route.dry_run)

    if route.destination is None:
        return await save(person, keep, dry_run=route.dry_run, creates=entry)
    deliver = partial(route.destination.add, person, recording)
    return await send(person, deliver, conclude, dry_run=route.dry_run, creates=entry)


async def _from_routine(person: Person, recording: Recording, id: str, to: Source) -> Recording:
    """An app can only be told of its own routines."""
    await refresh(person, "routines")
    routine = await find_routine(person.store, id)
    log = AppLog(routine_ids=(routine.id,)) if to in ("spotter", routine.source) else None
    return replace(recording, name=recording.name or routine.name, log=log)


async def _correct(person: Person, id: str, entry: WorkoutEntry, facts: Amendment) -> Json:
    if entry.exercises == [] and not entry.edit_sets:
        raise BadInput("An empty list of exercises is not a correction. Send the full list, or delete the workout.")
    if not (facts.stated() or entry.date or entry.start_time or entry.edit_sets):
        raise BadInput("Nothing to correct: give the fields that should change along with the id.")
    dry_run = SOURCES[entry.to or "spotter"].unofficial if entry.dry_run is None else entry.dry_run
    if entry.edit_sets and not dry_run and (answer := await repeated(person, entry)):
        return answer | {"note": _EDITED_ALREADY}
    await destinations.sync_before_edit(person, Recording, (await history.find(person.store, id)).sources)
    workout = await history.find(person.store, id)
    # Only what is being said is judged: a source's own odd figures must not block an unrelated correction.
    timed = replace(facts, duration_s=facts.duration_s or workout.duration_s)
    found = await check_values(person.store, timed, facts.sport or workout.sport)
    edited = await _edited_sets(person, workout, entry, found)
    if edited.lifts != workout.lifts:
        facts = replace(facts, lifts=edited.lifts)
    return await _save_correction(person, id, workout, entry, facts, edited, dry_run)


async def _edited_sets(person: Person, workout: Workout, entry: WorkoutEntry, found: list[Finding]) -> EditedSets:
    """It refuses for the rows' faults together with those `found` in the rest of the entry."""
    edits, notes = entry.edit_sets, list[Finding]()
    # A try whose answer was lost has reached the app if the sets differ. Positions would now mean other sets.
    if edits and await intended_key(person, entry) not in (None, _digest(workout)):
        edits, notes = (), [_ARRIVED]
    units = (await person.profile()).display_units.overridden(entry.weight_unit)
    edited = edit_sets(workout, edits, await catalogue_of(person.store), units)
    return replace(edited, findings=raise_if_refused([*found, *edited.findings, *notes]))


def _digest(workout: Workout) -> str:
    return derived_id("sets", repr(workout.lifts))


async def _save_correction(
    person: Person, id: str, workout: Workout, entry: WorkoutEntry, facts: Amendment, edited: EditedSets, dry_run: bool
) -> Json:
    """A recording is changed in place where we can. Any other is overruled, so that the next sync does not undo it."""
    move = _new_start(workout, entry)
    changes = facts.stated() | move
    ours = [replace(part, **changes) for part in workout.parts if part.source == "spotter"]
    creates = entry if entry.edit_sets and not dry_run else None  # unlike any other correction, it must not run twice

    async def finish(draft: Draft) -> Outcome:
        await _confirm(draft, workout, edited.confirmed)
        outcome = await _outcome(draft, id, in_full=dry_run or bool(entry.edit_sets), before=workout)
        return replace(outcome, findings=(*edited.findings, *outcome.findings))

    async def overrule(draft: Draft) -> Outcome:
        await correct_here(draft, workout, facts, **move)
        return await finish(draft)

    async def conclude(draft: Draft, _: str) -> Outcome:
        await recordings.store(draft, "spotter", ours)
        await _keep_joined(draft, workout, facts)
        await _store_unsent_facts(draft, id, facts)
        return await finish(draft)

    if changes and (deliver := await _change_in_app(person, workout, entry.to, changes)):
        intent = Intent(key=_digest(workout), ids=_ids(workout)) if creates else None
        return await send(person, deliver, conclude, dry_run=dry_run, creates=creates, intent=intent)
    if move and not ours and workout.parts[0].is_device_file:
        raise BadInput(
            "Its date and time come from the watch's file. If they are hours off, set timezone or trips with "
            "update_athlete. Otherwise delete it, and log it again on the right date."
        )
    if move and not ours:
        raise BadInput(f"Its date and time come from {title(workout.parts[0].source)}. Change them there.")
    return await save(person, overrule, dry_run=dry_run, creates=creates)


async def _change_in_app(person: Person, workout: Workout, to: Source | None, changes: Json) -> Deliver | None:
    """An app with unofficial access is written to only when it is named."""
    targets = [to] if to else [each for each in workout.sources if not SOURCES[each].unofficial]
    for part in (each for each in workout.parts if each.source in targets):
        if editor := await destinations.editor(person, Recording, part.source):
            return partial(editor.change, person, part, replace(part, **changes))
    if to not in (None, "spotter"):
        raise BadInput(f"Spotter cannot change this workout in {title(to)}. Leave out 'to' to correct it here.")
    return None


async def _confirm(draft: Draft, workout: Workout, confirmed: tuple[Lift, ...]) -> None:
    if confirmed != workout.confirmed:
        corrections = await draft.read(CORRECTIONS)
        others = {id: each for id, each in corrections.confirmed.items() if id not in _ids(workout)}
        draft.put(CORRECTIONS, replace(corrections, confirmed=others | ({workout.id: confirmed} if confirmed else {})))


def _new_start(workout: Workout, entry: WorkoutEntry) -> Json:
    shown_clock = workout.clock and workout.clock.replace(second=0, microsecond=0)
    day, clock = entry.date or workout.day, entry.start_time or shown_clock
    if (day, clock) == (workout.day, shown_clock):
        return {}
    copies = [part for part in workout.parts if part.copy_of in _ids(workout)]
    if len(workout.parts) - len(copies) > 1:
        raise BadInput(
            f"This workout has several recordings ({', '.join(workout.sources)}), so its date and time cannot be moved "
            "as one. Change them in the apps. If the recordings are of different workouts, split it first."
        )
    if left := [part for part in copies if abs((part.rough_day - day).days) > JOINED_WITHIN_DAYS]:
        raise BadInput(
            f"Its copy in {title(left[0].source)} would stay behind and count twice. "
            "Delete the workout, and log it again on the right date."
        )
    return {"day": day, "clock": clock, "instant": None}


async def _keep_joined(draft: Draft, workout: Workout, facts: Amendment) -> None:
    """Recordings are matched by sport and length, so correcting those in one must not make two workouts."""
    if facts.sport or facts.duration_s:
        corrections = await draft.read(CORRECTIONS)
        joined = tuple(dict.fromkeys((*corrections.joined, *combinations(sorted(_ids(workout)), 2))))
        draft.put(CORRECTIONS, replace(corrections, joined=joined))


async def _store_unsent_facts(draft: Draft, id: str, facts: Amendment) -> None:
    """What an app has no place for is kept here. What it took is not, so that a later edit in the app shows."""
    amended = (await draft.read(CORRECTIONS)).amended
    for part in amended.keys() & _ids(await history.find(draft, id)):
        await _amend(draft, part, {name: getattr(Amendment(), name) for name in facts.stated()})
    workout = await history.find(draft, id)
    rest = {name: fact for name, fact in facts.stated().items() if name != "lifts" and getattr(workout, name) != fact}
    await _amend(draft, workout.id, rest)


async def _amend(draft: Draft, id: str, facts: Json) -> None:
    corrections = await draft.read(CORRECTIONS)
    amended = {**corrections.amended, id: replace(corrections.amended.get(id, Amendment()), **facts)}
    draft.put(CORRECTIONS, replace(corrections, amended={key: each for key, each in amended.items() if each.stated()}))


async def _join_or_split(person: Person, id: str, entry: WorkoutEntry) -> Json:
    async def change(draft: Draft) -> Outcome:
        workout = await history.find(draft, id)
        if entry.join:
            await _join(draft, workout, await history.find(draft, entry.join))
        else:
            await _split(draft, workout)
        return await _outcome(draft, id, in_full=bool(entry.dry_run))

    # Sent again after a time-out, a split that had only settled a doubt would go on to take the workout apart.
    return await save(person, change, dry_run=bool(entry.dry_run), creates=None if entry.dry_run else entry)


async def _join(draft: Draft, workout: Workout, other: Workout) -> None:
    if workout.id == other.id:
        return
    if abs((workout.day - other.day).days) > JOINED_WITHIN_DAYS:
        raise BadInput(f"These are on {workout.day} and {other.day}, too far apart to be one. Correct a date first.")
    corrections = await draft.read(CORRECTIONS)
    both = {*_ids(workout), *_ids(other)}
    apart = tuple(pair for pair in corrections.apart if not both.issuperset(pair))
    joined = (*corrections.joined, *product(_ids(workout), _ids(other)))
    draft.put(CORRECTIONS, replace(corrections, joined=joined, apart=apart))


async def _split(draft: Draft, workout: Workout) -> None:
    """Settle the doubts about a workout if there are any, else take it apart."""
    pairs = tuple(product([workout.id], workout.maybe_same_as)) or tuple(combinations(_ids(workout), 2))
    if not pairs:
        raise BadInput("This workout has one recording, so there is nothing to split.")
    corrections = await draft.read(CORRECTIONS)
    joined = tuple(pair for pair in corrections.joined if pair not in pairs and pair[::-1] not in pairs)
    draft.put(CORRECTIONS, replace(corrections, joined=joined, apart=(*corrections.apart, *pairs)))


async def _outcome(draft: Draft, id: str, *, in_full: bool, before: Workout | None = None) -> Outcome:
    workout, profile = await history.find(draft, id), await draft.read(PROFILE)
    units, lifts = profile.display_units, await lifts_in(draft, workout)
    races, slips = await run_remarks(draft, workout, units)
    doubts = (*map(_suspect, workout.suspect), *lifts.findings(units), *slips)
    symptoms = ask_red_flags(workout.notes, pregnant=bool(profile.pregnant))
    shoes = check_shoes_name(workout.shoes, profile.shoes)
    findings = (*symptoms, *doubts, *shoes, *map(_maybe_same, workout.maybe_same_as))
    answer = {
        "units": units,
        "workout": views.detail(lifts, units, profile.calendar) if in_full else views.brief(lifts, units),
        "records": [*lifts.records(units), *races] or None,
        "understood": lifts.understood(),
        "removed_exercises": before and lifts.left_out_of(before),
        **await workout_entry.unclear_names(draft, workout),
    }
    return Outcome(id=id, shown=answer, findings=findings, touched=_ids(workout))


def _suspect(figure: str) -> Finding:
    message = f"This {figure} cannot be true for the sport, so it is saved but counts as unknown."
    return warning("suspect_figure", figure, message, views.SUSPECT_FIX)


def _maybe_same(other: str) -> Finding:
    return Finding(
        level="note",
        code="maybe_same_workout",
        item=other,
        message="Another record may be this same workout. Totals have both; load and limits only the longer.",
        fix="Ask the person, then call log_workout with this id and either join or split.",
    )


def _ids(workout: Workout) -> tuple[str, ...]:
    return tuple(part.id for part in workout.parts)
