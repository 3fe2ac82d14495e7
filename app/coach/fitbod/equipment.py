"""Adding equipment to a gym in Fitbod. Each piece is a call of its own, and no way to take one back is known."""

from dataclasses import replace
from functools import partial

from app.coach.fitbod import gyms, permission
from app.coach.fitbod.naming import nearest
from app.coach.person import Person
from app.coach.sources.connections import using
from app.coach.sources.destinations import already_there
from app.coach.sources.sync import refresh
from app.coach.strength.gym_entry import GymEntry
from app.coach.strength.gyms import Gyms, gym_of, gyms_of, shown_gym
from app.coach.writes import Attempt, Delivery, Outcome, send
from app.errors import BadInput, Unavailable
from app.providers.contract import Access
from app.providers.differences import Difference
from app.providers.fitbod.gyms import ListedGym, equipment_body
from app.training.findings import Finding, accepted
from app.training.gyms import Gym
from app.training.values import Json
from app.vault.reading import Draft

_ARGUMENTS = {"id", "name", "add", "to", "dry_run"}
_NOT_ADDED = "not_added"
_REPEAT = "Repeating the call is safe: Spotter sends only what Fitbod still lacks."


async def add_equipment(person: Person, entry: GymEntry) -> Json:
    if not entry.add or entry.model_dump(exclude=_ARGUMENTS, exclude_defaults=True):
        raise BadInput(
            "In Fitbod, Spotter can only add equipment to an existing gym: give its name and add, alone. Other "
            "changes are not built, since their calls are not on public record. Leave out 'to' to make them here."
        )
    await permission.require(person)
    await refresh(person, "gyms")
    gym = _meant(await gyms_of(person.store), entry.id or entry.name)

    async def deliver(attempt: Attempt) -> Delivery:
        return await using(person, "fitbod", partial(_deliver, person, gym, entry.add or [], attempt))

    async def conclude(draft: Draft, id: str) -> Outcome:
        saved = await gym_of(draft, id)
        return Outcome(id=id, shown={"gym": shown_gym(saved, saved == await gym_of(draft)), "to": "fitbod"})

    answer = await send(person, deliver, conclude, dry_run=entry.dry_run is not False)
    short = any(each["code"] == _NOT_ADDED for each in answer.get("findings", ()))
    return answer | ({"status": "partial"} if short else {})


def _meant(saved: Gyms, name_or_id: str | None) -> Gym:
    theirs = Gyms(saved=tuple(each for each in saved.saved if each.source == "fitbod"))
    gym = theirs.find(name_or_id) if name_or_id else theirs.saved[0] if len(theirs.saved) == 1 else None
    if gym is None:
        names = ", ".join(each.name for each in theirs.saved) or "none"
        raise BadInput(f"Name one of the gyms from Fitbod: {names}. A new one has to be made in the Fitbod app.")
    return gym


async def _deliver(person: Person, gym: Gym, words: list[str], attempt: Attempt, access: Access) -> Delivery:
    assert person.services.fitbod
    assert gym.id
    fitbod = person.services.fitbod.gyms(access)
    listed, types = await fitbod.listed(), await fitbod.types()
    theirs = _among(listed, gym)
    new = {id: types[id] for id in _types_meant(words, types) if id not in theirs.equipment}
    bodies = {name: equipment_body(theirs, id) for id, name in new.items()}
    findings = [] if new else [already_there("fitbod")]
    if attempt.dry_run:
        listed = [replace(each, equipment=each.equipment | new) if each is theirs else each for each in listed]
    elif new:
        problem = "Fitbod took it, but does not show it."
        try:
            for body in bodies.values():
                await fitbod.add(body)
        except (BadInput, Unavailable) as error:
            problem = str(error)
        try:
            listed = await fitbod.listed()
        except Unavailable as error:
            raise Unavailable(f"It may have been added, but could not be read back. {error} {_REPEAT}") from None
        lacking = [name for id, name in new.items() if id not in _among(listed, gym).equipment]
        if len(lacking) == len(new):
            raise Unavailable(f"Nothing was added. {problem} {_REPEAT}")
        findings = [Finding(level="warn", code=_NOT_ADDED, item=name, message=problem, fix=_REPEAT) for name in lacking]
    return Delivery(
        id=gym.id,
        store=partial(gyms.file, listed=listed),
        differences=tuple(Difference(path=name, after=body) for name, body in bodies.items()),
        findings=tuple(findings),
    )


def _among(listed: list[ListedGym], gym: Gym) -> ListedGym:
    for each in listed:
        if gyms.gym_id(each) == gym.id:
            return each
    raise BadInput("Fitbod no longer has this gym. Call sync_sources, then choose another.")


def _types_meant(words: list[str], types: dict[str, str]) -> list[str]:
    """Fitbod's own name, else the one of its names that is the same thing in our words."""
    found, findings = [], []
    for word in words:
        ours = gyms.placed(word)
        ids = [id for id, name in types.items() if name.casefold() == word.casefold()]
        ids = ids or [id for id, name in types.items() if ours and gyms.placed(name) == ours]
        found += ids
        if len(ids) != 1:
            names = ", ".join([types[id] for id in ids] or nearest(word, list(types.values())))
            message, fix = f"This is not one piece of Fitbod's equipment. Nearest: {names}.", "Use Fitbod's name."
            findings.append(Finding(level="refuse", code="unknown_equipment", item=word, message=message, fix=fix))
    accepted(findings)
    return found
