"""Someone whose decoded months have had to leave the cache still has their everyday answers."""

import gc

import pytest

from app.coach.guide.topics import topics
from app.coach.sample import athlete
from app.training.workouts import Recording
from app.vault.store import Store

EVERYDAY = ("get_coaching_snapshot", "get_training_load", "get_week_plan")
SQUATS = [{"exercise": "back squat", "sets": [{"weight": 100, "reps": 5}]}]


@pytest.fixture
async def regular(chat):
    await athlete.fill(await chat.person())
    await chat.call("save_program", **topics()["lifting_programs"].content["programs"][0], start_date="2026-01-05")
    await chat.call("log_workout", exercises=SQUATS, date="2026-03-17")
    return chat


@pytest.fixture
def months_opened(monkeypatch):
    opened, load = set(), Store._load

    async def watched(store, wanted):
        opened.update(each.name[-7:] for each in wanted if each.kind in ("history", "wellness"))
        return await load(store, wanted)

    monkeypatch.setattr(Store, "_load", watched)
    return opened


async def answers(chat):
    return [await chat.call(tool) for tool in EVERYDAY]


async def lose_what_is_spare(chat):
    cache = (await chat.person()).store._cache
    cache.trim(sum(each.size for each in cache._entries.values() if not each.spare))


def live_recordings():
    gc.collect()
    return [each for each in gc.get_objects() if type(each) is Recording and each.key]


async def test_a_year_of_recordings_can_go_while_the_answers_stay(regular, months_opened):
    before = await answers(regular)
    theirs = len(live_recordings())

    await lose_what_is_spare(regular)
    months_opened.clear()

    assert theirs - len(live_recordings()) > 200
    assert await answers(regular) == before
    assert not months_opened

    await regular.call("log_workout", exercises=SQUATS)
    assert await answers(regular) != before
    assert min(months_opened) >= "2026-01"
