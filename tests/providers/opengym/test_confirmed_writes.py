"""Once an app has confirmed a write, no answer says that nothing was changed."""

import pytest

from app.errors import Unavailable
from app.vault.store import Store

BENCH = {"exercises": [{"exercise": "bench press", "sets": [{"weight": 60, "reps": 5}]}], "date": "2026-03-17"}
PRESSES = [{"exercise": "overhead press", "set_count": 3, "reps": 8}]


@pytest.fixture
def database_fails(monkeypatch):
    """From the moment that `when()` holds."""

    def arm(when):
        commit = Store.commit

        async def failing(self, draft):
            if when():
                raise Unavailable("Spotter's database failed, and nothing was changed.")
            await commit(self, draft)

        monkeypatch.setattr(Store, "commit", failing)

    return arm


async def logged_that_day(chat):
    return (await chat.call("list_workouts", start_date=BENCH["date"], end_date=BENCH["date"]))["workouts"]


async def test_a_deletion_is_reported_and_our_copy_follows(chat, database_fails, monkeypatch):
    logged = await chat.call("log_workout", **BENCH)
    database_fails(lambda: True)
    answer = await chat.call("delete_item", id=logged["id"], dry_run=False)
    assert (answer["status"], "has confirmed" in answer["note"], "next sync" in answer["note"]) == (
        "partial",
        True,
        True,
    )
    monkeypatch.undo()
    await chat.call("sync_sources")
    assert await logged_that_day(chat) == []


@pytest.mark.parametrize(
    ("tool", "arguments", "kind"),
    [
        ("log_workout", BENCH, "workouts"),
        ("log_bodyweight", {"weight": 80}, "bodyweight"),
        ("build_routine", {"name": "Presses", "exercises": PRESSES}, "routines"),
    ],
)
async def test_a_create_is_reported_and_repeating_it_doubles_nothing(
    chat, server, database_fails, monkeypatch, tool, arguments, kind
):
    await chat.call("sync_sources")
    before = len(server.state()[kind])
    database_fails(lambda: len(server.state()[kind]) > before)
    assert (await chat.call(tool, **arguments))["status"] == "partial"
    monkeypatch.undo()
    assert (await chat.call(tool, **arguments))["status"] == "saved"
    assert len(server.state()[kind]) == before + 1


async def test_a_deletion_that_reached_no_app_still_fails(chat, database_fails):
    logged = await chat.call("log_workout", **BENCH, to="spotter")
    database_fails(lambda: True)
    assert "nothing was changed" in await chat.error("delete_item", id=logged["id"], dry_run=False)
