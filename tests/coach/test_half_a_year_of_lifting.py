"""A lifter who ramps up to a top set, and takes every sixth week light, follows the preview for half a year."""

from tests.coach.planning.builders import lifting, on, plan

SQUAT = "Barbell Back Squat"


def ramp(top):
    return [{"weight": round(top * share / 2.5) * 2.5, "reps": 5} for share in (0.5, 0.7, 0.85)] + [
        {"weight": top, "reps": 5}
    ]


async def test_the_top_set_rises_and_no_light_day_or_typo_steers_it(chat, clock):
    for offset in (-14, -7):
        await chat.call("log_workout", date=on(offset), exercises=[{"exercise": SQUAT, "sets": ramp(100)}])
    routine = await chat.call("build_routine", name="Squat", exercises=[{"exercise": SQUAT, "set_count": 4, "reps": 5}])
    tops = []
    for week in range(26):
        [row] = (await chat.call("preview_session", id=routine["id"]))["exercises"]
        top = row["top_set"]["weight"]
        assert row["weight"] < top
        assert "findings" not in await plan(chat, lifting(week * 7, row))
        tops.append(top)
        done = (
            ramp(top * 0.6)
            if week % 6 == 5
            else [*ramp(top)[:3], {"weight": top + 100, "reps": 5}]
            if week == 8
            else ramp(top)
        )
        await chat.call("log_workout", exercises=[{"exercise": SQUAT, "sets": done}])
        clock.advance(weeks=1)
    assert tops == sorted(tops)
    assert 120 <= tops[-1] <= 160
