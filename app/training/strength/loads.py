"""What a logged weight means: the whole load, weight added to the body, or help."""

from app.training.exercises import Exercise
from app.training.gyms import BAR_OF_LOAD

USUAL_BODY_KG = 70  # stands in where a rule needs a body weight and has none
_UPPER_BODY = ("vertical_pull", "horizontal_pull", "vertical_press", "horizontal_press")


def adds_weight(exercise: Exercise | None) -> bool:
    """Whether it is a body-weight exercise, so that any weight is on top of the body's."""
    if exercise is None or exercise.assisted:
        return False
    return exercise.bodyweight or ("weighted" in exercise.name.lower() and exercise.load not in BAR_OF_LOAD)


def carried_body_kg(exercise: Exercise | None, body_kg: float | None = None) -> float:
    """The body weight that a logged weight is on top of. 0 where it is the whole load, or help."""
    return (body_kg or USUAL_BODY_KG) if adds_weight(exercise) else 0


def lifts_body(exercise: Exercise | None) -> bool:
    """Whether the body is most of the load, as in a pull-up, a dip or a push-up, and not in a crunch."""
    return exercise is not None and adds_weight(exercise) and exercise.family in _UPPER_BODY


def moved_kg(exercise: Exercise | None, kg: float, body_kg: float | None = None) -> float:
    """The load behind a logged weight: with the body where it is lifted, and less any help."""
    body_kg = body_kg or USUAL_BODY_KG
    if exercise and exercise.assisted:
        return max(body_kg - kg, 0)
    return body_kg + kg if lifts_body(exercise) else kg


def scaled_kg(exercise: Exercise, kg: float, share: float, body_kg: float | None = None) -> float:
    """The weight to log for this share of the load. 0 is the body alone."""
    change = (share - 1) * moved_kg(exercise, kg, body_kg)
    return max(kg - change if exercise.assisted else kg + change, 0)


def tonnage_factor(exercise: Exercise) -> int:
    """How often its weight counts in tonnage, whichever source recorded it."""
    return 0 if exercise.assisted else 2 if exercise.load == "dumbbells" else 1
