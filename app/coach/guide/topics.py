"""The guide's topics, and which of them everyday words mean."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files

from app.errors import BadInput
from app.training.injuries.words import region_named
from app.training.sports import sport_named
from app.training.values import Json, value

# Of two topics that a question names equally well, the earlier group's wins: "knee pain when running" is the knee.
GROUPS = ("injuries", "races", "programs", "workouts", "sports", "method")

_LONGEST_PHRASE = 4  # words
_STEM = 6  # letters, so that "training" is found in "trained"
_COMMON = frozenset(
    re.findall(
        r"\w+",
        "about advice after all and any are been before best but can could did does doing during exercise exercises "
        "first for from get getting going good guide had has have help how into just like lot more much need not "
        "plan really should some tell than that the their them then there they this tips too train training very want "
        "was what when where which while who why will with workout workouts would you your",
    )
)
_ABOUT_PAIN = re.compile(r"\b(pain|hurt|sore|ach(e|ing|y)|injur|swollen|sprain|strain|tweak|torn|tore)")
# These name a part of the body only in a question about pain: not in "back to running" or "hip thrust".
_ALSO_EVERYDAY = ("back", "hand", "hands", "foot", "feet", "hip", "chest", "shoulder", "calf", "biceps", "triceps")


@value
class GuideTopic:
    name: str
    group: str
    phrases: frozenset[str]
    content: Json


@cache
def topics() -> dict[str, GuideTopic]:
    found = {}
    for group in GROUPS:
        text = (files(__package__) / "data" / f"{group}.toml").read_text(encoding="utf-8")
        for name, content in tomllib.loads(text).items():
            phrases = frozenset(" ".join(_words(each)) for each in (name, *content.pop("words", ())))
            found[name] = GuideTopic(name=name, group=group, phrases=phrases, content=content)
    return found


def find_topics(question: str) -> list[GuideTopic]:
    """The likeliest first: an injury where something hurts, and otherwise the topic named in the most words."""
    words, hurts = _words(question), bool(_ABOUT_PAIN.search(question.lower()))
    lengths: dict[str, int] = {}
    for length in range(1, _LONGEST_PHRASE + 1):
        for start in range(len(words) - length + 1):
            phrase = " ".join(words[start : start + length])
            if hurts or len(words) == 1 or phrase not in _ALSO_EVERYDAY:
                lengths |= dict.fromkeys(_named_by(phrase), length)
    named = [each for each in topics().values() if each.name in lengths]
    return sorted(named, key=lambda each: (not (hurts and each.group == "injuries"), -lengths[each.name]))


def unmatched(question: str, topic: GuideTopic) -> list[str]:
    """The question's telling words that neither name the topic nor stand in it."""
    known = {word[:_STEM] for word in _words(f"{topic.content} {' '.join(topic.phrases)}")}
    words = [word for word in dict.fromkeys(_words(question)) if word not in _COMMON and len(word) > 2]
    hurts = topic.group == "injuries"
    return [
        word
        for word in words
        if word.removesuffix("s")[:_STEM] not in known
        and word[:_STEM] not in known
        and not any(_named_by(word))
        and not (hurts and _ABOUT_PAIN.match(word))
    ]


def _named_by(phrase: str) -> Iterator[str]:
    yield from (each.name for each in topics().values() if phrase in each.phrases)
    for resolve in (region_named, sport_named):
        with suppress(BadInput):
            yield resolve(phrase)


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower()))
