"""What the chat is shown of the stored document."""

import json

import pytest

from tests.standins.opengym.profile import document, workout

RAISES = {"id": "0334", "mode": "reps", "sets": 2, "reps": 5, "weight": 20}


def arms(slot, **more):
    return document(routines=[{"id": "arms", "name": "Arms", "ex": [RAISES | slot]}], week={}, **more)


@pytest.mark.parametrize(
    ("slot", "setting", "shown", "stored"),
    [
        ({"dbLoad": "total"}, None, 10, 24),
        ({}, "total", 10, 24),
        ({"dbLoad": "each"}, "total", 20, 12),
        ({"dbLoad": "total", "side": True, "reps": 10}, None, 20, 12),
    ],
)
async def test_a_routines_weight_is_per_dumbbell_both_ways(chat, server, slot, setting, shown, stored):
    server.seed(arms(slot, dbLoad={"0334": {"mode": setting, "_ts": 1}} if setting else {}))
    [lift] = (await chat.call("build_routine", id="Arms", name="Arms day"))["exercises"]
    assert lift["weight"] == shown
    await chat.call("build_routine", id="Arms day", exercises=[{"exercise": lift["exercise"], "weight": 12}])
    assert server.state()["routines"][0]["ex"][0]["weight"] == stored


async def test_a_logged_total_is_halved_and_a_correction_is_doubled(chat, server):
    done = workout("w1", 9, 20)
    done["entries"][0] |= {"id": "0334", "target": RAISES | {"dbLoad": "total"}}
    server.seed(document(workouts=[done]))
    shown = await chat.call("get_workout", date="2026-03-09")
    [lift] = shown["exercises"]
    assert [each["weight"] for each in lift["sets"]] == [10, 10]
    sets = [{"weight": 10, "reps": 5}, {"weight": 12, "reps": 5}]
    await chat.call("log_workout", id=shown["id"], exercises=[{"exercise": lift["exercise"], "sets": sets}])
    [after] = server.state()["workouts"]
    assert ([row["w"] for row in after["entries"][0]["sets"]], after["vol"]) == ([20, 24], 220)


async def test_a_delete_preview_forwards_no_media(chat, server):
    media = {"media": [{"src": "clip-91.mp4"}], "url": "https://example.org/clip-91"}
    server.seed(document(workouts=[workout("w1", 9, 60, media=media["media"])]))
    id = (await chat.call("get_workout", date="2026-03-09"))["id"]
    preview = json.dumps(await chat.call("delete_item", id=id, dry_run=True))
    assert ("topW" in preview, "clip-91" in preview) == (True, False)
    made = await chat.call("save_exercise", exercise="Sandbag Lap", muscles=["glutes"])
    state = server.state()
    state["customEx"][0] |= media
    server.seed(state)
    preview = json.dumps(await chat.call("delete_item", id=made["id"], dry_run=True))
    assert ("customEx" in preview, "clip-91" in preview) == (True, False)
