from datetime import date

import pytest

from app.records.injury_gate import gate_of
from tests.coach.followup.athlete import day, did, plan, planned
from tests.coach.injuries.athlete import approve_on_page
from tests.coach.returning.athlete import (
    codes,
    findings,
    go_to,
    lifted,
    march,
    ran,
    recovered,
    returning,
    sets,
    verdict_on,
)


async def test_the_worked_calf_injury(chat, clock):
    go_to(clock, 2)
    await ran(chat, -58, -52, -45, -38)
    await recovered(chat, onset="2026-02-10")
    snapshot = await chat.call("get_coaching_snapshot")
    [shown] = snapshot["returning"]
    assert await returning(chat) == [("injury", 1, "2026-03-08", "2026-03-22")]
    assert "running 30 min" in shown["limits"]
    assert snapshot["brief"][0] == f"Stage 1 of the return after the left calf injury, to 2026-03-08. {shown['limits']}"
    tries = [
        (3, 25, "easy", "pass"), (3, 45, "easy", "warn"), (3, 60, "hard", "refuse"), (3, 60, "easy", "warn"),
        (3, 61, "easy", "refuse"), (8, 20, "moderate", "warn"), (8, 20, "tempo", "refuse"), (8, 31, "easy", "warn"),
        (9, 36, "moderate", "pass"), (15, 37, "easy", "warn"), (9, 80, "hard", "warn"), (16, 48, "tempo", "pass"),
        (22, 49, "easy", "warn"), (22, 30, "threshold", "warn"), (23, 55, "hard", "pass"),
    ]  # fmt: skip
    for number, minutes, intensity, expected in tries:
        workout = planned(march(number), minutes=minutes, intensity=intensity)
        assert await verdict_on(chat, workout) == expected, workout

    gate = await gate_of((await chat.person()).store, clock())
    limits = [gate.return_limits("trail_running", date(2026, 3, each)) for each in (8, 15, 22)]
    assert [(each.stage, each.minutes, each.effort, each.refused_over_minutes) for each in limits] == [
        (1, 30, "easy", 60),
        (2, 36, "moderate", None),
        (3, 48, "tempo", None),
    ]
    assert gate.return_limits("running", date(2026, 3, 23)) is gate.return_limits("swimming", date(2026, 3, 3)) is None


async def test_the_worked_fever(chat, clock):
    seen = []
    for number in range(2, 7):
        go_to(clock, number)
        answer = await chat.call("check_in", **{"fever": True} if number < 4 else {"feeling": "great"})
        seen.append((answer["readiness"]["verdict"], answer["readiness"]["volume_factor"], codes(answer)))
        if number == 3:
            assert answer["check_in"] == {"ill": True, "fever": True}
            easy = [await verdict_on(chat, planned(march(each), "cycling", 20)) for each in (3, 4, 5)]
            assert easy == ["warn", "warn", "pass"]
            hard = [await verdict_on(chat, planned(march(each), intensity="tempo")) for each in (5, 6, 8)]
            assert hard == ["refuse", "warn", "pass"]
    assert seen == [("rest", 0, [])] * 3 + [("ease", 0.7, []), ("go", 1, [])]
    assert await returning(chat) == [("fever", 2, "2026-03-07", "2026-03-09")]
    go_to(clock, 10)
    assert await returning(chat) == []


@pytest.mark.parametrize(
    ("days", "ends", "doctor"), [((-2, 0), 6, True), ((-4, 0), 6, False), ((-9, -6, -3, 0), 12, True)]
)
async def test_a_fever_is_one_across_short_gaps_and_needs_a_doctor_on_its_third_day(chat, days, ends, doctor):
    for each in days:
        answer = await chat.call("check_in", date=day(each), fever=True)
    assert (answer["returning"][0]["ends"], codes(answer)) == (day(ends), ["see_doctor"] * doctor)
    assert ("doctor" in answer["readiness"]["reasons"][0]) == doctor


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ({"ill": True, "notes": "Feverish all night"}, "fever"),
        ({"ill": True, "notes": "temperature of 38.6"}, "fever"),
        ({"ill": True, "notes": "A cold, no fever"}, "illness"),
        ({"ill": True, "notes": "hay fever"}, "illness"),
        ({"ill": True, "fever": False, "notes": "felt feverish, 37.2"}, "illness"),
        ({"notes": "Cup fever at the club"}, None),
    ],
)
async def test_notes_count_for_a_fever_when_ill(chat, said, cause):
    assert [each["cause"] for each in (await chat.call("check_in", **said)).get("returning", ())] == [cause] * bool(
        cause
    )


async def test_another_illness_eases_one_day_and_returns_at_the_last_stage(chat, clock):
    await chat.call("check_in", ill=True)
    clock.advance(days=1)
    assert (await chat.call("check_in", ill=False, feeling="great"))["readiness"]["verdict"] == "ease"
    assert await returning(chat) == [("illness", 3, day(2), day(2))]
    assert [await verdict_on(chat, planned(2, intensity=each)) for each in ("tempo", "hard")] == ["pass", "warn"]
    clock.advance(days=1)
    assert (await chat.call("check_in", feeling="great"))["readiness"]["verdict"] == "go"


@pytest.mark.parametrize(
    ("count", "away", "stages"), [(4, 13, []), (3, 20, []), (4, 14, [(3, 4)]), (4, 41, [(3, 6)]), (4, 42, [(1, 20)])]
)
async def test_a_break_from_a_regular_sport(chat, count, away, stages):
    await ran(chat, *(-away - 1 - 5 * each for each in range(count)))
    assert [(cause, stage, ends) for cause, stage, _, ends in await returning(chat)] == [
        ("break", stage, day(last)) for stage, last in stages
    ]
    assert await verdict_on(chat, planned(1, intensity="hard")) == ("warn" if stages else "pass")
    assert await verdict_on(chat, planned(1, "cycling", intensity="hard")) == "pass"


async def test_a_break_waits_for_its_first_workout(chat, clock):
    await ran(chat, -65, -60, -55, -50)
    clock.advance(days=3)
    assert await returning(chat) == [("break", 1, day(9), day(23))]
    await ran(chat, 3, minutes=20)
    clock.advance(days=7)
    assert await returning(chat) == [("break", 2, day(16), day(23))]


async def test_a_mild_injury_starts_at_stage_two_and_an_old_one_starts_nothing(chat):
    await chat.call("save_injury", region="knee", status="resolved", severity="severe", onset=day(-9))
    assert await returning(chat) == []
    await recovered(chat, onset=None, severity="mild")
    assert await returning(chat) == [("injury", 2, day(1), day(3))]


async def test_an_injury_covers_only_what_it_restricted(chat):
    await recovered(chat)
    for sport, expected in {"swimming": "pass", "cycling": "pass", "walking": "pass", "tennis": "refuse"}.items():
        assert await verdict_on(chat, planned(1, sport, 90, intensity="hard")) == expected, sport
    assert await verdict_on(chat, planned(1, "hiking", 240)) == "refuse"


async def test_after_a_stop_everything_is_covered_but_the_gentle_sports(chat):
    [stop] = (await chat.call("check_in", red_flags=["fainting"]))["injuries"]
    await approve_on_page(chat, await chat.call("save_injury", id=stop["id"], status="resolved"))
    assert await verdict_on(chat, planned(1, "cycling", intensity="tempo")) == "refuse"
    gentle = [planned(1, each, 90, intensity="hard") for each in ("walking", "yoga", "pilates", "mobility", "rehab")]
    assert await verdict_on(chat, *gentle) == "pass"


async def test_lifting_is_judged_by_its_weight(chat):
    await lifted(chat, -30, squat=100, bench=80)
    await lifted(chat, -23, squat=90, bench=80)
    await recovered(chat, region="knee")
    tries = [
        (1, "moderate", "squat", 70, "pass"), (1, "easy", "squat", 72.5, "warn"), (7, "hard", "squat", 80, "pass"),
        (14, "easy", "squat", 92.5, "warn"), (1, "hard", "squat", 50, "refuse"), (1, "hard", "bench", 80, "pass"),
        (1, "easy", "leg extension", 60, "pass"),
    ]  # fmt: skip
    for offset, intensity, name, kg, expected in tries:
        workout = planned(offset, "strength", 120, intensity=intensity, exercises=sets(name, kg))
        assert await verdict_on(chat, workout) == expected, workout
    assert await verdict_on(chat, planned(1, "mobility", exercises=sets("squat", 100))) == "warn"
    routine = await chat.call("build_routine", name="Legs", exercises=sets("squat", 100))
    assert (routine["status"], codes(routine)[0]) == ("saved", "return_too_much")


async def test_a_mistyped_weight_does_not_raise_the_limit(chat):
    await lifted(chat, -70, -65, -60, -25, squat=100)
    await lifted(chat, -30, squat=180)
    await recovered(chat, region="knee")
    assert await verdict_on(chat, planned(1, "strength", exercises=sets("squat", 80))) == "warn"


async def test_a_generated_workout_keeps_within_the_weight(chat):
    async def squat():
        rows = (await chat.call("generate_workout", focus=["quads"], goal="strength", date=day(1)))["exercises"]
        return next(each for each in rows if each["exercise"] == "Barbell Back Squat")

    await lifted(chat, -12, -8, -5, squat=100)
    assert (await squat())["weight"] >= 100
    await chat.call("check_in", date=day(-1), fever=True)
    capped = await squat()
    assert (capped["weight"], "return after a fever" in capped["reason"]) == (70, True)


async def test_the_strictest_return_wins(chat):
    await recovered(chat, severity="mild")
    await chat.call("check_in", date=day(-1), fever=True)
    assert [each[:2] for each in await returning(chat)] == [("fever", 1), ("injury", 2)]
    assert [await verdict_on(chat, planned(each, intensity="tempo")) for each in (1, 5, 7)] == [
        "refuse",
        "warn",
        "pass",
    ]
    assert len([each for each in await findings(chat, planned(3, minutes=45)) if "return" in each["code"]]) == 1


async def test_pain_starts_the_return_again(chat, clock):
    await recovered(chat)
    clock.advance(days=10)
    await plan(chat, planned(12, intensity="tempo"))
    for harmless in ({"pain": 5, "region": "calf"}, {"pain": 8, "region": "wrist"}):
        assert "return_pain" not in codes(await chat.call("check_in", **harmless))
    answer = await chat.call("check_in", pain=6, region="achilles")
    [pain] = [each for each in answer["findings"] if each["code"] == "return_pain"]
    assert (pain["level"], "assess_injury" in pain["fix"]) == ("warn", True)
    assert [each["date"] for each in answer["conflicts"]] == [day(12)]
    assert await returning(chat) == [("injury", 1, day(16), day(30))]


async def test_what_a_return_refused_is_not_missed(chat, clock):
    await plan(chat, planned(2, intensity="tempo"))
    await chat.call("check_in", fever=True)
    clock.advance(days=12)
    await did(chat, 12, "walking")
    assert "anomalies" not in await chat.call("get_coaching_snapshot")


async def test_a_routines_preview_only_warns(chat):
    await lifted(chat, -12, -8, -5, squat=100)
    id = (await chat.call("build_routine", name="Legs", exercises=sets("squat", 95)))["id"]
    await chat.call("check_in", date=day(-1), fever=True)
    preview = await chat.call("preview_session", id=id)
    assert (preview["exercises"][0]["weight"], codes(preview)) == (95, ["return_too_much"])
    assert "fever yesterday" in await chat.error("generate_workout")
    later = await chat.call("generate_workout", focus=["quads"], goal="strength", date=day(2))
    assert [each["weight"] for each in later["exercises"] if each["exercise"] == "Barbell Back Squat"] == [80]


async def test_a_race_within_a_return_is_saved_with_a_warning(chat):
    await chat.call("check_in", fever=True)
    races = [await chat.call("save_race", name="10k", date=day(each), sport="running") for each in (-1, 2, 6, 7)]
    assert [codes(each) for each in races] == [[], ["return_too_much"], ["return_too_much"], []]
