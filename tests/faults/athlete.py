"""An invented person who uses every app and every part of Spotter, so that they have every kind of record."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import import_module
from pkgutil import walk_packages
from unittest import mock

import pytest

import app
from app.providers.fitbod import permission
from app.records.chunked import Chunked
from app.vault.records import Record
from app.web import importing
from tests.activity_files import fit
from tests.coach.followup.athlete import TODAY, day, planned
from tests.coach.injuries.athlete import approve_on_page
from tests.faults.asking import ask
from tests.faults.outages import Line
from tests.harness import Chat, Clock
from tests.loopback import serving
from tests.providers.files.exports import HEVY
from tests.standins import garmin
from tests.standins.fitbod import did, lift, metric, workout
from tests.standins.intervals import activity, stub
from tests.standins.opengym import OpenGymServer
from tests.standins.opengym.profile import document
from tests.web.client import Visitor, visiting
from tests.world import World, whole_world

_RUN_ON_IMPORT = ("app.__main__", "app.vault.migrations")
PRESSES = [{"exercise": "overhead press", "set_count": 3, "reps": 8, "weight": 30}]
CURLS = [{"exercise": "barbell curl", "sets": [{"weight": 30, "reps": 12}] * 3}]


@dataclass
class Athlete:
    world: World
    browser: Visitor
    opengym: OpenGymServer
    lines: dict[str, Line]
    ids: dict[str, str] = field(default_factory=dict)  # one of each kind of thing
    accounts: dict = field(default_factory=dict)  # at the stand-ins, by source

    @property
    def chat(self) -> Chat:
        return self.browser.chat

    async def ask(self, tool, arguments):
        return await ask(self.world.spotter.http, self.chat.url, tool, **arguments)

    async def call(self, tool, /, **arguments):
        failed, text = await self.ask(tool, arguments)
        assert not failed, text
        return json.loads(text)

    async def later(self, **span):
        await self.world.settle()
        self.world.clock.advance(**span)


def kinds_of_record():
    """Every `Record` that the code declares, by name."""
    modules = [
        import_module(each.name)
        for each in walk_packages(app.__path__, "app.")
        if not each.name.startswith(_RUN_ON_IMPORT)
    ]
    declared = [each for module in modules for each in vars(module).values()]
    chunked = [each for each in declared if isinstance(each, Chunked)]
    declared += [each.record for each in chunked] + [each.index.record for each in chunked if each.index]
    return {each.name: each for each in declared if isinstance(each, Record)}


def kind_of(name, kinds):
    return max((kind for kind in kinds if f"{name}/".startswith(f"{kind}/")), key=len)


@asynccontextmanager
async def athlete_in(folder):
    clock, lines = Clock(), {}
    opengym = OpenGymServer(clock)

    def through(source, app):
        return lines.setdefault(source, Line(app))

    with pytest.MonkeyPatch.context() as patch:
        async with (
            serving(through("opengym", opengym)) as url,
            whole_world(clock, patch, through, data_dir=folder, opengym_url=url) as world,
            visiting(world.spotter) as browser,
        ):
            athlete = Athlete(world, await browser.pair(units="metric"), opengym, lines)
            for chapter in (_move_in, _connect, _train, _write_to_apps, _plan, _get_hurt, _connect_intervals):
                await chapter(athlete)
            await world.settle()
            yield athlete


async def _move_in(athlete):
    """From an account that they had barely used."""
    export = {"format": 1, "exported_at": "2026-03-18T11:00Z", "id_seed": "old", "records": [], "damaged_records": 0}
    await athlete.browser.upload(json.dumps(export).encode())


async def _connect(athlete):
    world, chat = athlete.world, athlete.chat
    lifter, runner = world.fitbod.add_account(), world.garmin.add_account()
    athlete.accounts |= {"fitbod": lifter, "garmin": runner}
    rare = world.fitbod.list_exercise("Zebra Hoist", 901, 902, primary=["Quadriceps"])
    lifter.add(workout("2026-03-10T18:00:00Z", lift("Back Squat", did(100, 5), did(100, 5)), lift(rare, did(20, 8))))
    lifter.add(workout("2026-02-20T18:00:00Z", lift("Deadlift", did(140, 3))))
    lifter.add_gym("Club", "Barbells", "Dumbbells")
    lifter.measure(metric("Weight", 80, "kg"), metric("Waist", 82, "cm"))
    ride = garmin.ride("2026-03-14 09:00", averageHR=140, avgPower=200)
    runner.add(ride, garmin.strength("2026-03-10 18:02", minutes=56, averageHR=121))
    runner.add(*(garmin.run(f"{day(-back)} 06:30", km=8, minutes=48) for back in (3, 10, 17, 24)))
    laps = {"lapDTOs": [{"duration": 600.0, "distance": 5000.0, "averagePower": 210.0, "intensityType": "ACTIVE"}]}
    runner.details[ride["activityId"]] = {"rpe": 70, "splits": laps}
    runner.wear(TODAY, days=10)
    runner.weigh_ins += [garmin.weigh_in("2026-03-17 07:00", 80.5), garmin.weigh_in("2026-03-02 07:00", 95)]
    runner.fitness = garmin.fit(TODAY)
    athlete.opengym.seed(document())
    await chat.connect_fitbod(lifter.email, lifter.password)
    await chat.connect_garmin(runner.email, runner.password)
    await chat.connect_opengym(athlete.opengym.code())
    export = HEVY.replace("Apr 2025", "Jan 2026")
    await chat.import_file(export.replace("Busy gym", "Quiet gym"))
    await chat.import_file(export)
    with mock.patch.object(importing, "ANSWER_SECONDS", 0):  # so that it goes on in the background
        await athlete.browser.upload(fit(start=datetime(2026, 2, 7, 9, tzinfo=UTC), sport="walking"))
    await athlete.browser.follow_import()
    await athlete.call("sync_sources")
    await athlete.call("get_workout", date="2026-03-14")


async def _train(athlete):
    call, ids = athlete.call, athlete.ids
    await call(
        "update_athlete", birth_date="1990-05-14", sex="female", height_cm=172, ftp=230, goals="Läuft: a first half",
        nutrition={"goal": "cut", "goal_weight": 76}, planning={"long_day": "sunday"}, default_target="spotter",
    )  # fmt: skip
    await call("save_exercise", exercise="barbell curl", rating="like", aliases=["guns"], rep_range=[8, 12])
    for back in (13, 7, 2):
        ids["workout"] = (await call("log_workout", date=day(-back), exercises=CURLS))["id"]
    [run] = (await call("list_workouts", start_date=day(-3), end_date=day(-3)))["workouts"]
    await call("log_workout", id=run["id"], rpe=4)
    ids["gym"] = (await call("save_gym", name="Garage", equipment=["barbell", "rack", "dumbbell"], dumbbells=[10, 20]))[
        "id"
    ]
    ids["routine"] = (await call("build_routine", name="Shoulders", exercises=PRESSES))["id"]
    ids["weighin"] = (await call("log_bodyweight", weight=79.8))["id"]
    ids["checkin"] = (await call("check_in", feeling="good", sleep_hours=7))["id"]
    [mistaken] = (await call("get_bodyweight", start_date="2026-03-02", end_date="2026-03-02"))["entries"]
    await call("delete_item", id=mistaken["id"], dry_run=False)
    progression = await call("propose_change", tool="progression", arguments={"exercise": "guns"}, reason="Easy")
    await call("answer_proposal", id=progression["id"], answer="approve")


async def _write_to_apps(athlete):
    await permission.allow(await athlete.chat.person(), True)
    rows = [{"exercise": "deadlift", "sets": [{"weight": 120, "reps": 5}]}]
    await athlete.call("log_workout", date=day(-20), exercises=rows, duration_min=30, to="fitbod", dry_run=False)
    await athlete.call("log_workout", date=day(-22), exercises=CURLS, to="opengym")
    await athlete.call("build_routine", name="Arms", exercises=PRESSES, notes="Slowly", gym="Garage", to="opengym")


async def _plan(athlete):
    call, ids = athlete.call, athlete.ids
    ids["race"] = (await call("save_race", name="River half", date=day(95), sport="running", distance=21.1))["id"]
    await call("save_race", name="Club ride", date=day(1), sport="cycling", distance=30, priority="A")
    weeks = [{"week": week, "sport": "running", "duration_min": 50, "longest_min": 45} for week in (1, 2)]
    await call("save_program", goal="Finish", start_date=day(5), weeks=weeks)
    ids["program"] = (await call("save_program", weeks=weeks[:1], phase="base", phase_reason="Starting out"))["id"]
    days = [{"name": "A", "exercises": [{"exercise": "back squat", "scheme": "3x5"}]}]
    await call("save_program", days=days, schemes=[{"name": "3x5", "sets": [{"count": 3, "reps": 5}]}])
    [phase] = [each for each in (await call("get_coach_memory"))["decisions"] if "base" in each["text"]]
    await call("delete_item", id=phase["id"], dry_run=False)
    ids["decision"] = (await call("remember", kind="decision", text="Long runs on Sunday", reason="Shifts"))["id"]
    ids["response"] = (await call("remember", kind="response", text="Hills", outcome="Sore calves"))["id"]
    await call("update_weekly_plan", workouts=[planned(0, "cycling"), planned(4, "cycling", 45)])
    await athlete.later(days=2)
    ids["anomaly"] = (await call("get_coaching_snapshot"))["anomalies"][0]["id"]
    await call("remember", id=ids["anomaly"], text="Worked late")
    await call("publish_plan", dry_run=False)


async def _get_hurt(athlete):
    call, ids, chat = athlete.call, athlete.ids, athlete.chat
    ids["injury"] = (await call("save_injury", region="knee", side="left", severity="mild"))["id"]
    await athlete.later(hours=1)
    await call("save_injury", id=ids["injury"], severity="moderate")
    ids["exercise"] = (await call("save_exercise", exercise="Sofa squat", similar_to="goblet squat"))["id"]
    await approve_on_page(chat, await call("save_exercise", exercise="Sofa squat", tags=["grip"]))
    jog = {"workouts": [planned(5, minutes=15)]}
    held = await call("propose_change", tool="update_weekly_plan", arguments=jog, reason="Physio", exception=True)
    await approve_on_page(chat, held)
    ids["proposal"] = (await call("save_injury", id=ids["injury"], status="resolved"))["id"]
    other = athlete.world.garmin.add_account("other@example.org", code="123456")
    await athlete.browser.fill("/connect/garmin", email=other.email, password=other.password)


async def _connect_intervals(athlete):
    account = athlete.accounts["intervals"] = athlete.world.intervals.add_account()
    laps = [{"type": "WORK", "moving_time": 600, "distance": 2000, "average_heartrate": 150}]
    account.add(activity(f"{day(-9)} 12:00", "Rowing", 20, icu_intervals=laps, icu_hr_zone_times=[240] * 5))
    account.add(activity(f"{day(-12)} 12:00", "Walk", 20), activity("2025-11-02 12:00", "Hike"), stub("2025-10-01"))
    account.wellness = {day(-back): {"sleepSecs": 27000, "hrv": 50, "weight": 80.2} for back in (-1, 12)}
    await athlete.chat.connect_intervals(account.key)
