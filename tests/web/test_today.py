"""What the account page opens on, held against what the tools say."""

import re
from datetime import date

import pytest

from app.coach.sample import athlete as sample
from app.coach.snapshot import today as today_module
from app.engine import sync
from app.gateway.tools import TOOLS
from app.records import history
from app.web import visits
from tests.coach.followup.athlete import day, did, plan, planned, snapshot
from tests.coach.injuries.athlete import hurt
from tests.coach.undo.builders import squat_program
from tests.standins.garmin import run
from tests.standins.opengym.profile import document
from tests.web.client import visiting
from tests.web.test_account import MARKUP, act, damage

PROGRAM_DAY = {"date": day(0), "sport": "strength", "intensity": "moderate", "purpose": "base", "program_day": "next"}


async def today(visitor):
    """It never has a tool's name, an id, a raw date or the person in the third person."""
    page = await visitor.open("/account")
    assert page.status == 200
    said = page["today"]
    assert not re.findall(
        rf"{'|'.join(TOOLS)}|\w_\w|\d{{4}}-\d\d|\b(?:[Tt]hey|[Tt]heir(?! weight before)|person|athlete|Feels)\b", said
    )
    assert "fault of its own" not in said
    return said


async def test_an_empty_account_opens_on_its_first_steps(athlete):
    said = await today(athlete)
    assert re.search("No workout here yet .* Add your link to your chat.* Connect an app Import a file", said)
    assert athlete.page.html.index('id="today"') < athlete.page.html.index('id="charts"')
    assert "Readiness" not in said

    await athlete.chat.call("get_athlete")
    assert "Add your link" not in await today(athlete)


async def test_only_what_this_person_can_do_is_advised(ana):
    assert ("Connect an app" in (said := await today(ana)), "tell your chat" in said) == (False, True)

    await did(ana.chat, -1)
    await act(ana, "links/revoke")
    await act(ana, "links/add", read_only="yes")

    said = await today(ana)
    assert "your chat" not in said
    assert "No chat can log or plan for you" in said


async def test_readiness_and_the_workout_are_the_tools_own_from_bounded_history(ana, monkeypatch):
    await sample.fill(await ana.chat.person(), years=2)
    starts, between = [], history.between
    monkeypatch.setattr(history, "between", lambda it, start, end: starts.append(start) or between(it, start, end))

    said = await today(ana)

    assert date(2025, 1, 1) < min(starts)
    readiness, preview = (await snapshot(ana.chat))["readiness"], await ana.chat.call("preview_session")
    assert (readiness["verdict"], readiness["volume_factor"]) == ("ease", 0.7)
    assert "Wednesday 18 Mar 2026 Ease off Do about 70% of the usual volume, and nothing hard." in said
    assert readiness["reasons"][0] in said
    lift = preview["exercises"][0]
    assert f"{lift['exercise']} {lift['set_count']} × {lift['reps']} at {lift['weight']} kg" in said


async def test_a_program_day_has_its_sets_in_the_persons_units_until_it_is_done(ana):
    await ana.chat.call("update_athlete", units="imperial")
    await ana.chat.call("save_program", **squat_program(135))
    assert "A Next in your lifting program Barbell Back Squat 3 × 5 at 135 lb" in await today(ana)

    await plan(ana.chat, PROGRAM_DAY | {"notes": MARKUP})
    assert f"A Moderate strength Barbell Back Squat 3 × 5 at 135 lb {MARKUP}" in await today(ana)
    assert MARKUP not in ana.page.html

    await ana.chat.call("log_workout", exercises=[{"exercise": "back squat", "sets": [{"weight": 135, "reps": 5}] * 3}])
    assert ("Done" in (said := await today(ana)), "3 × 5" in said) == (True, False)


async def test_nobody_is_called_ready_to_train_under_a_severe_injury(ana):
    await ana.chat.call("check_in", sleep_hours=8)
    assert "Ready to train" in await today(ana)

    await hurt(ana.chat, region="knee", severity="severe")
    assert ("Ready to train" in (said := await today(ana)), "Well recovered" in said) == (False, True)


async def test_a_run_has_its_steps(ana):
    fast = [{"distance": 0.4, "pace": ["4:50", "5:10"]}, {"kind": "recovery", "duration_min": 1.5}]
    steps = [{"kind": "warmup", "duration_min": 10, "heart_rate": [2]}, {"repeat": 3, "steps": fast}]
    await plan(ana.chat, planned(0, minutes=None, steps=steps))
    said = await today(ana)
    assert "Warm-up 10 min, heart rate zone 2 3 times (work 400 m, 5:10/km to 4:50/km; recovery 90 s)" in said


async def test_a_scheduled_routine_is_shown_without_what_an_injury_rules_out(world, athlete):
    world.opengym.seed(document(week={"3": ["legs"]}))
    await athlete.chat.connect_opengym(world.opengym.code())
    squat = (await athlete.chat.call("preview_session"))["exercises"][0]
    sets = f"{squat['exercise']} {squat['set_count']} × {squat['reps']} at {squat['weight']} kg"
    assert f"Legs Scheduled in openGym {sets}" in await today(athlete)

    await hurt(athlete.chat, region="knee")
    assert (sets in (said := await today(athlete)), "rules this out" in said) == (False, True)


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("check_in", {"red_flags": ["chest_pain"]}, "All training is stopped for chest pain.*emergency number"),
        ("check_in", {"ill": True, "feeling": "tired"}, "Rest No training. ?Ill today.*Not for today. Effort up to"),
        ("save_injury", {"region": "knee", "severity": "moderate"}, "Moderate knee injury.*Blocked by an injury"),
    ],
)
async def test_a_workout_that_may_not_be_done_is_not_set_out(ana, tool, arguments, words):
    await plan(ana.chat, planned(0, minutes=None, steps=[{"kind": "warmup", "duration_min": 20}]))
    await ana.chat.call(tool, **arguments)
    said = await today(ana)
    assert re.search(words, said)
    assert ("Not today" in said, "Warm-up" in said) == (True, False)


async def test_a_return_has_the_snapshots_stage_and_limits(ana, clock):
    await ana.chat.call("check_in", fever=True)
    clock.advance(days=2)
    [returning] = (await snapshot(ana.chat))["returning"]
    said = await today(ana)
    assert f"Stage {returning['stage']} of your return after a fever, to {returning['stage_ends'][-2:]} Mar" in said
    assert returning["limits"] in said


async def test_what_needs_the_person_is_listed_and_outlasts_a_damaged_plan(world, athlete):
    runner, chat = world.garmin.add_account(), athlete.chat
    lifter = world.fitbod.add_account()
    runner.add(run("2026-03-16 07:00", km=408, minutes=48))
    await chat.connect_garmin(runner.email, runner.password)
    await chat.connect_fitbod(lifter.email, lifter.password)
    await chat.call("save_injury", id=await hurt(chat), status="resolved")
    await chat.call("save_race", name="Half", date=day(60), sport="running")
    lifter.revoke()
    await chat.call("sync_sources")
    needs = ["Moderate left Achilles injury", "1 change to approve", "Fitbod needs you to sign in again"]

    said = await today(athlete)
    assert [each for each in [*needs, "Check your running of 16 Mar 2026 Its distance"] if each not in said] == []

    await damage(world, athlete, "season")
    async with visiting(world.spotter, cookies=athlete.http.cookies) as later:
        said = await today(later)
    assert [each for each in [*needs, "Part of today cannot be shown"] if each not in said] == []


async def test_a_forbidden_workout_that_may_still_be_on_the_watch_is_named(world, athlete):
    runner = world.garmin.add_account()
    await athlete.chat.connect_garmin(runner.email, runner.password)
    await plan(athlete.chat, planned(1))
    await athlete.chat.call("publish_plan", dry_run=False)
    world.garmin.fail("/workout-service/")
    await hurt(athlete.chat)
    assert "It may still show there: base on 19 Mar 2026 in Garmin." in await today(athlete)


async def test_today_and_the_charts_open_while_a_provider_hangs_and_then_catch_up(world, athlete, monkeypatch):
    monkeypatch.setattr(sync, "READ_WAIT_S", 3600)
    monkeypatch.setattr(visits, "SYNC_WAIT_SECONDS", 0)
    runner = world.garmin.add_account()
    await athlete.chat.connect_garmin(runner.email, runner.password)
    await athlete.chat.call("save_program", **squat_program(60))
    await athlete.chat.call("sync_sources")
    world.clock.advance(hours=1)
    runner.add(run("2026-03-18 07:00", km=8, minutes=48))
    hold = world.garmin.hold("activities/search")

    said = await today(athlete)
    assert ("Garmin has not answered yet" in said, "3 × 5 at 60 kg" in said) == (True, True)
    assert 'data-poll="/account"' in athlete.page.html
    charts = (await athlete.open("/account/charts")).text
    assert ("Garmin has not answered yet" in charts, "Draw the charts again" in charts) == (True, True)

    hold.release()
    await world.settle()
    assert "Running, 48 min, 8 km" in await today(athlete)
    assert "data-poll" not in athlete.page.html
    assert "Draw the charts again" not in (await athlete.open("/account/charts")).text


async def test_a_fault_of_ours_costs_only_today(ana, monkeypatch):
    monkeypatch.setattr(today_module, "agenda", None)
    page = await ana.open("/account")
    assert ("fault of its own" in page["today"], "My first link" in page["links"]) == (True, True)
