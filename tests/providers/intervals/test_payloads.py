from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.providers.intervals.api.payloads import caveats, payload_of
from app.providers.intervals.api.read_back import first_difference
from app.training.endurance.fitness import SportThresholds
from app.training.planned import PlannedWorkout, Pool, Repeat, Step, StepTarget, Until
from app.training.plans.device_steps import DeviceContext, Unsupported
from app.training.routines import Prescription
from app.training.units import Units
from tests.standins.intervals.steps import parsed

HELD = {"running": SportThresholds(threshold_hr=170, speed=3.5), "cycling": SportThresholds(max_hr=200)}
CONTEXT = DeviceContext(catalogue={}, gym=None, units=Units(), app_thresholds=HELD)
PACE = StepTarget(measure="pace", low=1000 / 310, high=1000 / 290)
BPM = StepTarget(measure="heart_rate", low=140, high=160)


def planned(*steps, sport="running", **more):
    return PlannedWorkout(id="p", day=date(2026, 3, 19), sport=sport, steps=steps, **more)


def text(workout, context=CONTEXT):
    description = payload_of(workout, context)["description"]
    assert first_difference(description, parsed(description)) is None
    return description


def test_steps_are_written_as_its_guide_has_them():
    work = Repeat(times=4, steps=(Step(distance_m=400, targets=(PACE,)), Step(kind="recovery", duration_s=90)))
    easy = Step(kind="cooldown", duration_s=600, targets=(StepTarget(measure="heart_rate", zone=1),))
    assert text(planned(Step(kind="warmup", duration_s=600), work, easy)) == (
        "- Warm up 10m intensity=warmup\n\n"
        "4x\n- Work 400mtr 4:50-5:10/km Pace\n- Recover 1m30s intensity=recovery\n\n"
        "- Cool down 10m Z1 HR intensity=cooldown"
    )


@pytest.mark.parametrize(
    ("workout", "line"),
    [
        (planned(Step(distance_m=2000, targets=(BPM,))), "- Work 2km 82-94% LTHR"),
        (planned(Step(duration_s=5400, targets=(BPM,)), sport="cycling"), "- Work 90m 70-80% HR"),
        (
            planned(Step(duration_s=30, targets=(replace(BPM, measure="power"),)), sport="cycling"),
            "- Work 30s 140-160w",
        ),
        (planned(Step(distance_m=1609.344, targets=(replace(PACE, measure="speed"),))), "- Work 1mi 4:50-5:10/km Pace"),
        (planned(Step(kind="recovery", duration_s=60, sport="walking")), "- Walk 1m intensity=recovery"),
        (planned(distance_m=8500), "- Work 8500mtr"),
        (
            planned(
                Step(distance_m=91.44, stroke="free", targets=(StepTarget(measure="pace", low=0.9144, high=1.016),)),
                sport="swimming",
                pool=Pool(length_m=22.86, yards=True),
            ),
            "- Work free 91mtr 1:30-1:40/100y Pace",
        ),
    ],
)
def test_lengths_and_targets(workout, line):
    assert text(workout) == line


def test_pace_is_in_the_persons_unit():
    assert "7:47-8:19/mi Pace" in text(
        planned(Step(duration_s=60, targets=(PACE,))), replace(CONTEXT, units=Units.of("imperial"))
    )


def test_an_inner_repeat_is_unrolled_and_neighbouring_repeats_stay_apart():
    inner = Repeat(times=2, steps=(Step(duration_s=30), Step(kind="rest", duration_s=15)))
    doc = parsed(text(planned(Repeat(times=3, steps=(inner, Step(duration_s=60))), inner, Step(duration_s=5))))
    assert [(each.get("reps"), each["duration"]) for each in doc["steps"]] == [(3, 450), (2, 90), (None, 5)]


@pytest.mark.parametrize(
    ("workout", "why"),
    [
        (planned(Step()), "the lap button"),
        (planned(Step(until=Until(gauge="heart_rate", figure=120))), "ends on heart rate"),
        (planned(Step(duration_s=60, targets=(PACE, BPM))), "only one can be sent"),
        (planned(Step(duration_s=60, targets=(replace(BPM, measure="cadence"),))), "cadence"),
        (planned(Step(duration_s=60, targets=(BPM,)), sport="rowing"), "threshold heart rate for rowing"),
        (planned(Step(duration_s=60, sport="cycling")), "one sport"),
        (planned(Repeat(times=2, steps=(Repeat(times=99, steps=(Step(duration_s=5),) * 6),))), "over 500 steps"),
    ],
)
def test_what_would_be_dropped_in_silence_is_refused(workout, why):
    with pytest.raises(Unsupported, match=why):
        payload_of(workout, CONTEXT)


def test_pace_without_a_threshold_there_and_zones_are_warned_of():
    run = planned(Step(duration_s=60, targets=(PACE,)))
    assert caveats(run, CONTEXT) == []
    assert "no threshold pace for running" in caveats(run, replace(CONTEXT, app_thresholds={}))[0]
    zoned = planned(Step(duration_s=60, targets=(StepTarget(measure="power", zone=2),)), sport="cycling")
    assert "zones at intervals.icu" in caveats(zoned, CONTEXT)[0]


def test_lifting_and_a_bare_time_go_without_steps():
    squat = Prescription(exercise_id="squat", name="Squat", set_count=3, reps=5, weight_kg=80, rest_seconds=120)
    steps = (Step(kind="warmup", duration_s=300), Step(kind="cooldown", reps=10))
    payload = payload_of(planned(*steps, sport="strength", exercises=(squat,)), CONTEXT)
    assert (payload["type"], payload["moving_time"]) == ("WeightTraining", 450)
    assert payload["description"] == "Warm up 5m\nSquat: 3 × 5, 80 kg, rest 120 s\nCool down, 10 reps"
    assert payload_of(planned(duration_s=1800), CONTEXT)["moving_time"] == 1800


WORDS = [
    "-",
    "- 10m",
    "400m",
    "4x",
    "5 X",
    "4\u200bx",
    "Z2",
    "a",
    " ",
    "\t",
    "\n",
    "\r",
    "\u2028",
    "\x85",
    "\xa0",
    "\0",
]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=10).map("".join))
def test_peoples_text_is_never_a_step_or_a_repeat(words):
    said = {"name": words, "purpose": words, "notes": words}
    run = planned(Step(duration_s=600, notes=words), **said)
    assert parsed(text(run))["steps"] == [{"text": "Work", "duration": 600}]
    lift = Prescription(exercise_id="own", name=words, set_count=3, reps=5, notes=words, superset=words)
    assert parsed(text(planned(sport="strength", exercises=(lift,), **said)))["steps"] == []
