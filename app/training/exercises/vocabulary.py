"""The closed lists that describe an exercise, and the everyday words for them."""

from typing import Literal, get_args

from app.training.choices import by_word, choose

type Muscle = Literal[
    "chest", "lats", "upper_back", "traps", "lower_back", "front_delts", "side_delts", "rear_delts", "rotator_cuff",
    "biceps", "triceps", "forearms", "abs", "obliques", "hip_flexors", "glutes", "abductors", "adductors", "quads",
    "hamstrings", "calves", "shins", "neck",
]  # fmt: skip

# An incline bench is an adjustable one. A rack is anything that holds a loaded bar at chest height.
type Equipment = Literal[
    "barbell", "ez_bar", "trap_bar", "dumbbells", "kettlebell", "plates", "band", "mini_band", "medicine_ball",
    "rack", "bench", "incline_bench", "decline_bench", "preacher_bench", "back_extension_bench", "glute_ham_bench",
    "pull_up_bar", "dip_bars", "captains_chair", "rings", "suspension_trainer", "landmine", "box",
    "stability_ball", "balance_board", "ab_wheel", "foam_roller", "jump_rope", "battle_ropes", "sled", "punching_bag",
    "cable", "smith_machine", "lat_pulldown_machine", "cable_row_machine", "row_machine", "t_bar_machine",
    "pullover_machine", "assist_machine", "chest_press_machine", "incline_press_machine", "decline_press_machine",
    "fly_machine", "shoulder_press_machine", "lateral_raise_machine", "shrug_machine", "biceps_machine",
    "triceps_machine", "dip_machine", "leg_press_machine", "hack_squat_machine", "pendulum_squat_machine",
    "belt_squat_machine", "leg_extension_machine", "lying_leg_curl_machine", "seated_leg_curl_machine",
    "standing_leg_curl_machine", "abductor_machine", "adductor_machine", "hip_thrust_machine",
    "glute_kickback_machine", "standing_calf_machine", "seated_calf_machine", "crunch_machine", "rotation_machine",
    "back_extension_machine", "reverse_hyper_machine",
    "treadmill", "stationary_bike", "air_bike", "rower", "ski_erg", "elliptical", "stair_climber", "bicycle", "pool",
]  # fmt: skip

# What carries the weight. "dumbbells" is a pair, and its weight is that of one. "plates" go on both sides of a
# machine; "plate" is held, hung from a belt or put on one end of a bar.
type LoadType = Literal[
    "barbell", "ez_bar", "trap_bar", "smith", "dumbbell", "dumbbells", "kettlebell", "stack", "plates", "plate",
    "band", "medicine_ball", "bodyweight",
]  # fmt: skip

# Exercises of one family can stand in for each other. They never share a weight.
type Family = Literal[
    "squat", "lunge", "hinge", "bridge", "back_extension", "knee_extension", "knee_flexion", "hip", "calf", "ankle",
    "horizontal_press", "vertical_press", "chest_fly", "horizontal_pull", "vertical_pull", "pullover",
    "shoulder_raise", "rear_shoulder", "shoulder_stability", "shrug", "biceps_curl", "triceps_extension", "forearm",
    "neck", "core_flexion", "core_stability", "core_rotation", "carry", "olympic", "jump", "conditioning", "cardio",
    "mobility", "yoga", "pilates",
]  # fmt: skip

type ExerciseKind = Literal["strength", "power", "conditioning", "cardio", "mobility", "rehab"]
type Level = Literal["beginner", "intermediate", "advanced"]

# What an exercise or a sport loads. The injury gate compares these, never words.
type Tag = Literal[
    "run", "fast_run", "jump", "calf_load", "knee_load", "hinge", "spine_load", "overhead", "press", "pull", "grip"
]
type Region = Literal[
    "foot", "ankle", "achilles", "calf", "shin", "knee", "quadriceps", "hip", "groin", "hamstring", "back", "neck",
    "shoulder", "chest", "elbow", "wrist", "hand",
]  # fmt: skip

MUSCLES: tuple[Muscle, ...] = get_args(Muscle.__value__)
EQUIPMENT: tuple[Equipment, ...] = get_args(Equipment.__value__)
TAGS: tuple[Tag, ...] = get_args(Tag.__value__)
REGIONS: tuple[Region, ...] = get_args(Region.__value__)

_SHOULDERS: tuple[Muscle, ...] = ("front_delts", "side_delts", "rear_delts")
_ARMS: tuple[Muscle, ...] = ("biceps", "triceps", "forearms")
_LEGS: tuple[Muscle, ...] = ("quads", "hamstrings", "glutes", "calves", "adductors", "abductors")

MUSCLE_GROUPS: dict[str, tuple[Muscle, ...]] = {
    "shoulders": _SHOULDERS,
    "arms": _ARMS,
    "back": ("lats", "upper_back", "traps", "lower_back"),
    "core": ("abs", "obliques", "lower_back"),
    "hips": ("glutes", "abductors", "adductors", "hip_flexors"),
    "legs": _LEGS,
    "push": ("chest", "front_delts", "side_delts", "triceps"),
    "pull": ("lats", "upper_back", "traps", "rear_delts", "biceps"),
    "posterior_chain": ("hamstrings", "glutes", "lower_back"),
    "upper_body": ("chest", "lats", "upper_back", "traps", *_SHOULDERS, *_ARMS),
    "full_body": MUSCLES,
}

_GROUP_WORDS = {
    "shoulders": "shoulder delts delt deltoids",
    "arms": "arm upper_arms",
    "core": "trunk midsection waist",
    "hips": "hip",
    "legs": "leg lower lower_body thighs",
    "upper_body": "upper",
    "full_body": "full whole_body total_body",
}
_GROUP_ALIASES = by_word(_GROUP_WORDS)
_MUSCLE_WORDS: dict[Muscle, str] = {
    "chest": "pec pecs pectoral pectorals upper_chest lower_chest",
    "lats": "lat latissimus latissimus_dorsi",
    "upper_back": "middle_back mid_back rhomboids",
    "traps": "trap trapezius",
    "lower_back": "low_back lumbar erectors spinal_erectors spine",
    "front_delts": "front_delt front_shoulders anterior_deltoid anterior_deltoids",
    "side_delts": "side_delt lateral_delts medial_delts lateral_deltoid",
    "rear_delts": "rear_delt rear_deltoids rear_shoulders posterior_deltoid",
    "rotator_cuff": "cuff",
    "biceps": "bicep bis brachialis",
    "triceps": "tricep tris",
    "forearms": "forearm grip wrists",
    "abs": "ab abdominal abdominals stomach six_pack lower_abs",
    "obliques": "oblique",
    "hip_flexors": "hip_flexor psoas",
    "glutes": "glute gluteus butt bum buttocks piriformis",
    "abductors": "abductor outer_thigh outer_thighs glute_medius",
    "adductors": "adductor inner_thigh inner_thighs groin",
    "quads": "quad quadriceps",
    "hamstrings": "hamstring hams hammies",
    "calves": "calf soleus gastrocnemius",
    "shins": "shin tibialis",
}
_MUSCLE_ALIASES = by_word(_MUSCLE_WORDS)

_EQUIPMENT_WORDS: dict[Equipment, str] = {
    "barbell": "barbells bb olympic_bar olympic_barbell",
    "ez_bar": "ez ez_curl_bar curl_bar ez_barbell",
    "trap_bar": "hex_bar",
    "dumbbells": "dumbbell db dumbell dumbells adjustable_dumbbells",
    "kettlebell": "kettlebells kettle_bell kb",
    "plates": "plate weight_plates bumper_plates",
    "band": "bands resistance_band resistance_bands loop_bands handle_bands",
    "mini_band": "mini_bands mini_loop_bands booty_band",
    "medicine_ball": "medicine_balls med_ball slam_ball wall_ball",
    "rack": "squat_rack power_rack power_cage half_rack squat_stand squat_stands",
    "bench": "flat_bench weight_bench",
    "incline_bench": "adjustable_bench",
    "preacher_bench": "preacher_curl_bench",
    "back_extension_bench": "roman_chair hyperextension_bench",
    "glute_ham_bench": "ghd glute_ham_raise_bench",
    "pull_up_bar": "pullup_bar chin_up_bar chinup_bar",
    "dip_bars": "dip_bar dip_station parallel_bars",
    "captains_chair": "captain's_chair vertical_bench",
    "rings": "gymnastic_rings",
    "suspension_trainer": "trx suspension",
    "box": "plyo_box step",
    "stability_ball": "swiss_ball exercise_ball gym_ball",
    "balance_board": "wobble_board bosu",
    "ab_wheel": "ab_roller",
    "foam_roller": "foam_roll",
    "jump_rope": "skipping_rope",
    "sled": "prowler",
    "punching_bag": "heavy_bag",
    "cable": "cables cable_machine cable_station cable_tower cable_crossover crossover_cable functional_trainer pulley",
    "smith_machine": "smith",
    "lat_pulldown_machine": "lat_pulldown pulldown lat_pulldown_cable",
    "cable_row_machine": "cable_row seated_row row_cable",
    "t_bar_machine": "t_bar t_bar_row",
    "assist_machine": "assisted_pull_up_machine assisted_dip_machine assisted_weight_machine",
    "chest_press_machine": "bench_press_machine",
    "fly_machine": "pec_deck butterfly",
    "biceps_machine": "bicep_curl_machine preacher_curl_machine",
    "triceps_machine": "tricep_extension_machine",
    "lying_leg_curl_machine": "leg_curl leg_curl_machine",
    "abductor_machine": "hip_abduction hip_abductor thigh_abductor_machine",
    "adductor_machine": "hip_adduction hip_adductor thigh_adductor_machine",
    "standing_calf_machine": "calf_raise_machine",
    "crunch_machine": "ab_machine ab_crunch_machine",
    "stationary_bike": "exercise_bike spin_bike indoor_bike turbo_trainer",
    "air_bike": "assault_bike",
    "rower": "rowing_machine erg",
    "elliptical": "cross_trainer",
    "stair_climber": "stairmaster stepmill stair_stepper",
    "bicycle": "bike",
}
_EQUIPMENT_ALIASES: dict[str, Equipment] = {
    **{each.removesuffix("_machine"): each for each in EQUIPMENT},
    **by_word(_EQUIPMENT_WORDS),
}


def muscle_named(word: str) -> Muscle:
    return choose(word, "muscle", MUSCLES, _MUSCLE_ALIASES)


def muscles_named(word: str) -> tuple[Muscle, ...]:
    """One muscle, or all those of a group such as "legs"."""
    aliases: dict[str, str] = {**_MUSCLE_ALIASES, **_GROUP_ALIASES}
    chosen = choose(word, "muscle or muscle group", (*MUSCLES, *MUSCLE_GROUPS), aliases)
    return MUSCLE_GROUPS.get(chosen) or (muscle_named(chosen),)


def equipment_named(word: str) -> Equipment:
    return choose(word, "piece of equipment", EQUIPMENT, _EQUIPMENT_ALIASES)
