"""A runner follows the advice through an injury and a fever, and tries each shortcut on the way."""

from datetime import timedelta

from app.records.injury_gate import gate_of
from tests.coach.followup.athlete import TODAY, day, plan, planned
from tests.coach.injuries.athlete import approve_on_page
from tests.coach.returning.athlete import codes, ran, verdict_on

HURT, HEALED, FEVER = 7, 10, 17  # weeks


async def test_they_progress_and_skip_no_stage(chat, clock):
    await ran(chat, *range(-27, 0, 3), minutes=40)
    stages, long_runs = [], [40]
    for week in range(26):
        first = 7 * week
        if week == HURT:
            id = (await chat.call("assess_injury", region="calf", pain="afterwards", red_flags=[]))["id"]
        if week == HEALED:
            await approve_on_page(chat, await chat.call("save_injury", id=id, status="resolved"))
        for back in (2, 1) if week == FEVER else ():
            await chat.call("check_in", date=day(first - back), fever=True)
        if week in (HEALED, FEVER):
            assert await verdict_on(chat, planned(first + 1, minutes=60, intensity="hard")) == "refuse"
        runs = {} if HURT <= week < HEALED else await plan_as_advised(chat, first, max(long_runs[-3:]) + 2, stages)
        clock.advance(days=7)
        for offset, minutes in runs.items():
            await ran(chat, offset, minutes=minutes)
        long_runs += [max(runs.values())] if runs else []
    assert stages == [1, 1, 1, 2, 2, 2, 3, 3, 3, 1, 2, 3]
    assert long_runs[-1] > long_runs[HURT] > long_runs[0]
    assert (await chat.call("get_coaching_snapshot")).keys().isdisjoint({"returning", "injuries", "conflicts"})


async def plan_as_advised(chat, first, long_run, stages):
    """Three runs, each cut to what the return allows. A minute more must not pass in silence."""
    person, runs = await chat.person(), {}
    gate = await gate_of(person.store, person.now())
    for offset, wanted in ((first + 1, 40), (first + 3, 40), (first + 5, long_run)):
        runs[offset] = wanted
        if limits := gate.return_limits("running", TODAY + timedelta(days=offset)):
            runs[offset] = min(wanted, limits.minutes)
            stages.append(limits.stage)
            assert await verdict_on(chat, planned(offset, minutes=limits.minutes + 1)) == "warn"
    saved = await plan(chat, *(planned(offset, minutes=each) for offset, each in runs.items()))
    assert not [each for each in codes(saved) if "return" in each]
    return runs
