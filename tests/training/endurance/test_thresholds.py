from datetime import date

import pytest
from pytest import approx

from app.training.endurance.detail import Lap
from app.training.endurance.ftp import analyse, ftp_from
from app.training.endurance.thresholds import Threshold, Thresholds
from tests.training.load.workouts import ago


def ftp(watts, days_ago, source):
    return Threshold(kind="ftp", figure=watts, since=ago(days_ago), source=source)


def laps(*efforts):
    return [Lap(duration_s=minutes * 60, avg_power=watts) for minutes, watts in efforts]


def test_the_persons_own_threshold_outranks_a_devices_from_its_date_on():
    thresholds = Thresholds(
        [ftp(230, 5, "garmin"), ftp(250, 10, "spotter"), ftp(240, 10, "garmin"), ftp(200, 20, "garmin")]
    )
    assert [thresholds.on("ftp", ago(days)) for days in (99, 11, 10, 0)] == [200, 200, 250, 250]
    assert thresholds.on("max_hr", ago(0)) is None


@pytest.mark.parametrize(("minutes", "watts"), [(8, 270), (10, 270), (20, 285), (25, 285), (40, 294), (60, 300)])
def test_ftp_follows_the_tests_length(minutes, watts):
    assert ftp_from(300, minutes * 60) == approx(watts)


def test_an_even_test_is_found_between_warm_up_and_cool_down():
    test = analyse(laps((15, 150), (5, 320), (10, 120), (10, 258), (10, 262), (10, 100)), 1200)
    assert (test.laps, test.halves, test.ftp) == ((4, 5), approx((258, 262)), approx(247))
    assert (test.outcome, test.confidence, test.retest_weeks) == ("clean", "high", 8)


def test_a_surge_and_a_collapse_are_named():
    test = analyse(laps((5, 360), (5, 280), (5, 260), (5, 100)), 1200)
    assert (test.surges, test.collapses, test.halves) == ((1,), (4,), approx((320, 180)))
    assert (test.outcome, test.confidence, test.retest_weeks) == ("collapsed", "low", 4)


def test_a_test_cut_short_is_incomplete():
    test = analyse([*laps((9, 300)), Lap(duration_s=600, avg_power=150, kind="cooldown")], 1200)
    assert (test.completion, test.ftp, test.outcome, test.retest_weeks) == (0.45, 270, "incomplete", 6)


def test_one_lap_has_no_halves_and_one_long_ride_is_no_test():
    assert (analyse(laps((20, 250)), 1200).halves, analyse(laps((20, 250)), 1200).confidence) == (None, "medium")
    assert analyse(laps((70, 180)), 1200).confidence == "low"
    assert analyse(laps((20, None), (20, 0)), 1200) is None


@pytest.mark.parametrize(
    ("reported", "expected"),
    [({}, [260, 260, None, None]), ({1: 200, 12: 210, 25: 220}, [200, 260, 210, 220])],
    ids=["alone", "with a device"],
)
def test_a_withdrawn_threshold_keeps_its_past(reported, expected):
    thresholds = Thresholds(
        Threshold(kind="ftp", figure=figure, since=date(2026, 3, day), source=source)
        for source, figures in (("garmin", reported), ("spotter", {10: 260, 20: 0}))
        for day, figure in figures.items()
    )
    assert [thresholds.on("ftp", date(2026, 3, day)) for day in (5, 15, 20, 25)] == expected


@pytest.mark.parametrize(
    ("entries", "holds"),
    [
        ([("garmin", 1, 250), ("intervals", 5, 200)], 250),
        ([("garmin", 5, 250), ("intervals", 5, 200)], 250),
        ([("intervals", 1, 200), ("garmin", 5, 250)], 250),
        ([("garmin", 1, 250), ("intervals", 5, 200), ("intervals", 9, 260)], 260),
        ([("intervals", 1, 200), ("intervals", 9, 260), ("garmin", 9, 250)], 250),
        ([("spotter", 1, 240), ("intervals", 5, 200), ("intervals", 9, 260)], 240),
        ([("spotter", 1, 240), ("intervals", 5, 200), ("spotter", 9, 0)], 200),
        ([("garmin", 1, 250), ("spotter", 2, 240), ("intervals", 5, 200), ("spotter", 9, 0)], 250),
    ],
)
def test_an_apps_first_figure_replaces_none_that_is_better_believed(entries, holds):
    made = [Threshold(kind="ftp", figure=watts, since=date(2026, 3, day), source=app) for app, day, watts in entries]

    assert {Thresholds(each).on("ftp", date(2026, 3, 20)) for each in (made, made[::-1])} == {holds}
