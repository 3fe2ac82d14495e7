import random
from collections import Counter
from contextlib import aclosing
from datetime import timedelta

import pytest

from app.engine.access import Since
from app.errors import Unavailable
from tests.standins.garmin import activity, run

LIST = "/search/activities"
DETAIL = "/activity-service/activity/"


class History:
    """Stores batches as the coach does."""

    def __init__(self, garmin, access):
        self._garmin, self._access = garmin, access
        self.cursor, self.stored = {}, {}

    async def sync(self, *, batches=None, full=False, between=lambda: None):
        known = {key: each.rough_day for key, each in self.stored.items()}
        since, got = Since(cursor=self.cursor, known=known, full=full), []
        async with aclosing(self._garmin.workouts(self._access, since)) as stream:
            async for batch in stream:
                got.append(batch)
                self.cursor = batch.cursor
                self.stored |= {each.key: each for each in batch.recordings}
                for key in batch.deleted:
                    del self.stored[key]
                if len(got) == batches:
                    break
                between()
        assert max(Counter(each.key for batch in got for each in batch.recordings).values(), default=1) == 1
        return got


@pytest.fixture
def history(garmin, access):
    return History(garmin, access)


@pytest.fixture
def runs(clock):
    """Runs going back from now, newest first."""

    def runs(count, *, hours_apart=24, days_ago=0):
        return [run(clock() - timedelta(days=days_ago, hours=hours_apart * n)) for n in range(count)]

    return runs


def keys(activities):
    return {str(each["activityId"]) for each in activities}


@pytest.mark.parametrize("page_cap", [100, 40, 7])
async def test_all_230_runs_arrive_newest_first(history, standin, ana, runs, page_cap):
    standin.page_cap = page_cap
    ana.add(*runs(230))
    batches = await history.sync()
    starts = [each.instant for batch in batches for each in batch.recordings]
    assert (len(starts), sum(each.distance_m for each in history.stored.values())) == (230, 1_150_000)
    assert starts == sorted(starts, reverse=True)
    assert [batch.importing for batch in batches] == [True] * (len(batches) - 1) + [False]


@pytest.mark.parametrize("page_cap", [1, 2, 5])
async def test_a_day_can_hold_more_than_a_page(history, standin, ana, runs, page_cap):
    standin.page_cap = page_cap
    ana.add(*runs(12, hours_apart=0), *runs(3, days_ago=5))
    await history.sync()
    assert history.stored.keys() == keys(ana.activities)


@pytest.mark.parametrize("hours_apart", [0, 5, 30])
@pytest.mark.parametrize("batches", [None, 1])
async def test_nothing_is_skipped_when_activities_come_and_go_between_pages(
    history, standin, ana, runs, hours_apart, batches
):
    standin.page_cap, chance = 6, random.Random(hours_apart)
    original, changes = runs(40, hours_apart=hours_apart, days_ago=40), iter([4, 0, 3, 0, 1])
    ana.add(*runs(1), *original)

    def change():
        if (count := next(changes, None)) is not None:
            read = [each for each in original if str(each["activityId"]) in history.stored and each in ana.activities]
            for each in chance.sample(read, min(count, len(read))):
                ana.activities.remove(each)
            ana.add(*runs(0 if count else 2))

    await history.sync(batches=batches, between=change)
    change()
    await history.sync(between=change)
    assert keys(original) & keys(ana.activities) <= history.stored.keys()


async def test_a_resumed_import_fetches_what_is_new_and_then_goes_on_from_where_it_was(history, standin, ana, runs):
    ana.add(*runs(200, days_ago=1))
    await history.sync(batches=4)
    ana.add(new := runs(1)[0])
    standin.requests.clear()
    batches = await history.sync()
    assert batches[0].recordings[0].key == str(new["activityId"])
    assert history.stored.keys() == keys(ana.activities)
    assert sum(len(batch.recordings) for batch in batches) < 100
    assert standin.calls(DETAIL) == []
    assert not batches[-1].importing


async def test_one_request_brings_new_late_and_edited_activities(history, standin, ana, runs):
    ana.add(*runs(100, days_ago=1))
    await history.sync()
    ana.activities[10]["distance"] = 8000.0
    ana.add(*runs(1), *runs(1, days_ago=20))
    standin.requests.clear()
    [batch] = await history.sync()
    assert len(standin.requests) == 1
    assert not batch.importing
    assert history.stored.keys() == keys(ana.activities)
    assert history.stored[str(ana.activities[10]["activityId"])].distance_m == 8000


async def test_months_away_leave_no_gap_even_when_the_sync_is_cut_short(history, ana, runs, clock):
    ana.add(*runs(60))
    await history.sync()
    del ana.activities[5]
    ana.add(*runs(1, days_ago=10))
    clock.advance(days=150)
    ana.add(*runs(150))
    await history.sync(batches=1)
    await history.sync()
    assert history.stored.keys() == keys(ana.activities)


async def test_an_activity_dated_far_ahead_does_not_hide_the_present(history, standin, ana, runs):
    standin.page_cap = 3
    ana.add(*runs(1, days_ago=-900), *runs(5, days_ago=10))
    await history.sync()
    ana.add(*runs(8))
    await history.sync()
    assert history.stored.keys() == keys(ana.activities)


async def test_old_edits_and_deletions_wait_for_a_thorough_sync(history, ana, runs):
    ana.add(*runs(100))
    await history.sync()
    recent, old, oldest = ana.activities.pop(3), ana.activities.pop(80), ana.activities.pop()
    ana.activities[70]["activityName"] = "Renamed"
    assert {key for batch in await history.sync() for key in batch.deleted} == keys([recent])
    assert {key for batch in await history.sync(full=True) for key in batch.deleted} == keys([old, oldest])
    assert history.stored[str(ana.activities[70]["activityId"])].name == "Renamed"


async def test_deleting_the_only_activity_flows_through(history, ana, runs):
    ana.add(*runs(1))
    await history.sync()
    ana.activities.clear()
    await history.sync()
    assert history.stored == {}


async def test_an_activity_moved_to_an_old_date_is_moved_and_not_deleted(history, ana, runs):
    ana.add(*runs(60))
    await history.sync()
    ana.activities[2] |= {"startTimeLocal": "2020-05-01 07:00:00", "startTimeGMT": "2020-05-01 07:00:00"}
    await history.sync()
    assert history.stored[str(ana.activities[2]["activityId"])].day.isoformat() == "2020-05-01"


@pytest.mark.parametrize(("status", "body"), [(200, []), (204, None)])
async def test_an_empty_list_erases_nothing_and_costs_few_requests(history, standin, ana, runs, status, body):
    ana.add(*runs(100))
    await history.sync()
    cursor = history.cursor
    standin.fail(LIST, status, body)
    await history.sync(full=True)
    assert (len(history.stored), history.cursor) == (100, cursor)
    assert len(standin.calls(DETAIL)) == 8


@pytest.mark.parametrize(("status", "body"), [(200, {"error": "x"}), (200, "<html>"), (404, None), (500, None)])
async def test_a_bad_list_is_an_error_and_erases_nothing(history, standin, ana, runs, status, body):
    ana.add(*runs(3))
    await history.sync()
    standin.fail(LIST, status, body)
    with pytest.raises(Unavailable):
        await history.sync()
    assert len(history.stored) == 3


@pytest.mark.parametrize(("status", "body"), [(404, "<html>"), (404, {}), (403, None), (500, None), (204, None)])
async def test_only_garmins_own_not_found_confirms_a_deletion(history, standin, ana, runs, status, body):
    ana.add(*runs(3))
    await history.sync()
    del ana.activities[1]
    standin.fail(DETAIL, status, body)
    await history.sync()
    assert len(history.stored) == 3


async def test_one_empty_page_does_not_end_an_import(history, standin, ana, runs):
    ana.add(*runs(100))
    standin.fail(LIST, 200, [], after=1, times=1)
    await history.sync()
    assert len(history.stored) == 100


async def test_a_server_that_ignores_paging_is_an_error_and_not_a_loop(history, standin, runs):
    standin.fail(LIST, 200, runs(40))
    with pytest.raises(Unavailable, match="same page"):
        await history.sync()
    assert len(history.stored) == 40


async def test_an_unreadable_item_costs_only_itself_and_keeps_its_stored_copy(history, ana, runs):
    ana.add(*runs(4))
    await history.sync()
    ana.activities[1] |= {"startTimeLocal": None, "startTimeGMT": None}
    ana.add(runs(1)[0] | {"activityId": None})
    batches = await history.sync()
    assert sum(batch.unreadable for batch in batches) == 2
    assert sum(len(batch.recordings) for batch in batches) == 3
    assert len(history.stored) == 4


async def test_a_triathlon_is_one_recording_and_its_legs_are_not_asked_for(history, standin, ana, clock):
    ana.add(activity("multi_sport", clock(), minutes=150, km=51.5))
    await history.sync()
    assert [(each.sport, each.duration_s, each.avg_hr) for each in history.stored.values()] == [
        ("multisport", 9000, None)
    ]
    assert not any("excludeChildren" in call.params for call in standin.requests)
