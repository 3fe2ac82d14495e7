"""Replies recorded from intervals.icu, and shapes that follow its OpenAPI document."""

import json
from datetime import UTC, date, datetime, time

from app.providers.intervals.api.activities import is_stub, read_activity
from app.providers.intervals.api.athlete import read_athlete
from app.providers.intervals.api.events import _read_event
from app.providers.intervals.api.read_back import first_difference
from app.providers.intervals.api.wellness import read_wellness
from app.training.profile import Basics
from tests.needs import reference
from tests.standins.intervals.steps import parsed


def sample(name):
    return json.loads(reference(f"samples/intervals/{name}.json").read_text())


def test_a_run_a_stub_and_a_manual_entry():
    items = sample("activities.shape")
    assert list(map(is_stub, items)) == [False, True, False]
    run, lifting = read_activity(items[0]), read_activity(items[2])
    assert (run.sport, run.instant, run.clock) == ("running", datetime(2026, 3, 4, 6, tzinfo=UTC), time(7))
    assert (run.duration_s, run.distance_m, run.avg_hr, run.followed) == (3000, 10000, 148, "1001")
    assert (run.hr_zone_seconds, run.device_load, run.attribution) == ((900, 1500, 400, 200, 0), None, None)
    assert (lifting.sport, lifting.day, lifting.clock) == ("strength", date(2026, 3, 2), None)
    assert (lifting.duration_s, lifting.distance_m, lifting.rpe) == (3600, None, 6)


def test_the_athlete():
    athlete = read_athlete(sample("athlete.shape"), date(2026, 3, 18))
    assert athlete.basics == Basics(
        name="Sam Example", timezone="Europe/Berlin", units="metric", birth_date=date(1990, 1, 1), sex="female"
    )
    figures = {each.kind: each.figure for each in athlete.thresholds}
    assert figures == {"ftp": 220, "run_speed": 3.5, "threshold_hr": 173, "max_hr": 191}
    assert athlete.fitness.hr_zone_floors == dict.fromkeys(("running", "cycling"), (0, 147, 155, 164, 173))
    assert "not-a-key" not in repr(athlete) and "sam@" not in repr(athlete)


def test_three_days_of_wellness():
    found = read_wellness(sample("wellness"), date(1998, 5, 1), date(1998, 5, 31))
    figures = [(each.day.day, each.sleep.asleep_s, each.hrv_ms, each.resting_hr) for each in found.days]
    assert figures == [(9, 18120, 39, 58), (10, 26807, 37, 58), (11, 26580, 44, 54)]
    assert (found.weigh_ins, found.unreadable) == ((), 0)


def test_the_read_back_and_the_stand_in_agree_with_the_real_parser():
    event = sample("event_parsed")
    text, doc = event["description"], event["workout_doc"]
    assert "- Cool Down 0s" in first_difference(text, doc)  # the step that vanished
    whole = text.removesuffix("- Cool Down 0s")
    assert first_difference(whole, doc) is first_difference(whole, parsed(text)) is None
    assert parsed(text)["duration"] == doc["duration"]
    assert parsed(text)["steps"] == doc["steps"]
    assert "another target" in first_difference(whole.replace("302w-314w", "302-320w"), doc)


def test_an_event_without_our_mark_is_not_ours():
    [event] = map(_read_event, sample("events_bulk_reply"))
    assert (event.id, event.day, event.key, event.push_failed) == ("1002", date(2026, 5, 25), None, False)
