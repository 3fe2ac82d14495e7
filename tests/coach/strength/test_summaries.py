"""Answers from the lifts' summaries equal those from every workout."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from app.coach.workouts import logged_lifts as of_a_workout
from app.gateway.calls import call
from app.records import history, lifts
from app.records.exercises import built_in_catalogue, catalogue_of
from app.training.duplicates import without_duplicates
from app.training.strength.history import history_of, lift_logs, logged_lifts
from app.training.strength.records import records, rep_maxes
from app.training.strength.summaries import for_records, for_trends, joined
from app.training.workouts import Lift, Set, Workout
from tests.coach.lifting import TODAY
from tests.coach.strength import messy_lifting

CATALOGUE = built_in_catalogue()


async def every_lift(reader, question, id):
    workouts, catalogue = await history.between(reader, history.EARLIEST, question.end), await catalogue_of(reader)
    return logged_lifts(without_duplicates(workouts, catalogue), catalogue)


async def every_lift_of(reader, workout):
    workouts, catalogue = await history.between(reader, history.EARLIEST, history.LATEST), await catalogue_of(reader)
    every = logged_lifts(workouts, catalogue)
    return {id: every[id] for id in logged_lifts([workout], catalogue)}


async def answers(chat, questions):
    return [(await call(await chat.person(), *each, may_write=True)).content[0].text for each in questions]


@pytest.mark.parametrize("seed", range(2))
async def test_every_answer_is_that_of_the_whole_history(chat, monkeypatch, seed):
    random = Random(seed)
    done = messy_lifting.history(random)
    await messy_lifting.store(await chat.person(), random, done)
    if seed % 2:
        await chat.call("log_bodyweight", weight=80)
    questions = list(messy_lifting.questions(random, done))

    summarized = await answers(chat, questions)
    monkeypatch.setattr(lifts, "_histories", every_lift)
    monkeypatch.setattr(of_a_workout, "lifts_around", every_lift_of)

    for question, found, expected in zip(questions, summarized, await answers(chat, questions), strict=True):
        assert found == expected, question


async def pages_of_sets(chat, **dates):
    pages = [await chat.call("get_trend", metric="sets", exercise="Back Squat", **dates)]
    while cursor := pages[-1].pop("next_cursor", None):
        pages.append(await chat.call("get_trend", metric="sets", exercise="Back Squat", cursor=cursor))
    return pages


async def test_the_sets_of_all_time_are_those_between_dates_that_take_in_everything(chat):
    random = Random(0)
    await messy_lifting.store(await chat.person(), random, messy_lifting.history(random))

    pages = await pages_of_sets(chat)

    assert pages == await pages_of_sets(chat, start_date="2020-01-01")
    assert len(pages) > 1 and "may be recorded twice" in pages[0]["note"]


def in_summary(shorten, workouts, random):
    """Halved and joined again at any places."""
    if len(workouts) < 40:
        logs = lift_logs(workouts, CATALOGUE)
    else:
        cut = random.randrange(1, len(workouts))
        logs = joined([in_summary(shorten, each, random) for each in (workouts[:cut], workouts[cut:])])
    return {id: shorten(log) for id, log in logs.items()}


def standing(lift):
    doubts = [(each.workout_id, each.doubts) for each in lift.logged if doubted_by_others(each)]
    return lift.names, doubts, records(lift, 80), rep_maxes(lift)


def doubted_by_others(done):
    return any(each.best for each in done.doubts)


@pytest.mark.parametrize("seed", range(12))
def test_a_summary_keeps_doubts_records_counts_and_light_days_wherever_it_is_cut(seed):
    random = Random(seed)
    done = sorted(messy_lifting.history(random), key=lambda each: each.day)
    workouts = [Workout(id=each.key, sport="strength", day=each.day, lifts=each.lifts) for each in done]
    workouts = [replace(each, confirmed=each.lifts) if random.random() < 0.2 else each for each in workouts]
    workouts = workouts[: random.randint(len(workouts) // 2, len(workouts))]
    short, longer = (in_summary(each, workouts, random) for each in (for_records, for_trends))

    for id, whole in logged_lifts(workouts, CATALOGUE).items():
        found = history_of(longer[id])
        assert standing(history_of(short[id])) == standing(found) == standing(whole)
        assert (found.workout_count, found.performances[-6:]) == (len(whole.logged), whole.performances[-6:])


def test_a_summary_keeps_what_is_left_when_its_best_workouts_are_all_in_doubt():
    random = Random(0)
    sets = [Set(weight_kg=kg, reps=reps) for kg in (10, 12, 14, 20, 30, 70, 160, 600) for reps in (1, 5, 12, 30, 90)]
    for _ in range(300):
        usual, odd = random.sample(sets[:15], 3), random.sample(sets, random.randint(0, 4))
        done = [*random.choices(usual, k=random.randint(2, 12)), *odd]
        lifts = [Lift(name="Back Squat", sets=(each,)) for each in random.sample(done, len(done))]
        workouts = [Workout(id=str(at), sport="strength", day=TODAY, lifts=(each,)) for at, each in enumerate(lifts)]
        [log] = lift_logs(workouts, CATALOGUE).values()

        assert standing(history_of(for_records(log))) == standing(history_of(log)), done


def squats(count):
    for number in range(count):
        lift = Lift(name="Back Squat", sets=(Set(weight_kg=60 + number // 10 * 2.5, reps=5),))
        yield Workout(id=str(number), sport="strength", day=TODAY + timedelta(days=3 * number), lifts=(lift,))


def test_a_summary_does_not_grow_with_the_years():
    year, decade = (lift_logs(squats(count), CATALOGUE)["back-squat"] for count in (100, 1000))

    assert len(for_records(decade).logged) == len(for_records(year).logged) < 10
    assert len(for_trends(decade).logged) == len(for_trends(year).logged) < 30


def test_a_summary_is_not_relied_on_once_the_weights_of_its_lift_mean_something_else():
    earlier = lift_logs(squats(1), CATALOGUE)
    [(id, log)] = earlier.items()
    assisted = replace(log.placement, exercise=replace(log.placement.exercise, assisted=True))

    assert not joined([earlier, earlier])[id].unreliable
    assert joined([earlier, {id: replace(log, placement=assisted)}])[id].unreliable
