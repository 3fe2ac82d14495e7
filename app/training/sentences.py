"""Putting words into sentences."""


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, it leaves names and abbreviations as they are."""
    return words[:1].upper() + words[1:]
