from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.training.season.races import Result, course_brief, sport_priority
from app.training.season.season import Season
from app.training.season.templates import RACE_KINDS, TemplateEdit, template
from tests.training.plans.builders import TODAY, day, race


def drafted(*races, edits=None):
    spans = Season(races=races).draft(edits or {})
    return [(each.phase, (each.start - TODAY).days, (each.end - TODAY).days) for each in spans]


def test_phases_are_counted_back_from_the_race():
    assert drafted(race(83)) == [
        ("base", 0, 27),
        ("build", 28, 55),
        ("peak", 56, 69),
        ("taper", 70, 83),
        ("recovery", 84, 90),
    ]


def test_a_near_race_loses_its_early_phases():
    assert drafted(race(20)) == [("peak", 0, 6), ("taper", 7, 20), ("recovery", 21, 27)]


def test_the_athletes_template_moves_the_phases_and_the_key_workouts():
    edits = {"half_marathon": TemplateEdit(taper_weeks=1, peak_weeks=0, key_workouts=("hill repeats",))}
    assert drafted(race(83), edits=edits)[1:3] == [("build", 49, 76), ("taper", 77, 83)]
    assert template("half_marathon", edits).key_workouts["build"] == ("hill repeats",)


def test_last_months_a_race_does_not_block_the_next():
    old, new = race(-35, entered_on=day(-120)), race(83)
    place = Season(races=(old, new)).position(TODAY, {})
    assert (place.goal_race, place.span.phase, place.span.race_id, place.to_debrief) == (new, "base", new.id, ())


@given(st.lists(st.tuples(st.integers(-30, 200), st.integers(1, 4), st.sampled_from("ABC")), max_size=6))
def test_drafted_phases_never_overlap_whatever_the_races(entries):
    spans = drafted(*(race(offset, days=days, priority=priority) for offset, days, priority in sorted(entries)))
    assert all(start <= end for _, start, end in spans)
    assert all(earlier[2] < later[1] for earlier, later in pairwise(spans))


def test_a_declared_phase_is_overdue_a_week_after_its_end():
    season = Season(races=(race(83),)).with_phase("base", TODAY, {}, None, None)
    assert season.position(day(33), {}).overdue_days is None
    place = season.position(day(34), {})
    assert (place.span.phase, place.overdue_days, place.suggested) == ("base", 7, "build")
    assert season.phase_on(day(34), {}) == "build"


def test_declaring_the_same_phase_again_keeps_its_start():
    season = Season().with_phase("build", TODAY, {}, None, "ready")
    assert season.with_phase("build", day(3), {}, None, None) == season
    assert season.with_phase("build", day(3), {}, day(50), None).declared[0].start == TODAY


def test_an_a_or_b_race_needs_its_debrief_until_the_athlete_has_told_of_it():
    silent, timed = race(-2), race(-1, priority="B", result=Result(outcome="finished", seconds=7000))
    others = race(-3, priority="C"), race(-4, result=Result(outcome="dnf", notes="Heat")), race(0)
    assert Season(races=(silent, timed, *others)).position(TODAY, {}).to_debrief == (silent, timed)


def test_sport_priority_weighs_priority_by_nearness():
    races = [race(100), race(10, priority="C", sport="mountain_biking"), race(50, priority="D", sport="trail_running")]
    assert sport_priority(races, TODAY) == pytest.approx({"cycling": 8 / 14, "running": 6 / 14})


def test_the_course_brief_speaks_only_of_what_stands_out():
    assert course_brief(race(9, climb_m=1000, altitude_m=1500, surface="road")) == []
    assert len(course_brief(race(9, km=90, climb_m=4000, altitude_m=2400, surface="trail", days=3))) == 5


@pytest.mark.parametrize("kind", RACE_KINDS)
def test_every_kind_of_race_has_key_workouts_up_to_the_taper(kind):
    assert all(template(kind, {}).key_workouts[phase] for phase in ("base", "build", "peak", "taper"))
