"""A workout stays one through later exports, and removing an import undoes it."""

import random
from datetime import datetime, timedelta

import pytest

from app.coach.workouts.imports import remove_import
from app.records import history, imports, months, recordings
from app.records.imports import IMPORTS, Import
from tests.providers.files.exports import read, strong
from tests.releases.write import contents
from tests.web.client import visiting

WEEK = [("2026-01-31 23:30", 50), ("2026-02-02 18:00", 60), ("2026-03-01 00:15", 70)]


def export(workouts, hours=0):
    """A squat for each start and weight, as exported in a zone that many hours ahead."""
    shift = timedelta(hours=hours)
    return strong(*({"date": datetime.fromisoformat(start) + shift, "weight": kg} for start, kg in workouts))


async def rows(chat):
    return (await chat.call("list_workouts"))["workouts"][::-1]


async def facts(chat, *names):
    return [tuple(each.get(name) for name in names) for each in await rows(chat)]


async def remove(chat, made):
    await remove_import(await chat.person(), made.id)


async def import_as_first_released(chat, file):
    """Every start a key of its own, and no earlier versions."""
    found, person = read(file), await chat.person()
    days = [each.day for each in found]

    async def apply(draft):
        id, count = f"import_{len(await draft.read(IMPORTS))}", len(found)
        span = {"first_day": min(days), "last_day": max(days)}
        made = Import(id=id, app="Strong", imported_at=person.now(), workouts=count, added=count, **span)
        await imports.add(draft, made, [each.key for each in found], ())
        await recordings.store(draft, "import", found)
        return made

    return await person.store.change(apply)


@pytest.mark.parametrize(("first", "second"), [(0, 1), (1, 0), (0, -14), (-8, 5.75)])
async def test_an_export_from_another_zone_keeps_ids_corrections_and_deletions(chat, first, second):
    await chat.import_file(export(WEEK, first), "kg")
    corrected, deleted, plain = (each["id"] for each in await rows(chat))
    await chat.call("log_workout", id=corrected, rpe=9)
    await chat.call("delete_item", id=deleted, dry_run=False)
    before = await rows(chat)

    made = await chat.import_file(export(WEEK, second), "kg")

    assert (made.added, made.changed, await facts(chat, "id", "rpe")) == (0, 3, [(corrected, 9), (plain, None)])
    assert await rows(chat) != before
    await remove(chat, made)
    assert await rows(chat) == before


@pytest.mark.parametrize(
    "later",
    [
        [("2026-02-03 18:00", 60)],
        [("2026-02-03 08:15", 60)],
        [("2026-02-02 19:05", 60)],
        [("2026-02-02 19:00", 62.5)],
        [("2026-02-02 18:00", 60), ("2026-02-02 19:00", 60)],
        [("2026-02-02 18:00", 65), ("2026-02-02 19:00", 60)],
    ],
    ids=["a day apart", "over 14 hours", "no zone's offset", "other sets", "both in one file", "the first one edited"],
)
@pytest.mark.parametrize("released", [False, True])
async def test_a_second_real_workout_stays_a_second(chat, later, released):
    for file in (export([("2026-02-02 18:00", 60)]), export(later)):
        await (import_as_first_released(chat, file) if released else chat.import_file(file, "kg"))

    assert len(await rows(chat)) == 2


@pytest.mark.parametrize(
    ("workouts", "hours"),
    [
        ([(f"2026-02-0{day} 18:00", 60) for day in (2, 3, 4)], 13),
        ([("2026-02-02 08:00", 60), ("2026-02-02 09:00", 60)], 1),
        ([("2026-02-02 08:00", 60), ("2026-02-02 09:00", 80)], 1),
    ],
    ids=["nearer to the next day's", "equal, onto the other's start", "unequal, onto the other's start"],
)
async def test_each_workout_follows_the_move_of_the_whole_file(chat, workouts, hours):
    await chat.import_file(export(workouts), "kg")
    before = await facts(chat, "id", "tonnage")

    for moved in (hours, 0, hours):
        await chat.import_file(export(workouts, moved), "kg")
        assert await facts(chat, "id", "tonnage") == before


async def test_a_new_workout_may_begin_when_a_moved_one_used_to(chat):
    await chat.import_file(export(WEEK), "kg")
    before = await facts(chat, "id", "tonnage")
    longer = export([*WEEK, ("2026-02-02 16:00", 99)], 2)

    added = [(await chat.import_file(longer, "kg")).added for _ in range(2)]

    assert (added, len(await rows(chat))) == ([1, 0], 4)
    assert set(before) < set(await facts(chat, "id", "tonnage"))


async def test_other_units_do_not_hide_a_move(chat):
    await chat.import_file(export([("2026-02-02 18:00", 60)]), "kg")

    assert (await chat.import_file(export([("2026-02-02 18:00", 132.28)], 6), "lb")).added == 0


async def test_a_moved_workout_stays_with_what_it_was_merged_with(chat):
    await chat.import_file(export(WEEK), "kg")
    await chat.call("log_workout", sport="strength", date="2026-02-02", start_time="18:02", duration_min=44)
    store, before = (await chat.person()).store, await facts(chat, "id", "sources")

    moved = [await chat.import_file(export(WEEK, hours), "kg") for hours in (3, 5)]

    assert (len(before), await facts(chat, "id", "sources")) == (3, before)
    for made in moved:
        await remove(chat, made)
        assert await facts(chat, "id", "sources") == before
    assert (await store.read(months.CORRECTIONS)).joined == ()


async def test_doubles_that_are_already_stored_count_once_under_either_id(chat):
    files = [export(WEEK, hours) for hours in (0, 1, -5)]
    made = [await import_as_first_released(chat, file) for file in files]

    ids = [each["id"] for each in await rows(chat)]

    assert ids == [each.id for each in read(files[-1])]
    for file in files:
        assert [(await chat.call("get_workout", id=each.id))["id"] for each in read(file)] == ids
    await chat.import_file(export([(start, kg + 1) for start, kg in WEEK], 1), "kg")
    assert await facts(chat, "tonnage") == [(255,), (305,), (355,)]
    await remove(chat, made[0])
    await chat.call("delete_item", id=ids[0], dry_run=False)
    assert len(await rows(chat)) == 2


@pytest.mark.parametrize("deleted", [0, 1])
async def test_deleting_one_of_two_stored_doubles_kept_the_other(chat, deleted):
    files = [export(WEEK[:1], hours) for hours in (0, 1)]
    await import_as_first_released(chat, files[deleted])
    await chat.call("delete_item", id=read(files[deleted])[0].id, dry_run=False)
    await import_as_first_released(chat, files[1 - deleted])

    assert await facts(chat, "id") == [(read(files[1 - deleted])[0].id,)]


async def test_a_file_that_only_changes_workouts_is_listed_and_can_be_removed(spotter):
    async with visiting(spotter) as ana:
        await ana.pair(units="metric")
        await ana.upload(export(WEEK), unit="lb")
        before = await rows(ana.chat)
        pages = [await ana.upload(export(WEEK), unit="kg") for _ in range(2)]
        assert ["3 changed workouts" in each.text for each in pages] == [True, False]
        assert await facts(ana.chat, "tonnage") == [(250,), (300,), (350,)]

        newer, _ = (await ana.open("/account")).hidden("/account/files/remove")
        await ana.send("/account/files/remove", **newer)

        assert await rows(ana.chat) == before


@pytest.mark.parametrize("seed", range(8))
async def test_after_any_imports_and_removals_each_workout_is_as_its_latest_file_has_it(chat, seed):
    dice, store = random.Random(seed), (await chat.person()).store
    listed = []

    async def now():
        return await history.between(store, history.EARLIEST, history.LATEST)

    for _ in range(14):
        if listed and dice.random() < 0.4:
            await remove(chat, listed.pop(dice.randrange(len(listed)))[0])
        else:
            # An export is moved or edited: both at once would be another workout.
            hours, more = dice.choice([(0, 0), (1, 0), (-5.5, 0)] if seed % 2 else [(0, 0), (0, 1), (0, 2)])
            file = export([(start, kg + more) for start, kg in dice.sample(WEEK, dice.randint(1, 3))], hours)
            before, made = await now(), await chat.import_file(file, "kg")
            if made.added or made.changed:
                await remove(chat, made)
                assert await now() == before
                listed.append((await chat.import_file(file, "kg"), read(file)))
        latest = {each.lifts[0].sets[0].weight_kg // 10: each for _, found in listed for each in found}
        expected = [(each.day, each.clock, each.lifts) for _, each in sorted(latest.items())]
        assert [(each.day, each.clock, each.lifts) for each in await now()] == expected
    for made, _ in listed:
        await remove(chat, made)
    assert not [name for name in await contents(store) if "import" in name]
