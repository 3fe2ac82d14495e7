import random
from datetime import UTC, datetime, timedelta

import pytest
from starlette.responses import JSONResponse

from app.errors import Unavailable
from tests.standins.fitbod import WORKOUTS, did, imported, lift, workout

LATEST = datetime(2026, 3, 9, 17, tzinfo=UTC)


def session(days_ago, **fields):
    return workout(LATEST - timedelta(days=days_ago), lift("Back Squat", did(100, 5)), **fields)


def sent(batches):
    return [each.key for batch in batches for each in batch.recordings]


def before_page(standin, number, action):
    """Run `action` once, just before that page of workouts is served."""

    def intercept(call):
        if call.path == WORKOUTS and call.query["page[number]"] == str(number) and call.query["page[size]"] != "1":
            standin.intercept = lambda call: None
            action()

    standin.intercept = intercept


@pytest.fixture
def keys(ana, standin, clock):
    """Ten settled workouts, newest first, three to a page."""
    standin.page_cap = 3
    added = [ana.add(session(days_ago)) for days_ago in reversed(range(10))]
    clock.advance(hours=1)
    return added[::-1]


async def test_a_history_served_in_capped_pages_is_read_whole_and_newest_first(ana, standin, copy):
    standin.page_cap = 100
    runs = [ana.add(imported(LATEST - timedelta(days=n), "Running", seconds=1500, metres=5000)) for n in range(230)]
    batches = await copy.sync()
    assert sent(batches) == runs
    assert sum(each.distance_m for each in copy.recordings.values()) == 1_150_000
    assert [batch.importing for batch in batches] == [True, True, True, False]


async def test_an_up_to_date_sync_is_one_request_even_after_a_restart(keys, copy, standin, make_fitbod):
    await copy.sync()
    copy.fitbod = make_fitbod()
    standin.requests.clear()
    assert sent(await copy.sync()) == []
    assert len(standin.requests) == 1


@pytest.mark.parametrize("ignores_filter", [False, True])
async def test_additions_edits_and_deletions_arrive_and_nothing_else(keys, ana, copy, standin, ignores_filter):
    standin.ignores_filter = ignores_filter
    await copy.sync()
    late_upload = ana.add(session(400))
    ana.edit(keys[7], workout_name="Renamed")
    ana.delete(keys[4])
    assert sent(await copy.sync()) == [keys[7], late_upload]
    assert copy.recordings.keys() == {*keys, late_upload} - {keys[4]}
    assert copy.recordings[keys[7]].name == "Renamed"


async def test_an_edit_to_a_page_already_read_is_caught_next_time_whatever_our_clock_says(
    keys, ana, copy, standin, clock, make_fitbod
):
    def edit_both_ends():
        ana.edit(keys[0], workout_name="Missed at first")
        clock.advance(minutes=30)
        ana.edit(keys[9], workout_name="Later stamp")

    copy.fitbod = make_fitbod(clock=lambda: clock() + timedelta(hours=5))
    before_page(standin, 2, edit_both_ends)
    await copy.sync()
    await copy.sync()
    assert copy.recordings[keys[0]].name == "Missed at first"


async def test_a_workout_that_shares_the_newest_stamp_is_not_missed(ana, copy):
    first = ana.add(session(1))
    await copy.sync()
    second = ana.add(session(0, updated_at=ana.workouts[first]["updated_at"]))
    await copy.sync()
    assert copy.recordings.keys() == {first, second}


async def test_a_stamp_from_the_future_does_not_hide_later_changes(ana, copy):
    ana.add(session(1, updated_at="2099-01-01T00:00:00Z"))
    await copy.sync()
    later = ana.add(session(0))
    assert later in sent(await copy.sync())


async def test_an_interrupted_catch_up_loses_no_change(keys, ana, copy, clock):
    await copy.sync()
    for key in reversed(keys):
        ana.edit(key, workout_name="Edited")
    clock.advance(hours=1)
    await copy.sync(stop_after=1)
    await copy.sync()
    assert {each.name for each in copy.recordings.values()} == {"Edited"}


async def test_a_resumed_import_fetches_what_is_new_and_then_goes_on(keys, ana, copy):
    assert sent(await copy.sync(stop_after=2)) == keys[:6]
    new = ana.add(session(-1))
    batches = await copy.sync()
    assert sent(batches)[0] == new
    assert sent(batches)[-4:] == keys[6:]
    assert not set(keys[:5]) & set(sent(batches))
    assert [batch.importing for batch in batches] == [True] * (len(batches) - 1) + [False]


CHANGES = {
    "one added": lambda ana, keys: ana.add(session(-1)),
    "a page added": lambda ana, keys: [ana.add(session(-n)) for n in (1, 2, 3)],
    "one removed": lambda ana, keys: ana.purge(keys[0]),
    "the last one read removed": lambda ana, keys: ana.purge(keys[2]),
    "one moved to the far end": lambda ana, keys: ana.edit(keys[1], date_performed="2020-01-01T00:00:00+00:00"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("page", [2, 4])
async def test_a_list_that_shifts_between_pages_is_neither_skipped_nor_doubled(keys, ana, copy, standin, change, page):
    before_page(standin, page, lambda: CHANGES[change](ana, keys))
    arrived = sent(await copy.sync())
    assert [arrived.count(key) for key in keys[3:]] == [1] * 7


@pytest.mark.parametrize("seed", range(8))
async def test_any_run_of_changes_and_interruptions_ends_in_a_true_copy(keys, ana, copy, standin, clock, seed):
    chance = random.Random(seed)
    standin.ignores_filter = seed % 4 == 0

    def change():
        key, other = chance.choice(list(ana.workouts)), session(chance.randrange(12), name=str(chance.random()))
        steps = lambda: ana.add(other), lambda: ana.edit(key, **other), lambda: ana.delete(key), lambda: ana.purge(key)
        chance.choice(steps)()
        clock.advance(minutes=chance.choice([0, 10]))

    for _ in range(5):
        change()
        before_page(standin, chance.randint(1, 3), change)
        await copy.sync(stop_after=chance.randint(1, 3))
    standin.intercept = lambda call: None
    await copy.sync()
    # Only a full sync looks for records that were removed without a flag.
    copied = {key: each.name for key, each in copy.recordings.items() if key in ana.workouts}
    assert copied == {key: row["workout_name"] for key, row in ana.workouts.items() if not row["deleted"]}


async def test_a_server_that_ignores_page_numbers_is_an_error_and_not_a_loop(copy, standin):
    page = {"data": [{"id": str(n), "attributes": workout(LATEST)} for n in range(3)]}
    standin.fail(WORKOUTS, 200, page)
    with pytest.raises(Unavailable, match="did not add up"):
        await copy.sync()
    assert len(standin.requests) == 8


@pytest.mark.parametrize(
    "damage",
    [
        {"date_performed": "2026-03-07 or so"},
        {"exercise_sets": "none"},
        {"circuits": [7]},
        {"exercise_sets": [lift("Deadlift", set_breakdown={"individual_sets": {}})]},
    ],
)
async def test_an_unreadable_workout_costs_only_itself_and_its_stored_copy_stays(keys, ana, copy, damage):
    await copy.sync()
    before = dict(copy.recordings)
    ana.edit(keys[2], **damage)
    batches = await copy.sync(full=True)
    assert (len(sent(batches)), sum(batch.unreadable for batch in batches)) == (9, 1)
    assert copy.recordings == before


@pytest.mark.parametrize("index", [0, 4, 9])
async def test_a_thorough_sync_finds_unstamped_edits_and_removals(keys, ana, copy, index):
    await copy.sync()
    ana.workouts[keys[5]]["workout_name"] = "Quietly renamed"
    ana.purge(keys[index])
    await copy.sync(full=True)
    assert copy.recordings.keys() == set(keys) - {keys[index]}
    assert copy.recordings[keys[5]].name == "Quietly renamed"


async def test_a_workout_that_moves_during_a_thorough_sync_is_not_taken_for_gone(keys, ana, copy, standin):
    await copy.sync()
    before_page(standin, 2, lambda: ana.edit(keys[7], date_performed="2026-03-10T08:00:00+00:00"))
    await copy.sync(full=True)
    assert copy.recordings.keys() == set(keys)


@pytest.mark.parametrize("from_page", [1, 2, 3])
async def test_a_list_that_is_empty_or_cut_short_erases_nothing(keys, copy, standin, from_page):
    await copy.sync()
    standin.intercept = lambda call: int(call.query["page[number]"]) >= from_page and JSONResponse({"data": []})
    await copy.sync(full=True)
    assert copy.recordings.keys() == set(keys)


@pytest.mark.parametrize(("status", "body"), [(200, {}), (200, {"data": None}), (200, "<html>"), (404, {}), (500, {})])
async def test_a_bad_reply_is_an_error_that_changes_nothing(keys, copy, standin, status, body):
    await copy.sync()
    cursor = copy.cursor
    standin.fail(WORKOUTS, status, body)
    with pytest.raises(Unavailable, match="Fitbod"):
        await copy.sync(full=True)
    assert (copy.recordings.keys(), copy.cursor) == (set(keys), cursor)


async def test_an_item_without_an_id_might_be_any_workout_so_none_is_taken_for_gone(keys, ana, copy):
    await copy.sync()
    ana.workouts[None] = ana.workouts.pop(keys[4])
    batches = await copy.sync(full=True)
    assert sum(batch.unreadable for batch in batches) == 1
    assert copy.recordings.keys() == set(keys)
