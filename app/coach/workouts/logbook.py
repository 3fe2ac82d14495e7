"""Writing the history: logging a workout, correcting one, and deleting one."""

from dataclasses import replace
from datetime import date
from functools import partial
from itertools import combinations, product

from app.coach.person import PROFILE, Person
from app.coach.sources import destinations
from app.coach.sources.connections import TITLES
from app.coach.sources.sync import refresh
from app.coach.strength import personal_records
from app.coach.strength.routines import find_routine
from app.coach.workouts import history, logged_names, recordings
from app.coach.workouts import workout_views as views
from app.coach.workouts.history import CORRECTIONS
from app.coach.workouts.workout_entry import WorkoutEntry, impossible
from app.coach.writes import Outcome, new_id, save, send
from app.errors import BadInput
from app.training.findings import Finding, accepted
from app.training.matching import JOINED_WITHIN_DAYS
from app.training.merging import Amendment
from app.training.profile import Target
from app.training.sports import Sport
from app.training.values import Json
from app.training.workouts import AppLog, Measures, Recording, Workout
from app.vault.reading import Draft

_HIDDEN = "Hidden copies stay in their own app or file, where deleting is not built, and never show here again."


async def log_workout(person: Person, entry: WorkoutEntry) -> Json:
    today = await person.today()
    if entry.date and entry.date > today:
        raise BadInput(f"That date is still to come: it is {today} for this person. Only finished workouts are logged.")
    facts = (await logged_names.with_names(person.store, entry)).facts((await person.profile()).display_units)
    if entry.id is None:
        return await _add(person, entry, facts, today)
    if entry.routine_id:
        raise BadInput("routine_id is for a new workout. To change it, delete the workout and log it again.")
    if not (entry.join or entry.split):
        return await _correct(person, entry.id, entry, facts)
    if facts.stated() or entry.date or entry.start_time or (entry.join and entry.split):
        raise BadInput("Send join or split alone with the id, and other corrections in a call of their own.")
    return await _regroup(person, entry.id, entry)


async def delete_workout(person: Person, id: str, dry_run: bool) -> Json:
    workout = await history.find(person.store, id)
    copies = {source: [part for part in workout.parts if part.source == source] for source in workout.sources}
    deliver, reached = await destinations.removal(person, person.services.destinations.workouts, copies)
    removed = [source for source in copies if source == "spotter" or source in reached]
    others = [part for part in workout.parts if part.source not in removed]

    async def conclude(draft: Draft, _: str) -> Outcome:
        await recordings.file(draft, "spotter", deleted=[part.key for part in copies.get("spotter", ())])
        corrections = await draft.read(CORRECTIONS)
        amended = {key: each for key, each in corrections.amended.items() if key not in _ids(workout)}
        hidden = corrections.hidden | {part.id for part in others}
        draft.put(CORRECTIONS, replace(corrections, hidden=hidden, amended=amended))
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
    await recordings.file(draft, "spotter", ours)
    await _hold_together(draft, workout, facts)
    if len(ours) < len(workout.parts) or workout.id in (await draft.read(CORRECTIONS)).amended:
        await _amend(draft, workout.id, facts.stated())


async def _add(person: Person, entry: WorkoutEntry, facts: Amendment, today: date) -> Json:
    if entry.join or entry.split:
        raise BadInput("join and split change an existing workout: give its id too.")
    if not facts.sport and not facts.lifts:
        raise BadInput("Say what was done: give a sport, or exercises. For a routine too, list the sets.")
    day = entry.date or today
    blank = Recording(source="spotter", key=new_id("log"), sport="strength", day=day, clock=entry.start_time)
    recording = replace(blank, **facts.stated())
    await _check(person, recording, recording.sport)
    route = await destinations.route(person, person.services.destinations.workouts, recording, entry.to, entry.dry_run)
    if entry.routine_id:
        recording = await _from_routine(person, recording, entry.routine_id, route.to)

    async def keep(draft: Draft) -> Outcome:
        await recordings.file(draft, "spotter", [recording])
        return await _outcome(draft, recording.id, in_full=route.dry_run)

    async def conclude(draft: Draft, id: str) -> Outcome:
        await _keep_the_rest(draft, id, facts)
        return await _outcome(draft, id, in_full=route.dry_run)

    if route.destination is None:
        return await save(person, keep, dry_run=route.dry_run, creates=entry)
    deliver = partial(route.destination.add, person, recording)
    return await send(person, deliver, conclude, dry_run=route.dry_run, creates=entry)


async def _from_routine(person: Person, recording: Recording, id: str, to: Target) -> Recording:
    """An app can only be told of its own routines."""
    await refresh(person, "routines")
    routine = await find_routine(person.store, id)
    log = AppLog(routine_ids=(routine.id,)) if to in ("spotter", routine.source) else None
    return replace(recording, name=recording.name or routine.name, log=log)


async def _correct(person: Person, id: str, entry: WorkoutEntry, facts: Amendment) -> Json:
    """A recording is changed in place where we can. Any other is overruled, so that the next sync does not undo it."""
    if entry.exercises == []:
        raise BadInput("An empty list of exercises is not a correction. Send the full list, or delete the workout.")
    if not (facts.stated() or entry.date or entry.start_time):
        raise BadInput("Nothing to correct: give the fields that should change along with the id.")
    offered = person.services.destinations.workouts
    await destinations.catch_up(person, offered, (await history.find(person.store, id)).sources)
    workout = await history.find(person.store, id)
    dry_run = entry.to in destinations.PREVIEWED if entry.dry_run is None else entry.dry_run
    # Only what is being said is judged: a source's own odd figures must not block an unrelated correction.
    timed = replace(facts, duration_s=facts.duration_s or workout.duration_s)
    await _check(person, timed, facts.sport or workout.sport)
    move = _move(workout, entry)
    changes = facts.stated() | move
    ours = [replace(part, **changes) for part in workout.parts if part.source == "spotter"]

    async def overrule(draft: Draft) -> Outcome:
        await correct_here(draft, workout, facts, **move)
        return await _outcome(draft, id, in_full=dry_run)

    async def conclude(draft: Draft, _: str) -> Outcome:
        await recordings.file(draft, "spotter", ours)
        await _hold_together(draft, workout, facts)
        await _keep_the_rest(draft, id, facts)
        return await _outcome(draft, id, in_full=dry_run)

    # An app with unofficial access is written to only when it is named.
    targets = [entry.to] if entry.to else [each for each in workout.sources if each not in destinations.PREVIEWED]
    for part in (each for each in workout.parts if each.source in targets):
        if editor := await destinations.editor(person, offered, part.source):
            deliver = partial(editor.change, person, part, replace(part, **changes))
            return await send(person, deliver, conclude, dry_run=dry_run)
    if entry.to not in (None, "spotter"):
        raise BadInput(f"Spotter cannot change this workout in {TITLES[entry.to]}. Leave out 'to' to correct it here.")
    if move and not ours:
        raise BadInput(f"Its date and time come from {TITLES[workout.parts[0].source]}. Change them there.")
    return await save(person, overrule, dry_run=dry_run)


def _move(workout: Workout, entry: WorkoutEntry) -> Json:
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
            f"Its copy in {TITLES[left[0].source]} would stay behind and count twice. "
            "Delete the workout, and log it again on the right date."
        )
    return {"day": day, "clock": clock, "instant": None}


async def _hold_together(draft: Draft, workout: Workout, facts: Amendment) -> None:
    """Recordings are matched by sport and length, so correcting those in one must not make two workouts."""
    if facts.sport or facts.duration_s:
        corrections = await draft.read(CORRECTIONS)
        joined = tuple(dict.fromkeys((*corrections.joined, *combinations(sorted(_ids(workout)), 2))))
        draft.put(CORRECTIONS, replace(corrections, joined=joined))


async def _keep_the_rest(draft: Draft, id: str, facts: Amendment) -> None:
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


async def _regroup(person: Person, id: str, entry: WorkoutEntry) -> Json:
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


async def _check(person: Person, facts: Measures, sport: Sport) -> None:
    accepted(impossible(facts, sport, (await person.profile()).display_units))


async def _outcome(draft: Draft, id: str, *, in_full: bool) -> Outcome:
    workout = await history.find(draft, id)
    profile = await draft.read(PROFILE)
    units = profile.display_units
    shown = views.detail(workout, units, profile.calendar) if in_full else views.row(workout, units)
    findings = tuple(_maybe_same(other) for other in workout.maybe_same_as)
    records = await personal_records.set_in(draft, workout, units)
    answer = {"units": units, "workout": shown, "records": records, **await logged_names.unclear(draft, workout)}
    return Outcome(id=id, shown=answer, findings=findings, touched=_ids(workout))


def _maybe_same(other: str) -> Finding:
    return Finding(
        level="note",
        code="maybe_same_workout",
        item=other,
        message="Another record of that day may be this same workout. Both count for now.",
        fix="Ask the person, then call log_workout with this id and either join or split.",
    )


def _ids(workout: Workout) -> tuple[str, ...]:
    return tuple(part.id for part in workout.parts)
