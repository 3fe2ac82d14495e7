from dataclasses import replace
from datetime import date

import pytest

from app.providers.garmin.api.watch.payloads import caveats, payload_of
from app.providers.garmin.api.watch.reading import first_difference, watch_lines
from app.records.exercises import built_in_catalogue
from app.records.gyms import Gyms
from app.training.planned import PlannedWorkout, Pool, Repeat, Step, StepTarget
from app.training.plans.device_steps import DeviceContext, Unsupported
from app.training.routines import Prescription
from app.training.sports import SPORTS
from app.training.units import Units
from tests.standins.garmin.workouts import as_stored


def setting(**more):
    return DeviceContext(catalogue=built_in_catalogue(), gym=Gyms().default("kg"), units=Units(), **more)


def planned(sport, *steps, **more):
    return PlannedWorkout(id="planned_1", day=date(2026, 3, 19), sport=sport, intensity="easy", steps=steps, **more)


def lift(name, count, **more):
    exercise = built_in_catalogue().require(name)
    return Prescription(exercise_id=exercise.id, name=exercise.name, set_count=count, **more)


def stored(workout, **more):
    """As Garmin would keep it, which must read as what was sent."""
    sent = payload_of(workout, setting(**more))
    assert first_difference(sent, as_stored(sent)) is None
    return as_stored(sent)


def steps(workout):
    return stored(workout)["workoutSegments"][0]["workoutSteps"]


def lines(workout, **more):
    return watch_lines(stored(workout, **more), Units(), notes=False)


def aimed(measure, low=None, high=None, zone=None):
    return (StepTarget(measure=measure, low=low, high=high, zone=zone),)


def test_a_heart_rate_range_is_not_a_pace():
    [step] = steps(planned("running", Step(duration_s=1800, targets=aimed("heart_rate", 135, 150))))
    assert step["targetType"] == {"workoutTargetTypeId": 4, "workoutTargetTypeKey": "heart.rate.zone"}
    assert (step["targetValueOne"], step["targetValueTwo"], step["zoneNumber"]) == (135, 150, None)


def test_pace_bounds_are_on_the_step_in_metres_a_second_and_faster_first():
    kilometre = Step(distance_m=1000, targets=aimed("pace", 1000 / 310, 1000 / 290))
    [group] = steps(planned("running", Repeat(times=4, steps=(kilometre,))))
    [step] = group["workoutSteps"]
    assert step["targetType"]["workoutTargetTypeKey"] == "pace.zone"
    assert (round(step["targetValueOne"], 3), round(step["targetValueTwo"], 3)) == (3.448, 3.226)


@pytest.mark.parametrize(
    ("change", "seen"),
    [
        ({"targetValueOne": None, "targetValueTwo": None}, "pace 0:00-0:00/km"),
        ({"targetValueOne": 3.226, "targetValueTwo": 3.448}, "pace 5:10-4:50/km"),
        ({"targetType": {"workoutTargetTypeId": 4, "workoutTargetTypeKey": "pace.zone"}}, "heart rate 3.4-3.2 bpm"),
        ({"endCondition": {"conditionTypeId": 2, "conditionTypeKey": "distance"}}, "work: 16:40"),
    ],
)
def test_reading_back_goes_by_ids_and_bounds(change, seen):
    workout = planned("running", Step(distance_m=1000, targets=aimed("pace", 1000 / 310, 1000 / 290)))
    back = stored(workout)
    back["workoutSegments"][0]["workoutSteps"][0].update(change)
    assert seen in first_difference(payload_of(workout, setting()), back)


def test_sets_are_a_repeat_of_work_and_rest_with_the_weight_in_kilograms():
    [group] = steps(planned("strength", exercises=(lift("back squat", 5, reps=5, weight_kg=60, rest_seconds=120),)))
    work, rest = group["workoutSteps"]
    assert (group["numberOfIterations"], group["endConditionValue"]) == (5, 5)
    assert (work["weightValue"], work["weightUnit"]["unitKey"]) == (60, "kilogram")
    assert built_in_catalogue().require("back squat").cues[0] in work["description"]
    assert (rest["stepType"]["stepTypeKey"], rest["endConditionValue"]) == ("rest", 120)


def test_a_lift_ends_on_reps_and_one_that_garmin_lacks_goes_without_a_category():
    unknown = Prescription(exercise_id="custom_1", name="Keg toss", set_count=1, reps=3)
    workout = planned("strength", exercises=(lift("barbell bench press", 1, reps=8), unknown))
    bench, keg = (group["workoutSteps"][0] for group in steps(workout))
    assert stored(workout)["sportType"]["sportTypeId"] == 5
    assert (bench["endCondition"]["conditionTypeId"], bench["endConditionValue"]) == (10, 8)
    assert (bench["category"], bench["exerciseName"]) == ("BENCH_PRESS", "BARBELL_BENCH_PRESS")
    assert ("category" in keg, keg["description"]) == (False, "Keg toss")
    assert caveats(workout, setting()) == ["Garmin has no exercise for Keg toss, so only the step's note names it."]


def test_garmin_keeps_every_exercise_of_the_catalogue():
    every = tuple(lift(each.id, 1, reps=5) for each in built_in_catalogue().exercises)
    assert len(steps(planned("strength", exercises=every))) == len(every)


def test_warm_ups_come_first_and_an_uneven_superset_keeps_every_set():
    bench = lift("barbell bench press", 3, reps=5, weight_kg=100, warmup_sets=1, superset="a")
    hold = lift("plank", 2, seconds=30, superset="a", rest_seconds=60)
    assert lines(planned("strength", Step(kind="cooldown", duration_s=300), exercises=(bench, hold))) == [
        "strength",
        "warmup: BARBELL_BENCH_PRESS, 6 reps, 60 kg",
        "rest: until the lap button",
        "2 times:",
        "  work: BARBELL_BENCH_PRESS, 5 reps, 100 kg",
        "  work: PLANK, 0:30",
        "  rest: 1:00",
        "1 times:",
        "  work: BARBELL_BENCH_PRESS, 5 reps, 100 kg",
        "  rest: until the lap button",
        "cooldown: 5:00",
    ]


def test_assistance_is_not_sent_as_a_load_and_a_timed_side_gets_its_own_step():
    exercises = (lift("assisted pull-up", 1, reps=6, reps_max=8, weight_kg=20), lift("side plank", 1, seconds=30))
    pull, plank = (group["workoutSteps"] for group in steps(planned("rehab", exercises=exercises)))
    assert "weightValue" not in pull[0]
    assert "6-8 reps, 20 kg assistance" in pull[0]["description"]
    assert [(each["endConditionValue"], each["description"].split(".")[0]) for each in plank[:2]] == [
        (30, "Side Plank, left"),
        (30, "Side Plank, right"),
    ]


def test_nested_repeats_are_numbered_across_the_tree():
    burst = Repeat(times=3, steps=(Step(duration_s=30, targets=aimed("power", 240, 260)),))
    spin = Step(kind="recovery", targets=aimed("cadence", 90, 100))
    workout = planned("cycling", Repeat(times=2, steps=(burst, spin)), Step(targets=aimed("power", zone=2)))
    outer, last = steps(workout)
    inner, after = outer["workoutSteps"]
    in_order = (outer, inner, *inner["workoutSteps"], after, last)
    assert [each["stepOrder"] for each in in_order] == [1, 2, 3, 4, 5]
    assert [each.get("childStepId") for each in in_order] == [1, 2, 2, 1, None]
    assert inner["workoutSteps"][0]["targetType"]["workoutTargetTypeKey"] == "power.zone"
    assert lines(workout)[3:] == [
        "    work: 0:30, power 240-260 W",
        "  recovery: until the lap button, cadence 90-100 a minute",
        "work: until the lap button, power zone 2",
    ]


def test_a_yard_pool_counts_in_yards_with_pace_as_the_second_target():
    swim = Step(distance_m=91.44, stroke="free", gear="fins", targets=aimed("pace", 91.44 / 100, 91.44 / 90))
    workout = planned("swimming", swim, Step(kind="rest", duration_s=20), pool=Pool(length_m=22.86, yards=True))
    length, rest = steps(workout)
    assert length["secondaryTargetType"]["workoutTargetTypeKey"] == "pace.zone"
    assert rest["endCondition"]["conditionTypeKey"] == "fixed.rest"
    assert lines(workout) == ["swimming, 25 yd pool", "work: 100 yd, pace 1:30-1:40/100yd, free, fins", "rest: 0:20"]


def test_a_pace_zone_becomes_a_range_from_the_threshold():
    workout = planned("running", *(Step(duration_s=60, targets=aimed("pace", zone=zone)) for zone in (1, 4, 5)))
    paces = [line.rpartition(" ")[2] for line in lines(workout, threshold_speed=1000 / 300)[1:]]
    assert paces == ["6:15-7:30/km", "4:48-5:15/km", "4:15-4:48/km"]


def test_an_ftp_test_without_steps_fits_its_duration():
    assert lines(planned("cycling", ftp_test=True, duration_s=3000))[1:] == [
        "warmup: 20:00",
        "work: 20:00",
        "cooldown: 10:00",
    ]


def test_every_sport_has_a_type():
    sports = [each for each in SPORTS if each != "multisport"]
    keys = {each: stored(planned(each, duration_s=600))["sportType"]["sportTypeKey"] for each in sports}
    assert {sport: key for sport, key in keys.items() if key not in (sport, "other")} == {
        "trail_running": "running",
        "mountain_biking": "cycling",
        "strength": "strength_training",
        "rehab": "mobility",
    }
    assert (keys["yoga"], keys["pilates"], keys["walking"], keys["padel"]) == ("yoga", "pilates", "other", "other")


def test_a_walk_between_runs_says_so():
    [walk] = steps(planned("running", Step(kind="recovery", duration_s=60, sport="walking")))
    assert walk["description"] == "Walk"


@pytest.mark.parametrize(
    ("workout", "part"),
    [
        (planned("multisport", duration_s=3600), "multisport"),
        (planned("cycling", Step(), Repeat(times=2, steps=(Step(sport="running"),))), "Step 2 is running"),
        (planned("cycling", Step(targets=aimed("power", zone=2) + aimed("cadence", 80, 90))), "power and cadence"),
        (planned("running", Step(targets=aimed("pace", zone=2))), "needs a threshold pace"),
        (planned("swimming", Step(targets=aimed("pace", zone=2))), "only for running"),
        (planned("cycling", ftp_test=True, duration_s=1200), "FTP test needs steps"),
        (replace(planned("running"), exercises=(lift("plank", 1, seconds=30),)), "cannot hold exercises"),
    ],
)
def test_what_cannot_be_expressed_is_named_and_not_approximated(workout, part):
    with pytest.raises(Unsupported, match=part):
        payload_of(workout, setting())


def test_what_the_steps_do_not_say_is_in_the_description():
    workout = planned("running", Step(), duration_s=3000, distance_m=8000, hills=True, indoor=True)
    assert stored(workout)["description"].splitlines()[1:] == [
        "Planned time: 50 min",
        "Planned distance: 8 km",
        "On hills",
        "Indoors",
    ]


INTERVALS = Step(duration_s=600), Repeat(times=4, steps=(Step(distance_m=1000, targets=aimed("pace", 4, 4)),))
YARDS = Pool(length_m=22.86, yards=True)


@pytest.mark.parametrize(
    ("workout", "said"),
    [
        (planned("running", *INTERVALS, duration_s=3000), "after 27 of the 50 min"),
        (planned("running", *INTERVALS, duration_s=1700), None),
        (planned("running", *INTERVALS, Step(), duration_s=3000), None),
        (planned("running", *INTERVALS, distance_m=8000), None),
        (planned("swimming", Step(distance_m=182.88), distance_m=914.4, pool=YARDS), "after 200 yd of the 1000 yd"),
        (planned("swimming", distance_m=400, pool=YARDS), "whole number"),
        (planned("running", duration_s=600, notes="n" * 500), "notes, is cut at 400"),
        (planned("running", duration_s=600, name="n" * 81), "name is cut at 80"),
        (planned("strength", exercises=(lift("back squat", 3, reps=5, notes="n" * 200),)), "note is cut at 200"),
    ],
)
def test_a_caveat_says_where_the_watch_gets_less_than_the_plan(workout, said):
    assert [said in each for each in caveats(workout, setting())] == ([True] if said else [])
