"""Any undoable change, followed by its undo, leaves every read as it was."""

import json
import random

import pytest

from app.gateway.tools import TOOLS
from tests.coach.lifting import did, import_lifts
from tests.coach.planning.builders import lifting, on, sets, workout
from tests.coach.undo.builders import squat_program
from tests.faults.asking import ask

pytestmark = pytest.mark.anyio

LIFTS = ("Back Squat", "Bench Press", "Deadlift")
LEFT_OUT = ("read_fitbod", "get_guide", "get_workout")  # the first needs a provider, and the last is asked apart


class Lifter:
    """Draws changes to whatever there is at the time."""

    def __init__(self, chat, seed):
        self.chat, self.random = chat, random.Random(seed)
        self.twins = []  # two workouts that were logged for one day

    async def call(self, tool, /, **arguments):
        failed, text = await ask(self.chat.spotter.http, self.chat.url, tool, **arguments)
        assert not failed, text
        return json.loads(text)

    async def make(self, draw):
        tool, arguments = await draw(self)
        assert (await self.call(tool, **arguments))["status"] == "saved"
        return (await self.call("undo_change"))["changes"][0]

    async def ids(self, tool, key):
        return [each["id"] for each in (await self.call(tool))[key]]

    async def any_of(self, tool, key):
        return self.random.choice(await self.ids(tool, key))

    def done(self):
        return [did(each, self.random.randrange(60, 80), 5, 3) for each in self.random.sample(LIFTS, 2)]

    def prescribed(self):
        return [sets(self.random.choice(LIFTS), 3, self.random.randrange(40, 60))]

    async def add_workout(self):
        return "log_workout", {"date": on(-self.random.randrange(25)), "exercises": self.done()}

    async def correct_workout(self):
        facts = self.random.choice([{"rpe": self.random.uniform(5, 9)}, {"exercises": self.done(), "duration_min": 50}])
        return "log_workout", {"id": await self.any_of("list_workouts", "workouts"), **facts}

    async def move_workout(self):
        return "log_workout", {"id": self.twins[0], "date": on(-self.random.randrange(18, 25))}

    async def join_workouts(self):
        return "log_workout", {"id": self.twins[0], "join": self.twins[1]}

    async def edit_set(self):
        id = await self.any_of("list_workouts", "workouts")
        lift = (await self.call("get_workout", id=id))["exercises"][0]
        heavy = {"weight": self.random.randrange(300, 400), "confirmed": True}
        deletion = {"set": len(lift["sets"]), "delete": True}
        change = self.random.choice([heavy, deletion, {"reps": self.random.randrange(6, 20)}])
        return "log_workout", {"id": id, "edit_sets": [{"exercise": lift["exercise"], "set": 1, **change}]}

    async def weigh_in(self):
        return "log_bodyweight", {"date": on(-self.random.randrange(3)), "weight": self.random.uniform(79, 81)}

    async def add_routine(self):
        return "build_routine", {"name": f"Day {self.random.randrange(1000)}", "exercises": self.prescribed()}

    async def edit_routine(self):
        return "build_routine", {"id": await self.any_of("list_routines", "routines"), "exercises": self.prescribed()}

    async def save_plan(self):
        first, second = self.random.sample(range(1, 5), 2)
        lift = self.random.choice([lifting(first, *self.prescribed()), workout(first, "strength", program_day="next")])
        walk = workout(second, "walking", duration_min=self.random.randrange(20, 40))
        return "update_weekly_plan", {"workouts": [lift, walk]}

    async def save_lifting_program(self):
        return "save_program", squat_program(self.random.uniform(40, 70))

    async def delete_lifting_program(self):
        return "delete_item", {"id": (await self.call("get_season"))["lifting_program"]["id"], "dry_run": False}

    async def delete_workout(self):
        return await self.deletion("list_workouts", "workouts")

    async def delete_weigh_in(self):
        return await self.deletion("get_bodyweight", "entries")

    async def delete_routine(self):
        return await self.deletion("list_routines", "routines")

    async def delete_planned(self):
        return await self.deletion("get_week_plan", "workouts")

    async def deletion(self, tool, key):
        return "delete_item", {"id": await self.any_of(tool, key), "dry_run": False}

    async def every_read(self):
        """But for the plan's revision, which only rises."""
        routine = (await self.ids("list_routines", "routines"))[0]
        given = {"get_routine": {"id": routine}, "preview_session": {"id": routine}, "get_trend": {"metric": "tonnage"}}
        given["show_chart"] = {"chart": "one_rep_max"}
        names = [name for name, tool in TOOLS.items() if tool.read_only and name not in LEFT_OUT]
        found = {name: await self.call(name, **given.get(name, {})) for name in names}
        found |= {id: await self.call("get_workout", id=id) for id in await self.ids("list_workouts", "workouts")}
        return without_revision(found)


ADDITIONS = (Lifter.add_workout, Lifter.weigh_in, Lifter.add_routine, Lifter.save_plan, Lifter.save_lifting_program)
CORRECTIONS = (Lifter.correct_workout, Lifter.move_workout, Lifter.join_workouts, Lifter.edit_set, Lifter.edit_routine)
DELETIONS = (
    Lifter.delete_workout,
    Lifter.delete_weigh_in,
    Lifter.delete_routine,
    Lifter.delete_planned,
    Lifter.delete_lifting_program,
)


def without_revision(node):
    if isinstance(node, dict):
        return {key: without_revision(each) for key, each in node.items() if key != "revision"}
    return node


@pytest.mark.parametrize(("seed", "units"), [(1, "imperial")])
async def test_changes_that_are_undone_leave_every_read_as_it_was(spotter, seed, units):
    chat = await spotter.join(units=units, birth_date="1990-05-14", sex="male", height_cm=180)
    lifter = Lifter(chat, seed)
    await import_lifts(chat, {ago: [did(each, 70, 5, 3) for each in LIFTS] for ago in (3, 7)})
    lifter.twins = [(await chat.call("log_workout", date=on(-1), exercises=lifter.done()))["id"] for _ in range(2)]
    for draw in (*reversed(ADDITIONS), Lifter.add_routine, Lifter.correct_workout, Lifter.edit_set):
        await lifter.make(draw)
    before = await lifter.every_read()
    shuffled = [lifter.random.sample(each, len(each)) for each in (ADDITIONS, CORRECTIONS, DELETIONS)]
    for draws in zip(*shuffled, strict=True):
        made = [await lifter.make(each) for each in draws]
        for change in reversed(made):
            statuses = [(await lifter.call("undo_change", id=change["id"]))["status"] for _ in range(2)]
            assert statuses == ["saved", "repeated"]
        assert await lifter.every_read() == before, made
