import pytest

from app.training.plans.pairing import pair
from tests.training.plans.builders import TODAY, day, done, planned


def states(plan, history, synced_on=TODAY, **more):
    return [each.state for each in pair(plan, history, today=TODAY, synced_on=synced_on, **more).pairs]


def test_two_runs_of_a_day_pair_by_nearest_duration():
    long, short, extra = done(-1, minutes=85), done(-1, "trail_running", 33), done(-1, "yoga", 20)
    plan = [planned(-1, minutes=30), planned(-1, minutes=90)]
    pairing = pair(plan, [long, short, extra], today=TODAY, synced_on=TODAY)
    assert [each.done for each in pairing.pairs] == [short, long]
    assert pairing.pairs[0].deviation == pytest.approx(0.1)
    assert pairing.unplanned == (extra,)


def test_a_days_shift_is_moved_and_not_a_miss_plus_an_extra():
    pairing = pair([planned(-2, minutes=40)], [done(-1, minutes=40)], today=TODAY, synced_on=TODAY)
    assert (pairing.pairs[0].state, pairing.unplanned) == ("moved", ())


def test_a_workout_on_its_own_day_is_not_taken_for_a_neighbours():
    assert states([planned(-2, minutes=40), planned(-1, minutes=60)], [done(-1, minutes=40)]) == ["missed", "done"]


def test_a_short_jog_today_is_not_tomorrows_long_run_done_early():
    assert states([planned(1, minutes=120)], [done(0, minutes=20)]) == ["planned"]
    assert states([planned(1, minutes=120)], [done(0, minutes=115)]) == ["moved"]


def test_a_workout_is_missed_only_once_its_day_is_over_and_the_sources_have_synced_since():
    plan = [planned(-2, minutes=40), planned(-1, minutes=40), planned(0, minutes=40)]
    assert states(plan, [], synced_on=day(-1)) == ["missed", "unconfirmed", "planned"]


def test_another_sport_stands_in_only_once_the_day_is_over():
    plan = [planned(-3, minutes=40), planned(0, minutes=40)]
    assert states(plan, [done(-3, "cycling", 60), done(0, "strength", 45)]) == ["different_sport", "planned"]


def test_training_on_a_rest_day_is_unplanned():
    ride = done(-1, "cycling", 60)
    pairing = pair([planned(-1, "rest")], [ride], today=TODAY, synced_on=TODAY)
    assert (pairing.pairs[0].state, pairing.unplanned) == ("rest", (ride,))


def test_a_link_from_the_watch_outranks_the_nearest_duration():
    plan, run = [planned(-1, minutes=30), planned(-4, minutes=90)], done(-1, minutes=30)
    assert states(plan, [run], links={run.id: plan[1].id}) == ["missed", "moved"]


def test_a_run_planned_by_distance_is_judged_by_distance():
    pairing = pair([planned(-1, km=10)], [done(-1, minutes=80, km=10)], today=TODAY, synced_on=TODAY)
    assert pairing.pairs[0].deviation == 0


def test_a_workout_done_before_the_plan_was_written_does_not_answer_it():
    assert states([planned(0, minutes=40, written_on=TODAY)], [done(-1, minutes=40)]) == ["planned"]
    assert states([planned(0, minutes=40, written_on=day(-3))], [done(-1, minutes=40)]) == ["moved"]
