"""One language's vocabulary, and what it makes of a name word for word."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from app.training.values import value

type Phrase = tuple[str, ...]

_SHORTEST_STEM = 3
_SHORTEST_BARE_STEM = 6  # "inclin" is short for a word, while "pres" is likelier a typo
_SHORTEST_HEAD = 7  # letters that the end of a compound needs to be believed when its start is unknown
_LONGEST_COMPOUND = 40
_CACHE_SIZE = 4096  # words
_AMOUNT = re.compile(r"\d.*|k?m|min")


@value
class Term:
    """A word or phrase of a name."""

    words: Phrase
    english: str | None  # None: this language does not list it
    inflected: bool = False  # it is listed in another form


def split(text: str) -> list[str]:
    """Lower-case words with their accents."""
    return re.findall(r"[^\s!-/:-@\[-`{-~°ºª\u00b4’“”«»–—]+", unicodedata.normalize("NFC", text).casefold())


def unaccented(word: str) -> str:
    return word if word.isascii() else re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word))


class Language:
    def __init__(self, text: str, english: frozenset[str]) -> None:
        data = tomllib.loads(text)
        self._english = english
        self._spelt = lru_cache(_CACHE_SIZE)(self._spell)
        self._stem = lru_cache(_CACHE_SIZE)(self._without_ending)
        self._parts = lru_cache(_CACHE_SIZE)(self._split_compound)
        self._spellings: dict[str, str] = data.get("spellings", {})
        self._endings: list[str] = sorted(data["endings"].split(), key=len, reverse=True)
        self._joins_words: bool = data.get("compounds", False)
        self._filler = frozenset(map(self._spelt, split(data["filler"])))
        self._alone = self._by_phrase(data.get("alone", {}))
        self._exact = self._by_phrase(data["words"])
        # Where two entries share a stem, an unlisted form means the first.
        self._stemmed = {self._stems(phrase): meaning for phrase, meaning in reversed(self._exact.items())}
        self._longest = max(map(len, self._exact))

    def is_filler(self, word: str) -> bool:
        return self._spelt(word) in self._filler

    def alone(self, words: Sequence[str]) -> str | None:
        """What these words mean as a whole name, where that is not what they mean in a longer one."""
        return self._alone.get(self._phrase(word for word in words if not _AMOUNT.fullmatch(word)))

    def terms(self, words: Sequence[str]) -> Iterator[Term]:
        """From left to right, the longest phrase first. Filler is left out, unless it ends the name as a label may."""
        parts = [part for word in words if not self.is_filler(word) for part in self._parts(word)]
        start = 0
        while start < len(parts):
            term = self._term(parts[start : start + self._longest])
            start += len(term.words)
            yield term
        if words and self.is_filler(words[-1]):
            yield Term(words=(words[-1],), english=None)

    def in_order(self, words: Sequence[str]) -> list[str]:
        """Words that were sorted, with those of each phrase together again."""
        left = {self._stem(self._spelt(word)): word for word in words if not self.is_filler(word)}
        ordered = [word for word in words if self.is_filler(word)]
        for phrase in sorted(self._stemmed, key=len, reverse=True):
            if len(set(phrase)) == len(phrase) > 1 and left.keys() >= set(phrase):
                ordered += [left.pop(stem) for stem in phrase]
        return [*ordered, *left.values()]

    def _term(self, words: Sequence[str]) -> Term:
        for length in range(len(words), 0, -1):
            if (english := self._meaning(words[:length])) is not None:
                listed = tuple(map(self._spelt, words[:length])) in self._exact
                return Term(words=tuple(words[:length]), english=english, inflected=not listed)
        return Term(words=(words[0],), english=None)

    def _meaning(self, words: Sequence[str]) -> str | None:
        phrase = tuple(map(self._spelt, words))
        if phrase in self._exact or (len(words) == 1 and words[0] in self._english):  # "plate" is no form of "plat"
            return self._exact.get(phrase)
        stems = self._stems(phrase)
        if stems == phrase and len("".join(phrase)) < _SHORTEST_BARE_STEM and not self._joins_words:
            return None
        return self._stemmed.get(stems, self._exact.get(stems))

    def _split_compound(self, word: str) -> Phrase:
        """The words that a compound is made of."""
        if not self._joins_words or len(word) > _LONGEST_COMPOUND or self._knows(word):
            return (word,)
        parts = self._known_parts(word)
        if parts and not self._english.issuperset(parts):
            return parts
        cuts = range(_SHORTEST_STEM, len(word) - _SHORTEST_HEAD + 1)
        heads = (cut for cut in cuts if word[cut:] not in self._english and self._knows(word[cut:]))
        return next(((word[:cut], word[cut:]) for cut in heads), (word,))

    def _known_parts(self, word: str) -> Phrase | None:
        """The fewest known words that spell it."""
        best: dict[int, Phrase] = {0: ()}
        for end in range(2, len(word) + 1):
            ways = [(*parts, word[start:end]) for start, parts in best.items() if self._is_part(word[start:end])]
            if ways:
                best[end] = min(reversed(ways), key=len)
        return best.get(len(word))

    def _is_part(self, word: str) -> bool:
        return len(word) >= _SHORTEST_STEM and self._knows(word)

    def _knows(self, word: str) -> bool:
        return word in self._english or self._meaning([word]) is not None

    def _by_phrase(self, table: Mapping[str, str]) -> dict[Phrase, str]:
        found: dict[Phrase, str] = {}
        for english, listed in table.items():
            for entry in listed.split(","):
                phrase = self._phrase(split(entry))
                if not phrase or found.setdefault(phrase, english) != english:
                    raise ValueError(f'"{entry.strip()}" is only filler, or already means "{found.get(phrase)}"')
        return found

    def _phrase(self, words: Iterable[str]) -> Phrase:
        return tuple(spelt for spelt in map(self._spelt, words) if spelt not in self._filler)

    def _spell(self, word: str) -> str:
        for written, meant in self._spellings.items():
            word = word.replace(written, meant)
        return unaccented(word)

    def _stems(self, phrase: Phrase) -> Phrase:
        return tuple(map(self._stem, phrase))

    def _without_ending(self, word: str) -> str:
        endings = (each for each in self._endings if word.endswith(each) and len(word) - len(each) >= _SHORTEST_STEM)
        return word.removesuffix(next(endings, ""))
