"""Writing the history: logging a workout, correcting one, and deleting one."""

from dataclasses import replace
from datetime import date
from itertools import combinations, product

from app.coach import history, recordings
from app.coach import workout_views as views
from app.coach.connections import TITLES
from app.coach.history import CORRECTIONS
from app.coach.person import PROFILE, Person
from app.coach.workout_entry import WorkoutEntry, impossible
from app.coach.writes import Outcome, new_id, save
from app.errors import BadInput
from app.training.findings import Finding, accepted
from app.training.merging import Amendment
from app.training.sports import Sport
from app.training.values import Json
from app.training.workouts import Measures, Recording, Workout
from app.vault.store import Draft


async def log_workout(person: Person, entry: WorkoutEntry) -> Json:
    if entry.to not in (None, "spotter"):
        raise BadInput(f"Spotter cannot log workouts to {TITLES[entry.to]}. Leave out 'to' to keep it in Spotter.")
    today, key = await person.today(), new_id("log")
    if entry.date and entry.date > today:
        raise BadInput(f"That date is still to come: it is {today} for this person. Only finished workouts are logged.")

    async def change(draft: Draft) -> Outcome:
        id = await _correct(draft, entry.id, entry) if entry.id else await _add(draft, key, entry, today)
        return await _outcome(draft, id, in_full=bool(entry.dry_run))

    return await save(person, change, dry_run=bool(entry.dry_run), creates=None if entry.id else entry)


async def delete_workout(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        workout = await history.find(draft, id)
        ours = [part for part in workout.parts if part.source == "spotter"]
        others = [part for part in workout.parts if part.source != "spotter"]
        await recordings.file(draft, "spotter", deleted=[part.key for part in ours])
        corrections = await draft.read(CORRECTIONS)
        amended = {key: each for key, each in corrections.amended.items() if key not in _ids(workout)}
        hidden = corrections.hidden | {part.id for part in others}
        draft.put(CORRECTIONS, replace(corrections, hidden=hidden, amended=amended))
        units = (await draft.read(PROFILE)).display_units
        shown = {
            "units": units,
            "workout": views.row(workout, units),
            "removed": sorted({part.source for part in ours}) or None,
            "hidden": sorted({part.source for part in others}) or None,
            "note": "Hidden copies stay in their own app or file, and never show here again." if others else None,
        }
        return Outcome(id=workout.id, shown=shown, touched=_ids(workout))

    return await save(person, change, dry_run=dry_run)


async def _add(draft: Draft, key: str, entry: WorkoutEntry, today: date) -> str:
    if entry.join or entry.split:
        raise BadInput("join and split change an existing workout: give its id too.")
    facts = entry.facts((await draft.read(PROFILE)).display_units)
    if not facts.sport and not facts.lifts:
        raise BadInput("Say what was done: give a sport, or exercises.")
    blank = Recording(source="spotter", key=key, sport="strength", day=entry.date or today, clock=entry.start_time)
    recording = replace(blank, **facts.stated())
    await _check(draft, recording, recording.sport)
    await recordings.file(draft, "spotter", [recording])
    return recording.id


async def _correct(draft: Draft, id: str, entry: WorkoutEntry) -> str:
    workout = await history.find(draft, id)
    facts = entry.facts((await draft.read(PROFILE)).display_units)
    if entry.exercises == []:
        raise BadInput("An empty list of exercises is not a correction. Send the full list, or delete the workout.")
    if not (facts.stated() or entry.date or entry.start_time or entry.join or entry.split):
        raise BadInput("Nothing to correct: give the fields that should change along with the id.")
    if (entry.join or entry.split) and (
        facts.stated() or entry.date or entry.start_time or (entry.join and entry.split)
    ):
        raise BadInput("Send join or split alone with the id, and other corrections in a call of their own.")
    if entry.join:
        await _join(draft, workout, await history.find(draft, entry.join))
    elif entry.split:
        await _split(draft, workout)
    else:
        # Only what is being said is judged: a source's own odd figures must not block an unrelated correction.
        timed = replace(facts, duration_s=facts.duration_s or workout.duration_s)
        await _check(draft, timed, facts.sport or workout.sport)
        await _amend(draft, workout, entry, facts)
    return id


async def _amend(draft: Draft, workout: Workout, entry: WorkoutEntry, facts: Amendment) -> None:
    """Our own recording is changed in place. A source's is overruled, so that the next sync does not undo it."""
    shown_clock = workout.clock and workout.clock.replace(second=0, microsecond=0)
    day, clock = entry.date or workout.day, entry.start_time or shown_clock
    moved = (day, clock) != (workout.day, shown_clock)
    ours = [part for part in workout.parts if part.source == "spotter"]
    if moved and not ours:
        raise BadInput(f"Its date and time come from {TITLES[workout.parts[0].source]}. Change them there.")
    changes = facts.stated()
    if moved:
        changes.update(day=day, clock=clock)
    await recordings.file(draft, "spotter", [replace(part, **changes) for part in ours])
    corrections = await draft.read(CORRECTIONS)
    if len(ours) < len(workout.parts) or workout.id in corrections.amended:
        amendment = replace(corrections.amended.get(workout.id, Amendment()), **facts.stated())
        draft.put(CORRECTIONS, replace(corrections, amended={**corrections.amended, workout.id: amendment}))


async def _join(draft: Draft, workout: Workout, other: Workout) -> None:
    if workout.id == other.id:
        return
    if abs((workout.day - other.day).days) > 1:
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


async def _check(draft: Draft, facts: Measures, sport: Sport) -> None:
    accepted(impossible(facts, sport, (await draft.read(PROFILE)).display_units))


async def _outcome(draft: Draft, id: str, *, in_full: bool) -> Outcome:
    workout = await history.find(draft, id)
    profile = await draft.read(PROFILE)
    units = profile.display_units
    shown = views.detail(workout, units, profile.calendar) if in_full else views.row(workout, units)
    findings = tuple(_maybe_same(other) for other in workout.maybe_same_as)
    return Outcome(id=id, shown={"units": units, "workout": shown}, findings=findings, touched=_ids(workout))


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
