from datetime import date
from functools import partial

import pytest

from app.records import fitness, wellness
from app.training.endurance.fitness import Best, DeviceFitness, TrainingStatus, Vo2Max
from app.training.endurance.thresholds import Threshold
from app.training.recovery.days import Sleep, Wellness

FEB, MAR = date(2026, 2, 28), date(2026, 3, 1)


@pytest.fixture
async def store(chat):
    return (await chat.person()).store


async def file_days(store, *days):
    await store.change(partial(wellness.store, source="garmin", days=days))


async def file_fitness(store, *reported, **parts):
    await store.change(partial(fitness.store, source="garmin", fitness=DeviceFitness(**parts), reported=reported))


def ftp(watts, since, source="garmin"):
    return Threshold(kind="ftp", figure=watts, since=since, source=source)


async def test_a_later_partial_day_erases_nothing(store):
    await file_days(store, Wellness(day=MAR, hrv_ms=60, steps=10, sleep=Sleep(asleep_s=27_000, score=80)))
    await file_days(store, Wellness(day=MAR, steps=0), Wellness(day=MAR, sleep=Sleep(score=82)))
    assert await wellness.between(store, FEB, MAR) == [
        Wellness(day=MAR, hrv_ms=60, steps=0, sleep=Sleep(asleep_s=27_000, score=82))
    ]


async def test_days_are_found_across_months_and_empty_ones_are_not_kept(store):
    await file_days(store, Wellness(day=MAR, steps=2), Wellness(day=FEB, steps=1), Wellness(day=date(2026, 3, 2)))
    assert [each.steps for each in await wellness.between(store, FEB, date(2026, 3, 9))] == [1, 2]
    assert [each.steps for each in await wellness.between(store, MAR, MAR)] == [2]


async def test_forgetting_a_source_leaves_only_the_persons_own(store):
    await file_days(store, Wellness(day=MAR, steps=2))
    await file_fitness(store, ftp(200, FEB), status=TrainingStatus(day=MAR))
    await store.change(partial(fitness.add_threshold, new=ftp(250, MAR, "spotter")))
    await store.change(partial(wellness.forget, source="garmin"))
    await store.change(partial(fitness.forget, source="garmin"))
    assert await wellness.between(store, FEB, MAR) == []
    assert await store.read(fitness.DEVICES) == {}
    assert await store.read(fitness.THRESHOLDS) == (ftp(250, MAR, "spotter"),)


async def test_a_part_that_was_not_read_stays_and_a_withdrawn_record_goes(store):
    status, vo2max = TrainingStatus(day=MAR, acute_load=420), {"running": Vo2Max(ml_per_kg_min=51)}
    await file_fitness(store, status=status, vo2max=vo2max, records={"5k": Best(distance_m=5000, seconds=600)})
    await file_fitness(store, records={})
    assert (await store.read(fitness.DEVICES))["garmin"] == DeviceFitness(status=status, vo2max=vo2max, records={})


async def test_a_devices_threshold_is_kept_only_when_it_changes(store):
    for each in (ftp(200, FEB), ftp(200, MAR), ftp(0, MAR), ftp(210, date(2026, 3, 5))):
        await file_fitness(store, each)
    assert await store.read(fitness.THRESHOLDS) == (ftp(200, FEB), ftp(210, date(2026, 3, 5)))
