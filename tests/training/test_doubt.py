"""Doubt never loosens a limit."""

from dataclasses import replace
from datetime import date, time, timedelta

from hypothesis import given
from hypothesis import strategies as st

from app.training.calendar import Calendar
from app.training.duplicates import counted
from app.training.load.capacity import capacities
from app.training.merging import Corrections, merge
from app.training.plans.growth import SizeLimits
from app.training.plans.sport_log import SportLog
from app.training.sports import PLAN_SPEEDS
from app.training.workouts import Recording
from tests.training.plans.builders import situation

TODAY = date(2026, 3, 18)


def watch_run(days_ago, hour, km, pace_s):
    day = TODAY - timedelta(days=days_ago)
    lengths = {"distance_m": km * 1000, "duration_s": km * pace_s}
    return Recording(source="garmin", key=f"{day}T{hour}", sport="running", day=day, clock=time(hour), **lengths)


runs = st.builds(watch_run, st.integers(1, 9), st.sampled_from([6, 12, 18]), st.integers(2, 21), st.integers(270, 420))
histories = st.lists(runs, min_size=1, max_size=7, unique_by=lambda each: each.id)


def limits(recordings):
    done = counted(merge(recordings, Calendar(), Corrections()))
    speed = capacities(done, TODAY)["running"].median_speed
    judged = replace(situation(), today=TODAY, done=done, speeds=PLAN_SPEEDS | ({"running": speed} if speed else {}))
    log, table = SportLog("running", judged), SizeLimits("running", judged)
    return log.reference(TODAY), table.for_week(log.highest_week_s(TODAY))


@given(histories, st.data())
def test_a_possible_duplicate_changes_no_limit(history, data):
    real = data.draw(st.sampled_from(history))
    told = replace(real, source="spotter", clock=None, duration_s=None)
    other_zone = replace(real, source="import", clock=time(real.clock.hour + 3))
    assert limits([*history, data.draw(st.sampled_from([told, other_zone]))]) == limits(history)


@given(histories, runs, st.integers(100, 10_000))
def test_a_suspect_figure_raises_no_limit(history, run, factor):
    run = replace(run, key="glitch", clock=time(22))
    before = limits(history)
    assert limits([*history, replace(run, distance_m=run.distance_m * factor)]) == before
    assert limits([*history, replace(run, duration_s=run.duration_s * factor)])[1] == before[1]
