"""Each of the guide's programs, three days a week, against a table that is worked out apart."""

from itertools import cycle

import pytest

from tests.coach.planning.builders import on, plan
from tests.coach.programs.lifter import GUIDE, lift, log, planned
from tests.coach.programs.table import TABLES, Wendler
from tests.providers.files.exports import STRONG_HEADER
from tests.standins import fitbod

SKIPPED_WEEK = 5
BAD_DAYS = range(12, 24)  # by workout. Long enough for every program to deload its first lift
MISTYPED = 6  # by workout, and one that is logged in the chat


def performed(asked, number, *, short):
    """Each lift's sets, and how it went. Every fifth workout stops at the bottom of any range."""
    done, went = {}, []
    for place, each in enumerate(asked):
        how = "short" if short and place == 0 else "least" if number % 5 == 4 else "top"
        sets = [(float(kg), each.top if each.top and how == "top" else reps) for kg, reps in each.sets()]
        if how == "short":
            last = 2 if isinstance(each, Wendler) else len(sets) - 1
            kg, reps = sets[last]
            if reps > 1 or not isinstance(each, Wendler):  # a lone single that is not lifted would be no miss
                sets[last : last + 1] = [(kg, reps - 1)] * (reps > 1)
            else:
                how = "least"
        done[each.name] = sets
        went.append(how)
    return done, went


def flat(shown):
    return [(each["exercise"], each["weight"], each["reps"]) for each in shown for _ in range(each["set_count"])]


class Sources:
    def __init__(self, chat, account, names):
        self.chat, self.account = chat, account
        self.ids = {name: account.add_exercise(name, 900 + place, 900 + place) for place, name in enumerate(names)}

    async def in_the_chat(self, offset, done, **more):
        exercises = [
            {"exercise": name, "sets": [{"weight": kg, "reps": reps} for kg, reps in sets]}
            for name, sets in done.items()
        ]
        return await log(self.chat, offset, *exercises, **more)

    async def in_a_file(self, offset, done):
        rows = (
            f"{on(offset)} 09:00:00,Gym,1h,{name},{order},{kg},{reps},0,0,,,\n"
            for name, sets in done.items()
            for order, (kg, reps) in enumerate(sets, 1)
        )
        await self.chat.import_file(STRONG_HEADER + "".join(rows), "kg")

    async def in_fitbod(self, offset, done):
        lifts = (fitbod.lift(self.ids[name], *(fitbod.did(*each) for each in sets)) for name, sets in done.items())
        self.account.add(fitbod.workout(f"{on(offset)}T09:00:00+00:00", *lifts))


@pytest.mark.parametrize("goal", GUIDE)
async def test_twelve_weeks(world, clock, goal):
    table, account = TABLES[goal](), world.fitbod.add_account()
    tracks = list({id(each): each for lifts in table.values() for each in lifts}.values())
    chat = await world.join(fitbod=account)
    sources = Sources(chat, account, dict.fromkeys(each.name for each in tracks))
    lifts = [
        lift(each.name, each.start, each.increment and float(each.increment), scheme=each.scheme) for each in tracks
    ]
    await chat.call("save_program", **GUIDE[goal], lifts=lifts)
    days, ways = cycle(table), cycle([sources.in_the_chat, sources.in_a_file, sources.in_fitbod])
    offsets = [7 * week + day for week in range(12) for day in (0, 2, 4) if week != SKIPPED_WEEK]
    start, deloads, results = clock.now, 0, []
    for number, offset in enumerate(offsets):
        if offset % 7 == 0:  # a week is logged on its last day of training, since each new day costs a sync
            clock.advance(days=offset + 4 - (clock.now - start).days)
            await plan(chat, planned(offset + 4), planned(offset + 11))
        name, shown = next(days), await chat.call("preview_session")
        expected = [(each.name, kg, reps) for each in table[name] for kg, reps in each.sets()]
        assert (shown["program_day"], flat(shown["exercises"])) == (name, expected), f"workout {number}"
        done, went = performed(table[name], number, short=number in BAD_DAYS)
        send = next(ways)
        if number == MISTYPED:
            workout = await send(offset, performed(table[name], number, short=True)[0])
            assert (await chat.call("get_compliance_report"))["lifting"][-1]["exercises"][0]["result"] == "missed"
            await send(offset, done, id=workout)
        else:
            await send(offset, done)
        results.append(went[0] == "short")
        for each, how in zip(table[name], went, strict=True):
            before = each.kg
            each.went(how)
            deloads += each.kg < before
    clock.advance(days=1)
    shown = (await chat.call("get_season"))["lifting_program"]["tracks"]
    assert [each["weight"] for each in shown] == pytest.approx([float(each.kg) for each in tracks], abs=0.006)
    report = (await chat.call("get_compliance_report", start_date=on(0)))["lifting"]
    assert [row["exercises"][0]["result"] == "missed" for row in report] == results
    assert deloads
