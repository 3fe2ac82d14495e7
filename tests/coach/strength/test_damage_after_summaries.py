"""A stored summary outlives damage to its months, so it may know of workouts that can no longer be read."""

from datetime import date, timedelta

import pytest
from sqlalchemy import update

from app.records import recordings
from app.training.workouts import Lift, Recording, Set
from app.vault.tables import people, records
from tests.coach.lifting import TODAY
from tests.vault.test_store import execute

SQUAT = {"exercise": "Back Squat"}
QUESTIONS = [
    ("estimate_1rm", SQUAT),
    ("get_personal_records", SQUAT),
    ("get_trend", SQUAT | {"metric": "sets"}),
    ("get_trend", SQUAT | {"metric": "one_rep_max"}),
]


def lifted(name, day):
    lift = Lift(name=name, sets=(Set(weight_kg=100, reps=5),))
    return Recording(source="spotter", key=f"{name} {day}", sport="strength", day=day, lifts=(lift,))


async def store_squats(chat):
    squats = [lifted("Back Squat", date(2023, 5, 1) + timedelta(days)) for days in range(30)]
    store = (await chat.person()).store
    await store.change(lambda draft: recordings.store(draft, "spotter", [*squats, lifted("Bench Press", TODAY)]))


async def damage_them(chat):
    store, vault = (await chat.person()).store, chat.spotter.services.vault
    month = records.c.slot == store.key.slot("history/spotter/2023-05")
    await execute(vault, update(records).where(month).values(sealed=b"damaged"))
    await execute(vault, update(people).values(revision=people.c.revision + 1))  # empties the cache


async def test_a_list_names_the_damaged_month_that_its_totals_still_count(chat):
    await store_squats(chat)
    await chat.call("list_workouts")
    await damage_them(chat)

    [notice] = (await chat.call("list_workouts"))["notices"]

    assert "spotter 2023-05" in notice["message"]


@pytest.mark.parametrize("asked_before", [QUESTIONS[:2], QUESTIONS[2:3]])
async def test_an_answer_still_knows_the_lift_or_names_the_damage(chat, asked_before):
    await store_squats(chat)
    before = [await chat.call(tool, **arguments) for tool, arguments in asked_before]
    await damage_them(chat)

    for tool, arguments in QUESTIONS:
        answer = await chat.call(tool, **arguments)
        if [each["state"] for each in answer.get("notices", ())] != ["damaged"]:
            assert answer in before or "2023-05-01" in str(answer), (tool, arguments)
