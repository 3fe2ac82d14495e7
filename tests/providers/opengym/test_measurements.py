from dataclasses import replace

import pytest

from app.engine.feeds import progress_of
from app.records import weigh_ins
from tests.standins.opengym.profile import document, measured

GRIP = [{"id": "grip", "name": "Grip", "value": 48, "unit": "kg"}]


@pytest.fixture
def server(server):
    entries = [
        measured(10, waist=82, bodyFat=18.5),
        measured(11, other=GRIP),
        measured(14, upperArmLeft=36, other=GRIP),
    ]
    server.seed(document(unit="lb", bodyweight=[{"d": "2026-03-10", "w": 180, "t": 1}], measurements=entries))
    return server


async def entries(chat):
    await chat.call("update_athlete", units="metric")
    return (await chat.call("get_bodyweight"))["entries"]


def figures(rows):
    return [(each["date"], each.get("weight"), each.get("body_fat_pct"), each.get("measurements")) for each in rows]


READ = [("2026-03-10", 81.65, 18.5, {"waist": 82}), ("2026-03-14", None, None, {"left_arm": 36})]


async def test_girths_and_body_fat_join_their_dates_weigh_in_in_cm_on_any_profile(chat):
    assert figures(await entries(chat)) == READ


@pytest.mark.parametrize("key", ["measurements", "bodyweight"])
async def test_a_list_in_another_form_erases_nothing(chat, server, key):
    await entries(chat)
    server.state()[key] = {"version": 2}
    await chat.call("sync_sources", full=True, dry_run=False)
    assert figures(await entries(chat)) == READ


async def test_deleting_a_weigh_in_deletes_its_girths_but_not_the_persons_own_fields(chat, server):
    for row in await entries(chat):
        await chat.call("delete_item", id=row["id"], dry_run=False)
    assert await entries(chat) == []
    left = [(each["d"], each["upperArmLeft"], each["other"]) for each in server.state()["measurements"]]
    assert left == [("2026-03-11", None, GRIP), ("2026-03-14", None, GRIP)]


async def test_a_document_that_was_read_by_older_rules_is_read_again_and_ids_stay(spotter, chat, clock):
    before, person = await entries(chat), await chat.person()
    record = progress_of(spotter.services.connectors["opengym"].feeds[0])

    async def as_it_was_left(draft):
        progress, [weighed, girths] = await draft.read(record), await weigh_ins.stored(draft, "opengym")
        draft.put(record, replace(progress, cursor={"revision": progress.cursor["revision"], "names": 0}))
        await weigh_ins.store(draft, "opengym", [replace(weighed, body_fat_pct=None, measurements_cm={})], [girths.key])

    await person.store.change(as_it_was_left)
    assert [each["id"] for each in await entries(chat)] == [before[0]["id"]]
    clock.advance(minutes=6)
    assert await entries(chat) == before
