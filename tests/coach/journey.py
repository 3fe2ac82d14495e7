"""An athlete who talks to the coach and trains, week after week, while the clock moves."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from mcp import Client

from tests.harness import Clock, answer_of
from tests.web.client import Visitor

FIRST_MONDAY = date(2026, 3, 23)
MON, TUE, WED, THU, FRI, SAT, SUN = range(7)
MINUTES_A_KM = 6
QUESTIONS = {"anomalies", "findings", "conflicts", "proposals", "decisions_due", "onboarding", "profile_gaps"}


def day(week, weekday):
    return str(FIRST_MONDAY + timedelta(weeks=week - 1, days=weekday))


def run(km, intensity="easy", **more):
    return {"sport": "running", "intensity": intensity, "purpose": f"{intensity} run", "distance": km, **more}


def session(sport, minutes, *exercises):
    outline = {"sport": sport, "intensity": "easy", "purpose": "stay fit", "duration_min": minutes}
    return outline | {"exercises": list(exercises) or None}


@dataclass
class Athlete:
    """Every call must succeed, so a refusal fails the test wherever it comes."""

    client: Client
    browser: Visitor
    clock: Clock

    async def call(self, tool, /, **arguments):
        return answer_of(await self.client.call_tool(tool, arguments))

    def wait_until(self, week, weekday, hour=7):
        then = datetime.combine(date.fromisoformat(day(week, weekday)), time(hour), UTC)
        self.clock.now = max(self.clock.now, then)

    async def snapshot(self, week, weekday):
        self.wait_until(week, weekday)
        return await self.call("get_coaching_snapshot")

    async def plan(self, week, workouts, first=MON):
        """Returns the codes of the findings. Days without a workout are rest."""
        self.wait_until(week, first)
        days = [{"date": day(week, each), **workouts.get(each, {"sport": "rest"})} for each in range(first, 7)]
        saved = await self.call("update_weekly_plan", workouts=days)
        assert saved["status"] == "saved"
        return [each["code"] for each in saved.get("findings", ())]

    async def train(self, week, workouts, only=range(7)):
        for weekday in sorted(workouts.keys() & only):
            self.wait_until(week, weekday, hour=20)
            await self.call("log_workout", date=day(week, weekday), **_as_done(workouts[weekday]))

    async def live(self, week, workouts, *, first=MON, warned=()):
        """Plan a week and do it. Returns next Monday's snapshot, which must have nothing to ask about."""
        assert await self.plan(week, workouts, first) == list(warned)
        await self.train(week, workouts)
        snapshot = await self.snapshot(week + 1, MON)
        assert {key: snapshot[key] for key in snapshot.keys() & QUESTIONS} == {}
        return snapshot

    async def approve(self, proposal):
        assert proposal["status"] == "needs_approval"
        if (await self.browser.open(proposal["approval_url"])).path == "/signin":
            await self.browser.send("/signin", account_key=self.browser.account_key)
        assert "Approved." in (await self.browser.fill("/approvals")).text


def _as_done(planned):
    return {
        "sport": planned["sport"],
        "distance": planned.get("distance"),
        "duration_min": planned.get("duration_min") or planned["distance"] * MINUTES_A_KM,
        "rpe": 4 if planned["intensity"] == "easy" else 7,
        "exercises": [_as_lifted(**each) for each in planned.get("exercises") or ()] or None,
    }


def _as_lifted(exercise, set_count, **each_set):
    return {"exercise": exercise, "sets": [each_set] * set_count}
