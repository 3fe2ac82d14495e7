from tests.coach.planning.builders import codes, on, plan
from tests.coach.programs.lifter import BENCH, ROW, SQUAT, WENDLER, did, lift, log, planned, start_stronglifts
from tests.coach.publishing.builders import our_routines, publish, states
from tests.coach.undo.builders import latest, undo


def on_the_watch(library):
    """Each workout's working steps, as Garmin holds them."""

    def work(steps, times=1):
        for step in steps:
            if "workoutSteps" in step:
                yield from work(step["workoutSteps"], step["numberOfIterations"])
            elif step["stepType"]["stepTypeKey"] == "interval":
                ends_on_reps = step["endCondition"]["conditionTypeKey"] == "reps"
                yield from [(step["endConditionValue"] if ends_on_reps else "lap", step["weightValue"])] * times

    return [list(work(each["workoutSegments"][0]["workoutSteps"])) for each in library.workouts.values()]


def in_the_app(gym):
    return [[(each["sets"], each["reps"], each["weight"]) for each in routine["ex"]] for routine in our_routines(gym)]


async def published(chat):
    return [each.get("published") for each in (await chat.call("get_week_plan"))["workouts"]]


async def test_a_program_day_reaches_the_watch_and_the_gym_app(lifter, library, gym):
    await log(lifter, -3, did(SQUAT, 130), to="spotter")
    await lifter.call("save_program", days=WENDLER["days"][3:], schemes=WENDLER["schemes"], lifts=[lift(SQUAT, 142.5)])
    await plan(lifter, planned(1, "Squat"))
    assert states(await publish(lifter)) == [("19", "garmin", "published"), ("19", "opengym", "published")]
    assert library.calendar() == [(on(1), "Squat")]
    assert on_the_watch(library)[0][:8] == [(5, 92.5), (5, 107.5), ("lap", 120), *[(10, 70)] * 5]
    assert in_the_app(gym)[0][:4] == [(1, 5, 92.5), (1, 5, 107.5), (1, 5, 120), (5, 10, 70)]
    assert our_routines(gym)[0]["ex"][2]["note"] == "[5+ reps]"
    assert {state for *_, state in states(await publish(lifter))} == {"unchanged"}


async def test_a_miss_dates_the_later_copies_and_a_hit_does_not(lifter, gym):
    await start_stronglifts(lifter)
    await plan(lifter, planned(0), planned(2))
    await publish(lifter)
    before = await published(lifter)
    id = await log(lifter, 0, did(SQUAT, 80), did(BENCH, 55), did(ROW, 50), to="spotter")
    assert await published(lifter) == before
    await log(lifter, 0, did(SQUAT, 80, 5, 5, 5, 5, 4), did(BENCH, 55), did(ROW, 50), id=id)
    assert await published(lifter) == [before[0], {"garmin": "out_of_date", "opengym": "out_of_date"}]
    await publish(lifter)
    assert (await published(lifter), in_the_app(gym)[1][0]) == (before, (5, 5, 80))


async def test_a_later_injury_withdraws_the_day_and_what_is_left_can_be_published(lifter, library, gym):
    await start_stronglifts(lifter)
    await plan(lifter, planned(1))
    await publish(lifter)
    answer = await lifter.call("save_injury", region="knee", side="left", severity="moderate")
    assert [(each["date"], each["to"]) for each in answer["withdrawn"]] == [(on(1), "garmin"), (on(1), "opengym")]
    assert (library.workouts, our_routines(gym)) == ({}, [])
    await publish(lifter)
    assert (on_the_watch(library), in_the_app(gym)) == ([[(5, 55)] * 5 + [(5, 50)] * 5], [[(5, 5, 55), (5, 5, 50)]])


async def test_an_undo_warns_only_of_a_copy_that_differs_from_the_day_it_brings_back(lifter):
    await start_stronglifts(lifter)
    await plan(lifter, planned(1))
    await publish(lifter)
    await plan(lifter, planned(1, "B"))
    assert "still_published" not in codes(await undo(lifter))
    await plan(lifter, planned(1, "B"))
    change = await latest(lifter)
    await publish(lifter)
    assert "still_published" in codes(await lifter.call("undo_change", id=change["id"]))
