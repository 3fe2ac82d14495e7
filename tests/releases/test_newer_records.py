"""What a newer release has stored, met by this one: after a rollback, or on a replica that is not yet upgraded."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import delete, insert, update

from app.vault.records import Record
from app.vault.store import sealed_row
from app.vault.tables import people, records
from app.vault.unknown_fields import carry_over

RUN = {"sport": "running", "duration_min": 30, "date": "2026-03-10"}
SQUATS = [{"exercise": "squat", "sets": [{"weight": 60, "reps": 5}]}]


async def stored(chat, name):
    store = (await chat.person()).store
    return next((json.loads(body) for found, _, body in await store.everything() if found == name), None)


async def as_newer_release(chat, name, content, version=1):
    store, record = (await chat.person()).store, replace(Record(name, dict), upgrades=(dict,) * (version - 1))
    row = sealed_row(store.key, record, json.dumps(content).encode())
    async with chat.spotter.services.vault.database.transaction() as connection:
        await connection.execute(delete(records).where(records.c.slot == row["slot"]))
        await connection.execute(insert(records).values(revision=999, **row))
        await connection.execute(update(people).values(revision=people.c.revision + 1))


async def test_an_unknown_source_is_ignored_and_survives_writes(chat):
    await chat.call("log_workout", **RUN)
    await chat.call("log_bodyweight", weight=80)
    theirs = {
        "connections": {"id": "c", "account_id": "a", "connected_at": "2026-03-01T00:00:00Z"},
        "history_months": {"2026-03": {"count": 1, "first": "2026-03-11", "last": "2026-03-11"}},
        "weigh_in_years": [2026],
        "wellness_months": ["2026-03"],
        "device_fitness": {},
        "goal_weights": 70.0,
    }
    for name, entry in theirs.items():
        await as_newer_release(chat, name, (await stored(chat, name) or {}) | {"acme": entry})
    entry = {"source": "acme", "key": "1", "day": "2026-03-11"}
    await as_newer_release(chat, "history/acme/2026-03", [entry | {"sport": "kayaking"}])
    await as_newer_release(chat, "weigh_ins/acme/2026", [entry | {"weight_kg": 99}])

    await chat.call("log_workout", **RUN | {"date": "2026-02-01"})
    await chat.call("log_bodyweight", weight=81, date="2025-12-01")

    assert len((await chat.call("list_workouts", start_date="2026-01-01"))["workouts"]) == 2
    for tool in ("get_connections", "get_bodyweight", "get_athlete", "get_coaching_snapshot", "get_recovery"):
        answer = await chat.call(tool)
        assert ("acme" in str(answer), "notices" in answer) == (False, False), tool
    assert {name: (await stored(chat, name))["acme"] for name in theirs} == theirs


async def test_an_unknown_field_survives_one_write_after_another(chat):
    await as_newer_release(chat, "profile", {"timezone": "UTC", "pregnant": True})
    await chat.call("update_athlete", name="Ana")
    await chat.call("update_athlete", height_cm=170)
    profile = await stored(chat, "profile")
    assert (profile["pregnant"], profile["name"], profile["height_cm"]) == (True, "Ana", 170)


async def test_unknown_fields_stay_with_their_own_workout_and_set(chat):
    kept, gone = [(await chat.call("log_workout", exercises=SQUATS, name=name))["id"] for name in ("kept", "gone")]
    month = await stored(chat, "history/spotter/2026-03")
    for each in month:
        each["mood"] = each["lifts"][0]["sets"][0]["tempo"] = each["name"]
    await as_newer_release(chat, "history/spotter/2026-03", month)

    await chat.call("log_workout", id=kept, rpe=8)
    await chat.call("delete_item", id=gone, dry_run=False)
    await chat.call("log_workout", exercises=SQUATS, name="new")

    after = await stored(chat, "history/spotter/2026-03")
    marks = {each["name"]: (each.get("mood"), each["lifts"][0]["sets"][0].get("tempo")) for each in after}
    assert marks == {"kept": ("kept", "kept"), "new": (None, None)}


async def test_emptying_a_record_keeps_what_this_release_cannot_see(chat):
    injury = await chat.call("save_injury", region="knee", side="left", severity="mild")
    await as_newer_release(chat, "injuries", await stored(chat, "injuries") | {"returns": ["ankle"]})
    assert (await chat.call("delete_item", id=injury["id"], dry_run=False))["status"] == "saved"
    assert (await stored(chat, "injuries"))["returns"] == ["ankle"]


@pytest.mark.parametrize(("sport", "version"), [("kayaking", 1), ("running", 2)])
async def test_what_cannot_be_read_is_refused_and_never_written_over(chat, sport, version):
    await chat.call("log_workout", **RUN)
    month = [each | {"sport": sport} for each in await stored(chat, "history/spotter/2026-03")]
    await as_newer_release(chat, "history/spotter/2026-03", month, version)
    for error in (await chat.error("list_workouts"), await chat.error("log_workout", sport="yoga", duration_min=20)):
        assert ("newer release" in error, "damaged" in error) == (True, False)
    assert await stored(chat, "history/spotter/2026-03") == month


@pytest.mark.parametrize(
    ("new", "marks"),
    [
        ([{"w": 2}, {"w": 1}], ["b", "a"]),
        ([{"w": 1}, {"w": 3}], ["a", "b"]),
        ([{"w": 2}], ["b"]),
        ([{"w": 0}, {"w": 1}, {"w": 2}], [None, "a", "b"]),
    ],
)
def test_items_without_a_name_are_followed_by_content_and_then_by_place(new, marks):
    merged = carry_over([{"w": 1, "x": "a"}, {"w": 2, "x": "b"}], [{"w": 1}, {"w": 2}], new)
    assert [each.get("x") for each in merged] == marks
