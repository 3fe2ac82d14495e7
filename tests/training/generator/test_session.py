from datetime import timedelta

import pytest

from app.errors import BadInput
from app.training.exercises import MUSCLE_GROUPS, MUSCLES
from app.training.exercises.exercise import Preference
from app.training.generator.lifter import Cap, EnduranceEffort, InjuryLimits
from app.training.generator.session import SessionRequest, substitutes
from tests.training.generator.lifters import CATALOGUE, GARAGE, TODAY, by_id, did, gym, lifter, session

SQUATTER = [did(5, back_squat=(100, 8, 8, 7))]


def families(generated):
    return [each.dosed.exercise.family for each in generated.items]


def effort(days_ahead, sport, **size):
    return (EnduranceEffort(day=TODAY + timedelta(days=days_ahead), sport=sport, **size),)


@pytest.mark.parametrize("at", [gym(), gym("band"), gym("dumbbells"), GARAGE], ids=["nothing", "band", "pair", "bar"])
@pytest.mark.parametrize("minutes", [20, 45, 90])
def test_a_full_body_session_has_a_squat_a_push_a_pull_and_a_hinge(at, minutes):
    generated = session(lifter(at, experience="beginner"), minutes=minutes)
    assert {"squat", "horizontal_press", "horizontal_pull", "hinge"} <= set(families(generated))
    assert generated.minutes <= minutes


@pytest.mark.parametrize("focus", [*MUSCLES, *MUSCLE_GROUPS])
def test_every_focus_opens_with_work_for_it(focus):
    first = session(lifter(), focus).items[0].dosed.exercise
    assert set(first.primary) & set(MUSCLE_GROUPS.get(focus, [focus]))


def test_a_powerlifter_gets_the_three_lifts_with_long_rests_and_full_ramps():
    done = [did(days, back_squat=(180, 5, 5, 4), bench_press=(125, 5, 5, 5), deadlift=(220, 3)) for days in (9, 4)]
    generated = session(lifter(done=done, experience="advanced"), goal="strength", minutes=90)
    lifts = [each.prescription for each in generated.items[:3]]
    assert [(each.exercise_id, each.weight_kg) for each in lifts] == [
        ("back-squat", 180),
        ("bench-press", 127.5),
        ("deadlift", 220),
    ]
    assert all(each.rest_seconds == 180 and each.warmup_sets >= 3 and not each.superset for each in lifts)


def test_a_single_after_two_long_warm_ups_is_not_repeated_as_working_sets():
    bench = by_id(session(lifter(done=[did(5, bench_press=(100, 1))]), "chest"))["bench-press"]
    assert (bench.weight_kg, bench.reps, bench.reps_max) == (70, 8, 10)


def test_without_a_goal_five_by_five_goes_on_as_five_by_five():
    done = [did(days, back_squat=(100, 5, 5, 5, 5, 5)) for days in (7, 3)]
    squat = by_id(session(lifter(done=done), "legs", minutes=60))["back-squat"]
    assert (squat.set_count, squat.reps, squat.reps_max, squat.weight_kg) == (5, 5, None, 102.5)


def test_a_bar_that_is_too_heavy_for_a_first_try_is_not_used():
    small = lifter(GARAGE, experience="beginner", sex="female", body_kg=50)
    assert not {"bench-press", "overhead-press"} & by_id(session(small, "push")).keys()


def test_a_trained_person_without_weights_starts_on_one_leg_and_gets_no_new_skill():
    generated = session(lifter(gym(), experience="advanced"), "legs")
    assert families(generated)[0] == "lunge"
    assert all(each.dosed.exercise.level != "advanced" for each in generated.items)


@pytest.mark.parametrize(
    ("efforts", "words"),
    [
        (effort(-1, "trail_running", distance_m=21_000), "long run"),
        (effort(1, "running", duration_s=2400, hard=True), "hard run"),
        (effort(0, "cycling", duration_s=3 * 3600), "long ride"),
        (effort(-1, "team_sport", duration_s=5400), "long match"),
    ],
)
def test_legs_are_eased_within_a_day_of_a_long_or_hard_effort(efforts, words):
    generated = session(lifter(done=SQUATTER, efforts=efforts), "legs")
    squat = by_id(generated)["back-squat"]
    assert (squat.set_count, squat.weight_kg) == (2, 80)
    assert "lunge" not in families(generated)
    assert words in generated.items[0].reason


@pytest.mark.parametrize(
    "efforts",
    [
        effort(-2, "running", distance_m=30_000),
        effort(-1, "running", duration_s=1800),
        effort(0, "swimming", hard=True),
    ],
)
def test_an_easy_or_distant_effort_eases_nothing(efforts):
    assert session(lifter(done=SQUATTER, efforts=efforts), "legs") == session(lifter(done=SQUATTER), "legs")


def test_the_freshest_day_is_chosen():
    pushed, pulled = did(1, bench_press=(80, 8, 8, 8)), did(3, barbell_row=(60, 8, 8, 8))
    assert session(lifter(done=[pulled, pushed])).name == "Legs"
    assert session(lifter(done=[*SQUATTER, pulled]), split="push_pull_legs").name == "Push"
    assert session(lifter(done=[pulled]), split="upper_lower").name == "Legs"
    ran = effort(-1, "running", hard=True)
    assert session(lifter(done=[pulled], efforts=ran), split="upper_lower").name == "Upper body"


def test_a_muscle_that_is_asked_for_though_tired_is_eased():
    generated = session(lifter(done=[did(1, bench_press=(80, 8, 8, 8))]), "chest")
    assert by_id(generated)["bench-press"].weight_kg == 62.5


def test_dislikes_likes_and_preferred_variants_are_honoured():
    preferences = {
        "back-squat": Preference(preferred_variant="hack-squat"),
        "romanian-deadlift": Preference(rating="dislike"),
        "dumbbell-walking-lunge": Preference(rating="like"),
    }
    generated = session(lifter(done=SQUATTER, preferences=preferences), "legs")
    assert list(by_id(generated))[:3] == ["hack-squat", "dumbbell-romanian-deadlift", "dumbbell-walking-lunge"]
    assert "preferred to Barbell Back Squat" in generated.items[0].reason


def test_a_preferred_variant_that_the_gym_lacks_gives_way():
    person = lifter(GARAGE, preferences={"back-squat": Preference(preferred_variant="hack-squat")})
    assert "back-squat" in by_id(session(person, "legs"))


def test_a_cap_holds_the_weight_down_and_an_unknown_one_states_none():
    squats = [each.id for each in CATALOGUE.search(family="squat") if each.id != "back-squat"]
    for most, expected in ((71, 70), (0, None)):
        limits = InjuryLimits(
            forbidden=dict.fromkeys(squats, "Knee."), capped={"back-squat": Cap(most_kg=most, reason="Mild knee.")}
        )
        first = session(lifter(done=SQUATTER, limits=limits), "legs").items[0]
        assert (first.prescription.exercise_id, first.prescription.weight_kg) == ("back-squat", expected)
        assert "Mild knee." in first.reason


def test_at_most_two_past_injuries_get_a_preventive_exercise():
    generated = session(lifter(limits=InjuryLimits(preventive=("achilles", "shoulder", "knee"))), "push")
    first, second = (each.dosed.exercise for each in generated.items if each.part == "preventive")
    assert ("achilles" in first.protects, "shoulder" in second.protects) == (True, True)


def test_a_focus_with_nothing_left_is_an_error_that_says_what_to_do():
    with pytest.raises(BadInput, match="save_gym"):
        session(lifter(limits=InjuryLimits(forbidden={each.id: "Stop." for each in CATALOGUE.exercises})))


def test_a_stand_in_comes_from_the_same_family_or_else_works_the_same_muscles():
    home = lifter(gym("dumbbells", "bench"))
    best = {
        old: substitutes(CATALOGUE.get(old), SessionRequest(), home)[0].prescription.exercise_id
        for old in ("bench-press", "lat-pulldown")
    }
    assert best == {"bench-press": "dumbbell-bench-press", "lat-pulldown": "dumbbell-row"}


def test_a_session_cut_short_by_the_gym_does_not_blame_fatigue():
    assert session(lifter(at=gym()), "pull").reasons[-1] == "It ends early: little else is possible."
