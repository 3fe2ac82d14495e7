from functools import partial

from pytest import approx

from app.records import fitness, recordings
from app.training.endurance.fitness import DeviceFitness, TrainingStatus
from app.training.workouts import Lift, Recording, Set
from tests.training.load.workouts import TODAY, ago


async def recorded(chat, days_ago, source="garmin", sport="running", **measures):
    made = [Recording(source=source, key=f"{sport}{each}", sport=sport, day=ago(each), **measures) for each in days_ago]
    await (await chat.person()).store.change(partial(recordings.store, source=source, recordings=made))


async def test_without_workouts_load_is_unknown_and_not_zero(chat):
    answer = await chat.call("get_training_load")
    assert answer.keys() == {"units", "date", "note"}
    assert "unknown" in answer["note"]


async def test_workouts_without_a_device_load_still_build_fitness(chat):
    await recorded(chat, range(42), duration_s=105 * 60)
    answer = await chat.call("get_training_load")
    assert (answer["fitness"], answer["fatigue"]) == approx((63.65, 99.85), abs=0.06)
    assert (answer["last_28_days"]["estimated_percent"], answer["last_28_days"]["confidence"]) == (100, "low")


async def test_a_week_off_is_no_cue_to_push(chat):
    await recorded(chat, range(7, 70, 2), duration_s=3600, rpe=5)
    answer = await chat.call("get_training_load")
    assert (answer["acute_chronic"]["ratio"], answer["acute_chronic"]["band"]) == (0, "low")
    assert "no reason to push" in answer["acute_chronic"]["note"]
    assert f"Nothing is recorded since {ago(7)}" in answer["note"]


async def test_nor_is_a_week_off_one_sport_while_another_makes_up_the_load(chat):
    await recorded(chat, range(7, 70), duration_s=3600, rpe=5)
    await recorded(chat, range(7), sport="cycling", duration_s=3600, rpe=5)
    answer = await chat.call("get_training_load")
    assert answer["acute_chronic"]["band"] == "steady"
    assert "no reason to push" in answer["by_sport"]["running"]["acute_chronic"]["note"]


async def test_a_file_of_sets_alone_gives_an_estimate(chat):
    await recorded(chat, [1], "import", "strength", lifts=(Lift(name="Squat", sets=(Set(reps=5),) * 21),))
    answer = await chat.call("get_training_load")
    assert (answer["last_28_days"]["lifting"], answer["provisional"]) == (62.5, True)
    assert "acute_chronic" not in answer


async def test_each_sport_has_its_own_ratio_and_the_total_shows_its_parts(chat):
    await recorded(chat, range(0, 56, 7), "fitbod", "strength", duration_s=3600, rpe=7)
    await recorded(chat, [1, 2, 30], duration_s=1800, distance_m=5000, rpe=7)
    answer = await chat.call("get_training_load")
    assert {sport: each["acute_chronic"]["ratio"] for sport, each in answer["by_sport"].items()} == {
        "running": 4,
        "strength": 1,
    }
    assert [answer["last_28_days"][name] for name in ("points", "lifting", "other_sports")] == [500, 400, 100]
    running = await chat.call("get_training_load", sport="jog")
    assert (running["points_7_days"], list(running["by_sport"])) == (100, ["running"])


async def test_an_earlier_date_sees_nothing_later_and_weeks_begin_on_the_persons_weekday(spotter):
    chat = await spotter.join(week_start="sunday")
    await recorded(chat, [0, 9, 11], duration_s=3600, rpe=7)
    answer = await chat.call("get_training_load", end_date=str(ago(4)))
    assert [(each["start_date"], each["points"]) for each in answer["weeks"]] == [
        ("2026-03-08", 100),
        ("2026-03-01", 100),
    ]
    assert answer["by_sport"]["running"]["capacity"]["latest"]["date"] == str(ago(9))


async def test_a_deleted_misrecording_stops_counting_as_capacity(spotter):
    chat = await spotter.join(units="imperial")
    await chat.call("log_workout", sport="running", date=str(ago(3)), distance=5, duration_min=45)
    wrong = await chat.call("log_workout", sport="running", distance=22, duration_min=200)
    await chat.call("delete_item", id=wrong["id"], dry_run=False)
    capacity = (await chat.call("get_training_load"))["by_sport"]["running"]["capacity"]
    assert (capacity["longest_30_days"], capacity["median_pace"]) == ({"duration_min": 45, "distance": 5}, "9:00/mi")


async def test_garmins_load_stands_apart_and_workouts_of_unknown_length_are_counted(chat):
    said = DeviceFitness(status=TrainingStatus(day=TODAY, acute_load=420))
    await (await chat.person()).store.change(partial(fitness.store, source="garmin", fitness=said))
    await recorded(chat, [0], sport="tennis", device_load=300)
    answer = await chat.call("get_training_load")
    assert answer["garmin"]["acute_load"] == 420
    assert "fitness" not in answer
    assert "no points (1)" in answer["note"]
