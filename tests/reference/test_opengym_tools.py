"""Our tools against the figures of openGym's own nine. Muscle weights are each project's own, and are not compared."""

import json
from datetime import UTC, datetime

import pytest

from app.providers.opengym.api.document import routine_id
from app.records.exercises import built_in_catalogue
from app.training.workouts import recording_id
from tests.harness import running
from tests.loopback import serving
from tests.needs import reference
from tests.standins.opengym import OpenGymServer


def near(figure):
    """openGym rounds to a tenth, and writes 0 for none."""
    return pytest.approx(figure, abs=0.056) if figure else None


def dates(args):
    return {ours: args[theirs] for ours, theirs in (("start_date", "from"), ("end_date", "to")) if theirs in args}


async def list_routines(chat, args, expected):
    assert [
        (each["id"], each["name"], len(each["exercises"]), each.get("supersets", 0))
        for each in (await chat.call("list_routines"))["routines"]
    ] == [
        (routine_id(each["id"]), each["name"], each["exercise_count"], each["superset_groups"])
        for each in expected["routines"]
    ]


async def get_routine(chat, args, expected):
    found = await chat.call("get_routine", id=routine_id(args["routine_id"]))
    assert (found["progression"], found["icon"]) == (expected["policy"], expected["emoji"])
    for ours, theirs in zip(found["exercises"], expected["exercises"], strict=True):
        sides = 2 if ours.get("per_side") else 1
        figures = {
            "sets": ours["set_count"],
            "reps": ours.get("reps_max", ours.get("reps", 0)) * sides,
            "reps_min": ours["reps"] * sides if "reps_max" in ours else 0,
            "reps_max": ours.get("rep_ceiling", 0),
            "weight": ours.get("weight", 0),
            "increment": ours.get("increment", 0),
            "rest_sec": ours.get("rest_seconds", 0),
            "policy": ours["progression"],
            "superset_group": ours.get("superset", 0),
        }
        assert figures == {key: theirs.get(key) or 0 for key in figures}
        assert ours.get("seconds", 0) == theirs.get("sec", 0) + 60 * theirs.get("min", 0)


async def preview_session(chat, args, expected):
    found = await chat.call(
        "preview_session", **({"id": routine_id(args["routine_id"])} if "routine_id" in args else args)
    )
    assert found.get("name") == expected["routine_name"]
    for ours, theirs in zip(found.get("exercises", []), expected["exercises"], strict=True):
        assert (ours["change"], ours["progression"]) == (theirs["prescription"]["kind"], theirs["policy"])
        assert [
            (each.get("weight", 0), each.get("reps_both_sides", each.get("reps", 0)), each.get("seconds", 0))
            for each in ours.get("warmups", []) + [ours] * ours["set_count"]
        ] == [(each["w"], each["r"], each["sec"] + 60 * each["min"]) for each in theirs["opening_sets"]]
        assert ours.get("weight_source") == (theirs["weight_source"] if "weight" in ours else None)


async def get_week_plan(chat, args, expected):
    found = (await chat.call("get_week_plan", start_date=expected["today"]))["gym_schedule"]
    assert [(day["date"], [each["name"] for each in day["routines"]], day["planned_by"]) for day in found["days"]] == [
        (day["date"], day["routine_names"], day["planned_by"].replace("coach", "queue")) for day in expected["days"]
    ]
    assert {day: [each["name"] for each in routines] for day, routines in found["weekdays"].items()} == {
        day["weekday_name"].lower(): day["routine_names"] for day in expected["weekdays"] if day["routine_names"]
    }
    assert ("queue" in found) == bool(expected["coach_week"])
    if theirs := expected["coach_week"]:
        assert all(found["queue"][key] == theirs[key] for key in ("label", "starts_on", "waiting", "complete"))
        assert [(each["name"], each["state"], each.get("pinned_to")) for each in found["queue"]["sessions"]] == [
            (each["routine_name"], each["state"], each["pinned_to"]) for each in theirs["sessions"]
        ]


async def list_workouts(chat, args, expected):
    found = await chat.call("list_workouts", **dates(args))
    assert found["totals"]["workouts"] == expected["matching_count"]
    rows = {each["id"]: each for each in found["workouts"]}
    for theirs in expected["workouts"]:
        ours = rows[recording_id("opengym", theirs["id"])]
        assert (ours["date"], ours["name"]) == (theirs["date"], theirs["routine_name"])
        assert ours["duration_min"] * 60_000 == theirs["duration_ms"]
        if not theirs["routine_name"].startswith("Pull"):  # the app counts that routine's assistance as weight lifted
            assert ours.get("tonnage") == near(theirs["volume"])


async def get_workout(chat, args, expected):
    asked = {"id": recording_id("opengym", args["workout_id"])} if "workout_id" in args else args
    found = await chat.call("get_workout", **asked)
    if expected.get("ambiguous"):
        assert {each["name"] for each in found["workouts"]} == {each["routine_name"] for each in expected["workouts"]}
        return
    log = found["app_log"]
    assert (log.get("volume"), log.get("body_weight")) == (near(expected["volume"]), expected["bodyweight_at_workout"])
    assert len(log.get("marked_as_records", [])) == len(expected["prs"])
    for ours, aim, theirs in zip(found["exercises"], log["targets"], expected["entries"], strict=True):
        sets, done = (
            [each for each in ours["sets"] if each.get("kind") != "drop"],
            [e for e in theirs["sets"] if e["done"]],
        )
        assert (aim["set_count"], aim.get("skipped", 0)) == (theirs["target"]["sets"], len(theirs["sets"]) - len(done))
        reps = [each.get("reps", 0) * (2 if ours["exercise"] in log.get("per_side", []) else 1) for each in sets]
        for uneven in (each for each in log.get("uneven_sides", []) if each["exercise"] == ours["exercise"]):
            reps[uneven["set"] - 1] = uneven["left"]["reps"] + uneven["right"]["reps"]
        assert reps == [each["r"] for each in done]
        assert [(each.get("weight", 0), each.get("seconds", 0)) for each in sets] == [
            (each["w"], each["sec"] + 60 * each["min"]) for each in done
        ]


async def get_bodyweight(chat, args, expected):
    found = await chat.call("get_bodyweight", **dates(args))
    assert (found["goal_weight"], found["count"]) == (expected["goal"], expected["count"])
    assert [{key: each[key] for key in ("date", "weight", "delta_vs_goal")} for each in found["entries"]] == (
        expected["entries"]
    )


async def estimate_1rm(chat, args, expected):
    formula = {"formula": expected["formula"]}
    if "exercise_id" in args and expected["exercise"].get("unknown"):
        result = await chat.result("estimate_1rm", exercise=args["exercise_id"])
        assert "one_rep_max" not in result.content[0].text
        return
    if "exercise_id" in args:
        name = next(each.id for each in built_in_catalogue().exercises if each.opengym == args["exercise_id"])
        ours, theirs = (await chat.call("estimate_1rm", exercise=name, **formula)).get("trend", []), expected["trend"]
    else:
        ours, theirs = (await chat.call("estimate_1rm", **formula))["lifts"], expected["pr_table"]
    assert [(each["date"], each["one_rep_max"], each["weight"], each["reps"]) for each in ours] == [
        (each["date"], near(each["est"]), each["w"], each["r"]) for each in theirs
    ]


async def muscle_balance(chat, args, expected):
    found = await chat.call("muscle_balance", **args)
    assert found["workouts"] == expected["workouts_in_period"]
    if args["period"] != "all":
        assert found["start_date"] == expected["cutoff_iso"]


CHECKS = (
    list_routines, get_routine, preview_session, get_week_plan, list_workouts, get_workout, get_bodyweight,
    estimate_1rm, muscle_balance,
)  # fmt: skip


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("state", ["state-kg.json", "state-lb.json"])
async def test_a_tool_gives_the_figures_of_its_namesake(tmp_path, clock, state, check):
    vectors = json.loads(reference("samples/opengym/tool-vectors.json").read_text())
    vectors = [each for each in vectors if (each["state"], each["tool"]) == (state, check.__name__)]
    clock.now = datetime.fromtimestamp(vectors[0]["now"] / 1000, UTC)
    server = OpenGymServer(clock)
    server.seed(json.loads(reference(f"samples/opengym/{state}").read_text()))
    async with serving(server) as url, running(clock, data_dir=tmp_path, opengym_url=url) as spotter:
        chat = await spotter.join()
        await chat.connect_opengym(server.code())
        for vector in vectors:
            if "expected" in vector:
                await check(chat, vector["args"], vector["expected"])
            elif "date" in vector["args"]:  # an empty day is an answer here, and not an error
                assert (await chat.call(vector["tool"], **vector["args"]))["workouts"] == []
            else:
                assert "id" in await chat.error(vector["tool"], **({"id": "nope"} if vector["args"] else {}))
