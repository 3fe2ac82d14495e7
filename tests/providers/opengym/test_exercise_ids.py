import json

import pytest

from app.errors import BadInput
from app.providers.opengym.api.exercises import read_library
from tests.harness import running
from tests.loopback import serving
from tests.standins.opengym.profile import STARTER_IDS, document, workout

SETS = [{"weight": 20, "reps": 10}]


def routine(name, *ids, **slot):
    slots = [{"id": id, "mode": "reps", "sets": 3, "reps": 10, "weight": 20} | slot for id in ids]
    return {"id": name, "name": name, "ex": slots}


def having_done(id, day):
    done = workout(f"w{day}", day, 40)
    done["entries"][0]["id"] = id
    return done


async def paired(spotter, server, **state):
    server.seed(document(week={}, **state))
    chat = await spotter.join()
    await chat.connect_opengym(server.code())
    return chat


async def logged(chat, server, exercise, sets=SETS, routine=None):
    ids = {each["name"]: each["id"] for each in (await chat.call("list_routines"))["routines"]}
    exercises = [{"exercise": exercise, "sets": sets}]
    await chat.call("log_workout", exercises=exercises, routine_id=ids.get(routine), to="opengym", dry_run=False)
    return server.state()["workouts"][-1]


async def test_every_exercise_of_the_starter_plans_is_known(spotter, server):
    done = workout("w1", 17, 40)
    done["entries"] = [done["entries"][0] | {"id": id} for id in STARTER_IDS]
    chat = await paired(spotter, server, workouts=[done])
    names = [each["exercise"] for each in (await chat.call("get_workout", date="2026-03-17"))["exercises"]]
    assert len(set(names)) == len(STARTER_IDS)
    assert names[-2:] == ["Seated Cable Row", "Lat Pulldown"]
    assert "unknown_exercise_ids" not in (await chat.call("get_connections"))["connections"][0]


@pytest.mark.parametrize(
    ("state", "session", "written"),
    [
        ({}, None, "0198"),
        ({"routines": [routine("Pull", "2330")], "workouts": [having_done("0198", 9)]}, None, "2330"),
        ({"workouts": [having_done("0198", 9), having_done("2330", 12)]}, None, "2330"),
        ({"routines": [routine("Old", "0198"), routine("Pull", "2330")]}, "Pull", "2330"),
    ],
)
async def test_a_lift_with_several_ids_is_written_with_the_one_in_use(spotter, server, state, session, written):
    chat = await paired(spotter, server, **state)
    [entry] = (await logged(chat, server, "lat pulldown", routine=session))["entries"]
    assert (entry["id"], entry.get("rid")) == (written, session)


@pytest.mark.parametrize(
    ("slot", "default", "stamp", "weight", "volume"),
    [
        (None, "each", "each", 20, 400),
        (None, "total", "total", 40, 400),
        (None, None, None, 20, 200),
        ({}, "each", "each", 20, 400),
        ({"dbLoad": "each"}, "total", "each", 20, 400),
        ({"dbLoad": "as"}, "each", "as", 20, 200),
    ],
)
async def test_a_dumbbell_weight_is_stamped_with_its_meaning(spotter, server, slot, default, stamp, weight, volume):
    routines = [] if slot is None else [routine("Arms", "0313", **slot)]
    defaults = {"0313": {"mode": default, "_ts": 1}} if default else {}
    chat = await paired(spotter, server, routines=routines, dbLoad=defaults)
    done = await logged(chat, server, "hammer curl", routine="Arms")
    [entry] = done["entries"]
    assert (entry["target"].get("dbLoad"), entry["sets"][0]["w"], done["vol"]) == (stamp, weight, volume)


@pytest.mark.parametrize(
    ("sets", "part"),
    [(SETS, "full body"), ([{"seconds": 40}], "full body"), ([{"seconds": 600, "distance": 2}], "cardio")],
)
async def test_a_new_exercise_of_unknown_muscles_is_cardio_only_if_it_was_done_as_cardio(chat, server, sets, part):
    await logged(chat, server, "Zorblax", sets)
    assert [each["bp"] for each in server.state()["customEx"]] == [part]


async def test_the_catalogue_may_be_the_script_from_the_api_image(tmp_path, clock, server):
    rows = [{"id": "9876", "n": "zorblax; ]", "bp": "upper legs", "tg": "quads", "eq": "barbell"}]
    script = tmp_path / "library-data.js"
    script.write_text(f"// Invented.\nexport const EXERCISES = {json.dumps(rows)};\nexport const MORE = [1];\n")
    async with (
        serving(server) as url,
        running(clock, data_dir=tmp_path, opengym_url=url, opengym_catalogue=script) as s,
    ):
        chat = await paired(s, server, workouts=[having_done("9876", 17)])
        [lift] = (await chat.call("get_workout", date="2026-03-17"))["exercises"]
    assert lift["exercise"] == "zorblax; ]"
    assert read_library(script)["9876"].listing.primary == ("quads",)


@pytest.mark.parametrize("content", [b"", b"export const EXERCISES = load();", b"export const EXERCISES = [{", b"\xff"])
def test_a_file_that_is_no_catalogue_is_refused_by_its_setting(tmp_path, content):
    (tmp_path / "library-data.js").write_bytes(content)
    with pytest.raises(BadInput, match="SPOTTER_OPENGYM_CATALOGUE"):
        read_library(tmp_path / "library-data.js")


def test_another_drawing_of_an_exercise_takes_its_name(tmp_path):
    for entry in ({"id": "9876", "name": "zorblax"}, {"id": "9877", "variantOf": "9876"}):
        (tmp_path / f"{entry['id']}.json").write_text(json.dumps(entry))
    drawing = read_library(tmp_path)["9877"]
    assert (drawing.name, drawing.ref) == ("zorblax", "opengym:9876")
