"""Which of Fitbod's exercises a logged name is. A wrong id would log another exercise, so nothing is guessed."""

from collections.abc import Mapping, Sequence

from rapidfuzz import process, utils

from app.providers.fitbod.exercises import Ids
from app.providers.fitbod.payloads import Lifts
from app.training.exercises import Catalogue
from app.training.findings import Finding, accepted
from app.training.workouts import Lift


def identified(lifts: Sequence[Lift], choices: Mapping[Ids, str], catalogue: Catalogue) -> Lifts:
    found = {lift.name: _meant(lift.name, choices, catalogue) for lift in lifts}
    accepted([_unclear(name, [choices[each] for each in ids], choices) for name, ids in found.items() if len(ids) != 1])
    return [(found[lift.name][0], lift) for lift in lifts]


def nearest(name: str, names: Sequence[str]) -> list[str]:
    return [match for match, _, _ in process.extract(name, names, processor=utils.default_process, limit=5)]


def _meant(name: str, choices: Mapping[Ids, str], catalogue: Catalogue) -> list[Ids]:
    """Fitbod's own name for it, else whichever of Fitbod's names is the same exercise in our catalogue."""
    if spelt := [ids for ids, theirs in choices.items() if theirs.casefold() == name.casefold()]:
        return spelt
    ours = catalogue.place(name)
    if ours.how != "exact":
        return []
    return [
        ids
        for ids, theirs in choices.items()
        if (each := catalogue.place(theirs)).how == "exact" and each.id == ours.id
    ]


def _unclear(name: str, fitting: list[str], choices: Mapping[Ids, str]) -> Finding:
    names = ", ".join(fitting or nearest(name, list(choices.values())))
    return Finding(
        level="refuse",
        code="unknown_exercise",
        item=name,
        message=f"Fitbod has {'several exercises' if fitting else 'no exercise'} by this name. Nearest: {names}.",
        fix='Use one of Fitbod\'s names, or pass to="spotter".',
    )
