"""Putting words into sentences."""

from collections.abc import Iterable


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, it leaves names and abbreviations as they are."""
    return words[:1].upper() + words[1:]


def in_a_list(things: Iterable[str], last: str = " and ") -> str:
    """Such as `a, b and c`. Empty if there are none."""
    said = list(things)
    return last.join(filter(None, (", ".join(said[:-1]), *said[-1:])))
