from dataclasses import replace

import pytest

from app.errors import BadInput
from app.training.injuries.injury import Restrictions, UnclearInjury
from app.training.injuries.waivers import Waiver, injury_version, workout_digest
from app.training.injuries.words import tags_named
from app.training.planned import Repeat, Step, StepTarget
from app.training.routines import Prescription
from app.training.sports import SPORTS
from tests.training.injuries.cases import TODAY, done, gate, injury, lift, planned, refusals

MILD = injury(severity="mild")
BANNED, CAPPED = {"injury_restriction"}, {"injury_cap"}


@pytest.mark.parametrize("sport", SPORTS)
def test_a_healthy_person_hears_nothing(sport):
    workout = planned(sport, minutes=300, intensity="race", exercises=(lift("box jump"),), notes="sprints")
    assert gate().plan([workout]) == []


@pytest.mark.parametrize("sport", ["running", "trail_running", "tennis", "padel", "team_sport", "multisport", "hiit"])
def test_a_moderate_achilles_forbids_impact(sport):
    assert refusals(gate(injury()).workout(planned(sport))) == BANNED


@pytest.mark.parametrize("sport", ["cycling", "swimming", "walking", "rowing"])
def test_a_moderate_achilles_leaves_other_sports_alone(sport):
    assert gate(injury()).workout(planned(sport, minutes=90, intensity="hard")) == []


def test_a_run_two_levels_down_is_still_a_run():
    steps = (Repeat(times=2, steps=(Repeat(times=2, steps=(Step(sport="running", duration_s=600),)),)),)
    assert refusals(gate(injury()).workout(planned("cycling", steps=steps))) == BANNED
    assert refusals(gate(MILD).workout(planned("cycling", steps=steps))) == CAPPED


@pytest.mark.parametrize("sport", ["strength", "rehab", "rest", "cycling"])
@pytest.mark.parametrize("name", ["calf raise", "box jump", "treadmill running"])
def test_exercises_count_whatever_the_sport_is_called(sport, name):
    assert refusals(gate(injury()).workout(planned(sport, exercises=(lift(name),)))) == BANNED


def test_what_loads_something_unknown_is_refused():
    gone = Prescription(exercise_id="exercise_gone", name="Mystery", set_count=3, reps=5)
    assert refusals(gate(MILD).exercises([gone])) == {"injury_unknown_load"}
    assert refusals(gate(MILD).workout(planned("other"))) == {"injury_unknown_load"}
    assert gate(MILD).workout(planned("other", loads=frozenset({"pull"}))) == []
    assert refusals(gate(injury()).workout(planned("other", loads=frozenset({"jump"})))) == BANNED


@pytest.mark.parametrize(
    ("workout", "mild", "moderate", "severe"),
    [
        (planned("strength"), ["warn"], ["refuse"], ["refuse"]),
        (planned("strength", loads=frozenset()), ["warn"], ["refuse"], ["refuse"]),
        (planned("strength", loads=frozenset({"press"})), [], [], []),
        (planned("rehab"), ["warn"], ["warn"], ["refuse"]),
        (planned("mobility"), [], ["warn"], ["refuse"]),
        (planned("yoga"), [], ["warn"], ["refuse"]),
    ],
)
def test_a_workout_without_exercises_is_judged_by_what_it_may_hold(workout, mild, moderate, severe):
    for severity, levels in {"mild": mild, "moderate": moderate, "severe": severe}.items():
        assert [each.level for each in gate(injury(severity=severity)).workout(workout)] == levels


def test_a_programs_lifting_weeks_need_no_exercises():
    assert gate(injury()).sport("strength") == []


@pytest.mark.parametrize("sport", ["walking", "hiking"])
def test_a_walk_at_running_speed_is_a_run(sport):
    paced = (Repeat(times=2, steps=(Step(duration_s=1200, targets=(StepTarget(measure="pace", low=2.4, high=2.6),)),)),)
    for workout in (planned(sport, minutes=40, distance_m=6000), planned(sport, minutes=40, steps=paced)):
        assert refusals(gate(injury()).workout(workout)) == BANNED
        assert refusals(gate(MILD).workout(workout)) == CAPPED
    assert gate(MILD).workout(planned(sport, minutes=60, distance_m=7000)) == []


@pytest.mark.parametrize("purpose", ["maintain running fitness", "substitute for the long run", "treadmill walk"])
def test_a_stand_in_for_running_draws_no_warning(purpose):
    assert gate(injury()).workout(planned("walking", purpose=purpose)) == []


def test_a_severe_injury_rests_the_whole_limb():
    severe = gate(injury(severity="severe"))
    assert all(refusals(severe.sport(each)) for each in ("walking", "cycling", "rowing"))
    assert refusals(severe.exercises([lift("leg extension")])) == BANNED
    assert severe.exercises([lift("bench press")]) == []


def test_text_only_ever_warns():
    [finding] = gate(injury()).workout(planned("cycling", name="Ride, then a jog"))
    assert (finding.level, finding.code) == ("warn", "injury_wording")
    assert gate(injury()).workout(planned("cycling", purpose="aerobic work instead of running")) == []


@pytest.mark.parametrize(
    ("workout", "expected"),
    [
        (planned(), set()),
        (planned(minutes=31), CAPPED),
        (planned(minutes=None, distance_m=4000), set()),
        (planned(minutes=None, distance_m=8000), CAPPED),
        (planned(minutes=30, distance_m=8000), BANNED),
        (planned(minutes=20, steps=(Repeat(times=5, steps=(Step(duration_s=480),)),)), CAPPED),
        (planned(minutes=None, steps=(Step(duration_s=60), Step())), CAPPED),
        (planned(minutes=40, steps=(Step(duration_s=1200), Step(sport="walking", duration_s=1200))), set()),
        (planned(intensity="moderate"), BANNED),
        (planned(hills=True), BANNED),
        (planned("trail_running"), BANNED),
        (planned(steps=(Step(duration_s=60, targets=(StepTarget(measure="pace", low=4, high=4.2),)),)), BANNED),
        (planned(steps=(Step(duration_s=60, targets=(StepTarget(measure="heart_rate", zone=4),)),)), BANNED),
        (planned(steps=(Step(duration_s=60, targets=(StepTarget(measure="heart_rate", zone=2),)),)), set()),
    ],
)
def test_a_mild_injury_allows_half_an_hour_of_easy_running(workout, expected):
    assert refusals(gate(MILD).workout(workout)) == expected


def test_a_days_runs_count_together_planned_or_done():
    assert refusals(gate(MILD).plan([planned(minutes=20), planned(minutes=20)])) == CAPPED
    assert refusals(gate(MILD, done=(done(minutes=20),)).plan([planned(minutes=20)])) == CAPPED
    assert refusals(gate(MILD, done=(done(minutes=None),)).plan([planned(minutes=5)])) == CAPPED


def test_capped_runs_need_a_day_between_them():
    assert refusals(gate(MILD).plan([planned()], kept=[planned(days=1)])) == CAPPED
    assert refusals(gate(MILD, done=(done(days=-1),)).plan([planned()])) == CAPPED
    assert gate(MILD).plan([planned(), planned(days=2)]) == []


def test_past_days_never_block():
    assert gate(injury()).plan([planned(days=-1), planned("swimming")]) == []
    assert gate(MILD).plan([planned()], kept=[planned(days=-1)]) == []


def test_of_runs_on_three_days_only_the_middle_one_is_blocked():
    runs = [planned(days=days) for days in (0, 1, 2)]
    assert list(gate(MILD).blocked(runs)) == [runs[1].id]


def test_a_run_that_is_done_does_not_block_itself():
    assert gate(MILD, done=(done(),)).blocked([planned()]) == {}


def test_lifts_are_capped_at_70_percent():
    capped = gate(injury("knee", "mild"), working_kg={"knee": {"back-squat": 100}})
    assert capped.exercises([lift("back squat", weight_kg=70), lift("bench press", weight_kg=200)]) == []
    assert refusals(capped.exercises([lift("back squat", weight_kg=72.5)])) == CAPPED
    assert refusals(capped.exercises([lift("front squat", weight_kg=40)])) == CAPPED
    assert "70 kg" in capped.exercises([lift("back squat")])[0].message


def test_rehabilitation_is_allowed_at_its_dose_and_for_its_own_injury():
    drops = lift("eccentric heel drop", reps=15)
    treated = injury(rehab=(drops,))
    assert gate(treated).exercises([drops]) == []
    for more in ([drops, drops], [replace(drops, reps=16)], [replace(drops, weight_kg=10)]):
        assert refusals(gate(treated).exercises(more)) == {"injury_dose"}
    twice = [planned("rehab", exercises=(drops,)), planned("rehab", exercises=(drops,))]
    assert refusals(gate(treated).plan(twice)) == {"injury_dose"}
    assert refusals(gate(treated, injury("ankle")).exercises([drops])) == BANNED


def test_a_clinicians_restrictions_replace_the_defaults():
    advised = injury(clinician=Restrictions(forbidden=frozenset({"jump"}), capped=frozenset({"run"}), run_minutes=15))
    assert gate(advised).workout(planned(minutes=15)) == []
    assert refusals(gate(advised).workout(planned(minutes=20))) == CAPPED
    assert refusals(gate(replace(advised, flared=True)).workout(planned(minutes=15))) == BANNED


def test_an_exception_covers_one_workout_as_written_while_the_injury_is_no_worse():
    run, hurt = planned(), injury()
    waivers = (
        Waiver(day=TODAY, sport="running", written=workout_digest(run), lifts=frozenset({injury_version(hurt)})),
    )
    assert [each.code for each in gate(hurt, waivers=waivers).plan([run])] == ["injury_exception"]
    for workouts in ([planned(minutes=31)], [planned(days=1)], [run, planned()]):
        assert refusals(gate(hurt, waivers=waivers).plan(workouts)) == BANNED
    for injuries in ([replace(hurt, worsenings=1)], [hurt, injury("knee")], [replace(hurt, severity="severe")]):
        assert refusals(gate(*injuries, waivers=waivers).plan([run])) == BANNED
    assert not gate(hurt, waivers=waivers).excuses_size(run)


def test_restrictions_are_understood_or_refused():
    assert tags_named("No running") == {"run"}
    assert tags_named("high impact and no squats") == {"run", "fast_run", "jump", "knee_load"}
    with pytest.raises(BadInput, match="not a known restriction"):
        tags_named("no running, take it easy")


@pytest.mark.parametrize(
    ("source", "name"), [("fitbod", "Fitbod"), ("opengym", "openGym"), ("intervals", "intervals.icu")]
)
def test_an_unclear_injury_names_its_app_as_the_app_spells_it(source, name):
    (question,) = replace(gate(), unclear=(UnclearInjury(id="injury_1", source=source, words="sore"),)).questions()
    assert question.message.startswith(f"{name} lists an injury")
