"""Figures worked out by hand: on a 20 kg bar in steps of 2.5 kg, and on a 45 lb bar in steps of 5 lb."""

import pytest

from tests.coach.planning.builders import on
from tests.coach.programs.lifter import (
    BENCH,
    DEADLIFT,
    GUIDE,
    PRESS,
    PULLDOWN,
    ROW,
    SQUAT,
    STRONGLIFTS,
    WENDLER,
    day,
    did,
    lift,
    log,
    tracks,
    weights,
)


def as_asked(shown, reps_of_first=None):
    """The sets of a preview. `reps_of_first` are the reps of its first exercise."""
    done = {}
    for each in shown["exercises"]:
        done.setdefault(each["exercise"], []).extend([(each["weight"], each["reps"])] * each["set_count"])
    if reps_of_first:
        first = next(iter(done))
        done[first] = [(weight, reps) for (weight, _), reps in zip(done[first], reps_of_first, strict=False)]
    return [{"exercise": name, "sets": [{"weight": w, "reps": r} for w, r in sets]} for name, sets in done.items()]


@pytest.mark.parametrize(
    ("units", "start", "stages", "after_hit", "after_miss", "plates"),
    [
        (
            "metric",
            (142.5, 5),
            [[92.5, 107.5, 120, 70], [100, 115, 127.5, 70], [107.5, 120, 135, 70], [57.5, 70, 85, 70]],
            (147.5, [95, 110, 125, 72.5]),
            (128.25, [82.5, 95, 110, 65]),
            ("20 kg", "20 + 15 + 1.25 kg"),
        ),
        (
            "imperial",
            (315, 10),
            [[205, 235, 270, 155], [220, 250, 285, 155], [235, 270, 300, 155], [125, 155, 190, 155]],
            (325, [210, 245, 275, 160]),
            (283.5, [185, 215, 240, 140]),
            ("45 lb", "45 + 25 + 10 lb"),
        ),
    ],
)
async def test_5_3_1(spotter, units, start, stages, after_hit, after_miss, plates):
    chat = await spotter.join(units=units)
    program = {"days": [day("Squat", (SQUAT, "531"))], "schemes": WENDLER["schemes"], "lifts": [lift(SQUAT, *start)]}
    await chat.call("save_program", **program, start_date=on(-10))
    shown, ids = [], []
    for offset in range(-8, 0, 2):
        shown.append(await chat.call("preview_session"))
        ids.append(await log(chat, offset, *as_asked(shown[-1])))
    assert [weights(each) for each in shown] == stages
    first = shown[0]["exercises"]
    assert [(each["set_count"], each["percent"], each.get("amrap")) for each in first] == [
        (1, 65, None),
        (1, 75, None),
        (1, 85, True),
        (5, 50, None),
    ]
    assert (first[0]["bar"], first[0]["plates_per_side"]) == plates
    assert first[0]["reason"] == f"Stage 1 of 4, from a training max of {start[0]} {plates[0][-2:]}."
    assert ((await tracks(chat))[SQUAT][0], weights(await chat.call("preview_session"))) == after_hit
    await log(chat, -6, *as_asked(shown[1], [3, 3, 2, *[10] * 5]), id=ids[1])
    assert ((await tracks(chat))[SQUAT][0], weights(await chat.call("preview_session"))) == after_miss


@pytest.mark.parametrize(
    ("units", "start", "step", "asked", "squat_after", "then", "corrected"),
    [
        (
            "metric",
            (80, 55, 50, 35, 100),
            2.5,
            [[80, 55, 50], [82.5, 35, 100], [82.5, 57.5, 52.5], [82.5, 37.5, 105], [75, 60, 55]],
            [82.5, 82.5, 82.5, 74.25, 76.75],
            77.5,
            85,
        ),
        (
            "imperial",
            (175, 120, 110, 75, 225),
            5,
            [[175, 120, 110], [180, 75, 225], [180, 125, 115], [180, 80, 235], [160, 130, 120]],
            [180, 180, 180, 162, 167],
            165,
            185,
        ),
    ],
)
async def test_stronglifts(spotter, units, start, step, asked, squat_after, then, corrected):
    chat = await spotter.join(units=units)
    names = (SQUAT, BENCH, ROW, PRESS, DEADLIFT)
    lifts = [lift(name, kg, 2 * step if name == DEADLIFT else step) for name, kg in zip(names, start, strict=True)]
    await chat.call("save_program", **STRONGLIFTS, lifts=lifts, start_date=on(-12))
    shown, ids, after = [], [], []
    for number, reps in enumerate(["55555", "55543", "55554", "55444", "55555"]):
        shown.append(await chat.call("preview_session"))
        ids.append(await log(chat, 2 * number - 10, *as_asked(shown[-1], list(map(int, reps)))))
        after.append((await tracks(chat))[SQUAT])
    assert ([weights(each) for each in shown], [each["program_day"] for each in shown]) == (asked, list("ABABA"))
    assert after == [(kg, 1, misses) for kg, misses in zip(squat_after, (0, 1, 2, 0, 0), strict=True)]
    assert weights(await chat.call("preview_session"))[0] == then
    await log(chat, -6, *as_asked(shown[2]), id=ids[2])
    report = (await chat.call("get_compliance_report", start_date=on(-10)))["lifting"]
    assert [each["exercises"][0]["result"] for each in report] == ["hit", "missed", "hit", "lighter", "lighter"]
    assert weights(await chat.call("preview_session"))[0] == corrected


@pytest.mark.parametrize(
    ("units", "squats", "pulldowns", "deloaded"),
    [
        ("metric", [100, 105, 105, 110, 110, 92.5], [40, 40, 42.5, 42.5, 42.5, 42.5], 93.5),
        ("imperial", [225, 235, 235, 245, 245, 210], [90, 90, 95, 95, 95, 95], 208.25),
    ],
)
async def test_gzclp(spotter, units, squats, pulldowns, deloaded):
    chat = await spotter.join(units=units)
    lifts = [lift(SQUAT, squats[0], squats[1] - squats[0]), lift(PULLDOWN, pulldowns[0])]
    days = [day("A", (SQUAT, "T1"), (PULLDOWN, "T3"))]
    await chat.call("save_program", days=days, schemes=GUIDE["GZCLP"]["schemes"], lifts=lifts, start_date=on(-12))
    asked = []
    for number, (reps, last) in enumerate(
        [("33333", 22), ("33322", 25), ("222222", 15), ("222221", 15), ("1" * 7, 15)]
    ):
        asked.append((await chat.call("preview_session"))["exercises"])
        squat, pulldown = did(SQUAT, squats[number], *map(int, reps)), did(PULLDOWN, pulldowns[number], 15, 15, last)
        await log(chat, 2 * number - 10, squat, pulldown)
    asked.append((await chat.call("preview_session"))["exercises"])
    assert [(each[0]["weight"], each[2]["weight"]) for each in asked] == list(zip(squats, pulldowns, strict=True))
    shapes = [(each[0]["set_count"] + each[1]["set_count"], each[0]["reps"]) for each in asked]
    assert shapes == [(5, 3), (5, 3), (6, 2), (6, 2), (10, 1), (5, 3)]
    assert (await tracks(chat))[SQUAT] == (deloaded, 1, 0)
    report = (await chat.call("get_compliance_report", start_date=on(-10)))["lifting"]
    assert [[each["result"] for each in row["exercises"]] for row in report] == [
        ["hit", "held"],
        ["missed", "hit"],
        ["hit", "held"],
        ["missed", "held"],
        ["missed", "held"],
    ]
