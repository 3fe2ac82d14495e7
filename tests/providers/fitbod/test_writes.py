from copy import deepcopy

import pytest
from starlette.responses import Response

from app.engine import connections
from tests.standins.fitbod import WORKOUTS, circuit, did, lift, workout
from tests.web.client import visiting


def exercise(name, *sets, **more):
    return {"exercise": name, "sets": [{"weight": weight, "reps": reps} for weight, reps in sets], **more}


LEGS = {
    "to": "fitbod", "date": "2026-03-17", "start_time": "18:00", "name": "Legs", "duration_min": 45,
    "exercises": [exercise("back squat", (100, 5), (100, 4)), exercise("bench press", (60, 8))],
}  # fmt: skip
UNTIMED = {key: each for key, each in LEGS.items() if key != "start_time"}


async def synced(chat):
    await chat.call("sync_sources", full=True)
    return (await chat.call("list_workouts"))["workouts"]


async def sets_of(chat, id):
    shown = (await chat.call("get_workout", id=id))["exercises"]
    return [(each["exercise"], [(one["weight"], one["reps"]) for one in each["sets"]]) for each in shown]


@pytest.fixture
async def logged(account, lifter):
    """The key and the id of a workout from the app, with fields that Spotter does not model."""
    squat = lift("Back Squat", did(100, 5, _id="a", restTime=90), did(100, 5, _id="b"), id="squat", mystery=1)
    row = lift("Dumbbell Row", did(30, 10, _id="c"), id="row")
    key = account.add(workout("2026-03-16T17:00:00Z", squat, row, block_id=4))
    return key, (await synced(lifter))[0]["id"]


async def test_writes_are_off_until_the_page_allows_them(world, account):
    async with visiting(world.spotter) as visitor:
        await visitor.pair()
        assert "Allow writes" not in (await visitor.open("/connect/fitbod")).text
        await visitor.chat.connect_fitbod(account.email, account.password)
        assert "untried on a live account" in (await visitor.open("/connect/fitbod"))["writes"]
        assert "/connect/fitbod" in await visitor.chat.error("log_workout", **LEGS, dry_run=False)
        assert "is on" in (await visitor.send("/connect/fitbod/writes"))["writes"]
        assert (await visitor.chat.call("log_workout", **LEGS))["status"] == "dry_run"
        assert "is off" in (await visitor.send("/connect/fitbod/writes"))["writes"]
        assert "are off" in await visitor.chat.error("log_workout", **LEGS)
    assert world.fitbod.writes == []


async def test_edits_and_equipment_need_the_permission_too(world, lifter, logged):
    assert "are off" in await lifter.error("log_workout", id=logged[1], name="X", to="fitbod", dry_run=False)
    assert "are off" in await lifter.error("save_gym", add=["band"], to="fitbod", dry_run=False)
    assert world.fitbod.writes == []


async def test_the_permission_does_not_pass_to_another_account(world, writer):
    other = world.fitbod.add_account("bo@example.com")
    proved = await world.spotter.services.connectors["fitbod"].api.sign_in(other.email, other.password)
    await connections.connect(await writer.person(), "fitbod", proved, replacing=True)
    assert "are off" in await writer.error("log_workout", **LEGS)


async def test_a_dry_run_is_the_default_and_shows_what_would_be_sent(world, writer):
    answer = await writer.call("log_workout", **LEGS)
    assert (answer["status"], world.fitbod.writes, await synced(writer)) == ("dry_run", [], [])
    await writer.call("log_workout", **LEGS, dry_run=False)
    [sent] = world.fitbod.writes
    assert {each["path"]: each["to"] for each in answer["changes"]} == sent.body["data"]["attributes"]


async def test_a_logged_workout_has_fitbods_ids_and_counts_once(world, account, writer):
    answer = await writer.call("log_workout", **LEGS, rpe=8, dry_run=False)
    [saved] = account.workouts.values()
    assert (saved["date_performed"], saved["workout_duration"]) == ("2026-03-17T18:00:00+00:00", 2700)
    assert [(each["exercise_id"], each["exercise_external_resource_id"]) for each in saved["exercise_sets"]] == [
        (11, 12),
        (12, 13),
    ]
    assert (await writer.call("log_workout", **LEGS, rpe=8, dry_run=False))["status"] == "repeated"
    [listed] = await synced(writer)
    assert (listed["id"], listed["sources"], listed["rpe"], listed["tonnage"]) == (answer["id"], ["fitbod"], 8, 1380)
    world.clock.advance(hours=2)
    assert (await writer.call("log_workout", **LEGS, dry_run=False))["findings"][0]["code"] == "already_there"
    assert len(world.fitbod.writes) == 1


async def test_a_start_that_was_not_given_stays_unknown_here(writer):
    answer = await writer.call("log_workout", **UNTIMED, dry_run=False)
    assert [each["code"] for each in answer["findings"]] == ["start_time_chosen"]
    [listed] = await synced(writer)
    assert (listed["date"], listed.get("start_time")) == ("2026-03-17", None)


@pytest.mark.parametrize("entry", [LEGS, UNTIMED, UNTIMED | {"date": "2026-03-18"}])
async def test_after_an_unknown_outcome_it_looks_before_sending_again(world, writer, entry):
    world.fitbod.after_write = lambda call: Response(status_code=502)
    assert "may have been saved" in await writer.error("log_workout", **entry, dry_run=False)
    world.clock.advance(minutes=20)
    assert (await writer.call("log_workout", **entry, dry_run=False))["status"] == "saved"
    assert (len(world.fitbod.writes), len(await synced(writer))) == (1, 1)


@pytest.mark.parametrize(
    ("tool", "entry", "read"),
    [("log_workout", LEGS, WORKOUTS), ("save_gym", {"add": ["barbell"], "to": "fitbod"}, "/api/v3/gyms")],
)
async def test_a_write_that_cannot_be_read_back_is_not_reported_as_unsent(world, account, writer, tool, entry, read):
    account.add_gym("Home", "Dumbbells")
    world.fitbod.after_write = lambda call: world.fitbod.fail(read)
    assert "could not be read back" in await writer.error(tool, **entry, dry_run=False)
    world.fitbod.fail(read, times=0)
    assert (await writer.call(tool, **entry, dry_run=False))["status"] == "saved"
    assert len(world.fitbod.writes) == 1


@pytest.mark.parametrize("start_time", ["23:00", "11:45"])
async def test_a_workout_that_is_not_over_is_not_sent(world, writer, start_time):
    today = LEGS | {"date": "2026-03-18", "start_time": start_time}
    assert "not over yet: it is 12:00" in await writer.error("log_workout", **today, dry_run=False)
    assert world.fitbod.writes == []


async def test_a_write_that_was_lost_is_sent_again(world, account, writer):
    world.fitbod.intercept = lambda call: Response(status_code=500) if call.body.get("data") else None
    await writer.error("log_workout", **LEGS, dry_run=False)
    world.fitbod.intercept = lambda call: None
    await writer.call("log_workout", **LEGS, dry_run=False)
    assert len(account.workouts) == 1


@pytest.mark.parametrize("entry", [LEGS, UNTIMED])
async def test_a_copy_that_reads_back_different_is_reported_and_not_sent_again(world, account, writer, entry):
    world.fitbod.after_write = lambda call: account.edit(next(iter(account.workouts)), exercise_sets=[])
    assert "different in: sets" in await writer.error("log_workout", **entry, dry_run=False)
    assert "nothing was sent" in await writer.error("log_workout", **entry, dry_run=False)
    assert len(world.fitbod.writes) == 1


async def test_a_refusal_by_fitbod_stores_nothing(world, writer):
    world.fitbod.intercept = lambda call: (
        Response(status_code=422) if (call.method, call.path) == ("POST", WORKOUTS) else None
    )
    assert "HTTP 422" in await writer.error("log_workout", **LEGS, dry_run=False)
    assert await synced(writer) == []


async def test_an_exercise_that_fitbod_lacks_is_never_guessed(world, writer):
    [finding] = await writer.findings(
        "log_workout", **LEGS | {"exercises": [exercise("front squat", (60, 5))]}, dry_run=False
    )
    assert (finding["code"], "Back Squat" in finding["message"], world.fitbod.writes) == ("unknown_exercise", True, [])


async def test_what_fitbod_cannot_take_is_named(writer):
    paired = [exercise("deadlift", (100, 5), superset="A"), exercise("pull up", (5, 5), superset="A")]
    answer = await writer.call("log_workout", **LEGS | {"exercises": paired})
    assert [(each["code"], each["item"]) for each in answer["findings"]] == [("not_kept", "supersets")]


@pytest.mark.parametrize("merges", [False, True])
async def test_an_edit_keeps_ids_and_unknown_fields_whether_fitbod_merges_or_replaces(
    world, account, writer, logged, merges
):
    key, id = logged
    world.fitbod.merges_edits = merges
    edit = {"id": id, "to": "fitbod", "exercises": [exercise("Deadlift", (140, 3)), exercise("Back Squat", (105, 5))]}
    assert ((await writer.call("log_workout", **edit))["status"], world.fitbod.writes) == ("dry_run", [])
    await writer.call("log_workout", **edit, dry_run=False)
    squat = account.workouts[key]["exercise_sets"][0]
    assert (account.workouts[key]["block_id"], squat["id"], squat["mystery"]) == (4, "squat", 1)
    assert squat["set_breakdown"]["individual_sets"][0] == did(105, 5, _id="a", restTime=90)
    assert [each["id"] for each in await synced(writer)] == [id]
    assert await sets_of(writer, id) == [("Deadlift", [(140, 3)]), ("Back Squat", [(105, 5)])]


async def test_an_edit_stays_inside_a_circuit(account, writer):
    key = account.add(
        workout("2026-03-16T17:00:00Z", circuit(lift("Deadlift", did(100, 5)), lift("Pull Up", did(5, 5))))
    )
    [listed] = await synced(writer)
    paired = [exercise("Deadlift", (110, 5), superset="1"), exercise("Pull Up", (5, 5), superset="1")]
    answer = await writer.call("log_workout", id=listed["id"], exercises=paired, to="fitbod", dry_run=False)
    assert ("findings" in answer, account.workouts[key]["exercise_sets"]) == (False, [])
    assert (await sets_of(writer, listed["id"]))[0] == ("Deadlift", [(110, 5)])


async def test_an_edit_can_move_a_workout(account, writer, logged):
    await writer.call("log_workout", id=logged[1], date="2026-02-02", to="fitbod", dry_run=False)
    assert account.workouts[logged[0]]["date_performed"] == "2026-02-02T17:00:00+00:00"
    assert [each["date"] for each in await synced(writer)] == ["2026-02-02"]


async def test_an_edit_does_not_overwrite_sets_changed_in_the_app(world, account, writer, logged):
    account.edit(logged[0], exercise_sets=[lift("Plank", did(seconds=60))])
    edit = {"id": logged[1], "to": "fitbod", "exercises": [exercise("Back Squat", (105, 5))], "dry_run": False}
    assert "changed in Fitbod" in await writer.error("log_workout", **edit)
    assert world.fitbod.writes == []


async def test_correcting_or_deleting_without_naming_fitbod_leaves_it_alone(account, writer, logged):
    before = deepcopy(account.workouts)
    assert (await writer.call("log_workout", id=logged[1], name="Mine"))["workout"]["name"] == "Mine"
    answer = await writer.call("delete_item", id=logged[1], dry_run=False)
    assert (answer["hidden"], "not built" in answer["note"], account.workouts) == (["fitbod"], True, before)


async def test_equipment_is_added_by_relationship_and_once(world, account, writer):
    gym, kettlebells = account.add_gym("Home", "Dumbbells"), world.fitbod.row_named("equipment", "Kettlebells")
    entry = {"name": "Home", "add": ["kb", "dumbbells"], "to": "fitbod"}
    assert ((await writer.call("save_gym", **entry))["status"], world.fitbod.writes) == ("dry_run", [])
    assert (await writer.call("save_gym", **entry, dry_run=False))["gym"]["equipment"] == ["dumbbells", "kettlebell"]
    assert (await writer.call("save_gym", **entry, dry_run=False))["findings"][0]["code"] == "already_there"
    [sent] = world.fitbod.writes
    assert sent.body["data"]["relationships"] == {
        "gym": {"data": {"type": "gyms", "id": gym["id"]}},
        "equipment": {"data": {"type": "equipment", "id": kettlebells}},
    }


async def test_equipment_that_stops_half_way_says_what_is_lacking(world, account, writer):
    account.add_gym("Home", "Dumbbells")
    world.fitbod.row_named("equipment", "TRX")
    entry = {"add": ["barbell", "TRX"], "to": "fitbod", "dry_run": False}
    world.fitbod.after_write = lambda call: Response(status_code=502)
    answer = await writer.call("save_gym", **entry)
    assert (answer["status"], [each["item"] for each in answer["findings"]]) == ("partial", ["TRX"])
    assert (await writer.call("save_gym", **entry))["status"] == "saved"
    assert len(account.lists["gym_equipment"]) == 3


async def test_unclear_equipment_refuses_the_whole_request(world, account, writer):
    account.add_gym("Home", "Dumbbells")
    world.fitbod.row_named("equipment", "Loop Bands"), world.fitbod.row_named("equipment", "Handle Bands")
    [finding] = await writer.findings("save_gym", add=["barbell", "band"], to="fitbod", dry_run=False)
    assert ("Loop Bands, Handle Bands" in finding["message"], world.fitbod.writes) == (True, [])


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("build_routine", {"name": "A", "exercises": [{"exercise": "back squat", "set_count": 3, "reps": 5}]}),
        ("save_gym", {"name": "Home", "remove": ["band"]}),
        ("log_bodyweight", {"weight": 80}),
        ("save_exercise", {"exercise": "back squat", "rating": "like"}),
        ("save_injury", {"region": "knee", "severity": "mild"}),
        ("generate_workout", {}),
    ],
)
async def test_a_write_that_is_not_on_record_says_so_and_what_serves_instead(writer, tool, arguments):
    error = await writer.error(tool, **arguments, to="fitbod")
    assert "not built" in error
    assert "Leave out 'to'" in error or 'to="spotter"' in error
