from dataclasses import replace
from datetime import timedelta

import pytest

from app.training.exercises.exercise import Preference
from app.training.generator.targets import next_in_routine, target_for
from app.training.routines import Prescription
from app.training.workouts import Lift, Set
from tests.training.generator.lifters import CATALOGUE, TODAY, did, gym, lifter


def target(id, reps, *done, **facts):
    found = target_for(CATALOGUE.get(id), reps, lifter(done=done, **facts))
    return found.weight_kg, found.reps


@pytest.mark.parametrize(
    ("done", "kg"),
    [
        ([did(3, bench_press=(80, 5, 5, 5))], 80),
        ([did(days, bench_press=(80, 5, 5, 5)) for days in (6, 3)], 82.5),
        ([did(days, bench_press=(80, 5, 4, 3)) for days in (6, 3)], 70),
        ([did(9, bench_press=(80, 5, 5)), *(did(days, bench_press=(82.5, 4, 4)) for days in (6, 3))], 72.5),
        ([did(6, bench_press=(80, 5, 5)), did(3, bench_press=(82.5, 3, 3))], 80),
        ([did(days, bench_press=(80, 5, 5, 11)) for days in (6, 3)], 82.5),
        ([did(6, bench_press=(80, 5, 5, 5)), did(3, bench_press=(50, 12, 12))], 80),
        ([did(3, bench_press=(60, 12, 12))], 67.5),
        ([did(100, bench_press=(80, 5, 5, 5))], 62.5),
    ],
    ids=[
        "once",
        "twice",
        "missed twice",
        "every set short twice",
        "a heavy day between",
        "a last set to the limit",
        "a light day between",
        "other reps",
        "after a break",
    ],
)
def test_the_next_weight_for_fives(done, kg):
    assert target("bench-press", (5, 5), *done) == (kg, (5, 5))


def test_a_light_lift_goes_on_by_reps_beyond_its_range():
    done = [did(days, dumbbell_lateral_raise=(5, 18, 18)) for days in (6, 3)]
    assert target("dumbbell-lateral-raise", (12, 15), *done) == (5, (19, 19))


def test_fewer_reps_never_get_less_weight_than_a_long_set_had():
    assert target("leg-press", (12, 15), did(3, leg_press=(100, 20, 20)))[0] == 105


def test_an_assisted_lift_progresses_to_less_help():
    done = [did(days, assisted_pull_up=(30, 8, 8)) for days in (6, 3)]
    assert target("assisted-pull-up", (6, 8), *done) == (27.5, (6, 8))


def test_reps_make_up_for_a_gym_that_stops_too_light():
    home = gym("dumbbells", "bench", dumbbells_kg=(10, 20))
    assert target("dumbbell-bench-press", (8, 10), did(3, dumbbell_bench_press=(25, 9)), at=home) == (20, (15, 20))


def test_weight_is_added_to_the_body_only_where_there_is_some():
    done = did(3, pull_up=(10, 6, 6))
    assert target("pull-up", (6, 8), done, at=gym("pull_up_bar", "kettlebell", kettlebells_kg=(8, 16)))[0] == 8
    assert target("pull-up", (6, 8), done, at=gym("pull_up_bar"))[0] is None


def test_a_first_weight_is_low_and_follows_what_is_known_of_the_person():
    def first(*done, **facts):
        return target("leg-press", (8, 10), *done, **facts)[0]

    assert first(experience="beginner") == 72.5  # 1.3 x 80 kg as a 1RM, for 12 reps
    assert first(sex="female", age=70) < first(sex="female") < first(sex=None) < first()
    assert first(did(3, back_squat=(40, 5))) < first() < first(did(3, back_squat=(160, 5))) <= 1.6 * first() + 2.5
    assert first(preferences={"leg-press": Preference(starting_1rm_kg=280)}) == 200


def test_a_routine_progresses_when_its_reps_are_far_exceeded():
    written = Prescription(exercise_id="bench-press", name="Bench", set_count=3, reps=8, weight_kg=60)
    person = lifter(done=[did(days, bench_press=(60, 13, 12)) for days in (6, 3)])
    assert next_in_routine(written, CATALOGUE.get("bench-press"), TODAY - timedelta(days=9), person).weight_kg == 62.5


def test_a_lifted_weight_outranks_assumed_sizes_but_not_stated_ones():
    done = did(3, dumbbell_curl=(12.5, 10, 9))
    assert target("dumbbell-curl", (8, 12), done)[0] == 12.5
    home = lifter(gym("dumbbells", dumbbells_kg=(12, 14)), done=[done])
    found = target_for(CATALOGUE.get("dumbbell-curl"), (8, 12), home)
    assert (found.weight_kg, "cannot make 12.5 kg" in found.reason) == (12, True)


def test_after_the_least_help_comes_none():
    done = [did(days, assisted_pull_up=(2.5, 8, 8)) for days in (6, 3)]
    found = target_for(CATALOGUE.get("assisted-pull-up"), (6, 8), lifter(done=done))
    assert (found.weight_kg, found.reps, found.reason.endswith("without help.")) == (None, (6, 8), True)


def test_one_top_set_is_not_asked_for_as_straight_sets():
    def reason(*weights):
        lift = Lift(name="bench-press", sets=tuple(Set(weight_kg=kg, reps=6) for kg in weights))
        return target_for(CATALOGUE.get("bench-press"), (6, 8), lifter(done=[replace(did(3), lifts=(lift,))])).reason

    assert "one top set" in reason(100, 110, 125)
    assert "one top set" not in reason(100, 125, 125) + reason(125)


def test_a_dumbbell_beyond_any_rack_is_questioned():
    def reason(kg):
        person = lifter(done=[did(3, dumbbell_bench_press=(kg, 8, 8))])
        return target_for(CATALOGUE.get("dumbbell-bench-press"), (8, 12), person).reason

    assert ("pair" in reason(72.5), "pair" in reason(32.5)) == (True, False)


def test_a_strong_lifter_of_unknown_weight_is_not_held_to_a_small_body():
    squat = did(3, back_squat=(180, 5))
    assert target("romanian-deadlift", (8, 12), squat, body_kg=None)[0] == 90
    assert target("romanian-deadlift", (8, 12), squat, body_kg=60)[0] == 55
