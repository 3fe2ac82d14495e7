"""Answers about all time come from summaries, and are what every workout and weigh-in would give."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest

from app.coach.endurance.load import _load_of
from app.coach.endurance.load_views import figures, remarks, weeks
from app.coach.wording import day_in_words
from app.coach.workouts.matches import Filter
from app.engine.results import plain
from app.records import fitness, history, weigh_ins
from app.records.endurance import BESTS, RUNS
from app.records.exercises import catalogue_of
from app.records.summaries import summarize
from app.training import body
from app.training.duplicates import without_duplicates
from app.training.endurance import running
from app.training.endurance.bests import bests_of, join_bests
from app.training.endurance.fitness import DeviceFitness
from app.training.multisport import split_legs
from app.training.shoes import runs_by_pair
from app.training.totals import exact_sum, join_sums
from app.training.workouts import Workout, known_sum
from tests.coach.long_past import DAYS, TODAY, day_back, live_through, some_weigh_ins

RANGES = [(history.EARLIEST, TODAY), (history.EARLIEST, day_back(500)), (day_back(830), day_back(45))]


@pytest.fixture(params=range(3))
async def store(request, chat):
    await live_through(chat, request.param)
    return (await chat.person()).store


def dates(start, end):
    return {"start_date": None if start == history.EARLIEST else str(start), "end_date": str(end)}


async def test_a_list_totals_and_pages_through_every_match(chat, store):
    filters = [{}, {"sport": "running"}, {"source": "spotter"}, {"sport": "yoga"}]
    for (start, end), chosen in zip([*RANGES, RANGES[0]], filters, strict=True):
        wanted = Filter(**chosen)
        found = [each for each in await history.between(store, start, end) if wanted.share_of(each)]
        shares = [share for each in found for share in wanted.share_of(each)]
        pages = [await chat.call("list_workouts", limit=70, **dates(start, end), **chosen)]
        while "next_cursor" in pages[-1]:
            pages.append(await chat.call("list_workouts", limit=70, cursor=pages[-1]["next_cursor"]))
        assert [row["id"] for page in pages for row in page["workouts"]] == [each.id for each in reversed(found)]
        totals, metres = pages[-1]["totals"], known_sum(each.distance_m for each in shares)
        assert totals["workouts"] == len(found)
        assert totals.get("distance") == (metres and pytest.approx(metres / 1000, abs=0.005))
        untimed = sum(each.duration_s is None for each in found)
        assert (f"duration of {untimed} is" in pages[0].get("note", "")) == (untimed > 0)


def test_a_sum_is_the_same_in_any_grouping():
    draw = Random(0)
    for _ in range(50):
        metres = [round(draw.uniform(0, 20_000), 1) for _ in range(60)]
        joined = join_sums(exact_sum(metres[first : first + 7]) for first in range(0, 60, 7))
        assert sum(joined) == sum(metres)
    assert join_sums([exact_sum([None]), exact_sum([])]) == ()


async def test_records_are_those_of_every_run(chat, store):
    for start, end in RANGES:
        legs = split_legs(await history.between(store, start, end))
        assert await summarize(store, RUNS, start, end) == tuple(running.runs_in(legs))
        assert await summarize(store, BESTS, start, end) == bests_of(legs)
    expected = running.records(await summarize(store, RUNS), await fitness.device(store))
    shown = (await chat.call("get_personal_records"))["distances"]
    assert [(each["race"], each["date"], "unconfirmed" in each) for each in shown] == [
        (name, str(each.day), each.unconfirmed) for name, each in expected.items()
    ]


def test_the_best_runs_judge_as_all_runs_do_unless_one_stands_out():
    outcomes, device = set(), DeviceFitness()
    for seed in range(150):
        draw, done = Random(seed), []
        for back in sorted(draw.sample(range(DAYS), draw.randint(1, 40)), reverse=True):
            for _ in range(draw.choice([1, 1, 1, 2])):  # legs of one workout
                metres, pace = draw.choice([1000, 5000, 5200, 10_000]), draw.choice([0.3, 0.3, 0.32, 0.36])
                pace = 0.2 if draw.random() < 0.03 else pace
                run = {"sport": "running", "distance_m": metres, "duration_s": metres * pace}
                done.append(Workout(id=str(back), day=day_back(back), **run))
        months = sorted({each.day.replace(day=1) for each in done})
        kept = join_bests([bests_of([each for each in done if each.day.replace(day=1) == it]) for it in months]).runs
        every = running.runs_in(done)
        outcomes.add(stands_out := running.any_stands_out(kept, device))
        assert stands_out == running.any_stands_out(every, device)
        if not stands_out:
            assert running.records(kept, device) == running.records(every, device)
            assert not any(running.large_change(each, every) for each in every)
    assert outcomes == {True, False}


async def test_load_is_that_of_the_whole_history(chat, store):
    """Swimming was lately taken up again after years, and rowing was not."""
    for sport, day in [(None, TODAY), ("swimming", TODAY), ("rowing", TODAY), ("yoga", TODAY), (None, day_back(600))]:
        whole = await _load_of(store, history.EARLIEST, TODAY, day)
        load = whole.of_sport(sport) if sport else whole
        shown = await chat.call("get_training_load", sport=sport, end_date=str(day))
        expected = plain(figures(load))
        assert {name: shown.get(name) for name in expected} == expected
        assert ("provisional" in shown) == ("provisional" in expected)
        assert shown.get("weeks", []) == plain(weeks(load)[::-1])
        assert shown.get("note", "").startswith(" ".join(remarks(load)))


async def test_an_empty_chart_names_the_last_day_of_its_sport(chat, store):
    last = max(each.day for each in await history.between(store, *RANGES[0]) if each.sport == "rowing")
    assert day_in_words(last) in str(await chat.call("show_chart", chart="load", sport="rowing"))
    assert "Nothing to draw yet" in str(await chat.call("show_chart", chart="load", sport="hiking"))


async def test_shoes_count_every_run_once(chat, store):
    done = without_duplicates(await history.between(store, *RANGES[0]), await catalogue_of(store))
    pairs = (await (await chat.person()).profile()).shoes
    runs, shown = runs_by_pair(done, pairs), await chat.call("get_trend", metric="shoes")
    assert shown["unassigned_runs"] == len({each.id for each in runs[None]})
    for pair, row in zip(pairs, shown["shoes"], strict=True):
        metres = known_sum([pair.start_distance_m, *(each.distance_m for each in runs[pair])])
        assert (row["runs"], row["distance"]) == (len(runs[pair]), pytest.approx(metres / 1000, abs=0.005))


async def test_weigh_ins_are_those_of_every_year(chat, store):
    hidden = await store.read(weigh_ins.HIDDEN)
    every = body.merge_weigh_ins(each for each in await weigh_ins.stored(store) if each.id not in hidden)
    for start, end in RANGES:
        found = [each for each in every if start <= each.day <= end]
        weights = body.daily_weights(found)
        assert await weigh_ins.latest_body(store, end) == body.latest([each for each in every if each.day <= end])
        assert await weigh_ins.abridged(store, start, end) == body.abridge(found)
        shown = await chat.call("get_bodyweight", **dates(start, end))
        assert (shown["count"], [row["id"] for row in shown["entries"]]) == (len(found), [it.id for it in found[-60:]])
        assert shown["trend"]["change"] == pytest.approx(weights[max(weights)] - weights[min(weights)], abs=0.051)
        fat = [round(each.body_fat_pct, 1) for each in found if each.body_fat_pct]
        assert shown["composition"]["body_fat_pct"]["change"] == pytest.approx(fat[-1] - fat[0])
        kept = body.abridge(found).readings
        assert body.weekly_change_kg(kept, max(weights)) == body.weekly_change_kg(found, max(weights))
    assert [await weigh_ins.find(store, each.parts[-1].id) for each in every[::10]] == every[::10]


async def test_a_weigh_in_that_moves_to_another_year_leaves_the_old_one(chat):
    store, old = (await chat.person()).store, replace(some_weigh_ins(0)[0], source="garmin", day=date(2023, 5, 1))
    for each in (old, replace(old, day=TODAY)):
        await store.change(lambda draft, each=each: weigh_ins.store(draft, "garmin", [each]))
    assert [each.day for each in await weigh_ins.stored(store)] == [TODAY]
