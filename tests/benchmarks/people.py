"""The two people who are compared, with one year and with ten. Making them is slow, so they are kept for the day."""

import asyncio
import hashlib
import json
import shutil
import tempfile
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

from app.coach.guide.topics import topics
from app.main import system_clock
from app.records import weigh_ins, wellness
from app.vault import migrating
from tests.benchmarks.apps import Apps
from tests.benchmarks.members import CREDENTIALS, Member
from tests.benchmarks.meters import at_rest
from tests.benchmarks.past import Past, list_in_fitbod
from tests.benchmarks.rig import SNAPSHOT
from tests.harness import Chat

SECTIONS = [
    "plan", "workouts", "load", "sleep", "recovery", "strength", "memory", "goal_balance", "patterns", "sport_priority",
]  # fmt: skip
PRESSES = [{"exercise": "overhead press", "set_count": 3, "reps": 8, "weight": 30}]
_HERE = Path(__file__).parent
_MIGRATIONS = Path(migrating.__file__).with_name("migrations")
_MADE_BY = [_HERE / "past.py", _HERE / "apps.py", _HERE / "people.py", *sorted(_MIGRATIONS.rglob("*.py"))]
_PROFILE = {
    "name": "Ana", "timezone": "UTC", "units": "metric", "birth_date": "1990-05-14", "sex": "female", "height_cm": 172,
    "experience": "intermediate", "threshold_pace": "4:55", "threshold_hr": 168, "max_hr": 187, "resting_hr": 50,
    "default_target": "spotter", "nutrition": {"goal": "cut", "goal_weight": 74},
}  # fmt: skip


def kept_in():
    """A folder for each checkout, whose code may store things in its own way."""
    return Path(tempfile.gettempdir()) / f"spotter-bench-{hashlib.sha256(bytes(_HERE)).hexdigest()[:12]}"


def forget():
    shutil.rmtree(kept_in(), ignore_errors=True)


@asynccontextmanager
async def one_and_ten(rig):
    """Yields both as members of the running server, in step with their providers."""
    today, exercises = system_clock().date(), list_in_fitbod(rig.server.fitbod)
    pasts = [Past(years, today) for years in (1, 10)]
    apps = [Apps(rig, f"years{past.years}").fill(past, exercises) for past in pasts]
    keys = await _restored(rig, pasts, apps)
    async with rig.offline() as offline:
        members = [Member(rig, offline, own, today, accounts) for own, accounts in zip(keys, apps, strict=True)]
        for member in members:
            await member.apps.connect(member.offline_chat)  # these stand-ins know none of the kept tokens
        await rig.server.start()
        yield members


async def look_around(member):
    """Ask for everything once, which refreshes each feed and lets the server store whatever it likes to keep."""
    await member.call(SNAPSHOT, sections=SECTIONS)
    for tool in ("get_personal_records", "estimate_1rm", "list_workouts", "get_training_load", "get_bodyweight"):
        await member.call(tool)
    await at_rest(member.rig.process, glance_s=0.2)


def run_on(day):
    return {"date": day, "sport": "running", "intensity": "easy", "purpose": "base", "duration_min": 30}


async def _restored(rig, pasts, apps):
    """Put the day's database in place. Returns each one's credentials."""
    recipe = b"".join(each.read_bytes() for each in _MADE_BY)
    kept = kept_in() / f"{pasts[0].today}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not (kept / "keys.json").exists():
        forget()
        async with rig.offline() as offline:
            keys = await asyncio.gather(*(_made(offline, *each) for each in zip(pasts, apps, strict=True)))
        shutil.copytree(rig.server.data, kept / "data")
        (kept / "keys.json").write_text(json.dumps(keys))
    shutil.copytree(kept / "data", rig.server.data, dirs_exist_ok=True)
    return json.loads((kept / "keys.json").read_text())


async def _made(offline, past, apps):
    _, keys = await offline.services.vault.create_person(None, CREDENTIALS)
    chat = Chat(offline, keys["link"])

    def day(offset):
        return str(past.today + timedelta(days=offset))

    shoes = [{"name": "Trainers", "start_date": day(-200)}]
    await chat.call("update_athlete", **_PROFILE, thresholds_from=day(-365 * past.years), shoes=shoes)
    await _bring_history(chat, past, apps)
    await _correct(chat, day)
    await _plan(chat, day)
    return keys


async def _bring_history(chat, past, apps):
    async def store(draft):
        await wellness.store(draft, "garmin", past.older_nights())
        await weigh_ins.store(draft, "spotter", past.older_weigh_ins())

    await (await chat.person()).store.change(store)
    if export := past.hevy_export():
        await chat.import_file(export)
    await apps.connect(chat)
    await chat.call("sync_sources")
    while running := list(chat.spotter.services.running_syncs.values()):
        await running[0].over.wait()
    listed = await chat.call("list_workouts", limit=1)
    assert "notices" not in listed, listed["notices"]
    assert abs(listed["totals"]["workouts"] - len(past.days) * 8 / 7) < 4, "the sources did not merge"


async def _correct(chat, day):
    for back in (10, 40, 100, 300):
        [latest] = (await chat.call("list_workouts", end_date=day(-back), limit=1))["workouts"]
        await chat.call("log_workout", id=latest["id"], rpe=7, notes="Felt heavy")
    for back in range(1, 30, 3):
        await chat.call("check_in", date=day(-back), feeling="good", soreness=2)


async def _plan(chat, day):
    await chat.call("save_gym", name="Club", equipment=["full_gym"])
    await chat.call("build_routine", name="Shoulders", exercises=PRESSES)
    await chat.call("save_race", name="River half", date=day(70), sport="running", distance=21.1)
    await chat.call("save_program", **topics()["lifting_programs"].content["programs"][-1], start_date=day(-120))
    lifting = {"sport": "strength", "intensity": "moderate", "purpose": "strength", "duration_min": 60}
    plan = [run_on(day(ahead)) for ahead in range(1, 14, 2)]
    plan += [lifting | {"date": day(ahead), "program_day": "next"} for ahead in range(2, 14, 2)]
    await chat.call("update_weekly_plan", workouts=plan)
    await chat.call("remember", kind="decision", text="Long runs on Sunday", reason="Shifts")
