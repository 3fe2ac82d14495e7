"""Spotter's own export at /import: files that are re-saved, damaged or newer, and accounts that are in use."""

import json
import sqlite3
from contextlib import closing
from copy import deepcopy
from datetime import datetime

import pytest

from app.coach.restoring import export_file, json_stream
from app.web import importing
from tests.activity_files import fit
from tests.coach.followup.athlete import day, did, loosen, plan, planned
from tests.coach.injuries.athlete import approve_on_page
from tests.faults.exports import content, export_of, newcomer, restore, stored
from tests.harness import Clock, running
from tests.providers.files.exports import HEVY
from tests.releases.write import HERE
from tests.web.client import visiting

SQUATS = [{"exercise": "back squat", "set_count": 3, "reps": 5, "weight": 100}]


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def server(tmp_path_factory):
    async with running(Clock(), data_dir=tmp_path_factory.mktemp("data"), pairing_rate="1000/minute") as spotter:
        yield spotter


@pytest.fixture
async def old(server):
    async with newcomer(server, name="Zoë") as browser:
        yield browser


@pytest.fixture
async def new(server):
    async with newcomer(server) as browser:
        yield browser


@pytest.fixture(scope="module")
async def export(server):
    async with newcomer(server, name="Zoë 🏋") as browser:
        await did(browser.chat, -1)
        await plan(browser.chat, planned(1))
        await browser.chat.call("save_injury", region="wrist", side="left", severity="mild")
        return await export_of(browser)


async def workouts(browser):
    return (await browser.chat.call("list_workouts", start_date="2020-01-01", end_date=day(0))).get("workouts", [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_that_an_editor_has_saved_again_gives_the_same(export, new, encoding, monkeypatch):
    monkeypatch.setattr(json_stream, "_READ_BYTES", 7)  # so that every kind of token is cut somewhere
    text = "\n" + json.dumps(export, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")

    page = await restore(new, text.encode(encoding))

    assert "Your data is back" in page["summary"]
    assert ((await new.chat.call("get_athlete"))["name"], len(await workouts(new))) == ("Zoë 🏋", 1)


def record(export, name):
    return next(each for each in export["records"] if each["name"] == name)


def run(export):
    return content(export, "history/spotter/2026-03")[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda it: it.update(format=2), "A newer release of Spotter wrote this export"),
        (lambda it: record(it, "profile").update(version=2), "(profile) has a later version"),
        (lambda it: record(it, "profile").update(name="horoscope"), "kind of record that this release does not know"),
        (lambda it: content(it, "profile").update(aura="blue"), "aura is not a known field"),
        (lambda it: run(it).update(sport="quidditch"), "sport is not valid"),
        (lambda it: it.pop("records"), "one list of records"),
        (lambda it: it.pop("damaged_records"), "damaged_records is missing"),
        (lambda it: it["records"].append(record(it, "profile")), "(profile) twice"),
        (lambda it: it["records"].append(7), "is not valid"),
        (lambda it: record(it, "plan/2026-03").update(name="plan/2026-04"), "does not belong there"),
        (lambda it: record(it, "plan/2026-03").update(name="plan/../x"), "has a name that"),
        (lambda it: content(it, "profile").update(timezone="Mars/Olympus"), "timezone is not one that"),
        (lambda it: content(it, "profile").update(first_weekday=9), "first_weekday is out of range"),
        (lambda it: run(it).update(duration_s=-5), "duration_s is out of range"),
        (lambda it: run(it).update(duration_s=float("nan")), "a number or a character is not valid"),
        (lambda it: run(it).update(instant="2026-03-17T10:00"), "instant is out of range"),
        (lambda it: run(it).pop("day"), "a workout has no date"),
        (lambda it: json.dumps(it).encode()[:-40], "it ends too soon"),
        (lambda it: json.dumps(it).encode() * 2, "more follows after its end"),
        (lambda it: json.dumps(it).replace('"version":', "version:").encode(), "not valid JSON"),
        (lambda it: json.dumps(it, ensure_ascii=False).encode("cp1252", "ignore"), "another encoding"),
        (lambda it: b'{"records":[' + b"[" * 100_000, "nested too deeply"),
    ],
)
async def test_a_damaged_or_newer_file_is_refused_with_its_cause_and_changes_nothing(export, new, spoil, cause):
    spoilt, before = deepcopy(export), await stored(new)
    made = spoil(spoilt)

    page = await restore(new, made if isinstance(made, bytes) else spoilt)

    assert (page.status, await stored(new)) == (400, before)
    assert cause in page.alert
    assert "Nothing was changed" in page.alert


@pytest.mark.parametrize(
    ("module", "limit"),
    [(export_file, "MAX_RECORDS"), (export_file, "MAX_STORED_BYTES"), (json_stream, "MAX_VALUES")],
)
async def test_a_file_past_a_limit_is_refused(export, new, monkeypatch, module, limit):
    monkeypatch.setattr(json_stream, "_READ_BYTES", 16)
    monkeypatch.setattr(module, limit, 3)
    page = await restore(new, export)
    assert (page.status, " than " in page.alert, await workouts(new)) == (400, True, [])


async def test_an_index_that_disagrees_is_rebuilt(export, new):
    export = deepcopy(export)
    for name in ("history_months", "history_index/spotter", "plan_index"):
        content(export, name).clear()

    await restore(new, export)

    [found] = await workouts(new)
    assert "running" in str(await new.chat.call("get_workout", id=found["id"]))
    assert content(await export_of(new), "plan_index")["months"] == ["2026-03"]


async def test_it_is_imported_alone_and_may_go_on_in_the_background(export, new, monkeypatch):
    assert "imported alone" in (await new.upload(json.dumps(export).encode(), HEVY.encode())).alert
    monkeypatch.setattr(importing, "ANSWER_SECONDS", 0)
    page = await restore(new, export)
    assert (page.path, "Injuries1" in page["restored"]) == ("/import/status", True)


async def test_the_released_format_comes_back(new, tmp_path, clock):
    person = json.loads((HERE / "0.1.0/person.json").read_text())
    with closing(sqlite3.connect(tmp_path / "spotter.db")) as database:
        database.executescript((HERE / "0.1.0/database.sql").read_text())
    clock.now = datetime.fromisoformat(person["now"])
    async with running(clock, data_dir=tmp_path) as spotter, visiting(spotter) as browser:
        await browser.fill("/signin", account_key=person["account_key"])
        browser.link = person["link"]
        export, before = await export_of(browser), await workouts(browser)
    del export["id_seed"]

    page = await restore(new, export)

    assert "does not offer Garmin" in page["reconnect"]
    assert await workouts(new) == before != []
    assert await new.chat.findings("build_routine", name="Legs day", exercises=SQUATS)
    memory = str(await new.chat.call("get_coach_memory"))
    assert (memory.count("Worked late"), memory.count("Long runs on Sunday")) == (1, 1)


async def test_without_the_seed_an_edited_decision_is_not_doubled(old, new):
    await old.chat.call("save_program", phase="base", phase_reason="Starting out")
    [phase] = (await old.chat.call("get_coach_memory"))["decisions"]
    await old.chat.call("remember", id=phase["id"], text="Base it is")

    await restore(new, await export_of(old) | {"id_seed": None})

    assert [each["text"] for each in (await new.chat.call("get_coach_memory"))["decisions"]] == ["Base it is"]


async def test_an_account_in_use_gains_what_is_missing_and_keeps_its_own(old, new):
    for browser, minutes, more in ((old, 20, {"goals": "Run", "ftp": 300}), (new, 25, {"ftp": 200})):
        await browser.chat.call("update_athlete", **more, thresholds_from=day(-minutes))
        await did(browser.chat, -minutes, minutes=minutes)
        await plan(browser.chat, planned(1, "cycling", minutes), planned(minutes - 15, "cycling", minutes))
        await browser.chat.call("check_in", sleep_hours=minutes / 4)
        await browser.chat.call("save_gym", name=f"Gym {minutes}", equipment=["barbell", "rack"])
        await browser.chat.call("build_routine", name="Legs", exercises=[SQUATS[0] | {"reps": minutes}])
    before = await export_of(new)

    page = await restore(new, await export_of(old))

    after, athlete = await export_of(new), await new.chat.call("get_athlete")
    assert (athlete["name"], athlete["goals"], len(await workouts(new))) == ("Ana", "Run", 2)
    for name in ("thresholds", "check_ins/2026-03", "routines"):
        assert content(after, name) == content(before, name)
    days = [(each["day"], each["duration_s"] / 60) for each in content(after, "plan/2026-03")]
    assert days == [(day(1), 25), (day(5), 20), (day(10), 25)]
    assert content(after, "gyms")["passed_over"] == [content(after, "gyms")["saved"][1]["id"]]
    assert all(what in page["differs"] for what in ("Thresholds", "Planned workouts", "Check-ins", "Routines"))


async def test_a_later_export_of_the_same_person_loosens_nothing(old, new):
    injury = (await old.chat.call("save_injury", region="knee", side="left", severity="moderate"))["id"]
    await old.chat.call("update_athlete", pregnant=True)
    await old.chat.call("check_in", fever=True)
    await restore(new, await export_of(old))
    before = await stored(new)
    await loosen(old.chat, id=injury, status="resolved")
    await approve_on_page(old.chat, await old.chat.call("update_athlete", pregnant=False))
    export = await export_of(old)
    content(export, "check_ins/2026-03")[day(0)].update(ill=False, fever=False)
    export["records"] += [
        {"name": "planning_settings", "version": 1, "content": {"limits": {"run_refuse_pct": 300}}},
        {"name": "exercise_preferences", "version": 1, "content": {"back_squat": {"starting_1rm_kg": 400}}},
        {"name": "history_corrections", "version": 1, "content": {"confirmed": {"workout_1": [{"name": "Squat"}]}}},
        {"name": "fitbod_writes", "version": 1, "content": ["1"]},
    ]

    page = await restore(new, export)

    assert {name for name, body in (await stored(new)).items() if before.get(name) != body} == {"proposals"}
    assert all(what in page["loosens"] for what in ("Higher limits", "Confirmed sets", "one-rep maxes"))
    assert await new.chat.findings("build_routine", name="Legs", exercises=SQUATS)


async def test_a_name_in_the_file_does_not_free_a_forbidden_exercise(old, new):
    await old.chat.call("save_exercise", exercise="barbell curl", aliases=["guns"])
    export = await export_of(old)
    aliases = content(export, "own_exercises")["aliases"]
    aliases["back squat"] = aliases["guns"]
    await new.chat.call("log_workout", date=day(-3), exercises=[{"exercise": "back squat", "sets": [{"reps": 5}]}])
    await new.chat.call("save_injury", region="knee", side="left", severity="moderate")

    await restore(new, export)

    assert await new.chat.findings("build_routine", name="Legs", exercises=SQUATS)


async def test_an_open_injury_is_added_and_checked_against_the_plan(old, new):
    await old.chat.call("save_injury", region="knee", side="left", severity="moderate")
    await plan(new.chat, planned(1))
    await new.chat.call("build_routine", name="Legs", exercises=SQUATS)

    page = await restore(new, await export_of(old))

    assert ("19 Mar" in page["blocked"], "knee" in page["blocked"], "Legs" in page["blocked"]) == (True, True, True)
    assert "blocked" in str(await new.chat.call("get_week_plan"))


async def test_a_file_that_both_imported_counts_once_and_stays_until_both_imports_are_removed(old, new):
    for browser in (old, new):
        await browser.upload(HEVY.encode(), fit())
    before = await workouts(new)
    await old.chat.call("delete_item", id=before[0]["id"], dry_run=False)

    await restore(new, await export_of(old))

    assert await workouts(new) == before
    for left in (before, []):
        export = await export_of(new)
        for name in ("imports", "activity_imports"):
            await new.open("/account")
            await new.send("/account/files/remove", id=content(export, name)[-1]["id"])
        assert await workouts(new) == left
