"""An invented person's document, as of the week before the tests' clock."""

from datetime import UTC, datetime


def ms(day, hour=18):
    return int(datetime(2026, 3, day, hour, tzinfo=UTC).timestamp() * 1000)


def workout(id, day, weight, **more):
    slot = {"id": "0025", "mode": "reps", "sets": 2, "reps": 5, "weight": weight}
    entry = {
        "id": "0025",
        "sets": [{"w": weight, "r": 5, "done": True} for _ in range(2)],
        "topW": weight,
        "target": slot,
        "rid": "push",
        "planned": {"sets": 2, "reps": 5, "weight": 60},
    }
    return {
        "id": id,
        "d": f"2026-03-{day:02}",
        "start": ms(day),
        "end": ms(day, 19),
        "name": "Push",
        "routineIds": ["push"],
        "routineId": "push",
        "entries": [entry],
        "prs": ["0025"],
        "vol": weight * 10,
    } | more


def document(**more):
    push = [
        {"id": "0025", "mode": "reps", "sets": 2, "reps": 5, "weight": 60, "sg": "a", "tempo": "3010"},
        {"id": "0027", "mode": "reps", "sets": 3, "reps": 8, "weight": 50, "sg": "a"},
        {"weight": 10, "reps": 12, "sets": 3, "id": "0334", "inc": 1, "lastToFailure": True},
    ]
    legs = [{"id": "0043", "mode": "reps", "sets": 3, "reps": 5, "weight": 80}]
    return {
        "theme": "dark",
        "unit": "kg",
        "routines": [
            {"id": "push", "name": "Push", "emoji": "arm", "ex": push, "colour": "lime", "_ts": ms(1)},
            {"id": "legs", "name": "Legs", "emoji": "legs", "ex": legs, "_ts": ms(1)},
        ],
        "workouts": [workout("w1", 9, 60), workout("w2", 12, 62.5)],
        "exWeights": {"0025": {"w": 62.5, "d": "2026-03-12"}},
        "bodyweight": [{"d": "2026-03-10", "w": 81.4, "t": ms(10, 7)}],
        "customEx": [],
        "week": {"1": ["push"], "5": ["legs"]},
        "dayPlan": {},
        "gymCards": [{"id": "card", "code": "DOOR-4471", "_ts": ms(1)}],
        "coach": {"chat": ["a private question"]},
        "_ts": ms(12, 19),
    } | more


STARTER_IDS = (
    "0025", "0027", "0031", "0043", "0047", "0085", "0241", "0251", "0313", "0334", "0426", "0585", "0586", "0605",
    "0739", "1323", "2330",
)  # fmt: skip


def measured(day, **figures):
    """An entry of `measurements`: cm on every profile, and null for what was not taken."""
    blank = dict.fromkeys(("neck", "waist", "upperArmLeft", "calfRight", "bodyFat"))
    return {"d": f"2026-03-{day:02}", "t": ms(day, 7), **blank, "other": []} | figures
