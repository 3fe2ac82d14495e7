"""Recorded replies of wellness, fitness, weight and an activity's detail."""

from dataclasses import fields, is_dataclass
from datetime import UTC, date, datetime, time
from functools import partial

import pytest

from app.providers.garmin.api import days, detail, fitness
from app.providers.garmin.api.body import read_weigh_ins
from app.training.endurance.detail import Lap
from app.training.endurance.fitness import TrainingStatus, Vo2Max
from app.training.profile import Basics
from app.training.recovery.days import Sleep, Wellness
from app.training.workouts import recording_id
from tests.holes import with_holes
from tests.reference.test_garmin_activities import sample

TODAY = date(2026, 1, 28)


def report(reader, body):
    return reader(body, TODAY)


def thresholds(found):
    return [(each.kind, round(each.figure, 3), each.since) for each in found.thresholds]


def test_a_night():
    night = Sleep(
        asleep_s=24180,
        deep_s=5280,
        light_s=13440,
        rem_s=5460,
        awake_s=420,
        need_s=470 * 60,
        score=83,
        bed_at=datetime(2025, 7, 7, 4, 47, 28, tzinfo=UTC),
        woke_at=datetime(2025, 7, 7, 11, 37, 28, tzinfo=UTC),
    )
    assert days.read_night(sample("wellness/sleep")) == [Wellness(day=date(2025, 7, 7), sleep=night)]


def test_a_night_with_its_series_keeps_only_the_summary():
    [found] = days.read_night(sample("wellness/sleep_full"))
    assert found.day == date(2026, 1, 27)
    assert (found.sleep.asleep_s, found.sleep.deep_s, found.sleep.light_s, found.sleep.rem_s) == (
        25967,
        5700,
        12480,
        7800,
    )


def test_an_older_watch_gives_a_night_no_score():
    [found] = days.read_night(sample("wellness/sleep_no_score"))
    assert (found.sleep.asleep_s, found.sleep.score, found.sleep.need_s) == (25740, None, None)


def test_a_night_of_nulls_is_unknown():
    assert days.read_night(sample("wellness/sleep_no_data")) == [Wellness(day=date(2030, 1, 1))]


def test_ranges_whose_values_were_masked_are_read_by_their_keys():
    sleep = days.read_sleep(sample("shape_only/sleep_range"))[0].sleep
    assert (sleep.asleep_s, sleep.deep_s, sleep.light_s, sleep.rem_s, sleep.awake_s, sleep.score) == (1,) * 6
    assert sleep.bed_at
    assert sleep.woke_at
    assert days.read_resting_hr(sample("shape_only/resting_hr_range"))[0] == Wellness(
        day=date(2026, 1, 1), resting_hr=1
    )
    assert days.read_summaries(sample("shape_only/daily_summaries_v2")) == [
        Wellness(day=date(2026, 1, 15), resting_hr=27)
    ]


def test_hrv():
    week = days.read_hrv(sample("wellness/hrv_range"))
    assert [(each.day.day, each.hrv_ms, each.hrv_status) for each in week[:2]] == [
        (20, 45, "unbalanced"),
        (21, 54, "unbalanced"),
    ]
    assert (len(week), len(days.read_hrv(sample("wellness/hrv_range_20_days")))) == (8, 20)


def test_stress_and_steps():
    stress, steps = days.read_stress(sample("wellness/stress_range")), days.read_steps(sample("wellness/steps_range"))
    assert [(each.day, each.stress) for each in stress[:2]] == [(date(2023, 7, 1), 35), (date(2023, 7, 2), 29)]
    assert ([each.steps for each in steps[:2]], len(stress), len(steps)) == ([12413, 5719], 20, 20)


def test_readiness_is_the_score_on_waking():
    found = days.read_readiness(sample("training/readiness_five_snapshots"))
    assert found == [Wellness(day=date(2025, 7, 7), readiness=80, recovery_s=60)]


def test_readiness_without_a_context_is_the_earliest():
    assert days.read_readiness(sample("training/readiness_no_context"))[0].readiness == 49
    bare = [each | {"inputContext": None} for each in sample("training/readiness_five_snapshots")]
    assert days.read_readiness(bare) == [Wellness(day=date(2025, 7, 7), readiness=75, recovery_s=0)]


def test_status_and_vo2max():
    found = report(fitness.read_status, sample("training/status_aggregated")).fitness
    vo2max = {"running": Vo2Max(ml_per_kg_min=50.1, day=date(2026, 1, 25))}
    assert found.status == TrainingStatus(
        day=date(2026, 1, 27), status="productive", acute_load=249, chronic_load=219, ratio=1.1
    )
    assert found.vo2max == vo2max == report(fitness.read_vo2max, sample("training/vo2max_latest")).fitness.vo2max


def test_predictions():
    found = report(fitness.read_predictions, sample("training/race_predictions")).fitness.predictions
    assert found.day == date(2026, 1, 27)
    assert found.seconds == {"5k": 1492, "10k": 3222, "half_marathon": 7289, "marathon": 16208}


def test_the_threshold_is_merged_from_two_rows_and_its_speed_is_ten_times_as_given():
    found = report(fitness.read_lactate_threshold, sample("training/lactate_threshold"))
    assert thresholds(found) == [("run_speed", 3.361, date(2026, 1, 26)), ("threshold_hr", 166, date(2026, 1, 26))]


def test_an_ftp_of_nulls_is_unknown():
    assert report(fitness.read_ftp, sample("training/ftp_none")) == fitness.Report()


def test_zones_differ_by_sport():
    found = report(fitness.read_zones, sample("training/hr_zones"))
    assert found.fitness.hr_zone_floors == {"default": (121, 134, 148, 161, 175), "running": (94, 113, 132, 150, 169)}
    assert thresholds(found) == [("max_hr", 188, TODAY), ("resting_hr", 54, TODAY)]


def test_only_running_records_are_taken():
    found = report(fitness.read_records, sample("shape_only/personal_records")).fitness.records
    assert {name: (each.distance_m, each.seconds) for name, each in found.items()} == {
        "5k": (5000, 1),
        "10k": (10_000, 1),
        "longest_run": (1, None),
    }
    assert (found["5k"].day, found["5k"].workout_id) == (date(2026, 1, 1), recording_id("garmin", "9000000011"))


def test_the_profile():
    found = report(fitness.read_profile, sample("profile/user_settings"))
    assert (found.basics, found.weight_kg) == (Basics(birth_date=date(1990, 1, 1), sex="male", height_cm=190), 74.2)


def test_weigh_ins():
    scale = read_weigh_ins(sample("body/weight_range_scale"))
    assert [(each.day.day, each.weight_kg, each.body_fat_pct, each.muscle_mass_kg) for each in scale[:3]] == [
        (15, 59.72, 19.3, 26.979),
        (14, 59.5, None, None),
        (14, 59.13, 20.3, 26.84),
    ]
    [manual] = read_weigh_ins(sample("body/weight_range_manual"))
    assert (manual.key, manual.clock, manual.weight_kg) == ("1769494024116", time(10, 6, 56), 74.2)
    assert read_weigh_ins(sample("body/weight_range_empty")) == []


def test_the_detail_of_an_interval_run():
    laps = detail.read_laps(sample("activities/splits_intervals"))
    first = {"duration_s": 377.9, "distance_m": 1000, "avg_hr": 126, "max_hr": 136, "avg_power": 274, "max_power": 364}
    assert laps[0] == Lap(**first, cadence=157.875, elevation_gain_m=0, kind="warmup")
    assert (len(laps), round(sum(each.distance_m for each in laps))) == (18, 6615)
    assert {each.kind for each in laps} == {"warmup", "work", "recovery", "cooldown"}
    assert detail.read_zone_seconds(sample("activities/hr_time_in_zones"))[:2] == (78.377, 778.302)
    assert detail.read_zone_seconds(sample("activities/power_time_in_zones"))[:2] == (767.984, 429.97)
    assert detail.read_rpe(sample("activities/detail_intervals")) == 6
    assert detail.read_rpe(sample("activities/detail_uploaded")) is None
    assert detail.read_sets(sample("activities/exercise_sets_null")) == ()


def figures(node):
    """Every number that was read."""
    if is_dataclass(node):
        return figures([getattr(node, each.name) for each in fields(node)])
    if isinstance(node, dict):
        return figures(list(node.values()))
    if isinstance(node, list | tuple):
        return {figure for each in node for figure in figures(each)}
    return {node} if isinstance(node, int | float) else set()


@pytest.mark.parametrize(
    ("name", "read", "stand_ins"),
    [
        ("wellness/sleep", days.read_night, ()),
        ("wellness/sleep_full", days.read_night, ()),
        ("wellness/sleep_no_score", days.read_night, ()),
        ("wellness/sleep_no_data", days.read_night, ()),
        ("wellness/hrv_range", days.read_hrv, ()),
        ("wellness/hrv_range_20_days", days.read_hrv, ()),
        ("wellness/stress_range", days.read_stress, ()),
        ("wellness/steps_range", days.read_steps, ()),
        ("shape_only/sleep_range", days.read_sleep, ()),
        ("shape_only/resting_hr_range", days.read_resting_hr, ()),
        ("shape_only/daily_summaries_v2", days.read_summaries, ()),
        ("shape_only/personal_records", partial(report, fitness.read_records), ()),
        ("training/readiness_five_snapshots", days.read_readiness, ()),
        ("training/readiness_no_context", days.read_readiness, ()),
        ("training/status_aggregated", partial(report, fitness.read_status), (50,)),  # the rounded VO2max
        ("training/vo2max_latest", partial(report, fitness.read_vo2max), (50,)),
        ("training/race_predictions", partial(report, fitness.read_predictions), ()),
        ("training/lactate_threshold", partial(report, fitness.read_lactate_threshold), ()),
        ("training/ftp_none", partial(report, fitness.read_ftp), ()),
        ("training/hr_zones", partial(report, fitness.read_zones), ()),
        ("profile/user_settings", partial(report, fitness.read_profile), ()),
        ("body/weight_range_scale", read_weigh_ins, ()),
        ("body/weight_range_manual", read_weigh_ins, ()),
        ("body/weight_range_empty", read_weigh_ins, ()),
        ("activities/splits_intervals", detail.read_laps, ()),
        ("activities/hr_time_in_zones", detail.read_zone_seconds, ()),
        ("activities/power_time_in_zones", detail.read_zone_seconds, ()),
        ("activities/detail_intervals", detail.read_rpe, ()),
        ("activities/detail_uploaded", detail.read_rpe, ()),
        ("activities/exercise_sets_null", detail.read_sets, ()),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_part_that_is_null_or_absent_raises_nothing_and_makes_up_no_figure(name, read, stand_ins):
    body = sample(name)
    whole = figures(read(body)) | set(stand_ins)
    assert figures(read(None)) == set()
    for holed in with_holes(body):
        assert figures(read(holed)) <= whole
