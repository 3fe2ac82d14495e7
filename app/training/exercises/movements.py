"""What single words and short phrases say about an exercise. Words are spelled as `words_of` leaves them."""

from app.training.exercises.vocabulary import Equipment, Muscle, Tag
from app.training.exercises.words import words_of

# The catalogue exercise that a phrase is modelled on. Order matters: the first that fits gives the main muscles.
_PHRASES = (
    ("jefferson-curl", "jefferson curl"),
    ("reverse-nordic", "reverse nordic curl, reverse nordic"),
    ("lying-leg-curl", "leg curl, hamstring curl, ham curl, nordic curl, nordic, glute ham"),
    ("neck-curl", "neck curl, neck flexion, neck extension, neck resistance"),
    ("barbell-wrist-curl", "wrist curl, wrist extension, finger curl, forearm curl, wrist"),
    ("tibialis-raise", "tibialis, reverse calf raise"),
    ("calf-raise", "calf leg press, calf press, calf extension, calf raise, heel raise, calf"),
    ("machine-hip-abduction", "hip abduction, leg abduction, thigh abduction, side leg raise, lateral leg raise"),
    ("machine-hip-adduction", "hip adduction, leg adduction, thigh adduction"),
    ("cable-glute-kickback", "glute kickback, leg kickback, donkey kick, hip extension"),
    ("clamshell", "hip external rotation, hip internal rotation"),
    ("reverse-crunch", "hanging hip raise, leg hip raise, knee hip raise"),
    ("barbell-hip-thrust", "hip thrust, glute bridge, hip raise, hip lift, hip bridge, glute drive"),
    ("back-extension", "back extension, hyperextension, lower back curl"),
    ("ez-bar-skullcrusher", "skullcrusher, lying tricep extension"),
    ("cable-overhead-triceps-extension", "tricep extension, tricep press, french press, overhead extension"),
    ("leg-extension", "leg extension, knee extension, quad extension"),
    ("leg-press", "leg press"),
    ("pallof-press", "pallof press, pallof"),
    ("dumbbell-external-rotation", "external rotation, internal rotation"),
    ("dumbbell-reverse-fly", "rear delt fly, rear delt row, rear delt raise, reverse fly, rear fly, rear delt"),
    ("dumbbell-reverse-fly", "rear lateral raise, bent over lateral raise, face pull, pull apart"),
    ("barbell-upright-row", "upright row, high pull"),
    ("straight-arm-pulldown", "straight arm pulldown, straight arm pushdown, lat pushdown, pullover"),
    ("deadlift", "deadlift, rack pull"),
    ("good-morning", "good morning, pull through"),
    ("barbell-shrug", "shrug"),
    ("lunge", "split squat, lunge, step up"),
    ("bodyweight-squat", "squat"),
    ("barbell-thruster", "thruster"),
    ("push-jerk", "jerk"),
    ("power-snatch", "snatch"),
    ("power-clean", "clean"),
    ("burpee", "burpee"),
    ("pike-push-up", "pike push up, handstand push up"),
    ("push-up", "push up"),
    ("pull-up", "pull up, chin up, muscle up"),
    ("lat-pulldown", "pulldown"),
    ("triceps-pushdown", "pushdown"),
    ("dumbbell-kickback", "tricep kickback, dumbbell kickback"),
    ("overhead-press", "overhead press, military press, arnold press, push press"),
    ("bench-press", "bench press, chest press, floor press, incline press, decline press"),
    ("dumbbell-fly", "fly, pec deck"),
    ("barbell-row", "row, bench pull"),
    ("dumbbell-curl", "curl, bicep"),
    ("dip", "dip"),
    ("dumbbell-lateral-raise", "lateral raise, y raise"),
    ("tuck-jump", "tuck jump"),
    ("lying-leg-raise", "leg raise, knee raise, leg lift, knee tuck"),
    ("dumbbell-front-raise", "front raise"),
    ("side-plank", "side plank, side bridge"),
    ("plank", "plank, rollout"),
    ("crunch", "crunch, sit up, v up, jackknife"),
    ("russian-twist", "twist, woodchop, chop, side bend, oblique"),
    ("kettlebell-swing", "kettlebell swing, dumbbell swing"),
    ("farmers-carry", "carry, farmer walk"),
    ("dead-hang", "hang"),
    ("jump-squat", "jump, hop, bound"),
    ("sprint", "sprint"),
    ("running", "run, jog"),
    ("cycling", "bike"),
    ("swimming", "swim"),
    ("cable-triceps-extension", "tricep"),
    ("crunch", "ab"),
)
MOVEMENTS = tuple((words_of(phrase), model) for model, phrases in _PHRASES for phrase in phrases.split(", "))

MUSCLE_WORDS = words_of("ab bicep calf forearm glute hamstring lat oblique quad tricep")
# These may only say where the bar goes or what rests on the bench, so any movement outranks them.
BODY_PARTS = words_of("chest shoulder delt trap neck back")

# Words that describe how a lift is done without changing what it loads.
HARMLESS = words_of(
    "tempo pause paused slow eccentric negative isometric partial light heavy warm up left right unilateral double "
    "two both supinated pronated grip stance handle v version variation time duration second"
)

_WORDS_BY_TAG: dict[Tag, str] = {
    "run": "run running jog jogging sprint treadmill",
    "fast_run": "run running sprint",
    "jump": "jump jumping hop bound plyo plyometric explosive skip burpee jerk",
    "calf_load": "jump jumping hop bound run running sprint toe heel calf ankle oneleg",
    "knee_load": "jump jumping hop bound kneeling squat lunge leg oneleg knee quad hamstring thigh",
    "hinge": "bentover swing romanian stiffleg hip glute groin",
    "spine_load": "barbell smith trapbar bentover weighted standing twist back neck ab",
    "overhead": "overhead handstand hanging snatch jerk press",
    "press": "press push pushup plank chest shoulder",
    "pull": "pull row hanging",
    "grip": "barbell smith ezbar trapbar dumbbell kettlebell plate medball weighted hanging rope",
}
WORD_TAGS: dict[str, frozenset[Tag]] = {
    word: frozenset(tag for tag, line in _WORDS_BY_TAG.items() if word in line.split())
    for words in _WORDS_BY_TAG.values()
    for word in words.split()
}

_MUSCLES_BY_TAG: dict[Tag, set[Muscle]] = {
    "press": {"chest", "front_delts", "side_delts", "triceps"},
    "pull": {"lats", "upper_back", "traps", "rear_delts", "rotator_cuff", "biceps"},
    "grip": {"forearms"},
    "spine_load": {"lower_back", "abs", "obliques", "neck"},
    "hinge": {"glutes", "hip_flexors", "abductors", "adductors", "hamstrings"},
    "knee_load": {"hamstrings", "quads"},
    "calf_load": {"calves", "shins"},
}

WORD_EQUIPMENT: dict[str, Equipment] = {
    "barbell": "barbell",
    "ezbar": "ez_bar",
    "trapbar": "trap_bar",
    "smith": "smith_machine",
    "dumbbell": "dumbbells",
    "kettlebell": "kettlebell",
    "plate": "plates",
    "band": "band",
    "cable": "cable",
    "medball": "medicine_ball",
    "swissball": "stability_ball",
    "suspension": "suspension_trainer",
    "ring": "rings",
    "landmine": "landmine",
    "bench": "bench",
}


def tags_of_muscles(muscles: tuple[Muscle, ...]) -> set[Tag]:
    return {tag for tag, loaded in _MUSCLES_BY_TAG.items() if loaded.intersection(muscles)}
