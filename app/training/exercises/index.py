"""Exact look-up in a set of exercises."""

from collections.abc import Iterable

from app.training.exercises.exercise import Exercise
from app.training.exercises.vocabulary import LoadType
from app.training.exercises.words import Words, words_of

LOAD_WORDS: dict[str, LoadType] = {
    "smith": "smith",
    "ezbar": "ez_bar",
    "trapbar": "trap_bar",
    "barbell": "barbell",
    "dumbbell": "dumbbells",
    "kettlebell": "kettlebell",
    "band": "band",
    "medball": "medicine_ball",
    "plateloaded": "plates",
    "cable": "stack",
    "machine": "stack",
    "plate": "plate",
    "bodyweight": "bodyweight",
}
_CABLES = {"cable", "lat_pulldown_machine", "cable_row_machine"}


def _implement(exercise: Exercise) -> str | None:
    """The word that apps put in brackets after this exercise."""
    if exercise.load in ("stack", "plates"):
        return "cable" if exercise.equipment & _CABLES else "machine"
    load = "dumbbells" if exercise.load == "dumbbell" else exercise.load
    return next((word for word, each in LOAD_WORDS.items() if each == load), None)


class Index:
    def __init__(self, exercises: Iterable[Exercise]) -> None:
        self.by_id = {each.id: each for each in exercises}
        self.by_ref = {f"opengym:{id}": each for each in self.by_id.values() for id in each.opengym_ids}
        self.by_words: dict[Words, Exercise] = {
            words_of(name): each for each in self.by_id.values() for name in (*each.aliases, each.name)
        }
        self.vocabulary: Words = frozenset().union(*self.by_words)

    def find(self, name: str) -> Exercise | None:
        words = words_of(name)
        if found := self.by_id.get(name.strip()) or self.by_words.get(words):
            return found
        # "Face Pull (Cable)" only names what a face pull uses anyway. "Face Pull (Band)" does not.
        for word in sorted(words.intersection(LOAD_WORDS)):
            found = self.by_words.get(words - {word})
            if found and _implement(found) == word:
                return found
        return None
