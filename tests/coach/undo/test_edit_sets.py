import pytest

from tests.coach.lifting import did, import_lifts, log, ramp, verdicts
from tests.coach.publishing.builders import edit_gym
from tests.coach.undo.builders import losing_answers, undo
from tests.standins import fitbod

pytestmark = pytest.mark.anyio

BENCH = ramp("Bench Press", (60, 8), (80, 5), (82.5, 5), (85, 5), (70, 10))


def row(number, exercise="bench press", **changes):
    return {"exercise": exercise, "set": number, **changes}


async def edit(chat, id, *rows, **more):
    return await chat.call("log_workout", id=id, edit_sets=list(rows), **more)


async def stored(chat, id):
    return await chat.call("get_workout", id=id)


async def sets_of(chat, id):
    exercises = (await stored(chat, id))["exercises"]
    return [[(each.get("weight"), each.get("reps")) for each in lift["sets"]] for lift in exercises]


async def on(chat, day):
    [workout] = (await chat.call("list_workouts", start_date=day, end_date=day))["workouts"]
    return workout["id"]


async def test_one_set_is_changed_and_another_deleted(chat):
    id = (await log(chat, "03-17", BENCH, did("Squat", 100, 5)))["id"]
    answer = await edit(chat, id, row(3, reps=4), row(5, delete=True))
    assert await sets_of(chat, id) == [[(60, 8), (80, 5), (82.5, 4), (85, 5)], [(100, 5)]]
    assert answer["workout"]["exercises"] == (await stored(chat, id))["exercises"]
    assert answer["workout"]["tonnage"] == 480 + 400 + 330 + 425 + 500


async def test_positions_are_those_before_the_call_in_any_order_of_rows(chat):
    id = (await log(chat, "03-17", BENCH))["id"]
    added = [row(7, weight=40, reps=20), row(6, weight=50, reps=12)]
    await edit(chat, id, *added, row(1, delete=True), row(2, "Barbell bench press", weight=81))
    assert await sets_of(chat, id) == [[(81, 5), (82.5, 5), (85, 5), (70, 10), (50, 12), (40, 20)]]


async def test_a_set_that_is_added_to_a_weighted_exercise_must_say_its_weight(chat):
    id = (await log(chat, "03-17", BENCH, did("Pull-up", None, 8)))["id"]
    [found] = await chat.findings("log_workout", id=id, edit_sets=[row(6, reps=5)])
    assert (found["code"], found["fix"]) == ("unclear_sets", "Give its weight, or 0 for none.")
    await edit(chat, id, row(6, weight=0, reps=5), row(2, "pull-up", reps=6))
    assert [each[-1] for each in await sets_of(chat, id)] == [(None, 5), (None, 6)]


async def test_what_a_row_leaves_out_stays_to_the_last_digit(spotter):
    chat = await spotter.join(units="imperial")
    sets = [{"weight": 45, "reps": 10, "warmup": True}, {"weight": 225, "reps": 5, "rpe": 8, "kind": "amrap"}]
    id = (await log(chat, "03-17", {"exercise": "squat", "sets": sets, "notes": "Belt"}))["id"]
    await edit(chat, id, row(2, "squat", reps=6), row(1, "squat", weight=20, warmup=False), weight_unit="kg")
    [lift] = (await stored(chat, id))["exercises"]
    assert lift == {
        "exercise": "squat",
        "sets": [{"weight": 44.09, "reps": 10}, sets[1] | {"reps": 6}],
        "notes": "Belt",
    }


async def test_an_exercise_done_twice_is_counted_through_and_goes_with_its_last_set(chat):
    id = (await log(chat, "03-17", did("Bench Press", 80, 5, 2), did("Dip", 0, 9), did("Bench Press", 60, 12)))["id"]
    answer = await edit(chat, id, row(3, reps=11), row(1, "dips", delete=True))
    assert await sets_of(chat, id) == [[(80, 5), (80, 5)], [(60, 11)]]
    assert answer["removed_exercises"] == ["Dip"]


async def test_every_fault_is_told_at_once_and_nothing_is_saved(chat):
    id = (await log(chat, "03-17", BENCH))["id"]
    before = await stored(chat, id)
    rows = [
        *(row(1, reps=7), row(8, reps=4), row(0, reps=4), row(6, delete=True), row(1, "deadlift", reps=4)),
        *(row(1, reps=6), row(2), row(3, delete=True, reps=2), row(6, weight=50), row(4, weight=8500)),
    ]
    found = await chat.findings("log_workout", id=id, edit_sets=rows, distance=90_000)
    codes = [*["unknown_set"] * 4, *["unclear_sets"] * 4, "impossible_value"]
    assert [(each["item"], each["code"]) for each in found] == [
        ("distance", "impossible_value"),
        *((f"edit_sets[{place}]", code) for place, code in enumerate(codes, 1)),
    ]
    assert all(each["fix"] for each in found)
    assert "1: 60 kg × 8; 2: 80 kg × 5" in found[1]["message"]
    assert "Bench Press (5 sets)" in found[4]["message"]
    assert await stored(chat, id) == before


async def test_it_needs_an_id_and_leaves_deleting_a_workout_to_delete_item(chat):
    id, rows = (await log(chat, "03-17", did("Bench Press", 80, 5)))["id"], [row(1, delete=True)]
    assert "give its id" in await chat.error("log_workout", edit_sets=rows)
    assert "leave out exercises" in await chat.error("log_workout", id=id, edit_sets=rows, exercises=[BENCH])
    assert "alone" in await chat.error("log_workout", id=id, edit_sets=rows, split=True)
    assert "delete_item" in await chat.error("log_workout", id=id, edit_sets=rows)


async def test_a_preview_changes_nothing_and_a_retry_deletes_no_second_set(chat):
    id = (await log(chat, "03-17", BENCH))["id"]
    preview = await edit(chat, id, row(2, delete=True), dry_run=True)
    assert (preview["status"], preview["id"], preview["workout"]["working_sets"]) == ("dry_run", id, 4)
    assert [(await edit(chat, id, row(2, delete=True)))["status"] for _ in range(2)] == ["saved", "repeated"]
    assert await sets_of(chat, id) == [[(60, 8), (82.5, 5), (85, 5), (70, 10)]]
    await undo(chat)
    assert (await edit(chat, id, row(2, delete=True)))["status"] == "saved"


async def test_a_confirmed_set_counts_until_it_changes_or_is_withdrawn(chat):
    await import_lifts(chat, {ago: [did("Deadlift", 100, 5)] for ago in (9, 6, 3)})
    logged = await log(chat, "03-17", ramp("Deadlift", (100, 5), (225, 1)))
    id, doubted = logged["id"], [("warn", "implausible_set")]
    assert verdicts(logged["findings"]) == doubted
    confirmed = await edit(chat, id, row(2, "deadlift", confirmed=True))
    assert "findings" not in confirmed
    assert "225" in str(confirmed["records"])
    assert "findings" not in await edit(chat, id, row(1, "deadlift", delete=True))
    for change in ({"weight": 250}, {"confirmed": False}):
        assert verdicts((await edit(chat, id, row(1, "deadlift", **change)))["findings"]) == doubted
        await undo(chat)
        assert (await stored(chat, id))["exercises"][0]["sets"] == [{"weight": 225, "reps": 1}]


async def test_a_set_from_a_file_or_fitbod_stays_corrected(world):
    account = world.fitbod.add_account()
    account.add(fitbod.workout("2026-03-10T18:00:00Z", fitbod.lift("Back Squat", *[fitbod.did(100, 5)] * 2)))
    chat = await world.join(fitbod=account)
    await import_lifts(chat, {2: [did("Back Squat", 100, 5, 2)]})
    ids = [await on(chat, day) for day in ("2026-03-10", "2026-03-16")]
    for id in ids:
        await edit(chat, id, row(2, "back squat", reps=3))
    await chat.call("sync_sources", full=True)
    await import_lifts(chat, {2: [did("Back Squat", 100, 5, 2)]})
    assert [await sets_of(chat, id) for id in ids] == [[[(100, 5), (100, 3)]]] * 2


@pytest.fixture
async def lifter(world, gym):
    chat = await world.join()
    await chat.connect_opengym(gym.code())
    return chat


def rows_in(gym):
    return gym.state()["workouts"][1]["entries"][0]["sets"]


async def test_a_set_is_changed_in_opengym_and_confirming_sends_nothing(lifter, gym):
    id = await on(lifter, "2026-03-12")
    await edit(lifter, id, row(2, reps=4))
    assert [(each["w"], each["r"]) for each in rows_in(gym)] == [(62.5, 5), (62.5, 4)]
    state = gym.state()
    await edit(lifter, id, row(1, confirmed=True))
    assert gym.state() == state


async def test_a_retry_after_opengym_lost_its_answer_deletes_no_second_set(lifter, gym):
    id = (await log(lifter, "03-17", BENCH))["id"]
    with losing_answers(gym):
        await lifter.error("log_workout", id=id, edit_sets=[row(2, delete=True)])
    assert ("warn", "already_there") in verdicts((await edit(lifter, id, row(2, delete=True)))["findings"])
    assert (await edit(lifter, id, row(2, delete=True)))["status"] == "repeated"
    assert await sets_of(lifter, id) == [[(60, 8), (82.5, 5), (85, 5), (70, 10)]]


async def test_uneven_sides_outlast_an_edit_of_another_set_and_return_with_an_undo(lifter, gym):
    def sided(left, right):
        sides = {side: {"w": 20, "r": reps, "done": True} for side, reps in zip("LR", (left, right), strict=True)}
        return {"w": 20, "r": left + right, "done": True, "sides": sides}

    def one_arm_at_a_time(state):
        entry = state["workouts"][1]["entries"][0]
        entry.update(sets=[sided(10, 10), sided(10, 8), sided(9, 6)], target=entry["target"] | {"side": True})

    edit_gym(gym, one_arm_at_a_time)
    await lifter.call("sync_sources")
    id = await on(lifter, "2026-03-12")
    answer = await edit(lifter, id, row(1, delete=True), row(3, reps=7))
    assert rows_in(gym) == [sided(10, 8), sided(7, 7)]
    assert answer["workout"]["tonnage"] == 20 * 32
    await undo(lifter)
    assert rows_in(gym) == [sided(10, 10), sided(10, 8), sided(9, 6)]
