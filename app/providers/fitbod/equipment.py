"""Adding equipment to a gym in Fitbod. Each piece is a call of its own, and no way to take one back is known."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from app.engine.access import Access
from app.engine.connections import using
from app.engine.destinations import already_there
from app.engine.differences import Difference
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Attempt, Delivery
from app.errors import BadInput, Unavailable
from app.providers.fitbod import gyms, permission
from app.providers.fitbod.api import Fitbod
from app.providers.fitbod.api.gyms import ListedGym, equipment_body
from app.providers.fitbod.naming import similar_names
from app.records.gyms import Gyms, gyms_of
from app.training.findings import raise_if_refused, refusal, warning
from app.training.gyms import Gym, NewEquipment

_REPEAT = "Repeating the call is safe: Spotter sends only what Fitbod still lacks."


class GymEquipment:
    def __init__(self, fitbod: Fitbod) -> None:
        self._fitbod = fitbod

    async def refusal_reason(self, person: Person, thing: NewEquipment) -> str | None:
        return await permission.refusal_reason(person)

    async def add(self, person: Person, thing: NewEquipment, attempt: Attempt) -> Delivery:
        await permission.require(person)
        await refresh(person, "gyms")
        gym = _choose_gym(await gyms_of(person.store), thing.gym)
        return await using(person, "fitbod", partial(_deliver, self._fitbod, gym, thing.names, attempt))


def _choose_gym(saved: Gyms, name_or_id: str | None) -> Gym:
    theirs = Gyms(saved=tuple(each for each in saved.saved if each.source == "fitbod"))
    gym = theirs.find(name_or_id) if name_or_id else theirs.saved[0] if len(theirs.saved) == 1 else None
    if gym is None:
        names = ", ".join(each.name for each in theirs.saved) or "none"
        raise BadInput(f"Name one of the gyms from Fitbod: {names}. A new one has to be made in the Fitbod app.")
    return gym


async def _deliver(api: Fitbod, gym: Gym, words: Sequence[str], attempt: Attempt, access: Access) -> Delivery:
    assert gym.id
    fitbod = api.gyms(access)
    listed, types = await fitbod.listed(), await fitbod.types()
    theirs = _find_gym(listed, gym)
    new = {id: types[id] for id in _equipment_ids(words, types) if id not in theirs.equipment}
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
        lacking = [name for id, name in new.items() if id not in _find_gym(listed, gym).equipment]
        if len(lacking) == len(new):
            raise Unavailable(f"Nothing was added. {problem} {_REPEAT}")
        findings = [warning("not_added", name, problem, _REPEAT) for name in lacking]
    return Delivery(
        id=gym.id,
        store=partial(gyms.store, listed=listed),
        differences=tuple(Difference(path=name, after=body) for name, body in bodies.items()),
        findings=tuple(findings),
        partial=bool(new and findings),
    )


def _find_gym(listed: list[ListedGym], gym: Gym) -> ListedGym:
    for each in listed:
        if gyms.gym_id(each) == gym.id:
            return each
    raise BadInput("Fitbod no longer has this gym. Call sync_sources, then choose another.")


def _equipment_ids(words: Sequence[str], types: dict[str, str]) -> list[str]:
    """Fitbod's own name, else the one of its names that is the same thing in our words."""
    found, findings = [], []
    for word in words:
        ours = gyms.equipment_of(word)
        ids = [id for id, name in types.items() if name.casefold() == word.casefold()]
        ids = ids or [id for id, name in types.items() if ours and gyms.equipment_of(name) == ours]
        found += ids
        if len(ids) != 1:
            names = ", ".join([types[id] for id in ids] or similar_names(word, list(types.values())))
            message, fix = f"This is not one piece of Fitbod's equipment. Nearest: {names}.", "Use Fitbod's name."
            findings.append(refusal("unknown_equipment", word, message, fix))
    raise_if_refused(findings)
    return found
