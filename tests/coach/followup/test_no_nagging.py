"""What must not be held against someone who is hurt, or new."""

from tests.coach.injuries.athlete import approve_on_page, hurt
from tests.coach.planning.builders import be_a_runner, have_lifted, have_run


async def standing_misses(chat):
    report, brief = await chat.call("get_compliance_report"), await chat.call("get_week_brief")
    found = [[bool(each.get("standing_miss")) for each in one["weekly_targets"]] for one in (report, brief)]
    assert found[0] == found[1]
    return found[0]


async def test_weeks_under_an_injury_are_no_standing_miss_in_the_sports_it_restricted(chat, clock):
    targets = [{"sports": [sport], "count": 3} for sport in ("running", "swimming")]
    await chat.call("update_athlete", planning={"weekly_targets": targets})
    await be_a_runner(chat)
    id = await hurt(chat)
    clock.advance(days=28)  # a target is judged once it has stood for four weeks
    assert await standing_misses(chat) == [False, True]
    await approve_on_page(chat, await chat.call("save_injury", id=id, status="resolved"))
    clock.advance(days=7)
    assert await standing_misses(chat) == [False, True]
    clock.advance(days=28)
    assert await standing_misses(chat) == [True, True]


async def test_a_steady_newcomer_is_not_called_tired(chat):
    await have_run(chat, dict.fromkeys(range(-20, 0), 10))
    load = (await chat.call("get_coaching_snapshot"))["load"]
    assert (load["provisional"], load["form"] < -15, "form_band" in load) == (True, True, False)


async def test_the_brief_does_not_take_an_injured_runner_or_a_lifter_for_untrained(spotter):
    runner, lifter = await spotter.join(), await spotter.join()
    assert "No recent training" in (await runner.call("get_week_brief"))["note"]
    await be_a_runner(runner)
    await hurt(runner)
    await have_lifted(lifter, -3, back_squat=(3, 100))
    assert ["note" in await each.call("get_week_brief") for each in (runner, lifter)] == [False, False]
