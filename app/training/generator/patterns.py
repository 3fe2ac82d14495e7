"""The movement patterns that a session is made of, and which of them each focus calls for, most needed first."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Literal

from app.training.exercises import MUSCLE_GROUPS, Exercise, Family, Muscle
from app.training.values import value

type Focus = tuple[Muscle, ...]  # one muscle, or one of the named groups
type Role = Literal["compound", "isolation", "trunk"]

LEGS = frozenset(MUSCLE_GROUPS["legs"])


@value
class Pattern:
    name: str
    family: Family
    muscles: tuple[Muscle, ...]  # an exercise's first primary muscle is one of these
    role: Role = "isolation"
    favours: tuple[str, ...] = ()  # ids that a coach reaches for before their equals

    def fits(self, exercise: Exercise) -> bool:
        return exercise.family == self.family and any(each in self.muscles for each in exercise.primary[:1])

    @property
    def for_legs(self) -> bool:
        return not LEGS.isdisjoint(self.muscles)


def _compound(name: str, family: Family, muscles: tuple[Muscle, ...], *favours: str) -> Pattern:
    return Pattern(name=name, family=family, muscles=muscles, role="compound", favours=favours)


SQUAT = _compound("squat", "squat", ("quads",), "back-squat")
HINGE = _compound("hip hinge", "hinge", ("hamstrings", "glutes"), "romanian-deadlift", "dumbbell-romanian-deadlift")
LUNGE = _compound("single-leg work", "lunge", ("quads", "glutes"), "split-squat", "bulgarian-split-squat")
BRIDGE = _compound("hip thrust", "bridge", ("glutes",))
PRESS = _compound("chest press", "horizontal_press", ("chest",), "bench-press", "dumbbell-bench-press")
SECOND_PRESS = _compound(
    "second chest press", "horizontal_press", ("chest",), "dumbbell-incline-bench-press", "incline-bench-press"
)
OVERHEAD = _compound("overhead press", "vertical_press", ("front_delts",))
ROW = _compound("row", "horizontal_pull", ("upper_back", "lats"))
SECOND_ROW = _compound("second row", "horizontal_pull", ("upper_back", "lats"), "dumbbell-chest-supported-row")
PULL = _compound("vertical pull", "vertical_pull", ("lats",))
CLOSE_PRESS = _compound("triceps press", "horizontal_press", ("triceps",))

LEG_CURL = Pattern(name="leg curl", family="knee_flexion", muscles=("hamstrings",))
LEG_EXTENSION = Pattern(name="knee extension", family="knee_extension", muscles=("quads",))
CALF = Pattern(name="calf raise", family="calf", muscles=("calves",))
ABDUCTION = Pattern(name="outer hip work", family="hip", muscles=("abductors",))
ADDUCTION = Pattern(name="inner thigh work", family="hip", muscles=("adductors",))
KICKBACK = Pattern(name="glute isolation", family="hip", muscles=("glutes",))
HIP_FLEXION = Pattern(name="hip flexor work", family="hip", muscles=("hip_flexors",))
SHIN = Pattern(name="shin work", family="ankle", muscles=("shins",), favours=("tibialis-raise",))
FLY = Pattern(name="chest fly", family="chest_fly", muscles=("chest",))
PULLOVER = Pattern(name="lat isolation", family="pullover", muscles=("lats",))
RAISE = Pattern(name="lateral raise", family="shoulder_raise", muscles=("side_delts",))
REAR = Pattern(name="rear shoulder work", family="rear_shoulder", muscles=("rear_delts",))
CUFF = Pattern(name="rotator cuff work", family="shoulder_stability", muscles=("rotator_cuff",))
BLADES = Pattern(
    name="shoulder blade work", family="shoulder_stability", muscles=("upper_back",), favours=("prone-y-raise",)
)
SHRUG = Pattern(name="shrug", family="shrug", muscles=("traps",))
CURL = Pattern(name="curl", family="biceps_curl", muscles=("biceps",))
SECOND_CURL = Pattern(name="second curl", family="biceps_curl", muscles=("biceps",), favours=("cable-hammer-curl",))
TRICEPS = Pattern(name="triceps extension", family="triceps_extension", muscles=("triceps",))
SECOND_TRICEPS = Pattern(name="second triceps extension", family="triceps_extension", muscles=("triceps",))
WRIST = Pattern(name="forearm work", family="forearm", muscles=("forearms",))
NECK = Pattern(name="neck work", family="neck", muscles=("neck",))

BRACE = Pattern(name="trunk bracing", family="core_stability", muscles=("abs",), role="trunk")
SIDE_BRACE = Pattern(name="side bracing", family="core_stability", muscles=("obliques",), role="trunk")
CRUNCH = Pattern(name="trunk flexion", family="core_flexion", muscles=("abs",), role="trunk")
TWIST = Pattern(name="trunk rotation", family="core_rotation", muscles=("obliques",), role="trunk")
BACK_EXTENSION = Pattern(name="back extension", family="back_extension", muscles=("lower_back",), role="trunk")
CARRY = Pattern(name="carry", family="carry", muscles=("forearms",), role="trunk")

FULL_BODY, UPPER, LOWER, PUSH, PULLING = (
    MUSCLE_GROUPS[name] for name in ("full_body", "upper_body", "legs", "push", "pull")
)
SPLITS: dict[str, tuple[Focus, ...]] = {
    "full_body": (FULL_BODY,),
    "upper_lower": (UPPER, LOWER),
    "push_pull_legs": (PUSH, PULLING, LOWER),
}

_FOR_FOCUS: dict[Focus, tuple[Pattern, ...]] = {
    FULL_BODY: (SQUAT, PRESS, ROW, HINGE, BRACE, PULL, OVERHEAD, LUNGE, CALF, CURL, TRICEPS),
    UPPER: (PRESS, ROW, OVERHEAD, PULL, CURL, TRICEPS, RAISE, REAR, SECOND_PRESS, BLADES, BRACE),
    LOWER: (SQUAT, HINGE, LUNGE, LEG_CURL, CALF, BRACE, BRIDGE, LEG_EXTENSION, SIDE_BRACE),
    PUSH: (PRESS, OVERHEAD, SECOND_PRESS, RAISE, TRICEPS, FLY, SECOND_TRICEPS, CLOSE_PRESS, BRACE),
    PULLING: (PULL, ROW, REAR, CURL, SECOND_ROW, SECOND_CURL, SHRUG, BLADES, BACK_EXTENSION),
    MUSCLE_GROUPS["shoulders"]: (OVERHEAD, RAISE, REAR, SHRUG, CUFF, BLADES),
    MUSCLE_GROUPS["arms"]: (CURL, TRICEPS, SECOND_CURL, SECOND_TRICEPS, CLOSE_PRESS, WRIST),
    MUSCLE_GROUPS["back"]: (PULL, ROW, SECOND_ROW, REAR, PULLOVER, BACK_EXTENSION, SHRUG, BLADES),
    MUSCLE_GROUPS["core"]: (BRACE, SIDE_BRACE, CRUNCH, BACK_EXTENSION, TWIST, CARRY),
    MUSCLE_GROUPS["hips"]: (BRIDGE, LUNGE, HINGE, ABDUCTION, ADDUCTION, HIP_FLEXION),
    MUSCLE_GROUPS["posterior_chain"]: (HINGE, BRIDGE, LEG_CURL, BACK_EXTENSION, CALF),
    ("chest",): (PRESS, SECOND_PRESS, FLY, CLOSE_PRESS),
    ("lats",): (PULL, ROW, PULLOVER),
    ("upper_back",): (ROW, SECOND_ROW, REAR, BLADES),
    ("traps",): (SHRUG, CARRY, BLADES),
    ("lower_back",): (BACK_EXTENSION, HINGE),
    ("front_delts",): (OVERHEAD, SECOND_PRESS),
    ("side_delts",): (RAISE, OVERHEAD),
    ("rear_delts",): (REAR, ROW),
    ("rotator_cuff",): (CUFF, REAR, BLADES),
    ("biceps",): (CURL, SECOND_CURL, PULL),
    ("triceps",): (TRICEPS, CLOSE_PRESS, SECOND_TRICEPS),
    ("forearms",): (WRIST, CARRY),
    ("abs",): (CRUNCH, BRACE, SIDE_BRACE),
    ("obliques",): (SIDE_BRACE, TWIST),
    ("hip_flexors",): (HIP_FLEXION, CRUNCH),
    ("glutes",): (BRIDGE, HINGE, LUNGE, ABDUCTION, KICKBACK),
    ("abductors",): (ABDUCTION, SIDE_BRACE),
    ("adductors",): (ADDUCTION, LUNGE),
    ("quads",): (SQUAT, LUNGE, LEG_EXTENSION),
    ("hamstrings",): (HINGE, LEG_CURL, BRIDGE),
    ("calves",): (CALF, SHIN),
    ("shins",): (SHIN, CALF),
    ("neck",): (NECK, SHRUG),
}
# Where a gym or an injury rules a pattern out, the nearest thing to it.
FALLBACKS = {PULL: PULLOVER, HINGE: BRIDGE, SQUAT: BRIDGE, TRICEPS: CLOSE_PRESS, REAR: BLADES}


def patterns_for(focuses: Sequence[Focus]) -> list[Pattern]:
    """Several focuses take turns, so that a short session still serves each."""
    in_turn = chain.from_iterable(zip_longest(*(_FOR_FOCUS[focus] for focus in focuses)))
    return list(dict.fromkeys(filter(None, in_turn)))


def area_of(exercise: Exercise) -> Literal["legs", "push", "pull", "other"]:
    if not LEGS.isdisjoint(exercise.primary):
        return "legs"
    muscles = set(exercise.primary[:1])
    return "push" if muscles & set(PUSH) else "pull" if muscles & set(PULLING) else "other"


def title_of(focuses: Sequence[Focus]) -> str:
    names = {muscles: name for name, muscles in MUSCLE_GROUPS.items()}
    return " and ".join(names.get(focus, focus[0]) for focus in focuses).replace("_", " ").capitalize()
