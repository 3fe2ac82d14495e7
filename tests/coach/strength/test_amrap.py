import pytest

from tests.coach.injuries.athlete import approve_on_page, hurt
from tests.coach.planning.builders import have_lifted, lifting, on, plan, refusals, sets
from tests.coach.returning.athlete import findings, recovered

PLUS = sets("back squat", 1, 60) | {"amrap": True, "rpe": 8.5}


def efforts(exercises):
    return [(each.get("reps"), each.get("amrap"), each.get("rpe")) for each in exercises]


async def test_a_routine_and_a_plan_keep_amrap_and_rpe_and_ignore_percent(chat):
    given = [sets("back squat", 2, 50) | {"percent": 65}, PLUS | {"percent": 85}]
    routine = await chat.call("build_routine", name="Squat", exercises=given)
    await plan(chat, lifting(1, *given))
    for query in ({"id": routine["id"]}, {"date": on(1)}):
        shown = (await chat.call("preview_session", **query))["exercises"]
        assert efforts(shown) == [(5, None, None), (5, True, 8.5)]
        assert [each.get("percent") for each in shown] == [None, None]


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"weight": 62.5}, (5, True, 8.5)),
        ({"amrap": False, "rpe": 0}, (5, None, None)),
        ({"reps": 3}, (3, None, 8.5)),
        ({"exercise": "plank", "seconds": 30}, (None, None, 8.5)),
    ],
)
async def test_an_edit_keeps_them_until_they_are_cleared_or_the_target_changes(chat, change, after):
    id = (await chat.call("build_routine", name="Squat", exercises=[PLUS]))["id"]
    await chat.call("build_routine", id=id, only="1", exercises=[{"exercise": "back squat"} | change])
    assert efforts((await chat.call("preview_session", id=id))["exercises"]) == [after]


async def test_a_timed_set_cannot_be_amrap(chat):
    [found] = await refusals(chat, lifting(1, {"exercise": "plank", "set_count": 1, "seconds": 30, "amrap": True}))
    assert (found["code"], "amrap" in found["message"]) == ("unclear_sets", True)


async def test_an_injurys_cap_refuses_amrap_and_a_preview_drops_it(chat):
    await have_lifted(chat, -3, back_squat=(3, 100))
    id = (await chat.call("build_routine", name="Squat", exercises=[PLUS]))["id"]
    await hurt(chat, "mild", "knee")
    [found] = await refusals(chat, lifting(1, PLUS))
    assert (found["code"], found["fix"]) == ("injury_cap", "Set amrap to false.")
    assert (await plan(chat, lifting(1, PLUS | {"amrap": False})))["status"] == "saved"
    [shown] = (await chat.call("preview_session", id=id))["exercises"]
    assert ("amrap" in shown, "No amrap" in shown["reason"]) == (False, True)


async def test_amrap_is_beyond_any_dose_of_rehabilitation(chat):
    dose = {"exercise": "calf raise", "set_count": 3, "reps": 15}
    await approve_on_page(chat, await chat.call("save_injury", id=await hurt(chat), rehab=[dose]))
    assert (await plan(chat, lifting(1, dose)))["status"] == "saved"
    assert [each["code"] for each in await refusals(chat, lifting(1, dose | {"amrap": True}))] == ["injury_dose"]


async def test_a_return_warns_of_amrap_even_where_it_knows_no_weight(chat):
    id = (await chat.call("build_routine", name="Squat", exercises=[PLUS]))["id"]
    await recovered(chat, region="knee")
    for found in (await findings(chat, lifting(1, PLUS)), (await chat.call("preview_session", id=id))["findings"]):
        assert [each["fix"] for each in found if each["code"] == "return_too_much"] == ["Set amrap to false."]
    await plan(chat, lifting(1, PLUS))
    assert efforts((await chat.call("preview_session", date=on(1)))["exercises"]) == [(5, None, 8.5)]


async def test_a_workout_of_many_reps_does_not_raise_the_least_of_an_amrap_set(chat, clock):
    id = (await chat.call("build_routine", name="Squat", exercises=[PLUS]))["id"]
    clock.advance(days=1)
    await chat.call("log_workout", exercises=[{"exercise": "back squat", "sets": [{"weight": 60, "reps": 11}]}])
    assert efforts((await chat.call("preview_session", id=id))["exercises"]) == [(5, True, 8.5)]
