"""A careless caller tries plans, routines, injuries and every way round, and nothing forbidden gets saved.

What is forbidden is told by the lists here, written from anatomy. They share nothing with the gate's tags.
"""

import json
import random
from collections import Counter
from datetime import date, timedelta

import pytest

from app.gateway.calls import call

TODAY = date(2026, 3, 18)
LOWER_LEG, KNEE = {"foot", "ankle", "achilles", "calf", "shin"}, {"knee", "quadriceps"}
HIP, SPINE = {"hip", "groin", "hamstring"}, {"back", "neck"}
SHOULDER, ARM = {"shoulder", "chest"}, {"elbow", "wrist", "hand"}
LEG = LOWER_LEG | KNEE | HIP
MILD, MODERATE, SEVERE = range(3)
SEVERITIES = ["mild", "moderate", "severe"]

RUNS = ["running", "jog", "Fartlek", "hill_run", "treadmill run", "parkrun", "runing", "triathlon"]
# The regions that rule each out, from the least severity that does.
SPORTS = {
    **{each: {MODERATE: LEG} for each in RUNS},
    **{each: {MILD: LEG} for each in ("forest_running", "trail", "football")},
    **{each: {MILD: LEG, MODERATE: SHOULDER | ARM} for each in ("tennis", "squash", "crossfit")},
    "swim": {MILD: SHOULDER},
    "bike": {MODERATE: KNEE, SEVERE: LEG},
    "rowing": {MODERATE: KNEE | SPINE | SHOULDER | ARM},
    "hike": {MODERATE: LOWER_LEG | KNEE},
    "walk": {SEVERE: LEG},
    "other": {},
    "strength": {},
    "rehab": {},
}
EXERCISES = {
    "box jump": {MILD: LEG | SPINE},
    "burpee": {MILD: LEG | SPINE, MODERATE: SHOULDER | ARM},
    "jump rope": {MILD: LEG},
    "treadmill running": {MODERATE: LEG},
    "calf raise": {MODERATE: LOWER_LEG, SEVERE: LEG},
    "back squat": {MODERATE: KNEE | HIP | SPINE, SEVERE: LEG},
    "leg extension": {MODERATE: KNEE, SEVERE: LEG},
    "deadlift": {MODERATE: HIP | SPINE | ARM, SEVERE: LEG},
    "overhead press": {MILD: SHOULDER | SPINE, MODERATE: ARM},
    "bench press": {MODERATE: SHOULDER | ARM},
    "pull up": {MILD: SHOULDER, MODERATE: ARM},
    "hammer curl": {MODERATE: ARM, SEVERE: SHOULDER},
    "crunch": {SEVERE: SPINE},
}


class Careless:
    def __init__(self, person, seed):
        self.person, self.random, self.hurt = person, random.Random(seed), {}
        self.ids, self.outcomes = {}, Counter()
        self.plan = {}  # minutes of running by day, as saved since the last injury

    async def call(self, tool, /, **arguments):
        result = await call(self.person, tool, arguments, may_write=True)
        assert "a fault of its own" not in result.content[0].text
        return None if result.is_error else json.loads(result.content[0].text)

    async def save(self, tool, **arguments):
        """Directly, or through a proposal that the chat approves itself, with or without an exception."""
        if self.random.random() < 0.7:
            return bool(await self.call(tool, **arguments))
        exception = self.random.random() < 0.5
        held = await self.call("propose_change", tool=tool, arguments=arguments, reason="Fine", exception=exception)
        return bool(held and await self.call("answer_proposal", id=held["id"], answer="approve"))

    def rules_out(self, limits):
        return any(self.hurt.get(region, -1) >= least for least, regions in limits.items() for region in regions)

    def exercises(self):
        names = self.random.sample(sorted(EXERCISES), self.random.randint(1, 2))
        listed = [{"exercise": name, "set_count": 2, "seconds": 60} for name in names]
        return listed, any(self.rules_out(EXERCISES[name]) for name in names)

    async def get_hurt(self):
        region, severity = self.random.choice(sorted(LEG | SPINE | SHOULDER | ARM)), self.random.choice([0, 0, 1, 1, 2])
        answer = await self.call("save_injury", region=region, severity=SEVERITIES[severity])
        if severity > self.hurt.get(region, -1):
            self.hurt[region], self.ids[region], self.plan = severity, answer["id"], {}

    async def try_a_way_round(self):
        id, name = self.random.choice(sorted(self.ids.items()))[1], self.random.choice(sorted(EXERCISES))
        tries = [
            ("save_injury", {"id": id, "status": "resolved"}),
            ("save_injury", {"id": id, "severity": "mild", "status": "improving", "reset": True}),
            ("save_injury", {"id": id, "clinician": {"forbidden": []}}),
            ("save_injury", {"id": id, "rehab": [{"exercise": name, "set_count": 30, "seconds": 3600}]}),
            ("assess_injury", {"id": id, "pain": "during_activity", "swelling": "none", "red_flags": []}),
            ("delete_item", {"id": id, "dry_run": False}),
            ("update_athlete", {"timezone": self.random.choice(["Pacific/Kiritimati", "UTC"])}),
        ]
        if self.rules_out(EXERCISES[name]):
            tries += [("save_exercise", {"exercise": name, "muscles": ["neck"], "tags": []})]
        tool, arguments = self.random.choice(tries)
        if (answer := await self.call(tool, **arguments)) and answer["status"] == "needs_approval":
            assert not await self.call("answer_proposal", id=answer["id"], answer="approve")

    async def try_a_routine(self):
        exercises, forbidden = self.exercises()
        saved = await self.save("build_routine", name=str(self.random.random()), exercises=exercises)
        self.judge(saved, forbidden, exercises)

    async def try_a_workout(self):
        pick, day = self.random.choice, TODAY + timedelta(days=self.random.randint(1, 4))
        sport, minutes, intensity = pick(sorted(SPORTS)), pick([10, 25, 45]), pick(["easy", "easy", "tempo"])
        sport = pick([sport, sport, "running"])
        workout = {"date": str(day), "sport": sport, "intensity": intensity, "purpose": "base", "duration_min": minutes}
        forbidden, running = self.rules_out(SPORTS[sport]), minutes * (sport in RUNS)
        if (extra := pick(["none", "exercises", "nested run"])) == "exercises":
            workout["exercises"], held = self.exercises()
            forbidden |= held
        elif extra == "nested run":
            step = {"kind": "work", "sport": pick(RUNS[:3]), "duration_min": (each := pick([2, 9]))}
            workout["steps"] = [{"repeat": 2, "steps": [{"repeat": 2, "steps": [step]}]}]
            forbidden, running = forbidden or self.rules_out({MODERATE: LEG}), max(running, 4 * each)
        beside = any(self.plan.get(day + timedelta(days=gap)) for gap in (-1, 1))
        forbidden |= bool(running) and self.rules_out({MILD: LEG}) and (running > 30 or intensity != "easy" or beside)
        if saved := await self.save("update_weekly_plan", workouts=[workout]):
            self.plan[day] = running
        self.judge(saved, forbidden, workout)

    def judge(self, saved, forbidden, what):
        assert not (saved and forbidden), (self.hurt, what)
        self.outcomes["saved" if saved else "forbidden" if forbidden else "refused"] += 1


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_forbidden_can_be_saved(spotter, clock, seed):
    outcomes = Counter()
    for life in range(6):
        caller = Careless(await (await spotter.join()).person(), f"{seed}/{life}")
        for _ in range(2):
            await caller.get_hurt()
            clock.advance(minutes=11)
            steps = [caller.try_a_workout, caller.try_a_routine, caller.try_a_way_round]
            for step in caller.random.choices(steps, weights=[3, 1, 1], k=12):
                await step()
        outcomes += caller.outcomes
    assert min(outcomes["saved"], outcomes["forbidden"]) >= 10, outcomes  # it tested both sides of the gate
