import struct
from datetime import UTC, date, datetime, time, timedelta

import pytest

from app.training.workouts import Leg
from tests.activity_files import START, file_id, fit, fit_file, fit_points, fit_set, lap, session
from tests.providers.files.activities.reading import read, recording, recordings


def later(minutes):
    return START + timedelta(minutes=minutes)


def test_a_run_has_its_totals_and_a_key_from_its_format_and_start():
    more = {"max_heart_rate": 171, "total_ascent": 42, "total_calories": 400, "workout_rpe": 70}
    run = recording(fit(**more, avg_power=250, normalized_power=260, training_load_peak=88))

    assert (run.source, run.app, run.key, run.instant) == ("import", "FIT", "fit:2026-03-10T07:00:00", START)
    assert (run.duration_s, run.distance_m, run.avg_hr, run.max_hr) == (1800, 5000, 150, 171)
    assert (run.elevation_gain_m, run.calories, run.rpe, run.device_load) == (42, 400, 7, 88)
    assert (run.avg_power, run.normalized_power) == (250, 260)


@pytest.mark.parametrize(("timer", "elapsed"), [(1500, 90_000), (90_000, 1500), (None, 1500), (0, 1500)])
def test_duration_leaves_out_pauses(timer, elapsed):
    assert recording(fit(total_timer_time=timer, total_elapsed_time=elapsed)).duration_s == 1500


@pytest.mark.parametrize(
    ("hours", "local"),
    [(-8, (date(2026, 3, 9), time(23))), (5.74, (date(2026, 3, 10), time(12, 45))), (0.001, None), (-300_000, None)],
)
def test_local_time_is_used_only_where_it_can_be_trusted(hours, local):
    run = recording(fit(utc_offset_h=hours))

    assert (run.day, run.clock) == (local or (None, None))
    assert run.instant == START


@pytest.mark.parametrize(
    ("sport", "sub_sport", "ours"),
    [
        ("running", "trail", "trail_running"),
        ("e_biking", "e_bike_mountain", "mountain_biking"),
        ("cycling", "road", "cycling"),
        ("fitness_equipment", "indoor_rowing", "rowing"),
        ("training", "flexibility_training", "mobility"),
        ("training", "cardio_training", "other"),
        ("snowshoeing", None, "hiking"),
        ("racket", "padel", "padel"),
        ("soccer", None, "team_sport"),
        ("generic", "trail", "other"),
        (240, 240, "other"),
    ],
)
def test_sports(sport, sub_sport, ours):
    assert recording(fit(sport=sport, sub_sport=sub_sport)).sport == ours


def test_zero_is_not_measured_and_the_points_fill_in_for_a_missing_total():
    zeros = fit_file(file_id(), *fit_points(heart_rate=0), session(avg_hr=0, distance_m=0))
    gaps = [*fit_points(heart_rate=140), *fit_points(later(31), distance_m=0, heart_rate=0)]

    assert (recording(zeros).avg_hr, recording(zeros).distance_m) == (None, 5000)
    assert recording(fit_file(file_id(), *gaps, session(avg_hr=None))).avg_hr == 140


@pytest.mark.parametrize(
    ("written", "zones"),
    [((9, 1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 11)), ((1, 2, 3, 4, 5), (1, 2, 3, 4, 5)), ((1, 2, 3, 4, 5, 6), None)],
)
def test_zones_are_five_wherever_they_are_written(written, zones):
    of_a_lap = ("time_in_zone", {"reference_mesg": "lap", "reference_index": 0, "time_in_hr_zone": (7,) * 7})
    apart = ("time_in_zone", {"reference_mesg": "session", "reference_index": 0, "time_in_hr_zone": written})

    assert recording(fit(time_in_hr_zone=written)).hr_zone_seconds == zones
    assert recording(fit_file(file_id(), of_a_lap, apart, session())).hr_zone_seconds == zones


def test_sessions_of_several_sports_are_the_legs_of_one_workout_in_any_order():
    ride = session(START, "cycling", 3000, 30_000, 140, training_load_peak=80)
    change = session(later(50), "transition", 100, 50, 150)
    run = session(later(52), "running", 900, 3000, 170, training_load_peak=120)

    brick = recording(fit_file(file_id(), run, ride, change))

    assert (brick.sport, brick.instant, brick.duration_s, brick.distance_m) == ("multisport", START, 4000, 33_050)
    assert (brick.avg_hr, brick.device_load) == (147, 120)
    assert brick.legs == (
        Leg(sport="cycling", duration_s=3000, distance_m=30_000),
        Leg(sport="running", duration_s=900, distance_m=3000),
    )


def test_sessions_of_one_sport_are_a_workout_each_with_their_own_laps_and_points():
    evening = later(600)
    points = [*fit_points(heart_rate=130), *fit_points(evening, heart_rate=160)]
    laps = [lap(), lap(evening, intensity="warmup"), lap(later(610), intensity="rest")]

    [file] = read(fit_file(file_id(), session(avg_hr=None), session(evening, avg_hr=None), *points, *laps))

    assert [each.recording.avg_hr for each in file.activities] == [130, 160]
    assert [[lap.kind for lap in each.detail.laps] for each in file.activities] == [[None], ["warmup", "rest"]]


def test_appended_files_neither_repeat_a_workout_nor_undo_it():
    assert recordings(fit() + fit_file(file_id("monitoring_b")) + fit() + b"padding") == recordings(fit())


def test_an_apps_own_field_cannot_pass_for_a_real_one():
    name = b"avg_heart_rate\x00"
    described = struct.pack("<BBBHB", 0x41, 0, 0, 206, 4) + bytes((0, 1, 2, 1, 1, 2, 2, 1, 2, 3, len(name), 7))
    with_field = struct.pack("<BBBHB", 0x62, 0, 0, 18, 2) + bytes((2, 4, 0x86, 8, 4, 0x86, 1, 0, 1, 0))
    values = struct.pack("<BIIB", 2, 1_100_000_000, 600_000, 222)
    body = (
        fit_file(file_id(), ("developer_data_id", {"developer_data_index": 0}))[12:-2]
        + described
        + b"\x01\x00\x00\x02"
        + name
        + with_field
        + values
    )

    found = recording(struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body + b"\0\0")

    assert (found.duration_s, found.avg_hr) == (600, None)


def test_sets_take_the_watchs_first_guess_and_the_rest_after_them():
    sets = [
        fit_set(("bench_press", "squat"), 8, 60, category_subtype=(1, 0)),
        fit_set(None, None, None, "rest", duration=90),
        fit_set(("bench_press", "row"), 6, 62.5, category_subtype=(1, 0)),
        fit_set("unknown", 10, 0),
        fit_set("plank", None, None, duration=45),
    ]

    bench, unknown, plank = recording(fit(sport="training", sub_sport="strength_training", sets=sets)).lifts

    assert (bench.name, unknown.name, plank.name) == ("Barbell Bench Press", "Unknown exercise", "Plank")
    assert [(each.weight_kg, each.reps, each.rest_seconds) for each in bench.sets] == [(60, 8, 90), (62.5, 6, None)]
    assert (unknown.sets[0].weight_kg, plank.sets[0].seconds) == (None, 45)
    assert recording(fit(sport="training", sub_sport="yoga", sets=sets)).lifts == ()


def test_at_most_300_laps_are_kept():
    assert len(read(fit(laps=310))[0].activities[0].detail.laps) == 300


def test_a_file_that_breaks_keeps_what_came_before():
    summary_first = fit_file(file_id(), session(), *fit_points())
    summary_last = fit_file(file_id(), ("sport", {"sport": "cycling"}), *fit_points(), session())

    [whole], [part] = read(summary_first[:200]), read(summary_last[:-120])

    assert (whole.outcome, whole.activities[0].recording.distance_m) == ("read", 5000)
    assert (part.outcome, part.activities[0].recording.sport) == ("cut_off", "cycling")
    assert part.activities[0].recording.duration_s == 1500  # the last five of 31 points are lost
    assert part.activities[0].recording.distance_m == pytest.approx(5000 * 25 / 30, abs=0.1)


@pytest.mark.parametrize(
    ("data", "outcome", "cause"),
    [
        (fit_file(file_id("course"), *fit_points(), lap()), "no_workout", "a route"),
        (fit_file(file_id(77), session()), "no_workout", "other data"),
        (fit(start=datetime(1990, 1, 3, tzinfo=UTC)), "unreadable", "clock was not set"),
        (fit_file(file_id()), "unreadable", "damaged or empty"),
    ],
    ids=["course", "unknown kind", "clock", "empty"],
)
def test_what_is_no_workout_says_why(data, outcome, cause):
    [file] = read(data)

    assert (file.outcome, file.activities) == (outcome, ())
    assert cause in file.reason
