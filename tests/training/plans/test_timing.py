from datetime import time

from app.records.exercises import built_in_catalogue
from app.training.plans.checks import check_save
from app.training.plans.legs import leg_concerns
from app.training.plans.lift_limits import LiftLimits
from app.training.plans.settings import Commitment, PlanSettings
from app.training.recovery.readiness import Readiness, ReadinessReason
from app.training.routines import Prescription
from app.training.season.season import Season
from app.training.workouts import Lift, Set
from tests.training.plans.builders import TODAY, day, done, planned, race, runner, situation, verdicts

SQUAT = built_in_catalogue().require("back squat").id


def found(code, *plan, history=(), **rest):
    return [each for each in check_save([], plan, situation([*runner(), *history], **rest)) if each.code == code]


def hard(offset, **rest):
    return planned(offset, minutes=40, intensity="threshold", **rest)


def lifting(offset, name="back squat", sets=6, kg=80, **rest):
    exercise = built_in_catalogue().require(name)
    given = Prescription(exercise_id=exercise.id, name=exercise.name, set_count=sets, reps=5, weight_kg=kg)
    return planned(offset, "strength", intensity="moderate", exercises=(given,), **rest)


def lifted(offset, *sets, name="Back Squat"):
    return done(offset, "strength", lifts=(Lift(name=name, sets=sets),))


def readiness(verdict, volume):
    reason = ReadinessReason(signal="sleep", effect=verdict, message="Slept 3 h.")
    return Readiness(day=TODAY, verdict=verdict, volume=volume, reasons=(reason,))


def test_the_third_hard_day_running_warns_counting_what_was_done():
    assert not found("hard_days_in_row", hard(0), hard(1))
    [finding] = found("hard_days_in_row", hard(0), hard(1), hard_days=frozenset({day(-1)}))
    assert finding.item == "2026-03-19 running"


def test_the_day_after_a_race_warns_unless_it_is_restful_or_another_stage():
    assert found("day_after_race", planned(0, km=5), season=Season(races=(race(-1),)))
    assert found("day_after_race", planned(1, km=10, intensity="race"), planned(2, km=5))
    assert not found("day_after_race", planned(0, "walking", 20), season=Season(races=(race(-1),)))
    assert not found("day_after_race", planned(0, km=5), season=Season(races=(race(-1, days=2),)))


def test_blocked_days_recur_by_weekday_or_fall_on_a_date():
    settings = PlanSettings(blocked_days=(4, day(1)))
    findings = found("blocked_day", *(planned(n, km=5) for n in (0, 1, 9)), planned(2, "rest"), settings=settings)
    assert [each.item for each in findings] == ["2026-03-19 running", "2026-03-27 running"]


def test_a_commitment_is_a_session_to_hold_or_a_limit_on_time():
    club, late = Commitment(name="Club", when=3, sport="padel"), Commitment(name="Late shift", when=4, duration_s=1800)
    settings = PlanSettings(commitments=(club, late))
    assert not found("commitment", planned(1, "padel", 60), planned(2, minutes=30), settings=settings)
    assert len(found("commitment", planned(1, minutes=30), planned(2, minutes=45), settings=settings)) == 2


def test_todays_verdict_binds_hard_work_today_and_no_later_day():
    plan = [hard(0), hard(1), planned(0, "yoga", 20)]
    assert verdicts(found("not_ready", *plan, readiness=readiness("ease", 0.7))) == [("warn", "not_ready")]
    [refusal] = found("not_ready", *plan, readiness=readiness("rest", 0.5))
    assert (refusal.level, refusal.item) == ("refuse", "2026-03-18 running")
    assert "Slept 3 h" in refusal.message


def test_a_lift_is_refused_over_110_percent_of_its_estimated_max():
    assert not found("lift_too_heavy", lifting(1, kg=110), lift_limits=LiftLimits(one_rep_max_kg={SQUAT: 100}))
    assert (
        verdicts(found("lift_too_heavy", lifting(1, kg=112.5), lift_limits=LiftLimits(one_rep_max_kg={SQUAT: 100})))[0][
            0
        ]
        == "refuse"
    )


def test_logged_leg_work_before_a_key_run_gives_its_numbers_and_a_swap_that_fixes_it():
    history = [lifted(-1, *[Set(weight_kg=100, reps=5)] * 6)]
    [finding] = found("legs_before_key_run", hard(0), planned(1, km=5), history=history)
    assert "6 hard leg sets (Barbell Back Squat: 6 up to 100 kg) logged on 2026-03-17" in finding.message
    assert finding.fix == "Swap this run with the easy run of 2026-03-19."
    assert not found("legs_before_key_run", planned(0, km=5), hard(1), history=history)


def test_planned_leg_work_is_moved_to_a_free_day_that_precedes_no_key_run():
    plan = [hard(2), lifting(3), planned(4, minutes=70), hard(6)]
    [concern] = leg_concerns(plan, situation(runner()))
    assert (concern.ids, concern.finding.fix) == ({plan[1].id, plan[2].id}, f"Move the leg work to {day(0)}.")
    [concern] = leg_concerns(plan, situation(runner(), settings=PlanSettings(blocked_days=(day(0),))))
    assert not concern.finding.fix.startswith(("Move", "Swap"))
    [finding] = found("legs_before_key_run", *plan, settings=PlanSettings(blocked_days=(day(0),)))
    assert finding.fix == "Train the upper body that day instead."


def test_warm_ups_easy_sets_and_the_upper_body_are_not_hard_leg_work():
    light = [Set(weight_kg=40, reps=10, warmup=True)] * 6 + [Set(weight_kg=60, reps=5, rpe=4)] * 6
    bench = lifted(-1, *[Set(weight_kg=80, reps=5)] * 12, name="Bench Press")
    assert not found("legs_before_key_run", hard(0), history=[lifted(-1, *light), bench])


def test_three_sets_near_the_max_are_heavy():
    assert found(
        "legs_before_key_run", lifting(1, sets=3, kg=90), hard(2), lift_limits=LiftLimits(one_rep_max_kg={SQUAT: 100})
    )
    assert not found(
        "legs_before_key_run", lifting(1, sets=3, kg=70), hard(2), lift_limits=LiftLimits(one_rep_max_kg={SQUAT: 100})
    )


def test_lifting_after_the_run_or_before_an_easy_one_is_fine():
    assert not found("legs_before_key_run", lifting(1), planned(2, km=5))
    assert not found("legs_before_key_run", lifting(1, clock=time(18)), hard(1, clock=time(7)))
    assert found("legs_before_key_run", lifting(1), hard(1))
