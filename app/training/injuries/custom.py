"""What a custom exercise loads by the look of it, whatever tags it was given."""

from dataclasses import replace

from app.training.exercises import Catalogue, Exercise, Tag
from app.training.exercises.movements import MUSCLE_TAGS, WORD_TAGS
from app.training.exercises.words import words_of

_TELLING: frozenset[Tag] = frozenset({"run", "jump"})  # one word for these is enough, in a name that says no more


def implied_tags(exercise: Exercise, built_in: Catalogue) -> frozenset[Tag]:
    """Those of its main muscles, and of whatever its names would mean without it."""
    tags = {tag for muscle in exercise.primary for tag in MUSCLE_TAGS.get(muscle, ())}
    for name in (exercise.name, *exercise.aliases):
        if (meant := built_in.place(name).exercise) and meant.tags is not None:
            tags |= meant.tags
        else:
            said = (WORD_TAGS.get(word, frozenset()) for word in words_of(name))
            tags.update(tag for each in said if each & _TELLING for tag in each)
    return frozenset(tags)


def as_judged(exercise: Exercise, built_in: Catalogue, disowned: frozenset[Tag]) -> Exercise:
    """`disowned` are tags that the athlete has confirmed it does not have."""
    if exercise.tags is None:
        return exercise
    return replace(exercise, tags=exercise.tags | (implied_tags(exercise, built_in) - disowned))
