import asyncio
import csv
import io

import pytest
from sqlalchemy import select

from app.coach.sample import athlete as sample
from app.coach.workouts import imports
from app.engine.connections import SECRETS
from app.vault import grants, recovery
from app.vault.records import Record
from app.vault.store import PersonGone
from app.vault.tables import metadata, records
from tests.coach.injuries.athlete import hurt
from tests.providers.files.exports import FITBOD, FITBOD_HEADER, HEVY, fitbod_row, saved
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run
from tests.standins.opengym.profile import document
from tests.vault.test_grants import ASKED
from tests.web.client import visiting
from tests.web.test_account import SQUATS, act, count, is_dead


@pytest.fixture
async def settled(world, athlete):
    """With a connection, a sign-in that waits for its code, a file and a logged workout."""
    lifter, runner = world.fitbod.add_account(), world.garmin.add_account(code="123456")
    lifter.add(workout("2026-03-02T17:05:00Z", lift("Deadlift", did(140, 3))))
    await athlete.fill("/connect/fitbod", email=lifter.email, password=lifter.password)
    await athlete.fill("/connect/garmin", email=runner.email, password=runner.password)
    await athlete.upload(HEVY.replace("Apr 2025", "Mar 2026"))
    await athlete.chat.call("log_workout", exercises=SQUATS)
    await world.settle()
    return athlete


@pytest.fixture
async def connected(world, athlete):
    """With a workout at each of the three apps."""
    lifter, runner = world.fitbod.add_account(), world.garmin.add_account()
    lifter.add(workout("2026-03-02T17:05:00Z", lift("Deadlift", did(140, 3))))
    runner.add(run("2026-03-04 05:30"))
    world.opengym.seed(document())
    await athlete.fill("/connect/fitbod", email=lifter.email, password=lifter.password)
    await athlete.fill("/connect/garmin", email=runner.email, password=runner.password)
    await athlete.fill("/connect/opengym", code=world.opengym.code())
    await world.settle()
    return athlete


async def rows(spotter):
    database = spotter.services.vault.database
    return {table.name: found for table in metadata.sorted_tables if (found := await database.rows(select(table)))}


async def sets_of(visitor):
    response = await visitor.http.get("/account/sets.csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


async def test_the_export_holds_every_record_of_any_kind_but_no_secret(world, settled):
    async def add_a_new_kind(draft):
        draft.put(Record("not_invented_yet", dict[str, int]), {"answer": 42})

    await (await settled.chat.person()).store.change(add_a_new_kind)
    stored = len((await rows(world.spotter))[records.name])
    await world.join(name="Somebody Else")

    response = await settled.http.get("/account/export.json")
    exported = {each["name"]: each["content"] for each in response.json()["records"]}

    assert response.headers["content-disposition"] == 'attachment; filename="spotter.json"'
    assert len(exported) == stored - 2  # Fitbod's tokens, and the sign-in that waits
    assert exported["not_invented_yet"] == {"answer": 42}
    assert exported["history/fitbod/2026-03"][0]["lifts"][0]["sets"][0]["weight_kg"] == 140
    assert {each["name"] for each in response.json()["links_and_browsers"]} == {"My first link", "Browser"}
    secrets = [*world.fitbod.tokens, settled.chat.key, settled.account_key, "challenge", "Somebody Else"]
    assert [each for each in secrets if each in response.text] == []


async def test_the_export_of_a_well_used_account_has_every_kind_and_no_apps_token(world, connected):
    chat, person = connected.chat, await connected.chat.person()
    await sample.fill(person)
    await connected.upload(HEVY)
    await chat.call("check_in", sleep_hours=7)
    legs = [{"exercise": "Back Squat", "set_count": 3, "reps": 5}]
    await chat.call("build_routine", name="Legs", exercises=legs, to="spotter")
    await chat.call("save_injury", id=await hurt(chat), status="resolved")
    await world.settle()
    held = [await person.store.read(SECRETS.at(source)) for source in ("fitbod", "garmin", "opengym")]
    tokens = [[each for name, each in secrets.items() if "token" in name] for secrets in held]

    response = await connected.http.get("/account/export.json")

    names = [each["name"] for each in response.json()["records"]]
    assert len(names) == len((await rows(world.spotter))[records.name]) - len(held)
    assert {name.partition("/")[0] for name in names} >= {
        *("profile", "connections", "history", "imports", "weigh_ins", "wellness", "check_ins", "thresholds"),
        *("routines", "app_routines", "plan", "season", "planning_settings", "injuries", "proposals", "changes"),
    }
    assert all(tokens)
    private = [*(each for own in tokens for each in own), "garmin-password", "DOOR-4471", "a private question"]
    assert [each for each in private if each in response.text] == []


@pytest.mark.parametrize("source", ["fitbod", "garmin", "opengym"])
async def test_an_app_that_the_host_switched_off_can_still_be_disconnected_and_removed(world, connected, source):
    world.settings["providers"] = []
    chat = await world.restart(connected.chat)
    before = await count(chat)

    async with visiting(world.spotter, cookies=connected.http.cookies) as later:
        assert "Switched off" in (await later.open("/account"))[f"state-{source}"]
        assert "/connect/" + source not in later.page.html
        await act(later, "apps/disconnect", source=source, history="keep")
        assert (await (await chat.person()).store.read(SECRETS.at(source)), await count(chat)) == ({}, before)

        page = await act(later, "apps/disconnect", source=source, history="drop")
        exported = (await later.http.get("/account/export.json")).json()["records"]

    assert f"state-{source}" not in page.html
    assert await count(chat) < before
    assert [each["name"] for each in exported if source in each["name"]] == []


async def test_the_sets_are_in_the_persons_units_with_unknowns_left_empty(settled):
    await act(settled, "settings/save", units="imperial")

    sets = await sets_of(settled)

    first, plank = sets[0], next(each for each in sets if each["exercise"] == "Plank")
    assert len(sets) == 8
    assert [first[name] for name in ("date", "start_time", "sources", "exercise", "weight", "unit", "reps")] == [
        *("2026-03-02", "17:05", "fitbod", "Deadlift", "308.65", "lb", "3")
    ]
    assert (plank["weight"], plank["reps"], float(plank["seconds"])) == ("", "", 45)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\uff1d1+1", "'\uff1d1+1"),
        ("easy;=1+1", "easy;'=1+1"),
        ('Pull-up, "strict" + légère', 'Pull-up, "strict" + légère'),
    ],
)
async def test_no_cell_can_run_as_a_formula(ana, typed, written):
    def typed_in(table):
        return [[typed if cell == "HERE" else cell for cell in row] for row in table]

    await ana.upload(saved(FITBOD_HEADER + fitbod_row(note="HERE", exercise="HERE"), typed_in))

    [row] = await sets_of(ana)

    assert (row["exercise"], row["note"]) == (written, written)


async def test_sets_that_may_be_behind_say_so_in_their_name(world, settled):
    world.fitbod.fail()
    world.clock.advance(hours=1)

    assert "incomplete" in (await settled.http.get("/account/sets.csv")).headers["content-disposition"]


async def test_deleting_needs_the_account_key_and_then_leaves_no_row(world, settled):
    vault, store = world.spotter.services.vault, (await settled.chat.person()).store
    await recovery.issue_code(vault, store.person_id)
    await grants.create(vault, store, "A chat", "read", ASKED)
    await settled.upload(FITBOD)
    await settled.chat.call("get_personal_records")  # which stores a summary of that earlier year
    assert (await act(settled, "data/delete", account_key=settled.chat.key)).status == 403
    assert set(await rows(world.spotter)) == set(metadata.tables) - {"invitations"}

    page = await act(settled, "data/delete", account_key=settled.account_key)

    assert "is deleted" in page["h1"]
    assert await rows(world.spotter) == {}
    assert await is_dead(settled.chat)
    assert "spotter" not in settled.http.cookies


async def test_deleting_one_account_leaves_the_others(ana):
    async with visiting(ana.spotter) as bo:
        await (await bo.pair()).upload(HEVY)

    await act(ana, "data/delete", account_key=ana.account_key)

    assert await count(bo.chat) == 2


@pytest.mark.parametrize("held", ["socialProfile", "activities/search"])
async def test_deleting_during_a_sign_in_or_a_first_import_leaves_no_row(world, athlete, held):
    runner, hold = world.garmin.add_account(), world.garmin.hold(held)
    connecting = asyncio.create_task(athlete.fill("/connect/garmin", email=runner.email, password=runner.password))
    await hold.reached()

    async with visiting(world.spotter, cookies=athlete.http.cookies) as other_tab:
        await act(other_tab, "data/delete", account_key=athlete.account_key)
    hold.release()
    await connecting
    await world.settle()

    assert await rows(world.spotter) == {}


async def test_a_file_that_is_being_read_when_the_account_goes_is_not_stored(ana):
    person = await ana.chat.person()
    await act(ana, "data/delete", account_key=ana.account_key)

    with pytest.raises(PersonGone):
        await imports.import_file(person, HEVY.encode(), None)
    assert await rows(ana.spotter) == {}
