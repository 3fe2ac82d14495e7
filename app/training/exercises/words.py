"""A name reduced to the words that matter, so that order, plurals and spelling make no difference."""

import re
import unicodedata
from functools import lru_cache

type Words = frozenset[str]

# Only true synonyms belong here: whatever these make equal is merged into one lift. Applied in order, to singulars.
_SPELLINGS = {
    r"dumb? ?bell?|db": "dumbbell",
    r"bb|barbel": "barbell",
    r"kb|kettle bell": "kettlebell",
    r"(ez|e z|sz)( curl)? ?(barbell|bar)|ez": "ezbar",
    r"(trap|hex) ?bar": "trapbar",
    r"t bar": "tbar",
    r"v (bar|grip|handle)": "vbar",
    r"smith machine": "smith",
    r"lever|leverage|selectori[sz]ed": "machine",
    r"hammer ?strength|iso ?lateral|plate loaded": "plateloaded",
    r"(resistance|mini loop|loop|handle|mini) band|banded": "band",
    r"body ?weight|bw": "bodyweight",
    r"(swiss|stability|exercise|physio) ball": "swissball",
    r"exercise bike": "stationary bike",
    r"(medicine|med) ball": "medball",
    r"trx|suspended|suspension trainer": "suspension",
    r"(single|one|1) (arm|armed|hand|handed)": "onearm",
    r"(single|one|1) leg (?P<a>curl|press|extension|raise)": r"oneleg leg \g<a>",
    r"(single|one|1) (leg|legged)": "oneleg",
    r"(?P<a>push|pull|chin|sit|step|muscle|v|get|roll|curl) up": r"\g<a>up",
    r"press ?up": "pushup",
    r"(?P<a>pull|push) down": r"\g<a>down",
    r"press ?down": "pushdown",
    r"(?P<a>pull|cross|bent) over": r"\g<a>over",
    r"kick back": "kickback",
    r"roll(er)? ?out": "rollout",
    r"dead (?P<a>lift|bug)": r"dead\g<a>",
    r"skull ?crusher": "skullcrusher",
    r"wood ?chop(per)?": "woodchop",
    r"hyper extension": "hyperextension",
    r"clam shell": "clamshell",
    r"face ?pull": "face pull",
    r"bench ?press": "bench press",
    r"(?P<a>low|high) to (?P<b>low|high)": r"\g<a>to\g<b>",
    r"palm (?P<a>up|down)": r"palm\g<a>",
    r"(?P<a>close|narrow|wide|neutral|reverse|mixed|underhand|overhand) grip": r"\g<a>",
    r"narrow": "close",
    r"(stiff|straight) (leg|legged) deadlift|sldl": "stiffleg deadlift",
    r"rdl": "romanian deadlift",
    r"ohp|(overhead )?shoulder press": "overhead press",
    r"(?P<a>inclin|declin)ed": r"\g<a>e",
    r"alternate|alternated": "alternating",
    r"(?P<a>a[bd]duct)or": r"\g<a>ion",
    r"side (lateral )?raise|lat raise": "lateral raise",
    r"deltoid": "delt",
    r"quadricep": "quad",
    r"flye": "fly",
    r"foam roll(er|ing)?": "foamroll",
}
_REWRITES = [(re.compile(rf"\b(?:{pattern})\b"), spelling) for pattern, spelling in _SPELLINGS.items()]
_FILLER = frozenset({"a", "the", "with", "on", "and", "to", "of", "in", "exercise", "attachment", "pose"})
_IRREGULAR = {"calves": "calf", "abs": "ab", "ups": "up"}


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


@lru_cache(maxsize=8192)
def words_of(name: str) -> Words:
    unaccented = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    plain = unicodedata.normalize("NFC", unaccented)
    # Split at punctuation only: \w would drop the vowel signs of many scripts, and with them real differences.
    text = " ".join(map(_singular, re.findall(r"[^\s!-/:-@\[-`{-~°–—]+", plain)))
    for pattern, spelling in _REWRITES:
        text = pattern.sub(spelling, text)
    words = frozenset(text.split()) - _FILLER
    if words > {"bicep", "curl"}:  # a hammer biceps curl is a hammer curl
        words -= {"bicep"}
    # A name of nothing but filler or symbols still has to differ from every other.
    return words or frozenset({name.strip().casefold()})
