"""Our payloads beside workouts that Garmin itself gave back."""

import json

import pytest

from app.providers.garmin.api.watch.calendar import WorkoutCalendar
from app.providers.garmin.api.watch.payloads import payload_of
from app.providers.garmin.api.watch.reading import first_difference, watch_lines
from app.training.planned import Pool, Repeat, Step
from app.training.units import Units
from tests.needs import reference
from tests.providers.garmin.api.watch.test_payloads import aimed, lift, planned, setting

INTERVALS = (
    Step(distance_m=1000, targets=aimed("pace", 4, 1000 / 240), notes="hold form"),
    Step(kind="recovery", duration_s=120, targets=aimed("heart_rate", 130, 145)),
)
RUN = planned(
    "running",
    Step(kind="warmup", duration_s=600, targets=aimed("heart_rate", zone=2)),
    Repeat(times=4, steps=INTERVALS),
    Step(duration_s=300, targets=aimed("cadence", 175, 185)),
    Step(kind="cooldown", duration_s=600),
)
SWIM = planned(
    "swimming",
    Step(kind="warmup", distance_m=200, stroke="any"),
    Repeat(
        times=4, steps=(Step(distance_m=100, stroke="free"), Step(kind="recovery", duration_s=30, gear="kickboard"))
    ),
    Step(kind="cooldown", distance_m=100, stroke="breast"),
    pool=Pool(length_m=25),
)


def sample(name):
    return json.loads(reference(f"samples/garmin/workouts/{name}.json").read_text())


def flat(node, path=()):
    if isinstance(node, dict | list):
        pairs = node.items() if isinstance(node, dict) else enumerate(node)
        return {key: leaf for name, each in pairs for key, leaf in flat(each, (*path, name)).items()}
    return {path: node}


@pytest.mark.parametrize(("workout", "name"), [(RUN, "run_pace_hr_cadence"), (SWIM, "swim_pool")])
def test_the_same_workout_has_the_same_value_in_every_field_that_we_send(workout, name):
    ours, real = payload_of(workout, setting()), sample(name)
    sent = flat({key: ours[key] for key in ours if key not in ("workoutName", "description")})
    assert sent == {path: flat(real)[path] for path in sent}
    assert first_difference(ours, real) is None


def test_a_lift_has_only_the_fields_of_a_real_one():
    ours = payload_of(planned("strength", exercises=(lift("calf raise", 3, reps=10, weight_kg=20),)), setting())
    [group], real = ours["workoutSegments"][0]["workoutSteps"], sample("strength")
    real_group = real["workoutSegments"][0]["workoutSteps"][2]
    step, real_step = group["workoutSteps"][0], real_group["workoutSteps"][0]
    assert (ours.keys() - real.keys(), group.keys() - real_group.keys(), step.keys() - real_step.keys()) == (set(),) * 3
    same = flat({key: step[key] for key in ("type", "stepType", "endCondition", "endConditionValue", "category")})
    assert same.items() <= flat(real_step).items()
    assert watch_lines(real, Units())[3:5] == ["3 times:", "  work: _3_WAY_CALF_RAISE, 10 reps"]


async def test_a_real_calendar_and_library_are_understood():
    class Replies:
        async def get(self, path, query=None):
            return sample("calendar_week") if query is None else sample("list")[query["start"] :]

    calendar, day = WorkoutCalendar(Replies()), RUN.day.replace(month=1, day=26)
    [entry] = await calendar.entries(day, day.replace(month=2))
    assert (entry.id, entry.workout_id, str(entry.day)) == ("600000039", "800000009", "2026-01-29")
    assert await calendar.marks() == []
