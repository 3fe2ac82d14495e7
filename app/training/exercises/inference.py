"""What can be told about a name that is not in the catalogue. The result never shares an id with another lift."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from app.errors import BadInput
from app.training.exercises.exercise import Exercise, ListedExercise
from app.training.exercises.index import LOAD_WORDS, Index
from app.training.exercises.movements import (
    BODY_PARTS,
    HARMLESS,
    MOVEMENTS,
    MUSCLE_WORDS,
    WORD_EQUIPMENT,
    WORD_TAGS,
    tags_of_muscles,
)
from app.training.exercises.vocabulary import Muscle, Tag, equipment_named, muscles_named
from app.training.exercises.words import Words, words_of
from app.training.languages import in_english

OUTSIDE = "other:"
_STRETCHES = frozenset({"stretch", "stretching", "foamroll", "smr", "mobility"})


def outside_id(name: str) -> str:
    return OUTSIDE + "-".join(sorted(words_of(name)))


def infer(name: str, english: str, index: Index) -> Exercise | None:
    """What a name shows, given how it reads in English. Its id is always made of the words as written."""
    if english == name:
        guess = _modelled(name, index)
        # "row" or "curl" alone could be almost anything
        return guess if len(words_of(name)) > 1 or words_of(name) & _STRETCHES else None
    translated = _by_body_part(english, _modelled(english, index))
    return translated and replace(translated, id=outside_id(name), name=name)


def _by_body_part(name: str, guess: Exercise | None) -> Exercise | None:
    """A muscle in the name outranks a movement that does not work it. It never tells what is loaded."""
    words = words_of(name)
    muscles = words & MUSCLE_WORDS
    named = set(_muscles(muscles | words & BODY_PARTS))
    if guess and (not muscles or guess.kind == "mobility" or named.intersection(guess.primary)):
        return guess
    if len(parts := muscles or words & BODY_PARTS) != 1:
        return guess if guess and named.intersection(guess.secondary) else None
    return Exercise(id=outside_id(name), name=name, primary=_muscles(parts), assisted="assisted" in words)


def _modelled(name: str, index: Index) -> Exercise | None:
    """An exercise modelled on the catalogue's nearest movement, or None when the name shows no movement."""
    words = words_of(name)
    contained = _contained(words, index)
    if words & _STRETCHES:
        return _stretch(name, contained)
    models = _movements(words, index) or contained[:1]
    if not models:
        return None
    model = models[0]
    load = next((load for word, load in LOAD_WORDS.items() if word in words), None)
    stated = frozenset(each for word, each in WORD_EQUIPMENT.items() if word in words)
    worked = [*model.secondary, *(muscle for each in models[1:] for muscle in each.primary)]
    return Exercise(
        id=outside_id(name),
        name=name,
        kind=model.kind,
        family=model.family,
        primary=model.primary,
        secondary=_besides(model.primary, worked),
        equipment=stated or (model.equipment if load in (None, model.load) else frozenset()),
        load=load,
        tags=_cautious_tags(words, [*models, *contained], index),
        compound=model.compound,
        assisted="assisted" in words,
        one_sided=bool(words & {"onearm", "oneleg", "unilateral"}) or model.one_sided,
        timed="hold" in words or model.timed,
    )


def from_listing(entry: ListedExercise, index: Index) -> Exercise | None:
    """The provider's muscles and equipment, with whatever else the name shows. None without a known muscle."""
    primary = _muscles(entry.primary)
    if not primary:
        return None
    secondary = _besides(primary, _muscles(entry.secondary))
    guess = infer(entry.name, in_english(entry.name), index) or Exercise(id=outside_id(entry.name), name=entry.name)
    # Muscles cannot show a jump or a lift overhead, so they add to known tags and never replace unknown ones.
    loaded = tags_of_muscles(primary + secondary)
    return replace(
        guess,
        primary=primary,
        secondary=secondary,
        equipment=frozenset(_recognised(equipment_named, entry.equipment)) or guess.equipment,
        tags=None if guess.tags is None else guess.tags.union(loaded),
    )


def _contained(words: Words, index: Index) -> list[Exercise]:
    """Exercises whose whole name is part of this one, longest first. Here a bench is only a bench."""
    names = [each for each in index.by_words if each <= words and each.difference(WORD_EQUIPMENT)]
    return [index.by_words[each] for each in sorted(names, key=len, reverse=True)]


def _movements(words: Words, index: Index) -> list[Exercise]:
    """Every movement in a name. Each uses up its words, so that a leg curl is not also a curl."""
    found = []
    for phrase, model in MOVEMENTS:
        if phrase <= words and model in index.by_id:
            found.append(index.by_id[model])
            words -= phrase
    return found


def _cautious_tags(words: Words, models: Iterable[Exercise], index: Index) -> frozenset[Tag] | None:
    """All that any reading of the name loads. A word that we do not know could mean anything: then unknown."""
    if not all(word in index.vocabulary or word in HARMLESS or word.isdigit() for word in words):
        return None
    tags = {tag for model in models for tag in model.tags or ()}
    return frozenset(tags.union(*(added for word, added in WORD_TAGS.items() if word in words)))


def _stretch(name: str, contained: list[Exercise]) -> Exercise:
    """A stretch's name says which muscle, but not in what position: its tags are unknown."""
    known = next((each.primary for each in contained if each.family == "mobility"), ())
    primary = known or _muscles(sorted(words_of(name) - {"upper", "lower", "full", "push", "pull"}))
    return Exercise(id=outside_id(name), name=name, kind="mobility", family="mobility", primary=primary, timed=True)


def _muscles(words: Iterable[str]) -> tuple[Muscle, ...]:
    return tuple(dict.fromkeys(muscle for group in _recognised(muscles_named, words) for muscle in group))


def _recognised[T](resolve: Callable[[str], T], words: Iterable[str]) -> list[T]:
    found = []
    for word in words:
        with suppress(BadInput):
            found.append(resolve(word))
    return found


def _besides(primary: tuple[Muscle, ...], muscles: Iterable[Muscle]) -> tuple[Muscle, ...]:
    return tuple(each for each in dict.fromkeys(muscles) if each not in primary)
