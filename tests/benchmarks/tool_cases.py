"""The calls of every tool. A read that is not named here is called without arguments, as one about a period."""

from typing import get_args

from app.coach.charts.showing import CHARTS
from app.coach.trends.query import Metric
from app.gateway.tools import TOOLS
from tests.benchmarks.cases import Case, last, write
from tests.benchmarks.people import PRESSES, SECTIONS, run_on
from tests.benchmarks.rig import SNAPSHOT

SQUAT = {"exercise": "back squat"}
_LIFTS = {"back squat": 90, "barbell bench press": 70, "barbell row": 60, "lat pulldown": 55, "barbell curl": 25}
_OF_ONE_LIFT = ("one_rep_max", "sets", "sleep_vs_lifting")
_TEN_YEARS = 3650


def twenty_sets(member, number):
    """A workout of the last two weeks, at an hour when there is no other."""
    exercises = [{"exercise": name, "sets": [{"weight": kg, "reps": 5}] * 4} for name, kg in _LIFTS.items()]
    hour, back = divmod(number % (14 * 32), 14)
    start = {"date": member.day(-1 - back), "start_time": f"{9 + hour // 4:02}:{hour % 4 * 15:02}", "duration_min": 12}
    return start | {"name": f"Workout {number}", "exercises": exercises}


async def a_proposal(member, number):
    held = await member.call("propose_change", **_proposed(member, number))
    return {"id": held["id"], "answer": "approve"}


def _proposed(_, number):
    return {"tool": "update_athlete", "arguments": {"goals": f"Goal {number}"}, "reason": "Asked for"}


def _stale(member, _):
    member.rig.make_stale()
    return {}


def _a_workout(sport, back):
    async def arguments(member, _):
        listed = await member.call("list_workouts", sport=sport, **_week_to(member, back))
        return {"id": listed["workouts"][-1]["id"]}

    return arguments


def _week_to(member, back):
    return {"start_date": member.day(-back - 6), "end_date": member.day(-back)}


async def _a_routine(member, _=0):
    routines = (await member.call("list_routines"))["routines"]
    return {"id": next(each["id"] for each in routines if each["name"] == "Shoulders")}


async def _a_correction(member, number):
    return await _a_workout("strength", 200)(member, number) | {"notes": f"Note {number}"}


async def _a_new_workout(member, number):
    return {"id": (await member.call("log_workout", **twenty_sets(member, number)))["id"], "dry_run": False}


async def a_change(member, number):
    await _a_new_workout(member, number)
    return {"id": (await member.call("undo_change"))["changes"][0]["id"]}


async def _an_edited_routine(member, number):
    return await _a_routine(member) | {"exercises": PRESSES, "notes": f"Note {number}"}


async def _an_edited_race(member, number):
    return {"id": (await member.call("get_season"))["races"][0]["id"], "notes": f"Note {number}"}


def _a_planned_run(member, number):
    return {"workouts": [run_on(member.day(3)) | {"notes": f"Note {number}"}]}


async def _a_changed_plan(member, number):
    await member.call("update_weekly_plan", **_a_planned_run(member, number))
    return {"to": "garmin", "start_date": member.day(3), "end_date": member.day(3), "dry_run": False}


def _a_scheduled_day(member, number):
    return {"days": [{"day": member.day(30 + number % 200), "routines": ["Push"]}]}


def _a_sore_wrist(_, number):
    answers = {"pain": "afterwards", "swelling": "none", "red_flags": []}
    return {"region": "wrist", "side": "left", "notes": f"Note {number}"} | answers


async def _an_edited_injury(member, number):
    return {"id": (await member.call("assess_injury", **_a_sore_wrist(member, number)))["id"], "notes": f"Day {number}"}


def _trends():
    for metric in get_args(Metric.__value__):
        asked = {"metric": metric} | (SQUAT if metric in _OF_ONE_LIFT else {})
        yield Case("get_trend", metric, asked if metric == "shoes" else last(84, **asked))
    for asked in ({"metric": "one_rep_max"} | SQUAT, {"metric": "distance"}):
        yield Case("get_trend", f"{asked['metric']}, ten years", last(_TEN_YEARS, by="month", **asked), "all time")


def _charts():
    for name, chart in CHARTS.items():
        yield Case("show_chart", name, {"chart": name})
        if "start_date" in chart.takes:
            yield Case("show_chart", f"{name}, ten years", last(_TEN_YEARS, chart=name), "all time")


_READS = [
    Case(SNAPSHOT),
    Case(SNAPSHOT, "all sections", {"sections": SECTIONS}),
    Case(SNAPSHOT, "stale providers", _stale),
    Case("list_workouts", "30 days", last(30)),
    Case("list_workouts", "limit 1, with totals", {"limit": 1}, "all time"),
    Case("get_workout", "a lift", _a_workout("strength", 15)),
    Case("get_workout", "a run", _a_workout("running", 15)),
    Case("get_workout", "by date", lambda member, _: {"date": member.day(-21 - member.today.weekday())}),
    Case("estimate_1rm", "one lift, 30 days", last(30, **SQUAT)),
    Case("estimate_1rm", "one lift", SQUAT, "all time"),
    Case("estimate_1rm", "every lift", {"limit": 25}, "all time"),
    Case("get_personal_records", "30 days", last(30)),
    Case("get_personal_records", "one lift", SQUAT, "all time"),
    Case("get_personal_records", span="all time"),
    Case("get_bodyweight", "30 days", last(30)),
    Case("get_bodyweight", span="all time"),
    Case("get_routine", arguments=_a_routine),
    Case("preview_session", "a routine", _a_routine),
    Case("preview_session", "program day", {"program_day": "next"}),
    Case("find_exercises", arguments={"query": "back squat"}),
    Case("read_fitbod", arguments={"view": "gyms"}),
    Case("undo_change", "the list"),
    *_trends(),
    *_charts(),
]
_WRITES = [
    write("log_workout", "20 sets", twenty_sets),
    write("log_workout", "a run", lambda m, n: twenty_sets(m, n) | {"exercises": None, "sport": "run", "distance": 2}),
    write("log_workout", "a correction", _a_correction),
    write("delete_item", "a workout", _a_new_workout),
    write("undo_change", "a workout", a_change),
    write("log_bodyweight", "", lambda _, n: {"weight": 77 + n % 20 / 10}),
    write("check_in", "", lambda _, n: {"feeling": "good", "notes": f"Note {n}"}),
    write("update_athlete", "", lambda _, n: {"notes": f"Note {n}"}),
    write("update_athlete", "a threshold", lambda _, n: {"threshold_hr": 160 + n % 11}),
    write("remember", "", lambda _, n: {"kind": "decision", "text": f"Decision {n}", "reason": "Ice"}),
    write("update_weekly_plan", "", _a_planned_run),
    write("publish_plan", "", _a_changed_plan),
    write("save_race", "", _an_edited_race),
    write("save_program", "", lambda _, n: {"lifts": [{"exercise": "back squat", "weight": 60 + n % 11 * 2.5}]}),
    write("propose_change", "", _proposed),
    write("answer_proposal", "", a_proposal),
    write("save_gym", "", lambda _, n: {"name": "Club", "dumbbells": [10, 11 + n % 30]}),
    write("build_routine", "", _an_edited_routine),
    write("set_gym_schedule", "", _a_scheduled_day),
    write("save_exercise", "", lambda _, n: SQUAT | {"cues": f"Cue {n}"}),
    Case("sync_sources", span="every row"),
]
# These come last of all, since an injury changes what may be planned.
INJURIES = [write("assess_injury", "", _a_sore_wrist), write("save_injury", "", _an_edited_injury)]


def tool_cases():
    named = {each.route for each in (*_READS, *_WRITES, *INJURIES)}
    unnamed = [name for name, tool in TOOLS.items() if tool.hints.read_only_hint and name not in named]
    return [*map(Case, unnamed), *_READS, *_WRITES]
