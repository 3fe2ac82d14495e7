import pytest

from tests.coach.injuries.athlete import hurt
from tests.coach.planning.builders import be_a_runner, on, plan
from tests.coach.publishing.builders import bench, publish, run, states
from tests.standins.intervals import activity


@pytest.fixture
async def chat(chat):
    await be_a_runner(chat)
    return chat


def theirs(ana, offset, **more):
    return ana.add_event({"name": "Mine", "start_date_local": f"{on(offset)}T00:00:00"} | more)


def move(event, offset):
    event["start_date_local"] = f"{on(offset)}T00:00:00"


async def test_a_week_is_published_changed_and_withdrawn_and_no_other_event_is_touched(world, ana, chat):
    theirs(ana, 1)
    theirs(ana, 2, external_id="spotter-0123456789abcdef")  # from another server
    others = ana.calendar()
    await plan(chat, run(1), bench(2))
    assert (await chat.call("publish_plan"))["status"] == "dry_run"
    assert world.intervals.writes() == []

    answer = await publish(chat)
    assert states(answer) == [("19", "intervals", "published"), ("20", "intervals", "published")]
    assert ("on the calendar" in answer["note"], "on the watch" in str(answer), "twice" in str(answer)) == (
        True,
        False,
        False,
    )
    world.intervals.requests.clear()
    assert {state for *_, state in states(await publish(chat))} == {"unchanged"}
    assert world.intervals.writes() == []

    await plan(chat, run(1, 35, "Longer"))
    await publish(chat)
    assert ana.calendar() == sorted([*others, (on(1), "Longer"), (on(2), "Bench")])
    await publish(chat, withdraw=True)
    assert ana.calendar() == others


async def test_an_injury_withdraws_a_copy_even_from_where_it_was_moved(ana, chat, clock):
    await plan(chat, run(1), run(4, name="Later"))
    await publish(chat)
    move(next(iter(ana.events.values())), 45)
    assert (await publish(chat))["workouts"][0]["note"] == f"The person moved it to {on(45)}."
    clock.advance(days=2)
    await hurt(chat)
    assert ana.calendar() == []


async def test_an_event_that_has_lost_its_mark_is_reported_and_not_deleted(ana, chat):
    await plan(chat, run(1))
    await publish(chat)
    next(iter(ana.events.values()))["external_id"] = None
    assert "lost Spotter's mark" in await chat.error("publish_plan", withdraw=True, dry_run=False)
    assert (ana.calendar(), "not_withdrawn" in await chat.call("get_athlete")) == ([(on(1), "Easy")], True)


async def test_a_deleted_copy_is_sent_again_and_a_failure_to_pass_it_on_is_told(ana, chat):
    await plan(chat, run(1))
    await publish(chat)
    ana.events.clear()
    assert "had been deleted" in (await publish(chat))["workouts"][0]["note"]
    [event] = ana.events.values()
    event["push_errors"] = [{"message": "Token expired"}]
    assert "could not pass it on" in (await publish(chat))["workouts"][0]["note"]


async def test_a_copy_that_reads_back_differently_is_taken_off_and_the_earlier_one_stays(ana, chat, monkeypatch):
    await plan(chat, run(1))
    await publish(chat)
    await plan(chat, run(1, name="Strides", steps=[{"duration_min": 30}]))
    monkeypatch.setattr("tests.standins.intervals.account.parsed", lambda _: {"steps": []})
    assert "did not keep it as sent" in await chat.error("publish_plan", dry_run=False)
    assert ana.calendar() == [(on(1), "Easy")]


async def test_an_event_that_arrives_after_it_was_given_up_on_is_cleared_away(world, ana, chat):
    await plan(chat, run(1))
    world.intervals.fail("/events/bulk", 504, times=1)
    await chat.error("publish_plan", dry_run=False)
    await publish(chat)
    [ours] = ana.events.values()
    ana.add_event(ours)
    move(ana.add_event(ours), 4)  # the person's duplicate
    await publish(chat)
    assert ana.calendar() == [(on(1), "Easy"), (on(4), "Easy")]


@pytest.mark.parametrize("reply", [{}, [{"event_id": 1}], []])
async def test_a_calendar_that_is_unreadable_or_wrongly_empty_leaves_one_copy(world, ana, chat, reply):
    await plan(chat, run(1))
    await publish(chat)
    world.intervals.fail("/events", 200, reply)
    await chat.error("publish_plan", dry_run=False)
    world.intervals.recover()
    await publish(chat)
    assert ana.calendar() == [(on(1), "Easy")]


async def test_a_heart_rate_follows_the_threshold_that_it_holds(ana, chat, clock):
    await plan(chat, run(1, steps=[{"duration_min": 30, "heart_rate": [119, 136]}]))
    for lthr, target in ((170, "70-80% LTHR"), (160, "74-85% LTHR")):
        ana.run["lthr"] = lthr
        clock.advance(minutes=6)
        await publish(chat)
        [event] = ana.events.values()
        assert target in event["description"]


async def test_publishing_to_garmin_too_is_warned_of(world, chat):
    runner = world.garmin.add_account()
    await chat.connect_garmin(runner.email, runner.password)
    await plan(chat, run(1))
    assert "can reach a Garmin twice" in (await chat.call("publish_plan"))["note"]
    assert "note" not in await publish(chat, to=["garmin"])
    assert "can reach a Garmin twice" in (await publish(chat, to=["intervals"]))["note"]


async def test_the_activity_that_it_paired_fulfils_that_workout(ana, chat, clock):
    await plan(chat, run(0, name="First"), run(1, name="Second"))
    await publish(chat)
    clock.advance(days=1)
    first = next(id for id, each in ana.events.items() if each["name"] == "First")
    ana.add(activity(f"{on(1)} 07:00", minutes=30, paired_event_id=first))
    rows = (await chat.call("get_week_plan"))["workouts"]
    assert {each["name"]: "done" in each for each in rows} == {"First": True, "Second": False}


async def test_once_the_host_switches_it_off_publishing_says_so_and_sends_nothing(world, chat):
    await plan(chat, run(1))
    await chat.call("update_athlete", publish_to=["intervals"])
    world.settings["providers"] = ["fitbod"]
    chat = await world.restart(chat)

    named = await chat.error("publish_plan", to=["intervals"], dry_run=False)
    usual = await chat.error("publish_plan", dry_run=False)

    assert "intervals.icu is switched off on this server, so leave it out of `to`" in named
    assert "switched off on this server, so change `publish_to`" in usual
    assert "no app that takes a plan" in await chat.error("publish_plan", withdraw=True)
    assert world.intervals.writes() == []
