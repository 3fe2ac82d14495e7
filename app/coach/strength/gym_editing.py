"""Saving and deleting a person's gyms."""

from dataclasses import replace

from app.coach.exercises.catalogue import built_in_catalogue
from app.coach.fitbod.equipment import add_equipment
from app.coach.person import PROFILE, Person
from app.coach.strength.gym_entry import GymEntry, changed, impossible_sizes, understand
from app.coach.strength.gyms import GYMS, MOST_GYMS, Gyms, assumption, gym_of, shown_gym
from app.coach.writes import Outcome, new_id, save
from app.errors import BadInput
from app.training.exercises import Equipment
from app.training.findings import Finding, accepted
from app.training.gyms import PRESETS, Gym
from app.training.values import Json
from app.vault.reading import Draft


async def save_gym(person: Person, entry: GymEntry) -> Json:
    if entry.to == "fitbod":
        return await add_equipment(person, entry)
    fresh_id = new_id("gym")

    async def change(draft: Draft) -> Outcome:
        gyms, usual = await draft.read(GYMS), (await draft.read(PROFILE)).display_units.weight
        old = _meant(gyms, entry)
        blank = Gym(id=fresh_id, name="My gym", unit=entry.weight_unit or usual)
        unit = entry.weight_unit or (old or blank).unit
        meanings, findings = understand(entry)
        accepted(findings + impossible_sizes(entry, unit))
        gym = changed(old or blank, entry, meanings, unit)
        warnings = accepted(_findings(gym, old, gyms, says_bodyweight=frozenset() in meanings.values()))
        saved = tuple(gym if each == old else each for each in gyms.saved) if old else (*gyms.saved, gym)
        draft.put(GYMS, Gyms(saved=saved, default_id=gym.id if entry.default else gyms.default_id))
        exercises = built_in_catalogue().exercises
        shown = {
            "gym": shown_gym(gym, gym == await gym_of(draft)),
            "understood": {word: _spelt(each) for word, each in meanings.items() if each != {word}} or None,
            "exercises_allowed": sum(map(gym.allows, exercises)),
            "note": assumption(gym, exercises),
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
        if gym.source == "fitbod":
            note += " Deleting in Fitbod is not built: it stays there, and no longer shows here."
        return Outcome(id=gym.id, shown={"gym": gym.name, "note": note})

    return await save(person, change, dry_run=dry_run)


def _meant(gyms: Gyms, entry: GymEntry) -> Gym | None:
    if entry.id:
        return gyms.require(entry.id)
    if entry.name:
        return gyms.find(entry.name)
    if len(gyms.saved) > 1:
        raise BadInput(f"Say which gym, by its name: {', '.join(gym.name for gym in gyms.saved)}.")
    return next(iter(gyms.saved), None)


def _findings(gym: Gym, old: Gym | None, gyms: Gyms, says_bodyweight: bool) -> list[Finding]:
    found = []
    if not (gym.equipment or says_bodyweight or (old and not old.equipment)):
        fix = f"Give equipment, such as dumbbells, bench or band, or a preset: {', '.join(PRESETS)}."
        found.append(Finding(level="refuse", code="empty_gym", item=gym.name, message="It has no equipment.", fix=fix))
    if gyms.find(gym.name) not in (None, old):
        message = "Another gym has this name."
        found.append(Finding(level="refuse", code="name_taken", item=gym.name, message=message, fix="Choose another."))
    if old is None and sum(each.source == "spotter" for each in gyms.saved) >= MOST_GYMS:
        message, fix = f"A person can have {MOST_GYMS} gyms.", "Delete one with delete_item."
        found.append(Finding(level="refuse", code="too_many", item=gym.name, message=message, fix=fix))
    if gym.plates and all(plate.count == 1 for plate in gym.plates):
        message, fix = "There is one of each plate, so no bar can be loaded.", "count is of single plates: a pair is 2."
        found.append(Finding(level="warn", code="unpaired_plates", item=gym.name, message=message, fix=fix))
    return found


def _spelt(meaning: frozenset[Equipment]) -> str:
    return ", ".join(sorted(meaning)) or "no equipment"
