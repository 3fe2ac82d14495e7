"""Which of Fitbod's exercises a logged name is. A wrong id would log another exercise, so nothing is guessed."""

from collections.abc import Mapping, Sequence

from rapidfuzz import process, utils

from app.providers.fitbod.api.exercises import ExerciseIds
from app.providers.fitbod.api.payloads import Lifts
from app.training.exercises import Catalogue
from app.training.findings import Finding, raise_if_refused, refusal
from app.training.workouts import Lift


def with_fitbod_ids(lifts: Sequence[Lift], choices: Mapping[ExerciseIds, str], catalogue: Catalogue) -> Lifts:
    found = {lift.name: _matching_ids(lift.name, choices, catalogue) for lift in lifts}
    raise_if_refused(
        [_refusal(name, [choices[each] for each in ids], choices) for name, ids in found.items() if len(ids) != 1]
    )
    return [(found[lift.name][0], lift) for lift in lifts]


def similar_names(name: str, names: Sequence[str]) -> list[str]:
    return [match for match, _, _ in process.extract(name, names, processor=utils.default_process, limit=5)]


def _matching_ids(name: str, choices: Mapping[ExerciseIds, str], catalogue: Catalogue) -> list[ExerciseIds]:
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


def _refusal(name: str, fitting: list[str], choices: Mapping[ExerciseIds, str]) -> Finding:
    names = ", ".join(fitting or similar_names(name, list(choices.values())))
    message = f"Fitbod has {'several exercises' if fitting else 'no exercise'} by this name. Nearest: {names}."
    return refusal("unknown_exercise", name, message, 'Use one of Fitbod\'s names, or pass to="spotter".')
