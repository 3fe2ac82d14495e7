"""The catalogue as one person sees it, and what they have said about its exercises."""

from dataclasses import field
from functools import cache
from importlib.resources import files

from cachetools.func import ttl_cache

from app.training.exercises import Catalogue, Exercise, ListedExercise
from app.training.exercises.catalogue import parse_families
from app.training.exercises.exercise import Preference
from app.training.exercises.words import words_of
from app.training.sources import Source
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record


@value
class OwnExercises:
    custom: tuple[Exercise, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)  # a name, to an exercise's id


OWN_EXERCISES = Record("own_exercises", OwnExercises)
PREFERENCES = Record("exercise_preferences", dict[str, Preference])
# What a provider's own catalogue says of the exercises that this person has logged there.
LISTED = Record("listed_exercises", dict[Source, tuple[ListedExercise, ...]])


async def catalogue_of(reader: Reader) -> Catalogue:
    return await reader.derived(_catalogue)


async def _catalogue(reader: Reader) -> Catalogue:
    own = await reader.read(OWN_EXERCISES)
    listed = tuple(each for entries in (await reader.read(LISTED)).values() for each in entries)
    return _overlaid(own.custom, tuple(own.aliases.items()), listed)


async def preferences_of(reader: Reader) -> dict[str, Preference]:
    """By exercise id."""
    return await reader.read(PREFERENCES)


async def stated_one_rep_maxes(reader: Reader) -> dict[str, float]:
    """In kg, by exercise id."""
    return {id: each.starting_1rm_kg for id, each in (await preferences_of(reader)).items() if each.starting_1rm_kg}


async def store_listed(draft: Draft, source: Source, entries: tuple[ListedExercise, ...]) -> None:
    """Replace all that is known from one provider's catalogue."""
    draft.put(LISTED, {name: held for name, held in {**await draft.read(LISTED), source: entries}.items() if held})


@cache
def built_in_catalogue() -> Catalogue:
    folder = files("app.training.exercises") / "data"
    texts = {
        each.name.removesuffix(".toml"): each.read_text(encoding="utf-8")
        for each in folder.iterdir()
        if each.name.endswith(".toml")
    }
    return Catalogue(parse_families(texts))


async def store_custom(draft: Draft, exercise: Exercise) -> None:
    """Add or replace a custom exercise. Its name stops being an alias of another, which would hide it."""
    own, words = await draft.read(OWN_EXERCISES), words_of(exercise.name)
    custom = (*(each for each in own.custom if each.id != exercise.id), exercise)
    aliases = {name: id for name, id in own.aliases.items() if words_of(name) != words}
    draft.put(OWN_EXERCISES, OwnExercises(custom=custom, aliases=aliases))


@ttl_cache(maxsize=128, ttl=300)
def _overlaid(
    custom: tuple[Exercise, ...], aliases: tuple[tuple[str, str], ...], listed: tuple[ListedExercise, ...]
) -> Catalogue:
    """Kept by content, since a catalogue remembers the names that it has placed."""
    return built_in_catalogue().with_own(custom=custom, aliases=dict(aliases)).with_listed(listed)
