from tests.coach.injuries.athlete import hurt
from tests.coach.injuries.test_doors import sets


async def refusals(chat, *days):
    return {each["code"] for each in await chat.findings("set_gym_schedule", days=list(days))}


async def test_a_forbidden_routine_is_neither_written_nor_scheduled(chat, server):
    await chat.call("build_routine", name="Calves", exercises=sets("calf raise"), to="opengym")
    await hurt(chat)
    before = server.state()
    findings = await chat.findings("build_routine", name="Jumps", exercises=sets("box jump"), to="opengym")
    assert "injury_restriction" in {each["code"] for each in findings}
    assert await refusals(chat, {"day": "mon", "routines": ["Calves"]}) == {"injury_restriction"}
    assert server.state() == before


async def test_clearing_a_rest_day_does_not_bring_back_a_forbidden_routine(chat):
    await chat.call("build_routine", name="Calves", exercises=sets("calf raise"), to="opengym")
    await chat.call("set_gym_schedule", days=[{"day": "fri", "routines": ["Calves"]}])
    await hurt(chat)
    await chat.call("set_gym_schedule", days=[{"day": "2026-03-20", "routines": []}])
    assert await refusals(chat, {"day": "2026-03-20", "clear": True}) == {"injury_restriction"}


async def test_a_capped_run_cannot_be_scheduled_on_consecutive_days(chat):
    run = [{"exercise": "treadmill running", "set_count": 1, "seconds": 1200}]
    await chat.call("build_routine", name="Jog", exercises=run, to="opengym")
    await hurt(chat, "mild")
    await chat.call("set_gym_schedule", days=[{"day": "sat", "routines": ["Jog"]}])
    assert await refusals(chat, {"day": "sun", "routines": ["Jog"]}) == {"injury_cap"}
