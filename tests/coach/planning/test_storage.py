from app.records import plan
from app.training.planned import Repeat, Step, StepTarget
from tests.training.plans.builders import day, planned


def test_nested_steps_come_back_from_storage_as_they_went_in():
    work = Step(distance_m=400, targets=(StepTarget(measure="heart_rate", zone=4),))
    month = (planned(0, steps=(Step(), Repeat(times=2, steps=(Repeat(times=3, steps=(work, Step())),)))),)
    assert plan.PLAN.record.decode(plan.PLAN.record.encode(month), 1) == (month, None)


async def test_replacing_a_day_keeps_the_others_and_only_a_change_raises_the_revision(chat):
    store = (await chat.person()).store
    old, replaced, new = planned(-40, km=5), planned(15, km=6), planned(15, km=7)
    await store.change(lambda draft: plan.replace_days(draft, {day(-40), day(15)}, [replaced, old]))
    for _ in range(2):
        await store.change(lambda draft: plan.replace_days(draft, {day(15)}, [new]))
    assert await plan.between(store) == [old, new]
    assert await plan.between(store, day(0), day(14)) == []
    assert await plan.find(store, old.id) == old
    assert await plan.revision(store) == 2
