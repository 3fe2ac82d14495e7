"""Years of untidy training and weighing, drawn from a seed."""

from datetime import date, time, timedelta
from random import Random

from app.records import fitness, recordings, weigh_ins
from app.training.body import WeighIn
from app.training.endurance.fitness import Best, DeviceFitness
from app.training.workouts import Leg, Lift, Recording, Set

TODAY = date(2026, 3, 18)
DAYS = 1200


def day_back(days):
    return TODAY - timedelta(days=days)


def _run(draw, slips):
    metres = draw.choice([1000, 1609.3, 3000, 5000, 5000, 5100.7, 10_000, 12_345.6, 21_100])
    pace = 0.17 if slips and draw.random() < 0.015 else draw.choice([0.3, 0.31, draw.uniform(0.28, 0.36)])
    return {"distance_m": metres, "duration_s": round(metres * pace)}


def _facts(draw, back, slips):
    sets = (Set(weight_kg=draw.choice([20, 22.68, 61.25]), reps=draw.randint(3, 9)),) * 2
    legs = (Leg(sport="cycling", duration_s=1800, distance_m=14_000.5), Leg(sport="running", **_run(draw, slips)))
    choices = [
        *[{"sport": "running", "shoes": draw.choice([None, None, "old", "Lost"]), **_run(draw, slips)}] * 5,
        {"sport": "trail_running", "duration_s": 2400},
        {"sport": "running"},
        {"sport": "running", "distance_m": 900_000, "duration_s": 1200},
        {"sport": "strength", "duration_s": 3000, "lifts": (Lift(name="Dumbbell Bench Press", sets=sets),)},
        {"sport": "multisport", "duration_s": 1900 + legs[1].duration_s, "legs": legs},
        {"sport": "swimming", "duration_s": 1500} if back > 700 or back < 10 else {"sport": "yoga"},
        {"sport": "rowing", "duration_s": 1500, "distance_m": 5000} if back > 700 else {"sport": "yoga"},
    ]
    return draw.choice(choices) | {"rpe": draw.choice([None, 4, 8])}


def some_recordings(seed, count=200):
    """Crowded at the edges of months. An odd seed has slips: runs far faster than the rest."""
    draw, found = Random(seed), []
    for number in range(count):
        day = day_back(draw.randrange(DAYS))
        day = day.replace(day=1) - timedelta(days=draw.randint(0, 1)) if draw.random() < 0.4 else day
        facts = _facts(draw, (TODAY - day).days, slips=seed % 2) | {"day": day}
        clock = time(draw.choice([0, 7, 12, 18, 23]), draw.choice([5, 50]))
        found.append(Recording(source="import", app="FIT", key=f"a{number}", clock=clock, **facts))
        if draw.random() < 0.2:
            told = facts | {"duration_s": facts.get("duration_s", 600) * draw.choice([1, 1.2])}
            found.append(Recording(source="spotter", key=f"b{number}", **told))
    return found


def some_weigh_ins(seed, count=150):
    draw, found = Random(seed), []
    for number in range(count):
        figures = {
            "day": day_back(draw.randrange(100 * (seed % 3), DAYS) // 9 * 9),
            "weight_kg": draw.choice([None, 80, round(draw.uniform(70, 90), 1)]),
            "body_fat_pct": draw.uniform(12, 20) if draw.random() < 0.1 else None,
            "measurements_cm": {draw.choice(["waist", "arm"]): draw.uniform(30, 90)} if draw.random() < 0.1 else {},
            "attribution": "A scale" if number == 0 else None,
        }
        found.append(WeighIn(source=draw.choice(["spotter", "garmin"]), key=str(number), **figures))
    return found


async def live_through(chat, seed):
    made, weighed = some_recordings(seed), some_weigh_ins(seed)
    timed = next(each for each in made if each.sport == "running" and each.distance_m == 10_000)
    best = Best(distance_m=5000, seconds=1000 if seed % 3 == 0 else 1420, day=timed.day, workout_id=timed.id)

    async def store(draft):
        for source in ("import", "spotter"):
            await recordings.store(draft, source, [each for each in made if each.source == source])
        for source in ("garmin", "spotter"):
            await weigh_ins.store(draft, source, [each for each in weighed if each.source == source])
        await weigh_ins.hide(draft, weighed[-5:])
        await fitness.store(draft, "garmin", DeviceFitness(records={"5k": best}))

    shoes = [
        {"name": "Old", "start_date": str(day_back(900)), "end_date": str(day_back(300)), "start_distance": 12},
        {"name": "New", "start_date": str(day_back(400))},
    ]
    await chat.call("update_athlete", units="metric", shoes=shoes, threshold_pace="4:50")
    await (await chat.person()).store.change(store)
