from dataclasses import replace

from app.training.planned import Size
from app.training.plans.program_checks import check_program, forbidden_targets
from app.training.season.programs import Program, WeekTarget
from app.training.season.season import Season
from tests.training.plans.builders import TODAY, day, done, injury, race, runner, situation, verdicts

HISTORY = runner(long_km=15)  # a long run of 90 min, in weeks of 174


def program(*longest_min, start=5, rest_min=84, **rest):
    targets = tuple(
        WeekTarget(
            week=n,
            sport="running",
            volume=Size(duration_s=(m + rest_min) * 60),
            longest=Size(duration_s=m * 60),
            **rest,
        )
        for n, m in enumerate(longest_min, 1)
    )
    return Program(id="program_1", goal="goal", start=day(start), targets=targets, saved_on=TODAY)


def judged(program, history=HISTORY, claimed_s=None, **rest):
    return verdicts(check_program(program, situation(history, **rest), claimed_s))


def test_a_long_run_growing_24_percent_a_week_is_stopped():
    found = judged(program(*(min(100 * 1.24**n, 1066) for n in range(12))))
    assert {("refuse", "very_long_run"), ("warn", "very_long_run"), ("warn", "no_easier_week")} <= set(found)


def test_a_return_from_an_easy_week_passes():
    assert judged(program(90, 65, 95)) == []


def test_a_jump_in_any_week_is_refused():
    assert ("refuse", "run_too_long") in judged(program(90, 95, 70, 130))
    assert ("refuse", "week_too_big") in judged(program(90, rest_min=250))


def test_it_must_not_be_over_or_start_more_than_90_days_ahead():
    assert judged(program(90, 90, start=-14)) == [("refuse", "in_the_past")]
    assert judged(program(90, start=91)) == [("refuse", "too_far_ahead")]
    assert judged(program(90, start=90)) == []


def test_weeks_that_are_over_are_not_judged():
    assert judged(program(10, 500, 90, start=-16)) == []


def test_a_first_week_far_below_capacity_needs_a_reason():
    assert judged(program(45)) == [("refuse", "below_capacity")]
    assert judged(program(45, reason="recovery")) == []
    assert judged(program(90), history=[*HISTORY, done(-16, minutes=200, km=33)]) == []


def test_a_claimed_capacity_must_be_near_the_recorded_one():
    assert judged(program(90), claimed_s=110 * 60) == []
    assert judged(program(90), claimed_s=120 * 60) == [("refuse", "wrong_capacity")]


def test_the_week_of_a_registered_ultra_only_warns():
    ultra = program(95, 400)
    assert ("refuse", "very_long_run") in judged(ultra)
    assert {level for level, _ in judged(ultra, season=Season(races=(race(17, km=65),)))} == {"warn"}


def test_weeks_that_an_injury_forbids_are_kept_as_conditional():
    running = program(90, 25)
    mixed = replace(running, targets=(*running.targets, replace(running.targets[1], sport="swimming")))
    assert forbidden_targets(mixed, situation(HISTORY, injuries=[injury("achilles", "moderate")])) == list(
        running.targets
    )
    assert forbidden_targets(mixed, situation(HISTORY, injuries=[injury("achilles", "mild")])) == [running.targets[0]]
    assert judged(running, injuries=[injury("achilles", "moderate")]) == [("warn", "conditional_weeks")]
