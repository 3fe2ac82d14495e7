"""Every threshold and table of the injury gate. All are our convention, except where a source is named."""

from collections.abc import Collection
from datetime import timedelta
from typing import Literal

from app.training.exercises import MUSCLE_GROUPS, Muscle, Region, Tag
from app.training.sentences import in_a_list

type Limb = Literal["legs", "trunk", "arms"]

RUN_CAP_MINUTES = 30  # a day
LIFT_CAP_SHARE = 0.7  # of the last working weight
PAIN_LIMIT = 5  # out of 10 (Silbernagel 2007)
DELETE_WITHIN = timedelta(minutes=10)  # how long a mild injury recorded by mistake can be deleted in chat
EARLIER_EPISODE = timedelta(days=60)  # an injury that began this long before another of its place is a separate one

# A run is fast when it asks for more than any of these.
EASY_ZONE = 2
EASY_SHARE_OF_THRESHOLD_SPEED = 1 / 1.15
EASY_SHARE_OF_USUAL_SPEED = 1.1
EASY_SHARE_OF_THRESHOLD_HR = 0.9
EASY_SHARE_OF_FTP = 0.75
FASTEST_WALK = 8 / 3.6  # metres a second; a walk or hike above it is judged as a run
# For a runner of whom nothing is known.
ASSUMED_EASY_HR = 150

# Red flags that stop all training, in words: ACSM's screening signs, then ACOG's signs to stop in pregnancy.
STOPS = {
    "chest_pain": "chest pain", "fainting": "fainting", "palpitations": "palpitations",
    "breathless_at_rest": "breathlessness at rest",
    "vaginal_bleeding": "vaginal bleeding", "fluid_leak": "leaking fluid", "contractions": "contractions",
}  # fmt: skip

FORBIDDEN_WHEN_MILD: frozenset[Tag] = frozenset({"fast_run", "jump", "overhead"})

_AREAS: tuple[tuple[tuple[Region, ...], Limb, tuple[Tag, ...]], ...] = (
    (("foot", "ankle", "achilles", "calf", "shin"), "legs", ("run", "fast_run", "jump", "calf_load")),
    (("knee", "quadriceps"), "legs", ("run", "fast_run", "jump", "knee_load")),
    (("hip", "groin", "hamstring"), "legs", ("run", "fast_run", "jump", "hinge", "knee_load")),
    (("back", "neck"), "trunk", ("jump", "hinge", "spine_load", "overhead")),
    (("shoulder", "chest"), "arms", ("overhead", "press", "pull")),
    (("elbow", "wrist", "hand"), "arms", ("press", "pull", "grip")),
)
AFFECTED: dict[Region, frozenset[Tag]] = {region: frozenset(tags) for regions, _, tags in _AREAS for region in regions}
LIMB_OF: dict[Region, Limb] = {region: limb for regions, limb, _ in _AREAS for region in regions}

# What a severe injury rests: every tag of its limb, and whatever else works these muscles.
LIMB_TAGS: dict[Limb, frozenset[Tag]] = {
    "legs": frozenset({"run", "fast_run", "jump", "calf_load", "knee_load", "hinge"}),
    "trunk": frozenset({"run", "fast_run", "jump", "hinge", "spine_load", "overhead"}),
    "arms": frozenset({"overhead", "press", "pull", "grip"}),
}
LIMB_MUSCLES: dict[Limb, frozenset[Muscle]] = {
    "legs": frozenset({*MUSCLE_GROUPS["legs"], "hip_flexors", "shins"}),
    "trunk": frozenset({*MUSCLE_GROUPS["core"], "neck"}),
    "arms": frozenset({*MUSCLE_GROUPS["upper_body"], "rotator_cuff"}),
}


def symptoms_in_words(flags: Collection[str]) -> str:
    return in_a_list(words for flag, words in STOPS.items() if flag in flags)
