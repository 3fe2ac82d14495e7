from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.training.calendar import Calendar, Trip
from app.training.merging import Amendment, Corrections, merge
from app.training.workouts import Lift, Recording, Set, sport_of_exercises

DAY = date(2026, 3, 2)
SIX_PM = datetime(2026, 3, 2, 18, tzinfo=UTC)


def at(source, after_min, minutes, sport="strength", **facts):
    start = SIX_PM + timedelta(minutes=after_min)
    facts.setdefault("key", f"{after_min}+{minutes}")
    return Recording(source=source, sport=sport, instant=start, duration_s=minutes and minutes * 60, **facts)


def on_the_day(minutes, sport="strength", key="told"):
    return Recording(source="spotter", key=key, sport=sport, day=DAY, duration_s=minutes and minutes * 60)


def merged(*recordings, calendar=None, **corrections):
    return merge(recordings, calendar or Calendar(), Corrections(**corrections))


@pytest.mark.parametrize(
    ("one", "other", "workouts"),
    [
        (at("fitbod", 0, 60), at("garmin", 40, 40), 1),
        (at("fitbod", 0, 60), at("garmin", 41, 40), 2),
        (at("fitbod", 0, 60), at("garmin", 0, 60, "running"), 2),
        (at("fitbod", 0, 60, "running"), at("garmin", 0, 60, "trail_running"), 1),
        (at("import", 0, None), at("garmin", 15, 60), 1),
        (at("import", 0, None), at("garmin", 16, 60), 2),
        (at("garmin", 0, 100, "cycling"), at("garmin", 10, 90, "cycling"), 1),
        (at("garmin", 0, 100, "cycling"), at("garmin", 11, 89, "cycling"), 2),
        (at("import", 0, 60, app="Strong"), at("import", 5, 40, app="Hevy"), 1),
        (at("import", 0, None), at("import", 5, None), 2),
        (at("fitbod", 0, 900), at("garmin", 300, 60), 2),
        (on_the_day(45), at("garmin", 0, 60), 1),
        (on_the_day(44), at("garmin", 0, 60), 2),
        (on_the_day(60), on_the_day(60, key="again"), 2),
    ],
)
def test_which_recordings_are_one_workout(one, other, workouts):
    assert len(merged(one, other)) == workouts


def test_a_recording_joins_only_its_best_overlap():
    short, long, watch = at("fitbod", 0, 20), at("fitbod", 25, 60), at("garmin", 0, 90)
    assert {each.parts for each in merged(short, long, watch)} == {(short,), (watch, long)}


def test_two_candidates_without_a_clock_time_are_a_question():
    told, *watch = merged(on_the_day(60), at("garmin", -600, 60), at("garmin", 0, 55))
    assert set(told.maybe_same_as) == {each.id for each in watch}


def test_a_timer_left_running_is_an_unknown_duration():
    assert merged(at("import", 0, 361))[0].duration_s is None


def test_live_sets_keep_the_files_volume_factors():
    live = at("fitbod", 0, 60, lifts=(Lift(name="Dumbbell Row", sets=(Set(weight_kg=20, reps=10),) * 3),))
    file = at("import", 0, None, lifts=(Lift(name="Dumbbell Row", sets=(Set(weight_kg=20, reps=8, volume_factor=2),)),))
    assert merged(live, file)[0].tonnage_kg == 20 * 10 * 3 * 2


def test_a_wall_clock_meets_an_instant_in_the_zone_of_the_trip():
    file = Recording(source="import", key="k", sport="strength", day=date(2026, 3, 3), clock=time(3), duration_s=3600)
    away = Calendar(trips=(Trip(start=DAY, end=date(2026, 3, 9), zone="Asia/Tokyo"),))
    assert len(merged(file, at("fitbod", 0, 60))) == 2
    assert len(merged(file, at("fitbod", 0, 60), calendar=away)) == 1


def test_our_own_copy_is_recognised_whatever_its_times():
    told = on_the_day(None, "running")
    [workout] = merged(told, at("garmin", 0, 30, "running", copy_of=told.id))
    assert workout.id == told.id


def test_a_deleted_workout_hides_a_copy_that_arrives_later():
    deleted = at("fitbod", 0, 60)
    assert merged(deleted, at("import", 0, None), hidden=frozenset([deleted.id])) == []


@pytest.mark.parametrize(
    ("name", "sport"),
    [("Running - Treadmill", "running"), ("Walking - Treadmill", "walking"), ("Farmer's Walk", "strength")],
)
def test_a_timed_exercise_names_the_sport(name, sport):
    assert sport_of_exercises([Lift(name=name, sets=(Set(seconds=600),))]) == sport


_lengths = st.none() | st.integers(5, 120)
_recordings = st.builds(at, st.sampled_from(["fitbod", "garmin", "import"]), st.integers(0, 150), _lengths) | st.builds(
    on_the_day, _lengths, key=st.sampled_from("abc")
)


@given(st.lists(_recordings, max_size=8, unique_by=lambda each: each.id), st.randoms())
def test_every_recording_counts_once_in_whatever_order_it_arrived(recordings, random):
    workouts = merged(*recordings)
    assert sorted(part.id for each in workouts for part in each.parts) == sorted(each.id for each in recordings)
    random.shuffle(recordings)
    assert merged(*recordings) == workouts


@pytest.mark.parametrize("other", [at("fitbod", 0, 60), on_the_day(60), at("import", 0, 60, "other")])
def test_a_recording_matches_under_its_corrected_sport_and_its_recorded_one(other):
    watch = at("garmin", 2, 56, "other")
    [workout] = merged(watch, other, amended={watch.id: Amendment(sport="strength")})
    assert (workout.sport, len(workout.parts)) == ("strength", 2)


def test_corrected_sets_keep_the_files_volume_factor():
    file = at("import", 0, None, lifts=(Lift(name="Curl", sets=(Set(weight_kg=25, reps=10, volume_factor=2),)),))
    corrected = Amendment(lifts=(Lift(name="Curl", sets=(Set(weight_kg=25, reps=11),)),))
    assert merged(file, amended={file.id: corrected})[0].tonnage_kg == 550


@pytest.mark.parametrize(("days", "workouts"), [(1, 1), (2, 2)])
def test_a_join_ends_when_an_edit_moves_its_recordings_days_apart(days, workouts):
    one, other = at("garmin", 0, 60), at("fitbod", days * 24 * 60, 60)
    assert len(merged(one, other, joined=((one.id, other.id),))) == workouts


@pytest.mark.parametrize(
    ("names", "sport", "legs"), [(["Running", "Cycling"], "multisport", 2), (["Jogging"], "running", 0)]
)
@pytest.mark.parametrize("stored_as", ["strength", "running"])
def test_a_stored_sport_is_read_again_from_the_exercises(names, sport, legs, stored_as):
    lifts = tuple(Lift(name=name, sets=(Set(seconds=1500, distance_m=5000),)) for name in names)
    stored = at("import", 0, 25 * len(names), stored_as, lifts=lifts)
    [workout] = merged(stored)
    assert (workout.id, workout.sport, len(workout.legs), workout.distance_m) == (
        stored.id,
        sport,
        legs,
        5000 * len(names),
    )
