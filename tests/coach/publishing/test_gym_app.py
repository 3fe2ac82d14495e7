import pytest

from tests.coach.planning.builders import lifting, on, plan, sets
from tests.coach.publishing.builders import bench, edit_gym, our_routines, publish, run, states
from tests.standins.opengym import profile


@pytest.fixture
async def lifter(lifter):
    await lifter.call("update_athlete", publish_to=["opengym"])
    return lifter


async def test_a_lifting_day_is_a_routine_on_that_date_and_withdrawing_leaves_no_trace(lifter, gym):
    theirs = [each["id"] for each in gym.state()["routines"]], dict(gym.state()["week"])
    await plan(lifter, run(1), lifting(2, sets("barbell bench press", 3, 50, reps=8) | {"reps_max": 10}))
    [row] = (await lifter.call("publish_plan"))["workouts"]
    assert row["reads"][1:] == ["Barbell Bench Press: 3 sets of 8-10, 50 kg"]
    assert states(await publish(lifter)) == [("20", "opengym", "published")]
    [routine] = our_routines(gym)
    [slot] = routine["ex"]
    assert gym.state()["dayPlan"] == {on(2): routine["id"]}
    assert (routine["prog"], "prog" in slot, slot["id"], slot["sets"], slot["weight"]) == ("off", False, "0025", 3, 50)
    await publish(lifter, withdraw=True)
    assert ([each["id"] for each in gym.state()["routines"]], gym.state()["week"]) == theirs
    assert gym.state()["dayPlan"] == {}


@pytest.mark.parametrize("own", ["legs", "rest"])
async def test_a_date_that_the_person_set_is_left_alone(lifter, gym, own):
    edit_gym(gym, lambda state: state["dayPlan"].update({on(1): own}))
    await plan(lifter, bench(1))
    assert states(await lifter.call("publish_plan")) == [("19", "opengym", "failed")]
    assert "set_gym_schedule" in await lifter.error("publish_plan", dry_run=False)
    assert (gym.state()["dayPlan"], our_routines(gym)) == ({on(1): own}, [])


async def test_withdrawing_keeps_what_the_person_has_set_since(lifter, gym):
    await plan(lifter, bench(1), bench(3))
    await publish(lifter)
    _, adopted = (each["id"] for each in our_routines(gym))
    edit_gym(gym, lambda state: (state["dayPlan"].update({on(1): "legs"}), state["week"].update({"2": [adopted]})))
    await publish(lifter, withdraw=True)
    assert (gym.state()["dayPlan"], gym.state()["week"]["2"]) == ({on(1): "legs"}, [adopted])
    assert [each["id"] for each in our_routines(gym)] == [adopted]


async def test_a_routine_that_the_person_deleted_is_noticed(lifter, gym):
    await plan(lifter, bench(1))
    await publish(lifter)
    edit_gym(gym, lambda state: state["routines"].pop())
    assert (await publish(lifter))["workouts"][0]["note"] == "Its copy had been deleted in openGym."
    assert [each["id"] for each in our_routines(gym)] == [gym.state()["dayPlan"][on(1)]]


async def test_a_second_lifting_session_of_a_day_is_unsupported(lifter):
    await plan(lifter, bench(1), lifting(1, sets("back squat", 3, 60)))
    answer = await publish(lifter)
    assert (answer["status"], sorted(state for *_, state in states(answer))) == (
        "partial",
        ["published", "unsupported"],
    )


async def test_the_routine_that_was_followed_ties_a_workout_to_its_plan(lifter, gym, clock):
    await plan(lifter, bench(1), bench(2, 55))
    await publish(lifter)
    key = gym.state()["dayPlan"][on(2)]
    done = profile.workout("w3", 19, 55, routineIds=[key], routineId=key)
    edit_gym(gym, lambda state: state["workouts"].append(done))
    clock.advance(days=1, hours=9)
    assert [each["state"] for each in (await lifter.call("get_week_plan"))["workouts"]] == ["planned", "moved"]


async def test_old_routines_go_with_the_next_write_unless_the_person_made_them_their_own(lifter, gym, clock):
    await plan(lifter, bench(1), bench(2), bench(3), bench(5))
    await publish(lifter)
    _, renamed, adopted, recent = (each["id"] for each in our_routines(gym))
    edit_gym(gym, lambda state: state["routines"][-3].update(name=f"Mine (Spotter {on(2)})"))
    edit_gym(gym, lambda state: state["week"].update({"2": [adopted]}))
    clock.advance(days=19)
    await plan(lifter, bench(20))
    await publish(lifter)
    assert [each["id"] for each in our_routines(gym)] == [renamed, adopted, recent, gym.state()["dayPlan"][on(20)]]
