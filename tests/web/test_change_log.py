"""The log of changes: its sentences, and its button."""

import asyncio
import re

import pytest

from app.coach.account import changes
from app.coach.undo import words
from app.coach.undo.sentences import _SENTENCES
from app.gateway.tools import TOOLS
from tests.coach.followup.athlete import day, plan, planned
from tests.coach.injuries.athlete import hurt
from tests.coach.undo.builders import delete, latest, squat_program
from tests.standins.opengym.profile import document
from tests.web.client import visiting
from tests.web.test_account import count, damage

LOG = "/account/changes"
BENCH = [
    {"exercise": "bench press", "sets": [{"weight": 40, "reps": 8, "warmup": True}, *[{"weight": 80, "reps": 5}] * 3]}
]
ROWS = [{"exercise": "barbell row", "set_count": 3, "reps": 8, "reps_max": 12, "weight": 50}]
CALLS = [
    ("log_workout", {"name": "Push", "exercises": BENCH}, "Logged Push: bench press 3 × 5 at 80 kg"),
    (
        "log_workout",
        {"date": day(-1), "sport": "run", "distance": 5, "distance_unit": "mi", "duration_min": 45},
        "Logged running on 17 Mar 2026: 45 min, 8 km",
    ),
    (
        "log_bodyweight",
        {"weight": 176, "weight_unit": "lb", "measurements": {"waist": 82}},
        "Logged the weigh-in of 18 Mar 2026: weight 79.83 kg, waist 82 cm",
    ),
    (
        "update_athlete",
        {"ftp": 230, "nutrition": {"goal_weight": 78}},
        "Changed the profile: FTP 230 W, nutrition (goal maintain, goal weight 78 kg)",
    ),
    (
        "check_in",
        {"feeling": "very_tired", "sleep_hours": 6},
        "Checked in for 18 Mar 2026: feeling very tired, sleep 6 h",
    ),
    ("remember", {"kind": "decision", "text": "Run less", "reason": "Work"}, "Noted the decision “Run less”"),
    ("save_gym", {"name": "Shed", "equipment": ["barbell"]}, "Saved the gym Shed: barbell, plates"),
    ("save_exercise", {"exercise": "deadlift", "rating": "like"}, "Saved the exercise Barbell Deadlift: rating like"),
    ("build_routine", {"name": "Pull", "exercises": ROWS}, "Saved the routine Pull: Barbell Row 3 × 8–12 at 50 kg"),
    ("save_program", squat_program(60), "Saved the lifting program Squats: Barbell Back Squat at 60 kg"),
    (
        "save_race",
        {"name": "Half", "date": day(90), "sport": "running", "distance": 21.1},
        "Added the race Half: 16 Jun 2026, 21.1 km, priority A",
    ),
    ("update_weekly_plan", {"workouts": [planned(2)]}, "Changed the plan: easy running, 30 min on 20 Mar 2026"),
    ("publish_plan", {"to": ["garmin"], "dry_run": False}, "Published the plan: sent 1 workout to Garmin"),
    (
        "set_gym_schedule",
        {"days": '[{"day": "tuesday", "routines": "[\\"Legs\\"]"}]'},
        "Changed the gym schedule: Legs on Tuesday",
    ),
    ("assess_injury", {"region": "elbow"}, "Asked about pain (elbow), and recorded nothing yet"),
    (
        "save_injury",
        {"region": "wrist", "side": "left", "severity": "mild"},
        "Recorded the injury (left wrist): mild, active",
    ),
    (
        "propose_change",
        {"tool": "update_athlete", "arguments": {"ftp": 250}, "reason": "Tested"},
        "Asked for approval: Change your profile (“Tested”)",
    ),
]


async def newest(visitor):
    """The page and the chat have the same sentence."""
    change = await latest(visitor.chat)
    assert (await visitor.open(LOG))[change["id"]] == change["summary"]
    return change["summary"]


def buttons(page):
    return [each["id"] for each in page.hidden(LOG)]


async def test_every_write_tool_has_a_sentence(world, athlete):
    chat, runner = athlete.chat, world.garmin.add_account()
    world.opengym.seed(document(workouts=[], bodyweight=[]))
    await chat.connect_garmin(runner.email, runner.password)
    await chat.connect_opengym(world.opengym.code())
    await chat.call("update_athlete", units="metric", default_target="spotter")
    ids, said = {}, []
    for tool, arguments, _ in CALLS:
        ids[tool] = (await chat.call(tool, **arguments)).get("id")
        said.append(await newest(athlete))
    await chat.call("answer_proposal", id=ids["propose_change"], answer="reject")
    said.append(await newest(athlete))
    await delete(chat, ids["save_race"])

    assert said == [*(each[2] for each in CALLS), "Rejected the proposal “Change your profile”"]
    assert await newest(athlete) == "Deleted the race Half of 16 Jun 2026"
    logged = {name for name, tool in TOOLS.items() if tool.queued} - {"undo_change"}
    assert logged == words._ACTIONS.keys() == _SENTENCES.keys() | {"propose_change"}


async def test_a_correction_says_what_changed_in_the_units_that_the_person_has_now(ana):
    id = (await ana.chat.call("log_workout", name="Push", exercises=BENCH, duration_min=40))["id"]
    await ana.chat.call("log_workout", id=id, edit_sets=[{"exercise": "bench press", "set": 4, "reps": 4}])
    assert await newest(ana) == "Changed the workout Push of 18 Mar 2026: bench press 2 × 5 at 80 kg + 1 × 4 at 80 kg"

    await ana.chat.call("update_athlete", units="imperial")
    assert "Logged Push: bench press 3 × 5 at 176.37 lb, 40 min" in (await ana.open("/account"))["changes"]


async def test_undo_sent_twice_acts_once_and_gives_the_same_page(ana):
    first = (await ana.chat.call("log_workout", name="Push", exercises=BENCH))["id"]
    await delete(ana.chat, first)
    [form] = (await ana.open("/account")).hidden(LOG)
    assert "first undo the later change" in ana.page["changes"]

    pages = await asyncio.gather(*(ana.http.post(LOG, data=form, follow_redirects=True) for _ in range(2)))

    assert pages[0].text.count("Undone: Deleted the workout Push") == pages[1].text.count("Undone: Deleted") == 1
    assert await count(ana.chat) == 1
    assert buttons(await ana.open(LOG)) == [(await ana.chat.call("undo_change"))["changes"][1]["id"]]


async def test_undo_gets_round_no_safety_rule(ana):
    await plan(ana.chat, planned(1))
    await plan(ana.chat, planned(1, "rest"))
    await hurt(ana.chat)
    injury, resting, _ = [each["id"] for each in (await ana.chat.call("undo_change"))["changes"]]
    assert buttons(await ana.open(LOG)) == [resting]

    refused = await ana.send(LOG)
    assert (refused.status, "19 Mar 2026 running: Moderate left Achilles injury" in refused.alert) == (400, True)
    for id in (injury, "change_unknown", ""):
        assert (await ana.send(LOG, id=id)).status == 400
    now = await ana.chat.call("get_coaching_snapshot")
    assert ([each["sport"] for each in now["plan"]["tomorrow"]], len(now["injuries"])) == (["rest"], 1)


async def test_an_undo_says_what_it_left_on_the_watch(world, athlete):
    runner = world.garmin.add_account()
    await athlete.chat.connect_garmin(runner.email, runner.password)
    await plan(athlete.chat, planned(1))
    await athlete.chat.call("publish_plan", dry_run=False)
    assert "19 Mar 2026 running: Its copy in Garmin stays as it was sent." in (await athlete.fill(LOG)).text


async def test_a_change_too_old_to_undo_has_no_button(ana, clock):
    await ana.chat.call("log_bodyweight", weight=80)
    clock.advance(days=31)
    await ana.fill("/signin", account_key=ana.account_key)
    assert (buttons(await ana.open(LOG)), "weight 80 kg" in ana.page.text) == ([], True)


@pytest.mark.parametrize("made", [3, 7], ids=["within the ring", "round it"])
async def test_a_damaged_count_loses_nothing_of_the_log(world, athlete, monkeypatch, made):
    for name, small in {"PAGE_ENTRIES": 2, "PAGES_KEPT": 3, "MAX_KEPT": 6}.items():
        monkeypatch.setattr(changes, name, small)

    async def note(visitor, number):
        world.clock.advance(minutes=1)
        await visitor.chat.call("remember", kind="decision", text=f"Rule {number}", reason="Work")

    for number in range(made):
        await note(athlete, number)
    before = (await athlete.open(LOG))["ul"]
    await damage(world, athlete, "change_count")

    async with visiting(world.spotter) as again:
        again.link = athlete.link
        await again.fill("/signin", account_key=athlete.account_key)
        page = await again.open(LOG)
        assert (page.status, page["ul"]) == (200, before)
        await note(again, made)
        said = (await again.open(LOG))["main"]
    assert re.findall(r"Rule (\d)", said) == [str(number) for number in range(made, -1, -1)][:6]
