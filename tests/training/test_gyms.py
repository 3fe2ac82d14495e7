from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.records.exercises import built_in_catalogue
from app.training.gyms import PRESETS, Bar, Gym, Stack
from app.training.routines import Prescription
from app.training.units import Units
from app.training.weights import Plate

KG, LB = Units(), Units(weight="lb")
exercise = built_in_catalogue().get


def garage(plates, units=KG, **more):
    stock = tuple(Plate(kg=units.to_kg(size), count=count) for size, count in plates.items())
    return Gym(id="gym_1", name="Garage", unit=units.weight, equipment=PRESETS["garage_gym"], plates=stock, **more)


def test_a_bar_takes_plates_in_pairs_and_no_more_than_there_are():
    weights = garage({20: 2, 5: 3}).weights_for(exercise("back-squat"))
    assert weights.kg == (20, 30, 60, 70)
    assert (weights.next_above(30), weights.next_above(70), weights.at_most(19)) == (60, None, None)
    assert (weights.nearest(45), weights.nearest(46), weights.nearest(500)) == (30, 60, 70)


def test_a_load_is_found_where_the_heaviest_plate_leads_nowhere():
    weights = garage({20: 2, 15: 4}).weights_for(exercise("back-squat"))
    assert weights.loading(80).plates_kg == (15, 15)


def test_a_side_holds_fifteen_plates_at_most():
    assert garage({1: 40}).weights_for(exercise("back-squat")).kg[-1] == 20 + 2 * 15


def test_pounds_stay_whole_however_many_steps_are_taken():
    weights = Gym.assumed("lb").weights_for(exercise("deadlift"))
    assert [LB.show_weight(kg) for kg in weights.kg[:150]] == list(range(45, 795, 5))
    assert LB.show_weight(weights.exactly(102.06)) == 225


def test_a_lighter_bar_serves_only_where_the_heavier_cannot():
    bars = (Bar(kind="barbell", kg=15), Bar(kind="barbell", kg=20))
    weights = garage({2.5: 4}, bars=bars).weights_for(exercise("bench-press"))
    assert [(kg, weights.loading(kg).bar_kg) for kg in weights.kg] == [(15, 15), (20, 20), (25, 20), (30, 20)]


def test_a_machine_has_its_own_steps_before_those_of_all_machines():
    stacks = (Stack(step_kg=5, top_kg=15), Stack(machine="cable", step_kg=2, top_kg=7))
    gym = Gym(name="Club", equipment=PRESETS["full_gym"], stacks=stacks)
    assert gym.weights_for(exercise("face-pull")).kg == (2, 4, 6)
    assert gym.weights_for(exercise("leg-extension")).kg == (5, 10, 15)


def test_sizes_that_were_not_given_are_marked_as_assumed():
    gym = Gym(name="Home", equipment=frozenset({"dumbbells", "kettlebell"}), dumbbells_kg=(5, 7.5))
    assert not gym.weights_for(exercise("dumbbell-curl")).assumed
    assert gym.weights_for(exercise("kettlebell-swing")).assumed
    assert gym.weights_for(exercise("push-up")) is None


def test_a_plate_loaded_machine_needs_plates():
    gym = Gym(name="Club", equipment=frozenset({"leg_press_machine"}), plates=())
    assert gym.lacks(exercise("leg-press")) == {"plates"}
    assert gym.lacks(exercise("bench-press")) == {"barbell", "bench", "rack"}
    assert gym.allows(exercise("horizontal-leg-press"))


@pytest.mark.parametrize(("kg", "ramp"), [(100, [40, 60, 80]), (25, [20]), (20, [])])
def test_warm_ups_climb_on_few_plates_and_stay_under_the_working_weight(kg, ramp):
    squat = Prescription(exercise_id="back-squat", name="Back Squat", set_count=3, weight_kg=kg, warmup_sets=3)
    assert [each.weight_kg for each in squat.warmups(Gym.assumed("kg").weights_for(exercise("back-squat")))] == ramp


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from([1.25, 2.5, 5, 10, 25, 35, 45]), st.integers(1, 6)))
def test_every_loading_adds_up_from_plates_that_are_there(plates):
    weights = garage(plates, LB).weights_for(exercise("deadlift"))
    for kg in weights.kg:
        side = [LB.show_weight(each) for each in weights.loading(kg).plates_kg]
        assert LB.show_weight(kg) == 45 + 2 * sum(side)
        assert all(2 * count <= plates[size] for size, count in Counter(side).items())
