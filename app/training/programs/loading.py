"""A track's weight as one gym can load it. For an assisted lift, less help is heavier."""

from app.training.exercises import Exercise
from app.training.generator.lifter import reaching
from app.training.gyms import Gym
from app.training.strength.progression import step_among
from app.training.weights import Weights

_HEADROOM = 1.25  # sizes that are only assumed go on this far beyond a track's weight


def share_of(kg: float, share: float, exercise: Exercise) -> float:
    """To make an assisted lift a tenth easier, add a tenth to the help."""
    return max(kg * (2 - share if exercise.assisted else share), 0)


def loadable(kg: float, exercise: Exercise, gym: Gym) -> float:
    """The nearest weight, and of two the easier. 0 is the body alone; a bar is never less than empty."""
    if (weights := sizes(kg, exercise, gym)) is None:
        return kg
    if (exercise.bodyweight or exercise.assisted) and kg < weights.kg[0] / 2:
        return 0
    nearest, above = weights.nearest(kg), weights.next_above(kg)
    is_tie = above is not None and round(above - kg, 6) == round(kg - nearest, 6)
    return above if above and is_tie and exercise.assisted else nearest


def increased(kg: float, increment_kg: float | None, exercise: Exercise, gym: Gym) -> float:
    """Without an increment, the gym's next weight after the one that was asked for."""
    if increment_kg is not None:
        return max(kg - increment_kg, 0) if exercise.assisted else kg + increment_kg
    following = step_among(sizes(kg, exercise, gym), exercise.assisted)(loadable(kg, exercise, gym))
    return kg if following is None else following


def sizes(kg: float, exercise: Exercise, gym: Gym) -> Weights | None:
    weights = gym.loads_for(exercise)
    return weights and reaching(weights, kg * _HEADROOM)
