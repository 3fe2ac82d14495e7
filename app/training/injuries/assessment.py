"""The questions to ask about a new pain, and the severity that the answers show. This is no diagnosis."""

import re
from collections.abc import Collection
from typing import Literal, get_args

from app.errors import BadInput
from app.training.choices import choose
from app.training.exercises import Region
from app.training.injuries import rules
from app.training.injuries.injury import Severity
from app.training.injuries.words import affirmed_in, reports_pregnancy

type Timing = Literal["during_activity", "afterwards", "at_rest"]
type Swelling = Literal["none", "slight", "marked"]
type RedFlag = Literal[
    "pop", "cannot_bear_weight", "cannot_rise_on_toes", "locking", "numbness", "radiating_pain", "weakness",
    "bone_pain", "hot_swollen_calf", "chest_pain", "fainting", "palpitations", "breathless_at_rest",
    "vaginal_bleeding", "fluid_leak", "contractions",
]  # fmt: skip

# What to ask, and how each shows in free text.
_FLAGS: dict[RedFlag, tuple[str, str]] = {
    "pop": ("Was there a pop or a snap?", r"pop(ped|ping)?|snap(ped)?"),
    "cannot_bear_weight": ("Is it impossible to put weight on it?", r"non weight bearing"),
    "cannot_rise_on_toes": ("Is it impossible to rise on the toes?", r"failed heel raise"),
    "locking": ("Does the joint lock or give way?", r"lock(s|ed|ing)|g[ia]v(e|es|ing) (way|out)|buckl\w+"),
    "numbness": ("Is there numbness or tingling?", r"numb(ness)?|tingl\w+|pins and needles"),
    "radiating_pain": ("Does the pain travel down a limb?", r"radiat\w+|shoot(s|ing) down"),
    "weakness": ("Is there marked weakness?", r"(marked|sudden|severe) weakness"),
    "bone_pain": ("Is there pain on one spot of a bone?", r"bone pain|pinpoint"),
    "hot_swollen_calf": ("Is a calf hot and swollen?", r"hot,? (and )?swollen calf|calf is hot"),
    "chest_pain": (
        "Any pain or pressure inside the chest?",
        r"chest (pains?|pressure|tightness)(?! free\b(?! weight))"
        r"|(pains?|pressure|tightness) (in(side)?|across) ((my|the|his|her) )?chest(?! muscle)",
    ),
    "fainting": ("Any fainting or near fainting?", r"faint(ed|ing)|(passed|blacked) out"),
    "palpitations": (
        "Any palpitations or an irregular heartbeat?",
        r"palpitations?|irregular (heart ?beat|pulse)|heart (\w+ )?(flutter\w*|skip\w*( a)? beats?)"
        r"|(heart (\w+ )?(racing|pounding)|(racing|pounding) heart) (at rest|(while |when )?(resting|sitting|lying))",
    ),
    "breathless_at_rest": (
        "Any breathlessness at rest?",
        r"(breathless(ness)?|(short(ness)?|out) of breath) (even |just )?"
        r"(at rest|(while |when )?(resting|sitting|lying))",
    ),
    "vaginal_bleeding": (
        "Any vaginal bleeding?",
        r"(?<!nose )(?<!gums )(?<!blister )(?<!nose is )(?<!nose was )bleeding(?! (nose|gums|blister|toe))"
        r"|spotting(?! (my|him|her|someone)\b)",
    ),
    "fluid_leak": (
        "Is any fluid leaking?",
        r"fluid (is )?leak\w*|leak\w*( \w+){0,2} fluid|waters? (ha(ve|s) )?broken?",
    ),
    "contractions": ("Any regular, painful contractions?", r"(?<!muscle )(?<!metric )(?<!centric )contractions"),
}
_UNABLE = r"\b(can ?not|can.t|couldn.t|could not|unable to|not able to|inability to)"
_INABILITIES: dict[RedFlag, str] = {
    "cannot_bear_weight": rf"{_UNABLE} ((bear|put) (any )?weight|weight bear|walk|stand on it)",
    "cannot_rise_on_toes": rf"{_UNABLE} (rise|stand|go up|get up) on(to)? (\w+ )?(tip ?)?toes?",
}
_URGENT: tuple[RedFlag, ...] = ("chest_pain", "fainting", "hot_swollen_calf")
_IN_PREGNANCY: tuple[RedFlag, ...] = ("vaginal_bleeding", "fluid_leak", "contractions")
_LEG_ONLY: tuple[RedFlag, ...] = ("cannot_bear_weight", "cannot_rise_on_toes", "hot_swollen_calf")

BACKGROUND = (
    "Did it begin suddenly or gradually, and when?",
    "Is it sharp, dull, burning or stiff?",
    "Has this part been injured before?",
    "What changed lately: volume, intensity, shoes, surface, technique?",
)
TIMING = "Does it hurt only during_activity, also afterwards, or at_rest?"
ASK_ABOUT_STOPS = (
    "Ask outright about pain inside the chest, fainting, palpitations and breathlessness at rest. "
    "Give check_in the red_flags answered yes, or []."
)
SWELLING = "Is the swelling none, slight or marked?"

# Each region's own question, and what such pain often turns out to be.
REGIONAL: dict[Region, tuple[str, str]] = {
    "foot": ("Is it worst with the morning's first steps?", "plantar fascia pain, tendon irritation, bone stress"),
    "ankle": ("Did it roll, and does it feel unstable?", "a sprain, tendon irritation, a fracture"),
    "achilles": ("Is it stiff in the morning, and mid-tendon or at the heel?", "tendinopathy, bursitis, a tear"),
    "calf": ("Did it seize up during a push-off?", "a strain, overload, rarely a blood clot"),
    "shin": ("Is it spread along the shin or on one spot?", "shin splints, bone stress, compartment pressure"),
    "knee": ("Front, side or back, and worse on stairs?", "kneecap, tendon or IT band pain, a meniscus or ligament"),
    "quadriceps": ("Did it follow a sprint, a kick or a blow?", "a strain, a bruise, tendon irritation"),
    "hip": ("At the side, or deep in front?", "gluteal tendon pain, a hip flexor strain, impingement, bone stress"),
    "groin": ("Does squeezing the knees or coughing hurt?", "an adductor strain, a hernia, the hip joint"),
    "hamstring": ("Mid-thigh, or at the sitting bone?", "a strain, tendinopathy, pain referred from the back"),
    "back": ("Any change in bladder or bowel control? That is an emergency.", "a strain, a disc or joint, a nerve"),
    "neck": ("Did it follow a fall or a blow to the head?", "a strain, an irritated joint or nerve"),
    "shoulder": ("Does reaching up or lying on it hurt?", "rotator cuff pain, the AC joint, instability"),
    "chest": ("Can it be found by pressing on a muscle or rib?", "a pectoral strain, a rib or its cartilage"),
    "elbow": ("Inner or outer side, and worse when gripping?", "tennis or golfer's elbow, tendon irritation"),
    "wrist": ("Did it follow a fall on the hand?", "a sprain, tendon irritation, a fracture"),
    "hand": ("Can every finger bend and straighten?", "a sprain, a tendon or pulley injury, a fracture"),
}


def timing_named(word: str) -> Timing:
    words: dict[str, Timing] = {"during": "during_activity", "activity": "during_activity", "rest": "at_rest"}
    words |= {"after": "afterwards", "after_activity": "afterwards", "constant": "at_rest", "at_night": "at_rest"}
    return choose(word, "time of pain", get_args(Timing.__value__), words)


def swelling_named(word: str) -> Swelling:
    words: dict[str, Swelling] = {"no": "none", "mild": "slight", "some": "slight", "severe": "marked"}
    return choose(word, "degree of swelling", get_args(Swelling.__value__), words)


def flags_named(text: str) -> frozenset[RedFlag]:
    if text.strip().lower() in ("none", "no"):
        return frozenset()
    try:
        return frozenset({choose(text, "red flag", tuple(_FLAGS), {})})
    except BadInput:
        if found := flags_in(text, pregnant=True):
            return found
        raise


def flags_in(text: str, *, pregnant: bool = False) -> frozenset[RedFlag]:
    """Those that free text reports. "No pop" reports none, and bleeding counts only in pregnancy."""
    affirmed, whole = affirmed_in(text), text.lower().replace("_", " ")
    found = {flag for flag, (_, pattern) in _FLAGS.items() if re.search(rf"\b({pattern})\b", affirmed)}
    if not (pregnant or reports_pregnancy(text)):
        found -= set(_IN_PREGNANCY)
    return frozenset(found | {flag for flag, pattern in _INABILITIES.items() if re.search(pattern, whole)})


def stops_in(text: str, *, pregnant: bool) -> frozenset[RedFlag]:
    return frozenset(each for each in flags_in(text, pregnant=pregnant) if each in rules.STOPS)


def flag_questions(*, legs: bool, pregnant: bool = False) -> dict[RedFlag, str]:
    left_out = (*(() if legs else _LEG_ONLY), *(() if pregnant else _IN_PREGNANCY))
    return {flag: question for flag, (question, _) in _FLAGS.items() if flag not in left_out}


def severity_of(timing: Timing | None, swelling: Swelling | None, flags: Collection[RedFlag]) -> Severity | None:
    """None where the answers so far show nothing."""
    if flags or timing == "at_rest" or swelling == "marked":
        return "severe"
    if timing == "afterwards" or swelling == "slight":
        return "moderate"
    return "mild" if timing else None


def stops_training(flags: Collection[str]) -> bool:
    return any(each in flags for each in rules.STOPS)


def referral(severity: Severity, flags: Collection[str]) -> str | None:
    if severity != "severe":
        return None
    if any(each in flags for each in _URGENT):
        return "This needs urgent medical care today. For chest pain or fainting, call the emergency number."
    if any(each in flags for each in _IN_PREGNANCY):
        return "This needs urgent medical care: call the midwife, doctor or maternity unit now."
    if stops_training(flags):
        return "This needs urgent medical care today. If it is severe or does not pass, call the emergency number."
    return "This should be seen by a doctor or physiotherapist soon, and rested until then."
