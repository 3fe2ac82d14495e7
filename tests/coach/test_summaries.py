"""Answers from what is kept and stored equal answers computed from nothing, whatever happened on either replica."""

import json
from datetime import timedelta
from random import Random

from sqlalchemy import select

from app.coach.guide.topics import topics
from app.coach.workouts.imports import remove_import
from app.gateway.calls import call
from app.records import history, recordings
from app.records.imports import IMPORTS
from app.records.months import CORRECTIONS
from app.training.merging import merge
from app.vault.reading import Reader
from app.vault.tables import summaries
from tests.harness import Chat, running
from tests.providers.files.exports import HEVY, HEVY_HEADER
from tests.standins.garmin import run

LIFTS = ("Squat (Barbell)", "Bench Press (Barbell)", "Pull Up")
ZONES = ("UTC", "Pacific/Auckland", "America/Los_Angeles")
# Few days, so that things collide, and most at the edge of a month or a year.
DAYS = ("2024-06-15", "2024-12-31", "2025-01-01", "2025-05-31", "2025-06-01", "2025-12-31", "2026-01-01", "2026-03-01")
DAYS += ("2026-03-10",)  # which a program replays apart from the older ones
READS = [
    ("list_workouts", {"limit": 5}),
    ("list_workouts", {"sport": "running", "start_date": "2025-01-01"}),
    ("get_personal_records", {}),
    ("get_personal_records", {"exercise": LIFTS[0], "end_date": "2025-12-31"}),
    ("estimate_1rm", {}),
    ("estimate_1rm", {"exercise": LIFTS[1], "start_date": "2025-06-01"}),
    ("get_training_load", {}),
    ("preview_session", {"program_day": "next"}),
    ("get_week_plan", {}),
]


class Life:
    """Random things that happen to one person's history. A change that is refused is one of them."""

    def __init__(self, seed, world, watch):
        self.random, self.world, self.watch = Random(seed), world, watch

    def start(self):
        return self.random.choice(DAYS), self.random.choice(("00:10", "12:00", "23:30"))

    def weight(self):
        return self.random.choice((60, 60, 62.5, 65, 90, 600))

    async def any_id(self, chat):
        workouts = await history.between((await chat.person()).store, history.EARLIEST, history.LATEST)
        return self.random.choice(workouts).id

    async def log(self, chat):
        day, clock = self.start()
        exercises = [{"exercise": self.random.choice(LIFTS), "sets": [{"weight": self.weight(), "reps": 5}]}]
        jog = {"sport": "running", "distance": self.random.choice((5, 10)), "duration_min": self.random.randint(24, 55)}
        done = self.random.choice(({"exercises": exercises}, jog))
        await ask(chat, "log_workout", date=day, start_time=self.random.choice((clock, None)), **done)

    async def sync(self, chat):
        if self.random.random() < 0.3:
            self.watch.activities.pop(self.random.randrange(len(self.watch.activities)))
        self.watch.add(run(" ".join(self.start()), km=self.random.choice((5, 10))))
        await ask(chat, "sync_sources", full=True)

    async def upload(self, chat):
        rows = (
            f'"Gym","{" ".join(self.start())}","","","{name}",,"",0,"normal",{self.weight()},5,,,\n'
            for name in LIFTS * 4
        )
        await chat.import_file(HEVY_HEADER + "".join(rows))

    async def remove_upload(self, chat):
        person = await chat.person()
        for each in (await person.store.read(IMPORTS))[1:2]:
            await remove_import(person, each.id)

    async def correct(self, chat):
        changes = ({"distance": 21.1}, {"date": self.start()[0]}, {"join": await self.any_id(chat)}, {"split": True})
        await ask(chat, "log_workout", id=await self.any_id(chat), **self.random.choice(changes))

    async def delete(self, chat):
        await ask(chat, "delete_item", id=await self.any_id(chat), dry_run=False)

    async def undo(self, chat):
        latest = (await ask(chat, "undo_change"))["changes"]
        for each in [each for each in latest if each["tool"] != "save_program"][:1]:
            await ask(chat, "undo_change", id=each["id"], dry_run=False)

    async def move(self, chat):
        await ask(chat, "update_athlete", timezone=self.random.choice(ZONES))

    def events(self):
        events = [self.log, self.sync, self.correct, self.delete, self.undo] * 2
        events += [self.log, self.upload, self.remove_upload, self.move, self.move]
        return self.random.sample(events, len(events))


async def ask(chat, tool, **arguments):
    result = await call(await chat.person(), tool, arguments, may_write=True)
    assert "fault of its own" not in result.content[0].text
    return {} if result.is_error else json.loads(result.content[0].text)


async def answers(chat, id):
    found = [await ask(chat, tool, **arguments) for tool, arguments in [*READS, ("get_workout", {"id": id})]]
    assert all(found)
    return found


async def from_nothing(chat, id, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "derived_from", lambda reader, _, derive, given, **hints: derive(reader, given))
        patch.setattr(Reader, "summary", lambda reader, _, derive, given: derive(reader, given))
        return await answers(chat, id)


async def merged_at_once(person):
    found = await recordings.between(person.store, history.EARLIEST, history.LATEST)
    return merge(found, (await person.profile()).calendar, await person.store.read(CORRECTIONS))


async def test_no_mix_of_changes_leaves_a_stale_answer(world, monkeypatch):
    await live(0, world, monkeypatch)


async def live(seed, world, monkeypatch):
    watch = world.garmin.add_account("runner@example.org")
    watch.add(*(run(f"{day} 12:00") for day in DAYS))
    first, life = await world.join(garmin=watch), Life(seed, world, watch)
    await life.upload(first)
    await life.sync(first)
    await first.call("save_program", **topics()["lifting_programs"].content["programs"][0], start_date="2025-12-20")
    async with running(world.clock, **world.settings) as other:
        replicas = [first, Chat(other, first.key)]
        for event in life.events():
            world.clock.now += timedelta(seconds=1)
            await event(life.random.choice(replicas))
            id = await life.any_id(first)
            expected = await from_nothing(first, id, monkeypatch)

            for chat in life.random.sample(replicas, 2):
                (await chat.person()).store._cache.trim(life.random.choice((10_000, 30_000, 1 << 30)))
                assert await answers(chat, id) == expected, event.__name__
            person = await first.person()
            assert await history.between(person.store, history.EARLIEST, history.LATEST) == await merged_at_once(person)

    assert await world.spotter.services.vault.database.rows(select(summaries))


async def test_removing_an_import_leaves_no_summary_of_it(chat):
    made = await chat.import_file(HEVY)
    await chat.call("log_workout", sport="yoga")
    await chat.call("get_personal_records")
    database = chat.spotter.services.vault.database
    assert await database.rows(select(summaries))

    await remove_import(await chat.person(), made.id)

    assert not await database.rows(select(summaries))
