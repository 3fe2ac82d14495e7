"""Saving and deleting a person's gyms."""

from dataclasses import replace
from datetime import date

from app.coach.strength.gym_entry import GymEntry, apply_entry, check_sizes, gym_assumption, meanings_of, shown_gym
from app.engine import destinations
from app.engine.person import Person
from app.engine.writes import Outcome, save, send
from app.errors import BadInput
from app.records import history
from app.records.exercises import built_in_catalogue, catalogue_of
from app.records.gyms import GYMS, MAX_GYMS, Gyms, gym_of
from app.records.profile import PROFILE
from app.training.findings import Finding, raise_if_refused, refusal, warning
from app.training.gyms import PRESETS, Gym, NewEquipment
from app.training.ids import new_id
from app.training.sources import Source, title
from app.training.strength.history import IN_TRAINING, logged_lifts
from app.training.values import Json
from app.vault.reading import Draft


async def save_gym(person: Person, entry: GymEntry) -> Json:
    if entry.to and entry.to != "spotter":
        return await _add_equipment(person, entry, entry.to)
    fresh_id = new_id("gym")

    async def change(draft: Draft) -> Outcome:
        gyms, usual = await draft.read(GYMS), (await draft.read(PROFILE)).display_units.weight
        old = _find_gym(gyms, entry)
        blank = Gym(id=fresh_id, name="My gym", unit=entry.weight_unit or usual)
        unit = entry.weight_unit or (old or blank).unit
        meanings, findings = meanings_of(entry)
        raise_if_refused(findings + check_sizes(entry, unit))
        gym = apply_entry(old or blank, entry, meanings, unit)
        warnings = raise_if_refused(_check_gym(gym, old, gyms, says_bodyweight=frozenset() in meanings.values()))
        saved = tuple(gym if each == old else each for each in gyms.saved) if old else (*gyms.saved, gym)
        after = replace(gyms, saved=saved, default_id=gym.id if entry.default else gyms.default_id)
        after, not_default = await _with_default_settled(draft, gym, gyms, after, await person.today())
        draft.put(GYMS, after)
        exercises = built_in_catalogue().exercises
        understood = {word: ", ".join(sorted(it)) or "no equipment" for word, it in meanings.items() if it != {word}}
        shown = {
            "gym": shown_gym(gym, gym == await gym_of(draft)),
            "understood": understood or None,
            "exercises_allowed": sum(map(gym.allows, exercises)),
            "note": " ".join(filter(None, (not_default, gym_assumption(gym, exercises)))) or None,
        }
        return Outcome(id=gym.id if old or not entry.dry_run else None, shown=shown, findings=warnings)

    # A gym is known by its name, so a repeated call changes the same one and needs no receipt.
    return await save(person, change, dry_run=bool(entry.dry_run))


async def delete_gym(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        gyms = await draft.read(GYMS)
        gym = gyms.require(id)
        draft.put(GYMS, replace(gyms, saved=tuple(each for each in gyms.saved if each != gym)))
        note = f"Routines made for it stay, and use the default gym: {(await gym_of(draft)).name}."
        if gym.source != "spotter":
            note += f" Deleting in {title(gym.source)} is not built: it stays there, and no longer shows here."
        return Outcome(id=gym.id, shown={"gym": gym.name, "note": note})

    return await save(person, change, dry_run=dry_run)


async def _add_equipment(person: Person, entry: GymEntry, app: Source) -> Json:
    if not entry.add or entry.model_dump(exclude={"id", "name", "add", "to", "dry_run"}, exclude_defaults=True):
        raise BadInput(
            f"In {title(app)}, Spotter can only add equipment to an existing gym: give its name and add, alone. Other "
            "changes are not built, since their calls are not on public record. Leave out 'to' to make them here."
        )

    async def conclude(draft: Draft, id: str) -> Outcome:
        saved = await gym_of(draft, id)
        return Outcome(id=id, shown={"gym": shown_gym(saved, saved == await gym_of(draft)), "to": app})

    deliver = destinations.deliver_to(person, app, NewEquipment(gym=entry.id or entry.name, names=tuple(entry.add)))
    return await send(person, deliver, conclude, dry_run=entry.dry_run is not False)


async def _with_default_settled(
    draft: Draft, gym: Gym, before: Gyms, after: Gyms, today: date
) -> tuple[Gyms, str | None]:
    """Unasked, a gym becomes the default only if it allows most of the lifts in training. If not, this says so."""
    assert gym.id
    unit = (await draft.read(PROFILE)).display_units.weight
    stays, promoted = before.default(unit), replace(after, passed_over=after.passed_over - {gym.id})
    if gym.id in (after.default_id, stays.id) or promoted.default(unit) != gym:
        return after, None
    if gym.id in after.passed_over and stays.id:
        return after, None
    lifts = logged_lifts(await history.condensed(draft, today - IN_TRAINING, today), await catalogue_of(draft))
    known = [each.exercise for each in lifts.values() if each.exercise and each.exercise.trains_muscle]
    allowed = sum(map(gym.allows, known))
    if not known or allowed > len(known) / 2:
        return promoted, None
    note = (
        f"It allows only {allowed} of their {len(known)} recent lifts, so it is not the default: "
        f"{stays.name if stays.id else 'the assumed full gym'} stays. Send default true to change that."
    )
    return replace(after, passed_over=after.passed_over | {gym.id}), note


def _find_gym(gyms: Gyms, entry: GymEntry) -> Gym | None:
    if entry.id:
        return gyms.require(entry.id)
    if entry.name:
        return gyms.find(entry.name)
    if len(gyms.saved) > 1:
        raise BadInput(f"Say which gym, by its name: {', '.join(gym.name for gym in gyms.saved)}.")
    return next(iter(gyms.saved), None)


def _check_gym(gym: Gym, old: Gym | None, gyms: Gyms, says_bodyweight: bool) -> list[Finding]:
    found = []
    if not (gym.equipment or says_bodyweight or (old and not old.equipment)):
        fix = f"Give equipment, such as dumbbells, bench or band, or a preset: {', '.join(PRESETS)}."
        found.append(refusal("empty_gym", gym.name, "It has no equipment.", fix))
    if gyms.find(gym.name) not in (None, old):
        message = "Another gym has this name."
        found.append(refusal("name_taken", gym.name, message, "Choose another."))
    if old is None and sum(each.source == "spotter" for each in gyms.saved) >= MAX_GYMS:
        message, fix = f"A person can have {MAX_GYMS} gyms.", "Delete one with delete_item."
        found.append(refusal("too_many", gym.name, message, fix))
    if gym.plates and all(plate.count == 1 for plate in gym.plates):
        message, fix = "There is one of each plate, so no bar can be loaded.", "count is of single plates: a pair is 2."
        found.append(warning("unpaired_plates", gym.name, message, fix))
    return found
