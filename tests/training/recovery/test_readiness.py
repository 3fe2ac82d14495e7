from datetime import UTC, datetime, time, timedelta

import pytest
from pytest import approx

from app.training.calendar import Calendar, Trip
from app.training.recovery import heart, sleep
from app.training.recovery.days import CheckIn, Diary, Pain, Sleep, Wellness
from app.training.recovery.readiness import readiness
from tests.training.load.workouts import TODAY, ago


def measured(name, *figures):
    """A diary whose last figure is today's."""
    return Diary(TODAY, [Wellness(day=ago(back), **{name: each}) for back, each in enumerate(reversed(figures))])


def nights(*hours, **alike):
    return measured("sleep", *(Sleep(asleep_s=each and each * 3600, **alike) for each in hours))


def said(days_ago=0, **words):
    return Diary(TODAY, check_ins=[CheckIn(id="checkin_1", day=ago(days_ago), **words)])


@pytest.mark.parametrize(
    ("diary", "verdict", "volume", "signal"),
    [
        (nights(8, 8, 3), "ease", 0.7, "sleep"),
        (nights(*[5] * 7), "rest", 0.5, "sleep_week"),
        (nights(5.5, 5.5, 6.5), "ease", 0.7, "sleep"),
        (nights(8, 8, 5.5), "go", 0.85, "sleep"),
        (nights(5.5), "go", 0.85, "sleep"),
        (nights(8, 8, 8, score=74), "go", 0.85, "sleep"),
        (nights(6.5, 7, 6), "go", 1, "sleep"),
        (measured("hrv_ms", *[55, 65] * 14, *[50] * 7), "ease", 0.7, "hrv"),
        (measured("hrv_ms", *[60] * 35), "go", 1, "hrv"),
        (measured("resting_hr", *[50] * 28, 57), "ease", 0.7, "resting_hr"),
        (measured("resting_hr", *[50] * 28, 56), "go", 1, "resting_hr"),
        (measured("readiness", 0), "ease", 0.7, "device_readiness"),
        (measured("readiness", 40), "go", 1, "device_readiness"),
        (said(ill=True, feeling="great"), "rest", 0, "illness"),
        (said(feeling="very_tired"), "ease", 0.7, "feeling"),
        (said(sleep_s=0), "ease", 0.7, "sleep"),
        (said(pains=(Pain(region="knee", level=7),)), "unknown", None, "pain"),
        (said(days_ago=1, ill=True), "ease", 0.7, "illness"),
    ],
)
def test_the_verdict_and_its_first_reason(diary, verdict, volume, signal):
    found = readiness(diary)
    assert (found.verdict, found.volume, found.reasons[0].signal) == (verdict, volume, signal)


@pytest.mark.parametrize("diary", [Diary(TODAY), nights(8, 8, None), nights(0), measured("readiness", 90, None)])
def test_without_word_of_today_the_verdict_is_unknown(diary):
    assert (readiness(diary).verdict, readiness(diary).reasons) == ("unknown", ())


@pytest.mark.parametrize(
    ("diary", "status"),
    [
        (nights(*[5.9] * 4), "severe"),
        (nights(*[6] * 7), "deficit"),
        (nights(*[7] * 7), "borderline"),
        (nights(*[8] * 7, need_s=9 * 3600), "deficit"),
        (nights(*[8] * 7, score=69), "poor_quality"),
        (nights(*[7.5] * 7), "adequate"),
        (nights(*[7.25] * 7, nap_s=900), "adequate"),
        (nights(*[7.4] * 7, nap_s=840), "borderline"),
    ],
)
def test_a_weeks_sleep(diary, status):
    assert sleep.week(diary).status == status


def test_three_nights_do_not_make_a_week():
    assert sleep.week(nights(4, None, 4, None, 4)) is None


def test_the_persons_word_on_a_night_outranks_the_watch():
    diary = Diary(TODAY, nights(2).measured.values(), said(sleep_s=8 * 3600).check_ins.values())
    assert sleep.now(diary).status == "ready"


def test_baselines_and_trend_of_sleep():
    found = sleep.habits(nights(*[8] * 15, *[7] * 15), Calendar())
    assert (found.mean_14, found.mean_30, found.trend) == (7, 7.5, "shorter")


def test_bedtime_drift_crosses_midnight_and_restarts_after_a_trip():
    starts = [datetime.combine(ago(10 - n), time(23, 40), UTC) + timedelta(minutes=5 * n) for n in range(10)]
    diary = measured("sleep", *(Sleep(bed_at=each) for each in starts))
    assert sleep.habits(diary, Calendar()).drift_min_a_week == approx(35)
    travelled = Calendar(trips=(Trip(start=ago(8), end=ago(7), zone="Asia/Tokyo"),))
    assert sleep.habits(diary, travelled).drift_min_a_week is None


def test_the_hrv_band_of_28_alternating_nights():
    assert heart.hrv(measured("hrv_ms", *[55, 65] * 14, *[60] * 7)).band_ms == approx((57.30, 62.39), abs=0.005)


def test_hrv_needs_three_nights_and_a_baseline_and_one_night_decides_nothing():
    assert heart.hrv(measured("hrv_ms", *[60] * 28, *[None] * 5, 30, 30)) is None
    assert heart.hrv(measured("hrv_ms", *[60] * 13, *[30] * 7)).status is None
    assert heart.hrv(measured("hrv_ms", *[55, 65] * 14, *[60] * 6, 20)).status == "normal"


def test_a_shortfall_that_rounding_hides_is_said_in_words():
    [said] = [each.message for each in readiness(nights(*[7.47] * 7)).reasons if each.signal == "sleep_week"]
    assert "just under 7.5 h a night, for a need of 7.5 h" in said
