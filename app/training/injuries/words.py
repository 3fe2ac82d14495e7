"""Everyday words for regions and restrictions, and plain words for tags."""

import re

from app.errors import BadInput
from app.training.choices import by_word, choose
from app.training.exercises import REGIONS, TAGS, Region, Tag
from app.training.injuries.injury import SEVERITIES, InjuryStatus, Severity, Side, in_order
from app.training.sentences import in_a_list

_REGION_WORDS: dict[Region, str] = {
    "foot": "feet toe toes heel arch plantar plantar_fascia plantar_fasciitis metatarsal",
    "ankle": "ankles",
    "achilles": "achilles_tendon achilles_heel achilles_tendinopathy achilles_tendinitis achilles_tendonitis",
    "calf": "calves soleus",
    "shin": "shins shin_splints tibia",
    "knee": "knees kneecap patella patellar patellar_tendon runner's_knee runners_knee acl mcl meniscus it_band itb",
    "quadriceps": "quad quads",
    "hip": "hips hip_flexor hip_flexors glute glutes piriformis",
    "groin": "adductor adductors",
    "hamstring": "hamstrings",
    "back": "lower_back low_back upper_back lumbar spine",
    "shoulder": "shoulders rotator_cuff",
    "chest": "pec pecs rib ribs",
    "elbow": "elbows tennis_elbow golfers_elbow biceps triceps",
    "wrist": "wrists forearm forearms",
    "hand": "hands finger fingers thumb",
}
_REGION_ALIASES = by_word(_REGION_WORDS)

_RESTRICTION_WORDS: dict[tuple[Tag, ...], str] = {
    ("run",): "running runs jog jogging",
    ("fast_run",): "fast_running sprint sprints sprinting speed_work speedwork intervals hills hill_running",
    ("jump",): "jumps jumping hopping plyometrics plyos",
    ("run", "fast_run", "jump"): "impact high_impact",
    ("calf_load",): "calf_raises calf_work calf_loading",
    ("knee_load",): "squat squats squatting lunges knee_loading",
    ("hinge",): "hinging deadlift deadlifts deadlifting",
    ("spine_load",): "spinal_load spinal_loading axial_loading",
    ("overhead",): "overhead_press overhead_pressing overhead_lifting overhead_work",
    ("press",): "pressing push pushing",
    ("pull",): "pulling",
    ("grip",): "gripping",
}
_RESTRICTIONS = by_word(_RESTRICTION_WORDS)

PLAIN: dict[Tag, str] = {
    "run": "running",
    "fast_run": "fast or hilly running",
    "jump": "jumping",
    "calf_load": "calf work",
    "knee_load": "knee work",
    "hinge": "hip work",
    "spine_load": "loading the spine",
    "overhead": "overhead work",
    "press": "pressing",
    "pull": "pulling",
    "grip": "gripping",
}

_RUNS = r"(?:run|running)(?! (?:fitness|economy|form|injury|muscles))|runs|runing|jog\w*|parkrun|treadmill(?! walk)"
_MENTIONS: dict[Tag, str] = {
    "run": _RUNS,
    "fast_run": r"sprint\w*|fartlek|strides|hill (?:run|rep)\w*|tempo run",
    "jump": r"jump\w*|plyo\w*|hops|hopping|burpees?|skipping",
    "calf_load": r"(?:calf|heel) (?:raise|drop)s?",
    "knee_load": r"squat\w*|lunges?|leg (?:day|press)",
    "hinge": r"deadlift\w*|rdls?|hip thrusts?",
    "spine_load": r"deadlift\w*|back squats?",
    "overhead": r"overhead|snatch\w*|pull ?ups?",
    "press": r"bench\w*|push ?ups?|dips",
    "pull": r"pull ?ups?|chin ?ups?|rows|pulldowns?",
}
_CLAUSE = r"(?:(?!\b(?:but|and|then|though|until|when|since|just|only)\b)[^.,;])*"
_LISTED = r"(?: \w+){1,2}(?:,(?: \w+){1,2}){1,10},? n?or\b"  # "no pop, snap or numbness" denies all three
_DENIED = rf"\b(?:no|not|never|denies|didn.t|doesn.t|without)\b(?:{_LISTED})?{_CLAUSE}"
# No denial reaches past these: "no run because of chest pain" reports chest pain.
_NEW_STATEMENT = r"[\n!?\u2013\u2014]|\s-+\s|\b(?:because|due to|owing to|after|why|so(?= i\b))\b"
_ANSWERED_NO = r"\b(?:\w+ )?\w+(?:[:?]| -) ?(?:no|none)(?= ?(?:[.,;\n]|$))"
_HAS_NOT = r"\b(?:don|haven|hasn|hadn).?t(?= (?:have|had|got|fainted|passed out|blacked out)\b)"
_NEVER_SO_BAD = r"\b(?:never|not)\b(?=[^.,;]{0,60}\b(?:like this|this bad)\b)"
_FEVER = (
    r"(?<!hay )\b(?:fever(?:ish|s)?|febrile|high temperature)\b(?! (?:free|(?:is |has |now )*(?:gone|over|broken?)\b))"
    r"|\btemp(?:erature)?(?: is| was| of|:)? (?:3[89]|4[0-2]|10[1-7]|100\.[4-9])\b"
    r"|(?<![\d.])(?:(?:3[89]|4[0-2])(?:[.,]\d)?|10[1-7](?:\.\d)?|100\.[4-9]) ?(?:°|[cf]\b|degrees\b)(?!c? ?outside)"
    r"|\b(?:running|have|has|had|got) a temperature\b(?! of)"
)
_SET_ASIDE = rf"\b(?:avoid\w*|instead of|in place of|replac\w+|substitut\w+|off|return to|back to)\b{_CLAUSE}"


def region_named(word: str) -> Region:
    return choose(word, "region", REGIONS, _REGION_ALIASES)


def split_side(given: object) -> object:
    """Arguments whose region is such as "left knee", with its side as an argument of its own."""
    if not isinstance(given, dict) or not isinstance(region := given.get("region"), str):
        return given
    sided = re.fullmatch(r"(left|right|both) (.+)", _spaced(region[:200]).strip())
    if not sided or str(given.get("side") or sided[1]).lower() != sided[1]:
        return given
    return given | {"side": sided[1], "region": sided[2]}


def side_named(word: str) -> Side:
    sides: tuple[Side, ...] = ("left", "right", "both")
    return choose(word, "side", sides, {"bilateral": "both", "l": "left", "r": "right"})


def severity_named(word: str) -> Severity:
    return choose(word, "severity", SEVERITIES, {"minor": "mild", "medium": "moderate", "serious": "severe"})


def status_named(word: str) -> InjuryStatus:
    statuses: tuple[InjuryStatus, ...] = ("active", "improving", "resolved")
    return choose(word, "status", statuses, {"open": "active", "recovering": "improving", "healed": "resolved"})


def tags_named(text: str) -> frozenset[Tag]:
    """What "no running" or "high impact, squats" restricts. Any part that is not understood refuses the whole."""
    found: set[Tag] = set()
    for part in re.split(r",|;|/|\band\b|\bor\b", text.lower()):
        word = re.sub(r"^\s*(no|avoid)[\s_-]+", "", part)
        try:
            chosen = choose(word, "restriction", TAGS, {each: each for each in _RESTRICTIONS})
        except BadInput as error:
            raise BadInput(f"{error} A sport is restricted through what it loads; cycling is knee_load.") from None
        found.update(_RESTRICTIONS.get(chosen) or (tag for tag in TAGS if tag == chosen))
    return frozenset(found)


def regions_in(text: str) -> set[Region]:
    spaced = _spaced(text)
    known: dict[str, Region] = {**_REGION_ALIASES, **{region: region for region in REGIONS}}
    return {region for word, region in known.items() if re.search(rf"\b{word.replace('_', ' ')}\b", spaced)}


def tags_mentioned(text: str) -> frozenset[Tag]:
    """Activities that free text seems to ask for. "Instead of running" asks for none."""
    asked = re.sub(_SET_ASIDE, "", _without_denials(text))
    return frozenset(tag for tag, pattern in _MENTIONS.items() if re.search(rf"\b(?:{pattern})\b", asked))


def reports_fever(text: str) -> bool:
    return bool(re.search(_FEVER, affirmed_in(text)))


def reports_pregnancy(text: str) -> bool:
    return bool(re.search(r"\bpregnan", affirmed_in(text)))


def affirmed_in(text: str) -> str:
    """What a report of symptoms says is so."""
    plain = re.sub(_HAS_NOT, "not", re.sub(_ANSWERED_NO, "", text.lower()))
    return ". ".join(_without_denials(each) for each in re.split(_NEW_STATEMENT, re.sub(_NEVER_SO_BAD, "", plain)))


def in_words(tags: frozenset[Tag], conjunction: str = "and") -> str:
    said = (PLAIN[tag] for tag in in_order(tags - {"fast_run"} if "run" in tags else tags))
    return in_a_list(said, f" {conjunction} ")


def _without_denials(text: str) -> str:
    return re.sub(_DENIED, "", _spaced(text))


def _spaced(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", text.lower())
