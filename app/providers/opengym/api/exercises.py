"""What an openGym exercise id stands for. The document names only custom ones, and the API has no catalogue."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.errors import BadInput
from app.providers.fields import as_dict, as_list, identifier, objects, text
from app.providers.opengym.api.document import id_of, ids_in
from app.training.exercises import Exercise, ListedExercise, LoadType, Muscle
from app.training.values import Json, value

BODY_PARTS: dict[str, tuple[Muscle, ...]] = {
    "chest": ("chest",),
    "back": ("upper_back", "lats", "traps", "lower_back"),
    "shoulders": ("front_delts", "side_delts", "rear_delts", "rotator_cuff"),
    "upper arms": ("biceps", "triceps"),
    "lower arms": ("forearms",),
    "waist": ("abs", "obliques", "hip_flexors"),
    "upper legs": ("quads", "hamstrings", "glutes", "adductors", "abductors"),
    "lower legs": ("calves", "shins"),
    "neck": ("neck",),
    "full body": (),
    "cardio": (),
}
_SLUGS: dict[str, tuple[Muscle, ...]] = {
    "trapezius": ("traps",), "deltoids": ("front_delts", "side_delts", "rear_delts"), "chest": ("chest",),
    "upper-back": ("upper_back", "lats"), "biceps": ("biceps",), "triceps": ("triceps",), "forearm": ("forearms",),
    "abs": ("abs",), "obliques": ("obliques",), "lower-back": ("lower_back",), "gluteal": ("glutes", "abductors"),
    "quadriceps": ("quads",), "hamstring": ("hamstrings",), "adductors": ("adductors",),
    "hip-flexors": ("hip_flexors",), "calves": ("calves",), "tibialis": ("shins",),
}  # fmt: skip
_EQUIPMENT: dict[LoadType | None, str] = {
    "barbell": "barbell", "ez_bar": "ez barbell", "trap_bar": "trap bar", "smith": "smith machine",
    "dumbbell": "dumbbell", "dumbbells": "dumbbell", "kettlebell": "kettlebell", "stack": "leverage machine",
    "plates": "leverage machine", "plate": "weighted", "band": "band", "medicine_ball": "medicine ball",
}  # fmt: skip
_LIST_IN_SCRIPT = re.compile(r"^export const EXERCISES\s*=\s*", re.MULTILINE)


@value
class OpenGymExercise:
    """An exercise in openGym's terms. Without a body part, nothing is known of it but perhaps a name."""

    id: str
    name: str
    body_part: str | None = None
    equipment: str | None = None
    assisted: bool = False
    custom: bool = False
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    variant_of: str | None = None

    @property
    def ref(self) -> str:
        return f"opengym:{self.variant_of or self.id}"

    @property
    def unnamed(self) -> bool:
        return self.name == unnamed(self.id)

    @property
    def listing(self) -> ListedExercise:
        primary = self.primary or BODY_PARTS.get(self.body_part or "", ())[:2]  # the part's two main muscles
        equipment = () if self.custom or not self.equipment else (self.equipment,)
        return ListedExercise(
            name=self.name, ref=self.ref, primary=primary, secondary=self.secondary, equipment=equipment
        )


type Library = Mapping[str, OpenGymExercise]


def read_library(path: Path) -> Library:
    """The host's own copy of openGym's catalogue: the script from its API image, or the folder from its source."""
    entries = _in_folder(path) if path.is_dir() else _in_script(path)
    named = {known.id: known for entry in entries if (known := _from_library(entry))}
    if not named:
        raise BadInput(
            "SPOTTER_OPENGYM_CATALOGUE holds no exercise that can be read. Point it at a readable copy of openGym's "
            "library-data.js, or of its catalogue/exercises folder."
        )
    # Another drawing of an exercise need have no name of its own.
    drawings = {id_of(each): named.get(identifier(each.get("variantOf")) or "") for each in entries}
    return {id: replace(of, id=id, variant_of=of.id) for id, of in drawings.items() if id and of} | named


def _in_folder(folder: Path) -> list[Json]:
    entries = []
    for file in folder.glob("*.json"):
        with suppress(OSError, ValueError):
            entries.append(as_dict(json.loads(file.read_bytes())))
    return entries


def _in_script(file: Path) -> list[Json]:
    """Its list is JSON. The script is never run."""
    with suppress(OSError, ValueError):
        script = file.read_text(encoding="utf-8-sig")
        if start := _LIST_IN_SCRIPT.search(script):
            return objects(json.JSONDecoder().raw_decode(script, start.end())[0])
    return []


def _from_library(entry: Json) -> OpenGymExercise | None:
    """The script has short keys, and no secondary muscles."""
    name, equipment = text(entry.get("name") or entry.get("n")), text(entry.get("equipment") or entry.get("eq"))
    if not (name and id_of(entry)):
        return None
    return OpenGymExercise(
        id=id_of(entry),
        name=name,
        body_part=text(entry.get("bodyPart") or entry.get("bp")),
        equipment=equipment,
        assisted=equipment == "leverage machine" and bool(re.search(r"\bassist(ed)?\b", name, re.IGNORECASE)),
        primary=tuple(ids_in(entry.get("target") or entry.get("tg"))),
        secondary=tuple(ids_in(entry.get("secondaryMuscles"))),
        variant_of=identifier(entry.get("variantOf")),
    )


def from_custom(entry: Json) -> OpenGymExercise:
    return OpenGymExercise(
        id=id_of(entry),
        name=text(entry.get("n")) or unnamed(id_of(entry)),
        body_part=text(entry.get("bp")),
        equipment=text(entry.get("eq")),
        assisted=entry.get("assisted") is True,
        custom=True,
        primary=_muscles(entry.get("primaries")),
        secondary=_muscles(entry.get("secondaries")),
    )


def from_snapshot(entry: Json) -> OpenGymExercise | None:
    """What a logged entry remembers of a custom exercise that has since been deleted."""
    snapshot = as_dict(entry.get("muscleSnapshot"))
    name = text(snapshot.get("n")) or text(entry.get("n"))
    if name is None:
        return None
    weights = as_dict(snapshot.get("muscleWeights"))
    primary = _muscles([slug for slug, weight in weights.items() if weight == 1])
    secondary = _muscles([slug for slug, weight in weights.items() if weight != 1])
    part = text(snapshot.get("bp"))
    return OpenGymExercise(id=id_of(entry), name=name, body_part=part, primary=primary, secondary=secondary)


def snapshot(custom: Json) -> Json:
    """Lets a logged entry outlive its custom exercise."""
    weights = dict.fromkeys(ids_in(custom.get("secondaries")), 0.4) | dict.fromkeys(ids_in(custom.get("primaries")), 1)
    return {"n": custom.get("n"), "bp": custom.get("bp"), "muscleWeights": weights}


def from_ours(id: str, exercise: Exercise) -> OpenGymExercise:
    equipment = _EQUIPMENT.get(exercise.load, "body weight")
    return OpenGymExercise(
        id=id, name=exercise.name, body_part=body_part(exercise), equipment=equipment, assisted=exercise.assisted
    )


def unnamed(id: str) -> str:
    return f"exercise {id}"


def body_part(exercise: Exercise) -> str | None:
    if exercise.kind == "cardio":
        return "cardio"
    return next((part for muscle in exercise.primary for part, its in BODY_PARTS.items() if muscle in its), None)


def muscle_fields(exercise: Exercise) -> Json:
    """An exercise's muscles as a custom exercise stores them."""
    primaries, secondaries = _slugs(exercise.primary), _slugs(exercise.secondary)
    return {"primaries": primaries, "secondaries": [each for each in secondaries if each not in primaries]}


def _slugs(muscles: tuple[Muscle, ...]) -> list[str]:
    return [slug for slug, its in _SLUGS.items() if any(each in its for each in muscles)]


def _muscles(node: object) -> tuple[str, ...]:
    return tuple(_SLUGS[slug][0] for slug in as_list(node) if isinstance(slug, str) and slug in _SLUGS)
