"""Which language a name is in, and what it says in English."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from app.training.languages.english import English
from app.training.languages.language import Language, Term, split, unaccented

_MAX_WORDS = 40  # more is no exercise's name

type _Fit = tuple[int, ...]


def in_english(name: str) -> str:
    """The name itself if it is English, or in no language that we know. A word that we do not know stays in it."""
    return next(iter(readings(name)), name)


@lru_cache(maxsize=8192)
def readings(name: str, *, sorted_words: bool = False) -> tuple[str, ...]:
    """What a name in another language may mean, likeliest first. `sorted_words` is for an id made of a name."""
    words = split(name)
    if len(words) > _MAX_WORDS:
        return ()
    alone = [meant for language in _languages() if (meant := language.alone(words))]
    if all(word in _english().lookalikes or word.isdigit() for word in words):
        return tuple(alone[:1])
    found = [_reading(words, language, sorted_words) for language in _languages()]
    best = max(filter(None, found), key=lambda reading: reading[0], default=None)
    return (*alone[:1], best[1]) if best else tuple(alone[:1])


def _reading(written: Sequence[str], language: Language, sorted_words: bool) -> tuple[_Fit, str] | None:
    """How well a language fits, and the name in English. None without any sign of that language."""
    terms, english = list(language.terms(language.in_order(written) if sorted_words else written)), _english()
    own = sum(word not in english.lookalikes for term in terms if term.english is not None for word in term.words)
    filler = sum(language.is_filler(word) and word not in english.lookalikes for word in written[1:-1])
    unknown = sum(not _understood(term) for term in terms)
    if not own and (unknown or not filler):
        return None
    said = english.reworded(word for term in terms for word in _said(term))
    in_phrases = sum(len(term.words) > 1 for term in terms)
    as_listed = sum(term.english is not None and not term.inflected for term in terms)
    # "Supino" is a bench press in Portuguese and a grip in Spanish: a name has one movement.
    fit = (-unknown, own + filler + in_phrases, as_listed, english.movements(said) == 1)
    return (fit, " ".join(said)) if said and set(said) != set(written) else None


def _understood(term: Term) -> bool:
    return term.english is not None or term.words[0].isdigit() or unaccented(term.words[0]) in _english().words


def _said(term: Term) -> list[str]:
    return [unaccented(term.words[0])] if term.english is None else term.english.split()


@cache
def _english() -> English:
    return English((files(__package__) / "english.toml").read_text(encoding="utf-8"))


@cache
def _languages() -> tuple[Language, ...]:
    found = sorted((files(__package__) / "data").iterdir(), key=lambda each: each.name)
    texts = (each.read_text(encoding="utf-8") for each in found if each.name.endswith(".toml"))
    return tuple(Language(text, _english().words) for text in texts)
