"""Which entry of a closed list an everyday word means."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz import process

from app.errors import BadInput


def by_word[T](lines: Mapping[T, str]) -> dict[str, T]:
    """Aliases for `choose`, from a line of words for each meaning."""
    return {word: meaning for meaning, line in lines.items() for word in line.split()}


def choose[T: str](word: str, what: str, choices: Sequence[T], aliases: Mapping[str, T]) -> T:
    """Resolve a word against a closed list. A near miss is refused with suggestions, never guessed."""
    known: dict[str, T] = {**aliases, **{choice: choice for choice in choices}}
    key = word_key(word)
    if key in known:
        return known[key]
    nearest = dict.fromkeys(known[match] for match, _, _ in process.extract(key, list(known), limit=3))
    raise BadInput(f"That is not a known {what}. Nearest: {', '.join(nearest)}. All: {', '.join(choices)}.")


def word_key(word: str) -> str:
    return re.sub(r"[\s_-]+", "_", word.strip().lower())
