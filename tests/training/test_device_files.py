from dataclasses import replace
from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.records.exercises import built_in_catalogue
from app.training.attribution import attribution_of
from app.training.calendar import Calendar
from app.training.duplicates import counted, without_duplicates
from app.training.merging import Amendment
from app.training.workouts import DEVICE_FILES, Leg, Lift, Recording, Set
from tests.training.test_merging import DAY, at, merged, on_the_day

LOGGED = (Lift(name="Back Squat", sets=(Set(weight_kg=100, reps=5),)),)
GUESSED = (Lift(name="Lunge", sets=(Set(reps=7),) * 4),)
LEGS = (
    Leg(sport="swimming", duration_s=1800, distance_m=1500),
    Leg(sport="cycling", duration_s=4200, distance_m=40_000),
    Leg(sport="running", duration_s=3000, distance_m=10_000),
)


def file(app, after_min, minutes, sport="running", **facts):
    return at("import", after_min, minutes, sport, app=app, key=f"{app}:{after_min}", **facts)


def split_triathlon(source="import", **facts):
    return [
        at(source, after_min, leg.duration_s / 60, leg.sport, distance_m=leg.distance_m, avg_hr=150, **facts)
        for after_min, leg in zip((0, 33, 105), LEGS, strict=True)
    ]


TRIATHLON = file("FIT", 0, 155, "multisport", legs=LEGS, distance_m=51_500, avg_hr=155)


@pytest.mark.parametrize(
    ("one", "other", "workouts"),
    [
        (file("FIT", 0, 40), at("garmin", 0, 40, "running"), 1),
        (file("GPX", 3, 40), at("spotter", 0, 45, "running"), 1),
        (file("TCX", 0, 40), on_the_day(45, "running"), 1),
        (file("FIT", 0, 100, "cycling"), file("FIT", 2, 80, "cycling"), 1),
        (file("TCX", 1, 40, "other", distance_m=2000), at("garmin", 0, 40, "swimming"), 1),
        (file("TCX", 1.1, 40, "other", distance_m=2000), at("garmin", 0, 40, "swimming"), 2),
        (file("FIT", 0, 10, "other", distance_m=2000), at("fitbod", 0, 60, lifts=LOGGED), 2),
        (file("FIT", 5, 50, "hiit", lifts=GUESSED), at("fitbod", 0, 60, lifts=LOGGED), 1),
        (file("FIT", 0, 15), file("FIT", 16, 20), 2),
        (file("GPX", 0, 15), at("garmin", 16, 20, "running"), 2),
        (file("FIT", 0, 0.5, "other"), file("FIT", 0.75, 40), 2),
    ],
)
def test_which_files_are_one_workout(one, other, workouts):
    assert len(merged(one, other)) == workouts


def test_two_equal_runs_whole_hours_apart_both_count_where_devices_timed_them():
    assert len(counted(merged(file("FIT", -660, 40), at("garmin", 0, 40, "running")))) == 2
    assert len(counted(merged(file("TCX", -120, 40), at("garmin", 0, 40, "running")))) == 1


def test_a_paused_run_is_believed_from_its_fit_first_and_its_gpx_last():
    fit, tcx = file("FIT", 0, 40), file("TCX", 0, 41, avg_hr=150, calories=500)
    gpx = file("GPX", 0.2, 55, avg_hr=140, max_hr=170, distance_m=8000, avg_power=250)
    [run] = merged(gpx, tcx, fit)
    assert (run.parts, run.duration_s, run.avg_hr, run.max_hr) == ((fit, tcx, gpx), 2400, 150, 170)


@pytest.mark.parametrize("app", sorted(DEVICE_FILES))
@pytest.mark.parametrize(("source", "log_app"), [("import", "Strong"), ("fitbod", None), ("spotter", None)])
def test_a_file_gives_time_and_heart_rate_and_a_log_gives_the_sets(app, source, log_app):
    log = at(source, 0, 70, app=log_app, lifts=LOGGED, avg_hr=100, name="Legs")
    [workout] = merged(log, file(app, 4, 60, "strength", lifts=GUESSED, avg_hr=120, name="Strength"))
    assert (workout.id, workout.name, workout.lifts) == (log.id, "Legs", LOGGED)
    assert (workout.duration_s, workout.avg_hr, workout.clock) == (3600, 120, time(18, 4))


def test_beside_a_possible_duplicate_only_the_logged_sets_count():
    found = merged(replace(on_the_day(None), lifts=LOGGED), file("FIT", 0, 60, "strength", lifts=GUESSED))

    assert {each.sets_guessed for each in found if each.maybe_same_as} == {True, False}
    for [workout] in (counted(found), without_duplicates(found, built_in_catalogue())):
        assert (workout.lifts, workout.sets_guessed) == (LOGGED, False)


def test_a_condensed_workout_keeps_its_figures_and_where_they_came_from():
    relayed = at("intervals", 0, 45, attribution="Garmin Fenix")
    [whole] = merged(file("FIT", 0, 45, "strength", lifts=GUESSED), relayed)
    condensed = whole.condensed()

    assert replace(condensed, parts=whole.parts) == whole
    assert (condensed.sources, attribution_of(condensed.parts)) == (["import", "intervals"], "Garmin Fenix")
    assert condensed.sets_guessed and any(each.is_device_file for each in condensed.parts)


def test_timed_guesses_do_not_change_the_sport_that_a_file_states():
    guessed = (Lift(name="Running", sets=(Set(seconds=60),)),)
    [workout] = merged(file("FIT", 0, 45, "strength", lifts=guessed))
    assert (workout.sport, workout.duration_s) == ("strength", 2700)


def test_an_unknown_sport_takes_the_known_one_and_ties_no_run_to_a_ride():
    assert merged(file("FIT", 0, 40, "other"), file("GPX", 0, 40, "trail_running"))[0].sport == "trail_running"
    found = merged(file("TCX", 0, 40, "other"), at("garmin", 0, 40, "running"), file("FIT", 0, 45, "cycling"))
    assert sorted((each.sport, len(each.parts)) for each in found) == [("cycling", 1), ("running", 2)]


@pytest.mark.parametrize("log", [on_the_day(40, "swimming"), at("spotter", -5, 40, "swimming")])
def test_a_file_without_a_sport_and_a_roughly_timed_log_are_a_question(log):
    found = merged(log, file("TCX", 0, 42, "other"))
    assert [bool(each.maybe_same_as) for each in found] == [True, True]
    assert [(each.sport, each.duration_s) for each in counted(found)] == [("swimming", 2520)]


@pytest.mark.parametrize(
    "legs",
    [
        split_triathlon(app="GPX"),
        split_triathlon("garmin"),
        split_triathlon("garmin") + split_triathlon(app="TCX"),
        [file("TCX", 0, 30, "other"), file("TCX", 30, 3, "other")],
        [file("GPX", 0, 155, "other")],
        [file("GPX", 150, 50, distance_m=10_000)],  # after a long pause
        [on_the_day(50, "running")],
    ],
)
def test_a_leg_belongs_to_its_multisport_workout(legs):
    [whole] = merged(TRIATHLON, *legs)
    assert len(whole.parts) == 1 + len(legs)
    assert (whole.sport, whole.duration_s, whole.distance_m, whole.avg_hr) == ("multisport", 9300, 51_500, 155)
    assert whole.legs == LEGS


@pytest.mark.parametrize("other", [file("FIT", -15, 14), file("FIT", 156, 15), at("fitbod", 30, 40, lifts=LOGGED)])
def test_a_warm_up_a_cool_down_and_another_sport_are_no_legs(other):
    assert len(merged(TRIATHLON, other)) == 2


@pytest.mark.parametrize("log", [at("spotter", 0, 155, "multisport"), on_the_day(155, "multisport")])
def test_a_logged_triathlon_gets_its_legs_from_the_watch(log):
    [whole] = merged(log, *split_triathlon("garmin"))
    assert (whole.id, whole.duration_s, whole.legs, whole.avg_hr, whole.clock) == (log.id, 9300, LEGS, 150, time(18))


def test_what_no_leg_covers_still_counts():
    found = counted(merged(at("spotter", 0, 155, "multisport"), split_triathlon("garmin")[2]))
    assert [(each.sport, each.duration_s, each.avg_hr) for each in found] == [
        ("running", 3000, None),
        ("other", 6300, None),
    ]


def test_a_leg_names_the_sport_that_a_tcx_lacks():
    whole = replace(TRIATHLON, app="TCX", legs=(replace(LEGS[0], sport="other"), *LEGS[1:]))
    assert merged(whole, *split_triathlon("garmin"))[0].legs == LEGS


def test_a_leg_is_found_in_utc_when_the_race_was_abroad():
    run = replace(split_triathlon("garmin")[2], day=DAY, clock=time(9, 45))
    assert len(merged(TRIATHLON, run, calendar=Calendar(zone="Europe/Berlin"))) == 1


def test_what_the_person_said_of_a_leg_or_the_whole_holds():
    run = split_triathlon("garmin")[2]
    assert merged(TRIATHLON, run, hidden=frozenset([TRIATHLON.id])) == []
    assert merged(TRIATHLON, run, hidden=frozenset([run.id]))[0].parts == (TRIATHLON,)
    assert len(merged(TRIATHLON, run, apart=((TRIATHLON.id, run.id),))) == 2
    [whole] = merged(TRIATHLON, run, amended={run.id: Amendment(rpe=9, duration_s=2900)})
    assert (whole.rpe, whole.duration_s) == (9, 9300)


_sports = st.sampled_from(["running", "cycling", "other", "multisport", "strength"])
_times = (st.sampled_from([0, 0.5, 20, 45]), st.sampled_from([None, 20, 40, 90]), _sports)
_recordings: st.SearchStrategy[Recording] = (
    st.builds(file, st.sampled_from(sorted(DEVICE_FILES)), *_times)
    | st.builds(at, st.sampled_from(["garmin", "spotter"]), *_times)
    | st.builds(on_the_day, *_times[1:])
)


@given(st.lists(_recordings, max_size=7, unique_by=lambda each: each.id), st.randoms())
def test_every_file_counts_once_in_whatever_order_it_arrived(recordings, random):
    workouts = merged(*recordings)
    assert sorted(part.id for each in workouts for part in each.parts) == sorted(each.id for each in recordings)
    assert {id for each in workouts for id in each.maybe_same_as} <= {each.id for each in workouts}
    random.shuffle(recordings)
    assert merged(*recordings) == workouts
