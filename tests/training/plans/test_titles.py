import pytest

from app.training.planned import Pool, Repeat, Step
from app.training.plans.titles import title_of
from tests.training.plans.builders import planned


def repeats(times, **length):
    return Repeat(times=times, steps=(Step(**length), Step(kind="recovery", duration_s=600)))


@pytest.mark.parametrize(
    ("workout", "title"),
    [
        ({"steps": (repeats(4, duration_s=20), repeats(5, distance_m=500))}, "5k speed: 5 × 500 m"),
        ({"steps": (repeats(3, distance_m=1609.344),)}, "5k speed: 3 × 1 mi"),
        ({"steps": (repeats(3, duration_s=480),)}, "5k speed: 3 × 8 min"),
        ({"steps": (repeats(8, distance_m=91.44),), "pool": Pool(length_m=22.86, yards=True)}, "5k speed: 8 × 100 yd"),
        ({"steps": (repeats(5, distance_m=500),), "name": "Track"}, "Track"),
        ({}, "5k speed"),
        ({"purpose": None, "intensity": "hard"}, "Hard running"),
    ],
)
def test_a_workout_is_called_by_its_purpose_and_main_set(workout, title):
    assert title_of(planned(1, **{"purpose": "5k speed"} | workout)) == title
