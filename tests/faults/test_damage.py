"""A damaged record harms only itself, and says so. The drill of the same name damages every kind."""

import json

import pytest

from app.engine.feeds import progress_of
from app.gateway.tools import TOOLS
from app.training.sources import providers
from tests.coach.followup.athlete import planned
from tests.faults.athlete import kind_of
from tests.faults.calls import SQUATS, sensible_calls
from tests.faults.saved import KINDS
from tests.web.client import visiting

READS = [name for name, tool in TOOLS.items() if tool.read_only]
WRITES = [name for name in TOOLS if name not in READS]
# For each tool, the only kinds whose damage may stop it.
NEEDS = {
    "get_guide": set(),
    "get_bodyweight": {"profile", "connections", "weigh_ins", "weigh_ins_hidden", "goal_weights"},
    "list_workouts": {"profile", "connections", "history_corrections"},
}

# What a sync has to add to and cannot make again. Their feeds say so, and go on once a backup is restored.
IRREPLACEABLE = {
    *("connections", "secrets", "profile", "own_exercises", "gyms", "thresholds", "injuries", "exceptions"),
    *("restriction_spells", "goal_weights", "history_corrections"),
}


async def answers(athlete, tools):
    calls = sensible_calls(athlete.ids)
    return {tool: await athlete.ask(tool, calls.get(tool, {})) for tool in tools}


@pytest.fixture(scope="module")
async def healthy(saved):
    await saved.restore()
    answered = await answers(saved.athlete, READS + WRITES)
    assert {tool: text for tool, (failed, text) in answered.items() if failed} == {}
    return answered


async def survives(saved, healthy, kind):
    athlete = saved.athlete
    await saved.restore(kind)
    answered = await answers(athlete, READS + WRITES)
    silent = {tool: each for tool, each in answered.items() if "damaged" not in each[1]}
    faults = [f"{tool} fails without saying why: {text}" for tool, (failed, text) in silent.items() if failed]
    faults += [f"{tool} changes without saying so" for tool in READS if silent.get(tool) not in (None, healthy[tool])]
    faults += [f"{tool} stops" for tool, needs in NEEDS.items() if answered[tool][0] and kind not in needs]

    await saved.restore(kind)
    export = (await athlete.browser.http.get("/account/export.json")).json()
    assert export["damaged_records"] == sum(kind_of(name, KINDS) == kind for name in saved.rows) > 0
    assert (await athlete.browser.open("/account")).status == 200  # which may repair what an app can send again
    await athlete.ask("sync_sources", {"full": True})
    await athlete.world.settle()
    if kind not in IRREPLACEABLE and (problems := await sync_problems(athlete)):
        faults.append(f"syncs are stuck: {problems}")
    assert not faults, "; ".join(faults)


async def sync_problems(athlete):
    person = await athlete.chat.person()
    progress = {feed.name: await person.store.read(progress_of(feed)) for feed in person.services.feeds}
    return [name for name, each in progress.items() if each.problem or not each.synced_at]


@pytest.mark.parametrize("kind", ["sync_progress", "garmin_gaps_checked", "history"])
async def test_a_damaged_record_harms_only_itself_and_says_so(saved, healthy, athlete, kind):
    await survives(saved, healthy, kind)


async def history_of(athlete):
    tools = ("list_workouts", "get_bodyweight", "get_recovery", "get_week_plan", "muscle_balance")
    return await answers(athlete, tools)


@pytest.mark.parametrize("index", ["history_months", "weigh_in_years", "wellness_months"])
async def test_a_damaged_index_is_rebuilt_from_its_chunks(saved, athlete, index):
    await saved.restore()
    before = await history_of(athlete)
    await saved.restore(index)
    meanwhile = {tool: json.loads(text) | {"notices": None} for tool, (_, text) in (await history_of(athlete)).items()}
    assert meanwhile == {tool: json.loads(text) | {"notices": None} for tool, (_, text) in before.items()}
    await athlete.call("sync_sources")
    assert await history_of(athlete) == before


async def test_an_index_is_not_rebuilt_without_a_damaged_chunk(saved, athlete):
    await saved.restore("weigh_in_years", "weigh_ins/spotter")
    failed, text = await athlete.ask("log_bodyweight", {"weight": 80, "to": "spotter"})
    assert (failed, "(weigh in years) is damaged" in text) == (True, True)
    export = (await athlete.browser.http.get("/account/export.json")).json()
    assert export["damaged_records"] == 1 + sum(each.startswith("weigh_ins/spotter") for each in saved.rows)


@pytest.mark.parametrize("asked", [True, False], ids=["on request", "at the next reads"])
@pytest.mark.parametrize("names", ["history/{app}", "weigh_ins/{app}", "listed_exercises"])
async def test_what_an_app_can_send_again_is_fetched_again(saved, athlete, names, asked):
    await saved.restore()
    before = await history_of(athlete)
    await saved.restore(*(names.format(app=app) for app in providers()))
    await (athlete.call("sync_sources") if asked else history_of(athlete))
    [ride] = (await athlete.call("list_workouts", source="garmin", sport="cycling"))["workouts"]
    await athlete.call("get_workout", id=ride["id"])  # only its detail has its RPE
    assert await history_of(athlete) == before
    assert await sync_problems(athlete) == []


@pytest.mark.parametrize("name", ["history/spotter", "history/import", "weigh_ins/spotter"])
async def test_the_persons_own_entries_are_never_dropped(saved, athlete, name):
    await saved.restore(name)
    await athlete.ask("sync_sources", {"full": True})
    await athlete.world.settle()
    export = (await athlete.browser.http.get("/account/export.json")).json()
    assert export["damaged_records"] == sum(each.startswith(name) for each in saved.rows) > 0
    assert await sync_problems(athlete) == []


@pytest.mark.parametrize("kind", ["injuries", "exceptions"])
async def test_the_gate_fails_closed(saved, athlete, kind):
    await saved.restore(kind)
    doors = {
        "build_routine": {"name": "Squats", "exercises": SQUATS},
        "update_weekly_plan": {"workouts": [planned(7)]},
        "generate_workout": {},
        "publish_plan": {"dry_run": False},
        "set_gym_schedule": {"days": [{"day": "monday", "routines": ["Legs"]}]},
        "save_injury": {"region": "wrist", "side": "left", "severity": "mild"},
    }
    for tool, arguments in doors.items():
        failed, text = await athlete.ask(tool, arguments)
        assert (failed, f"({kind}) is damaged" in text) == (True, True), tool


async def test_an_account_whose_every_record_is_damaged_can_be_exported_and_deleted(saved, athlete):
    """Last in its module, since the athlete is then gone."""
    await saved.restore(*KINDS)
    async with visiting(athlete.world.spotter) as browser:
        assert (await browser.fill("/signin", account_key=athlete.browser.account_key)).status == 200
        assert (await browser.http.get("/account/export.json")).json()["damaged_records"] == len(saved.rows)
        assert (await browser.send("/account/data/delete", account_key=athlete.browser.account_key)).status == 200
        assert (await browser.http.post(athlete.chat.url)).status_code == 404
