"""Years of lifting with all that goes wrong in a real log, and questions about it."""

from dataclasses import replace
from datetime import time, timedelta

from app.records import recordings
from app.records.months import CORRECTIONS
from app.training.merging import Corrections
from app.training.workouts import Lift, Recording, Set
from tests.coach.lifting import TODAY

# Each lift's spellings, and its first weight.
LIFTS = {
    ("Back Squat", "Squat (Barbell)", "barbell back squat"): 60,
    ("Dumbbell Curl", "Bicep Curl (Dumbbell)"): 6,
    ("Pull-Up", "Pull Up"): 0,
    ("Assisted Pull-Up",): 40,
    ("Plank",): 0,
    ("Zercher Thing", "zercher thing"): 30,
}
DAYS = 3 * 365


def _sets(random, names, kg):
    if names == ("Plank",):
        return [Set(seconds=random.randrange(30, 120, 5), weight_kg=random.choice([None] * 5 + [10]))]
    reps = random.choice([5, 5, 5, 8, 8, 12, 15, random.randint(1, 20)])
    kg += random.choice([0] * 6 + [0.035])  # as another app rounds it
    sets = [Set(weight_kg=kg or None, reps=reps)] * random.randint(1, 2)
    slips = [Set(weight_kg=kg * times, reps=reps) for times in (1.5, 2.2, 10)] + [Set(weight_kg=kg, reps=55)]
    extras = [Set(weight_kg=kg / 2, reps=10, kind="drop"), Set(weight_kg=kg * 3, reps=5, warmup=True), Set(reps=5)]
    if random.random() < 0.02:
        sets = [*sets[1:], random.choice(slips)]
    return [*sets, random.choice(extras)] if random.random() < 0.1 else sets


def _lift_by_day(random, names, kg):
    """It rises, stalls, pauses and may be given up. Light days come by chance or by turns."""
    light_by_turns, step = random.random() < 0.3, 1 if kg < 10 else 2.5
    ago, last = random.choice([DAYS, DAYS, 500]), random.choice([0, 0, 0, 450])
    for number in range(DAYS):
        ago -= random.choice([2, 4, 4, 6]) if random.random() < 0.98 else random.randint(40, 120)
        if ago < last:
            return
        kg = max(kg + step * random.choice([0] * 12 + [1, 1, 1, -1, -1]), 0)
        light = number % 2 if light_by_turns and number > 1 and random.random() < 0.95 else random.random() < 0.15
        yield (
            ago - ago % 2,
            Lift(name=random.choice(names), sets=tuple(_sets(random, names, kg * (0.7 if light else 1)))),
        )


def history(random):
    days = {}
    for names, kg in LIFTS.items():
        for ago, lift in _lift_by_day(random, names, kg):
            days.setdefault(TODAY - timedelta(days=ago), []).append(lift)
    found = []
    for day, lifts in days.items():
        done = Recording(
            source="spotter", key=str(day), sport="strength", day=day, clock=time(23, 59), duration_s=3000,
            lifts=tuple(lifts),
        )  # fmt: skip
        luck, tomorrow = random.random(), day + timedelta(days=1)
        if luck < 0.03:
            done = replace(done, source="import", app="FIT")
        elif luck < 0.08 or (tomorrow.day == 1 and luck < 0.7):
            twice = {"day": tomorrow, "clock": time(0, 0), "duration_s": random.choice([2950, 3050])}
            found.append(replace(done, key=f"{day} again", lifts=tuple(lifts[-2:]), **twice))
        found.append(done)
    return found


async def store(person, random, done):
    confirmed = {each.id: each.lifts for each in done if random.random() < 0.2}

    async def change(draft):
        for source in ("spotter", "import"):
            await recordings.store(draft, source, [each for each in done if each.source == source])
        draft.put(CORRECTIONS, Corrections(confirmed=confirmed))

    await person.store.change(change)


def _dates(random):
    start, end = sorted(TODAY - timedelta(days=random.randint(0, DAYS)) for _ in range(2))
    if random.random() < 0.3:
        end = max(start, end.replace(day=1) - timedelta(days=1))
    short = {"start_date": str(end - timedelta(days=random.randint(0, 40))), "end_date": str(end)}
    return random.choice(
        [{}, {"start_date": str(start)}, {"end_date": str(end)}, short, short | {"start_date": str(start)}]
    )


def questions(random, done):
    yield "estimate_1rm", {}
    yield "get_personal_records", {}
    yield "estimate_1rm", _dates(random) | {"limit": 3, "formula": random.choice(["brzycki", "lombardi"])}
    yield "get_personal_records", _dates(random)
    for names in LIFTS:
        lift = {"exercise": random.choice(names)}
        yield "estimate_1rm", lift | _dates(random) | {"formula": random.choice(["epley", "brzycki", "lombardi"])}
        yield "get_personal_records", lift | _dates(random)
        yield "get_trend", lift | _dates(random) | {"metric": random.choice(["one_rep_max", "sets", "tonnage"])}
        yield "apply_progression", lift | {"dry_run": True}
    heaviest = sorted(done, key=lambda each: max(it.weight_kg or 0 for lift in each.lifts for it in lift.sets))[-4:]
    for each in (*random.sample(done, 8), *heaviest):
        yield "get_workout", {"id": each.id}
