import pytest

from tests.coach.lifting import by, did, log


async def found(chat, **asked):
    return (await chat.call("find_exercises", **asked))["exercises"]


async def test_an_exact_name_comes_in_full(chat):
    squat, other, *_ = await found(chat, query="squat")
    assert squat["name"] == "Barbell Back Squat"
    assert squat["cues"]
    assert squat["easier"] == ["Dumbbell Goblet Squat"]
    assert "cues" not in other


async def test_the_starting_weight_follows_a_stated_max(chat):
    await chat.call("save_exercise", exercise="squat", starting_1rm=100, rep_range=[5])
    assert (await found(chat, query="squat"))[0]["start_with"]["weight"] == 80


async def test_filters_combine(chat):
    rows = await found(chat, muscle="pecs", equipment="db", limit=100)
    assert rows
    assert all("chest" in each["muscles"] and "dumbbells" in each["equipment"] for each in rows)
    bare = await found(chat, protects="knee", equipment="none")
    assert bare
    assert all(each["equipment"] == [] for each in bare)


async def test_a_named_gym_filters_and_the_default_one_marks(chat):
    await chat.call("save_gym", name="Home", equipment=["dumbbells"])
    allowed = await found(chat, muscle="legs", gym="home", limit=100)
    assert {piece for each in allowed for piece in each["equipment"]} == {"dumbbells"}
    assert (await found(chat, query="squat"))[0]["gym_lacks"] == ["barbell", "rack"]


@pytest.mark.parametrize(
    ("asked", "hint"),
    [({"muscle": "hamstrng"}, "hamstrings"), ({"gym": "Work"}, "save_gym"), ({"protects": "x"}, "knee")],
)
async def test_an_unknown_filter_names_the_choices(chat, asked, hint):
    assert hint in await chat.error("find_exercises", **asked)


async def test_an_unclear_name_is_logged_and_an_alias_then_joins_its_history(chat):
    await log(chat, "03-02", did("Hammer Curl", 12, 10))
    logged = await log(chat, "03-05", did("curl", 15, 10))
    [unclear] = logged["unclear_exercises"]
    assert (logged["status"], unclear["exercise"]) == ("saved", "curl")
    assert "Hammer Curl" in unclear["candidates"]
    await chat.call("save_exercise", exercise="Hammer Curl", aliases=["curl"])
    assert len((await chat.call("estimate_1rm", exercise="hammer curl"))["trend"]) == 2
    await chat.call("save_exercise", exercise="Hammer Curl", remove_aliases=["Curls"])
    assert len((await chat.call("estimate_1rm", exercise="hammer curl"))["trend"]) == 1


async def test_taking_over_a_known_name_warns(chat):
    saved = await chat.call("save_exercise", exercise="dumbbell bench press", aliases=["bench"])
    assert "Barbell Bench Press" in saved["findings"][0]["message"]
    assert (await found(chat, query="bench"))[0]["name"] == "Dumbbell Bench Press"


async def test_a_custom_exercise_places_its_past_sets_and_survives_a_rename(chat):
    await log(chat, "03-16", did("The Thing", 20, 5, 3))
    made = await chat.call("save_exercise", exercise="The Thing", muscles=["lats"], equipment=["cable"])
    assert "tags" not in made["exercise"]  # unknown, which is not the same as harmless
    renamed = await chat.call("save_exercise", exercise=made["id"], name="Kayak Pull", secondary_muscles=["abs"])
    assert renamed["id"] == made["id"]
    muscles = by("muscle", (await chat.call("muscle_balance"))["muscles"])
    assert {name: each["hard_sets"] for name, each in muscles.items()} == {"lats": 3, "abs": 1.5}


async def test_a_copy_takes_the_movement_but_not_the_history(chat):
    await log(chat, "03-02", did("leg press", 200, 10))
    made = await chat.call("save_exercise", exercise="Old Sled At Work", similar_to="leg press")
    assert made["exercise"]["tags"] == (await found(chat, query="leg press"))[0]["tags"]
    assert "best" not in await chat.call("estimate_1rm", exercise=made["id"])


async def test_a_repeat_and_a_dry_run_make_nothing_new(chat):
    request = {"exercise": "Zorb Heave", "muscles": ["legs"]}
    assert "id" not in await chat.call("save_exercise", **request, dry_run=True)
    assert await found(chat, query="zorb") == []
    first, again = [await chat.call("save_exercise", **request) for _ in range(2)]
    assert (again["status"], again["id"]) == ("repeated", first["id"])


async def test_preferences_change_one_at_a_time_and_can_be_cleared(chat):
    said = {"rating": "dislike", "preferred_variant": "front squat", "cues": ["Slow"], "starting_1rm": 225}
    await chat.call("save_exercise", exercise="squat", weight_unit="lb", **said)
    kept = (await chat.call("save_exercise", exercise="squat", rep_range=[8, 5]))["exercise"]
    keys = ("rating", "preferred_variant", "own_cues", "starting_1rm", "rep_range")
    assert [kept[key] for key in keys] == ["dislike", "Barbell Front Squat", ["Slow"], 102.06, [5, 8]]
    nothing = {"rating": "neutral", "preferred_variant": "", "cues": [], "starting_1rm": 0, "rep_range": []}
    assert not (await chat.call("save_exercise", exercise="squat", **nothing))["exercise"].keys() & set(keys)


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ({"exercise": "bak sqat"}, "Barbell Back Squat"),
        ({"exercise": "Zorb", "muscles": ["quods"]}, "quads"),
        ({"exercise": "Zorb", "muscles": ["quads"], "equipment": ["barbel"]}, "barbell"),
        ({"exercise": "Zorb", "muscles": ["quads"], "tags": ["bouncy"]}, "knee_load"),
        ({"exercise": "Zorb", "muscles": ["quads"], "starting_1rm": 5000}, "600 kg"),
        ({"exercise": "Zorb", "muscles": ["quads"], "to": "fitbod"}, 'to="spotter"'),
        ({"exercise": "squat", "starting_1rm": -5}, "greater than or equal to 0"),
        ({"exercise": "squat", "equipment": ["band"]}, "Only a custom exercise"),
        ({"exercise": "squat", "remove_aliases": ["Full Squat"]}, "Only their own aliases"),
        ({"exercise": "squat", "to": "garmin"}, "Leave out 'to'"),
        ({"exercise": "assisted dip", "starting_1rm": 40}, "no 1RM"),
        ({"exercise": "exercise_000000000000", "muscles": ["quads"]}, "No custom exercise"),
    ],
)
async def test_a_bad_change_names_its_fix_and_saves_nothing(chat, change, hint):
    assert hint in await chat.error("save_exercise", aliases=["Zorbing"], **change)
    assert await found(chat, query="zorb") == []


async def test_deleting_a_custom_exercise_keeps_its_sets_and_routines_readable(chat):
    made = await chat.call("save_exercise", exercise="Zorb Heave", muscles=["quads"], aliases=["zh"])
    await chat.call("save_exercise", exercise="squat", preferred_variant="zh")
    await log(chat, "03-16", did(made["id"], 20, 5))
    routine = await chat.call("build_routine", name="Odd", exercises=[{"exercise": "zh", "set_count": 3, "reps": 5}])
    await chat.call("delete_item", id=made["id"])
    assert await found(chat, query="zorb")
    await chat.call("delete_item", id=made["id"], dry_run=False)
    assert await found(chat, query="zorb") == []
    assert "preferred_variant" not in (await found(chat, query="squat"))[0]
    assert (await chat.call("muscle_balance"))["unplaced"] == [{"exercise": "Zorb Heave", "sets": 1}]
    assert (await chat.call("get_routine", id=routine["id"]))["exercises"][0]["exercise"] == "Zorb Heave"


async def test_one_persons_exercises_are_not_anothers(spotter, chat):
    await chat.call("save_exercise", exercise="Zorb Heave", muscles=["quads"])
    assert await found(await spotter.join(), query="zorb") == []
