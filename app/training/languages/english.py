"""The English side of every translation: which words are English already, and how lifters put them together."""

import tomllib
from collections.abc import Iterable

from app.training.values import value


@value
class _Idiom:
    replaced: tuple[frozenset[str], ...]  # one word of each is needed
    kept: tuple[frozenset[str], ...]
    absent: frozenset[str]
    wording: tuple[str, ...]

    def applied(self, words: list[str]) -> list[str]:
        if not self.absent.isdisjoint(words) or any(each.isdisjoint(words) for each in (*self.replaced, *self.kept)):
            return words
        return [*(word for word in words if not any(word in each for each in self.replaced)), *self.wording]


class English:
    def __init__(self, text: str) -> None:
        data = tomllib.loads(text)
        self._groups = {name: frozenset(words.split()) for name, words in data["groups"].items()}
        self._singulars = frozenset(data["words"].split())
        self.words = self._singulars | _plurals(self._singulars) | {"abs", "ups"}
        false_friends = frozenset(data["false_friends"].split())
        self.lookalikes = self.words | false_friends | _plurals(false_friends)  # all that may be English
        self._idioms = [self._idiom(pattern, wording) for pattern, wording in data["idioms"].items()]

    def reworded(self, words: Iterable[str]) -> list[str]:
        """A word-for-word translation, as the exercise is called in English."""
        said = [self._singular(word) for word in words]
        for idiom in self._idioms:
            said = idiom.applied(said)
        return said

    def movements(self, words: Iterable[str]) -> int:
        return len(self._groups["MOVEMENT"].intersection(words))

    def _singular(self, word: str) -> str:
        forms = (word.removesuffix("s"), word.removesuffix("es"))
        return next((each for each in forms if each in self._singulars), word) if word in self.words else word

    def _idiom(self, pattern: str, wording: str) -> _Idiom:
        parts = pattern.split()
        return _Idiom(
            replaced=tuple(self._choices(each) for each in parts if each[0] not in "+-"),
            kept=tuple(self._choices(each[1:]) for each in parts if each[0] == "+"),
            absent=frozenset(word for each in parts if each[0] == "-" for word in self._choices(each[1:])),
            wording=tuple(wording.split()),
        )

    def _choices(self, part: str) -> frozenset[str]:
        return frozenset(word for each in part.split("|") for word in self._groups.get(each, (each,)))


def _plurals(words: Iterable[str]) -> set[str]:
    return {word + ("es" if word.endswith(("s", "ch", "x")) else "s") for word in words if len(word) > 2}
