from tests.coach.planning.builders import lifting, plan, sets
from tests.coach.publishing.builders import our_routines, publish, states

BENCH = "barbell bench press"
WAVE = [
    sets(BENCH, 1, 40) | {"notes": "Pause"},
    sets(BENCH, 1, 50) | {"amrap": True, "rpe": 9, "warmup_sets": 1, "notes": "Pause"},
    sets(BENCH, 5, 30, reps=10) | {"rpe": 7.5},
]
SLOTS = [(1, 5, 40, "Pause"), (1, 5, 50, "[5+ reps, RPE 9] Pause"), (5, 10, 30, "[RPE 7.5]")]


def slots(routine):
    return [(each["sets"], each["reps"], each["weight"], each.get("note")) for each in routine["ex"]]


async def test_on_the_watch_an_amrap_set_ends_on_the_lap_button_and_its_warm_up_does_not(chat):
    last = sets("lat pulldown", 1, 40, reps=15) | {"reps_max": 25, "amrap": True, "notes": "Slowly"}
    await plan(chat, lifting(1, *WAVE[:2], WAVE[2] | {"notes": "Fast"}, last))
    [row] = (await chat.call("publish_plan"))["workouts"]
    assert [line.strip() for line in row["reads"] if " kg" in line] == [
        "work: BARBELL_BENCH_PRESS, 5 reps, 40 kg (Barbell Bench Press. Pause)",
        "warmup: BARBELL_BENCH_PRESS, 6 reps, 30 kg (Barbell Bench Press. Pause)",
        "work: BARBELL_BENCH_PRESS, until the lap button, 50 kg (Barbell Bench Press, 5+ reps, RPE 9. Pause)",
        "work: BARBELL_BENCH_PRESS, 10 reps, 30 kg (Barbell Bench Press, RPE 7.5. Fast)",
        "work: LAT_PULLDOWN, until the lap button, 40 kg (Lat Pulldown, 15+ reps, aim for 25. Slowly)",
    ]
    assert states(await publish(chat)) == [("19", "garmin", "published")]


async def test_in_opengym_each_entry_is_a_slot_and_reads_back_as_planned(lifter, gym):
    await lifter.call("update_athlete", publish_to=["opengym"])
    await plan(lifter, lifting(1, *WAVE))
    await publish(lifter)
    [routine] = our_routines(gym)
    assert slots(routine) == SLOTS
    shown = (await lifter.call("preview_session", id=routine["name"]))["exercises"]
    for given, read in zip(WAVE, shown, strict=True):
        assert read.items() >= (given | {"exercise": "Barbell Bench Press"}).items()
    await plan(lifter, lifting(1, WAVE[0], WAVE[1] | {"amrap": False}, WAVE[2]))
    await publish(lifter)
    assert slots(our_routines(gym)[0])[1] == (1, 5, 50, "[RPE 9] Pause")


async def test_editing_an_opengym_routine_changes_only_that_part_of_a_note(lifter, gym):
    id = (await lifter.call("build_routine", name="Wave", exercises=WAVE, to="opengym", dry_run=False))["id"]
    await lifter.call("build_routine", id=id, only="2", exercises=[{"exercise": BENCH, "notes": "Touch and go"}])
    await lifter.call("build_routine", id=id, only="3", exercises=[{"exercise": BENCH, "rpe": 0}])
    assert slots(gym.state()["routines"][-1]) == [
        SLOTS[0],
        (1, 5, 50, "[5+ reps, RPE 9] Touch and go"),
        (5, 10, 30, None),
    ]


async def test_notes_that_leave_no_room_for_the_effort_are_not_cut(lifter):
    long = WAVE[1] | {"notes": "x" * 490}
    assert "by 7 characters" in await lifter.error("build_routine", name="Wave", exercises=[long], to="opengym")
    await plan(lifter, lifting(1, long))
    [row] = [each for each in (await lifter.call("publish_plan"))["workouts"] if each["to"] == "opengym"]
    assert (row["state"], "by 7 characters" in row["note"]) == ("unsupported", True)


async def test_fitbod_takes_no_routine_and_says_so(world):
    chat = await world.join(fitbod=world.fitbod.add_account())
    assert "Fitbod" in await chat.error("build_routine", name="Wave", exercises=WAVE, to="fitbod")
    saved = await chat.call("build_routine", name="Wave", exercises=WAVE)
    assert (await chat.call("preview_session", id=saved["id"]))["exercises"][1]["amrap"]
