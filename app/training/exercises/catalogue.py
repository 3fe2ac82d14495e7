"""The exercises that one person can mean, and which of them a name is."""

import tomllib
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import fields
from functools import lru_cache
from typing import Self

from pydantic import TypeAdapter
from rapidfuzz import fuzz, process, utils

from app.errors import BadInput
from app.training.exercises.exercise import Exercise, ListedExercise, Placement
from app.training.exercises.index import Index
from app.training.exercises.inference import OUTSIDE, from_listing, infer, outside_id
from app.training.exercises.vocabulary import Equipment, Family, Muscle, Region
from app.training.exercises.words import Words, words_of
from app.training.languages import in_english, readings
from app.training.workouts import Lift

_CACHE_SIZE = 4096  # placed names
_LONGEST_NAME = 80  # characters of a name that are searched for, or quoted back
_SAME_WORD = 80  # how alike two words must be, out of 100, for one to pass as a typo for the other
_NEAR = 0.5  # the share of a name's words that a candidate must have

_EXERCISE = TypeAdapter(Exercise)
_FIELDS = {each.name for each in fields(Exercise)}


class Catalogue:
    """Immutable. An overlay returns a new catalogue that shares this one's index, so one per call is cheap."""

    def __init__(self, exercises: Iterable[Exercise]) -> None:
        self._built_in = Index(exercises)
        self._custom = Index(())
        self._aliases: dict[Words, str] = {}
        self._listed: dict[Words | str, ListedExercise] = {}
        self._placed = lru_cache(_CACHE_SIZE)(self._place)

    def with_own(self, *, custom: Iterable[Exercise] = (), aliases: Mapping[str, str] | None = None) -> Self:
        """Add a person's custom exercises, and their aliases (name to exercise id). These come before all else."""
        overlaid = self._copy()
        overlaid._custom = Index([*self._custom.by_id.values(), *custom])
        overlaid._aliases = self._aliases | {words_of(name): target for name, target in (aliases or {}).items()}
        return overlaid

    def with_listed(self, entries: Iterable[ListedExercise]) -> Self:
        """Add a provider's own catalogue. It is asked after ours, and before anything is inferred."""
        overlaid = self._copy()
        overlaid._listed = self._listed | {
            key: entry for entry in entries for key in (words_of(entry.name), entry.ref) if key
        }
        return overlaid

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        return tuple((self._built_in.by_id | self._custom.by_id).values())

    def get(self, exercise_id: str) -> Exercise | None:
        return self._custom.by_id.get(exercise_id) or self._built_in.by_id.get(exercise_id)

    def place(self, lift: Lift | str) -> Placement:
        """Which exercise a logged lift, a name or an id is. Never fails, and never settles for a near miss."""
        return self._placed(lift, None) if isinstance(lift, str) else self._placed(lift.name, lift.ref)

    def require(self, name: str) -> Exercise:
        """The exercise for a plan or a routine, where nothing may be inferred."""
        placement = self.place(name)
        if placement.exercise and placement.how != "inferred":
            return placement.exercise
        nearest = ", ".join(each.name for each in self.candidates(name))
        advice = f"Nearest: {nearest}. Use one of these" if nearest else "Look for it with find_exercises"
        raise BadInput(f'"{name[:_LONGEST_NAME]}" is not one known exercise. {advice}, or add it with save_exercise.')

    def candidates(self, name: str, limit: int = 5) -> list[Exercise]:
        """What an unclear or misspelt name may mean, likeliest first."""
        return (self._ranked(name, _NEAR) or self._spelt_alike(name))[:limit]

    def search(
        self,
        text: str = "",
        *,
        muscles: Collection[Muscle] = (),
        family: Family | None = None,
        using: Equipment | None = None,
        at_hand: Collection[Equipment] | None = None,
        protects: Region | None = None,
    ) -> list[Exercise]:
        """Exercises that meet every condition given: the best match for the text first, then the staples."""
        found = self._ranked(text, _SAME_WORD / 100) if text.strip() else sorted(self.exercises, key=_commonest)
        return [
            each
            for each in found
            if (not muscles or any(muscle in muscles for muscle in each.primary))
            and family in (None, each.family)
            and using in (None, *each.equipment)
            and protects in (None, *each.protects)
            and (at_hand is None or not each.missing_from(at_hand))
        ]

    def _copy(self) -> Self:
        overlaid = copy(self)
        overlaid._placed = lru_cache(_CACHE_SIZE)(overlaid._place)
        return overlaid

    def _place(self, given: str, ref: str | None) -> Placement:
        name = given.strip().removeprefix(OUTSIDE)
        words = words_of(name)
        if exact := self._exact(name, ref):
            return Placement(how="exact", id=exact.id, name=exact.name, exercise=exact)
        entry = self._listed.get(ref or words) or self._listed.get(words)
        if entry and (listed := from_listing(entry, self._built_in)):
            return Placement(how="listed", id=listed.id, name=listed.name, exercise=listed)
        # After the listing, so that a lift keeps the id under which its preferences and plans were saved.
        is_id = name != given.strip()
        english = next(iter(readings(name, sorted_words=is_id)), name)
        if english != name and (meant := self._exact(english, None)):
            return Placement(how="exact", id=meant.id, name=meant.name if is_id else name, exercise=meant)
        if inferred := infer(name, english, self._built_in):
            return Placement(how="inferred", id=inferred.id, name=name, exercise=inferred)
        return Placement(how="unknown", id=outside_id(name), name=name)

    def _exact(self, name: str, ref: str | None) -> Exercise | None:
        # An id such as "back-squat" is only ever an id. One such as "plank" is also a name, which can be taken over.
        if "-" in name and (by_id := self.get(name)):
            return by_id
        return (
            self.get(self._aliases.get(words_of(name), ""))
            or self._custom.by_ref.get(ref or "")
            or self._custom.find(name)
            or self._built_in.by_ref.get(ref or "")
            or self._built_in.find(name)
        )

    def _spelt_alike(self, name: str) -> list[Exercise]:
        """For a name with a typo in every word, which leaves no word to go by."""
        named = {each: exercise for exercise in self.exercises for each in (exercise.name, *exercise.aliases)}
        alike = process.extract(
            name[:_LONGEST_NAME],
            list(named),
            scorer=fuzz.ratio,
            processor=utils.default_process,
            score_cutoff=_SAME_WORD,
        )
        return list(dict.fromkeys(named[match] for match, _, _ in alike))

    def _ranked(self, text: str, least: float) -> list[Exercise]:
        """The matches for the text as written, and for what it means in English."""
        best: dict[Exercise, float] = {}
        for wording in (text, *readings(text)):
            best |= {each: max(share, best.get(each, 0)) for each, share in self._shares(wording, least).items()}
        if exact := self._exact(text, None) or self._exact(in_english(text), None):
            best[exact] = 2
        return sorted(best, key=lambda each: (-best[each], *_commonest(each)))

    def _shares(self, text: str, least: float) -> dict[Exercise, float]:
        """The share of the text's words that one of an exercise's names has, allowing for typos."""
        asked = words_of(text[:_LONGEST_NAME])
        vocabulary = self._built_in.vocabulary | self._custom.vocabulary
        alike = [{each: score for each in vocabulary if (score := _likeness(word, each))} for word in asked]
        best: dict[Exercise, float] = {}
        for words, exercise in (self._built_in.by_words | self._custom.by_words).items():
            share = sum(max(scores.get(word, 0) for word in words) for scores in alike) / len(asked)
            if share >= least:
                # Of two names with the same share, one that has nothing more to it is the likelier.
                best[exercise] = max(best.get(exercise, 0), share + (0.01 if len(words) == len(asked) else 0))
        return best


def parse_families(texts: Mapping[str, str]) -> list[Exercise]:
    """Read each family's text. A table's name is an exercise's id, and what it leaves out comes from `[defaults]`."""
    exercises: dict[str, Exercise] = {}
    for family, text in sorted(texts.items()):
        rows = tomllib.loads(text)
        defaults = rows.pop("defaults", {})
        for exercise_id, row in rows.items():
            stated = {**defaults, **row, "id": exercise_id, "family": family}
            if unknown := stated.keys() - _FIELDS:
                raise ValueError(f"{family}: {exercise_id} has unknown keys: {', '.join(sorted(unknown))}")
            if exercise_id in exercises:
                raise ValueError(f"{family}: {exercise_id} is already in {exercises[exercise_id].family}")
            exercises[exercise_id] = _EXERCISE.validate_python(stated)
    return list(exercises.values())


def _likeness(asked: str, known: str) -> float:
    if len(asked) > 3 and known != asked and known.startswith(asked):
        return _SAME_WORD / 100
    return fuzz.ratio(asked, known, score_cutoff=_SAME_WORD) / 100


def _commonest(exercise: Exercise) -> tuple[int, int]:
    return -exercise.staple, len(exercise.name)
