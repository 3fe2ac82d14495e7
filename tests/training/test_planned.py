from dataclasses import replace

from app.training.planned import Repeat, Size, Step, StepTarget, with_ids_kept
from tests.training.plans.builders import day, planned

NESTED = (Step(kind="warmup", duration_s=600), Repeat(times=3, steps=(Repeat(times=4, steps=(Step(distance_m=400),)),)))


def test_repeats_are_multiplied_out_at_every_depth():
    assert planned(0, steps=NESTED).size(speed=4) == Size(duration_s=600 + 1200, distance_m=2400 + 4800)


def test_the_larger_of_the_stated_total_and_the_steps_counts():
    assert planned(0, minutes=10, steps=NESTED).size(speed=4).distance_m == 7200
    assert planned(0, km=12, steps=NESTED).size(speed=4) == Size(duration_s=3000, distance_m=12000)


def test_without_a_pace_the_other_measure_stays_unknown():
    assert planned(0, km=30).size() == Size(distance_m=30000)


def test_a_steps_own_pace_converts_it_and_a_rest_covers_no_ground():
    steps = (
        Step(duration_s=100, targets=(StepTarget(measure="pace", low=4, high=6),)),
        Step(kind="rest", duration_s=60),
    )
    assert planned(0, steps=steps).size(speed=3) == Size(duration_s=160, distance_m=500)


def test_a_run_inside_a_ride_counts_as_running():
    brick = planned(0, "cycling", steps=(Step(duration_s=3600), Step(sport="trail_running", distance_m=5000)))
    assert brick.sizes({}) == {"cycling": Size(duration_s=3600), "running": Size(distance_m=5000)}


def test_ids_stay_with_workouts_that_are_left_alone_edited_or_moved():
    before = [planned(0, km=5), planned(0, km=8, purpose="long"), planned(1, "cycling", 60), planned(1, "yoga", 20)]
    after = [
        planned(0, km=9, purpose="long"),
        planned(0, km=5),
        replace(before[2], id="new", day=day(2)),
        planned(1, "swimming", 30),
    ]
    assert [each.id for each in with_ids_kept(before, after)] == [before[1].id, before[0].id, before[2].id, after[3].id]


def test_the_walks_of_a_run_walk_are_part_of_the_run_at_their_own_pace():
    steps = (Step(duration_s=100), Step(sport="walking", duration_s=100))
    assert planned(0, steps=steps).sizes({"running": 3, "walking": 1}) == {
        "running": Size(duration_s=200, distance_m=400)
    }
