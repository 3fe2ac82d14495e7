import pytest

from app.coach.publishing import withdrawals
from app.engine import connections
from tests.coach.planning.builders import lifting, on, plan, sets, workout
from tests.coach.publishing.builders import bench, our_routines, publish, run, states, writes
from tests.harness import Chat
from tests.web.client import visiting

ACHILLES = {"region": "achilles", "severity": "moderate"}


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("save_injury", ACHILLES), ("assess_injury", {"region": "achilles", "red_flags": ["cannot bear weight"]})],
)
async def test_a_new_injury_withdraws_what_conflicts_in_the_same_call(lifter, library, gym, tool, arguments):
    await plan(lifter, run(1), lifting(2, sets("box jump", 3, None)), bench(3))
    await publish(lifter)
    assert "withdrawn" not in await lifter.call(tool, **arguments, dry_run=True)
    answer = await lifter.call(tool, **arguments)
    assert [(each["date"], each["to"]) for each in answer["withdrawn"]] == [
        (on(1), "garmin"),
        (on(2), "garmin"),
        (on(2), "opengym"),
    ]
    assert (library.calendar(), len(library.workouts), len(our_routines(gym))) == ([(on(3), "Bench")], 1, 1)
    assert not [each for each in answer.get("routines_in_conflict", ()) if "Spotter" in each["name"]]
    again = await publish(lifter, to=["garmin"])
    assert (again["status"], [state for *_, state in states(again)]) == ("partial", ["blocked", "blocked", "unchanged"])


async def test_pain_at_a_check_in_withdraws_what_was_allowed_under_a_cap(chat, library):
    await chat.call("save_injury", region="achilles", severity="mild")
    await plan(chat, run(1, 20))
    await publish(chat)
    answer = await chat.call("check_in", pain=7, region="achilles")
    assert (len(answer["withdrawn"]), library.workouts) == (1, {})


async def test_the_part_of_a_change_that_tightens_withdraws_while_the_rest_waits(chat, library):
    await plan(chat, run(1))
    await publish(chat)
    change = {"tool": "save_injury", "arguments": ACHILLES, "reason": "It hurts."}
    await chat.call("propose_change", **change)
    assert library.workouts == {}


async def test_the_copy_is_judged_as_it_was_sent_although_the_plan_has_been_mended(chat, library):
    await plan(chat, run(1, 45))
    await publish(chat)
    library.schedule(*library.workouts, on(5))
    await plan(chat, run(1, 15), workout(2, "yoga", duration_min=20))
    await chat.call("save_injury", region="achilles", severity="mild")
    assert (library.workouts, library.entries) == ({}, {})


async def test_a_failed_withdrawal_stays_in_the_snapshot_until_it_succeeds(world, chat, library):
    await plan(chat, run(1))
    await publish(chat)
    world.garmin.fail("/workout-service/schedule")
    assert (await chat.call("save_injury", **ACHILLES))["status"] == "partial"
    chat = await world.restart(chat)
    [stuck] = (await chat.call("get_coaching_snapshot"))["not_withdrawn"]["workouts"]
    assert (stuck["date"], stuck["cause"], "HTTP 500" in stuck["problem"]) == (on(1), "blocked", True)
    world.garmin.recover()
    snapshot = await chat.call("get_coaching_snapshot")
    assert ("not_withdrawn" in snapshot, len(snapshot["withdrawn"]), library.workouts) == (False, 1, {})


async def test_a_read_only_link_is_warned_and_never_writes(world, chat):
    await plan(chat, run(1))
    await publish(chat)
    world.garmin.fail("/workout-service/schedule", times=1)
    await chat.call("save_injury", **ACHILLES)
    key = await world.spotter.services.vault.issue((await chat.person()).store, "read_link")
    before = writes(world)
    assert "not_withdrawn" in await Chat(world.spotter, key).call("get_athlete")
    assert writes(world) == before


async def test_reads_do_not_queue_up_behind_a_silent_provider(world, chat, library, monkeypatch):
    await plan(chat, run(1))
    await publish(chat)
    world.garmin.fail("/workout-service/schedule", times=1)
    await chat.call("save_injury", **ACHILLES)
    monkeypatch.setattr(withdrawals, "WAIT_SECONDS", 0)
    hold = world.garmin.hold("/calendar-service")
    assert ["not_withdrawn" in await chat.call("get_athlete") for _ in range(3)] == [True] * 3
    [settling] = world.spotter.services.withdrawing.values()
    hold.release()
    await settling
    assert library.workouts == {}


async def test_a_half_sent_workout_is_not_finished_once_an_injury_forbids_it(world, chat, library):
    await plan(chat, run(1))
    world.garmin.fail("/workout-service/schedule", times=1)
    await chat.error("publish_plan", dry_run=False)
    await chat.call("save_injury", **ACHILLES)
    assert "blocked" in await chat.error("publish_plan", dry_run=False)
    assert (library.workouts, library.entries) == ({}, {})


async def test_copies_in_an_account_that_was_replaced_are_not_looked_for_in_the_new_one(world, chat, library):
    await plan(chat, run(1))
    await publish(chat)
    other = world.garmin.add_account("bo@example.org")
    account = await world.spotter.services.connectors["garmin"].api.sign_in(other.email, other.password, "garmin.com")
    await connections.connect(await chat.person(), "garmin", account, replacing=True)
    assert "published" not in (await chat.call("get_week_plan"))["workouts"][0]
    await publish(chat)
    [stuck] = (await chat.call("save_injury", **ACHILLES))["not_withdrawn"]["workouts"]
    assert "no longer connected" in stuck["problem"]
    assert (len(library.workouts), other.library.workouts) == (1, {})


async def test_a_copy_that_is_going_anyway_does_not_take_its_neighbour_along(chat, library):
    await plan(chat, run(1, 15), run(2, 15), run(3, 15))
    await publish(chat, start_date=on(2))
    await chat.call("save_injury", region="achilles", severity="mild")
    assert library.calendar() == [(on(3), "Easy")]


async def test_an_approval_on_the_page_withdraws_too(world, member, library):
    async with visiting(world.spotter) as browser:
        chat = (await browser.pair()).chat
        await chat.connect_garmin(member.email, member.password)
        await plan(chat, run(1, 15))
        await publish(chat)
        world.garmin.fail("/workout-service/schedule")
        injury = await chat.call("save_injury", **ACHILLES)
        await chat.call("save_injury", id=injury["id"], status="resolved")
        world.garmin.recover()
        assert len(library.workouts) == 1
        assert "Approved." in (await browser.fill("/approvals")).text
    assert library.workouts == {}
