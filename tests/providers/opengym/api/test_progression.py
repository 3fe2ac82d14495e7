"""The rules that no recorded example covers. A preview that rests on one says so."""

import pytest

from app.providers.opengym.api.gym import GymDocument
from app.providers.opengym.api.opening import opening_rows
from app.providers.opengym.api.slots import History, Slot
from app.records.exercises import built_in_catalogue

BENCH = {"id": "0025", "mode": "reps", "sets": 2, "reps": 7, "weight": 60}


def sessions(raw, count):
    """The rows of each session, for someone who always does what is asked."""
    routine, done = {"id": "r", "ex": [raw]}, []
    slot = Slot(GymDocument({}, built_in_catalogue(), {}), routine, raw)
    for _ in range(count):
        opened = opening_rows(slot, History(done))
        assert opened.approximate
        rows = [row | {"done": True} for row in opened.rows]
        entry = {"id": raw["id"], "rid": "r", "sets": rows, "target": opened.target, "planned": slot.planned}
        done.append({"entries": [entry]})
        yield [(row["w"], row["r"]) for row in rows]


def test_triple_progression_adds_reps_then_a_set_then_weight():
    assert list(sessions(BENCH | {"prog": "triple", "repsMin": 6, "setsMax": 3}, 5)) == [
        [(60, 7), (60, 7)],
        [(60, 7), (60, 7), (60, 6)],
        [(60, 7), (60, 7), (60, 7)],
        [(62.5, 6), (62.5, 6)],
        [(62.5, 7), (62.5, 7)],
    ]


@pytest.mark.parametrize(
    ("slot", "second_session"),
    [
        ({"backoff": True}, [(62.5, 7), (60, 7)]),
        ({"pyramid": [10, 8, "max"], "pyramidWeight": [40, 50]}, [(40, 10), (50, 8), (60, 7)]),
        ({"id": "9876"}, [(62.5, 7), (62.5, 7)]),
    ],
)
def test_back_off_sets_pyramids_and_unknown_exercises_are_previewed(slot, second_session):
    assert list(sessions(BENCH | slot, 2))[1] == second_session
