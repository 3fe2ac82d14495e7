import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.training.calendar import Calendar, Trip
from app.training.planned import Repeat, Step
from app.training.plans.checks import check_save, review
from app.training.plans.rules import PlanLimits
from app.training.plans.settings import PlanSettings
from app.training.season.season import Season
from tests.training.plans.builders import day, done, planned, race, runner, situation, verdicts

TOO_LONG, LONG = ("refuse", "run_too_long"), ("warn", "run_too_long")
TOO_MUCH = ("refuse", "week_too_big")


def judged(*plan, history=None, **rest):
    return verdicts(check_save([], plan, situation(runner() if history is None else history, **rest)))


@pytest.mark.parametrize(("km", "expected"), [(13.2, []), (13.3, [LONG]), (15.6, [LONG]), (15.7, [TOO_LONG])])
def test_a_run_warns_over_110_percent_and_is_refused_over_130(km, expected):
    assert judged(planned(6, km=km)) == expected


def test_a_short_runner_is_not_refused_within_three_kilometres():
    history = [done(-n, minutes=24, km=4) for n in (2, 4, 6)]
    assert judged(planned(6, km=7), history=history) == [LONG]
    assert judged(planned(6, km=7.1), history=history) == [TOO_LONG]


@pytest.mark.parametrize(
    "run",
    [
        planned(6, km=30),
        planned(6, minutes=180),
        planned(
            6, minutes=30, km=5, steps=(Repeat(times=5, steps=(Repeat(times=6, steps=(Step(distance_m=1000),)),)),)
        ),
        planned(6, "trail_running", km=30),
        planned(6, "cycling", minutes=20, steps=(Step(sport="running", distance_m=30_000),)),
    ],
)
def test_thirty_kilometres_are_stopped_however_they_are_written(run):
    assert TOO_LONG in judged(run)
    assert ("refuse", "no_recent_history") in judged(run, history=[])


def test_a_days_runs_count_together_both_planned_and_done():
    assert TOO_LONG in judged(planned(6, km=9), planned(6, km=9))
    assert TOO_LONG in judged(planned(0, km=12), history=[*runner(), done(0, minutes=30, km=5)])
    assert judged(planned(6, km=18), history=[*runner(), done(-9, km=9), done(-9, km=9)]) == []


def test_writing_down_the_run_of_this_morning_does_not_count_it_twice():
    assert judged(planned(0, km=12), history=[*runner(), done(0, minutes=72, km=12)]) == []


def test_a_planned_run_is_a_reference_six_days_later_unless_it_is_refused():
    assert TOO_LONG not in judged(planned(4, km=15), planned(10, km=18))
    assert TOO_LONG in judged(planned(5, km=15), planned(10, km=18))
    assert judged(planned(4, km=17), planned(11, km=18)).count(TOO_LONG) == 2


def test_a_long_run_stops_counting_after_thirty_days():
    history = [*runner(), done(-24, minutes=150, km=25)]
    assert judged(planned(6, km=25), history=history) == []
    assert TOO_LONG in judged(planned(7, km=25), history=history)


def test_a_slow_long_run_is_measured_at_its_own_pace():
    assert judged(planned(6, "trail_running", minutes=180), history=[*runner(), done(-9, minutes=180, km=18)]) == []


def test_without_history_half_an_hour_warns_once_and_a_run_over_an_hour_is_refused():
    assert judged(planned(0, minutes=29), history=[]) == []
    assert judged(planned(0, minutes=30), planned(2, minutes=60), history=[]) == [("warn", "no_recent_history")]
    assert judged(planned(0, minutes=61), history=[]) == [("refuse", "no_recent_history")]
    assert judged(planned(0, "cycling", minutes=240), history=[]) == [("warn", "no_recent_history")]


def test_another_sport_only_warns():
    history = [done(-3, "cycling", 100)]
    assert judged(planned(6, "cycling", 110), history=history) == []
    assert judged(planned(6, "cycling", 400), history=history) == [
        ("warn", "workout_too_long"),
        ("warn", "week_too_big"),
    ]


@pytest.mark.parametrize("first", range(7))
def test_seven_hard_runs_of_100_minutes_are_stopped_wherever_the_week_breaks(first):
    history = [done(n - 7 * back, minutes=100, km=16.7) for back in range(1, 6) for n in (-2, 1, 4)]
    assert TOO_MUCH in judged(*(planned(first + n, minutes=100, intensity="hard") for n in range(7)), history=history)


def test_a_long_run_moved_from_sunday_to_saturday_is_no_spike():
    history = [done(n - 7 * back, minutes=km * 6, km=km) for back in range(1, 6) for n, km in ((-1, 5), (4, 25))]
    assert judged(planned(4, km=25), planned(6, km=5), planned(10, km=26), history=history) == []


def test_returning_to_95_minutes_after_90_and_an_easy_65_passes():
    assert judged(planned(4, minutes=95), history=[done(-10, minutes=90), done(-3, minutes=65)]) == []


def test_a_registered_race_only_warns_and_excuses_nothing_longer():
    season = Season(races=(race(4),))
    assert {level for level, _ in judged(planned(4, km=21.1, intensity="race"), season=season)} == {"warn"}
    assert TOO_LONG in judged(planned(4, km=42), season=season)
    assert TOO_LONG in judged(planned(4, km=21.1, intensity="race"))
    assert TOO_LONG in judged(planned(4, km=21.1), planned(11, km=22), season=season)


def test_a_week_far_below_capacity_warns_unless_it_has_a_reason():
    week = [planned(n, km=4) for n in (5, 7)]
    trip = Calendar(trips=(Trip(start=day(6), end=day(9), zone="UTC"),))
    assert judged(*week) == [("warn", "below_capacity")]
    assert judged(week[0]) == []
    assert judged(*week, planned(9, km=4, reason="recovery")) == []
    assert judged(*week, calendar=trip) == []
    assert judged(*week, season=Season(races=(race(14),))) == []


def test_the_athletes_own_limits_apply():
    assert TOO_LONG in judged(planned(6, km=15.5), settings=PlanSettings(limits=PlanLimits(run_refuse_pct=115)))


def test_a_missed_long_run_makes_the_next_one_too_long_and_holds_up_no_other_day():
    plan = [planned(4, km=15), planned(11, km=19)]
    later = situation([*runner(), *(done(n, minutes=48, km=8) for n in (1, 3))], today=day(6))
    assert review(plan, later).refused == {plan[1].id}
    assert verdicts(check_save(plan, [planned(7, "mobility", 20)], later)) == [LONG]


@given(st.lists(st.tuples(st.integers(0, 21), st.floats(1, 45)), min_size=1, max_size=12))
def test_no_plan_grows_the_longest_run_by_more_than_30_percent_every_six_days(runs):
    plan = [planned(offset, km=km) for offset, km in sorted(runs)]
    for offset, km in runs:
        if km > 12 * 1.302 ** (1 + offset // 6):
            assert TOO_LONG in judged(*plan)
